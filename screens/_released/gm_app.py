"""Released names that the GM's app and its screens have lost."""

from operator import attrgetter

from textual.events import Key

from campaign.campaign import Campaign
from rules.base.refusal import Refusal
from screens.dialogs.export import ExportDialog
from screens.table.input import EntryLine
from screens.widgets.field import Field

AFTER_A_KEY, AFTER_A_LINE = 0.05, 1.0


def reason(campaign: Campaign, refusal: Refusal) -> str:
    return campaign.game.explain(refusal)


OWN_KEYS = ("enter",)


def field_take(self: Field, key: Key) -> bool:
    """Types a key, if it is a character."""
    if key.is_printable and key.character:
        self.replace(key.character, *self.selection)
    return key.is_printable


def entry_take(self: EntryLine, key: Key) -> bool:
    if key.key.isdigit():
        self.before_a_digit()
    return field_take(self, key) or self.take_key(key.key)


def export_on_chosen(self: ExportDialog) -> None:
    self.action_save() if self.focused is self.field else self.action_change(1)


retired = property(attrgetter("campaign_closed"))
desk = property(attrgetter("prompt"))
steer = property(attrgetter("take_key"))
