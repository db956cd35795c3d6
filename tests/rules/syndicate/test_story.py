"""A1 to A7: agendas and presence."""

from tests.rules.syndicate.tables import evening, lay


def test_a1_the_lay_is_barred_to_more_bulge_than_the_boss_has_wine():
    assert evening("set bruno bulge 2", "story", "lay").json["story"]["agenda"] == "lay"
    table = evening("set bruno bulge 3", "story")
    table.refuses("lay", "3 bulge", "2 wine", "pass", rule="A1")
    assert table.play("!lay").json["story"]["agenda"] == "lay"


def test_a2_the_screws_go_on_another_player_who_holds_rap():
    table = evening("set bruno rap 1", "set dutch rap 1", "story")
    table.refuses("screws gunsel", "no rap", "Try Dutch", rule="A2")
    table.refuses("screws bruno", "principal")
    table.refuses("screws red", "boss")
    table.play("screws dutch", "inside +9", "wrap")
    assert (table.counts("Dutch"), table.json["story"], table.gone) == ({"rap": 4}, None, [])


def test_a3_a_mitt_costs_a_bulge_and_a_rap_for_each_rap_beyond_his_berries():
    table = evening("set bruno rap 3", "set bruno berries 1", "set bruno bulge 1", "story")
    table.refuses("mitt", "1 bulge", "needs 2", rule="A3")
    assert table.play("set bruno bulge 3", "mitt").counts("Bruno") == {"bulge": 1, "rap": 1, "berries": 1}


def test_a4_a_pass_has_no_wrap_up_and_its_lay_is_offered_again():
    table = evening("set bruno sticks 1", "story: Move the barrels.")
    barrels = table.number
    assert table.play("pass", "story").state.story.lay == barrels
    assert table.counts("Bruno") == {"sticks": 1}
    table.play("lay").refuses("pass", "already chosen")
    assert table.play("wrap", "story").state.story.lay == 0


def test_a5_only_a_cliches_first_use_earns_presence_and_never_for_the_boss():
    table = lay("cliche bruno bar", "cliche dutch bar", "cliche red fuzz", "cliche dutch fuzz")
    assert [table.counts(name) for name in ("Bruno", "Dutch", "Red")] == [{"presence": 1}, {}, {"wine": 2}]
    table.play("coin fog", "cliche gunsel fog", "wrap", "spotlight bruno pass", "story", "cliche dutch bar")
    assert table.counts("Dutch") == {"presence": 1}


def test_a6_a_losing_principal_plays_a_berry_or_else_a_bulge():
    table = lay("set bruno berries 1", "set bruno bulge 1", "set dutch berries 1", "conflict bruno beats dutch")
    assert table.counts("Dutch") == {"berries": 1}
    assert table.play("conflict dutch beats bruno").counts("Bruno") == {"presence": 1, "bulge": 1, "sticks": 1}
    assert table.play("conflict dutch beats bruno").counts("Bruno") == {"presence": 1, "sticks": 2}
    assert table.counts("Dutch")["presence"] == 2
    table.refuses("conflict dutch beats gunsel", "principal", rule="A6")


def test_a7_drinking_deeply_turns_presence_into_berries_up_to_the_bosss_wine():
    table = lay()
    table.refuses("drink", "0 presence", "cliché")
    assert "approval" not in table.play("set bruno presence 3", "drink").told.story
    assert "approval" in table.play("drink").told.story
    assert table.counts("Bruno") == {"presence": 1, "berries": 2}
    table.refuses("drink", "2 berries", "2 wine", rule="A7")
