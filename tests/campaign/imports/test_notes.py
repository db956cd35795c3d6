"""Importing old notes, through the command. The vaults here are made up."""

import base64
import json
import re
from pathlib import Path

import pytest

import sample_campaigns
from campaign.campaign import Campaign
from campaign.imports._notes import files, lines
from campaign.imports._notes.text import dates, secrets, session_names
from campaign.read.secrecy import FoldedView
from rules.base.refusal import Refusal
from tests.support.pictures import drawn
from tests.support.vaults import folder, run, titles, zipped

HEX = "0123456789abcdef" * 2
VAULT = {
    "01 - Sessions/Session -1 - Before.md": "Long before the flood.",
    "01 - Sessions/Session 0.md": "*3 January 2024*\n\nWe made characters.",
    "01 - Sessions/The ford.md": '\ufeff---\r\nSession: "2"\r\ndate: 25/01/2024\r\nfc-date: 3 Frostfall 1204\r\n---\r\n'
    "Met [[NPCs/Mara Venn#Past|the ferrywoman]] at [[Old Mill]], not [[Nowhere]]. %%HUSHa%%\r\n\r\n"
    "- [x] pay\r\n  - twice\r\n\r\n> [!secret]- Later\r\n> HUSHb\r\nHUSHc\r\n\r\n![[map.png|300]]\r\n",
    "01 - Sessions/molino.md": "---\nsesion_num: 7.5\nfecha: 01/02/2024\n---\n# El molino\n![[Lord Ash]] "
    "<!-- HUSHd -->\n\n## DM Notes\nHUSHe\n### More\nHUSHf\n## After\nAll went home.",
    "01 - Sessions/Session 10.md": "| a | b |\n|---|---|\n| [[Venn\\|her]] | two | surplus |\n",
    "NPCs/Mara Venn.md": "---\naliases: [Venn]\nmotive: HUSHg\n---\n# Mara Venn\n"
    "Runs the [mill](../Places/Old%20Mill.md).\n\n**Secret:** HUSHh\n",
    "NPCs/Spy.md": "---\npassword: HUSHi\nbroken: [\n---\nHUSHj",
    "Places/Old Mill.md": "## The Secret Door\nIt creaks. ![](../../outside.png)",
    "Factions/Reeves.md": "",
    "Items/Lantern.md": "> [!note] Brass\n> It never goes out.",
    "DM Notes/NPCs/Lord Ash.md": "HUSHk",
    "GM/prep/Session 11.md": "HUSHl",
    "map.png": drawn("red", "PNG"),
    "rules.pdf": b"%PDF",
}


@pytest.fixture
def vault(tmp_path):
    (tmp_path / "outside.png").write_bytes(drawn("blue", "PNG"))
    run("import", folder(tmp_path / "vault", VAULT), "C")
    return tmp_path / "vault"


def test_sessions_keep_their_numbers_titles_and_dates(vault):
    assert titles() == [
        "Session -1: Before",
        "Session 0",
        "Session 2: The ford",
        "Session 7.5: El molino",
        "Session 10",
    ]
    assert "25 January 2024 · 3 Frostfall 1204" in run("recap", "C", "--session", "2")
    assert "1 February 2024" in run("recap", "C", "--session", "7.5")
    assert "3 January 2024" in run("recap", "C", "--session", "0")
    assert "flood" in run("recap", "C", "--session", "-1")
    assert re.search("(?s)characters.*ferrywoman.*went home", run("recap", "C", "--session", "0-7.5"))
    assert "Session 11 opens" in run("play", "C", "-", input="session")
    run("check", "C")


def test_secrets_are_the_gms_alone_and_no_word_is_lost(vault, tmp_path):
    run("export", "C", "--format", "site", "-o", tmp_path / "site")
    site = "".join(each.read_text(errors="ignore") for each in (tmp_path / "site").rglob("*.*"))
    public = run("export", "C") + run("export", "C", "--format", "csv", "-o", tmp_path / "csv") + site
    public += (tmp_path / "csv/log.csv").read_text()
    assert "HUSH" not in public and "Spy" not in public
    assert all(words in public for words in ("It creaks", "All went home", "Reeves", "Nowhere", "surplus"))
    assert len(list((tmp_path / "site/pictures").iterdir())) == 1
    whole = run("export", "C", "--gm").casefold()
    texts = (re.sub(r"\[\[[^\]|]*\||\]\([^)]*\)", " ", text) for text in VAULT.values() if isinstance(text, str))
    assert {
        word for text in texts for word in re.findall(r"[^\W\d_]{2,}", text) if word.casefold() not in whole
    } == set()


