"""A website's files: its pages, its style sheet, and the words that its search looks through.

No page holds a script or a style, and every link is relative, so it works from a disk and under a strict policy.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from campaign.document import _website as web
from campaign.document._website import WebPage
from campaign.document.blocks import Block, Chart, Details, Document, Items, Page, Picture, Series, Timeline
from campaign.formats._chart_text import stretch
from campaign.formats.html import _templates
from campaign.formats.inline import SECRET, Links, _of_session, plain
from campaign.formats.template_data import Data, _Layout, _Runs
from rules.base.text import _PLAIN
from rules.model import _session_keys
from rules.model.state import Id

ASSETS = ("assets/site.css", "assets/search.js", "assets/icon.svg")
WORDS, PICTURES = "assets/words.js", "pictures/"
_NAVIGATION = {web.FRONT: "Front page", web.SESSIONS: "Sessions", web.NAMES: "Dossiers"}
_NAVIGATION |= {web.ROLL: "The roll", web.RECORDS: "Records", web.SEARCH: "Search"}
_FOR_THE_GM = "The GM's version, with secrets. Keep it from the players."
_SEARCHED = ("session", "dossier", "record")
_UNSAID = {"kind", "tone", "svg", "columns", "role", "alt", "id"}  # the keys of a block that hold no words of the page
_DATED = re.compile(r"Session -?[\d.]+[a-z]?(?=:| \(secret\):)")


class Writer:
    """`document` has no pages. `look` names a style sheet in templates/site/looks, which need not exist."""

    def __init__(
        self,
        document: Document,
        look: str,
        figures: Mapping[Id, str],
        sessions: Mapping[int, str],
        *,
        gm: bool,
        navigation: Mapping[str, str],
    ) -> None:
        self.shown: dict[str, Picture] = {}  # by path, those of the pages that were written so far
        self._layout = _SiteLayout(document, figures, sessions)
        self._shared = {
            "name": plain(document.title),
            "dateline": plain(document.subtitle).split(" · "),
            "accent": document.accent,
            "credit": document.credit,
            "look": look,
            "secret": SECRET,
            "warning": _FOR_THE_GM if gm else "",
            "navigation": _NAVIGATION,
            "more_navigation": navigation,
            "paths": web,
            "site": True,
            "source": self._source,
        }

    def laid_out(self, page: WebPage) -> Data:
        laid = self._layout.page(page.page, "")
        laid["sections"] = [block for block in laid["blocks"] if block["kind"] == "heading" and block["level"] == 1]
        for number, heading in enumerate(laid["sections"], 1):
            heading["id"] = f"part-{number}"
        return laid

    def page(self, path: str, page: WebPage, laid: Data, scripts: Sequence[str] = ()) -> str:
        data: Data = {"path": path, "up": "../" * path.count("/"), "web": page, "page": laid, "scripts": scripts}
        if front := page.front:
            parts = {"opening": front.opening, "threads": [Items(front.threads)] if front.threads else []}
            parts["trackers"] = [Details(front.trackers)] if front.trackers else []
            parts["picture"] = [front.picture] if front.picture else []
            data |= {name: self._layout.page(Page("", blocks=[*each]), "")["blocks"] for name, each in parts.items()}
        template = page.kind if page.kind in ("front", "search") else "list" if page.lists else "page"
        return _templates().get_template(f"site/{template}.html").render(self._shared | data, plain=plain)

    def asset(self, path: str) -> str:
        return _templates().get_template(path.replace("assets/", "site/")).render(self._shared)

    def words(self, entries: Iterable[Data]) -> str:
        """A script, since a page that is opened from a disk may not fetch a file. It is ASCII, whatever the host."""
        letters = {chr(code): plainly for code, plainly in _PLAIN.items()}
        found = json.dumps({"letters": letters, "pages": list(entries)}, separators=(",", ":")).replace("<", r"\u003c")
        return (f"// {_FOR_THE_GM}\n" if self._shared["warning"] else "") + f"window.tablebookWords = {found};\n"

    def _source(self, picture: Picture) -> str:
        self.shown[PICTURES + picture.file_name] = picture
        return PICTURES + picture.file_name


def entries(path: str, page: WebPage, laid: Data) -> list[Data]:
    """What the search knows of a page: each section's anchor, heading and words. Lists of links are left out."""
    if page.kind not in _SEARCHED:
        return []
    sections: list[tuple[str, str, list[str]]] = [("", "", [])]
    for block in laid["blocks"]:
        if "id" in block:
            sections.append((block["id"], block["text"], []))
        else:
            sections[-1][2].extend(_said(block))
    parts = [(anchor, heading, _run_on(said)) for anchor, heading, said in sections]
    return [{"path": path, "title": laid["title"], "note": laid["subtitle"], "sections": parts}]


def _run_on(pieces: Iterable[str]) -> str:
    """As one line, with a dot between pieces that no stop parts, such as a table's cells."""
    lines = filter(None, (" ".join(piece.split()) for piece in pieces))
    return " ".join(line if line[-1] in ".!?:”…" else f"{line} ·" for line in lines).removesuffix(" ·")


def _said(data: Any) -> Iterator[str]:
    match data:
        case str():
            yield data
        case dict():
            yield from (words for key, value in data.items() if key not in _UNSAID for words in _said(value))
        case [(str(), str(), str()), *_] if isinstance(data[0], tuple):
            yield "".join(text for text, _, _ in data)
        case [*parts]:
            yield from (words for part in parts for words in _said(part))


class _SiteLayout(_Layout):
    def __init__(self, document: Document, figures: Mapping[Id, str], sessions: Mapping[int, str]) -> None:
        super().__init__(document, sparing=False, addresses=True)
        self.links = Links(
            {**figures, **{_of_session(_session_keys.label(each)): path for each, path in sessions.items()}}
        )
        self._sessions = {_session_keys.called(number): path for number, path in sessions.items()}

    def block(self, block: Block) -> Iterator[Data]:
        for laid in super().block(block):
            if isinstance(block, Items):
                laid["lines"] = list(map(self._dated, laid["lines"]))
            elif isinstance(block, Chart | Timeline):
                laid["in_words"] = list(map(plain, _in_words(block)))
            yield laid

    def _dated(self, runs: _Runs) -> _Runs:
        """An item that starts with its session links to it."""
        found = _DATED.match(runs[0][0]) if runs and not runs[0][1] else None
        if not found or found[0] not in self._sessions:
            return runs
        (text, _, styles), *rest = runs
        return [(found[0], self._sessions[found[0]], ""), (text[found.end() :], "", styles), *rest]


def _in_words(chart: Chart | Timeline) -> Iterator[str]:
    """For whoever can't see it."""
    if isinstance(chart, Chart):
        yield from filter(None, map(_course, chart.series))
    else:
        for span in chart.spans:
            yield ", ".join(filter(None, (f"{span.label}: {stretch(chart.unit, span.first, span.last)}", span.note)))


def _course(series: Series) -> str:
    known = [value for value in series.values if value is not None]
    return f"{series.label}: {known[0]} at first, {known[-1]} at last, and {max(known)} at most" if known else ""
