"""A correction: what it would change, and the choice of how far it reaches."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from textual.binding import Binding
from textual.widget import Widget

from campaign.campaign import Campaign
from campaign.document.blocks import Block, Details, Items, Page, Para, filled_rows, section
from campaign.read import _gate, _unveiled
from rules.base.refusal import Choice, Refusal
from rules.base.text import counted
from rules.engine.decide import Names
from rules.engine.turn import Order
from rules.model.sentences import tell
from rules.parse import _links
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
        Binding("pagedown", "scroll_page(1)", "Read on", priority=True),
        Binding("pageup", "scroll_page(-1)", priority=True),
    ]

    def __init__(self, campaign: Campaign, order: Order, done: Callable[[], object] = lambda: None) -> None:
        """Raises a refusal if the line itself won't do."""
        self.plan = campaign.plan_correction(order._replace(mode="drop"))
        super().__init__()
        self.order, self.done = order, done
        moment = (record := self.app.record_reader()).moment(order.target)
        self.was = str(record.told(moment)) if moment else ""
        has_text = moment and (moment.text or moment.secret)
        self.loses_text = bool(order.verb == "replace" and has_text and not split(order.line).text)
        self.start = f"{'insert after' if order.verb == 'insert' else order.verb} {order.target}"
        self.end = f": {order.line}" if order.line else ""
        self.heading = self.start.capitalize() + self.end
        self.view, self.rows = PageView(), Rows(choice_row)

    def body(self) -> Iterable[Widget]:
        return self.view, self.problem_line(), self.rows

    def on_mount(self) -> None:
        plan = self.plan
        lost = [f"Entry {each.number}, {each.line}: {_cause(each.reason)}" for each in plan.obstacles[:LISTED]]
        if len(plan.obstacles) > LISTED:
            lost.append(f"…and {len(plan.obstacles) - LISTED} more.")
        changes = plan.changes()
        if self.loses_text:
            lost.append("The old line's text, since the new line has none.")
        blocks: list[Block] = [Para(warning, "lead")] if (warning := self._warning()) else []
        blocks += section("What would no longer hold", [Items(lost)])
        today = Items(changes) if changes else Para("No count would differ.")
        blocks += section("What would be different today", [today])
        then = "After it" if self.order.verb == "insert" else "Would be"
        blocks += section("The entry", [Details(filled_rows(("Now", self.was), (then, self._would_be())))])
        blocks.append(Para("The original stays in the log, and one undo takes this back.", "aside"))
        self.view.show(Page("", "", blocks))
        recompute = Choice("Recompute", "play every later line again", "recompute")
        if plan.obstacles:
            recompute = Choice("Recompute and drop", f"{counted(len(plan.obstacles), 'line')} would go", "drop")
        choices = [recompute]
        if plan._can_adjust():
            choices.append(Choice("Adjust", "leave the past, and change only today's counts", "adjust"))
        wanted = "adjust" if self.order.mode == "adjust" and len(choices) > 1 else "recompute"
        # Losing lines is never just one Enter away: then the cursor starts on Cancel.
        cursor = next((at for at, each in enumerate(choices) if each.detail == wanted), len(choices))
        self.rows.fill([*choices, Choice("Cancel")], cursor)

    def action_scroll_page(self, way: int) -> None:
        self.view.scroll_page(way)

    def _warning(self) -> str:
        """Finding out plays the later lines again, so it is done only if there is a secret name to lose."""
        campaign = self.app.campaign
        if self.order.line and _unveiled.secret_names(campaign.entries, campaign.state):
            with suppress(Refusal):  # applying it gives the refusal
                return campaign._rehearse([f"{self.start} drop{self.end}"])[1]
        return ""

    def _would_be(self) -> str:
        new = self.plan.revisions[0][2]
        if not new or new.facts.secret:
            return ""
        text, _ = _links.openly(new.facts.text, new.facts.links)
        return str(tell(_gate.openly(new.facts.events), text, Names(self.plan.corrected)))

    def on_chosen(self) -> None:
        self.action_apply()

    def action_apply(self) -> None:
        def apply() -> None:
            if self.rows.current and (mode := self.rows.current.detail):
                made = self.app.record(f"{self.start} {mode}{self.end}")
                self.app.tell(made[0].told.story)
                self.done()

        self.finish(apply)


def _cause(reason: str) -> str:
    """A refusal without its advice on what to type, which applies only to a line being entered now."""
    cause, *rest = re.split(r"(?<=\.) ", reason)
    return " ".join([styled.message(cause).plain, *(each for each in rest if "`" not in each)])
