"""The commands that write recaps and exports."""

import codecs
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from campaign.campaign import Campaign
from campaign.disk.paths import _expanded
from campaign.manage import library
from rules.base.refusal import Refusal
from rules.model import _session_keys
from screens.cli.shared import campaign_argument, warn

_RECAPS = ("markdown", "text", "discord", "html", "pdf")
_EXPORTS = ("markdown", "text", "html", "pdf", "site", "obsidian", "csv", "script", "json")
_BY_SUFFIX = {".txt": "text", ".html": "html", ".htm": "html", ".pdf": "pdf", ".csv": "csv", ".json": "json"}
_SESSION = r"[-−]?[0-9]{1,9}(?:\.[0-9]{1,2})?[a-z]?"
_SESSION_ZERO = -1  # in a job, 0 asks for the latest


def _sessions(ctx: click.Context, param: click.Parameter, value: str | None) -> tuple[int, int]:
    if value is None:
        return 0, 0
    if not (found := re.fullmatch(rf"(?:({_SESSION})\s*(?:[-–]|\.\.)\s*)?({_SESSION})", value.strip())):
        raise click.BadParameter("give a session's number, such as 3, or a range, such as 3-5.")
    first, last = (0 if number is None else _session(number) for number in found.groups())
    return first, last


def _session(typed: str) -> int:
    """Only an imported session has a number such as -1, 7.5 or 3b."""
    if typed.isdecimal():
        return int(typed) or _SESSION_ZERO
    if imported := _session_keys.read(typed):
        return imported
    raise click.BadParameter("give a session's number, such as 3, or a range, such as 3-5.")


