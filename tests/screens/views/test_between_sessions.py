"""History, search, dossiers, Why?, the past board, corrections and recaps, in the real app."""

from campaign.export import jobs
from campaign.pages import dossiers
from tests.conftest import evening
from tests.screens.conftest import running
from tests.support.campaigns import START


async def test_how_a_man_died_and_who_was_there_in_two_keys_beyond_the_name(played):
    played(evening("war-two-missions")).close()
    async with running(None) as gm:
        await gm.press("slash")
        await gm.enter("odell")
        page = " ".join(gm.app.screen.view.text.split())
        gm.sees("Sam O'Dell", "The Causeway")
        assert "Roy Pike" in page and "Émile Côté" in page


async def test_why_three_rap_in_three_keys_beyond_the_name(played):
    played(evening("syndicate-succession")).close()
    async with running(None) as gm:
        await gm.press("slash")
        await gm.enter("bruno")
        await gm.press("w")
        gm.sees(
            "Bruno: rap 3", "fallout from the streets angle D1, book 1", "fallout from the calling angle D1, book 2"
        )
        gm.sees("net 5 on the screws W5, book 3")


async def test_a_click_on_a_number_says_why_and_leads_to_the_entry(outfit):
    async with running(outfit) as gm:
        await gm.click("●×7")
        gm.sees("Red: wine 7", "the opening wine", "net 6 on the lay")
        await gm.press("end", "enter")
        assert "Ice's lay nets 6" in " ".join(gm.app.screen.pane.text.split())


async def test_search_finds_parts_of_words_and_jumps_there(sample):
    word = sample.reader().tagged("notes")[-1].text.split()[-1].strip(".")
    async with running(sample) as gm:
        await gm.press("ctrl+f")
        await gm.type(word[1:].upper())
        hit = next(item for item in gm.app.screen.rows.items if hasattr(item, "number"))
        assert word[1:] in gm.app.screen.rows.text
        if gm.app.screen.rows.items.index(hit) > 1:
            await gm.press("down")
        await gm.press("enter")
        assert f"Entry {hit.number}" in gm.app.screen.pane.border_title


async def test_history_folds_and_shows_every_die_on_request(played):
    async with running(played(evening("syndicate-succession"))) as gm:
        await gm.press("h")
        rows = gm.app.screen.rows
        assert "jailed" in rows.text and "6✓  7✓" not in rows.text
        await gm.press("d")
        assert "Gunsel is jailed" in rows.text and "6✓  7✓" in rows.text
        await gm.click("SESSION 1")
        assert len(rows.items) == 2


async def test_history_filters_by_person_and_kind_and_shows_undone_lines(played):
    async with running(played(evening("syndicate-succession"))) as gm:
        await gm.press("h", "w")
        await gm.enter("eli")
        rows = gm.app.screen.rows
        assert "Gunsel is jailed" in rows.text and "Dutch takes the lay." in rows.text
        assert "Ice takes the lay." not in rows.text
        await gm.press("x", "k")
        await gm.enter("deals")
        assert "make promise P1" in rows.text and "is jailed" not in rows.text and "undone" not in rows.text
        await gm.press("u")
        assert "undone: give Gunsel 2 rap to Joe" in rows.text


async def test_the_past_board_steps_and_changes_nothing(outfit):
    async with running(outfit) as gm:
        head = outfit.head
        await gm.enter("/specialty", "")
        await gm.press("b")
        gm.sees("THE PAST, READ-ONLY", "Wine ●● ", "net 5")
        await gm.press("left", "ctrl+z")
        gm.sees("Wine ●●● ", "net 2")
        await gm.click("Later")
        gm.sees("net 5")
        assert outfit.head == head


async def test_a_correction_is_previewed_recomputed_and_undone_in_one_step(outfit):
    async with running(outfit) as gm:
        before = gm.json
        await gm.enter("/favour", "", "", "replace")
        await gm.press("ctrl+u")
        await gm.enter("calling 5")
        gm.sees("Bruno: rap 2 → 1", "Red: wine 7 → 8")
        assert gm.json == before
        await gm.press("enter")
        assert (gm.json["players"]["Bruno"]["rap"], gm.json["boss"]["wine"]) == (1, 8)
        await gm.press("ctrl+z")
        assert gm.json == before


