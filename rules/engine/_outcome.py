"""What a line that is accepted would do."""

from dataclasses import dataclass
from typing import Any

from rules.base.refusal import Want
from rules.engine.moves import Move
from rules.engine.turn import Order
from rules.model.events import Event
from rules.model.state import Id


@dataclass(slots=True)
class Outcome:
    move: Move
    line: str  # the line written in full, as a script would have it
    state: Any
    events: list[Event]
    text: str
    links: list[Id]
    secret: bool
    overruled: bool
    filed: int | None
    order: Order | None
    offers: list[Want]
