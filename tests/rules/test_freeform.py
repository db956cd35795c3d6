import pytest

from rules.base.refusal import Refusal
from rules.model._trackers import as_json
from tests.support import first_tries
from tests.support.rules_only import Table


def trackers(table):
    return as_json(table.state)


@pytest.fixture
def crew():
    return Table("freeform", "seat Ana Roy leader", "seat Ben Sam", "seat Cleo Winnie", "scene: The mill")


@pytest.mark.parametrize(
    "lines",
    [
        ["seat Dev Odile Varga"],
        ['seat Dev "Odile Varga"'],
        ["seat Dev as Odile Varga"],
        ["seat Dev: Odile Varga"],
        ["seat Dev", "seat Dev Odile Varga"],
        ["seat Dev", "character Dev: Odile Varga"],
    ],
)
def test_the_ways_to_seat_a_character(crew, lines):
    assert crew.play(*lines).json["characters"]["Odile Varga"] == {"person": "Dev"}


def test_a_seat_line_can_name_the_leader_and_the_place(crew):
    crew.play("seat Dev Captain Dunnock boss", "seat Eli Joe after Ana")
    assert crew.json["leaders"] == ["Roy", "Captain Dunnock"]
    assert list(crew.json["characters"]) == ["Roy", "Joe", "Sam", "Winnie", "Captain Dunnock"]


def test_a_change_of_leader_during_set_up_is_no_succession():
    table = Table("freeform", "seat Ana Roy leader", "seat Ben Sam", "leader Sam")
    assert table.json["leaders"] == ["Sam"]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("result win", "Win."),  # and not Winnie's
        ("result ben mixed success: Over the wall", "Sam (mixed success): Over the wall."),
        ("lost: The bridge", "Lost: The bridge."),
        ("result: Nobody is dry", "Result: Nobody is dry."),
    ],
)
def test_a_result_is_in_the_tables_words(crew, line, told):
    assert crew.play(line).told.story == told


def test_a_word_that_the_table_has_used_can_start_a_line(crew):
    crew.refuses("triumph: Again", "isn't a word")
    assert crew.play("result triumph", "triumph: Again").outcome.line == "result triumph: Again"


def test_the_missing_may_return_or_die_and_the_dead_need_an_overrule(crew):
    crew.play("fate Sam gone to sea", "fate Roy is missing", "seat Ben Sam", "fate Roy killed")
    assert crew.json["gone"] == [{"character": "Roy", "fate": "dead", "session": 1}]
    assert len(crew.state.lives) == 3
    assert crew.refuses("seat Ana Roy", "Roy is dead").overrulable
    assert crew.play("!seat Ana Roy").json["gone"] == []


def test_a_leader_who_leaves_can_name_who_follows(crew):
    crew.play("leave Ana to Sam")
    assert (crew.json["leader"], crew.json["gone"][0]["fate"]) == ("Sam", "retired")


@pytest.mark.parametrize("line", ["wrap", "end session", "session"])
def test_what_ends_a_scene(crew, line):
    assert crew.play(line).json["scene"] == 0


def test_the_guided_game_can_be_followed_to_its_end():
    table = Table("freeform")
    table.play(*table.game.guide.practice[1:])
    for _ in range(7):
        table.play(table.game.guide.lesson(table.state).line)
    assert table.game.guide.lesson(table.state) is None
    assert table.json["leaders"] == ["Roy", "Wren"]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("Sam is dead", "dies Sam"),
        ("Sam was arrested", "fate Sam jailed"),
        ("Sam is the new captain", "leader Sam"),
        ("Sam succeeds", "result Sam success"),
        ("Dev and Eli join", "seat Dev"),
        ("seat Ben Odile", None),
        ("cut to the mill", "scene: the mill"),
        ("end scene", "wrap"),
        ("Sam killed the guard", None),
        ("Sam captured the flag", None),
        ("Sam leads them through the marsh", None),
    ],
)
def test_everyday_words(typed, line):
    meant = first_tries.read("freeform-two-evenings.txt", 9, typed).meant
    assert (meant and meant.lines[0]) == line


