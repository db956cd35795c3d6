"""Full-text search, blind to case and accents.

The index holds each entry's sentence with a token in place of every name, so a rename never touches it: a search
word is looked for in the text, and among the present and former names of everyone.
"""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence

from campaign.store import database
from rules.base.text import LINK, clean, fold
from rules.model.events import Event
from rules.model.sentences import tell
from rules.model.state import Figure, Id, Ref, State

MOST_WORDS = 12
MOST_NAMES = 60  # for one search word; the latest are kept
BULK = 1000  # rows written at once, after which the index is worth merging
_WORDING = 4  # raise it when an event's sentence changes, and each file makes its index again
_WORD_START = re.compile(r"[^\w\s](?=\w)")  # where it is not after a space already
_SPACE = re.compile(r"\s\s+|[^\S ]")


class _Nameless:
    def name(self, who: Id) -> str:
        return " "

    def text(self, ref: Ref) -> str:
        return ""


def indexed(events: Sequence[Event], text: str, links: Iterable[Id]) -> str:
    figures = sorted({*links, *(who for event in events for who in event.figures())})
    told = tell(events, LINK.sub(r"\1", text), _Nameless())
    return _spaced(f" {told.story} {told.counts}") + " " + " ".join(map(_token, figures))


def terms(words: str) -> list[str]:
    """Quotes around a phrase are dropped, since people add them from habit."""
    found = fold(LINK.sub(r"\1", clean(words))).split()
    return list(dict.fromkeys(word.strip('"') or word for word in found))[:MOST_WORDS]


def named(state: State, term: str) -> list[Id]:
    """Everyone whose name, or former name, holds a search word."""
    wanted = f" {term}" if _by_start(term) else term
    found = {who for who, figure in enumerate(state.figures, 1) if wanted in _spelt(figure)}
    merged = {who for who, figure in enumerate(state.figures, 1) if figure.merged and state.final(who) in found}
    return sorted(found | merged)


def numbers(db: sqlite3.Connection, state: State, words: str) -> Iterator[int]:
    """The entries that hold every word, the latest first."""
    phrases, scans = [], []
    for term in terms(words):
        tokens = [_token(who) for who in named(state, term)[-MOST_NAMES:]]
        tokens += (_spaced(old) for each in state.trackers if term in fold(each.name) for old in each.former)
        spaced = _spaced(term)
        if len(spaced) >= 3 or _by_start(term):  # a trigram index finds a short word only by its start
            phrases.append("(" + " OR ".join(map(_phrase, [spaced.rjust(3), *tokens])) + ")")
        else:
            scans.append([term, *tokens])
    if not phrases and not scans:
        return
    tests = ["(" + " OR ".join("instr(text, ?)" for _ in scan) + ")" for scan in scans]
    values = [value for scan in scans for value in scan]
    if phrases:
        tests, values = ["search MATCH ?", *tests], [" AND ".join(phrases), *values]
    query, before = (
        f"SELECT rowid FROM search WHERE {' AND '.join(tests)} AND rowid < ? ORDER BY rowid DESC LIMIT 50",
        1 << 62,
    )
    while batch := db.execute(query, (*values, before)).fetchall():
        yield from (number for (number,) in batch)
        before = batch[-1][0]


def is_current(db: sqlite3.Connection) -> bool:
    """Whether the index is in today's wording."""
    stamp = database.meta(db, "reworded")
    return stamp.isdecimal() and int(stamp) >= _WORDING


def merge(db: sqlite3.Connection) -> None:
    """Makes the index one segment. Left to itself, FTS5 would do a share of that as every 64th line is committed."""
    db.execute("INSERT INTO search (search) VALUES ('optimize')")


def prepare(db: sqlite3.Connection) -> None:
    """For an index whose wording is this version's. From here on, FTS5 merges segments only 16 at a time."""
    db.execute("INSERT INTO search (search, rank) VALUES ('automerge', 0)")
    db.execute("REPLACE INTO meta VALUES ('reworded', ?)", (str(_WORDING),))


def highlights(text: str, words: str) -> list[tuple[int, int]]:
    """Where in a text the search words stand."""
    origins = [at for at, char in enumerate(text) for _ in fold(char)]
    folded = "".join(map(fold, text))
    return [
        (origins[found.start()], origins[found.end() - 1] + 1)
        for term in terms(words)
        for found in re.finditer((r"(?<!\w)" if _by_start(term) else "") + re.escape(term), folded)
    ]


def _by_start(term: str) -> bool:
    return len(term) < 3 and term.isascii() and term.isalnum()


def _spelt(figure: Figure) -> str:
    folded = fold(" ".join((figure.name, *figure.former)))
    return f" {folded} {folded.replace('-', '')}"


def _spaced(text: str) -> str:
    """Two spaces before every word, so that even its first letter is a trigram."""
    text = _WORD_START.sub(lambda before: before[0] + " ", fold(text))
    return (_SPACE.sub(" ", text) if "  " in text or not text.isprintable() else text).replace(" ", "  ")


def _token(who: Id) -> str:
    return "\uf8f0" + chr(0xE000 + who // 4096) + chr(0xE000 + who % 4096)


def _phrase(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
