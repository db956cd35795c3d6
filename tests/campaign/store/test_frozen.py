import json
import shutil

import pytest

from campaign.campaign import Campaign
from campaign.safety import check
from campaign.store import database
from tests.frozen.make import HERE, contents
from tests.support.campaigns import cli, texts

FROZEN = [f"format-{version}-{game}" for version in range(1, database.FORMAT + 1) for game in ("syndicate", "war")]
FROZEN += [f"format-{version}-freeform" for version in range(2, database.FORMAT + 1)]


def narrowed(found, expected):
    """A later version may add keys to the state."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: narrowed(found[key], expected[key]) for key in expected if key in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(narrowed, found, expected))
    return found


@pytest.mark.parametrize("name", FROZEN)
def test_a_frozen_campaign_opens_as_it_was_and_plays_on(name, tmp_path):
    path = shutil.copyfile(HERE / f"{name}.tablebook", tmp_path / "Frozen.tablebook")
    expected = json.loads((HERE / f"{name}.json").read_bytes())
    for _ in ("as it is stored", "rebuilt from its log"):
        with Campaign.open(path) as campaign:
            assert narrowed(json.loads(json.dumps(contents(campaign))), expected) == expected
        check.rebuild(path)
    assert texts(path, gm=False)[-3:] == ["Zoë 李 kept both keys.", "O’Dell saw it.", "Late."]
    assert "Redone: Undone, and waiting" in cli("play", path, "-", text="redo")
    assert "Only the GM knows." in cli("recap", path, "--gm")
    assert check.check(path) == []


def test_a_tables_own_rules_ties_notes_and_recap_are_kept(tmp_path):
    path = shutil.copyfile(HERE / "format-2-freeform.tablebook", tmp_path / "Frozen.tablebook")
    cli("play", path, "-", text="scene\nresult Sam lost")
    trackers = json.loads(cli("show", path, "--json"))["trackers"]
    assert (trackers["Racket"], trackers["Scars"]["Sam"], trackers["Flood"]) == (2, 2, 1)
    players, gm = cli("export", path), cli("export", path, "--gm")
    for public in ("Sam pays for it.", "owes him a mule", "Ferrymen", "Session -1", "Keeps bees.", "*much* wider"):
        assert public in players
    for secret in ("Treason", "her sister", "She lied."):
        assert secret in gm
        assert secret not in players
