"""The questions at the end of a session."""

from campaign.pages._gaps import gaps
from tests.conftest import evening
from tests.screens.conftest import running
from tests.support.outputs import TABLES, text_of

WAR = (*TABLES["war"], "trooper Cleo: Al Fox", "session", "mission", "dies roy", "distinguished al", "cleanup")
JOB = (*TABLES["syndicate"], "session: Thin Ice", "story", "lay", "inside 6", "wrap", "whacked ice")


def questions(campaign, session=1):
    return [gap.question for gap in gaps(campaign.reader(gm=True), session)]


def test_the_weightiest_gaps_come_first(played):
    assert questions(played(*WAR))[:5] == [
        "How did Roy Pike die?",
        "What would you call session 1?",
        "What is Roy Pike's epitaph?",
        "What was Al Fox cited for?",
        "What is Ana's Story of Mission 1?",
    ]
    assert questions(played(*JOB)) == ["How did Ice die?", "What job did the boss give Bruno, in story 1?"]


def test_a_hidden_text_is_not_asked_for_again(played):
    lines = (*TABLES["syndicate"], "session: Secret", "hide", "story: Secret", "hide", "lay")
    assert questions(played(*lines)) == []


def test_every_answer_reaches_the_recap_and_undoes(played):
    for lines in (WAR, JOB, [evening("syndicate-succession")], [evening("war-two-missions")]):
        campaign = played(*lines)
        session = campaign.state.session
        before, asked = text_of(campaign), gaps(campaign.reader(gm=True), session)
        assert asked
        for at, gap in enumerate(asked):
            campaign.record(f"{gap.line}Answer {at}: yes.")
        assert questions(campaign, session) == []
        assert [text_of(campaign).count(f"Answer {at}: yes") for at in range(len(asked))] == [1] * len(asked)
        for _ in asked:
            campaign.record("undo")
        assert text_of(campaign) == before


def test_an_earlier_session_takes_its_title_later(played):
    campaign = played(*TABLES["war"], "session", "note: Rain.", "session", "title session 1: Mud")
    assert text_of(campaign, session=1).startswith("# Session 1: Mud\n") and campaign.state.name == "The Winter"
    assert "Added afterwards" not in text_of(campaign, session=1) and "Mud" not in text_of(campaign)


async def test_the_questions_wait_while_other_screens_are_looked_at(played):
    async with running(played(*WAR)) as gm:
        await gm.enter("end session")
        await gm.press("f7", "f4", "escape")
        gm.sees("Question 1 of 5")


async def test_a_session_ends_with_questions_that_can_be_answered_skipped_and_undone(played):
    async with running(played(*WAR)) as gm:
        await gm.enter("end session")
        gm.sees("Packing up", "How did Roy Pike die?", "Question 1 of 5")
        await gm.enter("A sniper, perhaps.")
        gm.sees("What would you call session 1?")
        await gm.press("ctrl+z")
        gm.sees("How did Roy Pike die?")
        await gm.enter("A mine.", "")
        await gm.press("tab")
        gm.sees("What was Al Fox cited for?")
        await gm.press("tab", "tab")
        assert "Question" not in gm.screen
        await gm.press("enter")
        assert gm.at == "RecapScreen" and "Roy Pike died. A mine." in text_of(gm.app.campaign)
        await gm.press("m")
        gm.sees("Gaps in the recap", "What would you call session 1?")
        await gm.enter("The Mine")
        gm.sees("Session 1: The Mine")


async def test_escape_skips_them_all(played):
    async with running(played(*JOB)) as gm:
        await gm.enter("end session")
        head = gm.app.campaign.recorder.head
        await gm.type("Half a th", "escape")
        assert (gm.at, gm.app.campaign.recorder.head) == ("TableScreen", head)
