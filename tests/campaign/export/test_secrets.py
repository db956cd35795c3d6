"""No secret reaches the players, in any format, by any route."""

import re
import time

import pytest

from campaign.export import jobs
from campaign.export.jobs import Job
from tests.conftest import evening
from tests.support.autoplay import Autoplay
from tests.support.outputs import EVENINGS, TABLES, contents, everything, searchable, text_of

# Each plants a word that starts with "zq". The first ones are still there for the GM.
KEPT = [
    ["secret: zqsecret"],
    ["secret in 1: zqlate"],
    ["prep: zqprep"],
    ["about Ana secret: zqdescription"],
    ["note: zqhidden", "hide"],
    ["secret: zqpinned", "pin"],
    ["secret: Old words.", "edit: zqrewritten"],
    ["secret: [[Zqstranger]] waits."],
    ["note: [[Zqveiled]] waits.", "hide"],
    ["secret: [[Plain Jane]] waits.", "rename Jane: Zqrenamed"],
    ["foreword: zqforeword", "hide"],
    ["when: zqwhen", "hide"],
    ["standing Ana secret: zqstanding"],
    ["standing Zqmissing: zqhiddenstanding", "hide"],
    ["member Ben of Zqcabal secret"],
    ["member Zqrecruit of Wabash", "hide"],
    ["tie Ana Ben secret: zqtied", "untie Ana Ben: zquntied [[Zqwitness]]"],
    ["tie Zqcreditor Ben: zqhiddentie", "hide"],
    ["countdown Zqdoom 2 secret", "tick Zqdoom 2: zqreason"],
    ["counter Zqtaint each secret", "set Cleo Zqtaint +2: zqtainted"],
    ["place Zqvault", "counter Zqguards on Zqvault secret", "Zqguards +1: zqposted"],
]
GONE = [
    ["note: zqstruck [[Zqstruckname]]", "strike"],
    ["note: zqundone [[Zqundonename]]", "undo"],
    ["member Ana of Zqstruckfaction", "strike"],
    ["note: zqrevealed", "hide", "reveal", "undo"],
]
# These leave something public behind.
MIXED = [
    ["note: zqedited [[Zqeditedname]]", "edit: All is well."],
    ["secret: [[Zqformer]] waits.", "rename Zqformer: Honest Abe", "note: [[Honest Abe]] came by."],
    ["secret: [[Zqmask]] waits.", "note: [[Marta]] sings.", "merge Zqmask into Marta"],
    ["secret: [[Zqalias]] waits.", "merge Zqalias into Ben"],
    ["note: [[Wabash]] is quiet.", "about Wabash secret: zqplace [[Zqcellar]]"],
    ["session: zqtitle [[Zqtitlename]]", "hide"],
]


def flat(groups):
    return [line for group in groups for line in group]


def leaks(outputs):
    marker = r"[zZ]q[a-z]{4,}|ZQ[A-Z]{4,}"  # a PDF's packed bytes can spell a word in mixed case by chance
    found = {name: set(re.findall(marker, searchable(name, data))) for name, data in outputs.items()}
    return {name: words for name, words in found.items() if words}


@pytest.mark.parametrize("game", TABLES)
def test_a_marker_in_every_kind_of_secret_reaches_no_player(played, game, tmp_path):
    campaign = played(evening(EVENINGS[game]), *flat(KEPT + GONE + MIXED))
    removed = campaign.record("note: zqremoved [[Zqremovedname]]").facts.number
    replaced = campaign.record("note: zqreplaced").facts.number
    campaign.record_all([f"replace {replaced}: note: Nothing much.", f"remove {removed}"])
    assert leaks(everything(campaign, tmp_path / "players")) == {}

    theirs = leaks(everything(campaign, tmp_path / "gm", gm=True))
    planted = set(re.findall(r"zq\w+", "\n".join(flat(KEPT)), re.I))
    books = [name for name in theirs if re.search(r"(Outfit|Winter) - GM\.|log\.csv", name)]
    assert len(books) == 5 and [planted - theirs[name] for name in books] == [set()] * 5
    assert not any("zqundone" in words for words in theirs.values())


@pytest.mark.parametrize("game", TABLES)
def test_every_text_of_play_can_be_hidden(played, game, tmp_path):
    """Whatever a line of the game says, and whoever only it names, goes when it is hidden."""
    campaign = played(*(lines := list(Autoplay(game, 4).lines(400)))[:1])
    campaign.backs_up = False
    for line in lines[1:]:
        if campaign.record(line).facts.text:
            campaign.record_all(["edit: zqplayed [[Zqplayedname]]", "hide"])
    assert leaks(everything(campaign, tmp_path / "players")) == {}
    assert "zqplayed" in text_of(campaign, "book", gm=True)


