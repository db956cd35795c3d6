"""The few missing texts that would most improve a session's recap."""

from campaign.prose._gaps import TITLE, Gap
from campaign.prose.chronicle import chronicle_of
from campaign.read.reader import Reader


def gaps(gm: Reader, session: int) -> list[Gap]:
    """The weightiest first. It takes the GM's reader, so that a hidden text is not asked for again."""
    if session not in gm.state.session_numbers:
        return []
    moments = [moment for moment in gm.session(session) if not moment.omitted]
    found = list(chronicle_of(gm.game)._gaps(moments, gm.for_players()))
    if not gm.state.sitting(session).title and any(moment.chapter or moment.text for moment in moments):
        found.append(Gap(TITLE, f"What would you call session {session}?", f"title session {session}: "))
    return sorted(found, key=lambda gap: gap.rank)
