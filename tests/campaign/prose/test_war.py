"""The war on the page, read through a real campaign file."""

from pathlib import Path

import pytest

from campaign.campaign import Campaign
from campaign.document.blocks import Dial, Para, Plaque, Quote
from campaign.prose.chronicle import chronicle_of
from campaign.read.reader import Reader
from rules.war.game import GAME
from tests.rules.war.conftest import SEATS, TROOPERS
from tests.support.autoplay import Autoplay
from tests.support.outputs import TABLES, text_of

SAMPLE = Path(__file__).parents[3] / "sample_campaigns" / "war.txt"
CHRONICLE = chronicle_of(GAME)


@pytest.fixture
def read(tmp_path):
    opened = []

    def read(lines, **audience):
        path = tmp_path / f"{len(opened)}.tablebook"
        Campaign.create(path, lines, backup=False)
        opened.append(campaign := Campaign.open(path))
        return Reader(campaign.timeline, campaign.state, **audience)

    yield read
    for campaign in opened:
        campaign.close()


def mission(*lines):
    return ["game war: Test", *SEATS, *TROOPERS, "mission", *lines]


def told(reader):
    moments = reader.chapter(1)
    headlines = CHRONICLE.headlines(moments, reader.state, reader.state, reader)
    return " ".join([*headlines, *(block.text for block in CHRONICLE.narrate(moments, reader))])


def test_answers_that_were_taken_back_are_never_told(read):
    hands = ("endgame", "hand roy 2S AH", "hand sam 8S 8C", "hand ira QS", "hand foe 5S", "epitaph roy: Gone.")
    assert "Roy Pike died" in told(read(mission(*hands)))
    text = told(read(mission(*hands, "hand roy AS", "hand sam KS", "cleanup")))
    assert not any(word in text for word in ("died", "Gone", "cit", "home"))


def test_bare_gos_fold_into_the_end_of_their_conflict(read):
    gos = ("go roy valour won", "go sam horror lost", "go ira horror won", "conflict won", "scene", "goal")
    reader = read(mission(*gos, "conflict lost"))
    assert CHRONICLE.narrate(reader.chapter(1), reader) == [
        Para("Pike and Bloom won the first conflict. The squad lost the second."),
        Para("Mission 1 · Pike, Ash and Bloom · won 1 of 2 conflicts · to be continued", "aside"),
    ]


def test_words_written_after_the_mission_are_told_once_with_the_fate(read):
    late = ("cause roy: A mine.", "epitaph roy: Gone.", "deed roy: Held the door.")
    reader = read(mission("distinguished roy", "dies roy", "cleanup", "end session", *late))
    assert CHRONICLE.narrate(reader.chapter(1), reader)[:3] == [
        Para("Pike was cited: “Held the door.”"),
        Para("Roy Pike died. A mine."),
        Quote("Gone.", "For Roy Pike"),
    ]
    assert CHRONICLE.narrate(reader.session(1)[-3:], reader) == []
    assert CHRONICLE._heading(1, reader.chapter(1), reader).text == "Roy Pike dies"


def test_an_epitaph_of_a_later_evening_is_that_evenings_news(read):
    reader = read(mission("dies roy", "cleanup", "session", "epitaph roy: Gone."))
    assert CHRONICLE.narrate(reader.session(2), reader) == [Quote("Gone.", "For Roy Pike")]


def test_secrets_neither_show_nor_shift_the_wording(read):
    lines = ["scene: Fog.", "go roy valour won", "note: A dog barks.", "go sam hubris lost", "conflict won"]
    with_secret = mission(lines[0], "secret: Mines.", *lines[1:])
    assert told(read(with_secret)) == told(read(mission(*lines)))
    gm = read(with_secret, gm=True)
    assert Para("Mines.", "secret") in CHRONICLE.narrate(gm.chapter(1), gm)


def test_a_story_stands_apart_from_the_facts(read):
    reader = read(mission("story Ben: We all died."))
    assert CHRONICLE.narrate(reader.chapter(1), reader)[0] == Quote("We all died.", "Ben's Story")


def test_the_samples_honour_roll_and_sheets(read):
    reader = read([line for line in SAMPLE.read_text("utf-8").splitlines() if line and not line.startswith("#")])
    roll, sheet, _ = CHRONICLE.pages(reader, *GAME.pages)
    dunn = next(block for block in roll.blocks if isinstance(block, Plaque))
    assert (dunn.name, dunn.motto) == ("Pavel Dunn", "He was sixteen. He had good wrists.")
    assert [label for label, _ in dunn.rows] == ["Served", "How", "Cited", "Next of kin", "Last night at home"]
    assert Dial(["Pavel Dunn", "Anton Reyl", "Emil Sarko", "Łukasz Wren", None, None]) in sheet.blocks
    assert "With him were Anton Reyl and Josef Brandt." in CHRONICLE.sheet(reader.state.gone[0], reader)[0].text
    assert CHRONICLE.charts(reader, 1)[-1].series[0].values == [0, 1, 1, 3, 3, 4]


def test_there_are_odds_only_while_a_trooper_could_have_a_go(read):
    lines = [*SEATS, *TROOPERS, "session", "mission"]
    nobody, playing, ending = (read(["game war: Test", *each]) for each in (SEATS, lines, [*lines, "endgame"]))
    assert [bool(CHRONICLE.odds(each.state, each)) for each in (nobody, playing, ending)] == [False, True, False]


@pytest.mark.parametrize("preset", ["house", "book"])
def test_any_campaign_can_be_told(read, preset):
    reader = read(list(Autoplay("war", 5).lines(400, (f"rule preset {preset}",))), links=True)
    state = reader.state
    for chapter in range(state.mission + 1):
        moments = reader.chapter(chapter)
        CHRONICLE.headlines(moments, state, state, reader)
        for part in (moments, moments[len(moments) // 2 :]):
            assert all(getattr(block, "text", True) for block in CHRONICLE.narrate(part, reader))
    assert all(CHRONICLE.status(state, each.who) and CHRONICLE.sheet(each.who, reader) for each in state.services)
    assert CHRONICLE.pages(reader, *GAME.pages) and CHRONICLE.charts(reader, 2) and CHRONICLE.kit(state, reader)
    assert CHRONICLE.standings(GAME.state(), state, reader)
    assert all(CHRONICLE.threads(state, reader))


def test_the_next_of_kin_stands_as_it_was_typed(played):
    campaign = played(*TABLES["war"], "kin Roy: Edna, his mother", "session")
    assert "Next of kin: Edna, his mother\n" in text_of(campaign)


def test_a_mission_of_many_sessions_is_not_read_again_for_each(played, monkeypatch):
    campaign = played(*TABLES["war"], "trooper Cleo: Sam Ash", "mission", *["scene", "conflict won", "session"] * 3)
    campaign.record("cleanup")
    monkeypatch.delattr(Reader, "chapter")
    recap = text_of(campaign, session=3)
    assert "won the third conflict" in recap and "to be continued" in recap