def test_one_undo_takes_it_all_back(vault):
    before = run("export", "C", "--gm")
    run("play", "C", "-", input="undo")
    assert titles() == [] and "Mara" not in run("export", "C", "--gm")
    run("play", "C", "-", input="redo")
    assert run("export", "C", "--gm") == before
    run("check", "C")


def test_importing_again_adds_only_what_is_new_or_changed(vault):
    log = run("export", "C", "--format", "json")
    assert "Nothing was recorded" in run("import", vault, "C")
    assert run("export", "C", "--format", "json") == log
    folder(vault, {"Places/Old Mill.md": "Burnt down.", "01 - Sessions/2024-01-28.md": "Between."})
    run("import", vault, "C")
    book = run("export", "C", "--gm")
    assert "Burnt down" in book and "creaks" not in book and book.count("It never goes out") == 1
    assert titles()[2:5] == ["Session 2: The ford", "Session 3", "Session 7.5: El molino"]


@pytest.mark.parametrize("form", ["script", "json"])
def test_a_copy_makes_the_same_campaign(vault, tmp_path, form):
    run("export", "C", "--format", form, "-o", copy := tmp_path / "copy.txt")
    run(*(("play", "D", copy) if form == "script" else ("import", copy, "D")))
    assert run("export", "D", "--gm") == run("export", tmp_path / "home/C.tablebook", "--gm")


@pytest.mark.parametrize("gm", [[], ["--gm"]])
def test_our_own_vault_comes_back(vault, tmp_path, gm):
    run("export", "C", "--format", "obsidian", *gm, "-o", tmp_path / "ours")
    run("import", tmp_path / "ours", "D")
    assert titles("D")[:5] == titles()
    public = run("export", "D")
    assert "HUSH" not in public and "Spy" not in public and "All went home" in public
    assert set(re.findall(r"\w+", run("export", "C", *gm))) <= set(re.findall(r"\w+", run("export", "D", "--gm")))


def test_the_plan_records_nothing_and_can_be_changed(tmp_path):
    vault = folder(tmp_path / "vault", VAULT | {"01 - Sessions/The ford.md": "Undated."})
    lone = folder(tmp_path / "lone", {"Session 1.md": "01/02/2024"})
    assert "1 February 2024, but it is ambiguous" in run("import", lone, "C", "--dry-run")
    plan = run("import", vault, "C", "--dry-run")
    assert (
        "rules.pdf  (not a note" in plan and "other dates show" in plan and not list(tmp_path.glob("home/*.tablebook"))
    )
    run("import", vault, "C", "--secret", "Places", "--skip", "Lantern", "--as", "Reeves=place", "--dates", "mdy")
    assert "creaks" not in run("export", "C") and "Lantern" not in run("export", "C", "--gm")
    assert "2 January 2024" in run("recap", "C", "--session", "7.5")
    run("import", folder(vault, {"Places/Old Mill.md": "Burnt down."}), "C")
    assert "Burnt" not in run("export", "C")


@pytest.mark.parametrize("game", ["freeform", "war"])
def test_notes_join_a_campaign_in_play(tmp_path, game):
    run("play", "C", "-", input=f"game {game}: C\nsession 2024-01-01\nnote: Tonight.")
    notes = {
        "Session 1.md": "Also this.",
        "Session 3.md": "Third.",
        "Arc/Session 3 - B.md": "2024-05-05",
        "x/Session 3 - A.md": "2024-04-04",
    }
    run("import", folder(tmp_path / "vault", notes), "C")
    assert json.loads(run("show", "C", "--json"))["session"] == 1
    run("play", "C", "-", input="session\nnote in 3b: Late.")
    assert titles() == ["Session 1", "Session 3: A", "Session 3b: B", "Session 4"]
    assert "Also this" in run("recap", "C", "--session", "1") and "Late" in run("recap", "C", "--session", "3b")


@pytest.mark.parametrize("game", ["freeform", "war", "syndicate"])
def test_no_count_moves_and_a_played_session_keeps_its_number(tmp_path, game):
    run("play", "C", Path(sample_campaigns.__file__).with_name(f"{game}.txt"))
    state, played = run("show", "C", "--json"), titles()
    plan = run("import", folder(tmp_path / "v", {"Session 2.md": "3 March 2019\n\nEveryone gains 3 rap."}), "C")
    assert "There is another session 2" in plan and run("show", "C", "--json") == state
    assert titles() == [*played[:2], "Session 2b", *played[2:]]


