"""The six angles."""

from typing import NamedTuple


class Angle(NamedTuple):
    sides: int
    doing: str  # after a name, in the present
    fallout: str


ANGLES = {
    "inside": Angle(8, "works the inside angle", "plays a bulge"),
    "political": Angle(8, "pulls political strings", "plays a rap"),
    "highbinders": Angle(8, "goes to the highbinders", "loses all presence, earns a tail"),
    "outside": Angle(6, "brings in outside help", "earns a tail"),
    "calling": Angle(6, "calls in a favour", "earns a rap"),
    "streets": Angle(6, "takes it to the streets", "earns a tail and a rap; boss −1 wine"),
}
