"""Files and folders: their names, what is in their way, and what a failure leaves."""

import csv
import errno
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote, unquote

import pytest
from pathvalidate import is_valid_filename
from pypdf import PdfReader

from campaign.campaign import Campaign
from campaign.errors import Exists, Trouble
from campaign.export import jobs, vault
from campaign.export.jobs import Job
from campaign.formats import pdf
from rules.base.refusal import Refusal
from tests.conftest import evening
from tests.support.outputs import EVENINGS, TABLES, Shown, contents, pdf_text, rendered, text_of
from tests.support.printed import squeezed

NAMES = ['Kira "Ghost" Vale', "A/B", "..", "CON", ".hack", "a\\b", "x" * 200, "李" * 200, "Session 1", "What?"]
BOOKS = [Job("book", form) for form in jobs.FORMATS["book"]]
VAULT = Job("book", "obsidian")
each_book = pytest.mark.parametrize("job", BOOKS, ids=lambda job: job.format)


@pytest.fixture
def outfit(played):
    return played(evening("syndicate-succession"))


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def test_awkward_campaign_names_give_distinct_valid_files(played):
    campaign, names = played(*TABLES["syndicate"], "session"), []
    for name in NAMES:
        campaign.record(f"title: {name}")
        names += [jobs.default_name(campaign, job) for job in [*BOOKS, Job(), Job(gm=True), Job(format="discord")]]
    assert len({name.casefold() for name in names}) == len(names)
    assert all(is_valid_filename(name, platform="universal") and name[0] != "." for name in names)


def test_a_vault_has_a_distinct_valid_note_for_each_name_and_no_broken_link(played, out):
    renames = [line for n, name in enumerate(NAMES) for line in (f"note: [[e{n}]]", f"rename e{n}: {name}")]
    twins = ["rename bruno: Smith", "rename ice: SMITH", "rename Ana: smith"]
    campaign = played(*TABLES["syndicate"], "session", *renames, *twins)
    jobs.write(campaign, VAULT, out / "vault")
    notes = {name: data.decode() for name, data in contents(out).items() if name.endswith(".md")}
    titles = [json.loads(note.splitlines()[1].removeprefix("title: ")) for note in notes.values()]
    assert {*NAMES, "Smith", "SMITH", "smith"} <= set(titles)
    stems = [Path(name).stem for name in notes]
    assert len({stem.casefold() for stem in stems}) == len(notes)
    assert all(is_valid_filename(part, platform="universal") and part[0] != "." for n in notes for part in n.split("/"))
    linked = set()
    for name, note in notes.items():
        wiki = [quote(f"{target}.md") for target in re.findall(r"\[\[([^|\]\\]+)", note)]
        for target in wiki + rendered(note).values("href"):
            assert target.startswith(("./", "../"))  # any other is looked for in the whole vault
            assert ((out / name).parent / unquote(target)).is_file()
            linked.add(Path(unquote(target)).stem)
    assert linked == set(stems) - {"The Outfit"}


@pytest.mark.parametrize("game", TABLES)
def test_the_books_links_all_lead_somewhere_and_nothing_is_fetched(played, game):
    campaign = played(evening(EVENINGS[game]))
    source = text_of(campaign, "book", "html")
    page = Shown(source)
    assert {target[1:] for target in page.values("href")} == set(page.values("id"))
    assert not re.search(r"<script|<link|<img|src=|url\(|@import|http:|https:|<!--", source)
    assert "svg" in page.tags
    book = text_of(campaign, "book")
    slugs = {re.sub(r"[^\w\- ]", "", line.lower()).strip().replace(" ", "-") for line in re.findall("(?m)^#.*", book)}
    targets = {re.sub(r"-1$", "", target) for target in re.findall(r"\]\(#(.*?)\)", book)}
    assert len(targets) > 10 and targets <= slugs


def test_a_name_with_no_page_is_not_a_link(outfit):
    assert "a" not in rendered(text_of(outfit)).tags + Shown(text_of(outfit, form="html")).tags


@each_book
def test_what_is_in_the_way_stays_unless_replaced(outfit, out, job):
    path = out / jobs.default_name(outfit, job)
    jobs.write(outfit, job, path)
    before = contents(out)
    outfit.record("note: One more thing.")
    if job.format == "site":  # it updates itself, so only the other audience's version is in its way
        job = Job("book", "site", gm=True)
    with pytest.raises(Exists, match="--force"):
        jobs.write(outfit, job, path)
    assert contents(out) == before
    jobs.write(outfit, job, path, replace=True)
    assert contents(out).keys() == before.keys() and contents(out) != before


