"""One move's filled line, beside the typed line that it was filled from."""

from dataclasses import dataclass

from rules.assist._loose.context import Mention, Position, Typed
from rules.assist._loose.fit.filling import Filled
from rules.assist._loose.fit.parts import Cue, Parts
from rules.engine.moves import Move


@dataclass
class Attempt:
    position: Position
    move: Move
    typed: Typed
    parts: Parts
    filled: Filled
    cue: Cue | None
    used: frozenset[int]  # the tokens that the line and its cue account for
    left: list[int]

    def __post_init__(self) -> None:
        self.said, self.line = self.position.said(self.move), self.typed.line
        self.counts, self.has_dice = self.said.takes_counts, self.filled.has_dice(self.said, self.line)

    def word_before(self, named: Mention) -> str:
        return self.line[named.place[0] - 1].root if named.place[0] else ""

    def word_after(self, named: Mention) -> str:
        return "".join(token.root for token in self.line[named.place.stop :][:1])
