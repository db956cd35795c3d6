"""One styled line. A board is some hundreds of these, and Rich's own Text is several times slower to put together."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len, set_cell_size

Piece: TypeAlias = tuple[str, tuple[str, ...]]  # text, and the names of its styles


class Text(NamedTuple):
    pieces: tuple[Piece, ...] = ()
    cell_len: int = 0

    @property
    def plain(self) -> str:
        return "".join([text for text, _ in self.pieces])

    def part(self, start: int, end: int | None = None) -> "Text":
        """By characters, like a slice."""
        pieces = tuple(self._between(start, end))
        return Text(pieces, sum(cell_len(text) for text, _ in pieces))

    def styled(self, style: str, start: int = 0, end: int | None = None) -> "Text":
        inside = ((text, (*styles, style)) for text, styles in self._between(start, end))
        after = () if end is None else self._between(end, None)
        return Text((*self._between(0, start), *inside, *after), self.cell_len)

    def stripped(self) -> "Text":
        return self.part(0, len(self.plain.rstrip()))

    def cropped(self, width: int) -> "Text":
        """Exactly this wide, for a text that is wider. It ends in an ellipsis."""
        pieces, room = list[Piece](), width - 1
        for text, styles in self.pieces:
            if (size := cell_len(text)) >= room:
                return Text((*pieces, (set_cell_size(text, room) + "…", styles)), width)
            pieces.append((text, styles))
            room -= size
        return self

    def _between(self, start: int, end: int | None) -> Iterator[Piece]:
        at = 0
        for text, styles in self.pieces:
            if kept := text[max(start - at, 0) : None if end is None else max(end - at, 0)]:
                yield kept, styles
            at += len(text)
