"""The inbox: what the players have sent, until the GM accepts or declines it."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from textual.binding import Binding
from textual.content import Content

from campaign._sharing.gm import Sharing
from campaign._sharing.inbox import Item
from campaign.document.blocks import Block, Page, Para
from rules.base.refusal import Refusal
from rules.base.spans import LineBreak, Plain, RichText
from rules.base.text import counted
from screens.base._phone_signs import FollowsPhones
from screens.base.actions import key_name
from screens.base.dialog import AskDialog, confirm
from screens.base.list_and_page import ListAndPage
from screens.dialogs._editor._writing import WritingDialog
from screens.draw import styled

_EMPTY = "Nothing is waiting. What the players write on their phones stays here until you accept or decline it."


class InboxScreen(ListAndPage[Item], FollowsPhones):
    heading = "Inbox"
    _shows_requests = False
    BINDINGS = [
        Binding("enter", "accept", "Accept"),
        Binding("a", "accept"),
        Binding("n", "as_note", "As a note"),
        Binding("e", "edit", "Edit"),
        Binding("d", "decline", "Decline"),
        Binding("A", "accept_all", "Accept all"),
    ]

    def items(self) -> list[Item]:
        off = "" if self.app._phones.summary.status else " Share, in the menu, lets them join."
        self.empty = _EMPTY + off
        try:
            return self.app._phones.use(lambda sharing: sharing.inbox.items())
        except Refusal as trouble:
            self.empty = trouble.message
            return []

    def row(self, item: Item, width: int) -> Content:
        sign = ("✗ ", "bad") if item.problem else ("! ", "warn") if item.warning else ""
        return styled.line(sign, (styled.cut(item.sender, width // 2), "strong"), " ", (item.label, "dim"))

    def page(self, item: Item) -> Page:
        blocks: list[Block] = [Para(f"! {item.warning}", "lead")] if item.warning else []
        if item.problem:
            blocks.append(Para(f"✗ {item.problem} Edit it, decline it, or keep it as a note with n.", "lead"))
        blocks += [item.picture] if item.picture else []
        return Page(item.label, f"From {item.sender}", [*blocks, *_as_typed(item.text)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        item = self.rows.current
        if action == "as_note":
            return bool(item and (item.problem or item.warning))
        if action == "accept_all":
            return len(self.rows.items) > 1
        return bool(item) or action not in ("accept", "edit", "decline", "scroll_page")

    def intercept(self, action: str) -> bool:
        if editing := action == "write" and self.rows.current is not None:
            self.action_edit()
        return editing

    def on_chosen(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        if item := self.rows.current:
            self.app.attempt(partial(self._accept, item))

    def action_as_note(self) -> None:
        if item := self.rows.current:
            self.app.attempt(partial(self._accept, item, as_note=True))

    def action_edit(self) -> None:
        if not (item := self.rows.current):
            return
        title, keep = f"From {item.sender}: {item.label}", partial(self._accept, item)
        if item.picture:
            self.app.push_screen(AskDialog(title, "Enter accepts the photograph with this caption.", keep, item.text))
        else:
            self.app.push_screen(
                WritingDialog(f"{title}. Saving accepts it", item.text, keep, draft=f"inbox {item.id}")
            )

    def action_decline(self) -> None:
        if item := self.rows.current:
            prompt = f"Give a reason if you like. {item.sender} will see it."

            def decline(reason: str) -> None:
                self.app._phones.change(lambda sharing: sharing.inbox.decline(item.id, reason))

            self.app.push_screen(AskDialog(f"Decline: {item.label}", prompt, decline))

    def action_accept_all(self) -> None:
        listed = [each.id for each in self.rows.items if isinstance(each, Item)]

        def accept() -> None:
            count = self._recording(lambda sharing: _accept_plain(sharing, listed))
            left = f" {len(listed) - count} left for you to look at." if count < len(listed) else ""
            self.app.tell(f"Recorded {counted(count, 'entry')}.{left}")

        why = "one with a warning or a problem stays here"
        self.app.push_screen(confirm(f"Accept all {len(listed)}?", "Accept all", why, accept))

    def _accept(self, item: Item, text: str | None = None, *, as_note: bool = False) -> None:
        if text is not None and not (text.strip() or item.picture):
            raise Refusal("There is no text left. Write some, or leave with Esc and decline it.")
        number = self._recording(lambda sharing: _accepted(sharing, item.id, text, as_note=as_note))
        undo = key_name(self.app.key_for("undo"))
        self.app.tell(f"Recorded as entry {number}. {undo} undoes it." if number else "That was dealt with already.")

    def _recording(self, job: Callable[[Sharing], int]) -> int:
        try:
            return self.app._phones.change(job)
        finally:
            self.app.flash = ""
            self.app.redraw()


def _accepted(sharing: Sharing, item_id: str, text: str | None = None, *, as_note: bool = False) -> int:
    """Its entry's number, or 0 if it was dealt with already."""
    receipt = sharing.inbox.accept(item_id, text, as_note=as_note)
    return receipt.facts.number if receipt else 0


def _accept_plain(sharing: Sharing, ids: list[str]) -> int:
    """How many it recorded. Each is judged afresh, since the one before may have answered the same question."""
    count = 0
    for wanted in ids:
        if any(each.id == wanted and not (each.warning or each.problem) for each in sharing.inbox.items()):
            try:
                count += bool(_accepted(sharing, wanted))
            except Refusal:  # it stays, and accepting it alone says why
                continue
    return count


def _as_typed(text: str) -> Iterator[Para]:
    """Not set as Markdown, which would hide a link's address from the GM who is to judge it."""
    for filled, rows in groupby(text.splitlines(), lambda row: bool(row.strip())):
        if filled:
            yield Para(RichText([span for row in rows for span in (LineBreak(), Plain(row))][1:]))
