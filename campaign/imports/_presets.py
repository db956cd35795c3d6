"""Presets: a table's options, trackers and house rules, on the shelf or in a small file for another GM."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from campaign.campaign import Campaign
from campaign.disk import files, paths
from campaign.disk.preferences import Shelf
from campaign.errors import Trouble
from campaign.imports import scripts
from rules import games
from rules.base import limits
from rules.base.refusal import Refusal, quoted
from rules.base.text import clean, counted, key
from rules.common._house_rules import consequence
from rules.common._house_rules.lines import line_for, refuse_unless_declaration
from rules.common._trackers import declaring
from rules.engine.decide import decide
from rules.engine.game import Game
from rules.model import _house_rules as house
from rules.model._trackers import in_use
from rules.parse import _fence, names
from rules.parse.tokens import split

SUFFIX = ".preset.txt"
_FIRST = re.compile(r"preset\s+(?P<game>[^:：]+)[:：]\s*(?P<name>.+)", re.IGNORECASE)


class Preset(NamedTuple):
    game: str
    name: str
    lines: tuple[str, ...]
    about: str = ""


class Draft(NamedTuple):
    """A campaign's own set-up, ready to be kept or shared."""

    preset: Preset
    secrets: int  # how many trackers and house rules are secret, whether or not the preset has them
    left_out: int  # those that are switched off, or name someone in this campaign


class Addition(NamedTuple):
    line: str
    secret: bool


def of(campaign: Campaign, name: str, *, secrets: bool) -> Draft:
    game, state = campaign.game, campaign.state
    changed = [option.key for option in game.options if game.option(state, option.key) != option.default]
    found = [Addition(f"rule {option} {game.option(state, option)}", False) for option in changed]
    trackers = {number: tracker for number, tracker in in_use(state) if not tracker.on}
    found += [Addition(declaring.line_for(state, number), tracker.secret) for number, tracker in trackers.items()]
    for _, rule in house.in_force(state):
        touched = {rule.tracker, *(word.tracker for word in rule.words)} - {0}
        if not rule.off and touched <= trackers.keys() and not consequence.needs_this_table(rule):
            found.append(Addition(line_for(state, rule), house.is_secret(state, rule)))
    left_out = len(changed) + len(in_use(state)) + len(house.in_force(state)) - len(found)
    lines = tuple(each.line for each in found if secrets or not each.secret)
    return Draft(Preset(game.key, names.checked(clean(name)), lines), sum(each.secret for each in found), left_out)


def left_out_notice(draft: Draft) -> str:
    said = f"Left out, as switched off or tied to a name in this campaign: {counted(draft.left_out, 'line')}."
    return said if draft.left_out else ""


def write(preset: Preset, path: Path, *, replace: bool = False) -> None:
    if not preset.lines:
        raise Refusal("There is nothing to share: no option is changed, and there is no public tracker or house rule.")
    if path.suffix.lower() == paths.SUFFIX:
        raise Refusal(f"{path.name} is a name for a campaign. Give the preset one that ends in {SUFFIX}.")
    if path.exists():
        try:
            read(path)
        except (Refusal, Trouble):
            raise Refusal(f"{path} exists and is no preset, so it is never replaced. Pick another name.") from None
    rows = (f"preset {preset.game}: {preset.name}", *preset.lines)
    files.write_whole(path, "".join(f"{row}\n" for row in rows), replace=replace)


def read(path: Path) -> Preset:
    if not path.is_file():
        raise Trouble(f"There is no preset at {path}. Give a file that was saved from the Rules screen.")
    if path.stat().st_size > limits.PRESET_BYTES:
        raise Trouble(f"{path.name} is too large for a preset, whose limit is {limits.PRESET_BYTES // 1000} kB.")
    return parsed(files.decode(files.read_limited(path, limits.PRESET_BYTES), path.name), path.name)


def parsed(text: str, source: str) -> Preset:
    lines = [line for _, line in scripts.numbered_lines(text)]
    if not lines or not (first := _FIRST.fullmatch(lines[0])):
        raise Refusal(f"{source} isn't a preset. A preset's first line is like `preset war: Our rules`.")
    if len(lines) == 1:
        raise Refusal(f"{source} has a preset's first line, and no option, tracker or house rule after it.")
    if len(lines) > limits.PRESET_LINES:
        raise Refusal(f"{source} has {len(lines):,} lines, and the limit is {limits.PRESET_LINES}. Split it in two.")
    under = (row.strip() for row in text.strip().splitlines()[1:])
    about = " ".join(row.lstrip("# ") for row in takewhile(lambda row: row.startswith("#"), under))
    return Preset(key(first["game"]), names.checked(first["name"]), tuple(lines[1:]), clean(about))


def keep(shelf: Shelf, campaign: Campaign, name: str) -> Draft:
    """The shelf is the GM's own, so it takes the secret ones too."""
    draft = of(campaign, name, secrets=True)
    lines = [line for line in draft.preset.lines if not line.startswith("rule ")]
    shelf.keep_preset(campaign.game.key, draft.preset.name, campaign.state.options, lines)
    return draft


def offered(shelf: Shelf, game: Game[Any]) -> dict[str, Preset]:
    """The game's own and the shelf's, by name. One from the shelf sets every option, also back to its default."""
    found = [parsed(text, game.title) for text in game._presets]
    for name, options in shelf.presets(game.key).items():
        wanted = (f"rule {option.key} {options.get(option.key, option.default)}" for option in game.options)
        found.append(Preset(game.key, name, (*wanted, *shelf._preset_lines(game.key, name))))
    return {preset.name: preset for preset in found}


def additions(campaign: Campaign, preset: Preset) -> list[Addition]:
    """The lines that this campaign doesn't have yet. If one of them is refused, the whole preset is."""
    if preset.game != campaign.game.key:
        theirs = f"`{preset.game}`" if preset.game in games.GAMES else f"{quoted(preset.game)}, which isn't one of ours"
        raise Refusal(
            f"{quoted(preset.name)} is a preset for another game: {theirs}. This campaign is `{campaign.game.key}`. "
            "To try it all the same, change the game in the file's first line."
        )
    return list(_new(campaign, preset))


def _new(campaign: Campaign, preset: Preset) -> Iterator[Addition]:
    game, state, context = campaign.game, campaign.state, campaign.context()._replace(consequence=1, unfolded=True)
    for line in preset.lines:
        try:
            refuse_unless_declaration(game, line)
            outcome = decide(game, state, line, context)
        except Refusal as refusal:
            if " already." in refusal.message:
                continue
            said = f"{quoted(line.splitlines()[0])} can't be loaded. {refusal.message} Nothing was loaded."
            raise Refusal(said) from refusal
        option = split(outcome.line).words[1].raw if outcome.move.verb == "rule" else ""
        if not option or game.option(state, option) != game.option(outcome.state, option):
            yield Addition(line, outcome.secret)
            state = outcome.state


def loading_line(added: list[Addition]) -> str:
    if not added:
        raise Refusal("This campaign has all that the preset holds, so nothing was loaded.")
    return _fence.fenced("load-preset", "\n".join(each.line for each in added))
