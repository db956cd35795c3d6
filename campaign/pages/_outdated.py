"""Which rewritten paragraphs are held back from the players, and wait for the GM to look at them."""

from collections.abc import Collection

from campaign.pages._rewriting._layout import Layout
from campaign.pages.recap import Recap
from campaign.read import _rewrites
from campaign.read.reader import Reader
from rules.base.text import listing, plural


def layouts(reader: Reader, sessions: Collection[int] | None = None) -> dict[int, Layout]:
    """Those sessions that have any. A recap is generated only where the log gives a reason to look."""
    found, state = {}, reader.state
    for number, standing in sorted(_rewrites.sessions(reader).items()):
        if (sessions is not None and number not in sessions) or not (number in state._all_sessions or state.zero):
            continue
        doubtful = any(each.held or each.change.wording for each in _rewrites.Gate(reader, number).changes())
        if doubtful or _rewrites.is_corrected_after(reader, standing):
            found[number] = Recap(reader.for_players(), number, number)._layout
    return {number: layout for number, layout in found.items() if layout.held()}


def notice(sessions: Collection[int]) -> str:
    which = f"{plural('session', len(sessions))} {listing(map(str, sessions))}"
    return f"Your rewriting of {which} is partly out of date. There, the players get the generated words for now."
