"""The freeform game's lines."""

from collections.abc import Iterable
from typing import TypeAlias

from rules.base.refusal import Choice, Incomplete, Refusal, Want
from rules.base.text import key
from rules.common._stories import Tale
from rules.common.people import move_seat, read_seat, seat_for
from rules.engine import turn as engine
from rules.engine.moves import Moves
from rules.freeform import _events as events
from rules.freeform._state import DEAD, REPLACED, Freeform, Life, Scene, Term
from rules.model.state import Id, Seat, replaced
from rules.parse import names
from rules.parse.tokens import Word, quote

Turn: TypeAlias = engine.Turn[Freeform]
table = Moves("The table")
scenes, results, fates = (Moves(group, live=True) for group in ("Scenes", "Results and Stories", "Fates"))

OUTCOMES = ("won", "lost", "success", "partial", "failure")  # offered until the table has words of its own
_FATES = (DEAD, "missing", "captured", "jailed", "retired")
_DEATHS = (DEAD, "died", "dies", "killed")
_RESULTS = 24  # kept for the board
_FEW = 4  # words, in a result or a fate


@table(
    "seat PERSON [CHARACTER] [leader] [after PERSON]",
    "Seats a person, at the start or late, or gives them their next character. One who had gone may return.",
)
def seat(turn: Turn) -> None:
    args, place = turn.args, seat_for(turn)
    if key(args.peek()) in ("as", "plays", "playing", "gm") and not args.words[0].quoted:
        del args.words[0]
    if len(args.words) > 1 and key(args.words[-1].raw) in (turn.state.title, "boss") and not args.words[-1].quoted:
        args.words[-1] = Word("leader")
    ends = next((at for at, w in enumerate(args.words) if not w.quoted and key(w.raw) in ("leader", "after")), None)
    if spelt := " ".join(word.raw for word in args.words[:ends]):
        args.words[:ends] = [Word(spelt, True)]
        _give(turn, place, args.new_name("a character's name"))
    elif turn.typed_text:
        _give(turn, place, names.checked(turn.words_after_colon("the character's name")))
    elif not place.character and not turn.events:
        args.need(Want("a character's name", kind="free"))
    while word := args.maybe(["leader", "after"]):
        if word == "after":
            move_seat(turn, place)
            turn.remind("The seats are in their new order.")
        elif place.character:
            _lead(turn, place.character)
        else:
            raise Refusal(f"A {turn.state.title} is a character. Put the character's name before `leader`.")
    if not turn.events:
        raise Refusal(f"{turn.called(place.person)} is seated already. Name someone else.")


@table("character PERSON: name", "Gives someone a character, at the start or as a replacement.")
def character(turn: Turn) -> None:
    _give(turn, read_seat(turn), names.checked(turn.words_after_colon("the character's name")))


def _give(turn: Turn, place: Seat, name: str) -> None:
    state = turn.state
    if place.character:
        now = f"{turn.called(place.person)} is still playing {turn.called(place.character)}."
        turn.require(False, "", f"{now} `rename` changes the name, and `dies` or `fate` frees the seat.")
        _take_out(turn, place.character, "retired")  # if the table overrules
    if any(key(turn.called(who)) == key(name) for who in state.playing):
        raise Refusal(f"Someone is playing {name} already. Pick a name that tells them apart.")
    waiting = [who for who in state.gone if state.life(who).fate != DEAD]
    back = [who for who in waiting if key(name) in map(key, (turn.called(who), *turn.called(who).split()))]
    dead = [who for who in state.gone if key(turn.called(who)) == key(name)]
    if dead and not back:
        turn.require(False, "", f"{turn.called(dead[-1])} is dead. Pick another name, or overrule for a return.")
    if again := (back or dead)[-1:]:
        place.character = again[0]
        state.gone = tuple(who for who in state.gone if who != place.character)
        state.revise(place.character, person=place.person)
        state.revise_life(place.character, fate="", last=0, cause=0, epitaph=0)
    else:
        place.character = turn.new_character(name, place.person)
        state.lives += (Life(place.character, _tonight(state)),)
    turn.emit(events.Joined(place.character, place.person, bool(again)))


def _tonight(state: Freeform) -> int:
    """The session under way or, between sessions, the next."""
    return state.session if state.in_session else state._next_session


@table("leader NAME[: how]", "Makes a character the leader, after whoever led before.", aliases=("crown",))
def leader(turn: Turn) -> None:
    _lead(turn, _read_character(turn), turn.maybe_text("how it came about"))


def _lead(turn: Turn, who: Id, how: int = 0) -> None:
    state = turn.state
    if who == state.leader:
        raise Refusal(f"{turn.called(who)} is the {state.title} already. Name whoever follows.")
    if not state.sessions:  # a change of mind during set-up is no succession
        state.terms = ()
    _end_term(state, REPLACED)
    turn.emit(events.Led(who, state.title, state.terms[-1].who if state.terms else 0))
    state.terms += (Term(who, _tonight(state), how),)


def _end_term(state: Freeform, ended: str) -> None:
    if state.leader:
        state.terms = replaced(state.terms, -1, ended=ended, last=max(state.session, state.terms[-1].first))


@table("setting: text", "Who these people are, and where and when.", aside=True, shortest=4)
def setting(turn: Turn) -> None:
    turn.state.setting = turn.text("the setting")
    turn.emit(events.SettingWritten())


@scenes("scene[: text]", "Opens the next scene. That ends the one before.")
def scene(turn: Turn) -> None:
    state = turn.state
    state.scenes += (Scene(state.session, turn.maybe_text("where, and what is at stake")),)
    state.results = ()
    turn.emit(events.SceneOpened(len(state.scenes)))


