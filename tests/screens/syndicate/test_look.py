from dataclasses import replace

import pytest
from msgspec import structs

import sample_campaigns
from rules.syndicate.events import Ran
from rules.syndicate.state import Gone, Reign
from screens.board._leaders import link_widths
from screens.board.layout import changed_by
from screens.board.look import View
from screens.syndicate.look import LOOK
from tests.conftest import evening
from tests.screens.conftest import until
from tests.support.autoplay import Autoplay

TABLE = ("game syndicate: The Outfit", "seat Ana red", "seat Ben bruno", "seat Cleo ice", "session 2026-01-09")
CROWD = (
    *TABLE,
    *(
        f"seat {person} {player}"
        for person, player in (("Dev", "joe"), ("Eli", "mac"), ("Flo", "fin"), ("Gus", "hype"))
    ),
    'seat "山田太郎左衛門尉景元" dick',
    "rename bruno: Bartholomew Montgomery-Fitzgerald",
    *(f"set joe {field} 12" for field in ("bulge", "rap", "berries", "sticks", "stones")),
    *(f"promise ice joe: [bold]Deal {n} ¶ {'and more ' * 20}" for n in range(6)),
    "break P1",
    f"story: [/] A job ¶ {'and more ' * 30}",
    "lay",
    "cliche joe bar",
    f"streets {'5 ' * 25}1",
)


def view_of(campaign, width=80, height=14):
    reader = campaign.reader()
    return View(reader.game, reader.state, reader, width, height, changed_by(reader.latest(1)))


def flat(*rows):
    return " ".join(" ".join(row.plain for row in rows).split())


def result_of(view):
    return flat(*LOOK.result(view, view.words.latest(1)[0]))


@pytest.fixture
def at(played):
    return lambda line, *size: view_of(played(until("syndicate-succession", line)), *size)


@pytest.mark.parametrize(
    ("line", "question", "hint"),
    [
        ("seat Ben", "Who sits next, clockwise?", "three people at least"),
        ("session", "Ben's turn: what is the job for Bruno?", "or name a stand-in"),
        ("story: Get", "Bruno's story: which agenda?", "lay, mitt or pass"),
        ("inside 6 7", "Bruno's inside run: the next die?", "d8, 5 or more; to stop, name another angle or wrap up"),
        ("calling 2", "Another angle for Bruno, or wrap up?", "3 angles left"),
        ("wrap", "Bruno's spotlight: which card for his pat?", "bulge, rap or berry"),
        ("spotlight gunsel", "Gunsel rolls for his tails: the dice?", "2d6, a 1 fingers him"),
        ("inside 12 10", "Joe's inside run: the next die?", "d12, 5 or more; to stop, name another angle or wrap up"),
        ("charges gunsel", "Which new player for Eli?", "he starts with no cards"),
        ("seat Eli dutch", "Red's spotlight: who, and which card?", "the next story waives it"),
        ("faceoff", "Face off: the two dice?", "Dutch's d6, then Ice's d8"),
    ],
)
def test_each_step_has_a_short_question(at, line, question, hint):
    assert LOOK.ask(at(line)) == (question, hint)


def test_the_focus_has_the_job_and_what_it_would_pay(at):
    assert flat(LOOK.focus(at("calling 2", 120))) == (
        "Get forty barrels over the river before the freeze. Lay ●●●●●○ net 5 pays 1 bulge, 2 wine"
    )
    assert flat(LOOK.focus(at("tails bruno 4"))) == "Between stories Next Cleo → Dev → Eli → the boss"
    assert "net 5 takes the chair" in flat(LOOK.focus(at("political specialty")))


def test_a_hardship_cancels_a_pip(played):
    view = view_of(played(*TABLE, "set bruno sticks 1", "story", "lay", "inside 5 6 7"))
    assert flat(LOOK.focus(view)) == "Bruno takes the lay ●●⊘○ +3 net 2 pays 1 wine"


def test_the_board_marks_what_a_failed_streets_run_moved(at):
    rows = [flat(row) for row in LOOK.board(at("streets specialty 11"))]
    assert rows[:2] == ["Bulge Rap Berries Presence Tails Boss Red Ana", "▸ Bruno Ben · ● +1 · ●● ● +1 Wine ●● −1"]
    assert rows[5:] == ["Angles d8 political highbinders d6 outside calling"]


def test_a_past_board_never_borrows_the_latest_change(played):
    view = view_of(played(*TABLE, "set bruno rap 1", "set bruno rap 4"))
    earlier = view.words.latest(2)[0]
    assert "●●●● +3" in flat(*LOOK.board(view))
    past = replace(view, state=view.words.state_at(earlier.place), past=earlier)
    assert "Bruno Ben · ● +1 ·" in flat(*LOOK.board(past))


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("streets specialty 11", ("11✓", "3✗", "+3 progress", "+1 tail +1 rap", "Red −1 wine")),
        ("press gunsel", ("8✓", "1✗", "pressed", "+2 progress", "+1 berry +1 rap")),
        ("meddle bruno for", ("5✓", "the die succeeds")),
        ("tails gunsel", ("5✓", "1✗", "fingered")),
        ("tails bruno 4", ("4✓", "net 5 → +1 bulge · Red +2 wine")),
        ("tug 3 4", ("3✗", "4✓", "Ice wins the face off")),
        ("political specialty", ("9−1✓", "12✓")),
    ],
)
def test_a_result_has_the_dice_and_what_they_came_to(at, line, shown):
    said = result_of(at(line))
    assert [text for text in shown if text not in said] == [], said


