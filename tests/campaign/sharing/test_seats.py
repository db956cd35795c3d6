"""Seats, handouts and private notes, on the GM's side."""

import sys

import pytest

from campaign._sharing.gm import Sharing
from rules.base.refusal import Refusal
from tests.campaign.sharing.conftest import WAR, Player
from tests.support.pictures import drawn


def test_looking_writes_nothing(played, home):
    sharing = Sharing(played(*WAR))
    assert (sharing.requests(), len(sharing.inbox), sharing.handout, sharing.refresh()) == ([], 0, None, False)
    assert not (home / "phones").exists()


def test_a_seat_has_one_phone(played):
    campaign = played(*WAR)
    old, new = Player(campaign, "Ben"), Player(campaign, "Ben")
    assert (old.sees.status, old.sees.offers, new.sees.status) == ("withdrawn", (), "confirmed")
    with pytest.raises(Refusal, match="no longer asking"):
        old.sharing.confirm(old.id)


def test_a_note_stays_with_its_person_through_renames_and_corrections(played):
    campaign = played("game war: Winter", "note: [[Kyle]]", *WAR[1:])
    ben, cleo = Player(campaign, "Ben"), Player(campaign, "Cleo")
    ben.sharing.pass_note(ben.sees.person, "For Ben.")
    for lines in (["remove 2 recompute"], ["undo", "rename Ben: Benedict", "rename Cleo: Ben"]):
        campaign.record_all(lines)  # the first gives Ben's id to Cleo, and the second his name
        assert ([note.text for note in ben.sees.notes], cleo.sees.notes) == (["For Ben."], ())


def test_a_secret_picture_is_shown_only_when_the_gm_says_so(played):
    campaign = played(*WAR, "session")
    campaign.attach(drawn(), secret=True, caption="The spy")
    sharing, picture = Sharing(campaign), campaign.reader(gm=True).pictures()[0]
    with pytest.raises(Refusal, match="confirm"):
        sharing.show(picture=picture)
    assert sharing.handout is None
    sharing.show(picture=picture, even_if_secret=True)
    assert (sharing.handout.text, sharing.handout.picture.name) == ("", picture.file_name)


@pytest.mark.skipif(sys.platform == "win32", reason="there the user's own folder keeps others out")
def test_only_the_user_can_read_the_keys(played):
    storage = Player(played(*WAR), "Ben").storage
    assert [path for path in (storage.folder, *storage.folder.iterdir()) if path.stat().st_mode & 0o077] == []
