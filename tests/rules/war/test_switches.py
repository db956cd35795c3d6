"""Each house rule switched off by itself, and what fills the Blood Clock."""

from random import Random

import pytest

from rules.engine.decide import Names
from rules.war._switches import FILLS, SWITCHES
from tests.support.autoplay import Brisk
from tests.support.outputs import text_of
from tests.support.rules_only import Table

SQUAD = ["seat Ana", "seat Ben", "seat Cleo", "trooper Ben: Roy", "trooper Cleo: Sam", "mission"]
WIN = "go roy valour 44 v 6"
# Roy's black card is below the Foe's, and Sam has the best red card and a pair.
HANDS = ["endgame", "hand roy 2S 3H 4D", "hand sam AS AH 5D", "hand foe KS 9H 6D"]


def table(*lines):
    return Table("war", *lines)


def roy(field):
    return lambda t: t.json["troopers"]["Roy"][field]


def held(side, field):
    return lambda t: t.json[side][field]


def gone(t):
    return {each["trooper"]: each["fate"] for each in t.json["gone"]}


def cited(t):
    return [t.state.called(each.who) for each in t.state.services if each.citations]


# The lines, what to look at, and what it is with the rule on and off. Three people have 15 Red Dice, 7 the squad's.
COUNTS = {
    "clearing": (["set foe banked 2", "set roy cards 1", "cleanup", "mission"],
                 lambda t: (t.json["foe"]["banked"], roy("cards")(t)), (0, 0), (2, 1)),
    "hands": (["endgame", "hand roy 2S"], lambda t: "3 were expected" in t.told.story, True, False),
    "dealing": ([WIN], held("squad", "red"), 6, 0),
    "prompts": (["element 1: a farm"], lambda t: "place" in t.told.story, True, False),
    "boxes": (["set roy valour 2", "buy roy card valour"],
              lambda t: (roy("valour")(t), roy("boxes")(t), roy("cards")(t)), (1, [2, 3], 1), (2, [1, 2, 3], 1)),
    "crossing": ([WIN], held("foe", "red"), 9, 8),
    "second-white": (["set roy valour 1", WIN], held("squad", "red"), 7, 6),
    "death-die": ([WIN + " death"], held("foe", "banked"), 1, 0),
    "blood": (["set squad blood 1", WIN + " blood"], held("squad", "blood"), 0, 1),
    "counting": ([WIN, "go sam horror 555 v 6 red 2"], held("squad", "red"), 4, 5),
    "matches": ([WIN], lambda t: (t.state.waiting, t.json["squad"]["tokens"]), ("", 1), ("result", 0)),
    "ties": (["go roy valour 5 v 5", "tiebreak 5 3"], lambda t: t.state.go.winner, "troopers", ""),
    "tokens": ([WIN], held("squad", "tokens"), 1, 0),
    "strain": ([WIN], roy("valour"), 1, 0),
    "lives": (HANDS, gone, {"Roy": "died", "Sam": "home"}, {"Sam": "home"}),
    "citations": (HANDS, cited, ["Sam"], []),
    "earned-mettle": (["distinguished roy"], roy("mettle"), 1, 0),
    "home": (HANDS, gone, {"Roy": "died", "Sam": "home"}, {"Roy": "died"}),
    "earned-blood": (["dies roy"], held("squad", "blood"), 1, 0),
    "owed-stories": (["cleanup"], lambda t: len(t.state.owed), 3, 0),
}  # fmt: skip
# The lines, of which the rule refuses the last.
REFUSALS = {
    "order": [WIN, "cleanup"],
    "moments": [WIN, "go roy horror 3 v 6"],
    "red-limit": ["go roy valour 44444 v 6"],
    "mettle": [WIN + " mettle sam"],
    "memories": ["set roy memories 1", WIN + " M1", "go sam horror 2 v 6", WIN + " M1"],
    "epitaphs": ["epitaph roy: Not yet."],
}


def test_every_switch_is_tried():
    assert {*COUNTS, *REFUSALS} == set(SWITCHES)


