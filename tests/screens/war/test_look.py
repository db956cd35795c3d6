import pytest

import sample_campaigns
from screens.board import layout
from screens.board.look import View
from screens.war.look import LOOK
from tests.screens.conftest import running, until

TABLE = "game war: Test\nseat Ana foe\nseat Ben\nseat Cleo\ntrooper Ben: Roy Pike\ntrooper Cleo: Sam Ash\n"
CONFLICT = TABLE + "session\nmission\ngoal: Cross the bridge\n"
CROWDED = """game war: Test
seat Ana foe
seat Bartholomew
seat Cleo
seat Dev
seat Eve
war: 第二次世界大戦 [/b] and a very long name for a war, which goes on and on past the edge of the screen
trooper Bartholomew: Roy Montgomery-Featherstonehaugh the Younger of that Ilk
trooper Cleo: 山田 太郎左衛門尉景元
trooper Dev: Sam
trooper Eve: Ira Bloom
kin sam: His mother ¶ and [/b] all of her sisters, who live together in a tall thin house by the gasworks
rule clock-segments 12
session
mission
set sam valour 40
set sam mettle 5
set ira mettle 1
set squad blood 12
goal: Hold ¶ the long, long line from the sea to the mountains, whatever it may cost and however long it may take
buy sam memory valour: The mill pond ¶ in winter
buy sam memory valour: The fair
buy sam card valour
go roy valour 12345661 v 1234 death blood mettle sam mettle ira
go sam horror 5 v 5
tiebreak 2 2
tiebreak won
conflict won
dies ira: A shell
epitaph ira: He was ¶ the best of us, and he would have been the first to say so, at length, to anyone at all.
away Cleo
endgame
hand sam 2S 3S 4S 5H 6H 7H 8H 9H 10H
hand roy 2C 3C 4C
hand foe AS 2H 2D
cleanup
"""


def view(campaign, width=80, height=12, **more):
    reader = campaign.reader()
    return View(reader.game, reader.state, reader, width, height, layout.changed_by(reader.latest(1)), **more)


def said(rows):
    return [" ".join(row.plain.split()) for row in rows]


def result(campaign, **size):
    return said(LOOK.result(view(campaign, **size), campaign.reader().latest(1)[0]))


def sheet(campaign, width=77, height=21):
    return said(LOOK.set_piece(view(campaign, width, height), campaign.reader()))


def test_the_board_marks_what_a_go_changed(played):
    campaign = played(CONFLICT + "go roy valour 442 v 63 death")
    assert said(LOOK.board(view(campaign))) == [
        "Valour Horror Hubris Memories Red dice 7 v 8",
        "✓ Roy Pike ● +1 · · can spend 1 chip Blood 0",
        "▸ Sam Ash · · · · Banked 1 +1",
        "Clock ○○○○○○",
    ]
    assert said([LOOK.focus(view(campaign))]) == [
        "Cross the bridge Tokens Squad 1 ◆◇◇ 0 Foe Moment 1 by our house rules"
    ]
    assert "Valour  Horror  Hubris  Memories" in LOOK.board(view(campaign))[0].plain


@pytest.mark.parametrize(
    ("rule", "whose"),
    [
        ("preset house", "by our house rules"),
        ("preset book", "by the book"),
        ("house-blood off", "by the table's rules"),
    ],
)
def test_the_top_row_says_whose_rules_are_in_force(played, rule, whose):
    campaign = played(f"{TABLE}rule {rule}\nsession\nmission: {'A long title ' * 9}")
    assert LOOK.focus(view(campaign, 77)).plain.endswith(whose)
    campaign.record("goal: Cross the bridge")
    assert LOOK.focus(view(campaign, 117)).plain.endswith(whose)
    assert said(LOOK.people(view(campaign, 42, 40)))[-1] == "Banked cards 0"


def test_he_can_buy_only_with_the_chips_for_his_cheapest_open_box(played):
    campaign = played(CONFLICT + "set roy horror 2\nbuy roy card horror")
    assert "can spend" not in said(LOOK.board(view(campaign, 120)))[1]
    campaign.record("set roy horror 2")
    assert "1 card can spend 2 chips" in said(LOOK.board(view(campaign, 120)))[1]
    assert "Cost Boxes 2 3" in said(LOOK.people(view(campaign, 36, 40)))[1]


@pytest.mark.parametrize("death", ["", "death"])
def test_the_death_die_is_named_wherever_its_roll_is_drawn(played, death):
    campaign = played(CONFLICT + f"go roy valour 442 v 63 {death}")
    reader = campaign.reader()
    row = LOOK.row(reader, reader.latest(1)[0]).dice.plain
    for text in (row, *(" ".join(result(campaign, height=height)) for height in (2, 4, 12))):
        assert ("☠ Death Die" in text) == bool(death)


