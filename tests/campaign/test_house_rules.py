import re
from pathlib import Path

import pytest

from campaign.campaign import Campaign
from campaign.disk.preferences import Shelf
from campaign.export.script import script_lines
from campaign.formats import plain_text
from campaign.imports import _presets, scripts
from campaign.pages import dossiers, overview, recap
from campaign.read import _ties, count_history
from rules import games
from rules.base.refusal import Refusal
from rules.common._house_rules.lines import wording
from rules.model._trackers import as_json
from tests.support.outputs import text_of

WAR = ["game war: W", "seat Ana foe", "seat Ben", "seat Cleo", "trooper Ben: Roy Pike", "trooper Cleo: Sam Ash"]
CREW = ["game syndicate: S", "seat Ana Red", "seat Ben Bruno", "seat Cleo Dutch", "seat Dee Mac"]


@pytest.fixture
def make(tmp_path):
    opened = []

    def make(*lines):
        path = tmp_path / f"{len(opened)}.tablebook"
        Campaign.create(path, lines, backup=False)
        opened.append(Campaign.open(path))
        opened[-1].backs_up = False
        return opened[-1]

    yield make
    for each in opened:
        each.close()


def heat(campaign):
    return as_json(campaign.state)["Heat"]


def everything(reader):
    return " ".join(f"{reader.told(moment)} {moment.line}" for moment in reader.everything())


@pytest.mark.parametrize(
    ("table", "trigger", "lines", "times"),
    [
        (WAR, "death", "mission; home sam; dies roy", 1),
        (CREW, "someone dies", "jailed mac; whacked bruno", 1),
        (["game freeform: F", "seat Ana: Roy"], "death", "dies roy", 1),
        (WAR, "the session is over", "session; session; end session", 2),
        (WAR, "start of a session", "mission", 1),
        (WAR, "mission begins", "mission; cleanup; mission", 2),
        (WAR, "Mission ends", "mission; cleanup; mission", 1),
        (WAR, "scene ends", "mission; scene; scene; cleanup", 2),
        (WAR, "go lost", "mission; go roy valour lost; go sam valour won", 1),
        (WAR, "a Trooper wins a Go", "mission; go roy valour lost; go sam valour won", 1),
        (CREW, "jailing", "jailed mac; whacked bruno", 1),
        (CREW, "new boss", "whacked red to bruno", 1),
        (CREW, "broken promise", "promise mac dutch: a; promise mac bruno: b; keep p1; break p2", 1),
        (CREW, "story ends", "story; pass; story", 1),
        (CREW, "story begins", "story; pass; story", 2),
        ([*WAR, "counter Noise"], "noise reaches 5", "noise +4; noise +2; noise +1; noise -3", 1),
        ([*WAR, "counter Food start 3"], "food reaches 0", "food -2; food -2", 1),
        ([*WAR, "countdown Push 2"], "push fills", "tick push; tick push", 1),
    ],
)
def test_triggers(make, table, trigger, lines, times):
    assert heat(make(*table, "counter Heat", f"whenever {trigger}: set heat +1", *lines.split("; "))) == times


@pytest.mark.parametrize(
    "line",
    [
        *(f"whenever death: {each}" for each in ("undo", "und", "remove 2", "whenever death: note: x", "session")),
        *(f"whenever death: {each}" for each in ("set haet +1", "set heat", "set heat lots", "frobnicate", "remind:")),
        "whenever death: set who bananas +1",
        "whenever session ends: set who valour +1",
        "whenever death: set who valour +1",
        "whenever death: standing who: buried",
        "whenever death: heat +1; note: x",
        "whenever teatime: set heat +1",
    ],
)
def test_what_cannot_work_is_refused_at_once_also_by_the_entry_line(make, line):
    campaign = make(*WAR, "counter Heat")
    for loose in (False, True):
        with pytest.raises(Refusal):
            campaign.record_all([line], loose=loose)