@pytest.mark.parametrize("switch", COUNTS)
def test_a_count_is_left_to_the_table(switch):
    lines, look, on, off = COUNTS[switch]
    assert look(table(*SQUAD, *lines)) == on
    assert look(table(f"rule house-{switch} off", *SQUAD, *lines)) == off
    assert look(table(f"rule house-{switch} off", f"rule house-{switch} on", *SQUAD, *lines)) == on


@pytest.mark.parametrize("switch", REFUSALS)
def test_a_refusal_is_lifted(switch):
    *lines, last = REFUSALS[switch]
    assert table(*SQUAD, *lines).refuses(last).overrulable
    assert not table(f"rule house-{switch} off", *SQUAD, *lines, last).outcome.overruled


@pytest.mark.parametrize("switch", [each for each in SWITCHES if each not in ("strain", "tokens", "matches")])
def test_the_other_rules_go_on(switch):
    played = table(f"rule house-{switch} off", *SQUAD, WIN)
    assert (roy("valour")(played), played.json["squad"]["tokens"]) == (1, 1)


def test_a_result_that_the_table_calls_still_takes_its_token():
    assert table("rule house-matches off", *SQUAD, WIN, "lost").json["foe"]["tokens"] == 1


def test_a_hand_entered_again_takes_back_only_what_it_gave():
    off = ["rule house-earned-blood off", "rule house-earned-mettle off", "rule fills-clock departures"]
    played = table(*off, *SQUAD, "set squad blood 2", "set sam mettle 2", *HANDS)
    assert played.json["clock"]["filled"] == 2
    played.play("rule house-earned-blood on", "hand sam QS 2H 5D", "hand roy AC 3H 4D", "hand sam AS 2H 5D")
    assert (gone(played), played.json["squad"]["blood"], played.json["clock"]["filled"]) == ({}, 2, 0)
    assert played.json["troopers"]["Sam"]["mettle"] == 2


@pytest.mark.parametrize(
    ("fills", "filled"), [("deaths", 1), ("departures", 2), ("defeats", 3), ("missions", 1), ("nothing", 0)]
)
def test_what_fills_the_clock(fills, filled):
    conflicts = ["scene", "conflict lost"] * 3 + ["scene", "conflict won"]
    lines = [f"rule fills-clock {fills}", *SQUAD, *conflicts, "dies roy", "home sam", "cleanup"]
    assert table(*lines).json["clock"]["filled"] == filled
    assert table("rule preset book", *lines).json["clock"]["filled"] == 0


def test_the_warning_names_what_fills_the_clock():
    played = table("rule fills-clock defeats", "rule clock-segments 2", *SQUAD, "conflict lost")
    assert "The dial is one lost conflict from full" in played.game.guide.warnings(played.state, Names(played.state))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("clock 8", "clock-segments 8"),
        ("d all", "deaths all"),
        ("s one", "strain-reduction one"),
        ("p b", "preset book"),
    ],
)
def test_a_short_key_means_what_it_did(typed, meant):
    assert table(f"rule {typed}").outcome.line == f"rule {meant}"


@pytest.mark.parametrize("seed", range(6))
def test_any_mix_can_be_played_and_told(played, seed):
    random = Random(seed)
    off = random.sample(list(SWITCHES), (2, 5, 9, 13, 20, len(SWITCHES))[seed])
    options = [f"rule house-{switch} off" for switch in off]
    options += [f"rule fills-clock {list(FILLS)[seed % len(FILLS)]}", f"rule clock-segments {random.randint(1, 24)}"]
    campaign = played(*Brisk("war", seed).lines(180, tuple(options)))
    state = campaign.state
    counts = [each for moment in campaign.reader().everything() for each in moment.events if hasattr(each, "cause")]
    rules = {"strain": "G12", "crossing": "G2*", "tokens": "G11*", "death-die": "G4*", "blood": "G6*"}
    rules |= {"earned-blood": "Q4*", "earned-mettle": "Q2*", "boxes": "N4*"}
    assert {each.rule for each in counts}.isdisjoint(rules.get(switch) for switch in off)
    assert state.mission and state.clock.filled <= campaign.game.public(state)["clock"]["segments"]
    assert "The Blood Clock" in text_of(campaign, "book")
