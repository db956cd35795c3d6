"""Finding people by name, from what is remembered of the last look."""

from rules.model import name_index
from tests.support.rules_only import Table


def found(table, name):
    return [table.state.called(who) for who in name_index.called(table.state, name)]


def test_a_rename_and_its_undoing_are_seen():
    table = Table("syndicate", "seat Ana red", "seat Ben bruno")
    before = table.state
    assert found(table, "BRÜNO") == ["Bruno"]
    table.play("rename bruno: Lefty")
    assert (found(table, "bruno"), found(table, "lefty")) == ([], ["Lefty"])
    assert name_index.ever_called(table.state, "bruno") == name_index.called(table.state, "lefty")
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
    spelt = name_index.Spellings(lambda figure: figure.name)
    table = Table("syndicate", "seat Ana red", "seat Ben bruno")
    before, bruno = table.state, name_index.called(table.state, "bruno")
    assert (spelt(before, "run"), spelt(before, "eft"), spelt(before, "Ben\nBruno")) == (bruno, [], [])
    after = table.play("rename bruno: Lefty").state
    assert (spelt(after, "run"), spelt(after, "eft")) == ([], bruno)
    assert spelt(before, "run") == bruno
