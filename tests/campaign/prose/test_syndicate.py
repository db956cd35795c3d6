"""The chronicle says what happened, and nothing else."""

import re
from itertools import groupby

import pytest

import sample_campaigns
from campaign.document.blocks import Chart, Details, Grid, Para, Plaque, Quote, Timeline
from campaign.prose.chronicle import chronicle_of
from campaign.prose.syndicate import succession
from campaign.read.reader import Reader
from rules.syndicate.rulebook import OPTIONS
from tests.conftest import evening
from tests.rules.syndicate.tables import seats
from tests.support.autoplay import Autoplay

START = ("game syndicate: Test", *seats(), "session")
LAY = ("story", "lay")
FAILURE = "ran into trouble"


class Book:
    def __init__(self, campaign, gm=False):
        self.state = campaign.state
        self.record = Reader(campaign.timeline, campaign.state, gm=gm)
        self.chronicle = chronicle_of(self.record.game)

    def blocks(self, session=1):
        parts = groupby(self.record.session(session), lambda moment: moment.chapter)
        return [block for _, part in parts for block in self.chronicle.narrate(list(part), self.record)]

    def prose(self, session=1):
        return " ".join(block.text for block in self.blocks(session) if not isinstance(block, Details))

    def headings(self):
        chapters = range(1, self.state.stories + 1)
        return [self.chronicle._heading(n, self.record.chapter(n), self.record).text for n in chapters]

    def headlines(self, session=1):
        before, after = (self.record.state_after(number) for number in (session - 1, session))
        return self.chronicle.headlines(self.record.session(session), before, after, self.record)

    def who(self, name):
        return [figure.name for figure in self.state.figures].index(name) + 1

    def facts(self, name):
        sheet = self.chronicle.sheet(self.who(name), self.record)
        return dict(row for block in sheet if isinstance(block, Details) for row in block.rows)


@pytest.fixture
def told(played):
    return lambda *lines, gm=False: Book(played(*START, *lines), gm)


@pytest.fixture
def lakeshore(played):
    return Book(played(evening("syndicate-succession")))


def test_bare_rolls_fold_into_one_sentence_and_the_numbers_go_in_the_margin(told):
    lines = ("story: Rob it.", "lay", "cliche bruno bar", "inside 6 7 8", "streets 6 2", "wrap")
    assert told(*lines, "spotlight bruno pass", "tails bruno 3").blocks() == [
        Quote("Rob it."),
        Para("Bruno worked the inside angle, but ran into trouble in the streets."),
        Para("Story 1 · Bruno's lay, net 4 · Bruno +1 bulge · Red +2 wine", "aside"),
    ]


def test_our_sentence_comes_in_only_where_the_tables_words_need_it(told):
    lines = ("inside 6: He knew the porter.", "cameo dutch for 6: He drove.", "political 6: He rang the mayor.")
    assert told(*LAY, *lines, "calling 6: an old flame").blocks()[0].text == (
        "He knew the porter. Dutch helped. He drove. Bruno pulled political strings. He rang the mayor. "
        "Bruno called in a favour: an old flame"
    )


def test_a_saved_die_is_no_failure_and_a_headed_off_face_off_has_no_winner(told):
    lines = ("set dutch bulge 1", "set gunsel berries 1", "outside 2", "faceoff gunsel", "meddle dutch for 6")
    assert told(*LAY, *lines).blocks()[0].text == "Bruno brought in outside help. Dutch helped him."


def test_a_stick_that_fails_a_die_is_told_as_a_failure(told):
    assert FAILURE in told(*LAY, "set bruno sticks 1", "calling 5", "take stick").prose()


def test_a_reroll_is_no_failure_and_a_face_off_has_its_winner(told):
    rerolled = told("rule sweet-berries on", *LAY, "set bruno berries 1", "outside 1", "reroll 6").prose()
    faced = told(*LAY, "set dutch berries 1", "outside 1", "faceoff dutch", "tug 1 6").prose()
    assert FAILURE not in rerolled
    assert "Dutch faced Bruno down" in faced


def test_the_screws_on_a_man_just_jailed_do_not_leave_him_unmarked(told):
    lines = ("set dutch rap 1", "set dutch tails 1", "story", "screws dutch", "wrap", "tails dutch 1")
    prose = told(*lines, "charges dutch 1").prose()
    assert "Dutch went to prison" in prose and "Nothing stuck" not in prose


