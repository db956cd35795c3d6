"""The Table: its entry line, and what its boards show."""

from datetime import timedelta

import pytest
from textual import events

from campaign.campaign import Campaign
from screens.apps.players_board import PublicBoard
from tests.screens.conftest import running

NINE = ["red", "bruno", "ice", "joe", "gunsel", "fin", "dick", "mac", "eye-glass"]


async def test_a_line_shows_its_whole_effect_before_enter(outfit):
    async with running(outfit) as gm:
        head = outfit.head
        await gm.type("streets 2")
        gm.sees("Joe +1 tail, +1 rap; Red −1 wine")
        assert outfit.head == head
        await gm.press("enter")
        gm.sees("Red writes 1 rap for Joe")


async def test_a_refused_line_stays_to_be_mended(outfit):
    async with running(outfit) as gm:
        await gm.enter("calling 9")
        gm.sees("Joe rolls a d8 here, which can't show 9")
        await gm.press("backspace", "8", "enter")
        assert gm.json["story"]["progress"] == 6


async def test_one_key_overrules_a_rule_but_not_the_impossible(outfit):
    async with running(outfit) as gm:
        await gm.enter("inside 5")
        gm.sees("used up", "^O overrules")
        await gm.press("ctrl+o")
        gm.sees("» Overruled.", "5✓")
        await gm.type("calling 30", "ctrl+o")
        assert (gm.line, gm.json["story"]["progress"]) == ("calling 30", 6)


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("highb", "highbinders "),
        ("cliche gun", "cliche Gunsel "),
        ("ca", "ca"),
        ("note: [[ky", "note: [[Kyle]] "),
        ("claling 6", "calling 6"),
        ("cliche burno bar", "cliche Bruno bar"),
    ],
)
async def test_tab_completes_or_mends(outfit, typed, completed):
    async with running(outfit) as gm:
        await gm.type(typed, "tab")
        assert gm.line == completed


async def test_a_line_is_picked_with_arrows_and_each_pick_shows_its_line(outfit):
    async with running(outfit) as gm:
        await gm.press("down", "right")
        assert gm.part("preview").split()[2] == "political"
        await gm.press("enter", *["right"] * 6)
        gm.sees("political 6")
        await gm.press("enter", "enter")
        assert (gm.line, gm.json["story"]["progress"]) == ("", 6)


async def test_a_line_is_picked_with_the_mouse(squad):
    async with running(squad) as gm:
        await gm.click("›")
        for chip in ("end the conflict", "lost", "⏎ record"):
            await gm.click(chip, -1)
        assert gm.json["conflicts"] == ["foe"]


async def test_bare_digits_are_the_dice_awaited(squad):
    async with running(squad) as gm:
        await gm.enter("go émile horror 5 v 5", "6 2")
        assert gm.json["conflicts"] == ["troopers"]


async def test_recall_passes_over_secrets(outfit):
    async with running(outfit) as gm:
        await gm.press("up")
        assert gm.line.startswith("note: [[Kyle]] never showed")
        await gm.press("up", "down", "down")
        assert gm.line == ""


async def test_undo_says_what_it_undid_and_keeps_a_secret(outfit):
    async with running(outfit) as gm:
        await gm.press("ctrl+z")
        gm.sees("Undone: a secret")
        await gm.press("ctrl+z", "ctrl+z")
        gm.sees("Undone: Ice makes a cameo")
        await gm.press("ctrl+y")
        assert gm.json["players"]["Ice"]["berries"] == 1


async def test_pasted_lines_are_previewed_and_recorded_together(outfit):
    async with running(outfit) as gm:
        gm.app.post_message(events.Paste("calling 6\r\nwrap\r\n"))
        await gm.settle()
        gm.sees("2 pasted lines", "Joe's screws net 6")
        assert gm.json["story"]
        await gm.press("enter")
        assert gm.json["players"]["Bruno"]["rap"] == 4


async def test_pasted_lines_may_be_in_everyday_words(outfit):
    async with running(outfit) as gm:
        gm.app.post_message(events.Paste("called in a favour and rolled a six\nwrap it up"))
        await gm.settle()
        await gm.press("enter")
        assert gm.json["players"]["Bruno"]["rap"] == 4


async def test_a_paste_with_one_bad_line_records_none(outfit):
    async with running(outfit) as gm:
        head = outfit.head
        gm.app.post_message(events.Paste("calling 6\ncalling 99"))
        await gm.settle()
        await gm.press("enter")
        gm.sees("Line 2, calling 99")
        assert outfit.head == head


