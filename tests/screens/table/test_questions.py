"""Where the app asks, or parts an answer, instead of guessing."""

import pytest

from screens.table import draft
from tests.screens.conftest import running

STORY = ("game syndicate: Outfit", "seat Ana red", "seat Ben bruno", "seat Cy fin", "story", "lay", "inside 6")
WAR = ("game war: Mud", "seat Ana", "seat Ben", "seat Cy", "trooper Ben: Roy", "trooper Cy: Sam", "mission")


@pytest.mark.parametrize(
    ("keys", "line"), [(["1"], "wrap"), (["2"], "end session"), (["enter"], "wrap"), (["down", "enter"], "end session")]
)
async def test_a_bare_end_asks_and_one_pick_answers(played, keys, line):
    campaign = played(*STORY)
    async with running(campaign) as gm:
        await gm.enter("end")
        gm.sees("the story", "the session")
        assert campaign.head == len(STORY)
        await gm.press(*keys)
        assert campaign.reader(gm=True).latest(1)[0].line == line


@pytest.mark.parametrize(
    ("lines", "offered"),
    [
        (WAR, ["endgame", "cleanup", "end session"]),
        ((*WAR, "go roy valour won"), ["conflict won", "conflict lost", "end session"]),
        (STORY[:-2], ["pass", "end session"]),
    ],
)
def test_what_a_bare_end_offers(played, lines, offered):
    campaign = played(*lines)
    assert [chip.line for chip in draft.read(campaign, campaign.reader(), "end").chips] == offered


def test_a_bare_end_closes_the_session_between_stories_and_in_a_script(played):
    campaign = played(*STORY, "end", "session", "wrap")
    assert campaign.state.session == 2
    assert draft.read(campaign, campaign.reader(), "end").outcome.line == "end session"


@pytest.mark.parametrize(
    ("game", "answers", "people"),
    [
        ("war", ["house", 'Bob, Cy; Mary Ann, and "Di, Jr"'], ["Bob", "Cy", "Mary Ann", "Di, Jr"]),
        ("syndicate", ["Bob and Sandy", "red", "bruno"], ["Bob", "Sandy"]),
    ],
)
async def test_several_names_at_set_up_are_several_people(played, game, answers, people):
    campaign = played(f"game {game}: New")
    async with running(campaign) as gm:
        gm.app.show("setup")
        await gm.press()
        for answer in answers:
            await gm.enter(answer)
        assert [campaign.state.called(seat.person) for seat in campaign.state.seats] == people
