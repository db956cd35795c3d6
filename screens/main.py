"""The `tablebook` command."""

import atexit
import gc
import io
import os
import sys


def main() -> None:
    gc.set_threshold(100_000)  # a short command is over before its first collection
    atexit.register(gc.freeze)  # skips the last collection, slow after a long campaign; files are closed by then
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if len(sys.argv) == 1 and "_TABLEBOOK_COMPLETE" not in os.environ:  # the usual start needs no parser
        from screens.launch import launch

        sys.exit(launch())
    from screens.cli.commands import tablebook

    tablebook(prog_name="tablebook")