@pytest.mark.parametrize("width", [60, 68, 80, 120])
def test_no_rule_mark_comes_inside_an_answer(played, width):
    hands = "endgame\nhand roy KS QH 4D\nhand sam QS 9H 2D\nhand foe 10C 8H 5S"
    text = " ".join(result(played(TABLE + "session\nmission\n" + hands), width=width))
    assert "Who distinguishes himself? Roy Pike and Sam Ash are cited." in text
    assert "Roy Pike's Q♥ and Sam Ash's 9♥ beat the Foe's 8♥." in text
    assert all(f". Q{number}, house rule" in text for number in (1, 2, 3))


def test_a_purchase_shows_its_price_and_the_memory_by_its_words(played):
    campaign = played(CONFLICT + "set roy horror 3\nbuy roy memory horror for 2: Mill pond")
    assert "Roy Pike · ● −2 · M1 Mill pond" in said(LOOK.board(view(campaign)))[1]


def test_a_past_board_never_takes_its_mark_from_a_later_line(played):
    campaign = played(CONFLICT + "set roy horror 1\nset roy horror 3")
    reader = campaign.reader()
    earlier = reader.latest(2)[0]
    past = View(reader.game, reader.state_at(earlier.place), reader, 80, 12, layout.changed_by([earlier]), past=earlier)
    assert "Roy Pike · ● +1 ·" in said(LOOK.board(past))[1]


def test_a_go_is_two_rolls_with_their_matches(played):
    campaign = played(CONFLICT + "go roy valour 4421 v 631")
    rows = result(campaign)
    assert rows[1] == "Roy Pike ┃ 4 ┃┃ 4 ┃│ 2 ││ 1 │ loses to ┃ 6 ┃┃ 1*┃│ 3 │ the Foe"
    assert rows[3:] == ["a pair of 4s a pair of 6s", "1 White and 3 Red G9, house rule"]
    assert result(campaign, height=2) == [
        "Roy Pike 4 4 2 1 a pair of 4s loses to",
        "The Foe 6 1* 3 a pair of 6s G9, house rule",
    ]


def test_a_tie_break_counts_the_foes_1_as_6(played):
    campaign = played(CONFLICT + "go roy valour 5 v 52")
    assert "ties with" in result(campaign)[1]
    campaign.record_all(["tiebreak 5 1"])
    assert result(campaign)[1::2] == ["Roy Pike │ 5 │ loses to │ 1*│ the Foe", "a 5 wild, worth 6 G10, house rule"]


def test_by_the_book_the_dice_only_advise(played):
    campaign = played(TABLE + "rule preset book\nsession\nmission\ngo roy valour 66 v 5")
    rows = result(campaign)
    assert "would beat" in rows[1]
    assert "advice from G9, house rule" in " ".join(rows)
    assert LOOK.ask(view(campaign)).question == "Roy's Go: won or lost?"


@pytest.mark.parametrize("height", [3, 6, 12])
def test_all_three_answers_show_in_any_room(played, height):
    rows = result(played(until("war-two-missions", "hand foe JC")), height=height)
    assert [row for row in rows if "?" in row] == [
        "† Who lives? Roy Pike and Sam O'Dell die. Q1, house rule",
        "★ Who distinguishes himself? Roy Pike is cited. Q2, house rule",
        "⌂ Who gets out? Émile Côté goes home. Q3, house rule",
    ]
    assert ("Roy Pike's Q♥ beats the Foe's 10♥." in rows) == (height > 3)


@pytest.mark.parametrize(
    ("line", "question", "hint"),
    [
        ("seat Ana", "Who sits next?", "three to five"),
        ("kin émile", "Who is Dev's Trooper?", ""),
        ("trooper Dev", "What Rumours are going round?", "each Ally"),
        ("rumour Dev", "Ready for Mission 1?", ""),
        ("mission: The C", "Ana frames a scene: where are they?", "Elements"),
        ("scene: Knee", "What is the goal?", ""),
        ("goal: Reach", "All declare. Roy's Go: which Strain, and the dice?", "1 White, up to 3 Red, Death"),
        ("go roy valour 4421", "Émile's Go: which Strain, and the dice?", "1 White, up to 3 Red, Death"),
        ("go sam hubris 5", "Level: one White Die each, Sam's first?", "the Foe's 1 is worth 6"),
        ("go sam hubris won", "The conflict is won. What follows?", "falling action"),
        ("hand sam 4C", "What does Émile hold?", "4 cards"),
        ("hand foe JC", "An epitaph for Roy Pike?", "clean up"),
        ("epitaph roy", "An epitaph for Sam O'Dell?", "clean up"),
        ("cleanup", "Ana's Story: how is it told?", "then Ben, Cleo and Dev"),
    ],
)
def test_each_step_has_its_question(played, line, question, hint):
    ask = LOOK.ask(view(played(until("war-two-missions", line)), 120))
    assert ask.question == question
    assert hint in ask.hint


