from random import Random

import pytest
from msgspec import Struct

from campaign import snapshots
from campaign.campaign import Campaign
from campaign.check import check
from rules.patch import diff, evolve, revert
from tests.campaign.store import START, state


class Roll(Struct):
    gone: tuple[int, ...]


def kept(campaign):
    return campaign.db.execute("SELECT count(*), sum(length(state)) FROM snapshot").fetchone()


def test_snapshots_of_a_growing_state_take_room_in_step_with_the_log(played):
    campaign, random = played(*START), Random(1)
    for _ in range(10):
        campaign.record_all([f"extra {random.randbytes(100).hex()}" for _ in range(100)])
        assert campaign.timeline.snapshots.since_last() < snapshots.EVERY
    count, size = kept(campaign)
    assert 2 < count < 10
    assert size < 2 * snapshots.BYTES_AN_ENTRY * campaign.head
    campaign.record_all(["undo"] * 20)
    before = kept(campaign)
    campaign.record("undo")
    assert kept(campaign) == before
    assert campaign.timeline.snapshots.since_last() < snapshots.EVERY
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
