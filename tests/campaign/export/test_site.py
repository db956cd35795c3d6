"""The campaign as a website: in a folder, a page at a time, and in a browser."""

import json
import os
import posixpath
import re
import shutil
import subprocess
import sys
from urllib.parse import quote

import pytest
from pathvalidate import is_valid_filepath

from campaign.document.blocks import Page, Para
from campaign.export import jobs, vault
from campaign.export._site import Site
from campaign.export.jobs import Job
from campaign.pages.recap import Recap
from campaign.prose.syndicate import chronicle
from rules.base.refusal import Refusal
from rules.parse._fence import fenced
from tests.conftest import evening
from tests.support.outputs import EVENINGS, TABLES, Shown, contents, run
from tests.support.pictures import drawn

PLAYERS, GM = Job("book", "site"), Job("book", "site", gm=True)
MARKUP = '</script><img src=x onerror="alert(1)">{{ 7*7 }}'


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def outfit(played):
    return played(*TABLES["syndicate"], "session: Thin Ice", "note: [[Kyle]] sings.")


def site_of(campaign, **more):
    return Site(campaign.reader(links=True), **more)


def shown(campaign, path):
    return Shown(site_of(campaign).file(path).content.decode())


def pages_in(folder):
    return {name: Shown(data.decode()) for name, data in contents(folder).items() if name.endswith(".html")}


def links_in(folder):
    """Where each link leads, as a path from the top of the site."""
    pages, found = pages_in(folder), set()
    for name, page in pages.items():
        for link in page.values("href") + page.values("src"):
            target, _, anchor = link.partition("#")
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), target)) if target else name
            assert not anchor or anchor in pages[path].values("id")
            found.add(path)
    return found


@pytest.mark.parametrize("game", TABLES)
def test_every_file_is_linked_by_a_relative_path_and_no_page_holds_code(played, game, folder):
    campaign = played(evening(EVENINGS[game]))
    campaign.attach(drawn("red"), to="Ben")
    campaign.attach(drawn("blue"), caption="The table")
    assert run("export", campaign.path, "--format", "site", "-o", folder).exit_code == 0
    assert links_in(folder) == contents(folder).keys() - {vault.MANIFEST}
    assert len(list(folder.glob("pictures/*"))) == 2
    for page in pages_in(folder).values():
        assert page.tags.count("h1") == 1 and "style" not in page.tags
        assert page.tags.count("script") == sum(source.endswith(".js") for source in page.values("src"))
        assert page.tags.count("img") == len(page.values("alt"))
        assert not [name for name, _ in page.attributes if name == "style" or name.startswith("on")]
    assert not re.search(r"url\(|@import", (folder / "assets/site.css").read_text(encoding="utf-8"))


@pytest.mark.parametrize("game", TABLES)
def test_each_file_by_itself_is_the_one_that_is_exported(played, game, folder):
    campaign = played(evening(EVENINGS[game]), "note: [[Kyle]] owes [[Ben]].")
    campaign.attach(drawn(), to="Kyle")
    jobs.write(campaign, PLAYERS, folder)
    exported = contents(folder)
    del exported[vault.MANIFEST]
    assert {path: site_of(campaign).file(path).content for path in exported} == exported
    assert site_of(campaign).file("") == (exported["index.html"], "text/html")


def test_a_path_that_the_players_site_lacks_gives_nothing(outfit):
    outfit.record("secret: [[Zed]] waits.")
    outfit.attach(drawn(), secret=True)
    [secret] = outfit.reader(gm=True).pictures()
    paths = ["extras/zed.html", f"pictures/{secret.file_name}", "sessions/2.html", "assets/base.html", "records/"]
    assert [site_of(outfit).file(path) for path in paths] == [None] * 5
    assert all(map(Site(outfit.reader(gm=True, links=True)).file, paths[:2]))


def test_the_front_page_reads_and_shows_only_the_latest_sessions(played, monkeypatch):
    evenings = [line for n in range(1, 13) for line in (f"session: Night {n}", f"note: Deed {n} was done.", "end")]
    campaign, read, page = played(*TABLES["syndicate"], *evenings), [], Recap.page
    monkeypatch.setattr(Recap, "page", lambda self, **how: read.append(self.last) or page(self, **how))
    front = shown(campaign, "index.html")
    assert sorted(read) == [8, 9, 10, 11, 12]
    assert all(words in front.text for words in ("Night 12", "Deed 12", "Night 8", "Ben", "Bruno"))
    assert "Night 7" not in front.text
    assert "sessions/1.html" in front.values("href")


