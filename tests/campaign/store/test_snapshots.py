import zlib
from random import Random

import msgspec
import pytest
from msgspec import Struct

from campaign.campaign import Campaign
from campaign.errors import Unreadable
from campaign.safety.check import check, rebuild
from campaign.store import database, snapshot_codec, snapshots
from rules.model.patch import diff, evolve, revert
from tests.support.campaigns import START, state


class Roll(Struct):
    gone: tuple[int, ...]


def kept(campaign):
    """How many snapshots there are, how many parts, and the bytes of both."""
    sizes = [
        campaign.entries.db.execute(f"SELECT count(*), total(length({column})) FROM {table}").fetchone()
        for table, column in (("snapshot", "state"), ("part", "items"))
    ]
    return sizes[0][0], sizes[1][0], sizes[0][1] + sizes[1][1]


def extras(count, seed=1):
    random = Random(seed)
    return [f"extra x{random.randbytes(50).hex()}" for _ in range(count)]


def test_snapshots_of_a_growing_state_take_room_in_step_with_the_log(played):
    campaign = played(*START)
    for seed in range(10):
        campaign.record_all(extras(100, seed))
        assert campaign.entries.snapshots.since_last() < snapshots.EVERY
    count, parts, size = kept(campaign)
    assert (count, parts) == (10, 1000 // snapshot_codec.PART)
    assert size < 2 * len(msgspec.json.encode(campaign.state))
    campaign.record_all(["undo"] * 20)
    before = kept(campaign)
    campaign.record("undo")
    assert kept(campaign) == before
    assert campaign.entries.snapshots.since_last() < snapshots.EVERY
    assert (state(campaign.path), check(campaign.path)) == (campaign.state, [])


def test_a_past_state_keeps_its_own_version_of_a_part_that_changed_later(played):
    campaign = played(*START, "extra Kyle", *extras(200), "session", "rename Kyle: Lyle", *extras(200, 2))
    with Campaign.open(campaign.path) as fresh:
        names = [{each.name for each in at.figures} for at in (fresh.reader(gm=True).state_after(1), fresh.state)]
    assert [each & {"Kyle", "Lyle"} for each in names] == [{"Kyle"}, {"Lyle"}]


def test_parts_go_with_the_snapshots_that_brought_them_and_come_back(played):
    campaign = played(*START, *extras(300))
    campaign.record_all(["undo"] * 250)
    assert kept(campaign)[:2] == (0, 0)
    campaign.record_all(["redo"] * 250)
    assert (state(campaign.path), check(campaign.path)) == (campaign.state, [])


def test_parts_from_a_rehearsal_are_not_taken_for_stored(played):
    campaign = played(*START)
    campaign.record_all(extras(200), rehearse=True)
    campaign.record_all(extras(200))
    assert (state(campaign.path), check(campaign.path)) == (campaign.state, [])


@pytest.mark.parametrize("leftovers", ["DROP TABLE part", "UPDATE part SET place = 1 << 60"])
def test_a_file_with_whole_snapshots_is_read_untouched_and_plays_on(played, leftovers):
    campaign = played(*START, *extras(200))
    for (place,) in campaign.entries.db.execute("SELECT place FROM snapshot").fetchall():
        whole = zlib.compress(msgspec.json.encode(campaign.entries.state_at(place)))
        campaign.entries.db.execute("UPDATE snapshot SET state = ? WHERE place = ?", (whole, place))
    campaign.entries.db.executescript(f"{leftovers}; UPDATE meta SET value = '1' WHERE key = 'caches'")
    stored = campaign.path.read_bytes()
    assert (state(campaign.path), check(campaign.path), campaign.path.read_bytes()) == (campaign.state, [], stored)
    with Campaign.open(campaign.path) as later:
        later.record_all([*["undo"] * 10, *extras(250, 2), *["undo"] * 60])
        assert database.meta(later.entries.db, "caches") == database.CACHES
        assert (state(later.path), check(later.path)) == (later.state, [])


@pytest.mark.parametrize(
    "damage",
    ["DELETE FROM part", "DROP TABLE part", "UPDATE part SET items = CAST(replace(items, 'Bruno', 'Brune') AS BLOB)"],
)
def test_a_damaged_part_is_refused_found_and_rebuilt(played, damage):
    campaign = played(*START, *extras(200))
    campaign.entries.db.execute(damage)
    with pytest.raises(Unreadable):
        Campaign.open(campaign.path)
    assert ["snapshot" in problem for problem in check(campaign.path)] == [True]
    rebuild(campaign.path)
    assert (state(campaign.path), check(campaign.path)) == (campaign.state, [])


def test_a_known_state_is_not_trusted_once_another_window_has_written(played):
    campaign = played(*START, "set bruno bulge 1", "session")
    reader = campaign.reader()
    assert reader.state_after(1).players[0].bulge == 1
    with Campaign.open(campaign.path) as other:
        other.record("replace 6: set bruno bulge 4")
    assert reader.state_after(1).players[0].bulge == 4


@pytest.mark.parametrize(
    ("new", "patch"),
    [
        ((*range(500), 7), [(("gone", "500:"), (), (7,))]),
        (tuple(range(499)), [(("gone", "499:"), (499,), ())]),
        ((*range(498), 7, 499), [(("gone", "498:"), (498, 499), (7, 499))]),
    ],
)
def test_a_patch_holds_only_the_changed_end_of_a_long_list(new, patch):
    before, after = Roll(tuple(range(500))), Roll(new)
    assert diff(before, after) == patch
    assert (evolve(before, patch), revert(after, patch)) == (after, before)
