"""What the keys do with each kind of draft. The drafts are given, so that these hold however lines are read."""

import pytest

from screens.table import draft
from screens.table.draft import Chip, Draft, _Effect, _Option
from tests.screens.conftest import running

NOTES = [_Option(f"Reading {word}", (f"note: {word}",), f"Notes {word}.") for word in "abcdef"]
DRAFTS = {
    "both": {
        "lines": ("note: first", "calling 6"),
        "effects": [
            _Effect("note: first", "A note.", "", implied=True),
            _Effect("calling 6", "Joe rolls.", "+1 progress", warning="Mind the tails."),
        ],
    },
    "half": {"lines": ("note: first", "calling 99"), "effects": [_Effect("note: first", "", "")] * 2},
    "two": {"question": "Which one?", "options": NOTES[:2]},
    "six": {"question": "Which one?", "options": NOTES},
    "lone": {"options": NOTES[:1]},
    "open": {"question": "Which angle?", "options": [_Option("calling", (), start="calling"), NOTES[0]]},
    "begun": {"start": "calling"},
    "barred": {"preview": "No.", "tone": "refused", "overruled": ("note: first", "!inside 5")},
    "huh": {"note": "note: huh", "tone": "refused"},
    "near": {"note": "note: near", "options": NOTES[:2]},
    "cal": {"note": "note: cal", "chips": [Chip("calling", "calling ")]},
    "history": {"lines": ("note: a guess",), "effects": [_Effect("note: a guess", "", "")]},
}


@pytest.fixture(autouse=True)
def given_drafts(monkeypatch):
    read = draft.read

    def given(campaign, reader, typed):
        return Draft(**DRAFTS[typed]) if typed in DRAFTS else read(campaign, reader, typed)

    monkeypatch.setattr(draft, "read", given)


@pytest.mark.parametrize(
    ("typed", "keys", "recorded", "left"),
    [
        ("both", ["enter"], ["note: first", "calling 6"], ""),
        ("half", ["enter"], [], "half"),
        ("two", ["enter"], [], "two"),
        ("two", ["2"], [], "two2"),
        ("two", ["enter", "2"], ["note: b"], ""),
        ("two", ["enter", "3", "1"], [], "two31"),
        ("two", ["enter", "x"], [], "twox"),
        ("two", ["enter", "backspace"], [], "tw"),
        ("two", ["enter", "escape", "1"], [], "two1"),
        ("six", ["enter", "up", "enter"], ["note: f"], ""),
        ("lone", ["enter"], [], "lone"),
        ("lone", ["enter", "enter"], ["note: a"], ""),
        ("open", ["enter", "1", "6", "enter"], ["calling 6"], ""),
        ("begun", ["enter"], [], "calling "),
        ("barred", ["enter"], [], "barred"),
        ("barred", ["ctrl+o"], ["note: first", "inside 5"], ""),
        ("huh", ["enter", "enter", "ctrl+o"], [], "huh"),
        ("huh", ["tab"], ["note: huh"], ""),
        ("near", ["enter", "tab"], ["note: near"], ""),
        ("near", ["enter", "2"], ["note: b"], ""),
        ("cal", ["tab"], [], "calling "),
        ("cal", ["ctrl+s"], ["note: cal"], ""),
        ("secret: Kyle talks", ["ctrl+s"], [], "secret: Kyle talks"),
    ],
)
async def test_keys_record_only_what_the_draft_offers(outfit, typed, keys, recorded, left):
    reader = outfit.reader(gm=True)
    place = reader.latest(1)[0].place
    async with running(outfit) as gm:
        await gm.type(typed, *keys)
        lines = [moment.line.lstrip("!") for moment in outfit.reader(gm=True).following(place, 9)]
        assert (lines, gm.line) == (recorded, left)


async def test_each_line_is_previewed_in_full_and_an_implied_one_is_marked(outfit):
    async with running(outfit) as gm:
        await gm.type("both")
        gm.sees("+ note: first (implied) A note.", "→ calling 6 Joe rolls. +1 progress Mind the tails.")


async def test_options_are_numbered_with_their_effects_and_a_click_picks(outfit):
    async with running(outfit) as gm:
        await gm.type("six")
        gm.sees("Which one? ⏎, then 1–6 picks", "1 Reading a Notes a.", "6 Reading f Notes f.")
        await gm.click("Reading e")
        assert outfit.reader().latest(1)[0].text == "e"


async def test_a_line_that_is_not_understood_is_never_red(outfit):
    async with running(outfit) as gm:
        await gm.type("huh")
        gm.sees("Not understood. Tab keeps it as a note.")
        assert not [span for row in gm.app.screen.preview.lines for span in row.spans if span.style == "bad"]


async def test_a_screens_name_comes_before_a_guess(outfit):
    head = outfit.head
    async with running(outfit) as gm:
        await gm.enter("history")
        assert (gm.at, outfit.head) == ("HistoryScreen", head)


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_the_entry_line_keeps_its_place(outfit, size):
    async with running(outfit, size) as gm:
        place = gm.app.screen.entry.region
        for typed in ("both", "six", "near", "note: " + "word " * 30):
            await gm.type(typed)
            assert gm.app.screen.entry.region == place
            await gm.press("escape")


async def test_the_preview_is_drawn_with_the_edit_and_not_a_frame_later(outfit):
    async with running(outfit) as gm:
        entry = gm.app.screen.entry
        entry.insert_text_at_cursor("bothx")
        assert "Joe rolls." not in gm.part("stage") + gm.part("preview")
        entry.action_delete_left()
        assert "Joe rolls." in gm.part("stage") + gm.part("preview")


@pytest.fixture
def texts_read(monkeypatch, given_drafts):
    read, texts = draft.read, []
    monkeypatch.setattr(draft, "read", lambda *given: texts.append(given[-1]) or read(*given))
    return texts


@pytest.mark.parametrize(
    "after", [(), ("left",), ("x", "y", "backspace", "backspace"), ("ctrl+s",), ("ctrl+o",), ("ctrl+j",)]
)
async def test_a_burst_of_keys_is_read_once_and_then_previewed(outfit, texts_read, after):
    async with running(outfit) as gm:
        texts_read.clear()
        await gm.type("both", *after)
        assert texts_read == ["both"]
        gm.sees("Joe rolls.")


async def test_enter_in_a_burst_acts_on_the_whole_text(outfit, texts_read):
    async with running(outfit) as gm:
        await gm.type("", *"note:one", "enter", *"note:two", "enter", *"both")
        assert [moment.text for moment in outfit.reader().latest(2)] == ["one", "two"]
        assert list(filter(None, texts_read)) == ["note:one", "note:two", "both"]
        gm.sees("Joe rolls.")


async def test_a_single_key_is_read_with_its_edit(outfit, texts_read, monkeypatch):
    async with running(outfit) as gm:
        await gm.type("bot")
        entry, seen = gm.app.screen.entry, []
        edited = entry._edited
        monkeypatch.setattr(entry, "_edited", lambda: (edited(), seen.append(texts_read[-1])))
        await gm.press("h")
        assert seen == ["both"]
