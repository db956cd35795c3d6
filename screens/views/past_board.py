"""The board as it stood. Nothing can be changed from here."""

from collections.abc import Iterable
from functools import partial

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from campaign.pages import overview
from screens.base.screen import BaseScreen
from screens.board import _record, layout
from screens.board.look import View
from screens.draw import styled


class PastScreen(BaseScreen):
    heading = "The board as it stood"
    BINDINGS = [
        Binding("left,up", "step(-1)", "Earlier"),
        Binding("right,down", "step(1)", "Later"),
        Binding("pageup", "step(-20)", "20 back"),
        Binding("pagedown", "step(20)", "20 on"),
        Binding("w", "why", "Why?"),
        Binding("h", "history", "History"),
    ]

    def __init__(self, place: int | None = None) -> None:
        super().__init__()
        self.place = place or self.app.record_reader().latest(1)[0].place

    def body(self) -> Iterable[Widget]:
        return self.canvas(self._banner, "filters"), self.canvas(self._stage, "stage")

    def fill(self) -> None:
        self.record = self.app.record_reader()
        self.moment = self.record.latest(1, self.place + 1)[0]
        self.place = self.moment.place
        self.state = self.record.state_at(self.place)

    def on_mount(self) -> None:
        self.fill()

    def intercept(self, action: str) -> bool:
        if action == "why":
            self.action_why()
        return action in ("why", "undo", "redo")

    def explain(self, holder: str = "", field: str = "") -> None:
        self.app.show("why", holder=holder, field=field, until=self.place)

    def action_why(self) -> None:
        self.explain()

    def action_history(self) -> None:
        self.app.show("entry", number=self.moment.number)

    def action_step(self, step: int) -> None:
        near = self.record.following(self.place, step)[-1:] if step > 0 else self.record.latest(-step, self.place)[:1]
        if near:
            self.place = near[0].place
            self.update()

    def _banner(self, width: int, height: int) -> list[Content]:
        session = overview.session_title(self.app.reader(), self.state.session)
        words = f"THE PAST, READ-ONLY · after entry {self.moment.number} · {session}"
        return [styled.centred(words, width).stylize("changed")]

    def _stage(self, width: int, height: int) -> list[Content]:
        app, record = self.app, self.record
        moments = [self.moment]
        view = View(
            record.game,
            self.state,
            app.reader(),
            width,
            height,
            layout.changed_by(moments),
            odds=False,
            past=self.moment,
        )
        results = [(moment, record.told(moment)._replace(chores="")) for moment in moments]
        earlier = partial(_record.tail, record, app.look, skip_last=True, before=self.place + 1)
        return layout.board_and_results(view, app.look, results, warnings=False, earlier=earlier)
