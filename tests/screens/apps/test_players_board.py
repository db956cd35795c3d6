import pytest

from screens.apps.players_board import PublicBoard
from screens.draw._figures import capitals, large
from tests.screens.conftest import running, until

SIZES = [(80, 24), (120, 40), (160, 45)]


def shows_large(screen, number):
    """Whether the number stands there in figures of any size."""
    rows = screen.split("\n")
    return any(
        all(row[x : x + len(part)] == part for row, part in zip(rows[y:], figure, strict=False))
        for figure in (large(number, scale) for scale in range(1, 5))
        for y in range(len(rows) - len(figure))
        for x in range(len(rows[0]))
    )


def shows_capitals(screen, text):
    rows, letters = screen.split("\n"), capitals(text, 1)
    return any(
        all(row[x:].startswith(part) for row, part in zip(rows[y:], letters, strict=False))
        for y in range(len(rows) - 2)
        for x in range(len(rows[y]))
    )


def test_capitals_drop_accents_and_leave_other_alphabets_alone():
    assert capitals("él's", 1) == ["▄▄▄ ▄   ▄  ▄▄▄", "█▄▄ █   ▀ ▀▄▄ ", "█▄▄ █▄▄   ▄▄▄▀"]
    assert capitals("李明", 1) == capitals("[/", 1) == []


def test_a_figure_reads_as_its_number():
    assert large(-47, 1) == ["   ▄ ▄ ▄▄▄", "▄▄ █▄█   █", "     █   █"]
    assert large(7, 2) == ["██████", "    ██", "    ██", "    ██", "    ██"]


@pytest.mark.parametrize("size", SIZES)
async def test_a_full_war_table_sees_the_turn_the_goal_the_counts_the_dice_and_the_clock(squad, size):
    squad.record_all(["seat Eli", "trooper Eli: Walt", "note: Rain."])
    async with running(PublicBoard(squad), size) as table:
        assert "Walt's Go" in table.screen if size == (80, 24) else shows_capitals(table.screen, "Walt's Go")
        table.sees("Reach the pump house unseen.", "Walt Eli", "Clock", "of 6", "three 3s", "│ 6 │", "Rain.")
        assert " ".join(table.screen.split()).count("valour horror hubris") == 4
        assert shows_large(table.screen, 11) and shows_large(table.screen, 9)  # the Foe's Red Dice, and the squad's
        assert table.screen.count("three 3s") == table.screen.count("Reach the pump house") == 1
        assert "%" not in table.screen and "up to 3 Red" not in table.screen


@pytest.mark.parametrize("size", SIZES)
async def test_seven_players_with_long_and_wide_names_keep_their_large_counts(played, size):
    campaign = played(until("syndicate-succession", "streets specialty"))
    campaign.record_all(["seat Fay fin", "seat Gus mac", f"rename mac: [/ 李明 {'long ' * 9}", "set red wine 27"])
    async with running(PublicBoard(campaign), size) as table:
        table.sees("Get forty barrels", "[/ 李明", "11✓", "3✗")
        assert " ".join(table.screen.split()).count("bulge rap berries") == 6
        assert shows_large(table.screen, 27)
        assert "%" not in table.screen and "cliché" not in table.screen


async def test_the_clock_shows_its_filled_segments(played):
    async with running(PublicBoard(played(until("war-two-missions", "hand foe")))) as table:
        table.sees("● ● ○ ○ ○ ○", "Roy Pike and Sam O'Dell die.")


@pytest.mark.parametrize("game", ["syndicate", "war", "freeform"])
async def test_the_board_waits_for_people_to_be_seated(played, game):
    async with running(PublicBoard(played(f"game {game}: Empty"))) as table:
        table.sees("Empty · Set-up", "Who ")


@pytest.mark.parametrize(
    ("evening", "line", "marked"),
    [
        ("syndicate-succession", "streets specialty", "━ ▸ Bruno"),
        ("war-two-missions", "go roy valour 33362", "━ ▸ Émile"),
        ("war-two-missions", "hand foe", ""),
    ],
)
async def test_the_tile_of_whoever_is_next_is_marked(played, evening, line, marked):
    async with running(PublicBoard(played(until(evening, line))), (120, 40)) as table:
        assert marked in table.screen and table.screen.count("━ ▸") == bool(marked)


async def test_a_closed_session_asks_for_no_turn(squad):
    squad.record("end session")
    async with running(PublicBoard(squad)) as table:
        table.sees("Session 1 is over.")
        assert "'s Go" not in table.screen.split("Session 1 is over.")[0]
        assert "Session 1 ends" not in table.screen and "▸" not in table.screen


@pytest.mark.parametrize("size", SIZES[1:])
async def test_a_large_board_has_names_as_well_as_counts_in_large_letters(squad, size):
    squad.record("rename sam: Corporal Sam O'Dell")
    async with running(PublicBoard(squad), size) as table:
        assert all(shows_capitals(table.screen, name) for name in ("Roy", "Sam", "Squad", "Foe", "Clock"))
        assert all(large(11, scale)[-1] not in table.screen for scale in (3, 4))


@pytest.mark.parametrize("size", SIZES)
async def test_everyone_seated_is_on_the_board(squad, size):
    squad.record("seat Eli")
    async with running(PublicBoard(squad), size) as table:
        table.sees("Foe Ana", "Roy Pike Ben", "─ Eli ─", "no Trooper")


async def test_a_game_without_turns_leads_with_its_scene(played):
    campaign = played("game freeform: Drift", "seat Ann Mira", "session", "scene: The vestry")
    async with running(PublicBoard(campaign)) as table:
        assert table.screen.split("\n")[1].strip() == "The vestry" and table.screen.count("Record how") == 0
