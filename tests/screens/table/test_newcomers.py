"""What someone who knows no line types, and what they are told."""

from pathlib import Path

import pytest

from campaign.pages import dossiers
from campaign.prose.chronicle import chronicle_of
from screens.dialogs import export
from screens.table import draft
from tests.conftest import evening
from tests.screens.conftest import running, until
from tests.support.campaigns import START


@pytest.mark.parametrize("name", ["syndicate-succession", "war-two-missions"])
def test_every_label_in_the_now_list_can_be_typed(played, name):
    first, *lines = (line for line in evening(name).splitlines() if line.strip() and not line.startswith("#"))
    campaign = played(first)
    for line in lines:
        reader = campaign.reader()
        for chip in draft.now(campaign, reader).chips[:-1]:
            picked, typed = (draft.read(campaign, reader, each) for each in (chip.line, chip.label))
            assert typed.tone != "refused" or picked.tone == "refused", (line, chip.label, typed.preview)
        campaign.record(line)


async def test_a_label_is_recorded_as_its_line_with_what_follows_it(played):
    async with running(played(*START)) as gm:
        await gm.enter("next story: Barrels")
        await gm.type("take the")
        gm.sees("Tab makes it lay")
        await gm.enter(" lay")
        assert [moment.line for moment in gm.app.campaign.reader(gm=True).latest(2)] == ["story: Barrels", "lay"]


async def test_a_sentence_is_offered_as_text_and_never_recorded_unasked(played):
    campaign = played(*START)
    async with running(campaign) as gm:
        await gm.enter("Burn down the warehouse")
        gm.sees("Tab keeps it as a note", "1 story: Burn down the warehouse")
        assert campaign.head == len(START)
        await gm.press("enter")
        assert campaign.reader(gm=True).latest(1)[0].line == "story: Burn down the warehouse"


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("calling 6 27", "“27” is read as 2 and 7"),
        ("calling 9", "type 9d."),  # Joe has no bulge to play
        ("boss ice give rap", "has no spotlight now"),
        ("remove 999", "There is no entry 999"),
    ],
)
def test_a_slip_is_named_before_enter(outfit, typed, told):
    read = draft.read(outfit, outfit.reader(), typed)
    assert read.tone == "refused" and told in read.preview


async def test_a_tie_break_says_which_face_is_wild(squad):
    async with running(squad) as gm:
        await gm.enter("go sam hubris 5 v 52")
        gm.sees("the Foe's 1 is worth 6")


@pytest.mark.parametrize(("typed", "line"), [("clihce bruno bar", "cliche Bruno bar"), ("Eli left early", "away Eli")])
def test_a_typo_or_everyday_words_are_shown_in_full_before_enter(outfit, typed, line):
    assert [effect.line for effect in draft.read(outfit, outfit.reader(), typed).effects] == [line]


async def test_a_name_after_a_missing_colon_is_mended_by_tab(squad):
    squad.record("seat Fay")
    async with running(squad) as gm:
        await gm.type("trooper Fay Bert Cole", "tab")
        assert gm.line == "trooper Fay: Bert Cole"


def test_a_namesake_is_pointed_out_and_a_cameo_is_made_once(played):
    campaign = played(*START, "seat Joe fin")
    assert "share a name" in str(campaign.record("seat Sam joe"))
    campaign.record_all(["story", "lay", "cameo fin against"])
    assert str(campaign.record("5 3")).startswith("Fin rolls in his cameo: 5✓")


async def test_history_shows_a_go_whole_and_e_corrects_it(squad):
    async with running(squad, (160, 45)) as gm:
        await gm.press("f6")
        await gm.click("4 4 2 1")
        gm.sees("rolls 4 4 2 1", "The Foe wins")
        await gm.press("e")
        gm.sees("Replace entry")


async def test_a_past_entry_is_replaced_in_everyday_words(squad):
    async with running(squad, (160, 45)) as gm:
        await gm.press("f6")
        await gm.click("4 4 2 1")
        await gm.press("e", "ctrl+u")
        await gm.enter("Roy rolled 5 5 on horror against a 3")
        gm.sees('go "Roy Pike" horror 55 v 3')


async def test_a_search_forgives_a_slip_in_any_word_but_a_secret_one(outfit):
    outfit.record_all(["note: Kowalski has the keys.", "secret: Wisniewski talks."])
    async with running(outfit) as gm:
        await gm.press("ctrl+f")
        await gm.type("kowalsky")
        gm.sees("These hold “kowalski”", "Kowalski has the keys.")
        await gm.press("ctrl+u")
        await gm.type("wisniewsky")
        assert "wisniewski" not in gm.screen.lower()


