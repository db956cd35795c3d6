"""An entry's picture, as a block of a page."""

from campaign.document.blocks import Picture
from campaign.errors import Trouble
from campaign.store._pictures import Pictures
from campaign.store._sqlite import DAMAGE
from rules.base.spans import one_line
from rules.common._pictures import attachment
from rules.model.moments import Moment
from rules.model.state import State

_DAMAGED = "A picture can't be read from the campaign's file. `tablebook check` says what is wrong, and how to mend it."


def block(pictures: Pictures, state: State, moment: Moment) -> Picture | None:
    """`state` and `moment` are as one audience sees them. A struck picture and a lost one give nothing."""
    attached = attachment(moment.events)
    label = pictures.label(attached.picture) if attached and not moment.struck else None
    if not (attached and label and label.format):
        return None

    def read() -> bytes:
        try:
            return pictures.get(label.digest).data
        except DAMAGE as error:
            raise Trouble(_DAMAGED) from error

    figure = state.figure(state.final(attached.who)) if attached.who else None
    return Picture(
        "photograph" if not figure else "map" if figure.kind == "place" else "portrait",
        f"{label.digest}.{label.format}", label.width, label.height, read,
        one_line(moment.text), figure.name if figure else "", moment.secret, sources=(moment.number,),
    )  # fmt: skip
