"""C1 to C8: cards, hardships, promises and lies."""

from tests.rules.syndicate.tables import evening, lay

LAP = ["story", "pass"] * 3


def test_c1_an_earned_card_is_new_and_the_app_says_who_writes_it():
    table = lay("calling 2")
    assert table.told.chores == "Red writes 1 rap for Bruno"
    assert table.counts("Red") == {"wine": 2}
    table.play("inside +4", "wrap")
    assert table.told.chores == "Red writes 1 bulge for Bruno; Bruno writes 2 wine for Red"


def test_c2_a_trashed_card_goes_and_a_played_one_leaves_a_hardship():
    table = evening("set bruno bulge 2", *LAP, "boss bruno trash bulge")
    assert table.counts("Bruno") == {"bulge": 1}
    assert table.play("boss bruno play bulge").counts("Bruno") == {"sticks": 1}


def test_c2_a_rap_played_between_stories_earns_a_tail_for_the_next_wrap_up():
    table = evening("set dutch rap 2", *LAP, "boss dutch play rap")
    assert table.counts("Dutch") == {"rap": 1, "sticks": 1, "tails": 1}
    table.play("story", "lay", "wrap", "tails dutch 1", "charges dutch 1")
    assert table.gone == [("Dutch", "jailed")]


def test_c3_a_hardship_is_a_stick_until_it_is_made_a_stone():
    table = lay("set bruno bulge 1", "inside 17b", "stick: His car is stolen.")
    assert table.counts("Bruno") == {"sticks": 1}
    assert table.play("stone: And burnt.").counts("Bruno") == {"stones": 1}
    assert table.state.principal.hardships == [table.number]
    table.refuses("stone", "0 sticks", rule="C3")
    table.refuses("take stick", "0 sticks", rule="D4")


def test_c4_a_pile_waits_for_its_holders_own_wrap_up():
    table = lay("set dutch sticks 1", "set dutch stones 1", "wrap", "story", "lay", "inside +4")
    assert table.counts("Dutch") == {"sticks": 1, "stones": 1}
    table.play("wrap")
    assert (table.counts("Dutch"), table.counts("Red")) == ({}, {"wine": 3})


def test_c5_a_forced_loss_lapses_and_a_chosen_cost_must_be_paid():
    table = lay("inside 1", "political 1", "derail outside setup")
    assert table.counts("Bruno") == {}
    table.refuses("calling 17b", "0 bulge", "Roll it plain", rule="D3")
    table.refuses("give bruno 1 berry to dutch", "0 berries", rule="C5")


def test_an_overruled_cost_takes_no_count_below_zero():
    table = lay("!calling 17b")
    assert table.outcome.overruled
    assert (table.counts("Bruno"), table.progress) == ({}, 1)
    assert not table.refuses("!inside 9", "d8").overrulable


def test_c6_wine_and_bulge_turn_into_each_other():
    table = evening("give red 2 wine to bruno")
    assert (table.counts("Red"), table.counts("Bruno")) == ({}, {"bulge": 2})
    table.play("give bruno 1 bulge to red")
    assert (table.counts("Red"), table.counts("Bruno")) == ({"wine": 1}, {"bulge": 1})


def test_c6_the_boss_takes_sticks_but_no_rap_or_berries():
    table = evening("set bruno rap 1", "set bruno berries 1", "set bruno sticks 1", "give bruno 1 stick to red")
    assert table.counts("Red") == {"wine": 2, "sticks": 1}
    table.refuses("give bruno 1 rap to red", "no rap")
    table.refuses("give bruno 1 berry to red", "berries")


def test_c6_each_side_of_a_trade_must_hold_its_part_beforehand():
    table = evening("set bruno bulge 2", "set dutch berries 1")
    table.refuses("trade bruno 2 bulge for dutch 1 bulge", "Dutch holds 0 bulge")
    table.play("trade bruno 2 bulge for dutch 1 berry")
    assert (table.counts("Bruno"), table.counts("Dutch")) == ({"berries": 1}, {"bulge": 2})


def test_a_hardships_words_follow_its_card():
    table = evening("set bruno sticks 2", "stick bruno: Debts.", "stick bruno: Gout.")
    gout = table.number
    table.play("give bruno 1 stick to dutch")
    assert [each.hardships for each in table.state.seated] == [[gout - 1], [gout], []]
    assert table.play("set dutch sticks 0").state.seated[1].hardships == []


def test_c7_a_kept_promise_earns_the_boss_a_wine_and_a_hardship():
    table = evening("promise dutch gunsel: A berry for a favour.", "connection P1: The barber.")
    assert table.counts("Red") == {"wine": 2, "promises": 1}
    assert table.play("keep P1").counts("Red") == {"wine": 3, "sticks": 1}
    assert table.told.chores == "Dutch writes 1 wine for Red"
    table.play("story", "promise red gunsel: Another.", "keep P2")
    assert table.told.chores == "Bruno writes 1 wine for Red"
    table.refuses("keep P2", "no open promise")


def test_c7_a_broken_promise_is_a_lie_whose_text_stays():
    table = evening("promise dutch gunsel: A berry for a favour.")
    text = table.number
    assert table.play("break P1").counts("Red") == {"wine": 2, "lies": 1}
    assert [(deal.broken, deal.text) for deal in table.state.promises] == [(True, text)]


def test_c8_an_open_promise_is_void_when_a_party_leaves_play_and_a_lie_stays():
    table = evening("promise bruno dutch: One.", "promise gunsel bruno: Two.", "promise dutch gunsel: Three.")
    table.play("break P2", "story", "mitt", "wrap")
    assert table.counts("Red") == {"wine": 2, "promises": 1, "lies": 1}
    table.refuses("keep P1", "Try P3")