def test_a_consequence_is_in_its_lines_entry_and_undoes_with_it(make):
    rules = (
        "set squad red +1: a loss",
        "note: We bury [[who]].",
        "secret: Canary",
        "epitaph him: Too soon",
        "tie sam who: mourns",
    )
    campaign = make(*WAR, "counter Heat", *(f"whenever death: {each}" for each in rules), "mission")
    before, head = campaign.state, campaign.head
    said = str(campaign.record("dies roy: a sniper"))
    assert campaign.head == head + 1
    assert (
        "Roy Pike dies: a sniper." in said
        and "House rules (death): Squad +1 Red Die: a loss. We bury Roy Pike." in said
    )
    players = campaign.reader()
    roy = campaign.state.gone[0]
    assert players.text(campaign.state.service(roy).epitaph) == "Too soon"
    assert [str(each.text) for each in _ties.of(players, roy)] == ["mourns"]
    assert count_history.reasons(players, "squad", "red")[-1].cause == "a house rule (death)"
    public, gms = (plain_text.page(recap.session_page(campaign.reader(gm=gm))) for gm in (False, True))
    assert "We bury Roy Pike." in public and "Canary" not in public and "Canary" in gms
    campaign.record("undo")
    assert campaign.state == before


def test_names_never_change_the_line_and_renaming_breaks_nothing(make):
    rules = "whenever go lost: set who horror +2", "whenever go lost: set sam hubris +1", "whenever go lost: heat +1"
    campaign = make(*WAR, "counter Heat", *rules, 'rename Roy: Sam "x: +9" Ash', "rename Cleo: Zoe")
    campaign.record_all(['rename "Sam Ash": Lou', "tracker rename heat: Bad Press", "mission", "go ben valour lost"])
    roy, sam = campaign.state.serving
    assert (roy.horror, roy.hubris, sam.horror, sam.hubris) == (2, 0, 0, 1)
    assert as_json(campaign.state) == {"Bad Press": 1}


@pytest.mark.parametrize("name", ["O'Brien", '"Doc" Hall', "Zoë 李", "[[X]]", "+3", "who", "A: B", "squad", "secret"])
def test_who_is_whoever_it_was_about_under_any_name(make, name):
    rules = "set who horror +2", "standing who: shaken", "tie Kyle who: saw it", "note: Poor [[who]]."
    campaign = make(*WAR, f"rename Roy: {name}", *(f"whenever go lost: {each}" for each in rules), "mission")
    campaign.record("go ben valour lost")
    players, (roy, sam) = campaign.reader(), campaign.state.serving
    assert (roy.horror, sam.horror) == (2, 0)
    assert [str(each.text) for each in _ties.of(players, roy.who)] == ["shaken", "saw it"]
    assert f"Poor {name}." in plain_text.page(recap.session_page(players))


def test_everyone_is_each_character_and_who_may_be_their_player(make):
    rules = "whenever go lost: set everyone hubris +1", "whenever death: trooper who: Rookie"
    public = make(*WAR, *rules, "mission", "go roy valour lost", "dies roy").public()
    assert {name: each["hubris"] for name, each in public["troopers"].items()} == {"Rookie": 0, "Sam Ash": 1}


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ("whenever someone dies, add 1 to heat", ["death: set Heat +1"]),
        ("whenever death heat goes up by 2", ["death: set Heat +2"]),
        ("every time a go is lost, he gets a horror", ["go lost: set who horror +1"]),
        ("whenever mission ends then everyone gains 1 hubris", ["mission ends: set everyone hubris +1"]),
        ("whenever death: heat +1 and set squad blood +1", ["death: set Heat +1", "death: set squad blood +1"]),
    ],
)
def test_everyday_wording_makes_a_rule_and_plays_nothing(make, typed, rules):
    campaign = make(*WAR, "counter Heat", "mission")
    before = campaign.public()
    campaign.record_all([typed], loose=True)
    assert [wording(campaign.state, each) for each in campaign.state.house_rules] == rules
    assert campaign.public() == before


def test_a_when_is_asked_about(make):
    with pytest.raises(Refusal, match="Make this a house rule"):
        make(*WAR, "counter Heat", "mission").record_all(["when a trooper dies, heat +1"], loose=True)


@pytest.mark.parametrize("typed", ["when roy dies, heat +1", "if Sam runs, Roy gets a horror"])
def test_a_condition_that_is_no_trigger_plays_nothing(make, typed):
    campaign = make(*WAR, "counter Heat", "mission")
    head = campaign.head
    with pytest.raises(Refusal):
        campaign.record_all([typed], loose=True)
    assert campaign.head == head


