"""Switching a game's option by its name: "we're using Sweet Berries", "ugly face off"."""

from rules.assist._loose import english
from rules.assist._loose.context import Position
from rules.assist._loose.readings import Reading, Understood
from rules.assist._loose.words import places, tokens

_KINDS = english.root_set("rule option optional variant")
_ON = english.root_set("use play enable add agree try with")
_OFF = english.root_set("off disable without drop stop no not remove")
_BESIDE = english.root_set("turn switch house longer any")


def read(position: Position, typed: str) -> Understood | None:
    """Each option that is named goes the same way. Beside them there may be only a few words of their titles."""
    line = tokens(typed.partition(", since")[0], position.speech)
    switches = (each.key for each in position.game.options if set(each.values) == {"on", "off"})
    named = {key: place for key in switches for place in places(key.replace("cant-", "can't "), line)}
    rest = [token for at, token in enumerate(line) if not any(at in place for place in named.values())]
    said = {token.root for token in rest}
    others = [token for token in rest if not token.is_filler and token.root not in _KINDS | _ON | _OFF | _BESIDE]
    is_switched = said & _KINDS or {"on", "off"} & said or (said & _ON and line[0].root in _ON | {"we", "wer", "let"})
    if not (named and is_switched) or position.mentions(line[:1]) or len(others) > 2 or {"on", "off"} <= said:
        return None
    if any(token.root in english.DOUBTS - {"not"} | {"except"} or token.raw == "?" or token.number for token in rest):
        return None
    outcomes = []
    for key in named:
        if not (outcome := position.attempt(f"rule {key} {'off' if said & _OFF else 'on'}").outcome):
            return None
        outcomes.append(outcome)
        position = position.after(outcome)
    reading = Reading(tuple(outcomes)).labelled()
    sure = said & (_KINDS | _ON | _OFF) or not others or rest[-1].root == "on"
    return Understood(reading) if sure and (not others or not position.state.in_session) else None