def test_an_export_never_replaces_the_campaign_itself(outfit):
    with pytest.raises(Refusal, match="is the campaign itself"):
        jobs.write(outfit, Job(), outfit.path, replace=True)


@each_book
def test_a_cancelled_export_leaves_nothing_at_any_stage(outfit, out, job):
    calls = []
    jobs.write(outfit, job, out.parent / "whole", progress=lambda done, total: calls.append((done, total)))
    assert calls[-1][0] == calls[-1][1] and all(0 <= done <= total for done, total in calls)
    for share in (0, 0.5, 0.9, 1):

        def cancel(done, total, share=share):
            if done >= share * total:
                raise jobs.Cancelled

        with pytest.raises(jobs.Cancelled):
            jobs.write(outfit, job, out / "cancelled", progress=cancel)
        assert list(out.iterdir()) == []


@pytest.mark.parametrize("form", ["markdown", "csv", "script"])
def test_play_can_go_on_in_another_window_during_an_export(outfit, form):
    def play(done, total):
        if total > 1:
            other.record(f"note: [[Stranger {other.head}]] walks in.")

    before = text_of(outfit, "book", form)
    with Campaign.open(outfit.path) as other:
        assert "".join(jobs.chunks(outfit, Job("book", form), play)) == before
        assert other.head > outfit.head


@pytest.mark.parametrize("job", [Job(session=1), *BOOKS[:-1]], ids=lambda job: job.format)
def test_a_damaged_entry_stops_an_export_with_a_message(outfit, out, job):
    outfit.path.write_bytes(outfit.path.read_bytes().replace(b'"is":"Noted"', b'"is":"Nzted"'))
    outfit.db.execute("PRAGMA shrink_memory")
    with pytest.raises(Trouble, match=rf"{outfit.path.name} is damaged"):
        jobs.write(outfit, job, out / "book")
    assert list(out.iterdir()) == []


@each_book
def test_a_full_disk_leaves_the_old_export_whole(outfit, out, job, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    jobs.write(outfit, job, out / "old")
    before = contents(out)
    outfit.record("note: One more thing.")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Trouble, match="disk is full"):
        jobs.write(outfit, job, out / "old", replace=True)
    assert contents(out) == before


@each_book
def test_a_folder_that_cannot_be_written_is_named(outfit, out, job, monkeypatch):
    def barred(call):
        def guarded(path, *rest, **options):
            if out in Path(str(path)).parents:
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return call(path, *rest, **options)

        return guarded

    for module, name in ((os, "open"), (os, "mkdir"), (io, "open")):  # a mode would not stop root
        monkeypatch.setattr(module, name, barred(getattr(module, name)))
    with pytest.raises(Trouble, match=r"out.*permission|permission.*out"):
        jobs.write(outfit, job, out / "book")
    assert list(out.iterdir()) == []


@each_book
def test_a_missing_folder_is_named(outfit, out, job):
    with pytest.raises(Trouble, match=r"There is no folder .*nowhere"):
        jobs.write(outfit, job, out / "nowhere" / "book")
    assert list(out.iterdir()) == []


def test_a_typesetter_that_fails_is_explained(outfit, out, monkeypatch):
    monkeypatch.setattr(pdf, "TYPESETTER", [sys.executable, "-c", "raise SystemExit('out of ink')"])
    with pytest.raises(Trouble, match="could not be typeset: out of ink"):
        jobs.write(outfit, Job(format="pdf"), out / "a.pdf")
    assert list(out.iterdir()) == []


def test_cancelling_stops_the_typesetter(outfit, out, monkeypatch):
    children, start = [], subprocess.Popen
    monkeypatch.setattr(pdf, "TYPESETTER", [sys.executable, "-c", "import time; time.sleep(600)"])
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: children.append(start(*a, **k)) or children[-1])

    def cancel(done, total):
        if children:
            raise jobs.Cancelled

    with pytest.raises(jobs.Cancelled):
        jobs.write(outfit, Job(format="pdf"), out / "a.pdf", progress=cancel)
    assert children[0].returncode


