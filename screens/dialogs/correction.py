"""A correction: what it would change, and the choice of how far it reaches."""

import re
from collections.abc import Callable, Iterable

from textual.binding import Binding
from textual.widget import Widget

from campaign.campaign import Campaign
from campaign.document.blocks import Details, Items, Page, Para, filled_rows, section
from campaign.read import secrecy
from campaign.write import corrections
from rules.base.refusal import Choice
from rules.base.text import counted
from rules.engine.decide import Names
from rules.engine.turn import Order
from rules.model.sentences import tell
from rules.parse.tokens import split
from screens.base.dialog import Dialog, choice_row
from screens.draw import styled
from screens.widgets.page import PageView
from screens.widgets.rows import Rows

LISTED = 30


class CorrectionDialog(Dialog):
    DEFAULT_CLASSES = "large"
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        Binding("enter", "apply", "Apply"),
        Binding("pagedown", "leaf(1)", "Read on", priority=True),
        Binding("pageup", "leaf(-1)", priority=True),
    ]

    def __init__(self, campaign: Campaign, order: Order, done: Callable[[], object] = lambda: None) -> None:
        """Raises a refusal if the line itself won't do."""
        self.plan = corrections.plan(campaign.timeline, campaign.state, order._replace(mode="drop"), campaign.context())
        super().__init__()
        self.order, self.done = order, done
        moment = (gm := campaign.reader(gm=True)).moment(order.target)
        self.was = str(secrecy.told(gm, moment, secrets=self.app.secrets)) if moment else ""
        self.loses_text = bool(order.verb == "replace" and moment and moment.text and not split(order.line).text)
        self.start = f"{order.verb}{' after' * (order.verb == 'insert')} {order.target}"
        self.heading = self.start.capitalize() + f": {order.line}" * bool(order.line)
        self.view, self.rows = PageView(), Rows(choice_row)

    def body(self) -> Iterable[Widget]:
        return self.view, self.problem_line(), self.rows

    def on_mount(self) -> None:
        plan = self.plan
        lost = [f"Entry {each.number}, {each.line}: {_cause(each.reason)}" for each in plan.obstacles[:LISTED]]
        lost += [f"…and {len(plan.obstacles) - LISTED} more."] * (len(plan.obstacles) > LISTED)
        changes = plan.changes()
        lost += ["The old line's text, since the new line has none."] * self.loses_text
        blocks = section("What would no longer hold", [Items(lost)])
        blocks += section(
            "What would be different today", [Items(changes) if changes else Para("No count would differ.")]
        )
        blocks += section(
            "The entry",
            [
                Details(
                    filled_rows(
                        ("Now", self.was), ("After it" if self.order.verb == "insert" else "Would be", self._would_be())
                    )
                )
            ],
        )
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
        wanted = "adjust" if self.order.mode == "adjust" and len(choices) > 1 else "recompute"
        # Losing lines is never just one Enter away: then the cursor starts on Cancel.
        self.rows.fill(
            [*choices, Choice("Cancel")], next((n for n, c in enumerate(choices) if c.detail == wanted), len(choices))
        )

    def action_leaf(self, way: int) -> None:
        self.view.leaf(way)

    def _would_be(self) -> str:
        new = self.plan.revisions[0][2]
        if not new or new.facts.secret:
            return ""
        return str(tell(new.facts.events, new.facts.text, Names(self.plan.corrected)))

    def on_chosen(self) -> None:
        self.action_apply()

    def action_apply(self) -> None:
        def apply() -> None:
            if self.rows.current and (mode := self.rows.current.detail):
                made = self.app.record(f"{self.start} {mode}" + f": {self.order.line}" * bool(self.order.line))
                self.app.tell(made[0].told.story)
                self.done()

        self.finish(apply)


def _cause(reason: str) -> str:
    """A refusal, less the lines that it says to type: those are no way out of the past."""
    cause, *rest = re.split(r"(?<=\.) ", reason)
    return " ".join([styled.message(cause).plain, *(each for each in rest if "`" not in each)])