def test_a_heading_says_what_happened(lakeshore):
    assert lakeshore.headings() == [
        "Bruno's job pays off",
        "Ice's job pays off",
        "A promise is broken",
        "Gunsel goes to prison",
        "Dutch's job pays off",
        "Ice takes the chair",
    ]


def test_the_tables_words_are_told_in_order_and_as_typed(told):
    words = ["Move {the} barrels", "a moonless night", "He bribes *Kyle*", "Rain.", "His dog is ill", "Half each"]
    starts = ["story", "when", "inside 6", "note", "stick", "promise bruno dutch"]
    lines = [f"{start}: {text}" for start, text in zip(starts, words, strict=True)]
    prose = told(lines[0], "lay", *lines[1:]).prose()
    places = [prose.index(text) for text in words]
    assert places == sorted(places)


def test_secrets_change_nothing_that_the_players_read(told):
    plain = ["story", "lay", "inside 6", "outside 2", "wrap", "story", "pass"]
    secretive = [line for each in plain for line in (each, "secret: MARKER")]
    assert told(*secretive).blocks() == told(*plain).blocks()
    blocks = told(*secretive, gm=True).blocks()
    assert [block for block in blocks if block != Para("MARKER", "secret")] == told(*plain).blocks()
    assert sum(block.text == "MARKER" for block in blocks) == len(plain)


def test_a_hidden_text_leaves_whole_sentences_behind(told):
    lines = (
        "story: MARKER",
        "lay",
        "inside 2: MARKER",
        "stick: MARKER",
        "promise bruno dutch: MARKER",
        "break P1: MARKER",
    )
    book = told(*(line for each in lines for line in ([each, "hide"] if ":" in each else [each])))
    everything = " ".join([book.prose(), *book.chronicle.threads(book.state, book.record)])
    assert not re.search("MARKER|“”|: *[.”]", everything)
    assert "MARKER" not in str(book.chronicle.pages(book.record))


def test_a_story_across_two_sessions_says_so_in_both(told):
    book = told(*LAY, "inside 6", "session", "7", "wrap", "story")
    assert book.prose(1).endswith("Story 1 · Bruno's lay · to be continued")
    assert "Story 1, continued · Bruno's lay, net 2" in book.prose(2)
    assert book.prose(2).endswith("Story 2 · to be continued")
    assert book.chronicle.chapter_title(1, book.record.session(2)[:2], book.record) == "Story 1: Bruno takes the lay"


def test_a_session_of_notes_is_just_its_notes(told):
    assert told("note: We talked", "note: And ate.").blocks() == [Para("We talked"), Para("And ate.")]


def test_the_first_table_is_told_as_it_ended_up(played):
    book = Book(played(*START[:-1], "seat Ben fin", "seat Eli mac", "leave Ana to dutch", "session"))
    assert book.prose(0) == "Dutch (Cleo) ran the outfit, and under him were Fin (Ben), Gunsel (Dev) and Mac (Eli)."


def test_headlines_lead_with_the_succession_then_the_fallen_then_the_lies(lakeshore):
    rose, jailed, broke = lakeshore.headlines()
    assert {"Ice", "Red"} <= set(re.findall(r"\w+", rose))
    assert "Gunsel" in jailed and "prison" in jailed
    assert "Joe and Gunsel" in broke


def test_a_quiet_evening_opens_with_its_best_work(told):
    book = told("session", *LAY, "inside +1", "wrap", *LAY, "inside +6", "wrap")
    assert book.headlines(2) == ["Dutch did the best work of the night."]


def test_threads_and_kit(told):
    lines = (
        "promise dutch gunsel: Half each",
        "set dutch stones 1",
        "story: Rob it",
        "mitt",
        "wrap",
        "set dutch tails 1",
    )
    book = told(*lines)
    threads = " ".join(book.chronicle.threads(book.state, book.record))
    for words in ("Half each", "Dutch has 1 stone", "Dutch has a tail", "Rob it", "Ben needs a new player", "Cleo's"):
        assert words in threads
    kit = dict(book.chronicle.kit(book.state, book.record))
    assert kit["Ana (Red, the boss)"] == "2 wine and 1 promise; d6, d20."


