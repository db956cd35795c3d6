"""The `tablebook` command."""

import io
import os
import sys


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if len(sys.argv) == 1 and "_TABLEBOOK_COMPLETE" not in os.environ:  # the usual start needs no parser
        from screens.launch import launch

        sys.exit(launch())
    from screens.cli.commands import tablebook

    tablebook(prog_name="tablebook")
