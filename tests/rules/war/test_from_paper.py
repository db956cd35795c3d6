"""A session 0, numbered sessions, and what is brought over from paper."""

import pytest

from campaign.export import jobs
from campaign.pages import overview, recap
from tests.support.rules_only import Table

SEATS = ("seat Ana", "seat Ben", "seat Cy", "trooper Ben: Roy Pike", "trooper Cy: Sam Ash")


@pytest.mark.parametrize("line", ["past roy memory", "past memory roy", "memory roy", "past Ben memory in 2"])
def test_a_memory_from_paper_costs_nothing_and_can_be_used(played, line):
    campaign = played("game war: Mud", *SEATS, "paper 3", "past missions 3", f"{line}: his father's watch")
    roy = campaign.game.public(campaign.state)["troopers"]["Roy Pike"]
    assert (roy["memories"], roy["boxes"], campaign.state.sessions) == (1, [1, 2, 3], ())
    campaign.record("mission")
    assert "father's watch" in jobs.render_text(campaign, jobs.Job("book", "text"))
    campaign.record("go roy valour 41 v 63 M1")
    assert campaign.state.squad.tokens == 1


def test_buying_and_bringing_a_memory_point_to_each_other():
    table = Table("war", *SEATS)
    assert table.refuses("buy roy memory valour: a watch", "paper").mended == 'past "Roy Pike" memory: a watch'
    table.play("mission").refuses("memory roy: a watch", "buy NAME memory")


def test_a_sessions_number_must_be_the_next():
    table = Table("war", *SEATS)
    table.refuses("session 3", "`paper 2`")
    assert table.play("paper 2", "session 3: Rain").state.session == 3
    table.refuses("session 3", "next session is 4")
    table.refuses("session 0", "before all others")
    assert table.play("session 4 5 Feb 2026").outcome.line == "session 2026-02-05"
    assert table.play("session 5 Mar 2026").outcome.line == "session 2026-03-05"


@pytest.mark.parametrize(
    ("game", "seats"), [("war", SEATS), ("syndicate", ("seat Ana red", "seat Ben bruno", "seat Cy fin"))]
)
def test_session_zero_dates_and_names_the_set_up(played, game, seats):
    campaign = played(f"game {game}: Mud", "session 0 2026-01-02: Making men", *seats, "note: Pizza.", "end session")
    assert campaign.state.session == 0
    assert "Pizza" in jobs.render_text(campaign, jobs.Job("recap", "text"))
    campaign.record("session")
    campaign.record("note: Rain.")
    assert campaign.state.session == 1
    assert overview.session_title(campaign.reader(), 0) == "Session 0: Making men"
    told = jobs.render_text(campaign, jobs.Job("recap", "markdown", session=recap._ZERO))
    assert "Session 0: Making men" in told and "2 January 2026" in told and "Rain" not in told
    assert "session 0 2026-01-02: Making men\n" in jobs.render_text(campaign, jobs.Job("book", "script"))


def test_a_note_can_be_filed_under_a_session_on_paper(played):
    lines = ("paper 8", "note in 3: [[Roy Pike]] lost a boot.", "session", "secret in 2: He stole it.")
    campaign = played("game war: Mud", *SEATS, *lines)
    assert [moment.text for moment in campaign.reader(gm=True).session(2)] == ["He stole it."]
    book = jobs.render_text(campaign, jobs.Job("book", "markdown"))
    assert "From the sessions on paper" in book and "lost a boot" in book and "Session 3" in book
    assert "stole" not in book
    assert "stole" in jobs.render_text(campaign, jobs.Job("book", "markdown", True))
