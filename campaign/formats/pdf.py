"""PDF, typeset by Typst with the fonts that it carries. The system's fonts fill in for other scripts."""

import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from campaign.document.blocks import Document, Picture
from campaign.errors import Trouble
from campaign.formats import _pdf_parts
from campaign.formats.template_data import Data
from campaign.progress import Progress, share

# -P keeps this folder off the child's path, where html.py would hide the standard library's.
TYPESETTER = [sys.executable, "-P", str(Path(__file__).with_name("pdf_worker.py"))]
_PAPERS = {"a4": "a4", "letter": "us-letter"}
_ENDLESS_WORD = re.compile(r"(https?://\S+)|(?:(?!https?://)\S){36}(?=\S)")  # Typst breaks an address by itself
_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_NO_MEMORY = re.compile("memory ?(alloc|error)|allocate memory|out of memory|failed to map segment", re.IGNORECASE)
_KILLED = -9  # as the system ends a process when memory runs out
_SHOWN = 12  # missing characters named in the warning


def write(document: Document, path: Path, paper: str, progress: Progress, *, one_page: bool = False) -> list[str]:
    outline = _pdf_parts.outline(document)
    common = outline | {"paper": _PAPERS[paper], "one_page": one_page, "whole": True, "first_page": 1, "last": True}
    common |= {"japanese": any(_KANA.search(repr(page)) for page in document.pages), "front": document.book}
    parts = _pdf_parts.parts(document)
    sections, last = next(parts)
    if last:
        missing = _set(common | {"parts": sections}, path, progress)
    else:
        missing = _in_parts(common | {"whole": False}, chain([(sections, last)], parts), path, progress)
    progress(1, 1)
    if not missing:
        return []
    shown = " ".join(missing[:_SHOWN]) + (f" and {len(missing) - _SHOWN} more" if len(missing) > _SHOWN else "")
    return [
        f"No font on this computer has {shown}, so the PDF shows a box. Install a Noto font that does, or use HTML."
    ]


def _in_parts(common: Data, parts: Iterable[tuple[list[Data], bool]], path: Path, progress: Progress) -> list[str]:
    from campaign.formats._pdf_join import Bookmark, Joiner, Place, survey

    sections = common["parts"]
    order = {page["anchor"]: at for at, page in enumerate(page for each in sections for page in each["pages"])}
    places: dict[str, Place] = {}
    missing: set[str] = set()
    with TemporaryDirectory() as scratch:
        front, made, pages = Path(scratch, "front.pdf"), [], 0

        def set_front(start: int, end: int) -> None:
            numbers = {anchor: place.page + 1 for anchor, place in places.items()}
            contents = {"contents": sections, "numbers": numbers, "parts": []}
            missing.update(_set(common | contents, front, share(progress, start, end)))

        if common["book"]:
            set_front(0, 3)  # to learn its length, which doesn't depend on the numbers
            pages = survey(front, 0)[0]
            made.append(front)
        reached = 3
        for part, last in parts:
            start, reached = reached, 3 + 87 * (order[part[-1]["pages"][-1]["anchor"]] + 1) // len(order)
            made.append(Path(scratch, f"{len(made)}.pdf"))
            data = common | {"parts": part, "front": False, "first_page": pages + 1, "last": last}
            missing.update(_set(data, made[-1], share(progress, start, reached)))
            length, found = survey(made[-1], pages)
            pages += length
            places |= found
        if common["book"]:
            set_front(90, 93)

        def bookmarks() -> Iterator[Bookmark]:
            for section in sections:
                inner = [Bookmark(page["title"], page["anchor"]) for page in section["pages"]]
                yield from [Bookmark(section["title"], inner[0].anchor, inner)] if common["book"] else inner

        with path.open("wb") as file:
            joiner = Joiner(file, pages, places)
            for done, each in enumerate(made):
                share(progress, 93, 100)(done, len(made))
                joiner.add(each)
            joiner.finish(common["title"], list(bookmarks()))
    return sorted(missing)


def _set(data: Data, path: Path, progress: Progress) -> list[str]:
    """Typesets one file, and gives the characters that no font has."""
    with TemporaryDirectory() as folder:
        given = json.dumps(_for_typst(data, Path(folder)), ensure_ascii=False).encode()
        report, _, pdf = _typeset(given, folder, progress).partition(b"\n")
    path.write_bytes(pdf)
    return list(json.loads(report))


def _typeset(data: bytes, folder: str, progress: Progress) -> bytes:
    with TemporaryFile() as given, TemporaryFile() as made, TemporaryFile() as said:
        given.write(data)
        given.seek(0)
        with subprocess.Popen([*TYPESETTER, folder], stdin=given, stdout=made, stderr=said) as child:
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
            words = said.read().decode(errors="replace")
            if child.returncode == _KILLED or _NO_MEMORY.search(words):
                how = "was stopped, most likely for lack" if child.returncode == _KILLED else "ran out"
                raise Trouble(
                    f"The PDF's typesetter {how} of memory. Nothing was written. "
                    "Close other programs and try again, or use the HTML format, which needs less and prints too."
                )
            reason = ["it was stopped", *words.strip().splitlines()][-1]
            raise Trouble(f"The PDF could not be typeset: {reason}. Nothing was written. The HTML format prints too.")
        made.seek(0)
        return made.read()


def _for_typst(data: Any, folder: Path, key: str = "") -> Any:
    """Charts and pictures become files in their own right, and a word longer than a line gets places to break."""
    if isinstance(data, Picture):
        (folder / data.file_name).write_bytes(data.read())
        return f"/{data.file_name}"
    if isinstance(data, str):
        if key == "svg":
            return data.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1)
        return _ENDLESS_WORD.sub(lambda found: found[1] or found[0] + "\u200b", data)
    if isinstance(data, dict):
        return {name: _for_typst(value, folder, name) for name, value in data.items()}
    return [_for_typst(each, folder, key) for each in data] if isinstance(data, list | tuple) else data
