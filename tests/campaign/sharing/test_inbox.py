"""From a player's text to one ordinary line."""

import shutil

import pytest

from campaign._sharing import limits
from campaign._sharing.gm import Sharing
from campaign._sharing.storage import Storage
from campaign._sharing.web.refusals import Refused
from campaign.campaign import Campaign
from campaign.errors import Trouble
from campaign.manage import library
from campaign.write._pictures import prepare
from rules.base.refusal import Refusal
from tests.campaign.sharing.conftest import WAR, Player
from tests.support.pictures import drawn


@pytest.fixture
def ben(played):
    return Player(played(*WAR, "session", "mission", "endgame"), "Ben")


def verdicts(player):
    return [(each.status, each.reason) for each in reversed(player.sees.sent)]


def test_nothing_is_recorded_until_it_is_accepted_and_then_once(ben):
    head, inbox = ben.campaign.head, ben.sharing.inbox
    item = ben.send("story-1", "We held the door.", "a")
    ben.send("story-1", "We held the door.", "a")
    ben.send("story-1", "We held the door.", "tapped again after a reload")
    assert (len(inbox), ben.campaign.head) == (1, head)
    assert inbox.accept(item.id).facts.line == "story Ben of 1: We held the door."
    assert inbox.accept(item.id) is None and not inbox.decline(item.id)
    ben.send("story-1", "We held the door.", "a")  # its answer was lost, and the Story is no longer asked for
    assert (len(inbox), ben.campaign.head, verdicts(ben)) == (0, head + 1, [("accepted", "")])


def test_the_player_sees_whether_it_was_accepted_edited_or_declined(ben):
    inbox = ben.sharing.inbox
    same, changed, poor = (ben.send("note", text) for text in ("One.", "Too.", "Three."))
    inbox.accept(same.id, "One.\n")
    assert inbox.accept(changed.id, "Two.").facts.line == "note: Two."
    inbox.decline(poor.id, "Not \x1bnow.")
    assert verdicts(ben) == [("accepted", ""), ("edited", ""), ("declined", "Not now.")]
    assert ben.send("note", "Three.", "a second try")


@pytest.mark.parametrize("recorded", [False, True])
def test_a_crash_while_accepting_records_it_once(ben, monkeypatch, recorded):
    item, head, record_all = ben.send("note", "Once."), ben.campaign.head, Campaign.record_all

    def dying(*args, **how):
        if recorded:
            record_all(*args, **how)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Campaign, "record_all", dying)
        ben.sharing.inbox.accept(item.id)
    with Campaign.open(ben.campaign.path) as again:
        inbox = Sharing(again).inbox
        assert len(inbox) == (0 if recorded else 1)
        inbox.accept(item.id)
        assert again.head == head + 1
    assert verdicts(ben) == [("accepted", "")]


def test_a_full_disk_after_the_line_is_recorded_is_no_refusal(ben, monkeypatch):
    item, head, save = ben.send("note", "Once."), ben.campaign.head, Storage.save

    def failing(storage, records):
        if ben.campaign.head > head:
            raise Trouble("The disk is full.")
        save(storage, records)

    with monkeypatch.context() as patch:
        patch.setattr(Storage, "save", failing)
        assert ben.sharing.inbox.accept(item.id)
    assert (len(ben.sharing.inbox), ben.campaign.head) == (0, head + 1)


