"""PDF, typeset by Typst with the fonts that it carries. The system's fonts fill in for other scripts."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from campaign.document.blocks import Document, Picture
from campaign.errors import Trouble
from campaign.formats._pdf import _layout, _parts, _pictures
from campaign.formats._pdf._join import Bookmark, Joiner, Place, survey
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
    common = _layout.outline(document) | {"paper": _PAPERS[paper], "one_page": one_page, "first_page": 1}
    common |= {"japanese": any(_KANA.search(repr(page)) for page in document.pages)}
    names = _layout.names(document) if common["indexed"] else []
    parts = _parts.parts(document)
    pages, last = next(parts)
    if last:
        index = {"names": names, "continued": False} if names else None
        whole = {"whole": True, "front": document.book, "pages": pages, "index": index, "last": True}
        missing = _set(common | whole, path, progress)["missing"]
    else:
        missing = _in_parts(common, chain([(pages, last)], parts), names, path, progress)
    progress(1, 1)
    if not missing:
        return []
    shown = " ".join(missing[:_SHOWN]) + (f" and {len(missing) - _SHOWN} more" if len(missing) > _SHOWN else "")
    return [
        f"No font on this computer has {shown}, so the PDF shows a box. Install a Noto font that does, or use HTML."
    ]


def _in_parts(
    common: Data, parts: Iterable[tuple[list[Data], bool]], names: list[Data], path: Path, progress: Progress
) -> list[str]:
    contents, book = common["contents"], common["book"]
    order = {page["anchor"]: at for at, page in enumerate(page for each in contents for page in each["pages"])}
    with TemporaryDirectory() as scratch:
        made = _Parts(common, Path(scratch))
        front = {"front": True, "contents": contents}
        if book:  # to learn its length, which doesn't depend on the numbers
            made.add(front, share(progress, 0, 3))
        reached = 3
        for pages, last in parts:
            start, reached = reached, 3 + 84 * (order[pages[-1]["anchor"]] + 1) // len(order)
            made.add({"pages": pages, "last": last and not names}, share(progress, start, reached))
        runs = _parts.index_parts([name | {"pages": made.mentions[name["anchor"]]} for name in names])
        for at, run in enumerate(runs):
            index = {"index": {"names": run, "continued": at > 0}, "numbers": made.numbers(), "last": run is runs[-1]}
            made.add(index, share(share(progress, 87, 90), 100 * at // len(runs), 100 * (at + 1) // len(runs)))
        if book:
            _set(made.common | front | {"numbers": made.numbers()}, made.files[0], share(progress, 90, 93))
        with path.open("wb") as file:
            joiner = Joiner(file, made.pages, made.places)
            for done, each in enumerate(made.files):
                share(progress, 93, 100)(done, len(made.files))
                joiner.add(each)
            joiner.finish(common["title"], list(_bookmarks(common)))
    return sorted(made.missing)


class _Parts:
    """The parts that are typeset so far, and what each was found to hold."""

    def __init__(self, common: Data, folder: Path) -> None:
        self.common = common | {"whole": False, "front": False, "last": False}
        self.common |= {"contents": [], "pages": [], "index": None, "numbers": {}}
        self.folder, self.pages = folder, 0
        self.files: list[Path] = []
        self.places: dict[str, Place] = {}
        self.mentions: dict[str, list[int]] = defaultdict(list)  # the pages that name each dossier's subject
        self.missing: set[str] = set()

    def add(self, data: Data, progress: Progress) -> None:
        self.files.append(self.folder / f"{len(self.files)}.pdf")
        report = _set(self.common | data | {"first_page": self.pages + 1}, self.files[-1], progress)
        self.missing.update(report["missing"])
        for anchor, pages in report["mentions"].items():
            self.mentions[anchor] += pages
        length, places = survey(self.files[-1], self.pages)
        self.pages += length
        self.places |= places

    def numbers(self) -> dict[str, int]:
        return {anchor: place.page + 1 for anchor, place in self.places.items()}


def _bookmarks(outline: Data) -> Iterator[Bookmark]:
    if outline["book"]:
        yield Bookmark("Contents", "contents")
    for section in outline["contents"]:
        inner = [Bookmark(page["title"], page["anchor"]) for page in section["pages"]]
        yield from [Bookmark(section["title"], inner[0].anchor, inner)] if outline["book"] else inner
    if outline["indexed"]:
        yield Bookmark("Index of names", "index")


def _set(data: Data, path: Path, progress: Progress) -> Data:
    """Typesets one file, and gives the typesetter's report."""
    with TemporaryDirectory() as folder:
        given = json.dumps(_for_typst(data, Path(folder)), ensure_ascii=False).encode()
        report, _, pdf = _typeset(given, folder, progress).partition(b"\n")
    path.write_bytes(pdf)
    return dict(json.loads(report))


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
        return f"/{_pictures.save(data, folder)}"
    if isinstance(data, str):
        if key == "svg":
            return data.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1)
        return _ENDLESS_WORD.sub(lambda found: found[1] or found[0] + "\u200b", data)
    if isinstance(data, dict):
        return {name: _for_typst(value, folder, name) for name, value in data.items()}
    return [_for_typst(each, folder, key) for each in data] if isinstance(data, list | tuple) else data
