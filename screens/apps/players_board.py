"""The board for the table: large, read-only, and built from the players' reader alone."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from campaign.campaign import Campaign
from campaign.pages import overview, recap
from campaign.read.reader import Reader
from rules.base.refusal import Refusal
from rules.base.text import capital
from rules.engine._sessions import SessionEnded
from rules.model._trackers import CONDITION, in_use
from rules.model.moments import Moment
from rules.model.state import CHARACTER, State
from screens.base.app import BaseApp
from screens.base.screen import is_cramped, too_small
from screens.board import _trackers, layout, look
from screens.board._tiles import tiles
from screens.board.look import View
from screens.draw import styled
from screens.draw._figures import capitals
from screens.widgets.canvas import Canvas

POLL = 0.25
TILE = 26  # the narrowest that three large counts fit in
_LOOKED_AT = 20  # how many entries back the last roll may be
_LARGE_TRACKERS = 6
_BANNER = 5  # its rows on a tall board
_TALL = 32  # from here on there are rows to spare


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
        moments, tall = reader.latest(_LOOKED_AT), height >= _TALL
        below = min(height * 30 // 100, 11)  # fixed, so that the counts keep their size and place from line to line
        view = View(reader.game, reader.state, reader, min(width - 2, 120), below, layout.changed_by(moments), False)
        gap = [Content()] if tall else []
        focus = self.look.focus(view)
        question, goal = self._question(view), _centred([focus], width)
        in_scene = view.state.in_session and view.game.where(view.state)[0] and focus.plain.strip()
        if in_scene and not view._holders and "?" not in question:
            question, goal = (focus.plain.strip(), [])  # a game with no turns leads with its scene
        head = [
            self._title(reader, width),
            *self._banner(view, question, width, gap),
            *gap,
            *goal,
            *gap[: height >= 44],
        ]
        counts = self._counts(view, width, height - len(head) - below, gap)
        latest = self._latest(replace(view, height=below - 1 - 2 * len(gap)), reader, moments, focus)
        foot = [row for part in latest for row in (*gap, *_centred(part, width))]
        return [*head, *counts, *foot[:below]]

    def _counts(self, view: View[Any], width: int, height: int, gap: list[Content]) -> list[Content]:
        """The table's own trackers are drawn large too, as far as they fit. The rest go in a strip."""
        up, has_counts = "" if _between(view.state) else self.look.up(view.state), bool(view.game.holders(view.state))
        for large in _large_trackers(view.state):
            strip = _trackers.strip(replace(view, width=width - 2, height=4 if gap else 2), large)
            strip = [*gap, *_centred(strip, width)] if strip else []
            room, own = height - len(strip), []
            if not has_counts:  # a game with none shows its own board, less the caption that follows
                own = _centred(self.look.board(replace(view, height=room, side_by_side=True)), width)
            if drawn := tiles(replace(view, width=width, height=room - len(own)), up, large):
                break
        rows = [*[Content()] * ((room - len(own) - len(drawn)) // 2), *own, *drawn, *[Content()] * room]
        return rows[:room] + strip

    def _title(self, reader: Reader, width: int) -> Content:
        session = styled.prose(overview.session_title(reader, reader.state.session), "dim")
        title = styled.line((f" {reader.state.name}", "heading"), (" · ", "dim"), session)
        alarm = (self.alarm.text, "changed" if self.alarm.rings else "warn", "strong")
        return styled.spread(title, styled.line(" ", alarm, " "), width)

    def _question(self, view: View[Any]) -> str:
        """Without its hint, which is advice for the GM."""
        if _between(view.state):
            return "The campaign is over." if view.state.over else f"Session {view.state.session} is over."
        ask = self.look.ask(view)
        return ask.question if ask else view.game.guide.prompt(view.state, view.words).label

    def _banner(self, view: View[Any], question: str, width: int, gap: list[Content]) -> list[Content]:
        """The loudest thing on the board."""
        rows = styled.clipped(styled.wrap(styled.prose(question), width - 2), 2, width - 2)
        if gap:
            rows = self._in_capitals(view, question, width - 4) or [*gap, *gap, *rows, *gap, *gap][:_BANNER]
        return [styled.centred(row, width).stylize("changed") for row in rows]

    def _in_capitals(self, view: View[Any], question: str, width: int) -> list[Content]:
        """Its opening, such as "Roy's Go", over the rest. Failing that, the name of whoever is up over all of it."""
        opening, rest = re.split(r": |\.$|$", question, maxsplit=1)
        up = [view.words.name(each.who) for each in view._holders if each.who and each.key == self.look.up(view.state)]
        for large, small in ((opening, capital(rest)), *((name, question) for name in up)):
            if (rows := capitals(large, 1)) and len(rows[0]) <= width:
                under = styled.line(styled.cut(small, width))
                return [*[Content()] * (not small), *map(Content, rows), *[under] * bool(small), Content()]
        return []

    def _latest(self, view: View[Any], reader: Reader, moments: list[Moment], focus: Content) -> list[list[Content]]:
        """The last roll of this story or scene, whatever has happened since in a sentence, and the game's caption."""
        here = [(each.session, each.chapter, each.scene) for each in moments[-1:]]
        recent = (each for each in reversed(moments) if (each.session, each.chapter, each.scene) in here)
        rolled, dice = next(((each, rows) for each in recent if (rows := self.look.result(view, each))), (None, []))
        told = reader.told(moments[-1]) if moments and moments[-1] is not rolled else None
        said = styled.prose(told.story or told.counts, "strong") if told else Content()
        if _between(view.state) and moments[-1].each(SessionEnded):  # the banner says that it has ended
            said = styled.line(" ").join(map(styled.prose, recap.opening(reader, view.state.session)))
        since = styled.wrap(said, view.width) if said.plain else []
        since = styled.clipped(since, min(view.height + 1 - len(dice), 4 if _between(view.state) else 2), view.width)
        shown = {_gist(row) for row in (focus, *dice)}  # a caption may have these in it
        caption = [row for row in self.look.caption(view) if _gist(row) not in shown]
        return [part for part in (dice, since, caption) if part]


def _between(state: State) -> bool:
    return bool(state.sessions) and not state.in_session


def _gist(row: Content) -> str:
    """What a row has in common with itself, when it is spaced or cut for another width."""
    return " ".join(row.plain.split())[:24]


def _centred(rows: list[Content], width: int) -> list[Content]:
    """As one block, so that its rows stay in line."""
    indent = min((len(row.plain) - len(row.plain.lstrip()) for row in rows if row.plain.strip()), default=0)
    rows = [row.rstrip()[indent:] for row in rows]
    side = " " * ((width - max((row.cell_length for row in rows), default=0)) // 2)
    return [styled.line(side, row) for row in rows]


def _large_trackers(state: State) -> list[list[int]]:
    """The numbers of those that might be drawn large: all that have a figure, the campaign's alone, or none."""
    counts = [(number, each) for number, each in in_use(state) if each.kind != CONDITION]
    counts = [(number, each) for number, each in counts if each.each in ("", CHARACTER)]
    tries = ([number for number, _ in counts], [number for number, each in counts if not each.is_held])
    return [*(numbers for numbers in tries if 0 < len(numbers) <= _LARGE_TRACKERS), []]
