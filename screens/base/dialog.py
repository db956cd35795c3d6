"""The base class of dialogs, and the two simplest: ask for a text, and pick from a list."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from rules.base.refusal import Choice, Refusal
from screens.base.app import GmApp
from screens.base.screen import is_cramped, key_bar, once_drawn, own_keys, too_small
from screens.draw import styled
from screens.widgets.canvas import Acted, Canvas
from screens.widgets.choices import Choices
from screens.widgets.choices import choice_row as choice_row
from screens.widgets.choices import narrowed as narrowed
from screens.widgets.field import Field

# For a screen whose text field keeps the focus while the arrows move in its list, `rows`.
LIST_KEYS = [
    Binding(key, f"move({step})") for key, step in (("up", -1), ("down", 1), ("pageup", -10), ("pagedown", 10))
]


class Dialog(ModalScreen[None]):
    BINDINGS = [Binding("escape", "close", "Close")]
    app: GmApp
    heading = ""
    problem = ""
    busy = ""  # what it is in the middle of

    def body(self) -> Iterable[Widget]:
        return ()

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Canvas(lambda width, _: [styled.fit((self.heading, "heading"), width)], "heading")
            yield from self.body()
            yield Canvas(lambda width, _: [key_bar(tuple(own_keys(self)), width)], "keys")
        yield Canvas(too_small, "small")

    def on_resize(self) -> None:
        self.query_one("#small").display = is_cramped(*self.app.size)

    def problem_line(self) -> Canvas:
        def draw(width: int, height: int) -> list[Content]:
            return [styled.line((f" {self.busy}… ", "changed"))] if self.busy else problem_rows(self.problem, width)

        return Canvas(draw, "problem")

    def repaint(self) -> None:
        for canvas in self.walk_children(Canvas):
            canvas.redraw()

    def secrets_changed(self) -> None:
        """For a dialog that lists other things once they are unfolded."""

    def finish(self, job: Callable[[], object]) -> None:
        """Closes once the job is done. If it is refused, the dialog stays, with the reason and whatever was typed."""
        if not self.is_active:
            return
        try:
            job()
        except Refusal as refusal:
            self.problem = refusal.message
            self.repaint()
        else:
            self.action_close()

    def finish_slowly(self, doing: str, job: Callable[[], object]) -> None:
        """The same, for a job that takes long enough to need a sign."""

        def run() -> None:
            self.busy = ""
            self.finish(job)

        if not self.busy:
            self.busy = doing
            self.repaint()
            once_drawn(self, run)

    def then(self, job: Callable[[], object]) -> None:
        """Closes first, for a job that opens another screen."""
        if self.is_active:
            self.action_close()
            self.app.attempt(job)

    def action_close(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    async def on_acted(self, acted: Acted) -> None:
        if acted.verb == "do":
            await self.run_action(acted.rest)


def problem_rows(problem: str, width: int) -> list[Content]:
    rows = styled.wrap(styled.message(problem, "bad"), width, ("✗ ", "bad")) if problem else []
    return styled.clipped(rows, 2, width)


class AskDialog(Dialog):
    BINDINGS = [Binding("enter", "submit", "OK"), Binding("ctrl+e", "at_length", "Write at length", priority=True)]
    _longer: Callable[[str], object] | None = None

    def __init__(
        self, heading: str, prompt: str, apply: Callable[[str], object], value: str = "", *, doing: str = ""
    ) -> None:
        """`doing` names the work, if it is slow."""
        super().__init__()
        self.heading, self.prompt, self.apply, self.field, self.doing = heading, prompt, apply, Field(value), doing

    def body(self) -> Iterable[Widget]:
        return Canvas(lambda width, _: styled.wrap(self.prompt, width), "prompt"), self.field, self.problem_line()

    def _or_at_length(self, write: Callable[[str], object]) -> "AskDialog":
        """Offers the editor, which `write` opens with what is typed so far."""
        self._longer = write
        return self

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "at_length" or self._longer is not None

    def action_at_length(self) -> None:
        if write := self._longer:
            self.then(lambda: write(self.field.value))

    def action_submit(self) -> None:
        job = partial(self.apply, self.field.value.strip())
        self.finish_slowly(self.doing, job) if self.doing else self.finish(job)


class PickDialog(Dialog):
    BINDINGS = [Binding("enter", "pick", "Pick"), *LIST_KEYS]

    def __init__(self, heading: str, choices: Sequence[Choice | str], pick: Callable[[Choice], object]) -> None:
        super().__init__()
        self.heading, self.choices, self.pick = heading, choices, pick
        self.field, self.rows = Field(placeholder="Type to narrow the list"), Choices(one_click=True)

    def body(self) -> Iterable[Widget]:
        return self.field, self.rows

    def on_mount(self) -> None:
        self.rows.offer(self.choices)

    def on_resize(self) -> None:
        self.rows.styles.height = max(min(len(self.choices) + 1, self.app.size.height - 6, 32), 1)

    def on_input_changed(self) -> None:
        self.rows.narrow(self.field.value)

    def action_move(self, step: int) -> None:
        self.on_input_changed()
        self.rows.action_move(step)

    def action_pick(self) -> None:
        self.on_input_changed()
        self.on_chosen()

    def on_chosen(self) -> None:
        if choice := self.rows.current:
            self.then(lambda: self.pick(choice))


def confirm(heading: str, yes: str, why: str, job: Callable[[], object]) -> PickDialog:
    return PickDialog(heading, [Choice("Cancel"), Choice(yes, why)], lambda choice: choice.word == yes and job())
