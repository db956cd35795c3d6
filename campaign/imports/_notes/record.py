"""Carrying out a plan: all of it or none, as one step of undo."""

from pathlib import Path
from typing import NamedTuple

from campaign.campaign import Campaign
from campaign.errors import explained
from campaign.imports._notes import earlier, wording
from campaign.imports._notes.earlier import Earlier
from campaign.imports._notes.lines import Lines
from campaign.imports._notes.plan import Choices, Plan, Planner
from campaign.manage import library
from campaign.progress import Progress, quietly
from campaign.store import search_index
from campaign.write import _as_one
from rules.base.refusal import Refusal
from rules.common._importing import NotesImported
from rules.parse import names

DEFAULT_GAME = "freeform"


class Target(NamedTuple):
    """The campaign that notes go into."""

    name: str
    path: Path | None  # None if it is still to be made
    game: str = DEFAULT_GAME


def target(name: str, game: str = "") -> Target:
    path = library.find(name, must_exist=False)
    with explained(path):
        exists = path.exists()
    if not exists:
        names.checked(name)
        return Target(name, None, game or DEFAULT_GAME)
    with Campaign.peek(path) as campaign:
        if game and game != campaign.game.key:
            raise Refusal(f"{name} is a {campaign.game.key} campaign already. Leave out --game, or give a new name.")
        return Target(name, path, campaign.game.key)


def held_by(target: Target) -> Earlier:
    if not target.path:
        return Earlier()
    with Campaign.peek(target.path) as campaign:
        return earlier.of(campaign)


def record(planner: Planner, choices: Choices, target: Target, progress: Progress = quietly) -> tuple[Path, Plan]:
    """The plan is made again under the write lock, since another window may have written meanwhile."""
    if target.path:
        with Campaign.open(target.path) as campaign:
            campaign.refresh()
            with campaign._watcher.writing():
                return target.path, _write(campaign, planner, choices, progress)
    path = library.vacant(target.name)
    with Campaign.building(path, target.game) as campaign:
        campaign.recorder.write(f"game {target.game}: {path.stem if library.is_path(target.name) else target.name}")
        plan = _write(campaign, planner, choices, progress)
    return path, plan


def _write(campaign: Campaign, planner: Planner, choices: Choices, progress: Progress) -> Plan:
    planner.earlier = earlier.of(campaign)
    plan = planner.plan(choices)
    if count := len(plan.written):
        lines = Lines(plan, campaign.entries._pictures.add).all(progress)
        _as_one.write(
            campaign.recorder, lines, "import notes", NotesImported(0, "import", "", count, made=wording.made(plan))
        )
        search_index.merge(campaign.recorder.db)
    return plan
