"""A widget that shows lines of text, and repaints only those that changed."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import groupby, zip_longest

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual import events
from textual.content import Content, Span
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from screens.draw import styled
from screens.draw.colours import style_named

_Mixer = Callable[[tuple[str | Style, ...]], RichStyle]
_BLANK = Content()


class Acted(Message):
    """A piece of text with an action was clicked."""

    def __init__(self, action: str) -> None:
        super().__init__()
        self.verb, _, self.rest = action.partition(" ")


def strip_of(widget: Widget, text: Content, width: int) -> Strip:
    return _painted(_mixer(widget.app.theme, widget.visual_style), text.plain, tuple(text.spans), width)


@lru_cache(maxsize=512)  # most rows of a frame were in the last one, if not in the same place
def _painted(mixed: _Mixer, plain: str, spans: Sequence[Span], width: int) -> Strip:
    """`Content.render` would work out each mix of styles again for every row."""
    text = Content(plain, list(spans), strip_control_codes=False).truncate(width, pad=True)
    plain, spans = text.plain, text.spans
    edges = sorted({0, len(plain), *[span[0] for span in spans], *[span[1] for span in spans]})
    place = {edge: at for at, edge in enumerate(edges)}
    names: list[tuple[str | Style, ...]] = [()] * len(edges)
    for start, end, name in spans:
        if not (isinstance(name, str) and name.startswith("!")):
            for at in range(place[start], place[end]):
                names[at] += (name,)
    runs = zip(edges, edges[1:], names, strict=False)
    return Strip([Segment(plain[start:end], mixed(each)) for start, end, each in runs], width)


@lru_cache(maxsize=16)
def _mixer(theme: str, base: Style) -> _Mixer:
    """One for each theme, since a style's name means another colour in each."""
    return cache(lambda names: Style.combine([base, *map(style_named, names)]).rich_style)


def _is_same(old: styled._Row, new: styled._Row) -> bool:
    """`==` would ignore the styles."""
    if not isinstance(old, list) or not isinstance(new, list):
        return not isinstance(old, list) and not isinstance(new, list) and old.is_same(new)
    return len(old) == len(new) and all(m == n and a.is_same(b) for (a, m), (b, n) in zip(old, new, strict=True))


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], Sequence[styled._Row]], id: str | None = None) -> None:
        super().__init__(id=id)
        self.draw = draw
        self._rows: Sequence[styled._Row] = ()
        self._strips: dict[int, Strip] = {}  # the rows as last painted

    @property
    def lines(self) -> Sequence[Content]:
        return [styled._whole(row) for row in self._rows]

    @lines.setter
    def lines(self, rows: Sequence[Content]) -> None:
        self._rows, self._strips = rows, {}

    @property
    def text(self) -> str:
        return "\n".join(row.plain.rstrip() for row in self.lines)

    def redraw(self) -> None:
        width, height = self.outer_size
        if width:
            before, self._rows = self._rows, self.draw(width, height)
            pairs = enumerate(zip_longest(before, self._rows, fillvalue=_BLANK))
            if changed := [y for y, (old, new) in pairs if not _is_same(old, new)]:
                for y in changed:
                    self._strips.pop(y, None)
                runs = ([y for _, y in run] for _, run in groupby(enumerate(changed), lambda each: each[1] - each[0]))
                self.refresh(*(Region(0, run[0], width, len(run)) for run in runs))

    def render_lines(self, crop: Region) -> list[Strip]:
        """A canvas has no border or padding. Textual's work on those would add a tenth to each Enter."""
        width, height = self.outer_size
        if not self._rows and width:  # the first frame comes before the first resize
            self._rows, self._strips = self.draw(width, height), {}
        rows = crop.line_range
        if stale := [y for y in rows if y not in self._strips or self._strips[y].cell_length != width]:
            self._paint(stale, width)
        if crop.column_span == (0, width):
            return [self._strips[y] for y in rows]
        return [self._strips[y].crop(crop.x, crop.right) for y in rows]

    def _paint(self, rows: list[int], width: int) -> None:
        app = self.app
        mixed, filters = _mixer(app.theme, self.visual_style), self.get_line_filters() if app.no_color else ()
        for y in rows:
            row = self._rows[y] if y < len(self._rows) else _BLANK
            if not isinstance(row, list):
                strip = _painted(mixed, row.plain, tuple(row.spans), width)
            else:
                strips = [_painted(mixed, part.plain, tuple(part.spans), wide) for part, wide in row]
                for part in strips:
                    part.render(app.console)  # a strip keeps its escape codes, and `join` passes them on
                strip = Strip.join(strips).adjust_cell_length(width)
            for each in filters:
                strip = strip.apply_filter(each, self.background_colors[1])
            self._strips[y] = strip

    def notify_style_update(self) -> None:
        self._strips.clear()
        super().notify_style_update()

    def on_resize(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at and at.y < len(lines := self.lines) and (action := styled.action_at(lines[at.y], at.x)):
            self.post_message(Acted(action))