@pytest.mark.parametrize(
    ("played", "typed", "lines"),
    [
        (1, "Ana is playing Roy Pike", ['seat Ana "Roy Pike"']),
        (1, "Roy, played by Ana", ["seat Ana Roy"]),
        (1, "Ana as Roy, Ben as Sam", ["seat Ana Roy", "seat Ben Sam"]),
        (1, "players: Ana, Ben and Cleo", ["seat Ana", "seat Ben", "seat Cleo"]),
        (1, "we play tomorrow", []),
        (9, "Dev joins as Odile", ["seat Dev Odile"]),
        (9, "Marta plays Chopin", []),
        (9, "new job: the bank", ["scene: The bank"]),
        (9, "Sam misses", ["result Sam miss"]),
        (9, "Sam misses his mother", []),
        (9, "Sam got a weak hit: It holds", ['result Sam "weak hit": It holds']),
        (9, "Sam fails to pick the lock", ["result Sam failure: Fails to pick the lock"]),
        (9, "Sam rolled a 6", ["result Sam: Rolled a 6"]),
        (9, "Sam rolled a 7, partial success", ['result Sam "partial success": Rolled a 7']),
        (9, "Sam rolls 10: strong hit", ['result Sam "strong hit": Rolls 10']),
        (9, "Sam rolled 4, failure, he is seen", ["result Sam failure: Rolled 4, he is seen"]),
        (9, "Sam rolled a 5 and succeeds", ["result Sam success: Rolled a 5"]),
        (9, "Sam rolled 5, hit, Roy rolled 2, miss", ["result Sam hit: Rolled 5", 'result "Roy Pike" miss: Rolled 2']),
        (9, "Sam is lost", []),
        (9, "Sam takes charge of the loot", []),
        (9, "Sam takes charge of the company", ["leader Sam"]),
        (9, "Sam is promoted to corporal", []),
        (9, "whenever result add 1 to heat", []),
        (9, "the crew fails", ["result failure"]),
        (9, "Sam deserts", ["fate Sam deserted"]),
        (9, "Sam takes over from Roy", ["leader Sam"]),
        (9, "Sam succeeds and Roy fails", ["result Sam success", 'result "Roy Pike" failure']),
        (9, "Sam fails, the guard stirs", ["result Sam failure: The guard stirs"]),
        (9, "Sam fails, Roy laughs", ["result Sam failure: Roy laughs"]),
        (9, "Sam and Roy fail", ["result Sam failure", 'result "Roy Pike" failure']),
        (9, "the captain dies", ['dies "Roy Pike"']),
        (9, "Ben's character dies", ["dies Sam"]),
        (9, "no, it was a success", []),  # the last line is a scene
        (10, "no, that was Roy", ["undo", 'result "Roy Pike" partial: The rope holds, and the mule does not.']),
        (1, "use the thieves preset", ["preset A crew of thieves"]),
        (18, "Emile", ['leader "Émile Côté"']),
        (18, "Sam is rescued", ["seat Ben Sam"]),
        (18, "Sam died in prison", ["dies Sam: In prison"]),
        (18, "Sam is dead tired", []),
        (18, "Roy is back", []),
    ],
)
def test_everyday_sentences(played, typed, lines):
    meant = first_tries.read("freeform-two-evenings.txt", played, typed).meant
    assert list(meant.lines if meant else ()) == lines


@pytest.mark.parametrize("typed", ["dies Roy", "fate Roy dead", "Roy is dead"])
def test_a_second_death_is_refused_and_nobody_else_is_offered_for_it(typed):
    found = first_tries.read("freeform-two-evenings.txt", 18, typed)
    assert "dead already" in found.refusal.message
    assert not found.options


@pytest.mark.parametrize(
    ("trigger", "sets_it_off", "does_not"),
    [
        ("result triumph", "result Sam Triumph", "result Sam success"),
        ("result is a great triumph", "result great triumph", "result triumph"),
        ('result "miss"', "result Sam miss", "result Sam failure"),
        ("fate captured", "fate Sam captured", "fate Roy missing"),
    ],
)
def test_the_tables_own_word_can_be_a_trigger(crew, trigger, sets_it_off, does_not):
    crew.play("counter Heat", f"whenever {trigger}: set heat +1")
    assert trackers(crew.play(does_not))["Heat"] == 0
    assert trackers(crew.play(sets_it_off))["Heat"] == 1


@pytest.mark.parametrize("trigger", ["result lsot", "result Sam fails", "result set heat +1"])
def test_a_slip_is_not_taken_for_the_tables_own_word(crew, trigger):
    with pytest.raises(Refusal):
        crew.play(f"whenever {trigger}: remind: Look up.")


@pytest.mark.parametrize("typed", ["Sam killed the guard", "Sam captured the flag", "Sam arrests Quill"])
def test_a_fate_is_not_offered_for_the_one_who_deals_it(typed):
    found = first_tries.read("freeform-two-evenings.txt", 9, typed)
    assert found.note and not (found.meant or found.options)


def test_the_company_at_war_keeps_its_own_books(crew):
    crew.play("preset company", "dies Roy", "set sam wounds 3")
    assert "A third wound" in crew.told.story
    assert trackers(crew)["Morale"] == 5
    crew.play("leader Sam")
    assert "follows Roy as captain" in crew.told.story
    crew.play("end session")
    wounds = {"Sam": 3, "Winnie": 0}
    assert trackers(crew) == {"Morale": 6, "Rations": 4, "Wounds": wounds, "Offensive": 1}


def test_the_crew_of_thieves_keeps_its_own_books(crew):
    crew.play("preset: A crew of thieves", "result Sam miss", "result lost", "result Roy success", "fate Sam jailed")
    assert (trackers(crew)["Gossip"], trackers(crew)["Inquiry"]) == (2, 1)
    crew.play("dies Roy", "dies Winnie")
    assert (trackers(crew)["Gossip"], trackers(crew)["Inquiry"]) == (6, 3)
    assert trackers(crew.play("session"))["Gossip"] == 5


def test_a_preset_is_taken_once_and_by_a_name_that_tells_which(crew):
    crew.refuses("preset pirates", "A company at war or A crew of thieves")
    crew.refuses("preset a", "isn't one of our presets")
    crew.play("counter Kitty start 2", "preset thieves")
    crew.refuses("preset crew", "has all that A crew of thieves holds")


@pytest.mark.parametrize(
    ("trigger", "line"),
    [
        ("death", "dies Sam"),
        ("fate", "fate Sam missing"),
        ("succession", "leader Sam"),
        ("character joins", "seat Dev Odile"),
        ("scene begins", "scene"),
        ("scene ends", "wrap"),
        ("scene ends", "scene"),
        ("result won", "result Sam strong hit"),
        ("result lost", "result miss"),
        ("result partial", "result Sam mixed success"),
        ("story told", "story Ben: Forty."),
    ],
)
def test_each_trigger_is_set_off_once(crew, trigger, line):
    crew.play("counter Heat", f"whenever {trigger}: set heat +1", "result Roy odd", "note: Nothing.")
    assert trackers(crew) == {"Heat": 0}
    assert trackers(crew.play(line)) == {"Heat": 1}
