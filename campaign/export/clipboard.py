"""The clipboard, through whichever of the platform's own tools is there."""

import os
import shutil
import subprocess
from contextlib import suppress

WAY_OUT = "No clipboard was found (pbcopy, wl-copy, xclip, xsel or clip). Write a file with -o FILE, and copy from it."
_TOOLS = (
    (["pbcopy"], "utf-8"),
    (["wl-copy"], "utf-8"),
    (["xclip", "-selection", "clipboard"], "utf-8"),
    (["xsel", "--clipboard", "--input"], "utf-8"),
    (["clip.exe"], "utf-16"),  # it reads anything else in the console's code page
)


def copy(text: str) -> bool:
    """Whether a tool took the text."""
    for (tool, *options), encoding in _TOOLS:
        if not (found := shutil.which(tool)):
            continue
        with suppress(OSError, subprocess.SubprocessError):
            # xclip and wl-copy stay behind to serve the text, so a pipe from them would never close.
            subprocess.run(
                [found, *options],
                input=text.encode(encoding),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"LC_ALL": "en_US.UTF-8"} if tool == "pbcopy" else None,
                timeout=5,
                check=True,
            )
            return True
    return False