async def test_a_read_only_file_refuses_the_line_and_the_board_stays(outfit):
    async with running(outfit) as gm:
        outfit.path.chmod(0o444)
        await gm.enter("calling 6")
        gm.sees("read-only", "net 5")
        assert gm.line == "calling 6"


async def test_the_table_catches_up_with_another_window(outfit):
    async with running(outfit) as gm:
        with Campaign.open(outfit.path) as other:
            other.record("calling 6")
        gm.app.poll()
        await gm.settle()
        gm.sees("net 6")


@pytest.mark.parametrize("people", [6, 9])
async def test_a_big_table_fits_the_smallest_terminal(played, people):
    seats = [f"seat Person{n} {player}" for n, player in enumerate(NINE[:people])]
    campaign = played("game syndicate: Big", *seats, "promise ice joe: A deal.", "story", "lay", "streets 2")
    async with running(campaign) as gm:
        gm.sees(*(player.capitalize() for player in NINE[:people]), "A deal.", "highbinders", "pays nothing")
        gm.sees("streets │ 2✗│", "Red writes 1 rap for Bruno")


async def test_the_playmat_of_five_fits_the_smallest_terminal(played):
    seats = [f"seat {name}" for name in ("Ana", "Ben", "Cleo", "Dev", "Eli")]
    troopers = [
        f"trooper {who}: {name}" for who, name in (("Ben", "Roy"), ("Cleo", "Sam"), ("Dev", "Ira"), ("Eli", "Walt"))
    ]
    campaign = played(
        "game war: Five", *seats, *troopers, "mission", "goal: Cross the canal.", "go roy valour 442 v 61"
    )
    async with running(campaign) as gm:
        gm.sees("Cross the canal.", "▸ Sam", "Ira", "Walt", "a pair of 4s", "1*", "loses to")
        gm.sees("✓ Roy ● +1", "Clock ○○○○○○", "2 Red Dice to the Foe's box", "Sam's Go:", "1 White")


async def test_warnings_and_odds_can_be_switched_off(outfit):
    async with running(outfit, (120, 40)) as gm:
        gm.sees("could finish Joe", "d12 67%")
        gm.app.prefer(odds=False, warnings=False)
        await gm.settle()
        assert "could finish" not in gm.screen and "%" not in gm.screen


async def test_the_alarm_counts_down_and_rings(squad):
    async with running(squad) as gm:
        await gm.enter("alarm 90m")
        gm.sees("alarm in 1:30:00")
        later = squad.clock() + timedelta(minutes=90)
        squad.clock = lambda: later
        gm.app.screen.tick()
        await gm.settle()
        gm.sees("The alarm rings: the endgame is next")
        await gm.enter("conflict won")
        gm.sees("time for the endgame")


async def test_ending_a_session_lists_what_to_pack(outfit):
    async with running(outfit) as gm:
        await gm.enter("end session")
        gm.sees("Packing up", "7 wine")


@pytest.mark.parametrize(
    ("typed", "screen"),
    [
        ("history", "HistoryScreen"),
        ("recap", "RecapScreen"),
        ("?", "HelpScreen"),
        ("/kyle", "SearchDialog"),
        ("why ice", "WhyDialog"),
    ],
)
async def test_every_screen_has_a_way_in_without_function_keys(outfit, typed, screen):
    async with running(outfit) as gm:
        await gm.enter(typed)
        assert gm.at == screen
        await gm.press("escape")
        assert (gm.at, gm.line) == ("TableScreen", "")


async def test_help_names_the_step_its_rule_and_whose_it_is(squad):
    async with running(squad) as gm:
        await gm.press("f1")
        gm.sees("Émile Côté may take", "G2", "The book", "House rule")


async def test_a_terminal_that_is_too_small_gets_a_message(outfit):
    async with running(outfit, (60, 20)) as gm:
        gm.sees("This terminal is 60×20", "80×24")
        await gm.pilot.resize_terminal(80, 24)
        await gm.settle()
        gm.sees("Joe puts the screws on Bruno")


async def test_an_effect_too_long_for_its_place_is_shown_in_full(squad):
    async with running(squad) as gm:
        await gm.enter("conflict won", "endgame", "hand roy 4S QH 9D", "hand sam KC 7D 7H", "hand émile KS 8C 3D")
        await gm.type("hand foe JC 10H 5S 2D")
        gm.sees("Roy Pike dies", "Sam O'Dell goes home")


