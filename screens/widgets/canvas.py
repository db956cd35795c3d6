"""A widget that shows lines of text, and repaints only those that changed."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual import events
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from screens.draw import styled
from screens.draw.colours import style_named


class Acted(Message):
    """A piece of text with an action was clicked."""

    def __init__(self, action: str) -> None:
        super().__init__()
        self.verb, _, self.rest = action.partition(" ")


def strip_of(widget: Widget, text: Content, width: int) -> Strip:
    """`Content.render` would work out each mix of styles again for every row."""
    text = text.truncate(width, pad=True)
    plain, spans = text.plain, text.spans
    edges = sorted({0, len(plain), *[span[0] for span in spans], *[span[1] for span in spans]})
    place = {edge: at for at, edge in enumerate(edges)}
    names: list[tuple[str | Style, ...]] = [()] * len(edges)
    for start, end, name in spans:
        if not (isinstance(name, str) and name.startswith("!")):
            for at in range(place[start], place[end]):
                names[at] += (name,)
    mixed = _mixer(widget.app.theme, widget.visual_style)
    runs = zip(edges, edges[1:], names, strict=False)
    return Strip([Segment(plain[start:end], mixed(each)) for start, end, each in runs], width)


@lru_cache(maxsize=16)
def _mixer(theme: str, base: Style) -> Callable[[tuple[str | Style, ...]], RichStyle]:
    """One for each theme, since a style's name means another colour in each."""
    return cache(lambda names: Style.combine([base, *map(style_named, names)]).rich_style)


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], Sequence[Content]], id: str | None = None) -> None:
        super().__init__(id=id)
        self.draw = draw
        self.lines: Sequence[Content] = ()
        self._strips: dict[int, Strip] = {}  # the rows as last painted

    @property
    def text(self) -> str:
        return "\n".join(row.plain.rstrip() for row in self.lines)

    def redraw(self) -> None:
        width, height = self.outer_size
        if width:
            before, self.lines = self.lines, self.draw(width, height)
            pairs = enumerate(zip_longest(before, self.lines, fillvalue=Content()))
            if changed := [y for y, (old, new) in pairs if not old.is_same(new)]:  # == would ignore the styles
                for y in changed:
                    self._strips.pop(y, None)
                self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        """A canvas has no border or padding. Textual's work on those would add a tenth to each Enter."""
        width, height = self.outer_size
        if not self.lines and width:  # the first frame comes before the first resize
            self.lines, self._strips = self.draw(width, height), {}
        return [self._strip(y).crop(crop.x, crop.right) for y in crop.line_range]

    def _strip(self, y: int) -> Strip:
        width = self.outer_size.width
        if y not in self._strips or self._strips[y].cell_length != width:
            strip = strip_of(self, self.lines[y] if y < len(self.lines) else Content(), width)
            for each in self.get_line_filters() if self.app.no_color else ():
                strip = strip.apply_filter(each, self.background_colors[1])
            self._strips[y] = strip
        return self._strips[y]

    def notify_style_update(self) -> None:
        self._strips.clear()
        super().notify_style_update()

    def on_resize(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at and at.y < len(self.lines) and (action := styled.action_at(self.lines[at.y], at.x)):
            self.post_message(Acted(action))
