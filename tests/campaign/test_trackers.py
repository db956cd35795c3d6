"""Trackers in a campaign: on pages, in corrections, behind the gate, and in everyday wording."""

import pytest

from campaign.document._paper import Tallies
from campaign.export import csv_tables
from campaign.export.script import script_lines
from campaign.pages import charts, dossiers, overview
from campaign.read import count_history
from rules.model._trackers import as_json
from tests.support.outputs import text_of

START = (
    *("game war: Winter", "seat Ana foe", "seat Ben", "seat Cleo", "trooper Ben: Roy", "trooper Cleo: Walt"),
    *("counter Heat", "counter Wounds each", "countdown Offensive 4", "condition Shaken each", "session 2026-01-09"),
    *("place Naples", "counter Unrest on Naples", "set heat +2: the barn burned"),
)


def quietly(done, total):
    return None


def test_a_recap_tells_reasons_margins_standings_and_a_full_countdown(played):
    recap = text_of(played(*START, "roy wounds 1", "tick offensive 4"))
    for said in ("Heat rose to 2: the barn burned", "Wounds +1", "The Offensive countdown filled.", "4 of 4, full"):
        assert said in recap


def test_dossiers_charts_csv_and_show_have_them(played):
    reader = played(*START, "unrest +3: the bread riot", "session 2026-01-16", "heat -1").reader()
    assert "Unrest +3, to 3: the bread riot" in repr(dossiers.page(reader, reader.state.everyone("place")[0]))
    assert [list(each.values) for each in charts.page(reader).blocks[0].series] == [[2, 1]]
    assert '2,"2026-01-16","Campaign"' in "".join(csv_tables.standings(reader, quietly))
    assert "Offensive" in repr(overview.state_now(reader))


def test_a_rename_reaches_old_entries(played):
    campaign = played(*START, "rename heat: Notoriety")
    assert "Heat" not in text_of(campaign, "book") and "Notoriety rose to 2" in text_of(campaign, "book")
    assert "the barn burned" in [each.text for each in campaign.reader().search("notoriety")]
    assert [each.change for each in count_history.reasons(campaign.reader(), "campaign", "tracker1")] == ["+2"]


@pytest.mark.parametrize("mode", ["recompute", "adjust"])
def test_a_correction_carries_through(played, mode):
    campaign = played(*START)
    wrong = campaign.record("roy wounds +1").facts.number
    campaign.record_all(["roy wounds +1", f"replace {wrong} {mode}: walt wounds +3"])
    assert campaign.public()["trackers"]["Wounds"] == {"Roy": 1, "Walt": 3}
    campaign.record("undo")
    assert campaign.public()["trackers"]["Wounds"] == {"Roy": 2, "Walt": 0}


def test_a_script_export_makes_them_again(played):
    campaign = played(
        *START, "counter Street cred -3 to 3 secret", "street cred -2", "rename heat: Жара", "retire жара"
    )
    lines = [line.strip() for line in script_lines(campaign.entries, quietly) if line.strip()[:1] not in ("", "#")]
    assert played(*lines).state.trackers == campaign.state.trackers