def test_the_past_can_be_corrected_under_an_import(tmp_path):
    run("play", "C", "-", input="game war: C\nsession 2024-01-01\nnote: Rain.")
    before = run("export", "C", "--gm")
    run("import", folder(tmp_path / "vault", VAULT), "C")
    run("play", "C", "-", input="replace 3: note: [[Cal]] came.")
    assert "Cal came" in (book := run("export", "C")) and "Runs the [mill](#old-mill)" in book and "HUSH" not in book
    run("play", "C", "-", input="undo\nundo")
    assert run("export", "C", "--gm") == before
    run("check", "C")


@pytest.mark.parametrize("exists", [False, True])
def test_an_import_that_fails_at_its_end_leaves_nothing(tmp_path, monkeypatch, exists):
    def failing(self, progress, whole=lines.Lines.all):
        yield from whole(self, progress)
        raise Refusal("The disk is full.")

    if exists:
        run("play", "C", "-", input="game war: C")
    before = run("export", "C", "--format", "json") if exists else ""
    monkeypatch.setattr(lines.Lines, "all", failing)
    run("import", folder(tmp_path / "vault", VAULT), "C", status=1)
    assert run("export", "C", "--format", "json") == before if exists else not list(tmp_path.glob("home/*tablebook*"))


def test_a_folded_screen_shows_no_secret_name(vault, tmp_path):
    with Campaign.open(tmp_path / "home/C.tablebook") as campaign:
        folded = FoldedView(campaign.entries, campaign.state)
        shown = " ".join(f"{each.line} {folded.told(each)}" for each in folded.everything())
    assert "Mara Venn" in shown and "Spy" not in shown and "HUSH" not in shown


def test_an_empty_document_is_refused(tmp_path):
    assert "log.md is empty" in run("import", folder(tmp_path, {"log.md": "\n"}) / "log.md", "C", status=1)


def test_a_notion_export_inside_a_zip(tmp_path):
    pages = {
        f"Game {HEX}/Sessions {HEX}/The raid {HEX}.md": "# The raid\n\nDate: March 3, 2024\nNumber: 4\n\n"
        f"With [Oda](../NPCs%20{HEX}/Oda%20{HEX}.md).",
        f"Game {HEX}/NPCs {HEX}/Oda {HEX}.md": "# Oda\n\nA smith.",
    }
    run("import", folder(tmp_path, {"n.zip": zipped({"Export-12345678-Part-1.zip": zipped(pages)})}) / "n.zip", "C")
    book = run("export", "C")
    assert titles() == ["Session 4: The raid"] and "3 March 2024" in book and HEX not in book
    assert re.search(r"(?s)A smith.*Mentions.*Session 4", book)


def test_one_long_document(tmp_path):
    picture = base64.b64encode(drawn("red", "PNG")).decode()
    text = (
        "# Our war\nPreface.\n## **Session 1 \\- Mud (Jan 5th, 2024)**\nOne. ![][image1]\n## GM notes\nHUSH\n"
        f"## Session Two\nTwo.\n# NPCs\n## Oda\nA smith.\n\n[image1]: <data:image/png;base64,{picture}>\n"
    )
    assert "1 picture" in run("import", folder(tmp_path, {"log.md": text}) / "log.md", "C")
    book = run("export", "C")
    assert titles() == ["Session 1: Mud", "Session 2"] and "HUSH" not in book
    assert "5 January 2024" in book and "Preface" in book and "# Oda" in book


def test_a_word_document(tmp_path):
    rows = "".join(
        f"<w:p><w:r><w:t>{row}</w:t></w:r></w:p>" for row in ("Session 1", "Rain.", "Session 2: Sun", "Dry.")
    )
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    rows += "<w:p><w:r><w:t>Shown.</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>HUSH</w:t></w:r></w:p>"
    document = f'<w:document xmlns:w="{space}"><w:body>{rows}</w:body></w:document>'
    data = zipped({"word/document.xml": document, "word/header1.xml": "<w:hdr><w:t>Overleaf</w:t></w:hdr>"})
    run("import", folder(tmp_path, {"log.docx": data}) / "log.docx", "C")
    assert titles() == ["Session 1", "Session 2: Sun"]
    assert "Shown" in (public := run("export", "C")) and "HUSH" not in public
    assert re.search("(?s)HUSH.*Overleaf", run("export", "C", "--gm"))


