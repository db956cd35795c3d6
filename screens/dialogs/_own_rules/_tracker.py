"""Adding a tracker, and changing, renaming, revealing or retiring one."""

from collections.abc import Callable, Iterable

from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Label

from rules.base.refusal import Choice, Refusal
from rules.model.state import Tracker
from rules.parse import names
from rules.parse.args import whole_number
from rules.parse.tokens import quote
from screens.base.app import GmApp
from screens.base.dialog import AskDialog, Dialog, PickDialog, confirm
from screens.widgets.field import Field

_KINDS = {
    Choice("A counter", "a number that goes up and down, such as Heat"): "counter",
    Choice("A countdown", "a clock of segments, which says when it is full"): "countdown",
    Choice("A condition", "on or off, such as Wounded"): "condition",
}
_HOLDERS = {
    Choice("The campaign", "one for the whole table"): "",
    Choice("Each character"): "character",
    Choice("Each place"): "place",
    Choice("Each faction"): "faction",
}
_SEEN = {Choice("Everyone", "it is on the board and in recaps"): False, Choice("Only the GM", "it is secret"): True}


def add(app: GmApp) -> None:
    def whose(kind: str) -> None:
        things = app.reader().state.everyone("place", "faction")
        holders = {choice: Tracker("", kind, each) for choice, each in _HOLDERS.items()}
        holders |= {Choice(f"Only {app.reader().name(who)}"): Tracker("", kind, on=(who,)) for who in things}
        app.push_screen(PickDialog("Who has one?", list(holders), lambda choice: seen(holders[choice])))

    def seen(tracker: Tracker) -> None:
        def picked(choice: Choice) -> None:
            app.push_screen(TrackerDialog(tracker, secret=_SEEN[choice]))

        app.push_screen(PickDialog("Who may see it?", list(_SEEN), picked))

    app.push_screen(PickDialog("A new tracker", list(_KINDS), lambda choice: whose(_KINDS[choice])))


def change(app: GmApp, tracker: Tracker) -> None:
    name = quote(tracker.name)
    rename = AskDialog(
        f"Rename {tracker.name}",
        "House rules and the past follow the new name.",
        lambda new: app.record(f"tracker rename {name}: {new}"),
        tracker.name,
    )
    retire = confirm(
        f"Retire {tracker.name}?", "Retire it", "its past stays on record", lambda: app.record(f"tracker retire {name}")
    )
    jobs: dict[Choice, Callable[[], object]] = {
        Choice("Change its limits"): lambda: app.push_screen(TrackerDialog(tracker, secret=tracker.secret)),
        Choice("Rename it"): lambda: app.push_screen(rename),
        Choice("Show it to the players"): lambda: app.record(f"tracker reveal {name}"),
        Choice("Retire it"): lambda: app.push_screen(retire),
    }
    fitting = (tracker.kind != "condition", True, tracker.secret, True)
    offered = [choice for choice, fits in zip(jobs, fitting, strict=True) if fits]
    app.push_screen(PickDialog(tracker.name, offered, lambda choice: jobs[choice]()))


class TrackerDialog(Dialog):
    """A new tracker's name and limits, or the limits of one that has a name."""

    BINDINGS = [
        Binding("enter", "submit", "Save"),
        Binding("tab,down", "app.focus_next", "Next"),
        Binding("up", "app.focus_previous"),
    ]
    DEFAULT_CSS = """
    TrackerDialog Horizontal { height: 1; }
    TrackerDialog Label { width: 11; }
    TrackerDialog Field { width: 1fr; }
    """

    def __init__(self, tracker: Tracker, *, secret: bool) -> None:
        super().__init__()
        self.tracker, self.secret = tracker, secret
        self.heading = tracker.name or f"A new {'secret ' * secret}{tracker.kind}"
        self.fields = {} if tracker.name else {"Name": Field(placeholder="What the table calls it")}
        high = "" if tracker.high is None else str(tracker.high)
        if tracker.kind == "countdown":
            self.fields["Segments"] = Field(high or "8")
        elif tracker.kind == "counter":
            self.fields["Lowest"] = Field(str(tracker.low))
            self.fields["Highest"] = Field(high, "No limit")
            self.fields["Starts at"] = Field(str(tracker.start) if tracker.name else "", "The lowest, or 0")

    def body(self) -> Iterable[Widget]:
        return *(Horizontal(Label(label), field) for label, field in self.fields.items()), self.problem_line()

    def action_submit(self) -> None:
        self.finish(self._record)

    def _record(self) -> None:
        tracker, state = self.tracker, self.app.campaign.state
        name = quote(tracker.name or names.checked(self.fields["Name"].value)).strip('"')
        words = [tracker.kind, f'"{name}"', self._number("Segments", "")]
        if tracker.on:
            words.append(f"on {quote(state.called(tracker.on[0]))}")
        elif tracker.each:
            words.append("each" if tracker.each == "character" else f"each {tracker.each}")
        words += [self._number("Lowest", "min "), self._number("Highest", "max "), self._number("Starts at", "start ")]
        self.app.record(" ".join(filter(None, (*words, "secret" * self.secret))))
        if self.secret and not self.app.secrets:
            self.app.tell("It is secret, so it is listed once the secrets are unfolded.")

    def _number(self, label: str, word: str) -> str:
        typed = self.fields[label].value.strip() if label in self.fields else ""
        if typed and whole_number(typed) is None:
            raise Refusal(f"{label} takes a whole number, such as 5.")
        return typed and word + typed
