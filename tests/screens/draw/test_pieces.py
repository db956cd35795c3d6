import pytest

from screens.draw import _pieces as pieces
from screens.draw._pieces import FAILURE, SUCCESS, WILD, Die


def plain(rows):
    return [row.plain for row in rows]


def test_the_dice_that_count_differ_by_more_than_colour():
    assert plain(pieces.dice([Die(6), Die(1, WILD), Die(3, counts=False)])) == [
        "┏━━━┓┏━━━┓╭───╮",
        "┃ 6 ┃┃ 1*┃│ 3 │",
        "┗━━━┛┗━━━┛╰───╯",
    ]


def test_a_two_digit_die_keeps_its_mark():
    thrown = [Die(18, SUCCESS), Die(2, FAILURE)]
    assert plain(pieces.dice(thrown)) == ["╭───╮╭───╮", "│18✓││ 2✗│", "╰───╯╰───╯"]
    assert pieces.dice_row(thrown).plain == "18✓ 2✗"


def test_cards_are_all_one_size():
    assert plain(pieces.cards(["K♠", "10♥"], ["10♥"])) == ["┌───┐┏━━━┓", "│ K♠│┃10♥┃", "└───┘┗━━━┛"]


@pytest.mark.parametrize(("count", "shown"), [(0, "·"), (1, "●"), (5, "●●●●●"), (6, "●×6"), (-2, "−2")])
def test_pips_give_way_to_a_number(count, shown):
    assert pieces.pips(count).plain == shown