def test_a_line_about_a_rule_stays_on_that_rule_through_a_correction(make):
    campaign = make(*WAR, "counter Heat", "whenever death: set heat +1", "house-rule H1: set heat +5", "mission")
    campaign.record_all(["dies roy", "insert after 7: whenever death: set heat +100"])
    assert heat(campaign) == 105
    with pytest.raises(Refusal, match="There would be no house rule H2"):
        campaign.record("remove 8")
    script = "".join(script_lines(campaign.entries, lambda *_: None))
    assert heat(make(*(line for _, line in scripts.numbered_lines(script)))) == 105


def test_a_rule_that_ends_a_secret_tie_is_a_secret_and_a_rules_tie_ends_in_public(make):
    campaign = make(*WAR, "tie roy sam secret: lovers", "whenever go lost: untie roy sam", "mission")
    campaign.record("go roy valour lost")
    assert "tie to Sam Ash ends" in everything(campaign.reader(gm=True))
    assert "tie to" not in everything(campaign.reader()) + plain_text.page(recap.session_page(campaign.reader()))
    campaign.record_all(["whenever go won: tie who Kyle: owes him", "go sam valour won", "untie sam kyle"])
    assert "Sam Ash's tie to Kyle ends" in everything(campaign.reader())


def test_a_rules_note_is_a_mention_and_its_prep_is_the_next_sessions(make):
    rules = "whenever death: note: [[Kyle]] digs.", "whenever death: prep: Bury [[who]]."
    campaign = make(*WAR, *rules, "mission", "dies roy")
    players = campaign.reader()
    assert "Kyle digs." in plain_text.page(dossiers.page(players, players.state.everyone("extra")[0]))
    assert "Session 1: Kyle digs." in text_of(campaign, "book", "text")
    assert overview.prep(campaign.reader(gm=True), 2).text == "Bury Roy Pike." and not overview.prep(players, 2)


def test_a_preset_replaces_only_a_preset(make, tmp_path):
    campaign = make(*WAR, "counter Heat")
    preset, diary = _presets.of(campaign, "Ours", secrets=False).preset, tmp_path / "diary.txt"
    diary.write_text("Dear diary")
    for path in (campaign.path, diary):
        held = path.read_bytes()
        with pytest.raises(Refusal):
            _presets.write(preset, path, replace=True)
        assert path.read_bytes() == held


def test_a_stale_rule_is_skipped(make):
    campaign = make(*WAR, "counter Heat", "whenever death: set heat +1", "tracker retire heat", "mission")
    assert "H1 (death) is skipped" in str(campaign.record("dies roy"))
    assert "skipped" not in everything(campaign.reader())


def test_the_past_keeps_its_rules_through_a_correction_and_a_script(make):
    campaign = make(*WAR, "counter Heat", "whenever session begins: set heat 10", "whenever death: set heat +1")
    campaign.record_all(["mission", "dies roy", "house-rule H2: set heat +5", "dies sam", "house-rule H2 remove"])
    campaign.record("insert after 10: set heat +20")
    assert heat(campaign) == 36
    script = "".join(script_lines(campaign.entries, lambda *_: None))
    assert make(*(line for _, line in scripts.numbered_lines(script))).public() == campaign.public()


def test_rules_that_set_each_other_off_are_refused(make):
    campaign = make(*WAR, "counter Heat", "whenever heat reaches 5: set heat 0", "whenever heat reaches 0: set heat 5")
    head = campaign.head
    with pytest.raises(Refusal, match=r"H1 \(Heat reaches 5\) and H2 .* 8 deep"):
        campaign.record("set heat 5")
    assert campaign.head == head
    campaign.record_all(["house-rule H2 off", "set heat 5"])
    assert heat(campaign) == 0


def test_the_work_of_one_line_is_bounded(make):
    trackers = [f"counter {name}" for name in "XYZ"]
    rules = [f"whenever {a} reaches 1: set {b} {n}: {at}" for a, b in ("XY", "YZ") for at in range(12) for n in (1, 0)]
    with pytest.raises(Refusal, match="more than 200 consequences"):
        make(*WAR, *trackers, *rules, "set x 1")


