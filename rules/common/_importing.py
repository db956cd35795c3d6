"""The lines that `tablebook import` writes. None looks through every figure, since an import may bring thousands."""

import re
from collections.abc import Iterator
from datetime import date
from math import floor
from typing import Any

from msgspec import structs

from rules.base.refusal import Refusal, quoted
from rules.base.text import counted, key
from rules.common import _pictures, notes, world
from rules.common.amendments import Corrected
from rules.engine.moves import Moves
from rules.engine.turn import Turn
from rules.model import _session_keys, name_index
from rules.model.events import DETAIL, Event, Words
from rules.model.state import WORLD, Figure, Id, Session, State, replaced
from rules.parse import _links, names
from rules.parse.dates import long_date

TAG = "imported"
HOW = "To bring in old notes, pick Import notes in the menu, or run `tablebook import`."

move = Moves("Notes", aside=True, shortest=len("imported"), _yields=True)


class Sourced(Event, frozen=True):
    """Which note an entry came from, and how that note read, each as a digest."""

    source: str
    stamp: str
    first: bool = False  # of that note's entries, this time
    weight = DETAIL
    private = True

    def tags(self) -> Iterator[str]:
        yield TAG


class NamesImported(Event, frozen=True):
    count: int
    topic = "world"
    private = True

    def say(self, words: Words) -> str:
        return f"The notes bring {counted(self.count, 'name')}."


class SessionImported(Event, frozen=True):
    session: int
    date: str = ""
    topic = "sessions"

    def say(self, words: Words) -> str:
        day = f", {long_date(self.date)}" if self.date else ""
        return f"Session {_session_keys.label(self.session)} comes from the notes{day}."


class ImportedHeading(Event, frozen=True):
    what: str
    topic = "recap"
    quotes = wordy = True

    def say(self, words: Words) -> str:
        return "It is called" if self.what == "title" else "In the story it is"


class ImportedPage(world.Described, frozen=True):
    def tags(self) -> Iterator[str]:
        yield from (self.topic, f"@{self.who}", tag_of(self.who))


class Listed(Event, frozen=True):
    """A public page that holds nothing but its name."""

    who: Id
    says = "{who} comes from the notes."
    topic = "world"


class ListedInSecret(Listed, frozen=True):
    private = True


class NotesImported(Corrected, frozen=True):
    """It ends an import, and holds the places of its entries."""

    made: str = ""  # such as "6 sessions and 2 people"

    def say(self, words: Words) -> str:
        return f"The import of {counted(self.changed, 'note')}{f': {self.made}' if self.made else ''}."


def tag_of(who: Id) -> str:
    return f"page:{who}"


@move("imported PART", "A part of an old note. Import notes, in the menu, writes these lines.")
def imported(turn: Turn[Any]) -> None:
    args, what = turn.args, turn.args.peek()
    is_picture = re.fullmatch(f"[0-9a-f]{{{_pictures.DIGITS}}}", what)
    if len(args.words) < 3 or not (is_picture or what in ("names", "session", "title", "when", "text", "nothing")):
        raise Refusal(HOW)
    args.take()
    turn.filed = _session_keys.PAGES
    if what == "names":
        return _names(turn)
    if what == "session":
        _session(turn)
    else:
        who = _subject(turn)
        turn.secret = bool(args.maybe(["secret"], whole=True))
        if is_picture:
            turn.maybe_text("a caption")
            turn.emit(_pictures.Attached(what, who))
        elif what == "text":
            turn.text("the text")
            _open_links(turn)
            turn.emit(ImportedPage(who) if who else notes.Noted())
        elif what != "nothing":
            _heading(turn, what)
        elif who:
            turn.emit(ListedInSecret(who) if turn.secret else Listed(who))
    first = args.keyword("`from`", ["from", "and"]) == "from"
    if not (mark := re.fullmatch(r"([0-9a-f]+)\.([0-9a-f]+)", args.peek())):
        raise Refusal(HOW)
    args.take()
    return turn.emit(Sourced(mark[1], mark[2], first))


def _open_links(turn: Turn[Any]) -> None:
    """A link by a page's public alias, or by a part of its name, is a link for the players too."""
    insides = _links.split(turn.typed_text or "")[1::2]
    links, masked, kept = turn.links[: len(insides)], iter(turn.links[len(insides) :]), []
    for at, inside in enumerate(insides):
        if not links[at] and _links.is_open(inside):
            links[at] = next(masked, 0)
        elif not links[at] and _links.read(inside).shown:
            kept.append(next(masked, 0))
    turn.links = links + kept


def _name(turn: Turn[Any]) -> str:
    if not turn.args.more():
        raise Refusal(HOW)
    return names.checked(turn.args.take(f'"{turn.args.peek()}"'))


def _names(turn: Turn[Any]) -> None:
    """`imported names place "The Mill" aka "Old Mill" "The Ford"`. With `known` for a kind, none is filed anew."""
    state, args = turn.state, turn.args
    kind = args.keyword("a kind", [*WORLD, "known"])
    figures, count = list(state.figures), 0
    added: dict[str, Id] = {}
    while args.more():
        name, aliases = _name(turn), []
        while args.more() and args.peek() == "aka" and not args.words[0].quoted:
            args.take()
            aliases.append(_name(turn))
        if not (who := added.get(key(name)) or _called(state, name)):
            figures.append(Figure(name, kind if kind in WORLD else WORLD[0]))
            who = added[key(name)] = len(figures)
        old, count = figures[who - 1], count + 1
        filed = kind if kind in WORLD and old.kind in WORLD else old.kind
        figures[who - 1] = structs.replace(old, kind=filed, former=(*old.former, *aliases))
    state.figures, state.has_pages = tuple(figures), True
    turn.emit(NamesImported(count))


def _called(state: State, name: str) -> Id:
    """Of namesakes, the one at the table, and else the latest."""
    found = name_index.called(state, name)
    return max(found, key=lambda who: (state.seat_of(who) is not None, not state.figure(who).merged, who), default=0)


def _subject(turn: Turn[Any]) -> Id:
    """Whom a part is about, or 0 for a part of a session."""
    if turn.args.keyword("`to` or `in`", ["to", "in"]) == "in":
        turn.filed = notes._session(turn)
        return 0
    if not (who := _called(turn.state, name := _name(turn))):
        raise Refusal(f"Nobody is called {quoted(name)}. {HOW}")
    turn.state.has_pages = True
    return who


def _session(turn: Turn[Any]) -> None:
    """Until a session is played here, the imported ones count as played on paper."""
    state, session, written = turn.state, _session_keys.read(turn.args.take()), turn.args.take()
    try:
        day = "" if written == "undated" else date.fromisoformat(written).isoformat()
    except ValueError:
        raise Refusal(HOW) from None
    if session is None:
        raise Refusal(HOW)
    if session in state.imported_keys:
        state.imported = replaced(state.imported, state.imported_keys.index(session), date=day)
    else:
        state.imported, state.imported_keys = (*state.imported, Session(day)), (*state.imported_keys, session)
    state.imported_to = max(state.imported_to, floor(_session_keys.rank(session)[0]))
    if not state.sessions:
        state.on_paper = max(state.on_paper, state.imported_to)
    turn.filed = session
    turn.emit(SessionImported(session, day))


def _heading(turn: Turn[Any], what: str) -> None:
    state = turn.state
    if turn.filed not in state.imported_keys:
        raise Refusal(HOW)
    state.imported = replaced(state.imported, state.imported_keys.index(turn.filed), **{what: turn.text("the words")})
    turn.emit(ImportedHeading(what))
