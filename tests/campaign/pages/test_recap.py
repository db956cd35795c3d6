"""What a recap says, and in what order."""

from itertools import pairwise

import pytest

from campaign.document.blocks import Heading, Para
from campaign.export import jobs
from campaign.export.jobs import Job
from campaign.pages import recap
from rules.base.refusal import Refusal
from tests.conftest import evening
from tests.support.autoplay import Autoplay
from tests.support.outputs import EVENINGS, TABLES, text_of

THREE = [
    "note: Before it all.",
    *("session 2026-01-09: One", "note: First night."),
    *("session 2026-01-16: Two", "note: Second night."),
    *("session 2026-01-23", "note: Third night."),
]


@pytest.fixture(params=TABLES)
def table(request):
    return TABLES[request.param]


def headings(page):
    return [block.text for block in page.blocks if isinstance(block, Heading)]


def test_a_recap_runs_from_the_foreword_to_the_next_table(played):
    campaign = played(evening("syndicate-succession"), "foreword: Bring a coat.")
    page = recap.session_page(campaign.reader(links=True))
    assert (page.title, page.subtitle) == ("Session 1: Thin Ice", "The Lakeshore Outfit · 9 January 2026")
    foreword, lead = page.blocks[:2]
    assert foreword == Para("Bring a coat.", "aside")
    assert lead.tone == "lead" and all(name in lead.text for name in ("Ice", "Red", "Gunsel"))
    closing = ["Standings", "Open threads", "Setting the table next time"]
    first, *stories = headings(page)[:-3]
    assert (first, len(stories), stories[-1]) == ("Setting the scene", 6, "Ice takes the chair")
    assert headings(page)[-3:] == closing


def test_the_latest_session_is_the_default_and_the_first_tells_the_set_up(played, table):
    campaign = played(*table, *THREE)
    nights = ["Before it all.", "First night.", "Second night.", "Third night."]

    def told(**fields):
        return [night for night in nights if night in text_of(campaign, **fields)]

    assert told() == ["Third night."]
    assert told(session=1) == ["Before it all.", "First night."]
    assert told(session=3, first=2) == ["Second night.", "Third night."]


def test_a_range_is_kept_in_the_log_and_can_be_overridden(played, table):
    campaign = played(*table, *THREE, "recap full from 2")
    page = recap.session_page(campaign.reader())
    assert (page.title, page.subtitle.partition(" · ")[2]) == ("Sessions 2–3", "16 January 2026 to 23 January 2026")
    assert headings(page)[:2] == ["Session 2: Two", "Session 3"]
    assert recap.session_page(campaign.reader(), first=3).title == "Session 3"
    assert recap.session_page(campaign.reader(), 2).title == "Session 2: Two"


def test_a_short_recap_drops_the_stories(played):
    campaign = played(evening("syndicate-succession"), "recap short")
    assert "forty barrels" not in text_of(campaign) and "Standings" in text_of(campaign)
    assert "forty barrels" in text_of(campaign, length="full")


def test_a_short_recap_of_only_notes_still_tells_them(played, table):
    assert "Third night." in text_of(played(*table, *THREE), length="short")


def test_a_pinned_moment_is_read_out_once_and_an_omitted_one_never(played, table):
    campaign = played(*table, "session", "note: The cat got out.", "pin", "note: Pizza came.", "omit", "note: Rain.")
    assert recap.opening(campaign.reader(), 1)[-1] == "The cat got out."
    text = text_of(campaign)
    assert (text.count("The cat got out."), text.count("Pizza"), text.count("Rain.")) == (1, 0, 1)


def test_the_date_in_the_story_is_told_once(played, table):
    text = text_of(played(*table, "session", "when: Midwinter", "note: Rain."))
    assert "9 January 2026 · Midwinter*" in text and text.count("Midwinter") == 1


def test_a_late_note_joins_its_own_session(played, table):
    campaign = played(*table, *THREE, "note in 1: I forgot the dog.")
    assert "## Added afterwards\n\nI forgot the dog." in text_of(campaign, session=1)
    assert "the dog" not in text_of(campaign, session=3)


def test_the_latest_foreword_stands_and_a_pilcrow_starts_a_paragraph(played, table):
    text = text_of(played(*table, "session", "foreword: Draft.", "foreword: Hello. ¶ Sit down."), form="text")
    assert "\n\nHello.\n\nSit down.\n\n" in text and "Draft" not in text


def test_the_gms_version_is_the_players_with_marked_secrets(played, table):
    lines = ["session", "note: A knock.", "secret: It is the landlord.", "prep: Old plan.", "prep: Raid.¶Flood."]
    campaign = played(*table, *lines)
    theirs, ours = (recap.session_page(campaign.reader(gm=gm)).blocks for gm in (False, True))
    added = [block for block in ours if block not in theirs]
    assert added == [
        Para(recap.FOR_THE_GM, "secret"),
        Para("It is the landlord.", "secret"),
        Heading("Prep for session 2"),
        Para("Raid.¶Flood.", "secret"),
    ]
    assert ours[0] == added[0] and [block for block in ours if block not in added] == theirs


