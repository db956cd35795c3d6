"""What the phones say of play. The browser's own tests are in tests/browser."""

import pytest

from campaign._sharing.pages import Pages
from campaign._sharing.visitor import Visitor
from campaign.document._live import Count, Meter
from campaign.pages._web._live import LivePages
from tests.conftest import EVENINGS, evening
from tests.support.outputs import Shown

SYNDICATE = ("game syndicate: Trial", "seat Ana red", "seat Ben bruno", "seat Cleo ice", "session")
FREEFORM = ("game freeform: Trial", "seat Ana Roy", "seat Ben Sam", "session")


def live(campaign):
    return LivePages(campaign.reader(links=True), {})


@pytest.mark.parametrize("name", sorted(path.stem for path in EVENINGS.glob("*.txt")))
def test_every_seat_has_its_page_after_every_line_and_is_never_told_what_to_type(played, name):
    first, *lines = (line for line in evening(name).splitlines() if line.strip() and line[0] != "#")
    campaign = played(first)
    for line in lines:
        campaign.record(line)
        pages, state = Pages(campaign.reader(links=True)), campaign.state
        for seat in state.seats:
            parts = pages.parts("", Visitor(status="confirmed", person=seat.person))
            assert Shown(parts["me"]).values("data-person") == [state.called(seat.person)]
            assert not any(words in parts["turn"] for words in ("Type ", "Record ", "name it", "clean up")), line


def test_an_angle_succeeds_on_five_or_more(played):
    campaign = played(*SYNDICATE, "story: Ten barrels", "lay")
    angles = live(campaign).own_page(campaign.state.seats[1]).options[0].options
    assert len(angles) >= 6
    for angle in angles:
        sides = int(angle.label.rpartition(", d")[2])
        assert angle.chance == pytest.approx((sides - 4) / sides)


def test_trackers_are_on_their_holders_tiles_and_the_rest_on_the_board(played):
    declared = ("counter Wounds each", "condition Shaken each", "countdown Doom 4 each", "countdown Winter 3")
    board = live(played(*FREEFORM, *declared, "tick winter", "set sam shaken on", "set roy wounds +2")).board()
    roy, sam = board.tiles
    assert (roy.counts, roy.lesser, roy.conditions) == ([Count("Wounds", 2, 2)], ["Doom 0 of 4"], [])
    assert (sam.counts, sam.conditions) == ([Count("Wounds", 0)], ["Shaken"])
    assert board.meters == [Meter("Winter", "1 of 3", ["on", "off", "off"])]


def test_a_freeform_result_stays_until_the_next_scene(played):
    campaign = played(*FREEFORM, "scene: The ford", "result Sam partial: The rope holds.", "note: Rain.")
    board = live(campaign).board()
    assert (board.turn, board.stake.text, board.result.verdict) == ("Scene 1", "The ford", "The rope holds.")
    campaign.record("scene: The mill")
    assert live(campaign).board().result is None
    assert "Partial: The rope holds." in str(live(campaign).own_page(campaign.state.seats[1]).blocks)


@pytest.mark.parametrize(
    "lines",
    [FREEFORM, ("game war: Trial", "seat Cleo foe", "seat Ana", "seat Ben", "trooper Ben: Sam", "session", "!mission")],
    ids=["freeform", "war"],
)
def test_a_player_whose_character_has_died_is_told_so(played, lines):
    campaign = played(*lines, "dies Sam")
    told = {tile.name: tile.lesser for tile in Pages(campaign.reader(links=True))._live.board().tiles}
    assert told["Ben"] == ["Last played Sam (dead)"] and not told.get("Ana")
