import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import fuzzing

ODD = ["!", ":", '"', "“", "'", ",", "#", "-", "+", "0", "-1", "+9999", "10000", "9" * 5000, "²", "٣", "1.5", "7:30"]
ODD += ["[[", "[[ ]]", "[[x]]", "Smith#2", "\\1", "\ud800", "\0", "ß", "İ", "\u0301", "P0", "L1", "d0", "1b", "AS", ""]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


@pytest.fixture(scope="module")
def words():
    forms = [move.form for game in fuzzing.GAMES for move in game.moves]
    known = {word for line in (*forms, *(line for *_, line in fuzzing.moments())) for word in re.findall(r"\w+", line)}
    return st.sampled_from(sorted(known)) | st.sampled_from(ODD) | st.text(max_size=4)


@settings(max_examples=500)
@given(st.data())
def test_a_line_is_understood_or_cleanly_refused(words, data):
    game, state, next_line = fuzzing.moments()[data.draw(st.integers(0, len(fuzzing.moments()) - 1))]
    line = data.draw(st.just(next_line) | st.sampled_from([move.verb for move in game.moves])).split()
    at = data.draw(st.integers(0, len(line)))
    line[at : at + data.draw(st.integers(0, 2))] = data.draw(st.lists(words, max_size=4))
    fuzzing.try_line(game, state, data.draw(st.sampled_from(["", "!"])) + " ".join(line))


def test_a_spoilt_export_imports_the_same_or_is_cleanly_refused(tmp_path):
    whole, digest = fuzzing.export(tmp_path)

    @settings(max_examples=150)
    @given(st.integers(0, len(whole)), st.integers(0, 30), st.binary(max_size=4))
    def with_other_bytes(at, cut, put):
        fuzzing.try_import(tmp_path, whole[:at] + put + whole[at + cut :], digest)

    @settings(max_examples=150)
    @given(st.randoms(use_true_random=False), JSON)
    def with_another_value(random, value):
        export = node = json.loads(whole)
        while True:
            step = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[step], dict | list) and node[step] and random.random() < 0.8):
                break
            node = node[step]
        node[step] = value
        fuzzing.try_import(tmp_path, json.dumps(export).encode(), digest)

    with_other_bytes()
    with_another_value()
