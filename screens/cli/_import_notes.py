"""`tablebook import`, where it is given notes."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path

import click

from campaign.imports._notes import reading, record, wording
from campaign.imports._notes.plan import SKIPPED, UNCHANGED, Choices, Plan, Planner
from campaign.imports._notes.reading import Source
from campaign.imports._notes.text.vocabulary import KINDS, without_id
from campaign.progress import Progress
from rules.base.refusal import Refusal, quoted
from rules.base.text import capital, listing
from screens.cli.shared import as_typed, say, warn


def run(
    path: Path,
    campaign: str,
    *,
    game: str | None,
    dry_run: bool,
    kinds: Sequence[str],
    secret: Sequence[str],
    public: Sequence[str],
    skip: Sequence[str],
    dates: str | None,
    yes: bool,
) -> None:
    target = record.target(campaign, game or "")
    with _bar("Reading") as progress:
        source = reading.read(path, progress)
    choices = Choices(dates=dates or "", skip=set(_matching(source, skip)))
    choices.secret = dict.fromkeys(_matching(source, public), False) | dict.fromkeys(_matching(source, secret), True)
    for pattern, _, kind in (each.rpartition("=") for each in kinds):
        if not pattern or kind.lower() not in KINDS:
            raise click.UsageError(f"--as takes PATTERN=KIND, where KIND is {listing(KINDS, 'or')}.")
        choices.kinds |= dict.fromkeys(_matching(source, [pattern]), kind.lower())
    planner = Planner(source, record.held_by(target))
    plan = planner.plan(choices)
    _show(plan)
    into = campaign if target.path else f"{campaign}, a new {target.game} campaign"
    say(f"\n{capital(wording.made(plan))} for {into}." + (f" Files: {left}." if (left := wording.left(plan)) else ""))
    for remark in plan.remarks:
        say(remark + (" --dates dmy or --dates mdy settles it." if "ambiguous" in remark else ""))
    if dry_run or not plan.written:
        how = " --as, --secret, --public and --skip change the plan." if plan.written else ""
        return say(f"Nothing was recorded.{how}")
    if not yes and sys.stdin.isatty() and sys.stdout.isatty() and not click.confirm("Import it?", default=True):
        return say("Nothing was recorded.")
    listed = plan.skipped
    with _bar("Importing") as progress:
        file, plan = record.record(planner, choices, target, progress)
    for name, why in plan.skipped.items():
        if name not in listed:
            warn(f"Skipped {name}: {why}.")
    return say(f"Imported into {file}. One `undo` takes it all back.")


def _matching(source: Source, patterns: Sequence[str]) -> Iterator[str]:
    """A pattern is a file's or a folder's name or path, and may hold * and ?."""
    for typed in patterns:
        pattern = (
            without_id(as_typed(typed)).replace("\\", "/").strip("/").removeprefix("./").casefold().replace("[", "[[]")
        )
        forms = [f"*/{pattern}{end}" for end in ("", "/*", ".*", " › *")] + [f"* › {pattern}"]
        shown = {note.path: f"/{without_id(note.path).casefold()}" for note in source.notes}
        if not (found := [path for path in shown if any(fnmatchcase(shown[path], form) for form in forms)]):
            raise Refusal(f"No note matches {quoted(typed)}. Nothing was imported. --dry-run lists their paths.")
        yield from found


def _show(plan: Plan) -> None:
    rows = []
    for item in plan.items:
        what = item.status if item.status in (SKIPPED, UNCHANGED) else item.kind
        details = "; ".join(wording.details(plan, item)) if item.status != UNCHANGED else ""
        made = "" if item.status == SKIPPED else f" → {wording.becomes(item)}"
        rows.append(f"{what:<9} {without_id(item.note.path)}{made}" + (f"  ({details})" if details else ""))
    say("\n".join([*rows, *(f"{SKIPPED:<9} {without_id(path)}  ({why})" for path, why in plan.skipped.items())]))


@contextmanager
def _bar(label: str) -> Iterator[Progress]:
    """Shown only where someone is watching."""
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=100, label=f"{label:<9}", file=sys.stderr, hidden=hidden, show_eta=False) as bar:

        def show(done: int, total: int) -> None:
            bar.update(100 * done // max(total, 1) - bar.pos)

        yield show
        show(1, 1)
