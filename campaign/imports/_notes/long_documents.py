"""Cutting one long document into a note for each session, and one for each name under a heading such as "NPCs"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from campaign.imports._notes import note
from campaign.imports._notes.note import Note
from campaign.imports._notes.text import session_names, vocabulary
from campaign.imports._notes.text.properties import FrontMatter
from campaign.imports._notes.text.secrets import Row
from campaign.imports._notes.text.vocabulary import LORE, SESSION

_NONE = FrontMatter({}, "", "")


def cut(whole: Note, front: FrontMatter, rows: Sequence[Row], *, alone: bool) -> list[Note]:
    """Nothing, if it has too few sessions."""
    starts = _session_starts(rows) or (_unnamed_starts(whole, rows) if alone else [])
    if len(starts) < (1 if alone and whole.kind != SESSION else 2):
        return []
    kinds = {0: LORE} | dict(_other_starts(rows, starts)) | dict.fromkeys(starts, SESSION)
    notes, seen, carried = [], Counter[str](), list[Row]()
    for start, end in pairwise([*sorted(kinds), len(rows)]):
        part, opens = list(rows[start:end]), start == 0 and kinds[0] == LORE
        is_bare = not any((row.public or row.secret or "").strip() for row in part[not opens :])
        if is_bare and end < len(rows) and kinds[start] == LORE and not (opens and (front.public or front.secret)):
            # A heading over what follows, such as "Act II", stays with that. "NPCs" has said what those are.
            is_a_kind = bool(part) and " " not in part[0].heading and vocabulary.kind_of_folder(part[0].heading)
            carried += [] if is_a_kind else part
            continue
        name = whole.name if opens else part[0].heading
        top = next((row for row in part if row.level or (row.public or "").strip()), None) if opens and alone else None
        called = top.heading if top and top.level and top.public is not None else name  # the document's own title
        named = session_names.read(name, bare=True)
        label = (
            f"Session {named.number:g}{named.letter}" if kinds[start] == SESSION and named.number is not None else name
        )
        seen[label] += 1
        path = f"{whole.path} › {label}" + (f" ({seen[label]})" if seen[label] > 1 else "")
        secret = not opens and part[0].public is None
        if secret:  # all of it is the GM's, so it is read whole
            part = [row._replace(public=row.secret or "", secret=None) for row in part]
        body = [*part, *carried] if opens else [part[0], *carried, *part[1:]]
        labels = [called] if opens or kinds[start] != SESSION else ["Sessions", name]
        made = note.make(path, whole.file, labels, front if opens else _NONE, body, kinds[start])
        why = whole.why_secret or ("its heading" if secret else made.why_secret)
        notes.append(replace(made, why_secret=why, is_prep=made.is_prep or whole.is_prep, order=start))
        carried = []
    if kinds[0] != LORE and (front.public or front.secret):
        notes[0].secret = "\n\n".join(filter(None, (notes[0].secret, front.public, front.secret)))
    return notes


def _session_starts(rows: Sequence[Row]) -> list[int]:
    """Headings with a session's number or a date, at the level of most. One inside a session is part of it."""
    headings = {at: session_names.read(row.heading) for at, row in enumerate(rows) if row.level}
    numbered = [at for at, named in headings.items() if named.number is not None]
    dated = [at for at, named in headings.items() if named.date]
    levels = Counter(rows[at].level for at in numbered or dated)
    starts: list[int] = []
    inside = 7  # the level of the session under way
    for at, named in headings.items():
        level = rows[at].level
        inside = 7 if level <= inside else inside
        is_new = named.leads and bool(starts) and (named.number or 0) > (headings[starts[-1]].number or 0)
        is_dated = named.date and levels and level == levels.most_common(1)[0][0]
        if (level < inside and (named.number is not None or is_dated)) or (is_new and rows[at].public is not None):
            starts.append(at)
            inside = level
    return starts


def _unnamed_starts(whole: Note, rows: Sequence[Row]) -> list[int]:
    """Headings that only count ("2. The ford"), or any at all in a document that calls itself a log."""
    headings = {at: row for at, row in enumerate(rows) if row.level and row.public is not None}
    levels = Counter(row.level for row in headings.values())
    level = min((level for level, count in levels.items() if count > 1), default=0)
    starts = [at for at, row in headings.items() if row.level == level and not vocabulary.kind_of_folder(row.heading)]
    counted = [at for at in starts if session_names.read(rows[at].heading, bare=True).number is not None]
    is_a_log = SESSION in map(vocabulary.kind_of_folder, (whole.name, *(row.heading for row in rows[:3])))
    return counted if len(counted) > 1 else starts if is_a_log else []


def _other_starts(rows: Sequence[Row], starts: Sequence[int]) -> Iterator[tuple[int, str]]:
    """A heading above the sessions' level starts a page. So does one like "NPCs" before or after them all."""
    level, sessions = min(rows[at].level for at in starts), set(starts)
    first = next(at for at, row in enumerate(rows) if row.level)
    kind, over, under = "", 0, 0
    for at, row in enumerate(rows):
        if not row.level:
            continue
        if at in sessions or row.level <= over:
            kind, over, under = "", 0, 0
        listed = vocabulary.kind_of_folder(row.heading)
        outside = not starts[0] < at < starts[-1]
        if kind and row.level <= (under := under or row.level):
            yield at, kind
        elif not over and (row.level < level or (row.level == level and outside and listed)):
            kind, over = "" if listed == SESSION else listed, row.level if listed not in ("", SESSION) else 0
            if at != first or listed:
                yield at, LORE