def test_the_users_notes_and_edits_survive_every_export(outfit, out):
    (out / "Characters").mkdir()
    mine = {"Characters/Joe.md": b"My Joe.", "Ideas.md": b"Mine.", "Characters/Ice.md": b"My Ice."}
    for name in ("Characters/Joe.md", "Ideas.md"):
        (out / name).write_bytes(mine[name])
    with pytest.raises(Exists):
        jobs.write(outfit, VAULT, out)
    jobs.write(outfit, VAULT, out, replace=True)
    (out / "Characters/Ice.md").write_bytes(mine["Characters/Ice.md"])
    outfit.record_all(["rename Kyle: Fats", "note: [[Ice]] and [[Bruno]] went fishing."])
    for _ in range(2):
        [warning] = jobs.write(outfit, VAULT, out, replace=True)
        now = contents(out)
        assert "Characters/Ice.md" in warning and mine.items() <= now.items()
        assert b"fishing" in now["Characters/Ice (update).md"] and b"fishing" in now["Characters/Bruno.md"]
        assert "Extras/Fats.md" in now and "Extras/Kyle.md" not in now


def test_a_vault_that_was_cut_short_is_mended_by_the_next_export(outfit, out, monkeypatch):
    jobs.write(outfit, VAULT, out / "vault")
    outfit.record("rename bruno: Buster")
    moved, replace = [], Path.replace

    def dying(path, target):
        if len(moved) == 6:
            raise KeyboardInterrupt
        moved.append(replace(path, target))

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", dying)
        jobs.write(outfit, VAULT, out / "vault", replace=True)
    assert jobs.write(outfit, VAULT, out / "vault", replace=True) == []
    jobs.write(outfit, VAULT, out / "fresh")
    assert contents(out / "vault") == contents(out / "fresh")


def test_a_damaged_manifest_costs_no_file_and_one_from_elsewhere_reaches_nothing_outside(outfit, out):
    jobs.write(outfit, VAULT, out / "vault")
    manifest = out / "vault" / vault.MANIFEST
    hashes = json.loads(manifest.read_bytes())["notes"]["Extras/Kyle.md"]
    (out / "copy.md").write_bytes((out / "vault/Extras/Kyle.md").read_bytes())
    before = contents(out)
    for damage in ("{", json.dumps({"notes": {"../copy.md": hashes, str(out / "copy.md"): hashes}})):
        manifest.write_text(damage)
        jobs.write(outfit, VAULT, out / "vault", replace=True)
        assert contents(out) == before


def test_a_folder_of_tables_holds_the_log_and_the_standings(outfit, out):
    jobs.write(outfit, Job("book", "csv"), out)
    log, standings = (
        list(csv.DictReader(io.StringIO(contents(out)[name].decode("utf-8-sig"))))
        for name in ("log.csv", "standings.csv")
    )
    assert [int(row["row"]) for row in log] == list(range(1, len(log) + 1))
    [note] = (row for row in log if row["text"] == "Kyle never showed at the coffee shop.")
    assert (note["session"], note["date"], note["story"]) == ("1", "2026-01-09", "3")
    rows = {row["name"]: row for row in standings}
    assert (rows["Ice"]["wine"], rows["Bruno"]["rap"], rows["Bruno"]["played by"]) == ("3", "3", "Ben")


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
@pytest.mark.parametrize("game", TABLES)
def test_the_crib_fits_one_page_of_either_paper(played, out, game, paper, size):
    assert jobs.write(played(*TABLES[game]), Job("crib", "pdf", paper=paper), out / "crib.pdf") == []
    [page] = PdfReader(out / "crib.pdf").pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    assert "Takes back the last line" in page.extract_text()


def test_the_books_contents_give_the_right_pages(outfit, out):
    jobs.write(outfit, Job("book", "pdf"), out / "book.pdf")
    pages = [page.extract_text() for page in PdfReader(out / "book.pdf").pages]
    for title in ("Session 1: Thin Ice", "Bosses", "Gunsel", "Kyle"):
        number = int(re.search(rf"{title}[ .]+(\d+)", pages[1])[1])
        assert squeezed(title) in squeezed(pages[number - 1])


def test_the_roll_and_the_sheets_print_by_themselves(played, outfit, out):
    war = played(evening("war-two-missions"))
    jobs.write(war, Job("roll", "pdf"), out / "roll.pdf")
    assert "He knew every sound the water made." in " ".join(pdf_text((out / "roll.pdf").read_bytes()).split())
    assert "The Scheldt" in text_of(war, "sheet")
    titles = re.findall("(?m)^# (.*)", text_of(outfit, "sheets"))
    assert titles == ["Nevada", "Bruno", "Ice", "Joe", "Dutch"]
    with pytest.raises(Refusal, match="keeps no sheet"):
        text_of(outfit, "sheet")
