"""Rewriting a recap from the shell, and warning of rewritten paragraphs that are out of date."""

import shlex
import sys
import textwrap
from collections.abc import Collection, Sequence

import click

from campaign.campaign import Campaign
from campaign.disk import files, paths
from campaign.disk.paths import _expanded
from campaign.errors import Trouble, explained
from campaign.export._recap_draft import RecapDraft
from campaign.export._recap_source import plain_source
from campaign.pages import _outdated
from campaign.pages._rewriting._layout import Layout, Paragraph
from rules.base import limits
from rules.base.refusal import Refusal
from rules.model._session_keys import label
from screens.base import _external_editor
from screens.cli.shared import warn

_MOST_BYTES = 5 * limits.TEXT
_SHOWN = 3  # passages in a warning


def from_file(campaign: Campaign, session: int, length: str, file: str) -> None:
    draft = RecapDraft(campaign, session, length)
    name, path = "The text" if file == "-" else file, _expanded(file)
    with explained(path):
        if file != "-" and (path.is_dir() or not path.exists()):
            raise Trouble(f"There is no file at {file}. Give a Markdown file, or - for standard input.")
    data = sys.stdin.buffer.read(_MOST_BYTES + 1) if file == "-" else files.read_limited(path, _MOST_BYTES)
    source = files.decode(data, name) if data else ""
    if source.lstrip()[:14].lower().startswith(("<!doctype html", "%pdf-", "{\\rtf")):
        raise Refusal(f"{name} isn't Markdown. Save the recap with `-o recap.md`, and edit that.")
    _record(campaign, draft, draft.replace_all(source, name))


def in_editor(campaign: Campaign, session: int, length: str) -> None:
    draft = RecapDraft(campaign, session, length)
    edited = _external_editor.edit(draft.source())
    try:
        _record(campaign, draft, "" if edited is None else draft.replace_all(edited))
    except Refusal as refusal:
        if not edited:
            raise
        kept = paths.home() / "drafts" / f"{files.safe_name(campaign.state.name)} - session {label(draft.session)}.md"
        with explained(kept):
            kept.parent.mkdir(parents=True, exist_ok=True)
        files.write_whole(kept, edited.encode(), replace=True)
        raise Refusal(f"{refusal.message}\nWhat you wrote is in {kept}. Mend it there, and use --from.") from refusal


def review(campaign: Campaign, session: int) -> None:
    """Asks about each passage that is held back, in one session or in all."""
    sessions = list(_outdated.layouts(campaign.reader(), [max(session, 0)] if session else None))
    for number in sessions:
        left = 0
        while waiting := (draft := RecapDraft(campaign, number or -1)).layout.held()[left:]:
            warn(_both(draft.layout, waiting[0], blank=False))
            ways = click.Choice(["mine", "generated", "later"], case_sensitive=False)
            answer = click.prompt("Which do the players get?", type=ways, default="later", err=True)
            if answer != "later":
                campaign.record(draft.keep(waiting[0][0]) if answer == "mine" else draft.put_back(waiting[0][0]))
            left += answer == "later"
    if not sessions:
        warn("No rewritten paragraph is out of date.")


def warn_of_outdated(campaign: Campaign, sessions: Collection[int] | None = None) -> None:
    """Words that are kept from the players are blanked, since this may be piped along with their recap."""
    if not (layouts := _outdated.layouts(campaign.reader(), sessions)):
        return
    warn(_outdated.notice(layouts))
    passages = [(layout, passage) for layout in layouts.values() for passage in layout.held()]
    for layout, passage in passages[:_SHOWN]:
        warn(_both(layout, passage, blank=True))
    more = f"That is {_SHOWN} of {len(passages)}. " if len(passages) > _SHOWN else ""
    warn(f"\n{more}To choose, run: tablebook recap {shlex.quote(str(campaign.path))} --review")


def _both(layout: Layout, passage: Sequence[Paragraph], *, blank: bool) -> str:
    own = plain_source([block for each in passage if each.change for block in layout.blocks(each.change.text)])
    generated = plain_source([layout.generated[at].block for at in passage[0].homes])
    if blank:
        own = layout.gate.without_withdrawn(own, generated)
    own, generated = (textwrap.indent(text, "    ") for text in (own, generated or "(nothing)"))
    return f"\nSession {label(layout.gate.session)}. {passage[0].held}\n  Yours:\n{own}\n  Generated now:\n{generated}"


def _record(campaign: Campaign, draft: RecapDraft, line: str) -> None:
    if not line:
        warn(f"The recap of session {label(draft.session)} is unchanged, so nothing was recorded.")
    else:
        warn(f"{campaign.record(line)} `undo` takes that back.")
    warn_of_outdated(campaign, [draft.session])
