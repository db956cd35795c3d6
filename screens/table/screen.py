"""The Table: the board above, and below it the line that the cursor never leaves."""

from collections.abc import Iterable

from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from campaign.errors import Trouble
from campaign.pages.overview import session_title
from rules.base.refusal import Incomplete, Refusal
from rules.base.text import capital
from rules.engine.game import Lesson
from rules.engine.moves import Step
from screens.base.actions import key_name
from screens.base.app import GmApp
from screens.base.screen import BaseScreen
from screens.board import layout
from screens.board.look import Alarm, View
from screens.draw import styled
from screens.table import chips, draft, preview, shortcuts
from screens.table.draft import Chip, Draft
from screens.table.input import EntryLine, Pasted
from screens.widgets.canvas import Acted

RECALLED = 100
PREVIEW = 2  # rows


class TableScreen(BaseScreen):
    def __init__(self) -> None:
        super().__init__()
        self.entry = EntryLine(self.take_key, self.before_a_digit)
        self.draft = Draft()
        self.drafted: str | None = None  # the text that `draft` was read from
        self.picked: int | None = None
        self.recalled = 0
        self.alarm, self.step = Alarm(), Step("", "")
        self.taught: Lesson | None = None
        self.said: list[Content] = []  # the preview, in full
        self.stage = self.canvas(self._stage, "stage")
        self.prompt = self.canvas(self._prompt, "next")
        self.preview = self.canvas(self._preview, "preview")

    def body(self) -> Iterable[Widget]:
        yield self.stage
        yield self.prompt
        yield Horizontal(Static("❯"), self.entry, id="entry")
        yield self.preview

    def on_mount(self) -> None:
        self.set_interval(1, self.tick)
        self.app.after_frame(self._remember)

    def fill(self) -> None:
        app = self.app
        state, game = app.campaign.state, app.campaign.game
        self.reader = app.reader()
        chapter = game.where(state)[0]
        parts = [session_title(self.reader, state.session)]
        if chapter:
            parts.append(f"{capital(game.chapter)} {chapter}")
        if state.sessions and not state.in_session:
            parts.append("closed")
        self.heading = " · ".join(parts)
        self.alarm = app.look.alarm(state, app.campaign.clock())
        self.step = game.guide.prompt(state, self.reader)
        self._teach()
        picking = self.picked is not None and self.draft.chips[self.picked]
        self._read(afresh=True)
        self.picked = self.draft.chips.index(picking) if picking and picking in self.draft.chips else None

    def status(self) -> Content:
        alarm = styled.line((self.alarm.text, "changed" if self.alarm.rings else "warn"))
        return Content("  ").join(filter(None, (alarm, super().status(), styled.line(("✓ saved", "dim")))))

    def keys(self) -> list[tuple[str, str, str]]:
        if self.picked is not None:
            enter = "Record" if self.draft.chips[self.picked].then == "record" else "Pick the one marked ▸"
            picking = {"enter": enter, "right": "Next", "left": "Previous", "escape": "Back to typing"}
            return [*((key, label, f"take_key('{key}')") for key, label in picking.items()), self.app_key("help")]
        order = ("help", "roster", "roll", "history", "recap", "stories", "rules", "search", "why", "odds", "secrets")
        return [self.app_key(action) for action in (*order, "undo", "menu")]

    def intercept(self, action: str) -> bool:
        if action == "overrule" and self.entry.value.strip():
            self._read()
            if not self.draft._answers:
                self.record(f"!{self.draft.instead or self.entry.value}")
        return action == "overrule"

    def take_key(self, key: str) -> bool:
        """Takes the keys that work the chips, recall and Enter."""
        self._read()
        count, picked = len(self.draft.chips), self.picked
        if key == "enter":
            if picked is None:
                self.submit()
                return True
            self.pick(self.draft.chips[picked])
        elif key == "escape":
            self.picked = None
            self.entry.put(self.entry.value if picked is not None else "")
            self._read(afresh=True)
        elif key == "tab" and picked is None and len(words := [c for c in self.draft.chips if c.then != "record"]) == 1:
            self.pick(words[0], keep_picking=False)
        elif picked is None and (key == "up" or (key == "down" and self.recalled)):
            self._recall(1 if key == "up" else -1)
        elif count and (key in ("down", "tab", "shift+tab") or (picked is not None and key in ("up", "left", "right"))):
            step = {"up": -1, "left": -1, "shift+tab": -1}.get(key, 1)
            self.picked = 0 if picked is None else (picked + step) % count
        else:
            return key in ("down", "tab", "shift+tab")
        self._repaint_prompt()
        return True

    def before_a_digit(self) -> None:
        """Dice that are typed while a word is marked come after that word."""
        if self.picked is not None and self.entry.value == self.drafted and self.draft.needs_a_word:
            self.pick(self.draft.chips[self.picked], keep_picking=False)

    def action_take_key(self, key: str) -> None:
        self.take_key(key)

    def pick(self, chip: Chip, *, keep_picking: bool = True) -> None:
        if chip.then == "record":
            if self.draft._answers:
                self.entry.put(chip.line)
                self._read(afresh=True)
            return self.submit()
        self.entry.put(chip.line)
        self._read(afresh=True)
        if chip.then == "verbs":
            self.draft = draft.verbs(self.app.campaign)
        elif not self.draft.outcome and [each.then for each in self.draft.chips] == ["type"]:
            return self.pick(self.draft.chips[0])
        free = isinstance(self.draft.refusal, Incomplete) and self.draft.refusal.want.kind == "free"
        again = next((at for at, each in enumerate(self.draft.chips) if each.label == chip.label), 0)  # a pair of 5s
        again = 0 if self.draft.outcome else again
        self.picked = again if keep_picking and chip.then != "type" and self.draft.chips and not free else None

    def put(self, line: str) -> None:
        """Starts a line for the GM to finish."""
        self.pick(Chip("", line))
        self._repaint_prompt()

    def submit(self) -> None:
        typed = self.entry.value.strip()
        order = self.draft.outcome and self.draft.outcome.order
        if order and order.target:
            from screens.dialogs.correction import CorrectionDialog

            self.app.attempt(lambda: self.app.push_screen(CorrectionDialog(self.app.campaign, order, self.entry.clear)))
        elif not self.draft.outcome and (action := shortcuts.meant(typed)):
            shortcuts.run(self.app, action, typed)
            self.entry.put("")
        elif self.draft.final:
            self._repaint_prompt()
        elif typed:
            self.record(self.draft.instead or typed)

    def record(self, typed: str) -> None:
        kept = self.entry.value
        with self.entry.prevent(EntryLine.Changed):  # it is read afresh below
            self.entry.put("")
        self.picked, self.recalled = None, 0
        try:
            receipt = self.app.record(typed)[0]
        except Refusal as refusal:
            short = isinstance(self.draft.refusal, Incomplete) and ":" not in kept
            self.entry.put(kept.rstrip() + " " if short else kept)
            self._read(afresh=True)
            final = " That can't be overruled." if typed.startswith("!") and not isinstance(refusal, Trouble) else ""
            self.draft.preview, self.draft.tone = self.app.campaign.game.explain(refusal) + final, "refused"
            self._repaint_prompt()
            return
        if receipt.kind == "line" and receipt.facts.line.startswith("end "):
            from screens.views.pages import PackingScreen

            self.app.push_screen(PackingScreen())

    def on_input_changed(self) -> None:
        if self._read():
            self._repaint_prompt()

    def on_pasted(self, pasted: Pasted) -> None:
        from screens.dialogs.paste import PasteDialog

        self.app.push_screen(PasteDialog(pasted.text))

    def on_acted(self, acted: Acted) -> None:  # type: ignore[override]
        if acted.verb == "chip" and int(acted.rest) < len(self.draft.chips):
            self.pick(self.draft.chips[int(acted.rest)], keep_picking=False)
        elif acted.verb == "turn":
            self.picked = min(int(acted.rest), len(self.draft.chips) - 1)
        self._repaint_prompt()

    def _read(self, *, afresh: bool = False) -> bool:
        typed = self.entry.value
        if self.campaign_closed or (typed == self.drafted and not afresh):
            return False
        self.reader = self.app.reader()
        self.draft, self.drafted, self.picked = draft.read(self.app.campaign, self.reader, typed), typed, None
        if not self.draft.outcome and (action := shortcuts.meant(typed)):
            self.draft.preview, self.draft.tone = f"{action.help}.", "does"
        return True

    def _recall(self, step: int) -> None:
        lines = [moment.line for moment in reversed(self.app.record_reader().latest(RECALLED)) if moment.line]
        self.recalled = max(min(self.recalled + step, len(lines)), 0)
        self.entry.put(lines[self.recalled - 1] if self.recalled else "")
        self._read()

    def _teach(self) -> None:
        """In the guided first game, says what to do next and starts the line for it."""
        guide, state = self.app.campaign.game.guide, self.app.campaign.state
        lesson = None
        if state.name.startswith(guide.practice[0].partition(": ")[2]):
            key = key_name(self.app.key_for("library"))
            done = f"That is the heart of it. Play on, or press {key} for the library."
            lesson = guide.lesson(state) or Lesson(done, "")
        if lesson and lesson != self.taught and not self.entry.value:
            self.entry.put(lesson.line)
        self.taught = lesson

    def _remember(self) -> None:
        path, shelf = self.app.campaign.path.absolute(), self.app.shelf
        self.run_worker(lambda: shelf.opened(path), thread=True, exit_on_error=False)

    def tick(self) -> None:
        alarm = self.app.look.alarm(self.app.campaign.state, self.app.campaign.clock())
        if alarm != self.alarm and not self.campaign_closed:
            if alarm.rings and not self.alarm.rings:
                self.app.bell()
                self.app.tell(alarm.text)
            self.alarm = alarm
            self.repaint()

    def repaint(self) -> None:
        self.said = self._said(self.size.width)
        super().repaint()

    def _repaint_prompt(self) -> None:
        overflowed, self.said = len(self.said) > PREVIEW, self._said(self.size.width)
        for canvas in (self.prompt, self.preview, self.bar):
            canvas.redraw()
        if overflowed or len(self.said) > PREVIEW:
            self.stage.redraw()

    def _said(self, width: int) -> list[Content]:
        chip = None if self.picked is None else self.draft.chips[self.picked]
        return preview.rows(self.app, self.draft, chip, self.step, max(width, 20)) if not self.campaign_closed else []

    def _stage(self, width: int, height: int) -> list[Content]:
        rows = _draw_board(self.app, width, height)
        if len(self.said) > PREVIEW:  # too long for its place, so it covers the results until the line is done
            spill = [styled.rule("", width), *styled.clipped(self.said, max(height // 2, 1), width)]
            rows = rows[: height - len(spill)] + spill
        return rows

    def _prompt(self, width: int, height: int) -> list[Content]:
        taught = self.taught
        said = styled.message(taught.advice, "good", "strong") if taught else styled.line((self.step.label, "strong"))
        prompt = styled.clipped(styled.wrap(said, width, " "), 2, width)
        if (gap := width - said.cell_length - 5) > 0:
            prompt = [styled.line(("── ", "frame"), said, (" " + "─" * (gap + 1), "frame"))]
        return prompt + chips.draw(self.draft, self.picked, width, height - len(prompt))

    def _preview(self, width: int, height: int) -> list[Content]:
        if len(self.said) > PREVIEW and self.draft.tone == "does":
            return [styled.line((" → Its whole effect is shown above.", "good"))]
        return styled.clipped(self.said, PREVIEW, width)


def _draw_board(app: GmApp, width: int, height: int) -> list[Content]:
    record, chosen = app.record_reader(), app.preferences
    moments = record.latest(max(height - 7, 4))
    view = View(record.game, record.state, app.reader(), width, height, layout.changed_by(moments), chosen.odds)
    results = [(moment, record.told(moment)) for moment in moments]
    return layout.board_and_results(view, app.look, results, warnings=chosen.warnings, flash=app.flash)
