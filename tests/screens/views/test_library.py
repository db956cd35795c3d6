"""The library, set-up, the guided games, preferences, backups and the menu."""

import pytest
from textual.widgets import OptionList

from campaign.disk.preferences import Shelf
from campaign.manage import library
from campaign.safety import backups
from screens.apps.gm import Tablebook
from screens.base.actions import ACTIONS
from tests.screens.conftest import running


async def test_a_first_start_offers_samples_that_open_as_copies():
    async with running(None) as gm:
        gm.sees("Welcome", "Sample syndicate campaign", "Guided war game")
        await gm.press("enter")
        gm.sees("Where we left off", "You have prep", "Open threads")
        await gm.press("pagedown")
        await gm.pilot.wait_for_scheduled_animations()
        gm.sees("How to set the table")
        await gm.press("ctrl+l")
        await gm.click("Sample syndicate")
        await gm.press("enter")
    assert sorted(card.name for card in library.cards()) == ["The Ferry Street Outfit", "The Ferry Street Outfit 2"]


async def test_a_syndicate_goes_from_an_empty_library_to_a_saved_recap(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with running(None) as gm:
        await gm.press("n", "enter")
        await gm.enter("Lakeshore", "Ana")
        await gm.type("fin")
        gm.sees("Fin is Derek Scarfe", "Specialty: schemes")
        await gm.enter("", "Ben", "bruno", "Cleo", "ice", "")
        assert "city" in gm.part("question")  # the boss was settled with the first seat
        await gm.press("shift+tab")
        await gm.enter("bruno", "Chicago", "")
        await gm.enter("ugly")
        gm.sees("Ugly face on")
        await gm.enter("done", "Thin Ice", "story: Forty barrels.", "lay", "inside 6 7", "wrap")
        assert (gm.json["boss"]["player"], gm.json["boss"]["wine"], gm.json["turn"]) == ("Bruno", 2, "Ana")
        await gm.press("f7", "s", "enter")
        await gm.workers()
    assert "Forty barrels" in (tmp_path / "Lakeshore - session 1.md").read_text(encoding="utf-8")


async def test_war_set_up_says_whose_turn_it_is_to_write(played):
    campaign = played("game war: Winter", "seat Ana", "seat Ben", "seat Cleo", "trooper Cleo: Sam")
    async with running(campaign) as gm:
        await gm.click("ackground")
        assert "Ben" in gm.part("question")
        await gm.enter("A trapper.")
        assert "Ana" in gm.part("question")
        assert campaign.reader().search("trapper")


@pytest.mark.parametrize(
    ("game", "dice"),
    [
        ("syndicate", ["", "", "", "6", "2", "9 3", "", "pat berry", "4"]),
        ("war", ["", "", "44 v 3", "55 v 2", "", "11 v 5 M1", "", "4S QH 9D", "5C 7D 7H", "2C 3D 8H", ""]),
    ],
)
async def test_the_guided_game_starts_each_line(game, dice):
    async with running(None) as gm:
        await gm.click(f"Guided {game}")
        await gm.press("enter")
        assert gm.line and gm.app.screen.taught.advice in " ".join(gm.screen.split())
        await gm.enter(*dice)
        gm.sees("That is the heart of it")


async def test_rename_duplicate_and_archive(outfit):
    outfit.close()
    async with running(None) as gm:
        gm.sees("The Lakeshore Outfit Beneath a High Pillow · 9 Jan 2026", "Red is boss")
        await gm.press("r", "ctrl+u", "enter")
        gm.sees("The name is blank")
        await gm.enter("A/B")
        await gm.press("d", "enter", "a")
    assert [(card.name, card.archived) for card in library.cards()] == [("A/B", False), ("A/B 2", True)]


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_each_campaign_is_told_at_a_glance_without_its_secrets(outfit, squad, size):
    outfit.record_all(["note: MARKER", "pin", "hide"])
    squad.record_all(["note: The [bold]dike[/ gave way.¶All ran.", "pin", "end"])
    async with running(None, size) as gm:
        await gm.workers()
        gm.sees("Ana, Ben, Cleo, Dev, Eli", "Last time A promise between Joe and Gunsel turned out to be a lie.")
        gm.sees("Next Session 1 is still open.", "The Long Winter Black Cadillacs · 6 Mar 2026", "Next Session 2.")
        if size[0] > 80:
            gm.sees("Ana the Foe", "Ben Roy Pike", "Session 1: The Causeway", "[bold]dike[/")
        await gm.press("down")
        assert "MARKER" not in gm.screen and "Treasury" not in gm.screen


async def test_a_click_on_any_row_of_a_card_picks_it_and_a_second_opens_it(outfit, squad):
    async with running(None) as gm:
        await gm.workers()
        await gm.click("A promise between")
        assert (gm.at, gm.app.screen.card.path) == ("LibraryScreen", outfit.path)
        await gm.click("A promise between")
        assert gm.app.campaign.path == outfit.path


@pytest.mark.parametrize("key", ["slash", "ctrl+f"])
async def test_search_covers_every_campaign_that_can_be_read_and_no_secret(outfit, squad, home, key):
    outfit.record_all(["note: A heron on the ice.", "secret: The heron is a MARKER."])
    squad.record("note: A heron [/ in the reeds.")
    (home / "Torn.tablebook").write_bytes(outfit.path.read_bytes()[:5000])
    async with running(None) as gm:
        await gm.press(key)
        await gm.type("hero")
        await gm.workers()
        found = [row.strip(" ─") for row in gm.app.screen.rows.text.split("\n") if row]
        assert [" ".join(row.split()) for row in found] == [
            "The Long Winter",
            "ses. 1 A heron [/ in the reeds.",
            "The Lakeshore Outfit",
            "ses. 1 A heron on the ice.",
            "✗ Torn can't be read, so it is left out",
        ]
        await gm.press("down", "enter")
        assert (gm.at, gm.app.campaign.path) == ("HistoryScreen", outfit.path)
        gm.sees("A heron on the ice.")


async def test_enter_straight_after_a_name_opens_its_dossier(outfit, squad):
    async with running(None) as gm:
        await gm.press("slash")
        await gm.type("emile", "enter")
        await gm.workers()
        assert (gm.at, gm.app.campaign.path) == ("RosterScreen", squad.path)
        gm.sees("Père Aubin")


async def test_more_hits_than_fit_lead_to_the_campaigns_own_search(outfit):
    outfit.record_all([f"note: Heron number {n}." for n in range(9)])
    async with running(None) as gm:
        await gm.press("slash")
        await gm.type("heron")
        await gm.workers()
        await gm.click("More in this campaign")
        gm.sees("Search The Lakeshore Outfit", "Heron number 0.", "Heron number 8.")


async def test_a_damaged_campaign_offers_its_backups(outfit):
    backups.take(outfit.path)
    outfit.close()
    outfit.path.write_bytes(outfit.path.read_bytes()[:5000])
    async with running(None) as gm:
        gm.sees("can't be opened", "is cut off")
        await gm.press("enter")
        gm.sees("1 session", "Red is boss")
        await gm.press("enter", "down", "enter")
        gm.sees("Joe puts the screws on Bruno")


async def test_backups_are_taken_and_the_file_checked_from_the_app(outfit):
    async with running(outfit) as gm:
        await gm.enter("backups")
        await gm.press("b")
        await gm.workers()
        await gm.press("c")
        await gm.workers()
        assert "The file is sound" in gm.told
    assert backups.listed(outfit.path)[0].reason == backups.BY_HAND


async def test_damaged_preferences_are_reported_and_kept(home):
    home.mkdir()
    (home / "shelf.json").write_text('{"preferences": ')
    async with running(None) as gm:
        gm.app.poll()
        await gm.settle()
        assert "preferences file is damaged" in gm.told
    assert [path.read_text() for path in home.glob("shelf damaged*")] == ['{"preferences": ']


async def test_a_key_can_be_remapped_but_not_to_one_in_use(outfit):
    async with running(outfit) as gm:
        await gm.enter("preferences")
        await gm.click("History")
        await gm.press("enter", "ctrl+u")
        await gm.enter("f3")
        gm.sees("f3 is the key for Roster")
        await gm.press("ctrl+u")
        await gm.enter("ctrl+r")
        await gm.press("escape", "f6")
        assert gm.at == "TableScreen"
        gm.sees("^R History")
        await gm.press("ctrl+r")
        assert gm.at == "HistoryScreen"
    assert Shelf().preferences.keys == {"history": "ctrl+r"}


async def test_presets_and_the_tables_own_players_carry_to_a_new_campaign(outfit, played):
    async with running(outfit) as gm:
        await gm.enter("player Knuckles jack: safes", "rule bloodthirst on", "rules", "save these", "Harsh")
    fresh = played("game syndicate: Next")
    async with running(fresh) as gm:
        await gm.click("Your shelf")
        await gm.enter("harsh", "knuckles")
        assert fresh.state.options == {"bloodthirst": "on"}
        assert fresh.state.own_players[0].specialty == "safes"


async def test_the_rules_are_searchable_and_change_options(squad):
    async with running(squad) as gm:
        await gm.press("f8")
        await gm.type("death die")
        assert "Blood Clock" not in gm.app.screen.rows.text and "G4" in gm.app.screen.rows.text
        await gm.press("ctrl+u")
        await gm.enter("preset", "book")
        assert squad.state.options == {"preset": "book"}


async def test_the_menu_reaches_every_action_and_line(outfit):
    async with running(outfit) as gm:
        await gm.press("ctrl+p")
        await gm.workers()
        listed = " ".join(str(option.prompt) for option in gm.app.screen.query_one(OptionList).options)
        assert all(action.help in listed for action in ACTIONS if action.id != "menu")
        await gm.enter("promise")
        await gm.pilot.pause()
        assert gm.line == "promise "


async def test_a_fault_says_where_its_details_are_and_shows_no_secret(outfit, home, monkeypatch):
    monkeypatch.setattr("screens.board.layout._laid_out", lambda *_, **__: 1 / 0)
    app = Tablebook(outfit)
    with pytest.raises(ZeroDivisionError):
        async with running(app):
            pass
    details = next((home / "faults").iterdir()).read_text(encoding="utf-8")
    assert "ZeroDivisionError" in details and "Treasury" not in details


@pytest.mark.parametrize(
    ("picks", "lines"),
    [
        ([], ["Ana", "", "Ben", "", "Cleo", "", "Dev", "", "Esc", "story", "lay", "inside 6"]),
        (["down"], ["", "Ana", "Ben", "Cleo", "Dev", "Esc", *(f"trooper {p}: {p}son" for p in ("Ben", "Cleo", "Dev")),
                    "mission", "goal", "valour 442 v 61"]),
    ],
)  # fmt: skip
async def test_a_new_table_of_four_needs_nothing_but_names_before_its_first_roll(picks, lines):
    async with running(None) as gm:
        await gm.press("n", *picks, "enter")
        for line in ["Fresh", *lines]:
            if line == "Esc":
                gm.sees("Esc starts play now")
            await (gm.press("escape") if line == "Esc" else gm.enter(line))
        assert any(event.throws() for event in gm.app.reader().latest(1)[0].events)


async def test_names_that_arrive_all_at_once_come_out_whole():
    async with running(None) as gm:
        await gm.press("n")
        await gm.type("", *"war", "enter", *"Winter", "enter", "enter", *"Ana", "enter", *"Ben", "enter")
        state = gm.app.campaign.state
        assert (state.name, [state.called(who) for who in state.everyone("person")]) == ("Winter", ["Ana", "Ben"])


def test_a_crash_prints_our_message_and_no_variable(outfit, monkeypatch, capsys):
    def crash(*_, **__):
        secret = "MARKER"
        raise ValueError(len(secret))

    monkeypatch.setattr("screens.board.layout._laid_out", crash)
    app = Tablebook(outfit)
    app.run(headless=True, size=(80, 24))
    printed = "".join(capsys.readouterr())
    assert app.return_code == 1
    assert printed.startswith("Tablebook hit a fault of its own.") and "MARKER" not in printed
