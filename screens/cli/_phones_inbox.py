"""The phones' inbox on a plain terminal. The campaign is open only for a moment, so its file is free between them."""

from collections.abc import Sequence
from pathlib import Path

from campaign._sharing.gm import Sharing
from campaign._sharing.inbox import Item
from campaign.campaign import Campaign
from rules.base.refusal import Refusal
from screens.cli.shared import warn

_DIGITS = 6  # of an id, as it is shown
_DEALT_WITH = "That has been dealt with already."


def find(wanted: str, waiting: Sequence[Item]) -> Item:
    """By its id, since a place in the list would mean another one the second time."""
    found = [each for each in waiting if wanted and each.id.startswith(wanted.lower())]
    if len(found) != 1 or len(wanted) < _DIGITS:
        raise Refusal(f"Nothing with the id {wanted} is waiting. `tablebook inbox` lists what is, each with its id.")
    return found[0]


def described(item: Item) -> str:
    """Every row of a player's text is marked, so that none can pass for ours."""
    rows = [f"{item.id[:_DIGITS]}  From {item.sender}: {item.label}", *(f"  | {row}" for row in item.text.splitlines())]
    if item.picture:
        rows.append(f"  The picture is {item.file}")
    return "\n".join([*rows, *(f"  {each}" for each in (item.warning, item.problem) if each)])


def as_data(item: Item) -> dict[str, str | None]:
    picture = str(item.file) if item.picture else None
    return {"id": item.id[:_DIGITS], "from": item.sender, "what": item.label, "text": item.text, "picture": picture}


def accept(path: Path, item: Item, *, edit: bool = False, as_note: bool = False) -> str:
    from screens.base import _external_editor

    text = None
    if edit and not (text := _external_editor.edit(item.text)):
        raise Refusal("The text is empty or unchanged, so nothing was recorded. It is still waiting.")
    with Campaign.open(path) as campaign:
        receipt = Sharing(campaign).inbox.accept(item.id, text, as_note=as_note)
    for notice in campaign.notices:
        warn(notice)
    return f"{receipt.facts.number:>4}  {receipt}" if receipt else _DEALT_WITH


def decline(path: Path, item: Item, reason: str) -> str:
    with Campaign.peek(path) as campaign:
        return "Declined." if Sharing(campaign).inbox.decline(item.id, reason) else _DEALT_WITH
