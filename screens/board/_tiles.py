"""Everyone's counts in figures as large as the room allows, for the players' board."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, dropwhile, pairwise
from typing import Any, NamedTuple

from textual.content import Content

from rules.base.text import capital, counted
from rules.engine.game import Holder
from rules.model._trackers import COUNTDOWN, Tally, tallies
from screens.board.look import View
from screens.draw._figures import capitals, large
from screens.draw.styled import centred, cut, fit, line

_LARGE = 3  # how many of a holder's counts are drawn large
# The scales of the figures and of the names over them, the best first. Large names come before larger figures.
_SCALES = ((4, 2), (2, 1), (1, 1), (2, 0), (1, 0))
_LABEL = 12  # the most of a tracker's name under its figure
_LETTERS = 10  # the longest first name that a tile is widened for
_TITLE = re.compile(
    r"the|big|little|old|young|sir|lady|lord|father|sister|brother|doctor|captain|sergeant|corporal|private|\w{1,3}\.",
    re.IGNORECASE,
)
_AROUND = 3  # a tile's rows besides its figures: two edges, and the labels


class _Count(NamedTuple):
    label: str
    value: int
    moved: bool

    def width(self, scale: int) -> int:
        return max(len(self.label), len(large(self.value, scale)[0]))

    def margin(self, scale: int) -> int:
        """The room that its label leaves on either side of its figures."""
        return (self.width(scale) - len(large(self.value, scale)[0])) // 2

    def drawn(self, scale: int) -> list[Content]:
        style = "heading" if self.moved else "strong" if self.value else "frame" if scale else "dim"
        rows = [*((row, style) for row in large(self.value, scale)), (self.label, "changed" if self.moved else "dim")]
        return [centred(row, self.width(scale)) for row in rows]


class _Tile(NamedTuple):
    name: str
    aside: str  # who plays him
    counts: list[_Count]
    lesser: list[str]  # the other counts, in words
    up: bool = False  # whether it is his turn
    least: int = 10  # columns
    is_someone: bool = False  # so a title before the name may be left out
    lacks: str = ""  # what stands in place of counts, for a person with no character

    @property
    def short(self) -> str:
        return self.untitled.partition(" ")[0]

    @property
    def untitled(self) -> str:
        return " ".join(dropwhile(_TITLE.fullmatch, self.name.split())) or self.name

    def called(self, scale: int, width: int) -> list[str]:
        """Its name in capitals, or else one word of it. Blank rows, if neither fits."""
        tries = (capitals(name, scale) for name in (self.name, self.short))
        blank = [""] * len(capitals("A", scale))
        return next((rows for rows in tries if rows and len(rows[0]) <= width), blank) if scale else []

    def title(self, width: int) -> Content:
        name = self.name if line(self.name).cell_length + 2 * self.up <= width or not self.is_someone else self.untitled
        return line((cut(f"▸ {name}", width), "changed") if self.up else (cut(name, width), "heading"))

    def gap(self, scale: int) -> int:
        """The least between its counts, so that 11 and 1 don't read as 111."""
        apart = 2 * scale + 1 if scale > 1 or any(len(str(count.value)) > 1 for count in self.counts) else 2
        return max([1, *(apart - one.margin(scale) - other.margin(scale) for one, other in pairwise(self.counts))])

    def width(self, scale: int, named: int = 0) -> int:
        sides = 2 * max(scale, 1)
        word = capitals(self.short[:_LETTERS], named) if named else []
        counts = sum(each.width(scale) for each in self.counts) + (len(self.counts) - 1) * (
            self.gap(scale) + 3 * (scale == named == 1)
        )
        return max(counts + sides, self.least, *(len(row) + 4 for row in word))


