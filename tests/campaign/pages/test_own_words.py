"""The table's words stand as typed, on every page and in every format."""

import codecs
import csv
import io
import os
import sys

import pyperclip
import pytest

from campaign.document.blocks import Details, Document, Grid, Heading, Items, Page, Para, Quote
from campaign.export import clipboard
from campaign.formats import discord, html, markdown, plain_text
from campaign.pages import recap
from campaign.prose._own_words import quoted
from campaign.read.reader import Reader
from screens.draw import page_text
from tests.support.outputs import TABLES, Shown, rendered, run, text_of

LOOT = ["session", "note: Loot:¶- a map¶- two tins", "note: Next day.", "note: Rain"]
ADDRESSES = [
    "https://example.org/old_mill_",
    "https://example.org/@ana",
    "http://example.org/Mill_(old)",
    "https://example.org/?a=1&copy=2#part:one:two",
]


@pytest.fixture(params=TABLES)
def table(request):
    return TABLES[request.param]


def holding(*blocks):
    return Document("A", "B", [Page("C", "", list(blocks))], "#000000", "D")


@pytest.mark.parametrize("pin", [[], ["pin"]])
def test_notes_stand_apart_and_gain_no_stops(played, table, pin):
    campaign = played(*table, *LOOT[:2], *pin, *LOOT[2:3], *pin, *LOOT[3:], *pin)
    assert "\n\nLoot:\n\n- a map\n\n- two tins\n\nNext day.\n\nRain\n\n" in text_of(campaign, form="text")


def test_a_dossier_and_the_log_keep_the_breaks_and_add_no_stop(played, table):
    campaign = played(*table, "session", "extra Kyle: owes [[Mo]]:¶- a map")
    assert "About Kyle: owes Mo:\n\n    - a map\n" in text_of(campaign, "book", "text")
    *_, row = csv.DictReader(io.StringIO(text_of(campaign, "book", "csv")))
    assert row["text"] == "owes Mo:\n- a map"
    assert row["what happened"].endswith("owes Mo:\n- a map")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Go", "“Go”."),
        ("Go!", "“Go!”"),
        ("Bring:", "“Bring:”¶"),
        ("Bring¶- rope", "“Bring ¶ - rope”¶"),
        ("See https://example.org/a", "“See https://example.org/a”¶"),
        ('"Go" he said', '"Go" he said¶'),
    ],
)
def test_our_stop_stays_outside_a_quotation(typed, shown):
    assert quoted(typed) == shown


@pytest.mark.parametrize(
    ("game", "before", "line"),
    [
        ("war", [], "extra Kyle"),
        ("war", [], "kin Roy"),
        ("war", [], "background Roy"),
        ("war", ["trooper Cleo: Al Fox", "mission", "dies Roy"], "epitaph Roy"),
        ("war", ["trooper Cleo: Al Fox", "mission"], "element 1"),
        ("syndicate", [], "city"),
        ("syndicate", [], "intro Bruno"),
    ],
)
def test_only_the_latest_description_is_told(played, game, before, line):
    campaign = played(*TABLES[game], "session", *before, *(f"{line}: Draft {n}" for n in (1, 2, 3)))
    text = text_of(campaign, form="text")
    assert [n for n in (1, 2, 3) if f"Draft {n}" in text] == [3]
    assert "Draft 3." not in text


def test_the_screen_shows_a_break_as_a_new_paragraph(played, table):
    campaign = played(*table, *LOOT, "foreword: Hello.¶Sit down.")
    rows = [row.plain for row in page_text.page(recap.session_page(campaign.reader(links=True)), 60)]
    assert "Hello.\n\nSit down." in "\n".join(rows)
    text = "a¶b"
    blocks = [Heading(text), Quote(text, text), Items([text]), Details([(text, text)]), Grid([text], [[text]])]
    assert "¶" not in "".join(row.plain for row in page_text.page(Page(text, text, blocks), 60))


@pytest.mark.parametrize("address", ADDRESSES)
@pytest.mark.parametrize("around", ["{}", "See {}.", "({}), then", "“{}”"])
def test_an_address_is_whole_and_a_link(address, around):
    text = around.format(address)
    document = holding(Para(text), Grid(["x"], [[text]]))
    for shown in (rendered(markdown.write(document)), Shown(html.write(document))):
        assert shown.values("href") == [address, address]
        assert text in shown.text
    assert around.format(f"<{address}>") in discord.write(document)
    assert text in plain_text.write(document)


def test_nothing_else_is_a_link_and_nobody_is_pinged():
    document = holding(Para("javascript:alert(1) file:///etc/x data:text/html,x <ftp://a.org>"))
    assert rendered(markdown.write(document)).values("href") == Shown(html.write(document)).values("href") == []
    assert "@everyone" not in discord.write(holding(Para("@everyone https://a.org/@everyone @everyone")))


def test_discord_never_splits_an_address():
    address = "https://example.org/" + "a_" * 700
    parts = discord.parts(holding(Quote("word " * 150 + address + " end")))
    assert any(f"<{address}>" in part for part in parts)
    assert max(map(len, parts)) <= discord.LIMIT


def test_csv_has_a_mark_on_standard_output_and_none_on_the_clipboard(played, table, monkeypatch):
    campaign, copied = played(*table, *LOOT), []
    assert run("export", campaign.path, "--format", "csv").stdout_bytes.startswith(codecs.BOM_UTF8 + b'"row"')
    assert run("recap", campaign.path).stdout_bytes.startswith(b"# Session")
    monkeypatch.setattr(pyperclip, "determine_clipboard", lambda: (copied.append, None))
    run("export", campaign.path, "--format", "csv", "--clipboard")
    assert copied[0].startswith('"row"')


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in is a shell script.")
def test_clip_exe_is_sent_no_mark(tmp_path, monkeypatch):
    tool = tmp_path / "clip.exe"
    tool.write_text('#!/bin/sh\ncat > "$0.got"\n')
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(pyperclip, "determine_clipboard", pyperclip.init_wsl_clipboard)
    assert clipboard.copy("# Zoë")
    assert (tmp_path / "clip.exe.got").read_bytes() == b"#\0 \0Z\0o\0\xeb\0"


def test_a_book_grows_in_step_with_the_links_in_a_note(played, monkeypatch):
    campaign = played(*TABLES["war"], "session")
    linked, read, sizes, work = Reader.linked, [], [], []
    monkeypatch.setattr(Reader, "linked", lambda self, words: read.append(len(words.links)) or linked(self, words))
    for count in (120, 240):
        campaign.record("note: " + " met ".join(f"[[Guest{n}x]]" for n in range(count)))
        read.clear()
        text = text_of(campaign, "book", "text")
        sizes.append(len(text))
        work.append(sum(read))
        campaign.record("undo")
    assert sizes[1] < 2.3 * sizes[0]
    assert work[1] <= 2 * work[0]
    around = " met ".join(f"Guest{n}x" for n in range(94, 107))
    assert any(
        around in line and line.startswith("• Session 1: … ") and line.endswith(" …") for line in text.split("\n")
    )
