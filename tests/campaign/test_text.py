import json
import unicodedata

import pytest

from campaign.manage import library
from campaign.store.search_index import highlights
from tests.support.campaigns import ASCII_LOCALE, START, cli, play, posix, process, rows

NOTES = [
    "Łukasz came.",
    "Zoë came.",
    unicodedata.normalize("NFD", "Zoë left."),
    "O'Dell came.",
    "O’Dell left.",
    "李明 came.",
    "A 🎲 fell.",
    'He said "no".',
    "Salt AND pepper.",
    "Plan a-b is off.",
    "A * marks it.",
    "It is 100% so.",
    "Al sings.",
    "NEAR(x y) or text:z ^caret",
]


def search(*words):
    return [hit["text"] for hit in json.loads(cli("search", "--json", "Outfit", "--", *words))]


def test_search_words_are_plain_words():
    play("Outfit", START[0], *(f"note: {note}" for note in NOTES))
    wanted = {
        "lukasz": [0], "zoe": [1, 2], "ZOË": [1, 2], "odell": [3, 4], "o’dell": [3, 4], "李明": [5], "李": [5],
        "🎲": [6], '"': [7], "AND": [8], "a-b": [9], "*": [10], "100%": [11], "%": [11], "Al": [12], "NEAR(x": [13],
        "text:z": [13], "^caret": [13], "zoe left": [2], "zoe OR lukasz": [], "NOT zoe": [], "zo*": [], "_": [],
        " ": [], "'": [],
    }  # fmt: skip
    assert {words: search(words) for words in wanted} == {w: [NOTES[n] for n in ns] for w, ns in wanted.items()}


def test_a_phrase_in_quotes_finds_its_words():
    play("Outfit", START[0], "note: The river froze.", 'note: He said "no".')
    assert search('"river froze"') == ["The river froze."]
    assert search('"no"') == ['He said "no".']


def test_search_marks_secrets_and_forgets_what_was_undone():
    play("Outfit", *START, "secret: The judge is bought.", "note: The judge is honest.", "undo")
    hits = json.loads(cli("search", "Outfit", "judge", "--json"))
    assert [(hit["session"], hit["text"], hit["secret"]) for hit in hits] == [(1, "The judge is bought.", True)]
    assert "(secret)" in cli("search", "Outfit", "judge")


def test_highlights_fall_on_the_letters_as_typed():
    assert highlights("Then O’Dell met Łukasz.", "odell lukasz") == [(5, 11), (16, 22)]


def test_a_rename_after_ten_sessions_carries_links_history_and_search():
    evenings = [line for n in range(10) for line in ("session", f"note: [[Bruno]] drinks, night {n}.")]
    play("Outfit", *START, "set bruno rap 1", *evenings, "rename bruno: Ox")
    assert search("ox drinks") == search("bruno drinks") == [f"Ox drinks, night {n}." for n in range(10)]
    assert search("bruno hand") == ["Set by hand. [Ox +1 rap]"]


@pytest.mark.parametrize("line", ["note:", "note:  \t ", "secret: \u200b", "session: ", "rename bruno: ", "title:  "])
def test_a_blank_text_is_refused(line):
    play("Outfit", *START)
    assert "Line 1" in play("Outfit", line, status=1)
    assert len(rows(library.find("Outfit"))) == len(START)


def test_no_control_character_reaches_the_terminal():
    shown = play("Outfit", "game syndicate: A\x1b[2J", "note: a\x1b]0;title\x07 b\x9b31m")
    shown += cli("search", "Outfit", "title") + cli("list") + play("Outfit", "x\x1b[2J", status=1)
    assert "a]0;title b31m" in shown
    assert not set(shown) & set("\x1b\x07\x9b")


@posix
def test_text_and_names_hold_where_the_locale_is_ascii(tmp_path):
    def run(*words, text=""):
        done = process(*words, text=text, env=ASCII_LOCALE)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "Łukasz 李明" in run("play", "Zoë 李", "-", text="game syndicate: Zoë 李\nnote: Łukasz 李明")
    assert "Łukasz 李明" in run("search", "Zoë 李", "李明")
    run("backup", "Zoë 李")
    assert "Zoë 李" in run("restore", "Zoë 李", "latest")
    run("export", "Zoë 李", "--format", "json", "-o", tmp_path / "é.json")
    assert "Zoë 李" in run("import", tmp_path / "é.json", tmp_path / "é.tablebook")
    assert ".tablebook is sound" in run("check", tmp_path / "é.tablebook")
    assert "Łukasz" in cli("search", "Zoë 李", "lukasz")
    play("Łódź", "game syndicate: Another name")
    assert "Another name" in run("show", "Łódź", "--json")