def test_a_secret_one_is_folded_until_it_is_revealed_and_keeps_its_reasons(played):
    campaign = played(*START, "countdown Doom 6 secret", "tick doom 2: the informer")
    folded = campaign.folded_view()
    seen = repr([(folded.told(each), each.line) for each in folded.everything()]) + repr(folded.state)
    assert "Doom" not in seen + repr(campaign.public()) and "informer" not in seen
    assert "Doom" in text_of(campaign, gm=True)
    campaign.record("reveal doom")
    assert campaign.public()["trackers"]["Doom"] == 2
    assert "Doom is revealed, at 2 of 6" in text_of(campaign) and "informer" not in text_of(campaign)


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("Roy takes a wound", ["set Roy Wounds +1"]),
        ("Roy takes two wounds from the shell", ["set Roy Wounds +2: from the shell"]),
        ("Walt heals a wound", ["set Walt Wounds -1"]),
        ("Roy and Walt take a wound", ["set Roy Wounds +1", "set Walt Wounds +1"]),
        ("everyone takes a wound", ["set Roy Wounds +1", "set Walt Wounds +1"]),
        ("heat goes up by two", ["set Heat +2"]),
        ("the heat drops to 1: they lie low", ["set Heat 1: they lie low"]),
        ("add 3 to heat", ["set Heat +3"]),
        ("reset heat", ["set Heat 0"]),
        ("advance the offensive clock", ["set Offensive +1"]),
        ("Roy is shaken", ["set Roy Shaken on"]),
        ("Roy is no longer shaken", ["set Roy Shaken off"]),
        ("unrest in Naples rises", ["set Naples Unrest +1"]),
        ("add a secret clock called Doom 6", ["countdown Doom 6 secret"]),
        ("heat +1; tick offensive", ["set Heat +1", "set Offensive +1"]),
        ("one wound to Roy", ["set Roy Wounds +1"]),
        ("Roy has two wounds", ["set Roy Wounds 2"]),
        ("the squad takes 2 heat", ["set Heat +2"]),
        ("tick offensive x2", ["set Offensive +2"]),
        ("heat: 3", ["set Heat 3"]),
        ("rename heat to Notoriety", ["tracker rename Heat: Notoriety"]),
        ("remove the heat counter", ["tracker retire Heat"]),
        ("stop tracking wounds", ["tracker retire Wounds"]),
        ("the heat is unbearable", []),
        ("Roy nearly takes a wound", []),
        ("Roy gives Walt a wound", []),
    ],
)
def test_everyday_wording(played, typed, lines):
    meant = played(*START)._understand(typed).meant
    assert [each.line for each in (meant.outcomes if meant else ()) if not each.line.startswith("note")] == lines


STORES = ("counter Coin start 5", "counter Grit each start 6", "condition Hunted each")


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("we give up 2 coin", "set Coin -2"),
        ("we get 2 coin back", "set Coin +2"),
        ("heat goes back up 2", "set Heat +2"),
        ("take 2 from heat", "set Heat -2"),
        ("give Roy a wound", "set Roy Wounds +1"),
        ("Roy heals 2 grit", "set Roy Grit +2"),
        ("Roy recovers from a wound", "set Roy Wounds -1"),
        ("Roy is hunted by a sniper", "set Roy Hunted on: by a sniper"),
        ("paid 3 coin for the boat", "set Coin -3: for the boat"),
        ("Roy spends 2 coin on bribes", "set Coin -2: on bribes"),
        ("Roy takes a wound to the leg", "set Roy Wounds +1: to the leg"),
        ("offensive 3/4", "set Offensive 3"),
        ("the offensive is at 3 of 4", "set Offensive 3"),
        ("start a 6 segment clock called Escape", "countdown Escape 6"),
        ("the offensive goes off", None),
        ("Roy is hunting", None),
        ("2 coin each", None),
        ("2 coin for the boat", None),
        ("the offensive is full", "set Offensive 4"),
        ("heat cools off", "set Heat -1"),
        ("heat x2", None),
        ("we want 3 coin", None),
        ("Roy rolls grit 4", None),
        ("they take the heat", None),
        ("heat rises for a moment", None),
        ("Roy gives a wound to the sniper", None),
    ],
)
def test_a_tracker_moves_the_way_that_the_words_say_or_not_at_all(played, typed, line):
    meant = played(*START, *STORES)._understand(typed).meant
    assert (meant and meant.lines) == (line and (line,))


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("the squad gives 2 coin", ["set Coin +2", "set Coin -2"]),
        ("we get paid 3 coin", ["set Coin +3", "set Coin -3"]),
        ("Roy takes 2 grit", ["set Roy Grit +2", "set Roy Grit -2"]),
        ("Roy is wounded", ["set Roy Wounds +1", "standing Roy: wounded"]),
    ],
)
def test_words_that_could_mean_two_things_are_a_question(played, typed, offered):
    found = played(*START, *STORES)._understand(typed)
    assert not found.meant and [each.label for each in found.options] == offered