def test_sessions_played_on_paper_have_no_recap_but_keep_the_count(played, table):
    campaign = played(*table, "note: Old times.", "paper 7", "note: New times.", "session")
    assert all(words in text_of(campaign) for words in ("# Session 8", "Old times.", "New times."))
    with pytest.raises(Refusal, match=r"no session 7 on record\. This campaign has session 8"):
        text_of(campaign, session=7)


@pytest.mark.parametrize("game", TABLES)
def test_no_heading_is_empty_whatever_the_session_held(played, game):
    lines = list(Autoplay(game, 5).lines(260))
    campaign = played(*lines, "session", "session", "secret: Only this.", "session", "note: Only that.")
    for gm in (False, True):
        pages = jobs.document(campaign, Job("book", gm=gm)).pages
        pages += [recap.session_page(campaign.reader(gm=gm), n, first=1) for n in campaign.state.session_numbers]
        for page in pages:
            assert page.title and page.blocks
            for block, following in pairwise([*page.blocks, Heading("the end", 0)]):
                if isinstance(block, Heading):
                    assert block.text and not (isinstance(following, Heading) and following.level <= block.level)


@pytest.mark.parametrize("game", TABLES)
def test_the_opening_can_be_read_in_a_minute(played, game):
    campaign = played(*Autoplay(game, 2).lines(800), "recap short from 1")
    assert 0 < len(" ".join(recap.opening(campaign.reader())).split()) <= 150


@pytest.mark.parametrize("game", TABLES)
def test_an_old_recap_closes_with_the_table_as_it_was_then(played, game):
    lines = list(Autoplay(game, 3).lines(450))
    second = [at for at, line in enumerate(lines) if line.startswith("session")][1]
    then, now = (text_of(played(*each), session=1).partition("## Standings")[2] for each in (lines[:second], lines))
    assert ("Played by" if game == "freeform" else "Setting the table") in then and then == now


@pytest.mark.parametrize("game", TABLES)
def test_a_recap_reads_no_more_of_a_long_log_than_of_a_short_one(played, game):
    def rows_read(filler):
        campaign = played(TABLES[game][0], *["note: Long ago."] * filler, *lines)
        decode, read = campaign.timeline.decode, []
        campaign.timeline.decode = lambda raw: read.append(raw) or decode(raw)
        text_of(campaign)
        return len(read)

    lines = [*evening(EVENINGS[game]).partition(f"game {game}")[2].splitlines()[1:], "session", "note: Today."]
    assert rows_read(2000) == rows_read(20)


def test_a_rename_shows_in_old_recaps_and_their_links(played):
    campaign = played(evening("syndicate-succession"), "rename Kyle: Fats Malone")
    book = text_of(campaign, "book")
    assert "[Fats Malone](#fats-malone) never showed" in book and "\n### Fats Malone\n" in book
    assert "Fats Malone never showed" in text_of(campaign)


@pytest.mark.parametrize("form", ["markdown", "html", "text", "csv", "script"])
def test_a_campaign_with_no_session_still_has_a_book(played, table, form):
    assert text_of(played(table[0]), "book", form).strip()
    assert "Cleo" in text_of(played(*table), "book", form)


@pytest.mark.parametrize(
    ("game", "lines", "told"),
    [
        ("syndicate", ["story", "lay", "inside 6", "roll 7: He knew the doorman"], ["inside", "He knew the doorman"]),
        ("war", ["!mission", "goal", "go roy valour 44 v 3: He ran for it"], ["It went well for Pike: He ran for it"]),
        ("war", ["!mission", "goal: cross the bridge"], ["“cross the bridge”."]),
    ],
)
def test_a_pinned_roll_is_read_out_as_prose_without_its_dice(played, game, lines, told):
    opening = recap.opening(played(*TABLES[game], "session", *lines, "pin").reader(), 1)[-1]
    assert all(words in opening for words in told)
    assert "doorman." not in opening
    assert not any(char.isdigit() for char in opening)


@pytest.mark.parametrize(
    ("name", "after"),
    [
        ("Billy Ray Cole", "Cole"),
        ("Jan van Dijk", "Van Dijk"),
        ("Roy Pike Jr", "Roy Pike Jr"),
        ("山田太郎", "山田太郎"),
    ],
)
def test_a_trooper_goes_by_his_surname_once_he_has_been_named(played, name, after):
    campaign = played(
        *TABLES["war"], f"rename roy: {name}", "session", "!mission", "goal", "go ben valour won: He ran."
    )
    assert f"{name} (Ben) joined the squad." in (text := text_of(campaign))
    assert f"It went well for {after}. He ran." in text


def test_a_lost_face_off_ends_the_principals_part(played):
    assert "Ice faced Dutch down, and Dutch got no further." in text_of(played(evening("syndicate-succession")))


def test_a_cameos_rap_is_left_to_the_standings(played):
    table = ("game syndicate: O", "seat Ana red", "seat Ben bruno", "seat Cleo eye-glass", "session", "story", "lay")
    campaign = played(*table, "cameo eye-glass for 6 2")
    assert campaign.public()["players"]["Eye-glass"]["rap"] == 2  # one for his berry (K5), and one for the failure
    told, _, standings = text_of(campaign).partition("## Standings")
    assert "Eye-glass helped" in told and "| Eye-glass | Cleo | 0 | 2 (+2) |" in standings
