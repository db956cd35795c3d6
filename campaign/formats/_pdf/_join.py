"""One PDF from parts that were typeset separately, with links and bookmarks that reach across them.

pypdf's own writer keeps every page in memory until the end, so here each object is written as soon as it is read.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from pypdf import PdfReader
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    FloatObject,
    IndirectObject,
    NameObject,
    NullObject,
    NumberObject,
    PdfObject,
    TextStringObject,
)

_SCHEME = "tablebook:"  # how the template writes a link to an anchor, or a page number, that may be in another part
_CATALOG, _PAGES, _INFO, _FIRST_PAGE = 1, 2, 3, 4  # object numbers
_OF_ONE_PART = ("/Parent", "/P", "/StructParent", "/StructParents")


class Place(NamedTuple):
    page: int  # counted from 0
    top: float


class Bookmark(NamedTuple):
    title: str
    anchor: str
    children: Sequence["Bookmark"] = ()


def survey(part: Path, before: int) -> tuple[int, dict[str, Place]]:
    """How many pages a part has, and where its anchors are once `before` pages precede it."""
    with PdfReader(part) as reader:
        return len(reader.pages), {
            str(name): Place(before + (reader.get_destination_page_number(target) or 0), float(target.top or 0))
            for name, target in reader.named_destinations.items()
        }


class Joiner:
    def __init__(self, file: BinaryIO, pages: int, places: Mapping[str, Place]) -> None:
        self._file, self._places = file, places
        self._offsets = [0] * (_FIRST_PAGE + pages)
        self._next_page = _FIRST_PAGE
        file.write(b"%PDF-1.7\n%\x80\x80\x80\x80\n")

    def add(self, part: Path) -> None:
        numbers: dict[int, int] = {}
        waiting: list[IndirectObject] = []

        def renumber(old: IndirectObject) -> IndirectObject:
            if old.idnum not in numbers:
                numbers[old.idnum] = self._reserve()
                waiting.append(old)
            return _reference(numbers[old.idnum])

        with PdfReader(part) as reader:
            for page in reader.pages:
                self._rewrite(page, renumber)
                page[NameObject("/Parent")] = _reference(_PAGES)
                self._write(self._next_page, page)
                self._next_page += 1
            while waiting:
                old = waiting.pop()
                self._write(numbers[old.idnum], self._rewrite(old.get_object(), renumber))

    def finish(self, title: str, bookmarks: Sequence[Bookmark]) -> None:
        pages = ArrayObject(map(_reference, range(_FIRST_PAGE, self._next_page)))
        self._write(_PAGES, _dictionary(Type=NameObject("/Pages"), Kids=pages, Count=NumberObject(len(pages))))
        self._write(_INFO, _dictionary(Title=TextStringObject(title)))
        top = self._reserve()
        self._write(top, _dictionary(Count=NumberObject(len(bookmarks)), **self._bookmarks(bookmarks, top)))
        catalog = _dictionary(Type=NameObject("/Catalog"), Pages=_reference(_PAGES), Outlines=_reference(top))
        self._write(_CATALOG, catalog)
        start, size = self._file.tell(), len(self._offsets)
        self._file.write(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        self._file.writelines(b"%010d 00000 n \n" % offset for offset in self._offsets[1:])
        self._file.write(b"trailer\n")
        trailer = _dictionary(Size=NumberObject(size), Root=_reference(_CATALOG), Info=_reference(_INFO))
        trailer.write_to_stream(self._file)
        self._file.write(b"\nstartxref\n%d\n%%%%EOF\n" % start)

    def _rewrite(self, item: Any, renumber: Callable[[IndirectObject], IndirectObject]) -> Any:
        """Changes an object in place, to refer to the joined file."""
        if isinstance(item, IndirectObject):
            return renumber(item)
        if isinstance(item, ArrayObject):
            item[:] = [self._rewrite(each, renumber) for each in item]
        elif isinstance(item, DictionaryObject):
            for key in _OF_ONE_PART:
                item.pop(key, None)
            for key, value in list(item.items()):
                item[key] = self._rewrite(value, renumber)
            if (address := str(item.get("/URI", ""))).startswith(_SCHEME):
                return _dictionary(S=NameObject("/GoTo"), D=self._destination(address.removeprefix(_SCHEME)))
            if isinstance(tooltip := item.get("/Contents"), str) and _SCHEME in tooltip:
                del item["/Contents"]
        return item

    def _bookmarks(self, bookmarks: Sequence[Bookmark], parent: int) -> dict[str, PdfObject]:
        """Writes one level, and gives the entries by which its parent finds it."""
        numbers = [self._reserve() for _ in bookmarks]
        for at, (title, anchor, children) in enumerate(bookmarks):
            entries = self._bookmarks(children, numbers[at])
            if children:
                entries["Count"] = NumberObject(-len(children))  # folded
            if at > 0:
                entries["Prev"] = _reference(numbers[at - 1])
            if at + 1 < len(numbers):
                entries["Next"] = _reference(numbers[at + 1])
            entries |= {"Title": TextStringObject(title), "Dest": self._destination(anchor)}
            self._write(numbers[at], _dictionary(Parent=_reference(parent), **entries))
        return {"First": _reference(numbers[0]), "Last": _reference(numbers[-1])} if numbers else {}

    def _destination(self, anchor: str) -> ArrayObject:
        if anchor.isdecimal():
            return ArrayObject([_reference(_FIRST_PAGE + int(anchor) - 1), NameObject("/Fit")])
        page, top = self._places[anchor]
        view = [NameObject("/XYZ"), NullObject(), FloatObject(top), NullObject()]
        return ArrayObject([_reference(_FIRST_PAGE + page), *view])

    def _reserve(self) -> int:
        self._offsets.append(0)
        return len(self._offsets) - 1

    def _write(self, number: int, item: PdfObject) -> None:
        self._offsets[number] = self._file.tell()
        self._file.write(b"%d 0 obj\n" % number)
        item.write_to_stream(self._file)
        self._file.write(b"\nendobj\n")


def _reference(number: int) -> IndirectObject:
    return IndirectObject(number, 0, None)


def _dictionary(**entries: PdfObject) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})
