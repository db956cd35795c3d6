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
from rules.model.name_index import Spellings
from rules.model.sentences import tell
from rules.model.state import Figure, Id, Ref, State

MOST_WORDS = 12
MOST_NAMES = 60  # for one search word; the latest are kept
BULK = 1000  # rows written at once, after which the index is worth merging
# A word of each sentence that has been reworded since the first release, the oldest change first.
REWORDED = ("meddles", "course", "best", "session")
_WORD_START = re.compile(r"[^\w\s](?=\w)")  # where it is not after a space already
_SPACE = re.compile(r"\s\s+|[^\S ]")
_MERGED = "\0"  # which no search word can hold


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
    found = _spelt(state, f" {term}" if _by_start(term) else term)
    merged = [who for who in _spelt(state, _MERGED) if state.final(who) in found] if found else []
    return sorted({*found, *merged}) if merged else found


def numbers(db: sqlite3.Connection, state: State, words: str) -> Iterator[int]:
    """The entries that hold every word, the latest first."""
    phrases, scans = [], []
    for term in terms(words):
        tokens = [_token(who) for who in named(state, term)[-MOST_NAMES:]]
        spaced = _spaced(term)
        if len(spaced) >= 3 or _by_start(term):  # the index knows threes, so short words are found by their start
            phrases.append("(" + " OR ".join(map(_phrase, [spaced.rjust(3), *tokens])) + ")")
        else:
            scans.append([term, *tokens])
    if not phrases and not scans:
        return
    tests = ["search MATCH ?"] * bool(phrases) + ["(" + " OR ".join(["instr(text, ?)"] * len(s)) + ")" for s in scans]
    values = [" AND ".join(phrases)] * bool(phrases) + [value for scan in scans for value in scan]
    query, before = (
        f"SELECT rowid FROM search WHERE {' AND '.join(tests)} AND rowid < ? ORDER BY rowid DESC LIMIT 50",
        1 << 62,
    )
    while batch := db.execute(query, (*values, before)).fetchall():
        yield from (number for (number,) in batch)
        before = batch[-1][0]


def is_current(db: sqlite3.Connection) -> bool:
    return _reworded(db) >= len(REWORDED)


def outdated(db: sqlite3.Connection) -> list[int]:
    """The entries that an earlier version may have indexed in other words."""
    words = " OR ".join(map(_phrase, REWORDED[_reworded(db) :]))
    return [number for (number,) in db.execute("SELECT rowid FROM search WHERE search MATCH ?", (words,)).fetchall()]


def merge(db: sqlite3.Connection) -> None:
    """Makes the index one segment. Left to itself, FTS5 would do a share of that as every 64th line is committed."""
    db.execute("INSERT INTO search (search) VALUES ('optimize')")


def prepare(db: sqlite3.Connection) -> None:
    """For an index whose wording is this version's. From here on, FTS5 merges segments only 16 at a time."""
    db.execute("INSERT INTO search (search, rank) VALUES ('automerge', 0)")
    db.execute("REPLACE INTO meta VALUES ('reworded', ?)", (str(len(REWORDED)),))


def highlights(text: str, words: str) -> list[tuple[int, int]]:
    """Where in a text the search words stand."""
    origins = [at for at, char in enumerate(text) for _ in fold(char)]
    folded = "".join(map(fold, text))
    return [
        (origins[found.start()], origins[found.end() - 1] + 1)
        for term in terms(words)
        for found in re.finditer(r"(?<!\w)" * _by_start(term) + re.escape(term), folded)
    ]


def _reworded(db: sqlite3.Connection) -> int:
    stamp = database.meta(db, "reworded")
    return int(stamp) if stamp.isdecimal() else 0


def _by_start(term: str) -> bool:
    return len(term) < 3 and term.isascii() and term.isalnum()


@Spellings
def _spelt(figure: Figure) -> str:
    folded = fold(" ".join((figure.name, *figure.former)))
    return f" {folded} {folded.replace('-', '')}" + _MERGED * bool(figure.merged)


def _spaced(text: str) -> str:
    """Two spaces before every word, so that even its first letter is a trigram."""
    text = _WORD_START.sub(lambda before: before[0] + " ", fold(text))
    return (_SPACE.sub(" ", text) if "  " in text or not text.isprintable() else text).replace(" ", "  ")


def _token(who: Id) -> str:
    return "\uf8f0" + chr(0xE000 + who // 4096) + chr(0xE000 + who % 4096)


def _phrase(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