@scenes("wrap", "Ends the scene without opening another.", shortest=2)
def wrap(turn: Turn) -> None:
    if not (number := turn.state.scene):
        raise Refusal("No scene is under way. `scene` opens one.")
    turn.state.scenes = replaced(turn.state.scenes, -1, over=True)
    turn.emit(events.SceneEnded(number))


@results("result [NAME] [WORD][: text]", "How something came out, in the table's words: `result Roy partial: text`.")
def result(turn: Turn) -> None:
    state, args, cast = turn.state, turn.args, names.characters(turn.state)
    named = key(args._whole_name(cast)) in {key(w) for each in cast for n in each.names for w in (n, *n.split())}
    who = args.maybe_name("whose result it is", cast) if named or not args.more() else 0
    outcome = _own_word(turn, "the table's word for it", (*state.outcomes, *OUTCOMES))
    if outcome:
        turn.maybe_text("what happened")
        state.outcomes = tuple(dict.fromkeys((outcome, *state.outcomes)))[: len(OUTCOMES)]
        state.results = (*state.results[-_RESULTS:], (who, outcome))
    else:
        turn.text("what happened")
    turn.emit(events.Resulted(who, outcome))


def _called(state: Freeform) -> set[str]:
    """The first word of each name in play."""
    return {key(state.called(who).split()[0]) for who in state.playing} - {"the"}


def _own_word(turn: Turn, what: str, usual: Iterable[str]) -> str:
    """The rest of the line's words, if it has any. They may be new."""
    args, known = turn.args, list(dict.fromkeys(usual))
    if not args.offer(Want(what, lambda: [Choice(quote(word)) for word in known])):
        return ""
    if len(args.words) > _FEW or any(key(word.raw) in _called(turn.state) for word in args.words if word.raw.istitle()):
        head, rest = " ".join(args.said), args.rest()
        raise Refusal(
            f"Give {what} in at most {_FEW} words with no name, and put the rest after a colon.",
            mended=f"{head}: {rest}",
        )
    args.words[:] = [Word(" ".join(word.raw for word in args.words), True)]
    typed = args.new_name(what)
    return next((word for word in known if key(word) == key(typed)), typed)


@fates("dies NAME[: how]", "A character dies, and goes on the roll.", aliases=("died", "killed"))
def dies(turn: Turn) -> None:
    _fall(turn, _read_character(turn, or_gone=True), DEAD)


@fates("fate NAME WORD[: how]", "A character leaves play, in the table's own word: missing, jailed, gone to sea.")
def fate(turn: Turn) -> None:
    state, who = turn.state, _read_character(turn, or_gone=True)
    if len(turn.args.words) > 1 and key(turn.args.peek()) in ("is", "was"):
        del turn.args.words[0]
    usual = [*_FATES, *(state.life(each).fate for each in state.gone[-_FEW:])]
    if not (word := _own_word(turn, "their fate", usual)):
        raise Incomplete(turn.args.offers.pop())
    _fall(turn, who, DEAD if key(word) in _DEATHS else word)


def _fall(turn: Turn, who: Id, fate: str) -> None:
    if turn.state.life(who).fate == fate:
        raise Refusal(f"{turn.called(who)} is {fate} already. `cause` says how.")
    _take_out(turn, who, fate, turn.maybe_text("how"))


def _take_out(turn: Turn, who: Id, fate: str, cause: int = 0) -> None:
    state = turn.state
    state.revise_life(who, fate=fate, last=state.session, cause=cause)
    state.gone = (*(each for each in state.gone if each != who), who)
    if place := state.seat_of(who):
        place.character = 0
    if who == state.leader:
        _end_term(state, fate)
    turn.emit(events.Fell(who, fate))


def quits(turn: Turn, place: Seat) -> None:
    turn.state.seats.remove(place)
    if place.character:
        _take_out(turn, place.character, "retired")
    if turn.args.more():
        turn.args.filler("to")
        _lead(turn, _read_character(turn))


def _read_character(turn: Turn, *, or_gone: bool = False) -> Id:
    """Someone in play comes before a namesake who has gone."""
    state, among = turn.state, names.characters(turn.state)
    if or_gone and not names.matches(turn.args._whole_name(among), among):
        offered = [who for who in state.gone[-_FEW:] if state.life(who).fate != DEAD]
        among += names.figures(state, state.gone if turn.args.more() else offered)
    return turn.args.name("a character in play", among)


def _on_the_roll(part: str, what: str, help: str) -> None:
    @fates(f"{part} NAME: text", help, live=False, aside=True)
    def write(turn: Turn) -> None:
        state = turn.state
        gone, cast = names.figures(state, state.gone[::-1]), names.characters(state)
        if not turn.args.names_someone(gone) and (here := names.matches(turn.args.peek(), cast)):
            raise Refusal(f"{here[0].names[0]} is still in play. `dies` or `fate` comes first.")
        who = turn.args.name("someone on the roll", gone)
        state.revise_life(who, **{part: turn.text(what)})
        turn.emit(events.Written(who, part))


_on_the_roll("epitaph", "the epitaph", "A character's line on the roll.")
_on_the_roll("cause", "how it came about", "How a character's fate came about, once that is settled.")


@results("story PERSON: text", "Someone's own version of what happened, true or not.", live=False, aside=True)
def story(turn: Turn) -> None:
    state, teller = turn.state, read_seat(turn, "the teller").person
    state.stories += (Tale(len(state.stories) + 1, teller, turn.text("the Story")),)
    turn.emit(events.StoryTold(teller, len(state.stories)))
