import pytest

from campaign.safety.check import check
from tests.conftest import EVENINGS, evening
from tests.support.campaigns import rows, state
from tests.support.checkpoints import assert_holds, play_evening

NAMES = sorted(path.stem for path in EVENINGS.glob("*.txt"))


@pytest.mark.parametrize("name", NAMES)
def test_an_evening_holds_at_every_checkpoint(name):
    text = evening(name)
    path, held = play_evening(text)
    assert held == text.count("\n#=") + text.count("\n#x") > 20
    assert check(path) == []


def test_a_wrong_checkpoint_is_noticed():
    assert_holds({"boss": {"wine": 3}, "story": None}, "boss/ wine=3")
    with pytest.raises(AssertionError):
        assert_holds({"boss": {"wine": 3}}, "boss/ wine=4")


@pytest.mark.parametrize("name", NAMES)
def test_undo_after_a_restart_walks_back_through_every_death_succession_and_session(played, name):
    first, *lines = [line for line in evening(name).splitlines() if line and not line.startswith("#")]
    campaign = played(first)
    past, future = [], []
    for line in lines:
        before, receipt = campaign.state, campaign.record(line)
        if receipt.kind == "undo":
            future.append(past.pop())
        else:
            past.append(future.pop() if receipt.kind == "redo" else (before, receipt))
    end, written = campaign.state, rows(campaign.path)
    for before, receipt in reversed(past):
        with campaign.open(campaign.path) as restarted:
            undone = restarted.record("undo")
            assert (restarted.state, undone.facts) == (before, receipt.facts)
            assert str(undone).startswith("Undone: ")
    campaign.record_all(["redo"] * len(past))
    assert campaign.state == end == state(campaign.path)
    assert rows(campaign.path)[: len(written)] == written
