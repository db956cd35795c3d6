"""`tablebook write`: a long text, from the GM's own editor or from a file."""

import sys
from pathlib import Path

import click

from campaign.campaign import Campaign
from campaign.disk import files
from campaign.manage import library
from rules.base import limits
from rules.base.refusal import Refusal
from screens.cli.shared import as_typed, campaign_argument, say, warn

_MOST_BYTES = limits.TEXT * 5  # no text within the limit takes more, in any encoding


@click.command()
@campaign_argument
@click.argument("words", nargs=-1)
@click.option("--from", "source", metavar="FILE", help="Take the Markdown from a file (- for standard input).")
def write(campaign: str, words: tuple[str, ...], source: str | None) -> None:
    """Write a long text as Markdown, in $VISUAL or $EDITOR.

    WORDS are those before a line's colon: note (the default), secret, prep, foreword, story Ana, about Kyle, edit 12.
    """
    from campaign.disk._drafts import Draft
    from screens.base import _external_editor, _long_lines

    head = " ".join(map(as_typed, words)) or "note"
    with Campaign.open(library.find(campaign)) as opened:
        head = _long_lines.tried(opened, head).line.partition("\n")[0]  # refused before any of it is written
        if source:
            text = files.decode(_read(source), source)
            if not text.strip():
                raise Refusal(f"{source} is empty, so nothing was recorded.")
            return _record(opened, _long_lines.line_for(head, text))
        drafts, key = _long_lines.drafts_of(opened), _long_lines.draft_key(opened, head, resumes=True)
        draft = drafts.get(key)
        start = draft.text if draft else _long_lines.replaced_text(opened, opened.reader(gm=True), head)
        if not (edited := _external_editor.edit(start)):
            kept = " The draft is still kept." if draft else ""
            return warn(f"The text is empty or unchanged, so nothing was recorded.{kept}")
        drafts.keep(Draft(key, edited, head))
        try:
            _record(opened, _long_lines.line_for(head, edited))
        except Refusal as refusal:
            raise Refusal(f"{refusal.message} The text is kept as a draft, and the same command opens it.") from refusal
        drafts.discard(key)


def _read(source: str) -> bytes:
    if source != "-":
        return files.read_limited(Path(source), _MOST_BYTES)
    data = sys.stdin.buffer.read(_MOST_BYTES + 1)
    files.refuse_oversize("The text", len(data), _MOST_BYTES)
    return data


def _record(campaign: Campaign, line: str) -> None:
    receipt = campaign.record(line)
    say(f"{receipt.facts.number:>4}  {receipt}")
