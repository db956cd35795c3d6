"""The shapes that other programs and other tables give their notes. All are made up."""

import re

import pytest

from tests.support.pictures import drawn
from tests.support.vaults import folder, run, titles, zipped

HEX = "0123456789abcdef" * 2


def imported(tmp_path, notes, given=""):
    """The players' book, once the GM's is seen to hold every secret."""
    run("import", folder(tmp_path / "Vault", notes) / given, "C")
    public = run("export", "C")
    assert "HUSH" not in public
    assert ("HUSH" in run("export", "C", "--gm")) == any("HUSH" in str(each) for each in notes.values())
    return public


@pytest.mark.parametrize("key", ["Session", "sesion_num", "game_session", "spelmote"])
def test_any_key_may_number_the_sessions(tmp_path, key):
    notes = {f"Sessions/{name}.md": f"---\nlevel: {n}\n{key}: {n + 3}\n---\nx" for n, name in enumerate("CAB")}
    imported(tmp_path, notes)
    assert titles() == ["Session 3: C", "Session 4: A", "Session 5: B"]


def test_dates_alone_give_the_order(tmp_path):
    imported(tmp_path, dict.fromkeys(["2024-03-01 Last.md", "Feb 2, 2024 Mid.md", "15 Jan 24 - First.md"], "x"))
    assert titles() == ["Session 1: First", "Session 2: Mid", "Session 3: Last"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## 2024-03-01 Sun\nx\n## 2024-02-01 Mud\nx\n### Loot\nx", ["Session 1: Mud", "Session 2: Sun"]),
        ("## 4. Mud\nx\n## 5. Ash\nx", ["Session 4: Mud", "Session 5: Ash"]),
        ("# Our log\n## Mud\nx\n## Ash\nx\n## NPCs\n### Oda\nx", ["Session 1: Mud", "Session 2: Ash"]),
        ("# Oda\n## Looks\nx\n## Past\nx", []),
    ],
)
def test_headings_that_never_say_session(tmp_path, text, expected):
    imported(tmp_path, {"one.md": text}, "one.md")
    assert titles() == expected


def test_google_docs_as_text(tmp_path):
    text = "\ufeffSession 1: Mud\r\nRain.[a]\r\n\r\nGM notes\r\nHUSH\r\n\r\nSession 2\r\n* Sunshine\r\n[a]HUSH"
    assert "Sunshine" in imported(tmp_path, {"log.txt": text}, "log.txt")
    assert titles() == ["Session 1: Mud", "Session 2"]


def test_google_docs_as_a_zipped_web_page(tmp_path):
    page = (
        '<h1><span>Session 1</span></h1><p>Rain.<sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup></p>'
        '<p><img src="images/image1.png"></p><h1>Session 2</h1><p>Sun.</p>'
        '<div><p><a href="#cmnt_ref1" id="cmnt1">[a]</a><span>HUSH</span></p></div>'
    )
    data = zipped({"Log.html": page, "images/image1.png": drawn("red", "PNG")})
    assert "1 picture" in run("import", folder(tmp_path, {"g.zip": data}) / "g.zip", "C")
    assert "HUSH" not in run("export", "C") and "HUSH" in run("recap", "C", "--session", "1", "--gm")


def test_a_secret_subpage_joins_its_page(tmp_path):
    notes = {f"NPCs {HEX}/Oda {HEX}.md": "A smith.", f"NPCs {HEX}/Oda {HEX}/Secrets {HEX}.md": "HUSH"}
    plan = run("import", folder(tmp_path / "Vault", notes), "C", "--dry-run", "--as", "NPCs/Oda=place")
    assert "NPCs/Oda/Secrets.md → Oda" in plan and "1 place for C" in plan


def test_the_gms_folders_and_keys(tmp_path):
    folders = ("00 - DM", "z_GM", "_private", "Campaign Secrets", "Plots", "Drafts", "Future Sessions", "GMstuff")
    keys = ("dg-publish: false", "dg-hide: true", "access: restricted", "playerKnown: no", "tags: [status/secret]")
    notes = {f"{name}/Page {name}.md": "HUSH" for name in folders}
    notes |= {f"Key {at}.md": f"---\n{key}\n---\nHUSH" for at, key in enumerate(keys)}
    assert "It creaks" in imported(tmp_path, notes | {"Secrets of the Fen/The Secret Door.md": "It creaks."})


def test_a_link_by_a_public_name_is_a_link_for_the_players(tmp_path):
    notes = {
        "Session 1.md": "[[Mara Venn|the stranger]], [[Mara Venn|Mara]], [[Oda|the Eel]], [[Lord Ash|Ash]].",
        "NPCs/Mara Venn.md": "A pilot.",
        "NPCs/Oda.md": "---\naliases: [Eel]\n---\nA smith.",
        "GM/Lord Ash.md": "HUSH",
    }
    public = imported(tmp_path, notes)
    assert "the stranger, [Mara](#mara-venn), [the Eel](#oda), Ash." in public and "Lord" not in public


