"""A Go's dice, as every board lays them out."""

from campaign.document._live import WILD, Die
from rules.war import wording
from rules.war.matches import FOE_WILD, tiebreak_worth
from rules.war.state import Go, Roll


def thrown(roll: Roll) -> list[Die]:
    """The dice of the match come first."""
    faces = sorted(roll.faces, key=lambda face: (face != roll.face or face in roll.wild, face not in roll.wild, -face))
    return [Die(face, WILD if face in roll.wild else "", at < roll.size) for at, face in enumerate(faces)]


def rolls(go: Go) -> tuple[Roll, Roll] | None:
    """The last dice that the two sides threw: the tie-break's, if there was one."""
    if not go.ally or not go.foe:
        return None
    if not go.tiebreaks:
        return go.ally, go.foe
    ours, theirs = (
        Roll((face,), wild, 1, tiebreak_worth(face, wild))
        for face, wild in zip(go.tiebreaks[-1], (go.ally.wild, FOE_WILD), strict=True)
    )
    return ours, theirs


def match(went: Go, roll: Roll) -> str:
    if not went.tiebreaks:
        return wording.match(roll)
    return "wild, worth 6" if roll.faces[0] != roll.face else f"a {roll.face}"
