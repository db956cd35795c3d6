"""Standings, factions and ties, from the lines to the pages."""

import pytest

from campaign.export.jobs import Job, render_text
from campaign.formats import plain_text
from campaign.pages import dossiers
from campaign.write import _jotted
from rules.base.refusal import Refusal
from rules.engine.decide import decide
from tests.support.outputs import TABLES, text_of
from tests.support.rules_only import Table

WAR = [*TABLES["war"], "trooper Cleo: Sam Ash", "session"]
CREW = [*TABLES["syndicate"], "session"]


def find(campaign, name):
    return next(who for who, each in enumerate(campaign.state.figures, 1) if each.name == name and not each.merged)


def dossier(campaign, name, *, gm=False):
    page = dossiers.page(campaign.reader(gm=gm), find(campaign, name))
    return " ".join([page.subtitle, *plain_text._blocks(page.blocks).split()])


def preview(campaign, line):
    outcome = decide(campaign.game, campaign.state, line, campaign.recorder.context())
    return campaign.reader().told_ahead(outcome).story


def test_a_tie_makes_its_names_and_shows_from_both_ends(played):
    campaign = played(*CREW)
    assert "Kyle is new to the Roster." in preview(campaign, "tie Kyle Bruno: owes him $500")
    campaign.record("tie Kyle Bruno: owes him $500")
    for name in ("Kyle", "Bruno"):
        assert "Kyle to Bruno: owes him $500 (since session 1)" in dossier(campaign, name)
    assert "It replaces “owes him $500”." in preview(campaign, "tie Kyle Bruno: owes him $200")
    campaign.record_all(["session", "tie Kyle Bruno: owes him $200", "session", "untie Bruno Kyle: paid up"])
    page = dossier(campaign, "Bruno")
    assert "owes him $500 (from session 1 to session 2)" in page
    assert "owes him $200 (from session 2 to session 3: paid up)" in page
    campaign.record("undo")
    assert "owes him $200 (since session 2)" in dossier(campaign, "Kyle")


@pytest.mark.parametrize(
    ("typed", "in_full"),
    [
        ("tie Kyle Dunn roy: x", 'tie "Kyle Dunn" "Roy Pike": x'),
        ("tie Roy Pike Ma Barker secret: x", 'tie "Roy Pike" "Ma Barker" secret: x'),
        ("tie Kyle Dunn to Ma Barker: x", 'tie "Kyle Dunn" "Ma Barker": x'),
        ("tie Ro Ben: x", "tie Ro Ben: x"),
        ("member Kyle of the North Side", 'member Kyle of "North Side"'),
        ("member sam North Side: driver", 'member "Sam Ash" of "North Side": driver'),
        ("standing Kyle Dunn secret: dead", 'standing "Kyle Dunn" secret: dead'),
    ],
)
def test_names_need_no_quotes(typed, in_full):
    for line in (typed, in_full):
        assert Table("war", *WAR[1:], line).outcome.line == in_full


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ("tie Kyle Dunn Ma Barker: x", "quotes"),
        ("tie Roy Pike: x", "whom the tie is to"),
        ("tie Kyle Kyle: x", "twice"),
        ("tie Kyle Roy", "after a colon"),
        ("untie Sam Roy", "Nothing ties"),
        ("member Kyle of Roy", "no faction"),
        ("standing Roy: killed by a sniper", '`dies "Roy Pike"`'),
        ("standing Kyle: " + "far " * 30, "`about NAME: text`"),
        ("standing Kyle missing", "colon"),
    ],
)
def test_a_refusal_gives_the_way_out(line, way_out):
    Table("war", *WAR[1:]).refuses(line, way_out)


@pytest.mark.parametrize("line", ["tie 5 3", "tie 53", "tie 5 v 3", "tie won", "tie w"])
def test_tie_is_still_short_for_tiebreak(line):
    assert Table("war", *WAR[1:], "mission", "go roy valour 5 v 5", line).outcome.move.verb == "tiebreak"


