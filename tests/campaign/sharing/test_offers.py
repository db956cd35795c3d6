"""What each seat may write, by game and by step."""

import pytest

from campaign._sharing import offers
from campaign._sharing.player_lines import line_for
from rules.engine.decide import decide
from tests.campaign.sharing.conftest import WAR
from tests.conftest import evening

FREEFORM = ("game freeform: Keep", "seat Ana Roy", "seat Ben Sam", "session")


def labels(campaign, name, *, due=False):
    seat = next(seat for seat in campaign.state.seats if campaign.state.called(seat.person) == name)
    return {each.label for each in offers.open_to(campaign.reader(), seat) if each.due or not due}


def test_a_new_sheet_passes_to_the_right_and_every_ally_starts_a_rumour(played):
    campaign = played(*WAR)
    assert labels(campaign, "Ben", due=True) == {"Rumour", "Roy Pike's next of kin", "Sam Odell's background"}
    assert labels(campaign, "Ana", due=True) == {"Roy Pike's background", "Sam Odell's last night at home"}
    assert "Roy Pike's background" in labels(campaign, "Ben")
    assert "Rumour" not in labels(campaign, "Ana")


def test_stories_and_epitaphs_wait_for_their_step_and_close_once_written(played):
    campaign = played(*WAR, "session", "mission")
    assert not {"Story of Mission 1", "Rumour", "Epitaph for Roy Pike"} & labels(campaign, "Ben")
    campaign.record_all(["dies roy", "endgame"])
    assert labels(campaign, "Ben", due=True) == {"Story of Mission 1", "Epitaph for Roy Pike"}
    assert "Epitaph for Roy Pike" in labels(campaign, "Cleo") - labels(campaign, "Cleo", due=True)
    campaign.record_all(["story Ben: So it went.", "epitaph roy: Gone.", "!cleanup"])
    assert labels(campaign, "Ben", due=True) == {"Sam Odell's background"}
    assert "Story of Mission 1" in labels(campaign, "Cleo", due=True)


def test_the_syndicate_has_no_stories_or_rumours(played):
    campaign = played("game syndicate: Outfit", "seat Ana red", "seat Ben bruno", "seat Cleo ice")
    expected = {"Bruno's background", "Bruno's introduction", "Note", "Photograph", "Portrait of Bruno"}
    assert labels(campaign, "Ben") == expected


def test_a_freeform_epitaph_is_offered_through_the_next_session(played):
    campaign = played(*FREEFORM, "dies Roy", "end session", "session")
    assert {"Story", "Epitaph for Roy"} <= labels(campaign, "Ana")
    campaign.record("end session")
    assert "Epitaph for Roy" not in labels(campaign, "Ana")


@pytest.mark.parametrize(
    "script",
    [
        evening("war-two-missions"),
        evening("syndicate-succession"),
        "\n".join([*WAR, "session", "mission", "dies roy", "trooper Ben: Roy Pike", "rename Cleo: Mary of 3: Ann"]),
        "\n".join([*FREEFORM, "dies Roy", "character Ana: Sam secret", 'rename Ben: "Big" Ben']),
    ],
    ids=["war", "syndicate", "namesakes", "freeform"],
)
def test_whatever_is_offered_at_any_step_is_a_public_line_that_the_rules_take(played, script):
    first, *lines = [line for line in script.splitlines() if line.strip() and not line.startswith("#")]
    campaign, tried = played(first), 0
    for line in lines:
        campaign.record(line)
        for seat in campaign.state.seats:
            for offer in offers.open_to(campaign.reader(), seat):
                words = f"attach {'0' * 24} {offer.words}" if offer.is_picture else offer.words
                outcome = decide(campaign.game, campaign.state, line_for(words, "Some words."), campaign.context())
                assert (outcome.text, outcome.secret, outcome.move.live) == ("Some words.", False, False)
                tried += 1
    assert tried > len(lines)
