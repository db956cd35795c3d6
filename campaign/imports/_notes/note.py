"""One note: what it seems to be, what it is called, and its text in a public and a secret part."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from campaign.imports._notes.text import dates, properties, session_names, vocabulary
from campaign.imports._notes.text.properties import FrontMatter, Properties
from campaign.imports._notes.text.secrets import Row
from campaign.imports._notes.text.session_names import Named
from campaign.imports._notes.text.vocabulary import LORE, SESSION
from rules.base import limits
from rules.base.text import _is_blank, clean, fold
from rules.parse import _links

_INDEX = ("index", "readme", "overview", "home", "moc")
_ROOTS = ("docs", "content", "src", "wiki")  # where a website keeps its pages
_WHOSE = re.compile(r"\s*(?:[-–—] |\()(?:players?|[gd]m)(?:['’]?s)?(?: notes| only| version)?\)?$", re.IGNORECASE)
_TYPE_KEYS = (
    "type",
    "kind",
    "category",
    "categories",
    "note type",
    "notetype",
    "note icon",
    "file class",
    "tipo",
    "typ",
)
_PICTURE_KEYS = ("portrait", "image", "img", "picture", "photo", "art", "cover", "banner", "map")


@dataclass
class Note:
    path: str  # its file, and for a part of one its heading too
    file: str
    name: str
    kind: str  # empty if nothing says
    why_secret: str
    public: str
    secret: str
    heading: str  # the row that it opened with, where its name or title says all of that
    aliases: list[str]
    session: Named
    is_prep: bool
    portraits: list[str]  # the pictures that its front matter names
    has_secrets: bool  # apart from its front matter
    figures: dict[str, float]  # its properties that hold only a number
    yearless: dates.Yearless | None = None  # a session's date, where that lacks its year
    order: int = 0  # its place in a long document

    @property
    def stamp(self) -> str:
        return digest(self.name, self.heading, self.public, self.secret)


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:16]


def safe_name(name: str) -> str:
    """One that reads the same in a link and between quotation marks."""
    name = re.sub(r'["“„«](?=\w)', "‘", clean(name))
    name = " ".join(re.sub(r"[\[\]|¶`\\]", " ", re.sub('["“”„«»]', "’", name)).split())
    if _links.read(name).name != name:
        name = " ".join(name.replace("/", "-").replace("#", " ").split())
    name = name[: limits.NAME].strip()
    return "Untitled" if _is_blank(name) else name


def make(path: str, file: str, labels: Sequence[str], front: FrontMatter, rows: Sequence[Row], kind: str = "") -> Note:
    """`labels` are the folders that it lies in, and last its own name."""
    *folders, stem = map(vocabulary.without_id, labels)
    first = next((at for at, row in enumerate(rows) if (row.public or "").strip() or row.level), 0)
    top = rows[first].heading if rows and rows[first].public else ""
    shown = [row.public or "" for row in rows]
    known = properties.at_the_top(shown) | front.properties
    marks = properties.at_the_top([row.public or row.secret or "" for row in rows]) | front.properties
    title = next(iter(front.properties.get("title") or front.properties.get("name") or ()), "")
    kind = kind or _kind(folders, stem, known, (top, title))
    session = _session(folders, stem, known, top, title, shown[first:], bare=kind == SESSION)
    if kind == SESSION and session.number is None and not session.date and not _is_a_session(folders, stem, known):
        kind = LORE
    name = _name(folders, stem, title, top)
    heading = ""
    if top and rows[first].secret is None and _is_said(top, name, session if kind == SESSION else None):
        heading, underlined = top, not shown[first].lstrip().startswith("#")
        rows = [*rows[:first], *rows[first + 1 + underlined :]]
    aliases = [each.strip(" []") for key in ("aliases", "alias", "aka") for each in front.properties.get(key, ())]
    return Note(
        path, file, name, kind, _why_secret(folders, stem, marks),
        _joined(front.public, _public(rows)), _joined(_secret(rows), front.secret), heading,
        [safe_name(part) for each in aliases for part in (each.split(",") if len(aliases) == 1 else [each]) if part],
        session, any(map(vocabulary.is_prep, (*folders, stem, session.title, *known.get("type", ())))),
        [each.strip("![]").partition("|")[0] for key in _PICTURE_KEYS for each in front.properties.get(key, ())],
        any((row.secret or "").strip() for row in rows), session_names.figures(front.properties),
        _yearless(session, known, shown[first:]) if kind == SESSION and not session.date else None,
    )  # fmt: skip


def labels_of(folder: str, path: str) -> list[str]:
    file = PurePosixPath(path)
    return [*filter(None, [folder]), *file.parts[:-1], file.stem]


def is_named_as_one(stem: str, front: FrontMatter) -> bool:
    """Whether its name or its front matter makes a session's note that of a single session. "Sessions 1-9" doesn't."""
    named = session_names.read(stem, bare=True)
    stated = session_names.from_properties(front.properties, bare=False)
    is_a_range = bool(re.search(r"s \d+ ?(?:[-–]|to) ?\d", stem))
    return not is_a_range and (named.number is not None or stated.number is not None)


def _kind(folders: Sequence[str], stem: str, known: Properties, titles: Sequence[str]) -> str:
    """What it says of itself comes first, then the nearest folder that says anything, then its tags."""
    named = session_names.read(stem)
    typed = (vocabulary.kind_of_type(value) for key in _TYPE_KEYS for value in known.get(key, ()))
    filed = next(filter(None, map(vocabulary.kind_of_folder, reversed(folders))), "")
    tagged = (vocabulary.kind_of_type(tag) for tag in properties.tags(known) if not re.search(r"\d", tag))
    if kind := next(filter(None, typed), ""):
        return kind
    if named.number is not None and (named.leads or filed in ("", LORE)):
        return SESSION
    if _is_an_index(folders, stem) and filed != SESSION and vocabulary.kind_of_folder(folders[-1]):
        return LORE
    if kind := (filed if filed != LORE else "") or next(filter(None, tagged), "") or filed:
        return kind
    numbered = (*map(session_names.read, titles), session_names.from_properties(known, bare=False))
    return SESSION if named.date or any(each.number is not None for each in numbered) else ""


def _is_an_index(folders: Sequence[str], stem: str) -> bool:
    return bool(folders) and (" ".join(vocabulary.words(stem)) in _INDEX or fold(stem) == fold(folders[-1]))


def _is_a_session(folders: Sequence[str], stem: str, known: Properties) -> bool:
    """For a note with neither a number nor a date."""
    if any(vocabulary.kind_of_type(value) == SESSION for key in _TYPE_KEYS for value in known.get(key, ())):
        return True
    among = any(map(vocabulary.names_sessions, (*folders[-1:], *properties.tags(known))))
    return among and not _is_an_index(folders, stem) and vocabulary.kind_of_folder(stem) == ""


def _session(
    folders: Sequence[str], stem: str, known: Properties, top: str, title: str, rows: Sequence[str], *, bare: bool
) -> Named:
    """A name that says "Session 4" wins, since properties are often copied from the note before."""
    stated = session_names.from_properties(known, bare=bare)
    plainly = [session_names.read(each) for each in (stem, title, top)]
    loosely = [session_names.read(each, bare=bare) for each in (stem, title, top)]
    folder = session_names.read(folders[-1] if folders else "")
    numbered = (plainly[0], stated, *plainly[1:], folder, *loosely)
    number = next((each for each in numbered if each.number is not None), Named())
    opening = [row for row in rows[:8] if row.strip()][: 2 + bool(top)]
    in_text = (dates.find(row) for at, row in enumerate(opening) if _may_date(row, at <= bool(top)))
    days = (stated.date, *(each.date for each in loosely), *in_text, folder.date, session_names.created(known))
    by_name, by_title, by_heading = (each.title if each.number in (None, number.number) else "" for each in loosely)
    says_the_same = bool(by_name) and _letters(by_name) in _letters(by_heading)
    headed = by_heading if loosely[2].number is not None or says_the_same else ""
    opens_with_a_title = bool(rows) and rows[0].startswith("# ")
    return Named(
        number.number, number.letter, next(filter(None, days), None),
        stated.when or next((each.when for each in loosely if each.when), ""),
        by_title or headed or by_name or (by_heading if opens_with_a_title else ""),
    )  # fmt: skip


def _yearless(session: Named, known: Properties, rows: Sequence[str]) -> dates.Yearless | None:
    opening = [row for row in rows[:8] if row.strip()][:2]
    short = (row for row in opening if _may_date(row, first=False))
    return next(
        filter(None, map(dates.without_year, (*session_names.stated_dates(known), session.title, *short))), None
    )


def _may_date(row: str, first: bool) -> bool:
    """The first row may hold the date anywhere, and a later one must be little more."""
    key = properties.key_of(row.partition(":")[0]) if ":" in row else ""
    return (first or len(row) < 60) and not session_names.is_another_date(key)


def _name(folders: Sequence[str], stem: str, title: str, top: str) -> str:
    """A file's name, unless that is only what its title became on the disk."""
    in_a_page = len(folders) > 1 and not (vocabulary.kind_of_folder(folders[-1]) or _why_secret(folders[-1:], "", {}))
    if (in_a_page and vocabulary.is_only_a_mark(stem)) or (folders and fold(stem).strip("_") in ("index", "readme")):
        stem = (title or top if fold(folders[-1]) in _ROOTS else "") or folders[-1]
    short, is_slug = _letters(re.sub(r" \([0-9a-f]{6}\)$", "", stem)), stem == stem.lower() and " " not in stem
    for each in filter(None, (title, top)):
        if _letters(each) == short or (len(stem) >= 45 and _letters(each).startswith(short)):
            return safe_name(_WHOSE.sub("", each) or each)
    if is_slug:
        stem = title or " ".join(word[:1].upper() + word[1:] for word in re.split("[-_]+", stem))
    return safe_name(_WHOSE.sub("", stem) or stem)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", fold(text))