def test_the_front_page_has_the_campaigns_public_trackers(played):
    lines = ("countdown Offensive 8", "counter Zqdoom secret", "session", "tick offensive 3")
    front = shown(played(*TABLES["war"], *lines), "index.html").text
    assert "Offensive" in front and "3 of 8" in front and "Zqdoom" not in front


def test_a_rewritten_recap_has_the_gms_words_on_the_front_page_and_in_the_list(outfit, tmp_path):
    assert "The next turn is" in shown(outfit, "index.html").text
    (tmp_path / "recap.md").write_text("# A Cold Night\n\nWe crossed, barely.\n")
    assert run("recap", outfit.path, "--from", tmp_path / "recap.md").exit_code == 0
    outfit.refresh()
    for path in ("index.html", "sessions/index.html", "sessions/1.html"):
        text = shown(outfit, path).text
        assert "A Cold Night" in text and "We crossed, barely." in text
        assert "Thin Ice" not in text and "The next turn is" not in text


def test_a_session_leads_to_those_beside_it(played):
    campaign = played(*TABLES["war"], "session", "end", "session", "end", "session")
    for number, beside in {1: [("next", "2")], 2: [("prev", "1"), ("next", "3")], 3: [("prev", "2")]}.items():
        page = site_of(campaign).file(f"sessions/{number}.html").content.decode()
        assert re.findall(r'rel="(prev|next)" href="../sessions/(\d)', page) == beside


@pytest.mark.parametrize("game", TABLES)
def test_a_campaign_with_nothing_in_it_has_a_site(played, game, folder):
    jobs.write(played(TABLES[game][0]), PLAYERS, folder)
    assert links_in(folder) == contents(folder).keys() - {vault.MANIFEST}


def test_a_game_with_no_look_of_its_own_gets_the_neutral_one(outfit, monkeypatch):
    own = site_of(outfit).file("assets/site.css").content
    monkeypatch.setattr(type(outfit.game), "key", "another")
    monkeypatch.setitem(sys.modules, "campaign.prose.another.chronicle", chronicle)
    neutral = site_of(outfit).file("assets/site.css").content
    assert b"newspaper" in own and b"newspaper" not in neutral and outfit.game.accent.encode() in neutral


def test_a_page_from_elsewhere_gets_the_frame_and_its_place_in_the_menu(outfit):
    site = site_of(outfit, navigation={"now.html": "At the table"})
    page = Shown(site.framed("now.html", Page("Now", blocks=[Para("Ben rolls.")]), ["live.js"]))
    assert "Ben rolls." in page.text and page.values("src") == ["live.js"]
    assert "../now.html" in Shown(site.file("sessions/1.html").content.decode()).values("href")


def test_awkward_names_get_distinct_plain_paths(outfit, folder):
    names = ["A/B", "A?B", "..", "CON", "index", "x" * 200, "李", "王", "Иван", "Zoë", "A B 2", "100%", MARKUP]
    renames = [line for n, name in enumerate(names) for line in (f"note: [[e{n}]]", f"rename e{n}: {name}")]
    outfit.record_all([*renames, "rename bruno: Smith", "rename ice: SMITH"])
    jobs.write(outfit, PLAYERS, folder)
    pages = pages_in(folder)
    assert all(re.fullmatch(r"[a-z0-9_/-]+\.html", name) and is_valid_filepath(name, "universal") for name in pages)
    titles = {page.text.strip().partition(" · ")[0] for page in pages.values()}
    assert {*names, "Smith", "SMITH"} <= titles
    assert {"extras/zoe.html", "characters/smith.html", "characters/smith_2.html"} <= pages.keys()
    assert links_in(folder) == contents(folder).keys() - {vault.MANIFEST}


def test_users_text_stays_text(outfit, folder):
    lines = [f"title: {MARKUP}", f"rename bruno: {MARKUP}", f"note: {MARKUP}", fenced("note", f"# {MARKUP}\n\n- a")]
    outfit.record_all(lines)
    jobs.write(outfit, PLAYERS, folder)
    assert all(MARKUP in page.text and "img" not in page.tags for page in pages_in(folder).values())
    script = (folder / "assets/words.js").read_text(encoding="ascii")
    pages = json.loads(script.removeprefix("window.tablebookWords = ").removesuffix(";\n"))["pages"]
    assert "<" not in script and MARKUP in [page["title"] for page in pages]
    assert " ".join(text for _, _, text in pages[0]["sections"]).count(MARKUP) >= 2


