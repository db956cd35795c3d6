"""The shapes that other programs and other tables give their notes. All are made up."""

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
