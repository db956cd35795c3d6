"""What the editor and `tablebook write` need to know of a line with a long text. No widgets here."""

import re
from contextlib import suppress
from uuid import uuid4

from campaign.campaign import Campaign
from campaign.disk._drafts import Drafts
from campaign.errors import explained
from campaign.formats import markdown
from campaign.pages import overview
from campaign.read.reader import Reader
from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.spans import PARAGRAPH, paragraphs
from rules.base.text import stem
from rules.common.amendments import Amended
from rules.common.notes import Prefaced, Prepared
from rules.common.world import Described
from rules.engine.decide import Outcome, decide
from rules.parse import _fence, _links
from rules.parse.tokens import split

_ANY_TEXT = "text"
_LOOKED_AT = 8  # rows of a paste, to tell prose from lines of play
_READS_AS_PROSE = re.compile(r"\s*(?:[#>|]|[-*+] |\d+[.)] )|[^:]*[.!?…”\"*]\s*$")


def drafts_of(campaign: Campaign) -> Drafts:
    with explained(campaign.path):
        return Drafts(campaign.entries.row(1).digest)


def draft_key(campaign: Campaign, words: str, *, resumes: bool) -> str:
    """A text that is begun already is a new draft. Otherwise the latest one for the same line is taken up."""
    waiting = (each.key for each in drafts_of(campaign).all() if resumes and each.words == words)
    return next(waiting, uuid4().hex)


def line_for(words: str, text: str) -> str:
    words = words.strip().removesuffix(":")
    if not words or split(words).text is not None:
        raise Refusal("Give only the words before the colon, such as `note`, `secret` or `about Kyle`.")
    return _fence.fenced(words, text)


def tried(campaign: Campaign, words: str, text: str = "") -> Outcome:
    """What recording it would do. It raises what recording would."""
    outcome = decide(
        campaign.game, campaign.state, line_for(words, text if text.strip() else _ANY_TEXT), campaign.context()
    )
    campaign.check_line(outcome)
    return outcome


def source_of(text: str) -> str:
    """A stored text as Markdown that reads the same. What was typed on the entry line has its signs escaped."""
    if _fence.is_markdown(text):
        return text.rstrip()
    parts = _links.split(text)
    parts[::2] = map(markdown.Markdown().escape, parts[::2])
    parts[1::2] = (f"[[{inside}]]" for inside in parts[1::2])
    return "\n\n".join(map(markdown._as_a_paragraph, paragraphs("".join(parts))))


def replaced_text(campaign: Campaign, reader: Reader, words: str) -> str:
    """What the line would take the place of, for the editor to start from: a dossier, a foreword, prep or an entry."""
    try:
        outcome = tried(campaign, words)
    except Refusal:
        return ""
    number = 0
    match outcome.events[-1]:
        case Amended(target=target):
            whole = campaign.reader(gm=True)  # the players' text lacks its masked links, and is empty if it is struck
            entry = whole.moment(target)
            return source_of(whole.source_text(target) or "") if entry and (reader.gm or not entry.secret) else ""
        case Described(who=who) if who <= len(reader.state.figures):
            figure = reader.state.figure(who)
            number = figure.hidden if outcome.secret else figure.about
        case Prepared(session=session):
            parts = overview._prep_parts(reader, session)
            return "\n\n".join(source_of(reader.source_text(each.number) or "") for each in parts)
        case Prefaced():
            moments = reader.session(outcome.filed or reader.state.session)
            number = max((each.number for each in moments if each.first(Prefaced)), default=0)
    moment = reader.moment(number)
    return source_of(reader.source_text(number) or "") if moment and not moment.struck else ""


def begun(campaign: Campaign, typed: str) -> tuple[str, str] | None:
    """The words and the text so far, if this is the start of a line that takes a text."""
    head, _, text = typed.partition(":")
    words = _words_for(campaign, head.strip()) if head.strip() and "\n" not in head.strip() else ""
    return (words, re.sub(f" *{PARAGRAPH} *", "\n\n", text).strip()) if words else None


def is_prose(campaign: Campaign, pasted: str) -> bool:
    """Whether the rows after a paste's first go on with its text, and are no lines of play."""
    first, *more = (row for row in pasted.splitlines() if row.strip())
    rows = more[:_LOOKED_AT]
    if any(_fence.OPENING.fullmatch(row.strip()) for row in rows[:1]):
        return False
    return first.rstrip().endswith(":") or 2 * sum(_is_a_line(campaign, row) for row in rows) < len(rows)


def _words_for(campaign: Campaign, head: str) -> str:
    if len(head) > limits.NAME * 2:
        return ""
    for words in (head, f"!{head}"):  # the editor shows the rule that stands in the way
        with suppress(Refusal):
            return tried(campaign, words).line.partition("\n")[0].removeprefix("" if words == head else "!")
    with suppress(Refusal):
        meant = campaign._understand(f"{head}: {_ANY_TEXT}").meant
        if meant and len(meant.outcomes) == 1 and meant.outcomes[0].text == _ANY_TEXT:
            return meant.lines[0].removesuffix(f": {_ANY_TEXT}")
    return ""


def _is_a_line(campaign: Campaign, row: str) -> bool:
    if _READS_AS_PROSE.match(row) or len(row) > limits.LINE:
        return False
    words = row.partition(":")[0].lstrip("! ").split()
    if words and stem(words[0]) in campaign.game.verbs and len(words) < 10:
        return True
    return len(words) < 10 and (any(map(str.isdigit, words)) or bool(campaign._understand(row).meant))