def _output_options(command: Callable[..., None]) -> Callable[..., None]:
    papers = click.Choice(["a4", "letter"], case_sensitive=False)
    options = [
        click.option("--gm", is_flag=True, help="The GM's version, with secrets and prep."),
        click.option("-o", "--output", metavar="PATH", help="Where to write it; - is standard output."),
        click.option("--force", is_flag=True, help="Replace a file that is in the way."),
        click.option("--clipboard", is_flag=True, help="Copy the text."),
        click.option("--paper", type=papers, default="a4", show_default=True, help="The size of a PDF's pages."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _format_option(choices: tuple[str, ...]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    kinds = click.Choice(choices, case_sensitive=False)
    return click.option("--format", "form", type=kinds, help="By default markdown, or what the -o name ends in.")


@click.command()
@campaign_argument
@click.option("--session", callback=_sessions, metavar="N[-M]", help="A session or a range. The latest by default.")
@_format_option(_RECAPS)
@click.option("--short/--full", default=None, help="Leave out the stories, or tell them. By default as the log says.")
@click.option("--edit", is_flag=True, help="Rewrite the session's recap in $VISUAL or $EDITOR.")
@click.option(
    "--from", "file", metavar="FILE", help="Make this Markdown file the session's recap; - is standard input."
)
@click.option("--review", is_flag=True, help="Choose between rewriting that is out of date and the generated words.")
@click.option("--generated", is_flag=True, help="Write the recap without your rewriting.")
@_output_options
def recap(campaign: str, session: tuple[int, int], form: str | None, short: bool | None, **options: Any) -> None:
    """Write the recap of a session, for the players unless --gm, or rewrite it."""
    length = "" if short is None else "short" if short else "full"
    edit, file, review = (options.pop(name, None) for name in ("edit", "file", "review"))
    if edit or review or file is not None:
        _check_rewriting(
            [edit, review, file is not None], session, options | {"format": form not in (None, "markdown")}
        )
        from screens.cli import _rewriting

        with Campaign.open(library.find(campaign)) as opened:
            if review:
                return _rewriting.review(opened, session[1])
            if edit:
                return _rewriting.in_editor(opened, session[1], length)
            return _rewriting.from_file(opened, session[1], length, file)
    form = form or _implied(options["output"], _RECAPS)
    _deliver(campaign, **options, what="recap", format=form, first=session[0], session=session[1], length=length)


def _check_rewriting(ways: list[bool], session: tuple[int, int], options: dict[str, Any]) -> None:
    if options["gm"]:
        raise Refusal("A rewritten recap goes to the players, so it starts from their version. Leave out --gm.")
    if session[0] not in (0, session[1]):
        raise click.UsageError("Each session is rewritten by itself. Give --session one number.")
    if sum(map(bool, ways)) > 1:
        raise click.UsageError("Use only one of --edit, --from and --review.")
    if given := [name for name in ("output", "clipboard", "format", "generated") if options.get(name)]:
        raise click.UsageError(f"--{given[0]} is for writing a recap out. Rewrite it first, then run `recap` again.")


@click.command()
@campaign_argument
@_format_option(_EXPORTS)
@click.option(
    "--only",
    type=click.Choice(["roll", "sheet", "sheets", "crib", "standings"], case_sensitive=False),
    help="The honour roll or line of succession; the war sheet; the characters' sheets; the crib; the standings (csv).",
)
@_output_options
def export(campaign: str, form: str | None, only: str | None, **options: Any) -> None:
    """Write the whole campaign, for the players unless --gm. The script and json formats always hold the secrets."""
    from campaign.export.jobs import FORMATS

    formats = FORMATS[only or "book"]
    if form and form not in formats:
        raise click.UsageError(f"--only {only} takes --format {'|'.join(formats)}.")
    form = form or ("csv" if only == "standings" else _implied(options["output"], formats))
    _deliver(campaign, **options, what=only or "book", format=form)


def _implied(output: str | None, formats: tuple[str, ...]) -> str:
    implied = _BY_SUFFIX.get(Path(output or "").suffix.lower(), "")
    return implied if implied in formats else "markdown"


def _deliver(campaign: str, output: str | None, force: bool, clipboard: bool, **fields: Any) -> None:
    from campaign.export import csv_tables
    from campaign.export import jobs as exports
    from screens.cli import _rewriting

    job = exports.Job(**fields)
    if clipboard and (output or job.format in exports.FILES_ONLY):
        raise click.UsageError("--clipboard takes a text format, and no -o.")
    with Campaign.open(library.find(campaign)) as opened:
        _rewriting.warn_of_outdated(opened, exports._sessions_told(opened, job))
        if clipboard:
            in_parts = job.format == "discord"
            _copy(exports.discord_parts(opened, job) if in_parts else [exports.render_text(opened, job)])
            return
        if output == "-" or not (output or job.format in exports.FILES_ONLY):
            encoding = csv_tables.ENCODING if job.format == "csv" else "utf-8"
            sys.stdout.buffer.writelines(codecs.iterencode(exports.chunks(opened, job), encoding))
            sys.stdout.buffer.flush()
            return
        path = _expanded(output or exports.default_name(opened, job))
        with _progress() as progress:
            warnings = exports.write(opened, job, path, replace=force, progress=progress)
    for warning in warnings:
        warn(warning)
    if not output or sys.stderr.isatty():
        warn(f"Written to {path}")


def _copy(parts: list[str]) -> None:
    from campaign.export import clipboard

    if len(parts) > 1 and not sys.stdin.isatty():
        raise Refusal(f"The recap has {len(parts)} parts, to copy one by one. Run this in a terminal, or use -o FILE.")
    for number, part in enumerate(parts, 1):
        if not clipboard.copy(part):
            raise Refusal(clipboard.WAY_OUT)
        if number < len(parts):
            click.pause(f"Part {number} of {len(parts)} is copied. Paste it, then press a key for the next.", err=True)
    warn("Copied." if len(parts) == 1 else "The last part is copied.")


@contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    """A percentage that rewrites itself, where someone is watching."""
    shown = ""

    def show(done: int, total: int) -> None:
        nonlocal shown
        if sys.stderr.isatty() and (now := f"Writing… {done / max(total, 1):.0%}") != shown:
            shown = now
            click.echo(f"\r{now} ", nl=False, err=True)

    try:
        yield show
    finally:
        if shown:
            click.echo(f"\r{' ' * 16}\r", nl=False, err=True)


COMMANDS: list[click.Command] = [recap, export]
