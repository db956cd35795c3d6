"""The frame of a dialog, and the two simplest: ask for a text, and pick from a list."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widget import Widget

from rules.refusal import Choice, Refusal
from rules.text import fold
from screens import ink
from screens.frame import key_bar, own_keys
from screens.text import Text
from screens.widgets.canvas import Acted, Canvas
from screens.widgets.field import Field
from screens.widgets.rows import Rows

if TYPE_CHECKING:
    from screens.app import Tablebook

# For a screen whose text field keeps the focus while the arrows move in its list, `rows`.
STEERING = [
    Binding(key, f"steer({step})", priority=True)
    for key, step in (("up", -1), ("down", 1), ("pageup", -10), ("pagedown", 10))
]


class Dialog(ModalScreen[None]):
    BINDINGS = [Binding("escape", "close", "Close")]
    app: "Tablebook"
    heading = ""
    problem = ""

    def body(self) -> Iterable[Widget]:
        return ()

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Canvas(lambda width, _: [ink.fit((self.heading, "heading"), width)], "heading")
            yield from self.body()
            yield Canvas(lambda width, _: [key_bar(tuple(own_keys(self)), width)], "keys")

    def problem_line(self) -> Canvas:
        return Canvas(lambda width, _: problem_rows(self.problem, width), "problem")

    def repaint(self) -> None:
        for canvas in self.walk_children(Canvas):
            canvas.redraw()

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


def problem_rows(problem: str, width: int) -> list[Text]:
    return ink.clipped(ink.wrap((problem, "bad"), width, ("✗ ", "bad")), 2, width) if problem else []


class AskDialog(Dialog):
    BINDINGS = [Binding("enter", "submit", "OK", priority=True)]

    def __init__(self, heading: str, prompt: str, apply: Callable[[str], object], value: str = "") -> None:
        super().__init__()
        self.heading, self.prompt, self.apply, self.field = heading, prompt, apply, Field(value)

    def body(self) -> Iterable[Widget]:
        return Canvas(lambda width, _: ink.wrap(self.prompt, width), "prompt"), self.field, self.problem_line()

    def action_submit(self) -> None:
        self.finish(lambda: self.apply(self.field.value.strip()))


def choice_row(choice: Choice, width: int) -> Text:
    column = max(min(width // 3, 26), 22, cell_len(choice.word) + 2)
    return (
        ink.line(ink.fit((choice.word, "strong"), column), (choice.label, "dim"))
        if choice.label
        else ink.line(choice.word)
    )


def narrowed(choices: Sequence[Choice], typed: str) -> list[Choice]:
    """Those that hold every typed word, with the ones that start with it first."""
    words = fold(typed).split()
    kept = [each for each in choices if all(word in fold(f"{each.word} {each.label}") for word in words)]
    return sorted(kept, key=lambda each: not fold(each.word).strip('"').startswith(fold(typed).strip()))


class PickDialog(Dialog):
    BINDINGS = [Binding("enter", "pick", "Pick", priority=True), *STEERING]

    def __init__(self, heading: str, choices: Sequence[Choice], pick: Callable[[Choice], object]) -> None:
        super().__init__()
        self.heading, self.choices, self.pick = heading, choices, pick
        self.field, self.rows = Field(placeholder="Type to narrow the list"), Rows(choice_row, one_click=True)
        self.rows.can_focus = False

    def body(self) -> Iterable[Widget]:
        return self.field, self.rows

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        listed: list[Choice | str] = [*narrowed(self.choices, self.field.value)] or ["Nothing matches"]
        if listed != self.rows.items:
            self.rows.fill(listed, 0)

    def action_steer(self, step: int) -> None:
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