async def test_a_blocked_correction_names_the_line_and_can_adjust_today_instead(outfit):
    number = outfit.reader().search("streets")[0].number
    async with running(outfit) as gm:
        await gm.enter(f"remove {number}")
        gm.sees("would no longer hold", "tails Bruno 4")
        await gm.press("enter")
        assert gm.line == f"remove {number}"
        await gm.press("escape")
        await gm.enter(f"insert after {number}: set joe berries 4")
        await gm.click("Adjust")
        await gm.press("enter")
        assert gm.json["players"]["Joe"]["berries"] == 4
        assert outfit.reader().state_at(outfit.reader().search("coffee")[0].place).players[2].berries == 0


async def test_a_past_text_is_edited_hidden_and_a_note_added(played):
    campaign = played(evening("war-two-missions"))
    async with running(campaign) as gm:
        await gm.press("slash")
        await gm.enter("listen pumps")
        await gm.press("e", "ctrl+u")
        await gm.enter("They sleep.")
        assert "They sleep." in jobs.render_text(campaign, jobs.Job(session=1))
        await gm.enter("", "hide")
        await gm.press("n")
        await gm.enter("It rained.")
        recap = jobs.render_text(campaign, jobs.Job(session=1))
        assert "They sleep." not in recap and "It rained." in recap


async def test_the_world_is_described_renamed_and_merged(outfit):
    outfit.record("note: [[The Stranger]] waits at [[Wabash]].")
    async with running(outfit) as gm:
        await gm.enter("/stranger", "")
        await gm.press("m")
        await gm.enter("kyle")
        await gm.click("Kyle")
        await gm.press("d")
        await gm.enter("An informant.")
        await gm.press("r", "ctrl+u")
        await gm.enter("Kyle Dunn")
        page = " ".join(gm.app.screen.view.text.split())
        assert "An informant." in page and "Kyle Dunn never showed" in page and "The Stranger waits" in page
        await gm.click("Wabash", -1)
        await gm.press("k")
        await gm.enter("place")
        gm.sees("Places")


async def test_prep_is_written_in_lines_and_stays_folded(played):
    async with running(played(evening("syndicate-succession"))) as gm:
        await gm.press("p")
        await gm.pilot.press(*"one", "enter", *"two", "escape")
        await gm.settle()
        assert gm.at == "LeftOffScreen" and "┆ one" not in gm.screen
        await gm.press("ctrl+t")
        gm.sees("Prep", "┆ Secret ┆ one ┆ two")
        await gm.press("p")
        assert gm.app.screen.editor.text == "one\ntwo"


async def test_recap_choices_are_kept_in_the_log(played):
    campaign = played(evening("war-two-missions"))
    async with running(campaign) as gm:
        await gm.press("f7", "f")
        await gm.enter("Read this first.")
        await gm.press("l", "r", "down", "enter")
        recap = jobs.render_text(campaign, jobs.Job())
    assert "Read this first." in recap and "Roy Pike" in recap and "Get off the beach" not in recap


async def test_a_recap_is_copied_with_a_way_out(outfit, monkeypatch):
    monkeypatch.setattr("campaign.export.clipboard.copy", lambda text: False)
    async with running(outfit) as gm:
        await gm.press("f7", "c", "enter")
        assert "forty barrels" in gm.app.clipboard and "Treasury" not in gm.app.clipboard
        assert "If nothing pastes" in gm.told