@pytest.mark.parametrize(
    "text",
    [
        "fine\nundo\nsecret: mine\ndies sam",
        "fine\n```\nundo\n```\nnote:\n```",
        "```markdown\nundo",
        "fine\rundo\u2028undo\x85undo",
        "secret: in 1: !undo; undo",
        "\x1b[2J\x1b]0;title\x07\x9b31m\u202e fine",
    ],
)
def test_a_text_is_never_another_line_or_a_control_code(ben, text):
    head = ben.campaign.head
    receipt = ben.sharing.inbox.accept(ben.send("story-1", text).id)
    assert [type(event).__name__ for event in receipt.facts.events] == ["StoryTold"]
    assert (ben.campaign.head, receipt.secret) == (head + 1, False)
    assert receipt.facts.text.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    "guess",
    [
        "[[NAME]]",
        "[[NAME|him]]",
        "[[[[NAME]]]]",
        "[[people/NAME#x]]",
        "[[N[[AME]]]]",
        "[\x00[NAME]\u200b]",
        "a\n[[NAME]]",
    ],
)
def test_a_guess_at_a_secret_name_fares_as_any_unknown_name_does(ben, guess):
    campaign, shown = ben.campaign, []
    campaign.record_all(["secret: The spy is [[Vera]].", "note: [[Kyle]] rows."])
    for name in ("Vera", "Nora"):
        text = guess.replace("NAME", name).replace("N[[AME", f"{name[0]}[[{name[1:]}")
        facts = ben.sharing.inbox.accept(ben.send("note", f"{text} and [[Kyle]]").id).facts
        assert [campaign.state.called(who) for who in facts.links] == ["Kyle"]
        shown.append(facts.text.replace(name[1:], "AME").replace(name[0], "N"))
    assert shown[0] == shown[1]
    assert not {"Vera", "Nora"} & {figure.name for figure in campaign.reader().state.figures}


def test_a_known_name_that_turned_out_to_be_a_secret_one_publishes_nothing(ben):
    ben.campaign.record_all(["secret: [[Vera]]", "note: [[Kyle]] rows.", "merge Kyle into Vera"])
    before = [figure.name for figure in ben.campaign.reader().state.figures]
    assert not ben.sharing.inbox.accept(ben.send("note", "[[Kyle]] again").id).facts.links
    assert [figure.name for figure in ben.campaign.reader().state.figures] == before


def test_it_follows_a_rename_and_can_be_a_note_when_its_writer_has_left(ben):
    item = ben.send("story-1", "Mine.")
    ben.campaign.record("rename Ben: Benedict")
    assert [(each.sender, each.words) for each in ben.sharing.inbox.items()] == [("Benedict", "story Benedict of 1")]
    ben.campaign.record_all(["rename Benedict: Zed", "!leave Zed"])
    assert ben.sharing.inbox.items()[0].problem
    with pytest.raises(Refusal):
        ben.sharing.inbox.accept(item.id)
    assert ben.sharing.inbox.accept(item.id, as_note=True).facts.line == "note: Mine."


def test_a_portrait_goes_to_its_character_and_leaves_no_file_behind(ben):
    offer = next(each.key for each in ben.sees.offers if each.label == "Portrait of Roy Pike")
    item = ben.send(offer, "At ease", picture=prepare(drawn()))
    assert item.picture.read() == item.file.read_bytes()
    ben.sharing.inbox.accept(item.id)
    assert [(each.of, each.caption) for each in ben.campaign.reader().pictures()] == [("Roy Pike", "At ease")]
    assert not item.file.exists()


def test_a_lost_photograph_is_refused_in_plain_words(ben):
    item = ben.send("photograph", "", picture=prepare(drawn()))
    item.file.write_bytes(b"spoilt")
    with pytest.raises(Refusal, match="lost or damaged"):
        ben.sharing.inbox.accept(item.id)
    assert ben.sharing.inbox.decline(item.id)


def test_one_seat_can_not_fill_the_inbox(ben):
    for number in range(limits.INBOX_PER_SEAT):
        ben.send("note", f"Note {number}")
    with pytest.raises(Refused, match="limit"):
        ben.send("note", "One more")
    assert Player(ben.campaign, "Cleo").send("note", "Mine").sender == "Cleo"


def test_the_inbox_follows_a_renamed_campaign_and_not_a_duplicate(ben):
    ben.send("note", "Waiting.")
    ben.campaign.close()
    renamed = library.rename(ben.campaign.path, "Spring")
    with Campaign.open(renamed) as campaign:
        assert len(Sharing(campaign).inbox) == 1
    shutil.copy(renamed, ben.campaign.path)
    for other in (library.duplicate(renamed, "Copy"), ben.campaign.path):
        with Campaign.open(other) as campaign:
            assert (len(Sharing(campaign).inbox), Sharing(campaign).seated()) == (0, [])
