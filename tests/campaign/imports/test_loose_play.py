"""`play --loose` reads a script as the entry line would."""

from datetime import UTC, datetime

import pytest

from campaign.campaign import Campaign
from campaign.imports import scripts
from rules.base.refusal import Refusal
from screens.table import draft
from tests.conftest import EVENINGS

TABLE = ["game syndicate: Notes", "seat Ana red boss", "seat Ben bruno", "seat Cleo ice", "seat Dev joe", "session"]


def lines_of(played):
    return [receipt.facts.line for receipt in played.receipts]


def play(*lines, name="Notes"):
    return scripts.play(name, "\n".join(lines).encode(), loose=True)


@pytest.mark.parametrize("script", sorted(EVENINGS.glob("*.txt")), ids=lambda path: path.stem)
def test_a_script_in_the_entry_language_means_the_same(script):
    strict, loose = (scripts.play(f"As {way}", script.read_bytes(), loose=way) for way in (False, True))
    assert lines_of(loose) == lines_of(strict)


def test_implied_steps_and_several_moves_are_logged_in_full():
    played = play(*TABLE, "Ice ran an inside job, six and 5.", "+1 rap ice; Joe gets a berry")
    assert lines_of(played)[len(TABLE) :] == ["story Ice", "lay", "inside 6 5", "set Ice rap +1", "set Joe berries +1"]


def test_a_slip_in_the_last_roll_is_mended():
    with Campaign.open(play(*TABLE, "bruno inside 6 4", "no, the 4 was a 5").path) as campaign:
        assert [moment.line for moment in campaign.reader(gm=True).latest(2)] == ["lay", "inside 6 5"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [("ice cameo", "`cameo Ice for` or `cameo Ice against`"), ("It rains on the docks", "start it with `note:`")],
)
def test_a_question_or_a_note_refuses_the_script_and_names_the_readings(typed, said):
    path = play(*TABLE, "story", "lay").path
    with pytest.raises(Refusal, match="Line 2") as refused:
        play("+1 rap ice", typed)
    assert said in refused.value.message
    with Campaign.open(path) as campaign:
        assert campaign.reader(gm=True).latest(1)[0].line == "lay"


@pytest.mark.parametrize("typed", ["Bruno inside 6 5", "veto ice", "joe loses a bulge then ice gets a rap", "oops"])
def test_the_entry_line_records_what_the_script_does(played, typed):
    by_hand, by_script = played(*TABLE, "story", "lay"), played(*TABLE, "story", "lay")
    by_hand.record_all(draft.read(by_hand, by_hand.reader(), typed).lines)
    by_script.record_all([typed], loose=True)
    assert by_hand.head > len(TABLE) + 2
    assert by_hand.digest == by_script.digest


def test_what_is_kept_between_keys_follows_the_campaign_and_the_clock(played):
    campaign = played(*TABLE)
    assert campaign._understand("Ice gives Joe a rap").meant is None
    with Campaign.open(campaign.path) as other:
        other.record("set ice rap 1")
    campaign.refresh()
    assert campaign._understand("Ice gives Joe a rap").meant.lines == ("give Ice 1 rap to Joe",)
    campaign.record("undo")
    assert campaign._understand("Ice gives Joe a rap").meant is None

    war = played("game war: Clocks")
    for minute in (0, 30):
        war.recorder.clock = lambda minute=minute: datetime(2026, 1, 9, 19, minute, tzinfo=UTC)
        assert war._understand("alarm in an hour").meant.lines == (f"alarm 2026-01-09T20{minute:02}00+0000",)


@pytest.mark.parametrize(
    "typed", ["Ice went inside, rolled six and 5, then Joe gets a berry", "Joe gives Ice a rap, since he lost the bet"]
)
def test_a_line_reads_the_same_key_by_key_as_all_at_once(played, typed):
    by_key, at_once = (played(*TABLE, "set joe rap 1") for _ in range(2))
    for end in range(1, len(typed)):
        by_key._understand(typed[:end])
    assert by_key._understand(typed).meant.lines == at_once._understand(typed).meant.lines