def test_status_sheets_and_spares(lakeshore):
    statuses = {"Ice": "boss", "Joe": "playing", "Gunsel": "jailed", "Red": "dead"}
    assert {name: lakeshore.chronicle.status(lakeshore.state, lakeshore.who(name)) for name in statuses} == statuses
    red = lakeshore.facts("Red")
    assert (red["Fate"], red["Who was there"]) == ("Whacked by Ice, who took his chair", "Bruno, Ice, Joe and Dutch")
    assert red["When"] == "Story 6, session 1 (9 January 2026)"
    assert lakeshore.facts("Bruno")["Cards"] == "3 rap"
    assert len(lakeshore.chronicle.spares(lakeshore.state)) == 18 - 7


def test_a_sheet_names_who_fingered_him(told):
    book = told(*LAY, "calling 1", "cliche dutch bar", "wrap", "spotlight dutch finger", "charges bruno 1")
    assert book.facts("Bruno")["Fingered by"] == "Dutch"


def test_the_bosses_page_and_the_charts(lakeshore):
    [page] = lakeshore.chronicle.pages(lakeshore.record, "bosses")
    red, ice = (dict(block.rows) for block in page.blocks if isinstance(block, Plaque))
    assert red["Reigned"] == "6 stories" and "Whacked by Ice" in red["Fell"]
    assert "whacked Red" in ice["Rose"] and "Fell" not in ice
    why, *charts, reigns = lakeshore.chronicle.charts(lakeshore.record, 1)
    assert "more bulge than the boss has wine" in why.text
    assert all(chart.title.endswith(": bulge and rap, against the boss's wine") for chart in charts)
    series = {chart.title.partition(":")[0]: [list(each.values) for each in chart.series] for chart in charts}
    assert series["Bruno"] == [[1, 1, 1, 0, 0, 0], [2, 2, 3, 3, 3, 3], [4, 7, 7, 6, 7, 3]]
    assert series["Gunsel"][1] == [0, 1, 1, 1]  # he was jailed in the fourth story
    assert [span.label for span in reigns.spans] == ["Red", "Ice"]


def test_the_stories_page_keeps_to_the_latest_and_says_so(lakeshore, monkeypatch):
    monkeypatch.setattr(succession, "LATEST", 3)
    said, table = lakeshore.chronicle.pages(lakeshore.record, "stories")[0].blocks
    assert "latest 3 of 6" in said.text
    assert [row[0] for row in table.rows] == ["4", "5", "6"]
    assert table.rows[0][1:] == ["Gunsel", "lay", "The north side needs a lesson.", "net 3: 1 wine; Gunsel jailed"]


@pytest.mark.parametrize("seed", range(3))
def test_random_play_always_reads(played, seed):
    switched = tuple(f"rule {each.key} {each.values[1]}" for each in OPTIONS if seed and each.key != "rise-and-fall")
    book = Book(played(*Autoplay("syndicate", seed).lines(450, switched)))
    for session in book.state.session_numbers:
        assert not re.search(r"[{}]|\.\.|  | ,|(by|of|and|on) nobody\b", book.prose(session))
        assert 0 < len(" ".join(book.headlines(session)).split()) < 150
    blocks = [block for page in book.chronicle.pages(book.record) for block in page.blocks]
    [table] = (block for block in blocks if isinstance(block, Grid))
    assert len(table.rows) == book.state.stories
    for block in book.chronicle.charts(book.record, 3)[1:]:
        assert isinstance(block, Timeline) or 3 <= block.first <= block.last <= book.state.stories
        serving = block.title.partition(":")[0] in {book.record.name(player.who) for player in book.state.players}
        assert not serving or (isinstance(block, Chart) and block.last == book.state.stories)


def test_the_sample_shows_a_whole_campaign(played):
    script = sample_campaigns.script("syndicate")
    book = Book(played(script))
    state = book.state
    assert len(state.sessions) >= 5 and all(session.title for session in state.sessions) and not state.in_session
    assert [state.called(reign.who) for reign in state.reigns] == ["Red", "Fin", "Mac"]
    assert {each.cause for each in state.gone} == {"charges", "deposed", "mitt"}
    assert "made up" in book.prose(1)
    assert not re.search("^!", script, re.MULTILINE)
    assert len(book.chronicle.threads(state, book.record)) > 3
