"""The Table: the board above, and below it the line that the cursor never leaves."""

from collections.abc import Iterable, Sequence

from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from campaign.errors import Trouble
from campaign.pages.overview import session_title
from rules.base.refusal import Incomplete, Refusal
from rules.base.text import capital
from rules.engine.decide import Outcome
from rules.engine.game import Lesson
from rules.engine.moves import Step
from screens.base import _phone_signs
from screens.base.actions import Action, key_name
from screens.board import _aside
from screens.board._parts import Ask
from screens.board.look import Alarm, View
from screens.draw import styled
from screens.table import _long_texts, _stage, chips, draft, preview, shortcuts
from screens.table.draft import Chip, Draft, _Option
from screens.table.input import EntryLine, Pasted
from screens.widgets.canvas import Acted

RECALLED = 100
PREVIEW = 2  # rows, on the smallest terminal
_BAR = (" ┃ ", "accent")
_STEERING = ("enter", "escape", "tab", "shift+tab", "up", "down", "ctrl+s")
_INDENT = 6  # where the typed text begins


class TableScreen(_phone_signs.FollowsPhones):
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]
    DEFAULT_CSS = "TableScreen #phones { height: 1; display: none; }"

    def __init__(self) -> None:
        super().__init__()
        self.entry = EntryLine(self.take_key, self.before_a_digit)
        self.entry._take_character, self.entry._edited = self._take_character, self.on_input_changed
        self.draft = Draft()
        self._shortcut: Action | None = None  # the screen that the typed word opens
        self.drafted: str | None = None  # the text that `draft` was read from
        self.picked: int | None = None
        self._marked: int | None = None  # the option under the mark, once Enter has put the question
        self._entered = False  # whether Enter was pressed on this text, and recorded nothing
        self._by_chip = False  # whether this text was picked, and not typed
        self._failure = ""  # why recording this text failed
        self._ask = Ask("")
        self._cautions: list[str] = []
        self.recalled = 0
        self._long = ("", "")  # a recalled line as it is shown, and its long text
        self.alarm, self.step = Alarm(), Step("", "")
        self.taught: Lesson | None = None
        self.said: list[Content] = []  # the preview, in full
        self._phones_row = self.canvas(lambda width, _: [_phone_signs.row(self.app, width)], "phones")
        self.stage = self.canvas(self._stage, "stage")
        self.prompt = self.canvas(self._prompt, "next")
        self.preview = self.canvas(self._preview, "preview")

    def body(self) -> Iterable[Widget]:
        yield self._phones_row
        yield self.stage
        yield self.prompt
        yield Horizontal(Static("┃ ❯"), self.entry, id="entry")
        yield self.preview

    def on_mount(self) -> None:
        self.set_interval(1, self.tick)
        self.app.after_frame(self._remember)

    def fill(self) -> None:
        app = self.app
        state, game = app.campaign.state, app.campaign.game
        self.reader = app.campaign._live_readers(gm=app.secrets).words
        chapter, scene = game.where(state)
        parts = [session_title(self.reader, state.session)]
        if chapter:
            parts.append(f"{capital(game.chapter)} {chapter}" + (f", scene {scene}" if scene else ""))
        if state.sessions and not state.in_session:
            parts.append("closed")
        self.heading = " · ".join(parts)
        self.alarm = app.look.alarm(state, app.campaign.clock())
        self.step = game.guide.prompt(state, self.reader)
        self._ask = app.look.ask(View(game, self.reader.state, self.reader, self.size.width - 4, 1, odds=False)) or Ask(
            self.step.label
        )
        self._cautions = game.guide.warnings(self.reader.state, self.reader) if app.preferences.warnings else []
        self._teach()
        self._make_room_for_phones()
        picking = self.picked is not None and self.draft.chips[self.picked]
        self._read(afresh=True)
        self.picked = self.draft.chips.index(picking) if picking and picking in self.draft.chips else None

    def _phones_changed(self) -> None:
        self._make_room_for_phones()
        self._phones_row.redraw()

    def _make_room_for_phones(self) -> None:
        """The row comes out of the record, so the entry line keeps its place."""
        summary = self.app._phones.summary
        if self._phones_row.display != (wanted := bool(summary.status or summary.waiting)):
            self._phones_row.display = wanted

    def status(self) -> Content:
        alarm = styled.line((self.alarm.text, "changed" if self.alarm.rings else "warn"))
        saved = styled.line(("" if self.app._trouble else "✓ saved", "dim"))
        return Content("  ").join(filter(None, (alarm, super().status(), saved)))

    def keys(self) -> list[tuple[str, str, str]]:
        if self._marked is not None:
            answering = {"enter": "Take the one marked ▸", "down": "Next", "escape": "Back to typing"}
            return [*((key, label, f"take_key('{key}')") for key, label in answering.items()), self.app_key("help")]
        if self.picked is not None:
            enter = "Record" if self.draft.chips[self.picked].then == "record" else "Pick the one marked ▸"
            picking = {"enter": enter, "right": "Next", "left": "Previous", "escape": "Back to typing"}
            return [*((key, label, f"take_key('{key}')") for key, label in picking.items()), self.app_key("help")]
        order = ["help", "roster", "roll", "history", "recap", "stories", "rules", "search", "why", "odds", "secrets"]
        if not self.app._phones.summary.status:  # once it is on, the row under the title has its key
            state = self.app.campaign.state
            order.insert(order.index("stories" if state.sessions and not state.in_session else "recap"), "share")
        # It comes first once a text is begun, and otherwise where there is room.
        order = ["write", *order] if ":" in self.entry.value else [*order, "write"]
        return [self.app_key(action) for action in (*order, "undo", "menu") if action != "odds" or self.app._has_dice]

    def intercept(self, action: str) -> bool:
        if action in ("write", "overrule") and self._read():
            self._repaint_prompt()
        if action == "write" and self.entry.value.strip() and not self._shortcut:
            self._write(self.entry.value + self._recalled_text)
            return True
        if action == "overrule" and self.entry.value.strip():
            if self.draft.overruled:
                self.record(*self.draft.overruled)
            elif self.draft.lines:
                self.app.tell("No rule stands in its way. Enter records it.")
            else:
                self.app.tell("That can't be overruled.")
        return action == "overrule"

    @property
    def _recalled_text(self) -> str:
        return self._long[1] if self.entry.value == self._long[0] and self.recalled else ""

    def _write(self, typed: str) -> None:
        self.entry.put("")
        self.recalled = 0
        _long_texts.write(self.app, typed)

    def take_key(self, key: str) -> bool:
        """Takes the keys that work the chips, recall and Enter."""
        if self.drafted is None and key not in _STEERING:  # nothing is picked, so it only edits the line
            return False
        if self._read() and key != "enter":
            self._repaint_prompt()
        count, picked = len(self.draft.chips), self.picked
        words = self._completions()
        if (key == "ctrl+s" and self.draft.note) or (key == "tab" and self._puzzled and not words):
            self.record(self.draft.note)
            return True
        if self._marked is not None and self._answer(key, self._marked):
            pass
        elif key == "enter":
            if picked is None:
                self.submit()
                return True
            self.pick(self.draft.chips[picked])
        elif key == "escape":
            self.picked = None
            self.entry.put(self.entry.value if picked is not None else "")
            self._read(afresh=True)
        elif key == "tab" and picked is None and len(words) == 1:
            self.pick(words[0], keep_picking=False)
        elif key == "down" and picked is None and not self.recalled and self._options:
            self._marked = 0
        elif picked is None and (key == "up" or (key == "down" and self.recalled)):
            self._recall(1 if key == "up" else -1)
        elif count and (key in ("down", "tab", "shift+tab") or (picked is not None and key in ("up", "left", "right"))):
            step = {"up": -1, "left": -1, "shift+tab": -1}.get(key, 1)
            self.picked = 0 if picked is None else (picked + step) % count
        else:
            return key in ("down", "tab", "shift+tab")
        self._repaint_prompt()
        return True

    @property
    def _options(self) -> list[_Option]:
        return [] if self.draft.lines or self.picked is not None else self.draft.options[: preview._MOST_OPTIONS]

    @property
    def _puzzled(self) -> bool:
        """Whether the screen offers to keep the line as a note. One that is begun, or that a rule refuses, is not."""
        read = self.draft
        understood = read.refusal.rule if read.refusal else read.preview and self._completions()
        return bool(read.note and not read.lines and self.picked is None and not (understood or read.is_clear))

    def _completions(self) -> list[Chip]:
        """The chips that finish or mend a word, and not those that turn the whole line into text."""
        text = f": {self.entry.value.strip()}"
        return [chip for chip in self.draft.chips if chip.then != "record" and not chip.line.rstrip().endswith(text)]

    def _answer(self, key: str, marked: int) -> bool:
        """Takes a key while a question is put. Any that is no answer goes back to the line."""
        steps = {"down": 1, "right": 1, "up": -1, "left": -1, "shift+tab": -1, "tab": 1}
        if key in steps:
            self._marked = (marked + steps[key]) % len(self._options)
        elif key == "enter":
            self._take_option(marked)
        else:
            self._marked = None
            self._repaint_prompt()
        return key in (*steps, "enter", "escape")

    def _take_character(self, character: str) -> bool:
        """Whether it picked an option, and so is not to be typed."""
        if self._marked is None or self.entry.value != self.drafted:
            return False
        digits = [str(at + 1) for at in range(len(self._options))]
        self._marked = None
        if character in digits:
            self._take_option(digits.index(character))
        self._repaint_prompt()
        return character in digits

    def _take_option(self, at: int) -> None:
        option = self._options[at]
        if option.lines:
            self._enter(option.lines, draft.preview_of(self.app.campaign, option.lines[0]).outcome)
        else:
            self._go_on_from(option.start)

    def _go_on_from(self, start: str) -> None:
        self.entry.put(f"{start.rstrip()} ")
        self._read(afresh=True)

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
        self._by_chip = True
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
        typed, read = self.entry.value.strip(), self.draft
        if self._shortcut:
            shortcuts.run(self.app, self._shortcut, typed)
            self.entry.put("")
            return
        if self._recalled_text:
            return self._write(self.entry.value + self._recalled_text)
        if read.lines:
            return self._enter(read.lines, read.outcome)
        if self._options:
            self._marked = 0
        elif read.start:
            self._go_on_from(read.start)
        elif typed and isinstance(read.refusal, Incomplete) and ":" not in typed and not read.note:
            self._go_on_from(typed)
        self._entered = self.draft is read
        self._repaint_prompt()

    def _enter(self, lines: Sequence[str], outcome: Outcome | None) -> None:
        """Records the lines, unless they change the past: a dialog first shows what that would do."""
        if outcome and (order := outcome.order) and order.target:
            from screens.dialogs.correction import CorrectionDialog

            self.app.attempt(lambda: self.app.push_screen(CorrectionDialog(self.app.campaign, order, self.entry.clear)))
        else:
            self.record(*lines)

    def record(self, typed: str, *more: str) -> None:
        kept = self.entry.value
        with self.entry.prevent(EntryLine.Changed):  # it is read afresh below
            self.entry.put("")
        self.picked, self.recalled = None, 0
        try:
            receipts = self.app.record(typed, *more)
        except Refusal as refusal:
            self.entry.put(kept)
            self._read(afresh=True)
            final = " That can't be overruled." if typed.startswith("!") and not isinstance(refusal, Trouble) else ""
            self._failure = self.app.campaign.game.explain(refusal) + final
            self._repaint_prompt()
            return
        if receipts[-1].kind == "line" and receipts[-1].facts.line.startswith("end "):
            from screens.views._recap._gaps import SessionOverScreen

            self.app.push_screen(SessionOverScreen())

    def on_input_changed(self) -> None:
        """In a burst of keys, only the text after the last is read."""
        if self.entry.value != self.drafted and self.app._puts_off(self.on_input_changed):
            self.drafted = None
        elif self._read():
            self._repaint_prompt()

    def on_pasted(self, pasted: Pasted) -> None:
        from screens.dialogs.paste import PasteDialog

        before, after = self.entry.value[: self.entry.cursor_position], self.entry.value[self.entry.cursor_position :]
        if not _long_texts.is_text(self.app, before, pasted.text):
            self.app.push_screen(PasteDialog(pasted.text))
        elif ":" in before:
            self._write(before + pasted.text + after)
        else:
            _long_texts.write(self.app, pasted.text)

    def on_acted(self, acted: Acted) -> None:  # type: ignore[override]
        if acted.verb == "chip" and int(acted.rest) < len(self.draft.chips):
            self.pick(self.draft.chips[int(acted.rest)], keep_picking=False)
        elif acted.verb == "option" and int(acted.rest) < len(self._options):
            self._take_option(int(acted.rest))
        elif acted.verb == "note" and self.draft.note:
            self.record(self.draft.note)
        elif acted.verb == "turn":
            self.picked = min(int(acted.rest), len(self.draft.chips) - 1)
        self._repaint_prompt()

    def _read(self, *, afresh: bool = False) -> bool:
        typed = self.entry.value
        if self.campaign_closed or (typed == self.drafted and not afresh):
            return False
        self.reader = self.app.campaign._live_readers(gm=self.app.secrets).words
        self.draft, self.drafted, self.picked = draft.read(self.app.campaign, self.reader, typed), typed, None
        self._marked, self._entered, self._by_chip, self._failure = None, False, False, ""
        if self._recalled_text:
            self.draft = Draft(preview=_long_texts.recall_note(self._recalled_text), tone="does")
        action = shortcuts.meant(typed)
        self._shortcut = action if action and not draft.preview_of(self.app.campaign, typed).outcome else None
        if self._shortcut:
            does = f"{self._shortcut.help}."
            self.draft = Draft(self.draft.asks, self._completions(), does, "does", offers=self.draft.offers)
        return True

    def _recall(self, step: int) -> None:
        lines = [moment.line for moment in reversed(self.app.record_reader().latest(RECALLED)) if moment.line]
        self.recalled = max(min(self.recalled + step, len(lines)), 0)
        self._long = _long_texts.recalled(lines[self.recalled - 1] if self.recalled else "")
        self.entry.put(self._long[0])
        self._read(afresh=True)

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
        before, self.said = len(self.said), self._said(self.size.width)
        for canvas in (self.prompt, self.preview, self.bar):
            canvas.redraw()
        if max(before, len(self.said)) > PREVIEW:
            self.stage.redraw()

    def _said(self, width: int) -> list[Content]:
        app, read, width = self.app, self.draft, max(width, 30) - _INDENT + 1
        chip = None if self.picked is None else read.chips[self.picked]
        if self.campaign_closed:
            return []
        if self._failure:
            return preview.rows(app, Draft(preview=self._failure, tone="refused"), None, self.step, width)
        if read.lines and (not chip or chip.then == "record"):
            return preview._effects(app, read, self.entry.value, width)
        options = preview._options(read, self._marked, width) if self._options else []
        if self._puzzled:
            keep = "^S" if self._completions() else "Tab"
            return preview._not_understood(read, keep, width, entered=self._entered) + options
        return options or preview.rows(app, read, chip, self.step, width)

    @property
    def _spills(self) -> bool:
        """Whether the preview is too long for its place. It may take the row of choices while they aren't in use."""
        typing = self.picked is None and not self._by_chip
        spare = self._options or (typing and (self.draft.lines or self.draft.note))
        return len(self.said) > self.preview.outer_size.height - (0 if spare else 1)

    def _stage(self, width: int, height: int) -> list[styled._Row]:
        rows = _stage.draw(self.app, width, height)
        if self._spills:  # it covers the results until the line is done, so that the entry line keeps its place
            said = styled.clipped(self.said, max(height - 4, 1), width - _INDENT + 1)
            spill = [styled.rule("", width), *(styled.line("    ", row) for row in said)]
            rows = [*rows, *[Content()] * height][: height - len(spill)] + spill
        return rows

    def _prompt(self, width: int, height: int) -> list[Content]:
        question, hint = self._ask.question, self._ask.hint if self._hint_fits(width) else ""
        if self._options and (self._marked is not None or not self.draft.note):
            count = len(self._options)
            question = self.draft.question or ("Did you mean this?" if count == 1 else "Which did you mean?")
            keys = "⏎ takes it" if count == 1 else f"1–{count} picks"
            hint = keys if self._marked is not None else f"⏎, then {keys}"
        elif self.taught:
            question, hint = self.taught.advice, ""
        said = styled.line(styled.message(question, "strong"), styled.message(hint and f"   {hint}", "dim"))
        rows = styled.clipped(styled.wrap(said, width - 1, _BAR, _BAR), height, width)
        return [*[Content()] * (height - len(rows)), *rows]

    def _hint_fits(self, width: int) -> bool:
        return styled.message("   ".join(self._ask)).cell_length <= width - 4

    def _preview(self, width: int, height: int) -> list[Content]:
        said = self.said
        if self._spills:
            count = len(self.draft.lines)
            what = f"Enter records the {count} lines" if count > 1 else "Its whole effect is"
            what = "The choices are" if self._options else what if count else "The reason is"
            said = [styled.line((f"↑ {what} shown above." if self.picked is None else "↑ See above.", "dim"))]
        rows = [styled.line(_BAR, " ", row) for row in said]
        if not self.entry.value and self.picked is None:
            if not (self.taught or self._hint_fits(width)) and self._ask.hint:
                rows.append(styled.line(_BAR, "   ", styled.message(self._ask.hint, "dim")))
            rows += [Content()] if height > 3 else []
            warned = _aside.warnings(self._cautions, width - 3, height - 1 - len(rows))
            rows += [styled.line("  ", row) for row in warned]
        rows += [Content()] * (height - 1 - len(rows))
        return rows if self._options or len(rows) == height else rows + chips.draw(self.draft, self.picked, width, 1)