def test_the_gms_site_is_marked_and_the_players_replaces_all_of_it(outfit, folder, tmp_path):
    outfit.record("secret: [[Zed]] waits.")
    outfit.attach(drawn(), to="Kyle", secret=True)
    jobs.write(outfit, GM, folder)
    assert all("The GM's version" in page.text for page in pages_in(folder).values())
    assert (folder / "extras/zed.html").exists() and (folder / "pictures").exists()
    assert jobs.write(outfit, PLAYERS, folder, replace=True) == []
    jobs.write(outfit, PLAYERS, tmp_path / "fresh")
    assert contents(folder) == contents(tmp_path / "fresh")


def test_exporting_again_removes_what_was_hidden_and_keeps_the_users_files(outfit, folder):
    picture = outfit.attach(drawn()).facts.number
    note = outfit.record("note: [[Zed]] waits.").facts.number
    jobs.write(outfit, PLAYERS, folder)
    (folder / "CNAME").write_text("mine")
    (folder / "pictures/mine.jpg").write_text("mine")
    outfit.record_all([f"hide {picture}", f"hide {note}"])
    assert jobs.write(outfit, PLAYERS, folder, replace=True) == []
    left = contents(folder)
    assert [name for name in left if name.startswith("pictures/")] == ["pictures/mine.jpg"] and "CNAME" in left
    assert not any(b"Zed" in data or b"zed.html" in data for data in left.values())


@pytest.mark.parametrize(
    ("first", "name"), [(PLAYERS, "extras/zed.html"), (GM, "extras/zed.html"), (GM, "assets/words.js")]
)
def test_an_edited_file_that_may_hold_a_secret_stays_with_a_warning(outfit, folder, first, name):
    outfit.record("note: [[Zed]] waits.")
    jobs.write(outfit, first, folder)
    (folder / name).write_text("Zed, in my words.")
    outfit.record("hide")
    assert re.search(f"[Cc]heck {name} for", jobs.write(outfit, PLAYERS, folder, replace=True)[0])
    assert (folder / name).read_text() == "Zed, in my words."


def test_a_site_keeps_out_of_a_vault_and_of_another_campaigns_site(outfit, played, folder, tmp_path):
    jobs.write(outfit, Job("book", "obsidian"), tmp_path / "vault")
    jobs.write(outfit, PLAYERS, folder)
    before = contents(tmp_path / "vault"), contents(folder)
    for campaign, job, place, why in [
        (outfit, PLAYERS, tmp_path / "vault", "holds an exported vault"),
        (outfit, Job("book", "obsidian"), folder, "holds an exported website"),
        (played(*TABLES["war"]), PLAYERS, folder, "website of another campaign"),
    ]:
        with pytest.raises(Refusal, match=why):
            jobs.write(campaign, job, place, replace=True)
    assert (contents(tmp_path / "vault"), contents(folder)) == before


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_search_works_from_a_disk_without_accents_or_case(outfit, folder, tmp_path):
    outfit.record_all(["note: [[Łucja O’Hara]] crossed the Straße. <b>Café</b>", "note: A café with no street."])
    jobs.write(outfit, PLAYERS, folder)
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-sync"]
    flags += ["--disable-component-update", f"--user-data-dir={tmp_path / 'browser'}"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    address = f"{(folder / 'search.html').as_uri()}?q={quote('LUCJA ohara strasse cafe')}"
    done = subprocess.run(["chromium", *flags, "--dump-dom", address], capture_output=True, timeout=60, check=True)
    hits = re.search(r'<ul id="hits".*?</ul>', done.stdout.decode())[0]
    assert {link.partition("#")[0] for link in Shown(hits).values("href")} == {
        "extras/lucja-ohara.html",
        "sessions/1.html",
    }
    assert set(re.findall("<mark>(.*?)</mark>", hits)) == {"Łucja", "O’Hara", "Straße", "Café", "café"}
    assert "b" not in Shown(hits).tags


def test_a_site_is_brought_up_to_date_without_force_but_never_given_secrets_so(outfit, folder, tmp_path):
    jobs.write(outfit, PLAYERS, folder)
    (folder / "CNAME").write_text("mine")
    outfit.record("note: A zeppelin.")
    assert jobs.write(outfit, PLAYERS, folder) == []
    assert (folder / "CNAME").read_text() == "mine" and any(b"zeppelin" in each for each in contents(folder).values())
    jobs.write(outfit, notes := Job("book", "obsidian"), tmp_path / "vault")
    for job, place in ((GM, folder), (PLAYERS, tmp_path), (notes, tmp_path / "vault")):
        with pytest.raises(Refusal, match="already holds files"):
            jobs.write(outfit, job, place)
