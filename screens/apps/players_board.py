"""The board for the table: large, read-only, and built from the players' reader alone."""

from contextlib import suppress
from math import ceil

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

from campaign.campaign import Campaign
from campaign.pages import overview
from campaign.read.reader import Reader
from rules.base.refusal import Refusal
from rules.base.text import capital
from rules.engine.game import Holder
from screens.base.app import BaseApp
from screens.base.screen import is_cramped, too_small
from screens.board import layout, look
from screens.board.look import View
from screens.draw import styled
from screens.widgets.canvas import Canvas

POLL = 0.25
TILE = 26  # the narrowest that three large counts fit in


class PublicBoard(BaseApp):
    BINDINGS = [Binding("q,escape", "quit")]

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign, self.look = campaign, look.load(campaign.game.key)
        campaign._save_no_copies()
        self.use_palette(self.look.palette)
        self.board = Canvas(self._draw, "stage")
        self.alarm = look.Alarm()

    def compose(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        self.set_interval(POLL, self.follow)

    def on_unmount(self) -> None:
        self.campaign.close()

    def follow(self) -> None:
        game, moved = self.campaign.game, False
        with suppress(Refusal):  # trouble with the file is for the GM's window to report
            moved = self.campaign.refresh()
        if self.campaign.game is not game:
            self.look = look.load(self.campaign.game.key)
            self.use_palette(self.look.palette)
        alarm = self.look.alarm(self.campaign.state, self.campaign.clock())
        if moved or alarm != self.alarm:
            self.alarm = alarm
            self.board.redraw()

    def _draw(self, width: int, height: int) -> list[Content]:
        if is_cramped(width, height):
            return too_small(width, height)
        reader = self.campaign.reader()
        state, game = reader.state, reader.game
        moments = reader.latest(100)[-height:]
        changed = layout.changed_by(moments)
        session = overview.session_title(reader, state.session)
        title = styled.line((f" {state.name}", "heading"), (f" · {session}", "dim"))
        rows = [styled.spread(title, styled.line((self.alarm.text, "warn"), " "), width)]
        prompt = styled.clipped(styled.wrap((game.guide.prompt(state, reader).label, "heading"), width, " "), 2, width)
        results = [(moment, reader.told(moment)) for moment in moments]
        view = View(game, state, reader, width, height - 1 - len(prompt), changed, self.preferences.odds)
        caption = self.look.caption(view)
        tiles = _tiles(reader, changed, width, view.height - len(caption) - 2)
        if view.height - len(tiles) >= 16:  # room for the whole board under the large counts
            view.height -= len(tiles)
            rows += tiles + layout.board_and_results(view, self.look, results, warnings=False)
        elif (room := view.height - len(tiles) - len(caption)) >= 2:
            rows += tiles + caption + layout.latest_results(results, "", width, room)
        else:
            rows += layout.board_and_results(view, self.look, results, warnings=False)
        return rows + prompt


def _tiles(reader: Reader, changed: frozenset[str], width: int, room: int) -> list[Content]:
    holders = reader.game.holders(reader.state)
    if len(holders) - 1 == room // 6 * (width // TILE) > 0 and not holders[-1].who:
        holders.pop()  # the clock or the story, which the caption has too
    across = max(min(width // TILE, len(holders)), 1)
    across = ceil(len(holders) / ceil(len(holders) / across)) if holders else 1  # rows of an even length
    tiles = [_tile(reader, holder, changed, width // across) for holder in holders]
    bands = (tiles[at : at + across] for at in range(0, len(tiles), across))
    return [styled.line(*row) for band in bands for row in zip(*band, strict=True)]


def _tile(reader: Reader, holder: Holder, changed: frozenset[str], width: int) -> list[Content]:
    counts = {field: value for field, value in holder.values().items() if isinstance(value, int)}
    large = list(counts)[:3]
    column = (width - 4) // len(large)
    figures = [(_large(counts[f]), "heading" if f"{holder.key}.{f}" in changed else "") for f in large]
    rows = [styled.line(*(styled.centred((figure[y], style), column) for figure, style in figures)) for y in range(3)]
    if any(len(field) >= column for field in large):
        rows.append(styled.centred((" ".join(large), "dim"), width - 4))
    else:
        rows.append(styled.line(*(styled.centred((field, "dim"), column) for field in large)))
    small = ((field, value) for field, value in holder.values().items() if field not in large)
    held = [f"{field} {' '.join(map(str, v)) if isinstance(v, tuple) else v}" for field, v in small if v]
    rest = ", ".join(each for at, each in enumerate(held, 1) if len(", ".join(held[:at])) <= width - 5)
    name = reader.name(holder.who) if holder.who else capital(holder.of)
    return styled.box((name, "heading"), rows, width, 6, foot=(rest, "dim"))


def _large(number: int) -> list[str]:
    return ["".join(DIGITS3X3_BOLD[DIGITS.index(char) * 3 + y].ljust(3) for char in str(number)) for y in range(3)]
