"""Reading a roll: wild faces, the best match, and who wins."""

from collections.abc import Sequence

from rules.war.state import FOE, TROOPERS, Roll

Faces = tuple[int, ...]
FOE_WILD: Faces = (1,)


def ally_wild(memory: bool, tale: bool) -> Faces:
    """A Memory makes 1s wild, and 2s too if it draws on a Story or a Rumour."""
    return ((1, 2) if tale else (1,)) if memory else ()


def best_match(faces: Sequence[int], wild: Faces) -> tuple[int, int]:
    """Its size and face. Wilds all join the largest match, the highest of equals; by themselves they are 6s."""
    wilds = sum(face in wild for face in faces)
    size, face = max((faces.count(face), face) for face in range(1, 7) if face not in wild)
    return size + wilds, face


def read(faces: Sequence[int], wild: Faces) -> Roll:
    return Roll(tuple(faces), wild, *best_match(faces, wild))


def compare(ally: Roll, foe: Roll) -> tuple[str, str]:
    """The winner and why: the larger size, then the higher face. A tie has neither."""
    if ally.size != foe.size:
        return TROOPERS if ally.size > foe.size else FOE, "size"
    if ally.face != foe.face:
        return TROOPERS if ally.face > foe.face else FOE, "face"
    return "", ""


def tiebreak_worth(face: int, wild: Faces) -> int:
    return 6 if face in wild else face


def break_tie(ally: int, foe: int, wild: Faces) -> str:
    """The winner of one White Die each, if they differ."""
    ours, theirs = tiebreak_worth(ally, wild), tiebreak_worth(foe, FOE_WILD)
    return "" if ours == theirs else TROOPERS if ours > theirs else FOE
