"""The commands that keep a campaign safe."""

from pathlib import Path
from typing import Any

import click

from campaign.disk.paths import _expanded
from campaign.manage import library
from campaign.safety import backups
from rules.base.refusal import Refusal
from rules.base.text import counted
from rules.games import GAMES
from screens.cli.shared import campaign_argument, say, warn


@click.command()
@campaign_argument
@click.option("--rebuild", is_flag=True, help="Make the snapshots and the indexes again, from the log.")
@click.option("--salvage", is_flag=True, help="Save every entry that can be read into a new campaign.")
def check(campaign: str, rebuild: bool, salvage: bool) -> None:
    """Verify the file, and that all derived data agrees with the log."""
    from campaign.manage import restore as restoring
    from campaign.safety import check

    if rebuild and salvage:
        raise click.UsageError("Use --rebuild or --salvage, not both.")
    path = restoring.find(campaign)
    if salvage:
        return _salvage(path)
    if rebuild:
        check.rebuild(path)
    if problems := check.check(path):
        raise Refusal("\n".join(problems))
    verdict = "rebuilt and sound" if rebuild else "sound"
    say(f"{path.name} is {verdict}: the log is whole, and all that is derived agrees with it.")


@click.command()
@campaign_argument
@click.option("--list", "listing", is_flag=True, help="List the backups, and take none.")
@click.option("--folder", type=click.Path(path_type=Path), metavar="DIR", help="Keep all backups here from now on.")
def backup(campaign: str, listing: bool, folder: Path | None) -> None:
    """Take a verified backup, which is never thinned away."""
    from campaign.disk.preferences import Shelf
    from campaign.manage import restore as restoring

    path = restoring.find(campaign)
    folder = folder and _expanded(folder).absolute()
    if not listing:
        say(f"Backed up to {backups.take(path, into=folder and folder / backups.folder(path).name).path}")
    if folder:
        shelf = Shelf()
        shelf.prefer(backup_folder=str(folder))
        say(f"All backups now go to {folder}")
        for notice in shelf.notices:
            warn(notice)
    if listing:
        _list(path)


@click.command()
@campaign_argument
@click.argument("which", metavar="[BACKUP]", required=False)
def restore(campaign: str, which: str | None) -> None:
    """Put a backup in a campaign's place, and keep what it replaces.

    BACKUP is a number from the list, `latest`, or a path. Without it, the backups are listed.
    """
    from campaign.manage import restore as restoring

    by_path = which and library.is_path(which)
    path = library.find(campaign, must_exist=False) if by_path else restoring.find(campaign)
    if which is None:
        if _list(path):
            say("Nothing was restored. Add a backup's number to the command, or `latest`.")
        return
    kept = restoring.restore(path, restoring.chosen(path, which))
    say(f"Restored {path.name}: {_holds(path)}")
    if kept:
        say(f"What it replaced is kept as {kept}")


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@campaign_argument
@click.option("--game", type=click.Choice(list(GAMES)), help="The game of a new campaign. Freeform by default.")
@click.option("--dry-run", is_flag=True, help="Show what each file would become, and record nothing.")
@click.option(
    "--as", "kinds", multiple=True, metavar="PATTERN=KIND", help="Make these a session, person, place, faction or lore."
)
@click.option("--secret", multiple=True, metavar="PATTERN", help="Keep these files or folders for the GM.")
@click.option("--public", multiple=True, metavar="PATTERN", help="Share these, apart from passages marked for the GM.")
@click.option("--skip", multiple=True, metavar="PATTERN", help="Leave these out.")
@click.option("--dates", type=click.Choice(["dmy", "mdy"]), help="Whether 01/02/2024 has the day or the month first.")
@click.option("-y", "--yes", is_flag=True, help="Don't ask before importing.")
def import_json(file: Path, campaign: str, **options: Any) -> None:
    """Bring in old notes, or make a new campaign from a JSON export.

    Notes are a folder, a .zip, or one Markdown, text or .docx file with a heading for each session. They are added to
    CAMPAIGN if it exists. One undo takes them all back, and importing again adds only what is new or changed.
    """
    from campaign.imports import json_copy
    from campaign.imports._notes.files import are_notes

    if are_notes(file):
        from screens.cli import _import_notes

        return _import_notes.run(file, campaign, **options)
    if any(value for name, value in options.items() if name != "yes"):
        raise Refusal(f"{file} isn't a folder, a .zip or a document of notes. A JSON export takes no options.")
    path = json_copy.import_json(file, campaign)
    say(f"Imported into {path}: {_holds(path)}")


def _salvage(path: Path) -> None:
    from campaign.manage import salvage

    done = salvage.salvage(path)
    say(f"Saved {counted(done.saved, 'entry')} into {done.path}: {_holds(done.path)}")
    if done.lost:
        say(f"Lost: at least {counted(done.lost, 'entry')}. Search the new campaign for “salvaged” to find any gaps.")
    say(f"{path.name} is left as it was.")


def _list(path: Path) -> bool:
    listed = backups.listed(path)
    for number, each in enumerate(listed, 1):
        say(f"{number:>3}  {each.taken:%Y-%m-%d %H:%M}  {each.reason:<17}  {_holds(each.path)}")
    places = " and ".join(dict.fromkeys(str(each.path.parent) for each in listed))
    say(f"They are in {places}" if listed else f"{path.stem} has no backups in {backups.folder(path)}")
    return bool(listed)


def _holds(path: Path) -> str:
    from campaign.manage import restore as restoring

    card = restoring.holds(path)
    session = f"session {card.sessions} ({card.last or 'undated'})" if card.last or card.sessions else "not begun"
    return card.problem or f"{card.name}, {counted(card.entries, 'entry')}, {session}, {card.standing}"


COMMANDS: list[click.Command] = [check, backup, restore, import_json]
