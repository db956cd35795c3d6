import pytest

from screens.board._leaders import Link, chain
from screens.board.look import View


@pytest.mark.parametrize("width", [73, 113, 132])
@pytest.mark.parametrize("lengths", [[3, 0], [200, 0], [0, 0, 0, 0, 1], [90, *[1] * 20]])
@pytest.mark.parametrize("name", ["Gunsel", "Big Jim Colosimo the Younger", "李明李明李明"])
def test_every_link_has_room_for_its_name_and_its_length(played, width, lengths, name):
    campaign = played("game syndicate: Cicero", "seat Ann fin", f"rename fin: {name}")
    view = View(campaign.game, campaign.state, campaign.reader(), width, 40)
    links = [Link(campaign.state.boss.who, length, f"{length} stories", ("†", "bad")) for length in lengths]
    top, names, _, labels = (
        row.plain for row in chain(view, [*links[:-1], links[-1]._replace(end=None)], width, False)
    )
    assert 1 <= top.count("╭") == names.count(name) == labels.count("stories") and len(top) <= width