def test_a_text_past_the_limit_is_kept_whole(tmp_path):
    run("import", folder(tmp_path / "v", {"Session 1.md": "longword " * 25_000}), "C")
    assert run("recap", "C").count("longword") == 25_000


@pytest.mark.parametrize(
    ("notes", "why"),
    [
        ({"../a.md": "x"}, "leads outside"),
        ({"C:\\a.md": "x"}, "leads outside"),
        ({"in.zip": zipped({"a.md": "x" * 5000})}, "unpacks to more"),
        ({f"{n}.md": "x" for n in range(6)}, "limit of 5 files"),
    ],
)
def test_an_archive_past_a_limit_is_refused(tmp_path, monkeypatch, notes, why):
    monkeypatch.setattr(files, "MOST_BYTES", 4000)
    monkeypatch.setattr(files, "MOST_FILES", 5)
    assert why in run("import", folder(tmp_path, {"a.zip": zipped(notes)}) / "a.zip", "C", status=1)
    assert not list(tmp_path.glob("home/*.tablebook"))


def test_a_symbolic_link_is_not_followed(tmp_path):
    vault = folder(tmp_path / "v", {"Session 1.md": "Rain."})
    (vault / "link.md").symlink_to(folder(tmp_path, {"mine.md": "HUSH"}) / "mine.md")
    assert "symbolic link" in run("import", vault, "C") and "HUSH" not in run("export", "C", "--gm")


@pytest.mark.parametrize(
    ("name", "number", "title"),
    [
        ("session-1", 1, ""),
        ("Session - 1", 1, ""),
        ("Session −1: Ash", -1, "Ash"),
        ("S03 The Webs", 3, "The Webs"),
        ("Session 07 (2025-04-26)", 7, ""),
        ("2024-01-05 Session 7.5 - Rain", 7.5, "Rain"),
        ("Sesión 4", 4, ""),
        ("Session 2024-01-05", None, ""),
        ("012-the-old-mill", 12, "The old mill"),
    ],
)
def test_session_names(name, number, title):
    named = session_names.read(name, bare=True)
    assert (named.number, named.title) == (number, title)


@pytest.mark.parametrize(
    "written", ["2024.3.14", "20240314", "Thu, March 14th, 2024", "14 de marzo de 2024", "3/14/24", "14. März 2024"]
)
def test_dates(written):
    assert dates.find(written).read("dmy") == "2024-03-14"


@pytest.mark.parametrize(
    "marked",
    [
        "%%\nHUSH\n\n## HUSH\n%%",
        "> [!info] GM only\n> HUSH\n>\n> HUSH",
        "```ad-secret\nHUSH\n```",
        "<details><summary>DM</summary>\n\nHUSH\n\n</details>",
        "<!-- secret:begin -->\nHUSH\n<!-- secret:end -->",
        "- GM note: HUSH\n  - HUSH",
        "Secrets\n-------\nHUSH\n## Next",
        "> [!warning] Don't tell the players\n> HUSH",
        "## What's really going on\nHUSH\n## Next",
        "<aside>\n💡 **GM note:** HUSH\n\nHUSH\n</aside>",
        '??? danger "Spoilers"\n    HUSH\n\n    HUSH',
        "[secret]HUSH\n\nHUSH[/secret]",
        "**DM Notes**\n\nHUSH\n## Next",
    ],
)
def test_marks_for_the_gm(marked):
    public = " ".join(row.public or "" for row in secrets.parted(f"Before.\n\n{marked}\n\nAfter."))
    assert "HUSH" not in public and "Before." in public and "After." in public


def test_a_stray_comment_mark_hides_the_rest():
    rows = secrets.parted("Before.\n\n100%% sure\n\n%%HUSH%%")
    assert "".join(row.public or "" for row in rows) == "Before.100"


def test_a_tag_that_was_typed_in_a_document_stays_text(tmp_path):
    page = "<h1>Session 1</h1><p>The sign read &lt;b&gt; and <b>no more</b>. &lt;gm&gt;HUSH&lt;/gm&gt;</p>"
    run("import", folder(tmp_path / "notes", {"Session 1.html": page}), "C")
    told = run("recap", "C", "--format", "text")
    assert "The sign read <b> and no more." in told
    assert "HUSH" not in told