def test_a_faction_lists_its_members_and_those_who_left(played):
    campaign = played(*CREW, "member Kyle of North Side: driver", "member Bruno of North Side", "session")
    campaign.record_all(["member Kyle of South Side", "member Marta of North Side secret"])
    page = dossier(campaign, "North Side")
    assert page.startswith("Faction") and "Bruno (since session 1)" in page and "Marta" not in page
    assert "Member: Kyle, driver (from session 1 to session 2)" in page
    assert "Marta (since session 2)" in dossier(campaign, "North Side", gm=True)
    assert dossier(campaign, "Kyle").startswith("Extra · South Side")


def test_a_secret_standing_leaves_the_public_one_showing(played):
    campaign = played(*CREW, "standing Kyle: missing", "standing Kyle secret: dead")
    assert "missing" in dossier(campaign, "Kyle") and "dead" not in dossier(campaign, "Kyle")
    assert dossier(campaign, "Kyle", gm=True).startswith("Extra · dead (secret)")
    campaign.record("reveal")
    assert dossier(campaign, "Kyle").startswith("Extra · dead")
    campaign.record("edit: in Cuba")
    assert dossier(campaign, "Kyle").startswith("Extra · in Cuba")
    campaign.record("strike")
    assert dossier(campaign, "Kyle", gm=True).startswith("Extra · missing")


def test_the_end_of_a_tie_is_as_secret_as_the_tie(played):
    campaign = played(*CREW, "note: [[Kyle]] waits.")
    tie = campaign.record("tie Kyle Bruno: informs on him").facts.number
    campaign.record("untie Kyle Bruno: zqfound out")
    assert "zqfound" in text_of(campaign)
    campaign.record(f"hide {tie}")
    assert "zqfound" not in text_of(campaign, "book") and "zqfound" in text_of(campaign, gm=True)
    assert "Kyle" not in str(campaign.folded_view().told(campaign.folded_view().moment(tie + 1)))


def test_a_secret_tie_stands_beside_the_public_one(played):
    campaign = played(*CREW, "tie Kyle Bruno: his friend", "tie Kyle Bruno secret: informs on him")
    campaign.record("untie Kyle Bruno secret")
    page = dossier(campaign, "Kyle", gm=True)
    assert "his friend (since session 1)" in page and "informs on him (began and ended in session 1)" in page
    campaign.record("untie Kyle Bruno secret")
    assert "ended in secret" in dossier(campaign, "Kyle", gm=True)
    assert "his friend (since session 1)" in dossier(campaign, "Kyle")


@pytest.mark.parametrize("first", ["secret: [[Vince]] waits.", "tie Vince Ice secret: x", "standing Vince secret: x"])
def test_making_a_secret_name_known_gives_the_warning(played, first):
    campaign = played(*CREW, first)
    for line in ("tie Vince Bruno: his uncle", "standing Vince: missing", "member Bruno of Vince"):
        assert "A secret name becomes public." in preview(campaign, line)
    assert "becomes public" not in preview(campaign, "tie Vince Bruno secret: his uncle")


def test_an_old_name_does_not_give_away_the_secret_one(played):
    campaign = played(*CREW, "note: [[Stranger]] waits.", "secret: [[Vince]] plots.", "merge Stranger into Vince")
    with pytest.raises(Refusal, match="Unfold the secrets") as refused:
        preview(campaign, "tie Stranger Bruno: follows him")
    assert "Vince" not in refused.value.message


def test_the_games_fates_outrank_a_standing(played):
    campaign = played(*WAR, "mission", "standing Roy: missing")
    assert dossier(campaign, "Roy Pike").startswith("Serving · missing")
    campaign.record("dies Roy")
    assert dossier(campaign, "Roy Pike").startswith("Dead · played by")
    with pytest.raises(Refusal, match="dead by the game's own record"):
        campaign.record("standing Roy: alive")
    campaign.record_all(["standing Sam: wounded", "edit: dead"])
    assert dossier(campaign, "Sam Ash").startswith("Serving · played by")


