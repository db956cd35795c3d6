from random import Random

from campaign import snapshots
from campaign.campaign import Campaign
from campaign.check import check
from tests.campaign.store import START, state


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
    assert campaign.timeline.snapshots.since_last() < snapshots.EVERY
    assert (state(campaign.path), check(campaign.path)) == (campaign.state, [])


def test_a_known_state_is_not_trusted_once_another_window_has_written(played):
    campaign = played(*START, "set bruno bulge 1", "session")
    reader = campaign.reader()
    assert reader.state_after(1).players[0].bulge == 1
    with Campaign.open(campaign.path) as other:
        other.record("replace 6: set bruno bulge 4")
    assert reader.state_after(1).players[0].bulge == 4
