"""A correction: what it would change, and the choice of how far it reaches."""

from collections.abc import Callable, Iterable

from textual.binding import Binding
from textual.widget import Widget

from campaign import corrections
from campaign.campaign import Campaign
from rules.line import split
from rules.pages import Items, Page, Para, section
from rules.refusal import Choice
from rules.text import counted
from rules.turn import Order
from screens import folding
from screens.dialogs.base import Dialog, choice_row
from screens.widgets.page import PageView
from screens.widgets.rows import Rows

LISTED = 30


class CorrectionDialog(Dialog):
    DEFAULT_CLASSES = "large"
    AUTO_FOCUS = "Rows"
    BINDINGS = [Binding("enter", "apply", "Apply")]

    def __init__(self, campaign: Campaign, order: Order, done: Callable[[], object] = lambda: None) -> None:
        """Raises a refusal if the line itself won't do."""
        self.plan = corrections.plan(campaign.timeline, campaign.state, order._replace(mode="drop"), campaign.context())
        super().__init__()
        self.order, self.done = order, done
        moment = (gm := campaign.reader(gm=True)).moment(order.target)
        self.was = str(folding.told(gm, moment, secrets=self.app.secrets)) if moment else ""
        self.loses_text = bool(order.verb == "replace" and moment and moment.text and not split(order.line).text)
        self.start = f"{order.verb}{' after' * (order.verb == 'insert')} {order.target}"
        self.heading = self.start.capitalize() + f": {order.line}" * bool(order.line)
        self.view, self.rows = PageView(), Rows(choice_row)

    def body(self) -> Iterable[Widget]:
        return self.view, self.problem_line(), self.rows

    def on_mount(self) -> None:
        plan = self.plan
        lost = [f"Entry {each.number}, {each.line}: {each.reason}" for each in plan.obstacles[:LISTED]]
        lost += [f"…and {len(plan.obstacles) - LISTED} more."] * (len(plan.obstacles) > LISTED)
        changes = plan.changes()
        blocks = section("The entry", [Para(self.was)]) + section(
            "What would be different today", [Items(changes) if changes else Para("No count would differ.")]
        )
        blocks += section("Its text", [Para("The new line has no text, so the old text would go." * self.loses_text)])
        blocks += section("Later lines that would no longer hold", [Items(lost)])
        self.view.show(
            Page("", "", [*blocks, Para("The original stays in the log, and one undo takes this back.", "aside")])
        )
        recompute = Choice("Recompute", "play every later line again", "recompute")
        if plan.obstacles:
            recompute = Choice("Recompute and drop", f"{counted(len(plan.obstacles), 'line')} would go", "drop")
        choices = [
            recompute,
            *[Choice("Adjust", "leave the past, and change only today's counts", "adjust")] * bool(plan.differences()),
        ]
        choices = [*(choices[::-1] if plan.obstacles or self.order.mode == "adjust" else choices), Choice("Cancel")]
        self.rows.fill(choices, int(choices[0].detail == "drop"))  # losing lines is never one Enter away

    def on_chosen(self) -> None:
        self.action_apply()

    def action_apply(self) -> None:
        def apply() -> None:
            if self.rows.current and (mode := self.rows.current.detail):
                made = self.app.record(f"{self.start} {mode}" + f": {self.order.line}" * bool(self.order.line))
                self.app.tell(made[0].told.story)
                self.done()

        self.finish(apply)
