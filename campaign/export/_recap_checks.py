"""What must not become a session's recap: the GM's version, a secret's words, or the recap of something else."""

import re
from collections.abc import Sequence

from campaign.document.blocks import Block, Heading, Para
from campaign.formats.inline import SECRET
from campaign.pages.recap import FOR_THE_GM, Recap
from campaign.read._rewrites import Gate
from rules.base.refusal import Refusal
from rules.base.text import clean
from rules.parse.dates import long_date

_GM_MARKS = re.compile(rf"{re.escape(FOR_THE_GM[:25])}|\b{SECRET}\b|^#+ Prep for session \d+$", re.MULTILINE)
_TITLE = re.compile(r"Session(s?) ([0-9]{1,9})\b", re.IGNORECASE)


def refuse_gm_version(source: str, public: str, name: str) -> None:
    """`public` is the players' recap, whose own words may look like a mark."""
    marked = (row for row in source.split("\n") if _GM_MARKS.search(row))
    if any(row not in public for row in marked):
        raise Refusal(
            f"{name} comes from the GM's version, with secrets, and the recap goes to the players. Nothing was "
            f"changed. Start from the players' version, or take out the prep and all that is marked “{SECRET}”."
        )


def refuse_secrets(gate: Gate, text: str, despite: Sequence[str]) -> None:
    """The refusal quotes nothing, since the players may see the screen."""
    if secret := gate.secret_in(text, despite):
        raise Refusal(
            f"A paragraph repeats entry {secret.entry}, which is kept from the players. Nothing was changed. "
            "Reword it, or first make that entry public."
        )
    if not despite and gate.has_a_secret_name(text):
        raise Refusal(
            "A paragraph has a name that is known only from secrets. Nothing was changed. "
            "Take it out, or first link it in a public note."
        )


def refuse_another_session(recap: Recap, own_head: str, blocks: Sequence[Block], name: str) -> None:
    """By its title, or by the date in its subtitle. `own_head` is the title and subtitle that the session has now."""
    session, state = recap.last, recap.public.state
    if session < 0:  # an imported one, whose notes may have any headings
        return
    titles = [found for each in blocks if isinstance(each, Heading) and (found := _TITLE.match(each.text))]
    first = titles[0] if titles and isinstance(blocks[0], Heading) and titles[0].string == blocks[0].text else None
    if (first and first[1]) or len({found[2] for found in titles} - {str(session)}) > 1:
        raise Refusal(f"{name} tells several sessions, and each is rewritten by itself. Nothing was changed.")
    other = int(first[2]) if first and first.string not in own_head else session
    if not first:
        subtitles = [each.text for each in blocks[:2] if isinstance(each, Para)]
        dated = [
            number
            for number in state.session_numbers
            if any(f"{clean(state.name)} · {long_date(state.sitting(number).date)}" in each for each in subtitles)
        ]
        other = dated[0] if dated and session not in dated else session
    if other != session:
        raise Refusal(
            f"{name} is a recap of session {other}, not of session {session}. Nothing was changed. "
            f"Give it to that session, with --session {other}, or change its title and date."
        )