def test_a_secret_rule_is_on_no_players_page_or_folded_screen(make):
    rules = (
        "whenever death: set doom +1: Canary",
        "whenever doom reaches 1: heat +1",
        "whenever death secret: remind: Canary",
    )
    campaign = make(*WAR, "counter Heat", "counter Doom secret", *rules, "mission", "dies roy", "house-rule H1 off")
    assert heat(campaign) == 1 and "Canary" in everything(campaign.reader(gm=True))
    for reader in (campaign.reader(), campaign.folded_view()):
        assert not re.search("canary|doom|house rule", everything(reader) + str(reader.state), re.IGNORECASE)


def test_a_preset_goes_by_file_and_by_shelf_and_is_one_step(make, tmp_path):
    mine = make(*WAR, "rule deaths all", "counter Heat", "counter Doom secret", "whenever death: set heat +1")
    _presets.write(_presets.of(mine, "Ours", secrets=False).preset, tmp_path / "ours.txt")
    _presets.keep(Shelf(), mine, "Ours")
    for preset, trackers in (
        (_presets.read(tmp_path / "ours.txt"), 1),
        (_presets.offered(Shelf(), mine.game)["Ours"], 2),
    ):
        theirs = make("game war: Theirs")
        before = theirs.state
        theirs.record(_presets.loading_line(_presets.additions(theirs, preset)))
        assert theirs.state.house_rules == mine.state.house_rules and theirs.state.options == {"deaths": "all"}
        assert len(theirs.state.trackers) == trackers and not _presets.additions(theirs, preset)
        assert "Doom" not in everything(theirs.folded_view()) + everything(theirs.reader())
        theirs.record("undo")
        assert theirs.state == before


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("preset war: X\ncounter A\nseat Zed", "only declarations"),
        ("preset syndicate: X\ncounter A", "another game"),
        ("preset war: X", "no option"),
        ("preset war: X\ncounter A\nwhenever death: set b +1", "Nothing was loaded"),
        ("", "isn't a"),
    ],
)
def test_a_preset_is_refused_whole(make, text, why):
    with pytest.raises(Refusal, match=why):
        _presets.additions(make(*WAR), _presets.parsed(text, "x.txt"))


def test_a_games_own_presets_load_before_anyone_is_seated(make):
    for preset in _presets.offered(Shelf(), games.load("freeform")).values():
        assert [each.line for each in _presets.additions(make("game freeform: F"), preset)] == list(preset.lines)


def test_the_manuals_worked_example(make):
    manual = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
    preset, evening = re.findall("```text\n(.*?)```", manual, re.DOTALL)
    campaign = make(*WAR)
    campaign.record(_presets.loading_line(_presets.additions(campaign, _presets.parsed(preset, "the manual"))))
    said = " ".join(map(str, campaign.record_all(evening.splitlines())))
    public = campaign.public()
    assert (public["squad"]["red"], public["squad"]["blood"], public["troopers"]["Sam Ash"]["mettle"]) == (6, 2, 2)
    assert campaign.state.clock.names == campaign.state.gone and public["trackers"]["Tour"] == 1
    assert "Sam Ash +1 Wounds" in said and public["trackers"]["Wounds"]["Sam Ash"] == 0
    assert "(Wounds reaches 2): Roy Pike +1 Horror" in said and "skipped" not in said


def test_a_rules_prep_adds_to_the_gms_own(make):
    rules = "whenever death: prep: Bury [[who]].", "counter Heat", "whenever heat reaches 1: prep: A raid."
    raids = ["set heat 1", "set heat 0"] * 21  # more than are read at first
    campaign = make(*WAR, *rules, "mission", "prep: Stale.", "prep: The bridge.", "dies roy", *raids)
    assert overview.prep(campaign.reader(gm=True), 2).text == "¶".join(
        ["The bridge.", "Bury Roy Pike.", *["A raid."] * 21]
    )
    book = text_of(campaign, "book", "text", gm=True).partition("Prep for session 2")[2]
    assert "The bridge." in book and "Bury Roy Pike." in book and "Stale." not in book


def test_no_rule_replaces_the_gms_foreword(make):
    with pytest.raises(Refusal, match="would replace yours"):
        make(*WAR, "whenever death: foreword: A sad night.")
