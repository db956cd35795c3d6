"""Standings, factions and ties: the lines that set them.

Each is a fact of its own entry, so hiding, editing or striking that entry changes what holds. `events.py` works
out what holds from the entries that an audience may read.
"""

import re
from typing import Any

from rules.base.refusal import Refusal
from rules.base.spans import PARAGRAPH
from rules.common._ties import names
from rules.common._ties.events import Affiliated, StandingSet, Tied, Untied
from rules.engine.moves import Moves
from rules.engine.turn import Turn
from rules.model.state import CHARACTER, WORLD, Id, State
from rules.parse import _fence
from rules.parse.tokens import quote

USUAL = ("alive", "dead", "missing")
LONGEST = 80  # characters in a standing
_FATES = {
    "dead": r"dead|dies|died|deceased|killed|murdered|whacked|slain|kia",
    "jailed": r"jailed|imprisoned|in (?:jail|prison)",
    "home": r"(?:(?:sent|gone|went) )?home$",
}

move = Moves("People and their ties", aside=True, _yields=True)


@move(
    "standing NAME [secret]: word",
    "Says that someone is alive, dead, missing, or anything in your own words.",
    shortest=len("standing"),
)
def standing(turn: Turn[Any]) -> None:
    who = names.read_one(turn)
    word = turn.words_after_colon("alive, dead, missing or your own word")
    if len(word) > LONGEST or PARAGRAPH in word or _fence.is_markdown(word):
        raise Refusal(f"A standing is a few words, {LONGEST} characters at most. `about NAME: text` takes more.")
    if problem := contradiction(turn.state, who, word):
        raise Refusal(problem)
    turn.text("the standing")
    turn.emit(StandingSet(who, fate_of(turn.state, who)))


@move(
    "member NAME of FACTION [secret][: rank]",
    "Puts someone in a faction, in place of any other. A secret one stands beside the public one.",
    shortest=len("member"),
)
def member(turn: Turn[Any]) -> None:
    state = turn.state
    who, faction = names.read_two(turn, "of", "a faction")
    if (kind := state.figure(faction).kind) not in WORLD:
        raise Refusal(f"{turn.called(faction)} is at the table, and is no faction. `tie` joins two people.")
    if kind == "extra":
        state.revise(faction, kind="faction")
    turn.maybe_text("a rank")
    state.ties += ((who, faction),)
    turn.emit(Affiliated(who, faction))


@move(
    "tie NAME NAME [secret]: text",
    "Says what the first is to the second, in place of any earlier tie. A secret one stands beside the public one.",
    shortest=len("tie"),
)
def tie(turn: Turn[Any]) -> None:
    who, other = names.read_two(turn, "", "whom the tie is to")
    turn.text("what the first is to the second")
    turn.state.ties += ((who, other),)
    turn.emit(Tied(who, other))


@move("untie NAME NAME [secret][: why]", "Ends a tie, or takes someone out of a faction.", shortest=len("untie"))
def untie(turn: Turn[Any]) -> None:
    state: State = turn.state
    who, other = names.read_two(turn, "", "the other end of the tie", new=False)
    found = [at for at, pair in enumerate(state.ties) if {*map(state.final, pair)} == {who, other}]
    if not found:
        raise Refusal(f"Nothing ties {turn.called(who)} to {turn.called(other)}. The Roster lists everyone's ties.")
    if not turn.secret:
        state.ties = state.ties[: found[0]] + state.ties[found[0] + 1 :]
    turn.maybe_text("why")
    merged = ((each, state.final(each)) for each, figure in enumerate(state.figures, 1) if figure.merged)
    turn.emit(Untied(who, other, tuple(pair for pair in merged if pair[1] in (who, other))))


def fate_of(state: State, who: Id) -> str:
    return state._fate(who) if state.figure(who).kind == CHARACTER else ""


def contradiction(state: State, who: Id, word: str) -> str:
    """Why the game's own record rules a standing out, if it does."""
    if state.figure(who).kind != CHARACTER:
        return ""
    name, fate = state.called(who), state._fate(who)
    meant = next((each for each, words in _FATES.items() if re.match(rf"(?:{words})\b", word, re.IGNORECASE)), "")
    if fate == "dead" or (fate and meant == fate):
        return f"{name} is {fate} by the game's own record. `undo`, or a correction in History, takes that back."
    if meant in state._fate_verbs:
        way = f"`{state._fate_verbs[meant]} {quote(name)}` does that" if state.seat_of(who) else "`about` can tell it"
        return f"{name} is a character, so it is for the game to record that they are {meant}: {way}."
    return ""