def test_the_record_has_a_row_for_a_run_and_a_summary_for_each_story(played):
    reader = played(evening("syndicate-succession")).reader()
    row = next(LOOK.row(reader, moment) for moment in reader.chapter(4) if moment.first(Ran))
    assert (row.who, row.what, flat(row.dice)) == ("Gunsel", "streets", "10✓ 18✓ 7✓ 2✗")
    assert row.outcome == "+2 tails +1 rap"
    assert {number: LOOK.summary(reader, reader.chapter(number)) for number in (1, 3, 4, 6)} == {
        1: "net 5 · +1 bulge · Red +2 wine",
        3: "net 5 · Bruno +1 rap",
        4: "net 3 · jailed",
        6: "net 5 · takes the chair",
    }


def test_odds_show_only_when_wanted(at):
    view = at("calling 2", 44, 36)
    assert "political d8 50% ✗ plays a rap" in flat(*LOOK.matter(view))
    assert "Bruno 1 tail 17% fingered" in flat(*LOOK.matter(view))
    assert "%" not in flat(*LOOK.matter(replace(view, odds=False)))


def test_the_warning_about_the_lay_ends_once_an_agenda_is_chosen(played):
    def warnings(*lines):
        view = view_of(played(*TABLE, "set ice bulge 9", *lines))
        return " ".join(view.game.guide.warnings(view.state, view.words))

    between, running = warnings(), warnings("story", "lay")
    assert "Ice can't take the lay" in between
    assert "can't take the lay" not in running


def test_a_lean_lap_is_told_with_the_payout(played):
    view = view_of(played(*TABLE, "rule outside-pressure on", "story", "pass", "story", "lay", "wrap"))
    assert "net 0 → pays nothing" in result_of(view) and "Red has no spotlight" in result_of(view)


def test_each_man_has_his_person_his_sheet_and_his_promises(at):
    people = flat(*LOOK.people(at("connection P1", 42, 36)))
    assert "Gunsel Eli guns · likes jack Bulge · Rap ● Berries ●" in people
    assert "P1 with Gunsel: A berry for Joe" in people and people.count("P1") == 1


def test_a_secret_job_stays_off_the_board(played):
    view = view_of(played(*TABLE, "story: Burn the Heron", "hide", "lay"), 120, 30)
    assert "Heron" not in flat(LOOK.focus(view), *LOOK.matter(view), *LOOK.board(view), *LOOK.caption(view))


SIZES = ((80, 5), (80, 14), (116, 30))


def assert_fits(view, moment, sizes=SIZES):
    for width, height in sizes:
        sized = replace(view, width=width, height=height)
        parts = [(LOOK.board(sized), width), (LOOK.result(sized, moment), width), ([LOOK.focus(sized)], width)]
        parts += [(part(replace(sized, width=37)), 37) for part in (LOOK.people, LOOK.matter)]
        for rows, most in parts:
            assert len(rows) <= height
            assert [row.plain for row in rows if row.cell_length > most or "¶" in row.plain] == []


def test_a_crowded_table_fits(played):
    view = view_of(played(*CROWD))
    assert_fits(view, view.words.latest(1)[0])
    assert "●×12" in flat(*LOOK.board(view))


def test_every_step_of_random_play_fits_and_has_a_question(played):
    view = view_of(played(*Autoplay("syndicate", 3).lines(120)))
    for moment in view.words.everything():
        then = replace(view, state=view.words.state_at(moment.place), changed=changed_by([moment]))
        assert_fits(then, moment, [SIZES[moment.number % 3]])
        assert LOOK.ask(then).question.endswith("?")


@pytest.mark.parametrize("size", [(77, 21), (157, 42)])
def test_the_line_of_succession_is_whole_on_one_screen(played, size):
    view = view_of(played(sample_campaigns.script("syndicate")), *size)
    rows = LOOK.set_piece(view, view.words)
    assert len(rows) <= view.height and max(row.cell_length for row in rows) <= view.width
    shown = ("M A C", "8 stories", "6 stories", "3 stories", "Tipped his mitt against Red", "Dutch")
    assert [text for text in (*shown, "Whacked by Mac", "10 Oct 2025") if text not in flat(*rows)] == []


def test_links_are_as_long_as_their_reigns():
    assert link_widths([8, 4, 4], 80) == [40, 20, 20]
    assert link_widths([100, 0], 80) == [71, 9]


def test_one_boss_stands_alone(played):
    view = view_of(played(*TABLE), 77, 21)
    said = flat(*LOOK.set_piece(view, view.words))
    assert "Boss from the start 9 Jan 2026" in said and "Nobody has been whacked or jailed." in said


@pytest.mark.parametrize("size", [(77, 21), (157, 42)])
def test_with_hundreds_of_bosses_the_latest_come_first(played, size):
    view = view_of(played(*TABLE), *size)
    who = view.state.boss.who
    reigns = (*(Reign(who, "mitt", 1, n, fell="whacked") for n in range(299)), Reign(who, "mitt", 1, 299))
    gone = tuple(Gone(who, "whacked", "deposed", 1, n, by=who) for n in range(299))
    view.state = structs.replace(view.state, reigns=reigns, gone=gone, stories=300)
    rows = LOOK.set_piece(view, view.words)
    first, rest = flat(*rows[: view.height]), flat(*rows[view.height :])
    assert "300 Red" in first and "299" in first and "Earlier reigns" not in first
    assert rest.split("─ ", 2)[2].startswith("1 Red")
    assert max(row.cell_length for row in rows) <= view.width