async def test_an_export_asks_before_it_replaces_a_file(outfit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mine = tmp_path / "The Lakeshore Outfit.html"
    mine.write_text("mine")
    async with running(outfit) as gm:
        await gm.enter("export")
        await gm.press("down", "right", "enter")
        await gm.workers()
        gm.sees("is there already")
        assert mine.read_text() == "mine"
        await gm.press("down", "enter")
        await gm.workers()
    assert "forty barrels" in mine.read_text(encoding="utf-8")


async def test_the_export_dialog_writes_a_website(outfit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with running(outfit) as gm:
        await gm.enter("export")
        await gm.press("down", *["right"] * 4)
        gm.sees("Format site", "For the players", "The Lakeshore Outfit - site")
        await gm.press("enter")
        await gm.workers()
    assert "forty barrels" in (tmp_path / "The Lakeshore Outfit - site/sessions/1.html").read_text(encoding="utf-8")


async def test_a_cancelled_export_leaves_nothing(outfit, tmp_path, monkeypatch):
    (out := tmp_path / "out").mkdir()
    monkeypatch.chdir(out)
    async with running(outfit) as gm:
        await gm.enter("export")
        await gm.press("right", "right")
        await gm.type("", "enter", "escape")
        await gm.workers()
    assert list(out.iterdir()) == []


async def test_every_dossier_of_a_sample_opens(sample):
    async with running(sample) as gm:
        await gm.press("f3")
        for who in dossiers.known(sample.reader()):
            gm.app.screen.turn_to(who)
            assert gm.app.screen.view.text.startswith(sample.state.called(who))


async def test_pictures_set_luck_against_the_odds(played):
    async with running(played(evening("syndicate-succession"))) as gm:
        await gm.press("f9")
        # Dev's five dice all came up: three d12s at two in three, and two d8s at a half.
        assert "Dev 5 5 3.0 +1.9 lucky" in " ".join(gm.app.screen.view.text.split())


async def test_reading_the_prep_records_nothing(sample):
    sample.record("prep: Open on the docks.¶Then the raid.")
    async with running(sample) as gm:
        before = sample.head
        await gm.press("ctrl+n", "escape")
        assert sample.head == before


async def test_a_search_that_finds_nothing_offers_the_nearest_name_that_may_be_shown(outfit):
    outfit.record("secret: [[Quimby]] is the informer.")
    async with running(outfit) as gm:
        await gm.press("ctrl+f")
        await gm.type("gunsle")
        gm.sees("Did you mean", "Gunsel playing")
        await gm.press("ctrl+u")
        await gm.type("qumby")
        gm.sees("Nothing holds")
        assert "Quimby" not in gm.screen


async def test_a_recap_saved_to_a_folder_keeps_its_name(outfit, tmp_path):
    async with running(outfit) as gm:
        await gm.press("f7", "s", "tab")
        await gm.enter(str(tmp_path))
        await gm.workers()
    assert "Thin Ice" in (tmp_path / "The Lakeshore Outfit - session 1.md").read_text(encoding="utf-8")


async def test_the_recap_opens_at_the_last_session_that_has_something_to_tell(sample):
    sample.record("session")
    async with running(sample) as gm:
        await gm.press("f7")
        assert gm.app.screen.session == sample.state.session - 1


async def test_a_search_gives_no_sign_of_a_secret_until_it_is_unfolded(outfit):
    outfit.record("secret: The informer is the barber.")
    async with running(outfit) as gm:
        await gm.press("ctrl+f")
        await gm.type("informer")
        gm.sees("Nothing holds all of those words, secrets aside")
        await gm.press("tab")
        gm.sees("The informer is the barber.")
        await gm.press("ctrl+t")
        gm.sees("Nothing holds")


async def test_history_says_how_many_entries_the_highlights_leave_out(played):
    campaign = played(*START, "story: Barrels", "lay", "inside 6", "roll 7")
    async with running(campaign) as gm:
        await gm.press("f6", "d", "d")
        gm.sees("d shows 2 more")  # the two rolls
        await gm.press("d")
        assert "more" not in gm.screen


async def test_the_export_dialog_offers_only_the_formats_of_what_is_chosen(outfit):
    async with running(outfit) as gm:
        await gm.enter("export")
        await gm.press("down", "space", "end", "enter")
        gm.sees("Format json", "For the GM, with secrets", "The Lakeshore Outfit.json")
        await gm.press("up", "right")
        gm.sees("What the roll", "Format pdf", "For the players")
