from rules.base.text import key
from rules.model.name_index import called, ever_called
from rules.model.patch import clone
from rules.model.state import Figure, State


def test_it_follows_new_names_and_renames_and_keeps_each_state_apart():
    first = State(figures=(Figure("Kyle", "extra"),))
    assert called(first, "KYLE") == [1]
    second = clone(first)
    second.add(Figure("kyle", "place"))
    assert (called(second, "Kyle"), called(first, "Kyle")) == ([1, 2], [1])
    assert called(second, "Zed") == []
    second.revise(1, name="Zed", former=("Kyle", "zed"))
    assert (called(second, "Kyle"), called(second, "Zed")) == ([2], [1])
    assert (ever_called(second, key("Kyle")), ever_called(second, key("Zed"))) == ([1, 2], [1])
    assert ever_called(first, key("Zed")) == []
