"""Finding people by name, from what is remembered of the last look."""

from rules import rollcall
from tests.table import Table


def found(table, name):
    return [table.state.called(who) for who in rollcall.called(table.state, name)]


def test_a_rename_and_its_undoing_are_seen():
    table = Table("syndicate", "seat Ana red", "seat Ben bruno")
    before = table.state
    assert found(table, "BRÜNO") == ["Bruno"]
    table.play("rename bruno: Lefty")
    assert (found(table, "bruno"), found(table, "lefty")) == ([], ["Lefty"])
    assert rollcall.ever_called(table.state, "bruno") == rollcall.called(table.state, "lefty")
    table.state = before
    assert (found(table, "bruno"), found(table, "lefty")) == (["Bruno"], [])


def test_someone_new_is_seen_and_is_gone_again_in_an_earlier_state():
    table = Table("syndicate", "seat Ana red")
    before = table.state
    assert found(table, "ben") == []
    assert found(table.play("seat Ben bruno"), "ben") == ["Ben"]
    table.state = before
    assert found(table, "ben") == []


def test_campaigns_keep_their_own_names():
    tables = {name: Table("syndicate", f"seat {name} red") for name in ("Ana", "Ben", "Cleo", "Dev", "Eli", "Fay")}
    for name in tables:
        assert [found(table, name) for table in tables.values()] == [[name] * (each == name) for each in tables]


def test_part_of_a_spelling_follows_a_rename_and_never_spans_two_names():
    spelt = rollcall.Spellings(lambda figure: figure.name)
    table = Table("syndicate", "seat Ana red", "seat Ben bruno")
    before, bruno = table.state, rollcall.called(table.state, "bruno")
    assert (spelt(before, "run"), spelt(before, "eft"), spelt(before, "Ben\nBruno")) == (bruno, [], [])
    after = table.play("rename bruno: Lefty").state
    assert (spelt(after, "run"), spelt(after, "eft")) == ([], bruno)
    assert spelt(before, "run") == bruno