def test_a_characters_condition_reads_as_a_sentence(played):
    campaign = played(*START, "condition Marked each secret", "roy marked", "roy shaken", "roy shaken off")
    assert "Roy is Marked; Walt is not Marked" in text_of(campaign, gm=True)
    assert "No longer Shaken" in text_of(campaign, "book") and "Shaken on" not in text_of(campaign, "book")


def test_a_place_that_is_merged_into_a_secret_name_keeps_its_tracker_for_the_players(played):
    campaign = played(*START, "counter Supply each place", "place Napoli: a port", "naples supply +3")
    campaign.record_all(["merge Naples into Napoli", "secret: [[Zqcity]] is its name.", "merge Napoli into Zqcity"])
    assert list(campaign.public()["trackers"]["Supply"].items()) == [("Napoli", 3)]
    assert "Zqcity" not in text_of(campaign, "book") and as_json(campaign.state)["Supply"] == {"Zqcity": 3}


def boxes(page):
    rows = (row for block in page.blocks if isinstance(block, Tallies) for row in block.rows)
    return {row.label: row.in_words() for row in rows}


def test_printed_boxes_suit_each_trackers_limits(played):
    more = ("counter Treasury start 1500", "counter Favour -1 to 2", "favour -1", "tick offensive", "roy shaken")
    roy, _, shared = map(boxes, dossiers.sheets(played(*START, *more).reader()))
    assert (roy["Wounds"], roy["Shaken"]) == ("☐" * 10 + " (0)", "☒ (on)")
    assert (shared["Offensive"], shared["Treasury"]) == ("☒☐☐☐ (1 of 4)", "(1500)")
    assert shared["Favour"] == "☒−1 ☐0 ☐1 ☐2 (−1)"


def test_a_troopers_sheet_has_nothing_of_a_house_rule_that_is_off(played):
    on = dossiers.sheets(played(*START).reader())[0]
    assert "Mettle used" in boxes(on) and "☐3" in boxes(on)["Cost Boxes"] and "'Used'" in repr(on)
    switches = (f"rule house-{each} off" for each in ("mettle", "boxes", "memories"))
    off = dossiers.sheets(played(*START, *switches).reader())[0]
    assert "Mettle used" not in boxes(off) and "3" not in boxes(off)["Cost Boxes"] and "'Used'" not in repr(off)


def test_a_chart_keeps_the_last_value_of_one_who_died(played):
    reader = played(*START, "roy wounds 3", "mission", "dies roy", "session 2026-01-16").reader()
    [chart] = (each for each in charts.page(reader).blocks if getattr(each, "title", "").startswith("Wounds"))
    assert [list(each.values) for each in chart.series] == [[3, None]]


def test_a_holder_keeps_its_value_through_a_rename_and_a_merge(played):
    campaign = played(*START, "unrest +3: the riot", "roy wounds 2", "rename roy: Royce", "place Napoli")
    campaign.record_all(["merge Naples into Napoli", "unrest +1"])
    found, reader = campaign.public()["trackers"], campaign.reader()
    assert (found["Unrest"], found["Wounds"]) == ({"Napoli": 4}, {"Royce": 2, "Walt": 0})
    [napoli] = reader.state.everyone("place")
    assert "the riot" in repr(dossiers.page(reader, napoli))
    assert [each.now for each in count_history.reasons(reader, str(napoli), "tracker5")] == ["3", "4"]


@pytest.mark.parametrize("gm", [False, True])
def test_a_merge_into_a_later_name_leaves_earlier_sessions_readable(played, gm):
    campaign = played(*START, "unrest +3", "session 2026-01-16", "secret: [[Zqcity]] is its real name.")
    campaign.record("merge Naples into Zqcity")
    book = text_of(campaign, "book", gm=gm)
    assert "Unrest | 3 (+3)" in book and ("Zqcity" in book) == gm
    assert "Unrest" in "".join(csv_tables.standings(campaign.reader(gm=gm), quietly))
    assert campaign.public()["trackers"]["Unrest"] == {"Naples": 3}
