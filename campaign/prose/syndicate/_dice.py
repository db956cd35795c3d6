"""An entry's dice, as every board lays them out."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.document._live import FAILURE, SUCCESS, Die
from rules.base.text import signed
from rules.model.moments import Moment, Words
from rules.syndicate import events as ev

_TESTS = {
    "tails": ("shakes them", "fingered"),
    "charges": ("beats them", "they stick"),
    "exposed": ("lives", "exposed"),
}
_CHANGES = {"earns": "the die succeeds", "cancelled": "the die earns nothing", "fails": "the die fails"}


class Roll(NamedTuple):
    who: int
    what: str
    dice: list[Die]
    detail: str = ""  # the side taken, or the dice used
    verdict: str = ""


def _trust(faces: Sequence[int], totals: Sequence[int]) -> list[Die]:
    return [
        Die(face if face == total else f"{face}−1", SUCCESS if total >= 5 else FAILURE)
        for face, total in zip(faces, totals, strict=True)
    ]


def _sizes(sides: Sequence[int]) -> str:
    return " ".join(f"d{each}" for each in dict.fromkeys(sides))


def roll_in(words: Words, moment: Moment) -> Roll | None:
    for event in moment.events:
        match event:
            case ev.Ran(given=int(given)):
                dice = [Die(signed(given), FAILURE if event.failed else "")]
                return Roll(event.who, event.angle, dice, "without dice")
            case ev.Ran() if event.faces:
                detail = "Daring Do" if event.daring else "specialty" if event.specialty else _sizes(event.sides)
                return Roll(event.who, event.angle, _trust(event.faces, event.totals), detail)
            case ev.Appeared() if event.faces:
                side = "pressed" if event.pressed else "to help" if event.helps else "to hinder"
                return Roll(event.who, "cameo", _trust(event.faces, event.faces), side)
            case ev.Changed(how="reroll"):
                return Roll(event.who, "reroll", [Die(event.face, FAILURE if event.now == "fails" else SUCCESS)])
            case ev.Changed() if event.face:
                moved = event.was != event.now
                side = "to help" if event.how == "for" else "to hinder"
                verdict = _CHANGES[event.now] if moved else "no change"
                return Roll(event.who, "meddle", [Die(event.face, SUCCESS if moved else FAILURE)], side, verdict)
            case ev.Tugged():
                return _tug(words, event, moment.first(ev.FaceOffWon))
            case ev.Tested() if event.faces:
                dice = [Die(face, FAILURE if face == 1 else SUCCESS) for face in event.faces]
                return Roll(event.who, event.test, dice, _sizes([event.sides]), _TESTS[event.test][event.caught])
    return None


def _tug(words: Words, tug: ev.Tugged, won: ev.FaceOffWon | None) -> Roll:
    mine, theirs = tug.totals
    dice = [Die(a, "" if a == b else SUCCESS if a > b else FAILURE) for a, b in ((mine, theirs), (theirs, mine))]
    ahead = words.name(tug.who if mine > theirs else tug.other)
    verdict = f"{ahead} wins the face off" if won else "nobody gives" if mine == theirs else f"{ahead} pulls"
    return Roll(tug.who, "tug", dice, f"v {words.name(tug.other)}", verdict)