def test_a_mention_is_only_the_words_around_it(tmp_path):
    notes = {"Session 1.md": f"Dawn. {'mud ' * 30}\n\n## Later\n[[Oda]] came.", "NPCs/Oda.md": "A smith."}
    public = imported(tmp_path, notes)
    assert (public.count("Dawn"), public.count("came")) == (1, 2)


def test_a_date_without_a_year_takes_that_of_its_neighbours(tmp_path):
    notes = {
        "Session 1.md": "*Friday, November 3rd*\n\nMud.",
        "Session 2.md": "20 December 2023\n\nRain.",
        "Session 3.md": "---\ndate: Dec 27\n---\nSleet.",
        "Session 4 - Snow (Jan 3).md": "Snow.",
        "Session 5 - The Long March 2.md": "Feet.",
        "Session 6.md": "June 6\n\nThe landing, in the story.",
        "Session 7.md": "2024-03-20\n\nThaw.",
        "Session 8.md": "Played on 2 April\n\nSun.",
    }
    public = imported(tmp_path, notes)
    days = re.findall(r"^### Session (\d).*\n\n\*(\d+ \w+ \d{4})\*", public, re.MULTILINE)
    assert dict(days) == {
        "1": "3 November 2023",
        "2": "20 December 2023",
        "3": "27 December 2023",
        "4": "3 January 2024",
        "7": "20 March 2024",
        "8": "2 April 2024",
    }
    assert titles()[3:5] == ["Session 4: Snow", "Session 5: The Long March 2"]


@pytest.mark.parametrize("heading", ["Next session", "Ideas for next time", "Playing Oda", "Roleplaying the smith"])
def test_what_is_to_come_and_how_to_play_someone_are_the_gms(tmp_path, heading):
    text = f"## Session 1\nMud.\n### {heading}\nHUSH\n### Playing with fire\nSparks.\n"
    text += f"## Session 2\nAsh.\n## {heading}\nHUSH"
    assert "Sparks." in imported(tmp_path, {"log.md": text, "Next session.md": "HUSH"})


def test_a_documents_contents_are_secret_and_its_title_names_its_first_page(tmp_path):
    text = (
        "# **The Long Road**\n\nA war.\n\n[**Session 1**\t1](#session-1)\n\n- [Oda is HUSH\t2](#oda)\n\n"
        "## Session 1\nMud.\n### GM notes\n#### Oda is HUSH\n## Sessions 2 & 3: Ash\nAsh."
    )
    assert "### The Long Road\n\n*Lore*\n\nA war." in imported(tmp_path, {"export.md": text}, "export.md")
    assert titles() == ["Session 1", "Session 2: Ash (Sessions 2 & 3)"]


def test_a_log_beside_single_notes_is_cut_into_its_sessions(tmp_path):
    imported(tmp_path, {"Campaign Notes.md": "# Session 1\nMud.\n# Session 2\nAsh.", "Old/Session 3.md": "Sun."})
    assert titles() == ["Session 1", "Session 2", "Session 3"]


def test_a_websites_sources(tmp_path):
    notes = {
        "docs/index.md": '# The Eel Pie Crew\n\nWe steal.\n<!-- more -->\n!!! note "Motto"\n    Never twice.\n\nSo.',
        "scripts/journal-template-score.md": "# $title",
    }
    public = imported(tmp_path, notes)
    assert "### The Eel Pie Crew" in public and "> **Note:** Motto  \n> Never twice.\n\nSo." in public
    assert "title" not in public and "more" not in run("export", "C", "--gm")


def test_a_renamed_session_is_not_told_twice(tmp_path):
    imported(tmp_path, {"Session 2.md": "Mud to the knees."})
    (tmp_path / "Vault/Session 2.md").rename(tmp_path / "Vault/Session 02 - The ford.md")
    assert imported(tmp_path, {}).count("Mud to the knees.") == 1
    assert titles() == ["Session 2: The ford"]
    assert "Nothing new" in run("import", tmp_path / "Vault", "C")


def test_a_link_to_a_session_leads_to_it(tmp_path):
    notes = {
        "Sessions/7.5 The ford.md": "Mud.",
        "Sessions/Session 8.md": "Never again![[7.5 The ford|that night]]",
        "NPCs/Oda.md": "Met at [the ford](../Sessions/7.5%20The%20ford.md), lost in [[Session 8]] or [[Session 9]].",
    }
    public = imported(tmp_path, notes)
    assert "Met at [the ford](#session-75-the-ford), lost in [Session 8](#session-8) or Session 9." in public
    assert re.search(r"again\\!\[that night\]\(#session-75-the-ford\)", public)
    assert "session:" not in run("export", "C", "--format", "text") + run("recap", "C", "--session", "8")
    run("export", "C", "--format", "site", "-o", tmp_path / "site")
    assert re.search(r'sessions/8.html"[^>]*>Session 8</a>', (tmp_path / "site/extras/oda.html").read_text())
    run("export", "C", "--format", "obsidian", "-o", tmp_path / "out")
    assert "Sessions/Session 8|Session 8]]" in (tmp_path / "out/Extras/Oda.md").read_text()
    assert "undated" in run("list")