def test_they_survive_renaming_merging_and_correction(played):
    campaign = played(*CREW)
    first = campaign.record("tie Stranger Bruno: follows him").facts.number
    campaign.record_all(["member Stranger of Mob", "extra Kyle: a clerk", "merge Stranger into Kyle"])
    campaign.record_all(["rename Kyle: Kyle Dunn", f"replace {first}: tie Stranger Ice: follows her"])
    assert "Kyle Dunn to Ice: follows her (since" in dossier(campaign, "Ice")
    assert "follows" not in dossier(campaign, "Bruno")
    campaign.record("untie Kyle Mob")
    assert "Member: Kyle Dunn (began and ended in session 1)" in dossier(campaign, "Mob")
    assert text_of(played(render_text(campaign, Job("book", "script", gm=True))), "book") == text_of(campaign, "book")


@pytest.mark.parametrize("game", TABLES)
def test_a_recap_tells_the_changes(played, game):
    lines = ["standing Kyle: missing", "member Kyle of Mob", "tie Kyle Ben: first", "tie Kyle Ben: owes him $500"]
    recap = text_of(played(*TABLES[game], "session", *lines))
    assert "Kyle went missing. Kyle joined Mob." in recap and "owes him" in recap and "first" not in recap


def test_a_recap_tells_the_start_of_a_tie_whose_end_it_tells(played):
    lines = ["tie Kyle Ben: owes him $500", "untie Kyle Ben: paid up", "tie Kyle Ben: hates him"]
    recap = text_of(played(*TABLES["war"], "session", *lines))
    assert recap.index("owes him") < recap.index("paid up") < recap.index("hates him")


@pytest.mark.parametrize(
    ("typed", "meant", "sure"),
    [
        ("Kyle is missing", "standing Kyle: missing", True),
        ("kyle died.", "standing Kyle: dead", True),
        ("Kyle is secretly alive", "standing Kyle secret: alive", True),
        ("standing Kyle missing", "standing Kyle: missing", True),
        ("Kyle joins the North Side", 'member Kyle of "North Side"', True),
        ("Kyle joins the Purple Gang", 'member Kyle of "Purple Gang"', True),
        ("Bruno joined the North Side as a driver", 'member Bruno of "North Side": a driver', True),
        ("Marta leaves the North Side", 'untie Marta "North Side"', True),
        ("Kyle owes Bruno $500", "tie Kyle Bruno: owes Bruno $500", True),
        ("Kyle is Bruno's brother", "tie Kyle Bruno: Bruno's brother", True),
        ("tie Kyle Bruno owes him $500", "tie Kyle Bruno: owes him $500", True),
        ("Lefty is missing", "standing Lefty: missing", False),
        ("Ben is missing", "away Ben", True),
    ],
)
def test_everyday_wording(played, typed, meant, sure):
    campaign = played(*CREW, "note: [[Kyle]] waits.", "member Marta of North Side")
    found = _jotted.understand(campaign.recorder, typed)
    assert bool(found.meant) == sure and (found.meant or found.options[0]).lines == (meant,)


@pytest.mark.parametrize(
    "typed",
    [
        "is Kyle dead?", "Kyle is not dead", "I think Kyle is dead", "the money is missing", "Kyle joins the table",
        "Kyle is missing a finger", "Kyle joins Bruno", "Kyle leaves the room", "Kyle owes money", "it's a tie",
        "Kyle wants to join the North Side", "Bruno is dead", "He is missing", "Kyle joins Marta",
        "standing by the door",
    ],
)  # fmt: skip
def test_talk_is_not_recorded_as_one(played, typed):
    campaign = played(*CREW, "note: [[Kyle]] waits.", "member Marta of North Side")
    found = _jotted.understand(campaign.recorder, typed).meant
    assert not found or found.lines[0].split()[0] not in ("standing", "member", "tie", "untie")
