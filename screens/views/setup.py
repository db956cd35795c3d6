"""Set-up: the game's questions one at a time, then its options. Every answer is an ordinary line."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from campaign.imports import _presets
from rules.assist import completion
from rules.base.refusal import Choice, Incomplete, Refusal
from rules.base.text import counted
from rules.engine.moves import Question
from rules.parse.tokens import quote
from screens.base.dialog import LIST_KEYS, problem_rows
from screens.base.screen import BaseScreen
from screens.dialogs._own_rules import _presets as preset_dialogs
from screens.draw import styled
from screens.views import _setup_answers as answers
from screens.widgets.choices import Choices
from screens.widgets.field import Field
from screens.widgets.rows import Chosen, Moved, Rows

OPTIONS, SHELF, START = "rule", "shelf", "session"
_WIDE = 100  # from here on each option's row says what it does, as the pane under it always does
_CITED = re.compile(r"^[A-Z]\d+: ")  # the rule that an option is part of


class Pending(NamedTuple):
    """A line that has had one answer, and wants another."""

    line: str
    prompt: str


class _Shelved(NamedTuple):
    line: str
    detail: str


class SetupScreen(BaseScreen):
    heading = "Set-up"
    AUTO_FOCUS = "Field"
    BINDINGS = [
        Binding("enter", "answer", "Answer"),
        Binding("tab", "turn(1)", "Next"),
        Binding("shift+tab", "turn(-1)", "Previous"),
        Binding("escape", "back", "Table"),
        *LIST_KEYS,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.steps: Rows[Question] = Rows(self._step)
        self.choices = Choices(one_click=True)
        self.steps.can_focus = False
        self.field = Field()
        self.pending: Pending | None = None
        self.unseated: list[str] = []  # people named in one answer, whose turn is still to come
        self.offered: list[Choice] = []
        self.asked: tuple[object, ...] = ()
        self.problem = ""

    def body(self) -> Iterable[Widget]:
        self.steps.add_class("index")
        problem = self.canvas(self._problem, "problem")
        question, detail = self.canvas(self._question, "question"), self.canvas(self._detail, "detail")
        main = Vertical(question, self.field, problem, self.choices, detail, classes="main")
        yield Horizontal(self.steps, main, classes="split")

    def keys(self) -> list[tuple[str, str, str]]:
        *own, menu = super().keys()
        return [*own, self.app_key("undo"), menu]

    def fill(self) -> None:
        campaign = self.app.campaign
        state, game = campaign.state, campaign.game
        now = ((option, game.option(state, option.key)) for option in game.options)
        changed = [f"{option._called} {value}" for option, value in now if value != option.default]
        questions = [
            *game.guide.questions(state, self.app.reader()),
            Question("Options", "Pick an option to change it.", OPTIONS, ", ".join(changed)),
        ]
        if self._shelved():
            questions.append(Question("Your shelf", "Take a preset, or something from your other campaigns.", SHELF))
        if not state.in_session:
            questions.append(Question("Begin", "Press Enter to open the session, or give it a title first.", START))
        cursor = None if self.steps.items else _resume_at(questions)
        if self.steps.items and self.app.flash:  # after an undo, the question whose answer has gone is asked again
            pairs = enumerate(zip(self.steps.items, questions, strict=False))
            cursor = next((at for at, (before, after) in pairs if before != after), None)
        self.steps.fill(questions, cursor)
        self._ask()

    def intercept(self, action: str) -> bool:
        """Half an answer is the first thing that an undo takes back."""
        if action != "undo" or not self.pending:
            return False
        self.action_back()
        return True

    def on_moved(self, moved: Moved) -> None:
        if not self.campaign_closed:
            self._ask()
            self.repaint()

    def on_chosen(self, chosen: Chosen) -> None:
        if chosen.rows is self.choices and (choice := self.choices.current):
            self._take(choice)

    def on_input_changed(self) -> None:
        if self.problem and not self.field.value:
            self.problem = ""
            self.repaint()
        self.choices.narrow(self.field.value)

    def action_move(self, step: int) -> None:
        if self.offered:
            self.choices.action_move(step)
        elif self.steps.current and not self.steps.current.needed:
            self.action_turn(step)

    def action_turn(self, step: int) -> None:
        self.pending, self.unseated = None, []
        self.steps.action_move(step)
        self._ask()

    def action_back(self) -> None:
        if self.pending:
            self.pending, self.unseated = None, []
            self.update()
        else:
            super().action_back()

    def action_answer(self) -> None:
        question, typed = self.steps.current, self.field.value.strip()
        if not question:
            return
        if self.offered:
            self.on_input_changed()
            start = self.pending.line if self.pending else question.line
            if self.choices.current or not (lines := answers.picked(self.app.campaign, start, typed)):
                self._take(self.choices.current or Choice(typed))
            else:
                self._record_or_ask(lines, "")
                self._seat_the_rest()
        elif question.line == START:
            if self._record(f"session: {typed}" if typed else "session"):
                self.app.to_table()
        elif typed and question.repeats and question.quoted:
            self.unseated = answers.people(typed)
            self._seat_the_rest()
        elif typed and typed != question.answer:
            try:
                self._record_or_ask(
                    answers.lines(self.app.campaign, question, typed), question.then.replace("{}", typed)
                )
            except Refusal as refusal:
                self._refuse(refusal)
        elif question.needed and not typed:
            self.problem = "Play can't begin without this. Answer it, or press Tab to come back to it."
            self.repaint()
        else:
            self._move_on()

    def _move_on(self) -> None:
        """To the next question, past any whose answer the last one has settled."""
        self.action_turn(1)
        while (question := self.steps.current) and question.settled:
            self.action_turn(1)

    def _take(self, choice: Choice) -> None:
        question = self.steps.current
        assert question
        stays = choice.word in ("Done", question.declined) or _is_answer(choice, question)
        if stays and not self.pending and not question.repeats:
            self.action_turn(1)
        elif question.line == SHELF:
            if shelved := self._shelved().get(choice.word):
                self._record(shelved.line)
        elif question.line == OPTIONS and not self.pending:
            self._change(choice.word)
        else:
            typed = self.field.value.strip() if choice.word.isdigit() or choice not in self.offered else ""
            start = self.pending.line if self.pending else question.line
            self._record_or_ask([f"{start} {typed or choice.word}"], "")
            self._seat_the_rest()

    def _seat_the_rest(self) -> None:
        """Seats each in turn, stopping for a second answer. After a refusal, those left go back in the field."""
        while self.unseated and not self.pending and (question := self.steps.current):
            part, self.problem = self.unseated.pop(0), ""
            try:
                name, lines = answers.seat(self.app.campaign, question, part)
                self._record_or_ask(lines, question.then.replace("{}", name))
            except Refusal as refusal:
                self._refuse(refusal)
            if self.problem:
                self.field.put(", ".join([part, *self.unseated]))
                self.unseated = []

    def _change(self, called: str) -> None:
        """A switch flips; anything else asks for its value."""
        campaign = self.app.campaign
        option = next((each for each in campaign.game.options if called in (each._called, each.key)), None)
        key = option.key if option else called
        if option and len(option.values) == 2 and not option.numbers:
            other = next(value for value in option.values if value != campaign.game.option(campaign.state, key))
            self._record(f"rule {key} {other}")
        else:
            self._record_or_ask([f"rule {key}"], option.help if option else "")

    def _record_or_ask(self, lines: list[str], prompt: str) -> None:
        question, trial = self.steps.current, self._try(lines[0])
        if isinstance(trial.refusal, Incomplete) and completion.choices(trial):
            self.pending = Pending(lines[0], prompt or f"Pick {trial.wants[0].prompt}.")
            self._ask()
            self.repaint()
        elif self._record(*lines) and question and not question.repeats and question.line != OPTIONS:
            now = self.steps.current
            if now and (now.answer or not question.names):  # the name may have been for someone else's character
                self.action_turn(1)

    def _refuse(self, refusal: Refusal) -> None:
        self.problem = self.app.campaign.game.explain(refusal)
        self.repaint()

    def _record(self, *lines: str) -> bool:
        try:
            self.app.record(*lines)
        except Refusal as refusal:
            self._refuse(refusal)
            return False
        self.pending, self.problem = None, ""
        self.field.put("")
        self.update()
        return True

    def _try(self, line: str) -> completion.Trial:
        campaign = self.app.campaign
        return completion.attempt(campaign.game, campaign.state, line, campaign.context())

    def _ask(self) -> None:
        """Lays out the question under the cursor, unless it is laid out already."""
        question, campaign = self.steps.current, self.app.campaign
        if not question:
            return
        if self.asked and self.asked[0] != self.steps.cursor:
            self.pending, self.unseated = None, []
        asked = (self.steps.cursor, self.pending, campaign.head)
        if asked == self.asked:
            return
        same, self.asked, self.problem = asked[:2] == self.asked[:2], asked, ""
        if not self.pending and question.line == OPTIONS:
            now = {key: campaign.game.option(campaign.state, key) for key in campaign.game.option_by_key}
            whose = {True: "An option from the book.", False: f"A switch on our side: {campaign.game.ruling}."}
            column = max(map(len, now.values()), default=0)
            does = {o.key: _CITED.sub("", o.help) * (self.app.size.width >= _WIDE) for o in campaign.game.options}
            options = (
                Choice(o._called, f"{now[o.key]:<{column}}  {does[o.key]}", f"{o.help}\n{whose[o.book]}")
                for o in campaign.game.options
            )
            self.offered = [Choice("Done"), *options]
        elif not self.pending and question.line == SHELF:
            shelved = (Choice(name, detail=each.detail) for name, each in self._shelved().items())
            self.offered = [Choice("Done"), *shelved]
        elif self.pending or ("{}" not in question.line and question.line != START):
            self.offered = completion.choices(self._try(self.pending.line if self.pending else question.line))
            self.offered[:0] = [Choice(question.declined)] if question.declined and not question.answer else []
        else:
            self.offered = []
        self.field.placeholder = " Pick with ↑ ↓, or type to narrow" if self.offered else " Type here"
        self.field.put("" if self.offered or question.repeats else question.answer)
        answered = next((at for at, each in enumerate(self.offered) if _is_answer(each, question)), 0)
        self.choices.offer(self.offered, None if same else answered)

    def _shelved(self) -> dict[str, _Shelved]:
        """The presets, and the table's own material that this campaign doesn't have yet."""
        shelf, campaign, game = self.app.shelf, self.app.campaign, self.app.campaign.game.key
        presets = {}
        for name, preset in _presets.offered(shelf, campaign.game).items():
            if name not in shelf.presets(game):  # the game asks about its own
                continue
            with suppress(Refusal):  # it adds nothing, or doesn't fit, and the Rules screen says which
                added = _presets.additions(campaign, preset)
                detail = "\n".join(filter(None, (preset.about, " · ".join(preset_dialogs.listed(self.app, added)))))
                presets[f"Preset: {name}"] = _Shelved(_presets.loading_line(added), detail)
        return presets | {line: _Shelved(line, line) for line in shelf.own(game) if self._try(line).outcome}

    def _step(self, question: Question, width: int) -> Content:
        mark = ("! ", "warn") if question.needed else ("✓ ", "good") if question.answer else "  "
        return styled.line(mark, question.label, (f"  {question.answer}", "dim"))

    def _problem(self, width: int, height: int) -> list[Content]:
        ready = not self.pending and not any(each.needed for each in self.steps.items if not isinstance(each, str))
        hint = styled.line(("Esc starts play now. The rest can wait.", "aside", "!do back"))
        return problem_rows(self.problem, width) or ([hint] if ready and not self.app.campaign.state.sessions else [])

    def _question(self, width: int, height: int) -> list[Content]:
        question = self.steps.current
        return styled.wrap(((self.pending or question).prompt, "heading"), width) if question else []

    def _detail(self, width: int, height: int) -> list[Content]:
        """The picked choice in full, or else what has been entered so far."""
        if self.offered and (choice := self.choices.current) and choice.detail:
            rows = [row for part in choice.detail.split("\n") for row in styled.wrap(part, width)]
            return [styled.rule(choice.word.strip('"'), width), *styled.clipped(rows, height - 1, width)]
        reader = self.app.reader()
        told = [reader.told(moment).story for moment in reader.latest(height - 1) if moment.session >= 0]
        if len(told) < height - 1 and (imported := len(reader.state.imported)):
            told.insert(0, f"Your notes brought {counted(imported, 'session')}.")
        said = [styled.fit((each, "dim"), width) for each in told]
        return [styled.rule("So far", width, "dim"), *said]


def _is_answer(choice: Choice, question: Question) -> bool:
    return question.line != OPTIONS and choice.word in (question.answer, quote(question.answer))


def _resume_at(questions: list[Question]) -> int:
    """The first question that play needs, or else the one after the last answered."""
    answered = [at for at, each in enumerate(questions) if each.answer and each.line != OPTIONS]
    needed = [at for at, each in enumerate(questions) if each.needed]
    return min([max(answered, default=-1) + 1, *needed])