def _is_said(heading: str, name: str, session: Named | None) -> bool:
    if not session:
        return _letters(heading) == _letters(name)
    own = session_names.read(heading, bare=True)
    return (
        _letters(own.title) in ("", _letters(session.title))
        and own.number in (None, session.number)
        and own.when in ("", session.when)
        and (not own.date or bool(session.date and own.date[1:] == session.date[1:]))
        and bool(own.title or own.date or own.number is not None)
    )


def _why_secret(folders: Sequence[str], stem: str, marks: Properties) -> str:
    if folder := next((each for each in folders if vocabulary.is_the_gms_folder(each)), ""):
        return f"its folder “{folder}”"
    if vocabulary.is_for_the_gm(stem, title=True) or vocabulary.is_prep(stem) or vocabulary.is_possessive_secret(stem):
        return "its name"
    return properties.why_secret(marks)


def _public(rows: Sequence[Row]) -> str:
    return "\n".join(row.public for row in rows if row.public is not None).strip("\n")


def _secret(rows: Sequence[Row]) -> str:
    """Each run of secret rows, with the heading that it stood under."""
    found: list[str] = []
    under, last = "", -2
    for at, row in enumerate(rows):
        if row.level and row.public is not None:
            under = row.heading
        if row.secret is None:
            continue
        if at > last + 1 or row.public is not None:
            found += ["", f"*Under “{under}”:*", ""] if under and not row.level and row.secret.strip() else [""]
            under = ""
        found.append(row.secret)
        last = at
    return "\n".join(found).strip("\n") if any(row.secret and row.secret.strip() for row in rows) else ""


def _joined(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part.strip())
