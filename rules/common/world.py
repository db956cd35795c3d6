"""Names: renaming anyone, and describing and merging the extras, places and factions that links create."""

from typing import Any

from rules.base.refusal import Refusal
from rules.base.text import key
from rules.engine.moves import Moves
from rules.engine.turn import Turn
from rules.model.events import Event, Words
from rules.model.state import CHARACTER, PERSON, WORLD, Figure, Id, State
from rules.parse import names
from rules.parse.names import Candidate

move = Moves("The world", aside=True)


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
        return words.name(self.who) + f" is filed under {self.kind}s."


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
    if any(key(state.called(other)) == key(name) for other in rivals if other != who):
        way = "Pick another." if figure.kind == PERSON else "`merge` makes one of the two."
        raise Refusal(f"The name {name} is taken. {way}")
    state.revise(who, name=name, former=(*figure.former, figure.name))
    turn.emit(Renamed(who, figure.name, name))


@move("about NAME [secret]: text", "Describes anyone or anything, for all or for the GM only.")
def about(turn: Turn[Any]) -> None:
    who = anyone(turn)
    turn.secret = bool(turn.args.maybe(["secret"]))
    turn.state.revise(who, **{"hidden" if turn.secret else "about": turn.text("the description")})
    turn.emit(Described(who))


def _file_as(kind: str) -> None:
    @move(f"{kind} NAME[: text]", f"Files a name, new or linked before, under {kind}s, with a public description.")
    def file(turn: Turn[Any]) -> None:
        state = turn.state
        things = state.everyone(*WORLD)
        name = turn.args.new_name("a name", names.figures(state, things))
        who = next((who for who in things if key(state.called(who)) == key(name)), 0)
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
    lost = turn.args.name("an extra, a place or a faction", names.figures(state, state.everyone(*WORLD)))
    turn.args.filler("into")
    kept = anyone(turn, but=lost)
    old, new = state.figure(lost), state.figure(kept)
    state.revise(lost, merged=kept)
    state.revise(kept, about=new.about or old.about, hidden=new.hidden or old.hidden)
    turn.emit(Merged(kept, old.name))


def anyone(turn: Turn[Any], but: Id = 0) -> Id:
    """Reads any name: whole names first, then those at the table, then everyone else, then former names."""
    state: State = turn.state
    everyone = [who for who in state.everyone(PERSON, CHARACTER, *WORLD) if who != but]
    among = names.figures(state, everyone)
    typed = turn.args.peek()
    if typed and not any(key(typed) == key(each.names[0]) for each in among):
        here = [each for each in among if state.seat_of(each.who)]
        found = names.matches(typed, among)
        whole_word = [each for each in found if key(typed) in map(key, each.names[0].split())]
        if len(turn.args.words) == 1 and len(near := [each for each in whole_word or found if each in here]) == 1:
            turn.args.take(names.address(near[0], among))
            return near[0].who
        if not found:
            among = [Candidate(who, (state.called(who), *state.figure(who).former)) for who in everyone]
    return turn.args.name("anyone or anything named so far", among)
