"""PDF, typeset by Typst with the fonts that it carries. The system's fonts fill in for other scripts."""

import json
import re
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from campaign.document.blocks import Document
from campaign.errors import Trouble
from campaign.formats.template_data import laid_out
from campaign.progress import Progress

# -P keeps this folder off the child's path, where html.py would hide the standard library's.
TYPESETTER = [sys.executable, "-P", str(Path(__file__).with_name("pdf_worker.py"))]
_PAPERS = {"a4": "a4", "letter": "us-letter"}
_ENDLESS_WORD = re.compile(r"\S{36}(?=\S)")
_SHOWN = 12  # missing characters named in the warning


def write(document: Document, path: Path, paper: str, progress: Progress, *, one_page: bool = False) -> list[str]:
    # Links are the slowest thing to typeset, so there are fewer of them.
    data = _for_typst(laid_out(document, sparing=True)) | {"paper": _PAPERS[paper], "one_page": one_page}
    report, _, pdf = _typeset(json.dumps(data, ensure_ascii=False).encode(), progress).partition(b"\n")
    path.write_bytes(pdf)
    progress(1, 1)
    missing = json.loads(report)
    if not missing:
        return []
    shown = " ".join(missing[:_SHOWN]) + (f" and {len(missing) - _SHOWN} more" if len(missing) > _SHOWN else "")
    return [
        f"No font on this computer has {shown}, so the PDF shows a box. Install a Noto font that does, or use HTML."
    ]


def _typeset(data: bytes, progress: Progress) -> bytes:
    with TemporaryFile() as given, TemporaryFile() as made, TemporaryFile() as said:
        given.write(data)
        given.seek(0)
        with subprocess.Popen(TYPESETTER, stdin=given, stdout=made, stderr=said) as child:
            try:
                for waited in count():  # Typst doesn't say how far it is, so this only nears the end
                    progress(waited, waited + 3 + len(data) // 50_000)
                    with suppress(subprocess.TimeoutExpired):
                        child.wait(0.1)
                        break
            finally:
                child.kill()
        if child.returncode:
            said.seek(0)
            reason = ["it was stopped", *said.read().decode(errors="replace").strip().splitlines()][-1]
            raise Trouble(f"The PDF could not be typeset: {reason}. Nothing was written. The HTML format prints too.")
        made.seek(0)
        return made.read()


def _for_typst(data: Any, key: str = "") -> Any:
    """Pictures become files in their own right, and a word longer than a line gets places to break."""
    if isinstance(data, str):
        if key == "svg":
            return data.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1)
        return _ENDLESS_WORD.sub("\\g<0>\u200b", data)
    if isinstance(data, dict):
        return {name: _for_typst(value, name) for name, value in data.items()}
    return [_for_typst(each, key) for each in data] if isinstance(data, list | tuple) else data