def test_the_record_has_a_row_for_a_go_and_an_outcome_for_a_scene_or_mission(played):
    reader = played(until("war-two-missions", "cleanup")).reader()
    mission = reader.chapter(1)
    first = next(row for moment in mission if (row := LOOK.row(reader, moment)))
    assert (first.who, first.what, first.dice.plain, first.outcome) == (
        "Roy Pike",
        "Valour",
        "4 4 2 1 v 6 1* 3",
        "lost",
    )
    assert LOOK.summary(reader, [moment for moment in mission if moment.scene == 1]) == "won in 5 Gos"
    assert (
        LOOK.summary(reader, mission) == "won 1 of 2 · Roy Pike and Sam O'Dell died · Émile Côté home · Roy Pike cited"
    )


def test_a_summary_forgets_answers_that_were_taken_back(played):
    hands = "endgame\nhand roy 2S 3H 4D\nhand sam AS 2H 5D\nhand foe KS KH 6D\nhand foe 7H KH 6D"
    reader = played(TABLE + "session\nmission\n" + hands).reader()
    assert LOOK.summary(reader, reader.chapter(1)) == ""


def test_odds_show_only_when_wanted_and_a_go_is_next(played):
    campaign = played(CONFLICT)
    assert "Roy, if the Foe rolls 4" in said(LOOK.matter(view(campaign, 40, 30)))
    assert "%" not in "".join(said(LOOK.matter(view(campaign, 40, 30, odds=False))))
    campaign.record_all(["conflict won"])
    assert "%" not in "".join(said(LOOK.matter(view(campaign, 40, 30))))


@pytest.mark.parametrize("preset", ["house", "book"])
def test_every_part_keeps_to_its_room_at_every_step(played, preset):
    first, *lines = CROWDED.splitlines()
    campaign = played(f"{first}\nrule preset {preset}")
    for line in lines:
        campaign.record_all([line])
        reader = campaign.reader()
        parts = [
            (LOOK.board, 80, 12),
            (LOOK.caption, 78, 6),
            (lambda each: [LOOK.focus(each)], 77, 1),
            (lambda each: LOOK.result(each, each.words.latest(1)[0]), 58, 3),
            (lambda each: LOOK.result(each, each.words.latest(1)[0]), 80, 14),
            (LOOK.people, 36, 14),
            (LOOK.people, 50, 40),
            (LOOK.matter, 32, 12),
            (LOOK.matter, 55, 40),
        ]
        for draw, width, height in parts:
            rows = draw(view(campaign, width, height))
            assert len(rows) <= height, line
            assert all(row.cell_length <= width and "¶" not in row.plain for row in rows), (line, said(rows))
        for width, height in ((77, 21), (117, 37), (157, 42)):
            rows = LOOK.set_piece(view(campaign, width, height), reader)
            assert all(row.cell_length <= width and "¶" not in row.plain for row in rows), (line, said(rows))
        assert LOOK.ask(view(campaign)).question


def test_the_war_sheet_is_whole_before_anyone_has_fallen(played):
    text = " ".join(sheet(played(TABLE)))
    for part in ("No name stands here yet.", "Blood Clock 0 of 6", "our house rule", "Roy Pike Ben", "Sam Ash Cleo"):
        assert part in text


def test_a_long_roll_shows_its_latest_names_and_counts_the_rest(played):
    deaths = "".join(f"trooper Ben: Man{n} X\ndies man{n}\n" for n in range(44))
    text = " ".join(sheet(played(TABLE + "session\nmission\ndies roy\n" + deaths)))
    assert "The fallen · 45" in text
    assert "5 earlier names" in text
    assert "† Man3 X" not in text
    assert "† Man4 X" in text
    assert "† Man43 X" in text


async def test_the_war_sheet_is_in_view_at_once_with_its_pages_one_key_away(played):
    async with running(played(sample_campaigns.script("war"))) as gm:
        await gm.press("f4")
        gm.sees("The Republic of Orsk", "Blood Clock 4 of 6", "Pavel Dunn", "16 Jan 2026 to 30 Jan 2026", "Otto Lind")
        gm.sees("“It wanted salt.”", "Josef Brandt")
        await gm.press("f")
        gm.sees("Next of kin", "At a glance")
        await gm.press("f")
        await gm.click("Emil Sarko")
        gm.sees("Background")