async def test_an_export_stays_out_of_the_apps_own_clone(outfit, tmp_path, monkeypatch):
    monkeypatch.chdir(Path(export.__file__).parents[2])
    monkeypatch.setattr(export, "user_documents_path", lambda: tmp_path)
    async with running(outfit) as gm:
        await gm.enter("export")
        assert Path(gm.app.screen.field.value).parent == tmp_path
        (chosen := tmp_path / "chosen").mkdir()
        await gm.press("tab")
        await gm.enter(str(chosen))
        await gm.workers()
        await gm.enter("export")
        assert Path(gm.app.screen.field.value).parent == chosen


async def test_long_names_give_way_to_what_matters(played):
    names = ("seat Ana red", "seat Maria buttons", 'seat "Maximilian Bartholomew Featherstonehaugh" ice')
    async with running(played("game syndicate: Outfit", *names, "session", "away max")) as gm:
        gm.sees("Buttons Maria")
    async with running(
        played("game war: Mud", "seat Ana", "seat Ben", names[2][:-4], "trooper max: " + "Ab" * 25)
    ) as gm:
        await gm.press("escape")
        gm.sees("…'s next of kin")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("wrap up", "wrap"),
        ("cliché ice a low dive: Sawdust.", "cliche Ice bar: Sawdust."),
        ("give ice a bulge to joe", "give Ice 1 bulge to Joe"),
        ("note a man walks in", "note: a man walks in"),
    ],
)
def test_a_line_in_looser_words_means_the_one_that_works(outfit, typed, meant):
    assert draft.read(outfit, outfit.reader(), typed).outcome.line == meant


def test_leaving_says_that_it_is_for_good(outfit):
    assert "“away” is for" in draft.read(outfit, outfit.reader(), "leave eli").preview


def test_a_line_that_opens_a_session_keeps_its_own_text(played):
    campaign = played(*START[:-1])
    assert campaign.record("story: Barrels").told.story.endswith("January 2026. Story 1 is Bruno's: Barrels.")
    assert campaign.record("session: Thin Ice").told.story.endswith("January 2026: Thin Ice.")


def test_what_is_passed_over_for_someone_away_is_said(squad, played):
    squad.record_all(["away ben", "conflict won"])
    assert "keeps his Strain" in str(squad.record("cleanup"))
    assert "still marked as away" in str(squad.record("session"))
    assert "(away)" in chronicle_of(squad.game).kit(squad.state, squad.reader())[1][0]
    outfit = played(*START, "story", "lay", "cliche ice bar", "away cleo", "set bruno tails 1")
    told = str(outfit.record("wrap"))
    assert "there is no spotlight" in told and "−1 tail (no rap to test)" in told


async def test_the_playmat_shortens_a_name_only_to_a_word_that_means_him(played):
    seats = ("seat Ana", "seat Tom", "seat Raj", "trooper Tom: Danny Neil", "trooper Raj: Tom Baker")
    async with running(played("game war: Mud", *seats, "mission", "goal")) as gm:
        gm.sees("Danny's Go:")
        await gm.enter("go danny valour 55 v 2")
        gm.sees("Tom Baker's Go:")


async def test_a_hand_entered_again_is_shown_and_leaves_one_fate_in_the_dossier(played):
    campaign = played(until("war-two-missions", "hand foe"))
    async with running(campaign) as gm:
        await gm.enter("hand foe JC 10H 5S 5H")
        gm.sees("The Foe J♣ 10♥ 5♠ 5♥", "The earlier answers are taken back.")
        life = str(dossiers.page(campaign.reader(), campaign.state.gone[-1]).blocks)
    assert life.count("goes home.") == 1 and "taken back" not in life and "Mission 1 begins" not in life


async def test_the_screen_says_how_to_stop_a_run(played):
    campaign = played(*START, "story", "lay", "calling 5 6")
    async with running(campaign) as gm:
        gm.sees("to stop, name another angle or wrap up", "roll d6 · stop and wrap up · switch to inside")
        await gm.enter("switch to inside 6")
        assert (campaign.state.story.run.angle, campaign.state.story.progress) == ("inside", 3)
        await gm.press("down", "right", "enter", "enter")
        assert campaign.reader(gm=True).latest(1)[0].line == "wrap"


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (160, 45)])
async def test_the_function_keys_stand_in_the_keyboards_order(outfit, size):
    async with running(outfit, size) as gm:
        numbers = [int(word[1:]) for word in gm.part("keys").split() if word[0] == "F" and word[1:].isdigit()]
        assert 10 in numbers and numbers == sorted(numbers)