def tiles(view: View[Any], up: str, trackers: Collection[int] = ()) -> list[Content]:
    """At most `view.height` rows. `up` is the key of the holder whose turn it is.

    With the numbers of some `trackers` they are drawn too, and there are no rows unless all fits in large figures.
    """
    made = {each.key: _tile(view, each)._replace(up=each.key == up) for each in view.game.holders(view.state)}
    for each in sorted(tallies(view.state), key=lambda each: not each.who):
        if each.number in trackers:
            _add_tracker(made, view, each)
    ready = _with_the_others(view, made)
    for scale, named in _SCALES if trackers else (*_SCALES, (0, 0)):
        least = len(large(0, scale)) + _AROUND + (len(capitals("A", named)) if named else 0)
        for bands in _arrangements(ready, view.height // least):
            if all(sum(tile.width(scale, named) for tile in band) <= view.width for band in bands):
                height = min(view.height // len(bands), least + 2 * scale - named)
                return [row for band in bands for row in _band(band, scale, named, view.width, height)]
    return [] if trackers else [_in_a_row(tile, view.width) for tile in ready][: view.height]


def _with_the_others(view: View[Any], made: dict[str, _Tile]) -> list[_Tile]:
    """With everyone who is seated and has no character: on the tile of the side that he plays, or on one of his own."""
    waiting, lacks = [], f"no {view.game.character}"
    for seat in view.state.seats if view._holders else ():
        name = view.words.name(seat.person)
        if side := view.game._side_of(view.state, seat):
            made[side.key] = made[side.key]._replace(aside=name)
        elif not seat.character:
            least = min(max(len(lacks), len(name)), _LABEL) + 4
            waiting.append(_Tile(name, "away" if seat.away else "", [], [], least=least, lacks=lacks))
    tiles, characters = list(made.values()), sum(bool(each.who) for each in view._holders)
    return [*tiles[:characters], *waiting, *tiles[characters:]]


def _add_tracker(made: dict[str, _Tile], view: View[Any], each: Tally) -> None:
    """It joins its holder's tile. One of the campaign's gets a tile to itself."""
    tracker, limit = each.tracker, f"of {each.tracker.high}" if each.tracker.high and each.tracker.low >= 0 else ""
    count = _Count("FULL" if each.is_full else limit, each.value, each.tag in view.changed)
    if each.who:
        tile = made.setdefault(each.key, _Tile(view.words.name(each.who), "", [], [], is_someone=True))
        tile.counts.append(count._replace(label=cut(tracker.name, _LABEL) + (" FULL" if each.is_full else "")))
    else:
        pips = [_pips(each.value, tracker.high or 0)] if tracker.kind == COUNTDOWN else []
        made[each.tag] = _Tile(tracker.name, "", [count], pips, least=min(len(tracker.name), 2 * _LABEL) + 4)


def _pips(filled: int, segments: int) -> str:
    return " ".join("●" if at < filled else "○" for at in range(segments))


def _tile(view: View[Any], holder: Holder) -> _Tile:
    values = holder.values()
    fields = [field for field, value in values.items() if isinstance(value, int)][:_LARGE]
    counts = [_Count(field, values[field], f"{holder.key}.{field}" in view.changed) for field in fields]
    lesser = [
        counted(value, view.game.nouns[field]) if isinstance(value, int) else f"{field} {' '.join(map(str, value))}"
        for field, value in values.items()
        if value and field not in fields
    ]
    if segments := _segments(view, holder):
        dial = counts[0]._replace(label=f"of {segments}")
        return _Tile(capital(holder.of), "", [dial], [_pips(dial.value, segments)])
    if not holder.who:
        return _Tile(capital(holder.of), "", counts, lesser)
    person = "away" if view.state.is_away(holder.who) else view.words.name(view.state.figure(holder.who).person)
    return _Tile(view.words.name(holder.who), person, counts, lesser, is_someone=True)


def _segments(view: View[Any], holder: Holder) -> int:
    """How many a clock has, which a game tells in its public state. Any other holder has none."""
    told = view.game.public(view.state).get(holder.of) if holder.of and len(holder.fields) == 1 else None
    return int(told.get("segments", 0)) if isinstance(told, dict) else 0


def _arrangements(made: Sequence[_Tile], most: int) -> Iterator[list[Sequence[_Tile]]]:
    """Bands of nearly even length, the fewest first, with the odd tiles in the first bands or in the last."""
    for count in range(1, min(most, len(made)) + 1):
        each, odd = divmod(len(made), count)
        sizes = [each + 1 if at < odd else each for at in range(count)]
        for order in (sizes, sizes[::-1]):
            yield [made[start:end] for start, end in pairwise(accumulate(order, initial=0))]


def _band(band: Sequence[_Tile], scale: int, named: int, width: int, height: int) -> list[Content]:
    widths = [tile.width(scale, named) for tile in band]
    for _ in range(width - sum(widths)):  # towards even widths
        widths[widths.index(min(widths))] += 1
    drawn = [_drawn(tile, scale, named, each, height) for tile, each in zip(band, widths, strict=True)]
    return [line(*row) for row in zip(*drawn, strict=True)]


def _drawn(tile: _Tile, scale: int, named: int, width: int, height: int) -> list[Content]:
    frame, hue = ("┏━┓┗━┛┃", "heading") if tile.up else ("╭─╮╰─╯│", "frame")
    inner, side = width - 2, (frame[6], hue)
    spare = inner - sum(count.width(scale) for count in tile.counts)
    gap = max(spare // (len(tile.counts) + 1), tile.gap(scale))
    columns = [count.drawn(scale) for count in tile.counts]
    body = [line(" " * gap).join(row) for row in zip(*columns, strict=True)]
    if tile.lacks:
        figures = len(large(0, scale))
        body = [*[line()] * (figures // 2), line((tile.lacks, "aside")), *[line()] * (figures - figures // 2)]
    called = [line((row, "dim" if tile.lacks else "accent")) for row in tile.called(named, inner - 2)]
    body = [*called, *[line()] * (bool(called) and height - 2 > len(called) + len(body)), *body]
    blank = height - 2 - len(body)
    body = [*[line()] * ((blank + (not named)) // 2), *body, *[line()] * blank][: height - 2]
    name = tile.title(inner - 2)
    titled = line(name, (f" {tile.aside}", "dim"))
    said = (", ".join(tile.lesser[:kept]) for kept in range(len(tile.lesser), -1, -1))
    return [
        _edge(frame[:3], hue, titled if tile.aside and titled.cell_length <= inner - 2 else name, inner),
        *(line(side, centred(row, inner), side) for row in body),
        _edge(frame[3:6], hue, line(next(text for text in said if len(text) <= inner - 2)), inner),
    ]


def _edge(pieces: str, hue: str, label: Content, inner: int) -> Content:
    text = line(" ", label, " ") if label.plain else label
    before, odd = divmod(inner - text.cell_length, 2)
    return line((pieces[0] + pieces[1] * before, hue), text, (pieces[1] * (before + odd) + pieces[2], hue))


def _in_a_row(tile: _Tile, width: int) -> Content:
    counts = (line((f"{each.value:>4}", "strong"), fit((f" {each.label}", "dim"), 11)) for each in tile.counts)
    return line(fit(tile.title(width // 3), width // 3), *counts, (tile.lacks, "aside"))
