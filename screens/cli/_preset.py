"""Saving and loading a preset from the shell."""

from pathlib import Path

import click

from campaign.campaign import Campaign
from campaign.disk.paths import _expanded
from campaign.manage import library
from rules.base.refusal import Refusal, quoted
from rules.base.text import counted, key, listing
from screens.cli.shared import as_typed, campaign_argument, say, warn


@click.command()
@campaign_argument
@click.option("--load", metavar="FILE|NAME", help="Add a preset from a file, from the shelf, or one of the game's own.")
@click.option("--dry-run", is_flag=True, help="With --load, only show what it would add.")
@click.option("--save", metavar="FILE", type=click.Path(path_type=Path), help="Write a file for another GM.")
@click.option("--name", default="", help="What the saved preset is called. The campaign's name by default.")
@click.option("--secrets", is_flag=True, help="Put the secret trackers and house rules in the file too.")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@click.option("--shelve", metavar="NAME", help="Keep it on the shelf, for your other campaigns.")
def preset(
    campaign: str,
    load: str | None,
    dry_run: bool,
    save: Path | None,
    name: str,
    secrets: bool,
    force: bool,
    shelve: str | None,
) -> None:
    """List, save or load a campaign's options, trackers and house rules."""
    from campaign.disk.preferences import Shelf
    from campaign.imports import _presets

    if sum(each is not None for each in (load, save, shelve)) > 1 or (dry_run and load is None):
        raise click.UsageError("Give one of --load, --save and --shelve. --dry-run goes with --load.")
    with Campaign.open(library.find(campaign)) as opened:
        if load is not None:
            return _load(opened, load, dry_run)
        if shelve is not None:
            draft = _presets.keep(Shelf(), opened, as_typed(shelve))
            say(f"{draft.preset.name} is on the shelf.")
        elif save:
            draft = _presets.of(opened, as_typed(name) or opened.state.name, secrets=secrets)
            if draft.secrets:
                way = "in the file, for anyone to read" if secrets else "left out. --secrets puts them in"
                warn(f"Secret trackers and house rules ({draft.secrets}) are {way}.")
            _presets.write(draft.preset, _expanded(save), replace=force)
            say(f"Saved {counted(len(draft.preset.lines), 'line')} to {save}.")
        else:
            draft = _presets.of(opened, opened.state.name, secrets=secrets)
            say("\n".join(draft.preset.lines) or "No option is changed, and there is no tracker or house rule to show.")
    if notice := _presets.left_out_notice(draft):
        warn(notice)


def _load(campaign: Campaign, source: str, dry_run: bool) -> None:
    from campaign.disk.preferences import Shelf
    from campaign.imports import _presets

    path, named = _expanded(source), _presets.offered(Shelf(), campaign.game).values()
    known = None if path.is_file() else next((each for each in named if key(each.name) == key(as_typed(source))), None)
    if named and not known and not path.exists():
        names = listing((quoted(each.name) for each in named), "or")
        raise Refusal(f"There is no preset at {path}. Give a file that was saved from the Rules screen, or {names}.")
    chosen = known or _presets.read(path)
    if not (added := _presets.additions(campaign, chosen)):
        return say(f"This campaign has all that {chosen.name} holds.")
    if not dry_run:
        campaign.recorder.unfolded = True  # the shell is the GM's own
        campaign.record(_presets.loading_line(added))
    say(f"{chosen.name} {'would add' if dry_run else 'adds'}:")
    say("\n".join(f"  {each.line}" for each in added))
