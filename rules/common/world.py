"""Names: renaming anyone, and describing and merging the extras, places and factions that links create."""

from typing import Any

from rules.base.refusal import Refusal
from rules.base.text import key, plural
from rules.common import _naming
from rules.engine.moves import Moves
from rules.engine.turn import Turn
from rules.model.events import Event, Words
from rules.model.state import CHARACTER, PERSON, WORLD, Figure, Id
from rules.parse import names

move = Moves("The world", aside=True)
_ANYONE = "anyone or anything named so far"


class Renamed(Event, frozen=True):
    who: Id
    old: str
    new: str
    says = "{old} is now called {new}."
    topic = "world"
    private = True


class Described(Event, frozen=True):
    who: Id
    says = "About {who}"
    topic = "world"
    quotes = wordy = True


class Sorted(Event, frozen=True):
    who: Id
    kind: str
    topic = "world"
    private = True

    def say(self, words: Words) -> str:
        return words.name(self.who) + f" is filed under {plural(self.kind)}."


class Merged(Event, frozen=True):
    who: Id
    old: str
    says = "{old} turns out to be {who}."
    topic = "world"
    private = True


@move("rename NAME: new name", "Renames a person, a character or anything linked. History and links follow.")
def rename(turn: Turn[Any]) -> None:
    state, who = turn.state, anyone(turn)
    figure = state.figure(who)
    name = names.checked(turn.words_after_colon("the new name"))
    rivals = state.everyone(*((PERSON,) if figure.kind == PERSON else WORLD if figure.kind in WORLD else ()))
    if taken := [other for other in rivals if other != who and key(state.called(other)) == key(name)]:
        if not any(map(turn.may_name, taken)):
            raise Refusal("That name can't be given as things stand. Pick another, or unfold the secrets to see why.")
        way = "Pick another." if figure.kind == PERSON else "`merge` makes one of the two."
        raise Refusal(f"The name {name} is taken. {way}")
    if figure.kind in WORLD and key(name) != key(figure.name):
        _naming.require_distinct(turn, name, figure.kind)
    state.revise(who, name=name, former=(*figure.former, figure.name))
    turn.emit(Renamed(who, figure.name, name))


@move("about NAME [secret]: text", "Describes anyone or anything, for all or for the GM only.")
def about(turn: Turn[Any]) -> None:
    words = turn.args.words
    marked = len(words) > 1 and not words[-1].quoted and "secret".startswith(key(words[-1].raw))
    everyone, length = turn.state.everyone(PERSON, CHARACTER, *WORLD), len(words) - 1 if marked else len(words)
    who = _naming.read_figure(turn, _ANYONE, everyone, length, secret=marked and turn.typed_text is not None)
    turn.secret = bool(turn.args.maybe(["secret"]))
    turn.state.revise(who, **{"hidden" if turn.secret else "about": turn.text("the description")})
    turn.emit(Described(who))


def _file_as(kind: str) -> None:
    newer: dict[str, Any] = {"shortest": len(kind), "_yields": True} if kind == "lore" else {}
    does = f"Files a name, new or linked before, under {plural(kind)}, with a public description."

    @move(f"{kind} NAME[: text]", does, **newer)
    def file(turn: Turn[Any]) -> None:
        state = turn.state
        things = state.everyone(*WORLD)
        name = _naming.read_new(turn)
        who = next((who for who in things if key(state.called(who)) == key(name)), 0)
        if not who:
            _naming.require_distinct(turn, name, kind)
        who = who or state.add(Figure(name, kind))
        state.revise(who, kind=kind)
        turn.emit(Sorted(who, kind))
        if text := turn.maybe_text("a description"):
            state.revise(who, about=text)
            turn.emit(Described(who))


for _kind in WORLD:
    _file_as(_kind)


@move("merge NAME into NAME", "Makes one of two names. The first must be an extra, a place or a faction.")
def merge(turn: Turn[Any]) -> None:
    state = turn.state
    length = next((at for at, word in enumerate(turn.args.words) if key(word.raw) == "into"), 1)
    lost = _naming.read_figure(turn, "an extra, a place or a faction", state.everyone(*WORLD), length)
    turn.args.filler("into")
    kept = anyone(turn, but=lost)
    old, new = state.figure(lost), state.figure(kept)
    state.revise(lost, merged=kept)
    state.revise(kept, about=new.about or old.about, hidden=new.hidden or old.hidden)
    turn.emit(Merged(kept, old.name))


def anyone(turn: Turn[Any], but: Id = 0) -> Id:
    """Reads any name: whole names first, then those at the table, then everyone else, then former names."""
    everyone = [who for who in turn.state.everyone(PERSON, CHARACTER, *WORLD) if who != but]
    return _naming.read_figure(turn, _ANYONE, everyone, len(turn.args.words))