async def test_under_the_book_preset_a_chip_is_one_pick(squad):
    async with running(squad) as gm:
        await gm.enter("rule preset book", "go sam horror won")
        await gm.pilot.resize_terminal(160, 40)
        await gm.settle()
        await gm.click("Horror chip for Sam")
        await gm.press("enter")
        assert gm.json["troopers"]["Sam O'Dell"]["horror"] == 1


async def test_a_long_line_scrolls_to_keep_its_end_in_view(outfit):
    async with running(outfit) as gm:
        await gm.type("note: " + "word " * 40 + "LAST")
        assert "LAST" in gm.screen.split("\n")[-5]


async def test_what_a_refusal_says_to_type_has_no_backticks_but_the_gms_own_text_keeps_them(outfit):
    async with running(outfit) as gm:
        await gm.type("note: The `Blue Heron` burns")
        gm.sees("→ The `Blue Heron` burns")
        await gm.press("escape")
        await gm.type("strike 2")
        gm.sees("omit keeps it out of the recap")


async def test_a_full_war_table_keeps_its_large_counts_on_the_smallest_board(squad):
    squad.record_all(["seat Eli", "trooper Eli: Walt"])
    async with running(PublicBoard(squad)) as gm:
        assert gm.screen.count("valour horror hubris") == 4
        gm.sees("Clock", "of 6", "○ ○ ○ ○ ○ ○")


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ("note the barrels are in the church", "note: the barrels are in the church"),
        ("secret Kyle", "secret: Kyle"),
        ("promise bruno ice a club of his own", "promise Bruno Ice: a club of his own"),
        ("outside 6: ", "outside 6"),
    ],
)
async def test_a_colon_that_can_go_only_one_way_is_mended(outfit, typed, recorded):
    async with running(outfit) as gm:
        await gm.enter(typed)
        assert (outfit.reader(gm=True).latest(1)[0].line, gm.line) == (recorded, "")


@pytest.mark.parametrize(
    ("typed", "line"), [("outside six", "outside 6"), ("stick bruno has a cough", "stick Bruno: has a cough")]
)
async def test_a_number_is_never_taken_for_text_and_text_needs_no_colon(outfit, typed, line):
    outfit.record("set bruno sticks 1")
    async with running(outfit) as gm:
        await gm.enter(typed)
        assert outfit.reader(gm=True).latest(1)[0].line == line


@pytest.mark.parametrize("typed", ["promise bruno a club of his own", "note:"])
async def test_a_line_that_lacks_something_is_not_recorded(outfit, typed):
    outfit.record("set bruno sticks 1")
    before = outfit.head
    async with running(outfit) as gm:
        await gm.enter(typed)
        assert (outfit.head, gm.line.strip()) == (before, typed)


async def test_the_marked_choice_shows_without_colour_and_dice_follow_it(squad):
    async with running(squad) as gm:
        await gm.press("down", "enter", "right")
        gm.sees("▸horror", "Pick the one marked")
        await gm.type("44 3")
        assert gm.line.endswith(" horror 44 3")


async def test_dice_pass_over_a_marked_word_that_the_line_can_do_without(outfit):
    async with running(outfit) as gm:
        await gm.type("streets ", "down")
        await gm.type("6")
        assert gm.line == "streets 6"


async def test_the_go_that_decides_a_conflict_shows_all_that_it_moved(squad):
    squad.record_all(["seat Fay", "trooper Fay: Al Moss", "set foe tokens 0", "set squad tokens 2"])
    async with running(squad) as gm:
        await gm.type("go sam horror 555 v 21 death: He goes in through the window and comes out with the key.")
        gm.sees("−3 tokens (returned)")
        await gm.press("enter")
        gm.sees("The Troopers win the conflict.", "✓ won", "Banked 2 +1", "a Horror chip for Sam O'Dell")


async def test_the_now_list_has_whoever_is_away_and_a_seat_for_a_latecomer(outfit):
    outfit.record("away eli")
    async with running(outfit, (200, 50)) as gm:
        await gm.click("Eli is back")
        assert gm.line == "back Eli "
        await gm.press("escape")
        gm.sees("seat someone")


async def test_keys_that_arrive_all_at_once_are_taken_in_order(outfit):
    keys = [*"notx", "backspace", *"e:oe", "left", "n", "enter", *"note:two", "enter", "ctrl+z", *"note:three", "enter"]
    async with running(outfit) as gm:
        await gm.type("", *keys, "ctrl+f", *"thrx", "backspace", "e")
        assert [moment.text for moment in outfit.reader().latest(2)] == ["one", "three"]
        assert gm.app.screen.field.value == "thre"