@pytest.mark.parametrize("game", TABLES)
def test_the_players_get_the_same_bytes_with_or_without_secrets(played, game, tmp_path, monkeypatch):
    began = time.time()
    monkeypatch.setattr(time, "time", lambda: began)  # a vault knows its campaign by the first line and its time
    lines = [line for line in Autoplay(game, 1).lines(330) if not line.startswith("secret")]
    lines[8:8] = ["standing Ana: missing", "member Ben of Union", "tie Ben Cleo: owes her a dollar"]
    lines[20:20] = ["counter Heat", "counter Wounds each", "heat +2: the fire", "ben wounds 1", "countdown Push 4"]
    secrets = [group for group in KEPT + GONE if not re.match("secret in|when|about", group[0])]
    # Names that the players will hear later are first used in secret, and in another order.
    mixed = [*lines[:8], "secret: [[wabash]], [[marta]] and [[kyle]].", "about Ana secret: zqdescription"]
    for at, line in enumerate(lines[8:]):
        mixed += [line, *(secrets.pop() if secrets and at % 7 == 0 else ["secret: More."] * (at % 11 == 0))]
    assert not secrets
    mixed += ["secret in 1: zqlate", "untie Ben Cleo secret", "untie Ben Union", "hide"]
    with_secrets = everything(played(*mixed), tmp_path / "with")
    without = everything(played(*lines), tmp_path / "without")
    assert with_secrets.keys() == without.keys()
    assert [name for name in without if without[name] != with_secrets[name]] == []


def test_a_players_vault_over_the_gms_keeps_none_of_our_secret_pages(played, tmp_path):
    campaign = played(evening("syndicate-succession"), *flat(KEPT), "place Zqdocks", "secret: At [[Zqdocks]].")
    vault = tmp_path / "vault"
    jobs.write(campaign, Job("book", "obsidian", gm=True), vault)
    assert "Places/Zqdocks.md" in leaks(contents(vault))
    assert jobs.write(campaign, Job("book", "obsidian"), vault, replace=True) == []
    jobs.write(campaign, Job("book", "obsidian"), tmp_path / "fresh")
    assert contents(vault) == contents(tmp_path / "fresh")
    assert not (vault / "Places").exists()


def test_a_secret_page_that_the_gm_edited_stays_with_a_warning(played, tmp_path):
    campaign = played(*TABLES["syndicate"], "session", "secret: [[Zqstranger]] waits.")
    jobs.write(campaign, Job("book", "obsidian", gm=True), tmp_path / "vault")
    (tmp_path / "vault/Extras/Zqstranger.md").write_text("Mine.")
    [warning] = jobs.write(campaign, Job("book", "obsidian"), tmp_path / "vault", replace=True)
    assert "Check Extras/Zqstranger.md for secrets" in warning
    assert list(leaks(contents(tmp_path / "vault"))) == ["Extras/Zqstranger.md"]


@pytest.mark.parametrize("game", TABLES)
def test_the_players_get_the_same_bytes_with_or_without_secret_house_rules(played, game, tmp_path, monkeypatch):
    began = time.time()
    monkeypatch.setattr(time, "time", lambda: began)
    lines = [line for line in Autoplay(game, 1).lines(200) if not line.startswith("secret")]
    public = ["counter Heat", "whenever death: set heat +1", "whenever session begins: note: Roll call."]
    secret = [
        "counter Zqdoom secret",
        "secret: Beware of [[Zqcabal]].",
        "whenever session begins: set zqdoom +1: zqwhy",
        "whenever zqdoom reaches 1: remind: zqreminder",
        "whenever session begins: secret: [[Zqstranger]] watches.",
        "whenever session begins: member Ben of Zqcabal secret",
        "whenever session begins: untie Ben Zqcabal",
        "whenever session begins secret: remind: zqmarked",
    ]
    campaign = played(*lines[:8], *secret, *public, *lines[8:], "session")
    assert campaign.public()["session"] and "zqreminder" in text_of(campaign, "book", "csv", gm=True)
    with_secrets = everything(campaign, tmp_path / "with")
    without = everything(played(*lines[:8], *public, *lines[8:], "session"), tmp_path / "without")
    assert [name for name in with_secrets if without.get(name) != with_secrets[name]] == []
