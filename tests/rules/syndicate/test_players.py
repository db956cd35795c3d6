"""K1 to K7: the players whom the rules treat differently."""

import pytest

from rules.syndicate import players
from tests.rules.syndicate.tables import evening, lay


def test_k1_joe_rolls_a_size_up_in_runs_but_not_in_finger_tests():
    table = lay("inside 12", "outside 8 1", "set joe rap 1", players="red joe dutch")
    table.refuses("calling 9", "d8")
    table.play("wrap").refuses("tails joe 7", "d6")


def test_k1_joe_rolls_a_size_up_in_cameos_meddles_and_tugs():
    table = lay("set joe bulge 1", "cameo joe for 12", "inside 2", "meddle joe for 8", players="red bruno joe")
    assert table.progress == 2
    table.play("inside 1", "faceoff joe").refuses("tug 7 1", "Bruno rolls a d6")
    assert table.play("tug 6 12").json["story"] is None


def test_k1_holds_for_a_boss():
    assert lay("set joe lies 1", "inside 8", "meddle joe against 8", players="joe bruno dutch").progress == 0


def test_k2_buttons_has_a_d12_for_advantage_and_for_finger_tests():
    table = lay("set buttons rap 1", players="red buttons dutch")
    table.refuses("inside 13d", "d12")
    assert table.play("inside 12d", "wrap", "tails buttons 1", "charges buttons 12").gone == []


@pytest.mark.parametrize("name", ["mac", "ice"])
@pytest.mark.parametrize("die", ["15b", "15d"])
def test_k3_mac_and_ice_get_no_advantage_dice(name, die):
    lay(f"set {name} bulge 1", players=f"red {name} dutch").refuses(f"inside {die}", "never", rule="K3")


def test_k3_macs_roll_against_his_taste_moves_no_count():
    table = lay(players="red mac dutch")
    before = table.json
    assert table.play("resist 2").json == before


def test_k4_ice_presses_jack_into_a_cameo_that_cannot_be_vetoed():
    table = lay(players="red ice dutch gunsel")
    table.refuses("press dutch", "hooch", rule="K4")
    table.play("press gunsel").refuses("veto gunsel", "pressed")
    table.play("6 8 2")
    assert (table.progress, table.counts("Gunsel")) == (2, {"berries": 1, "rap": 1})
    table.refuses("cameo gunsel against", "had his cameo")


def test_k4_refusing_earns_a_rap_and_uses_the_cameo():
    table = lay("press gunsel refuses", players="red ice gunsel")
    assert table.counts("Gunsel") == {"rap": 1}
    table.refuses("cameo gunsel for", "had his cameo")


def test_k4_ice_presses_only_as_principal():
    lay(players="red bruno ice gunsel").refuses("press gunsel 6", "only as the principal", rule="K4")


def test_k5_every_berry_reaches_eye_glass_as_a_rap():
    table = lay("cameo eye-glass for", "set bruno berries 1", players="red bruno eye-glass")
    assert table.play("give bruno 1 berry to eye-glass").counts("Eye-glass") == {"rap": 2}


def test_k5_eye_glass_is_whacked_as_soon_as_he_is_fingered():
    by_tails = lay("streets 1", "outside 1", "wrap", "tails eye-glass 12 1", players="red eye-glass dutch")
    by_dutch = lay("calling 1", "cliche dutch bar", "wrap", "spotlight dutch finger", players="red eye-glass dutch")
    assert by_tails.gone == by_dutch.gone == [("Eye-glass", "whacked")]
    assert by_tails.json["story"] is by_dutch.json["story"] is None


@pytest.mark.parametrize("name", ["joe", "eye-glass"])
def test_k6_joe_and_eye_glass_have_no_specialty(name):
    lay(players=f"red {name} dutch").refuses("inside specialty 9", "no specialty", rule="K6")


def test_k6_the_tables_own_player_has_one():
    table = evening("player Lefty jack: safes", "seat Eli Lefty", "story lefty", "lay", "outside specialty 12")
    assert table.progress == 1


def test_k7_ugly_face_is_a_d6_even_for_buttons():
    lay("rule ugly-face on", "calling 1", "wrap", players="red buttons dutch").refuses("exposed 7", "d6")


def test_a_dope_sheet_calls_other_players_what_the_table_calls_them():
    state = lay("rename bruno: Lefty", players="red bruno dutch").state
    assert "Close to Lefty" in players.dope(state, state.seats[2].character).note
