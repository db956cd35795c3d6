"""Plays an evening, reopening the campaign at each of its checkpoints.

`#= [path/] key=value ...` are values in the JSON state. `#x LINE` must be refused, and change nothing.
"""

import json
import shlex

import pytest

from campaign.campaign import Campaign
from campaign.imports import scripts
from rules.base.refusal import Refusal


def play_evening(text, name="Evening"):
    """Gives the campaign's path, and the number of checkpoints that held."""
    waiting, path, held = [], None, 0
    for line in [*text.splitlines(), "#."]:
        if not line.startswith(("#=", "#x", "#.")):
            waiting.append(line)
            continue
        path, waiting = scripts.play(name, "\n".join(waiting).encode()).path, []
        with Campaign.open(path) as campaign:
            if line.startswith("#="):
                assert_holds(campaign.public(), line[2:])
            elif line.startswith("#x"):
                before = path.read_bytes()
                with pytest.raises(Refusal):
                    campaign.record(line[2:])
                assert path.read_bytes() == before, line
        held += line != "#."
    return path, held


def assert_holds(state, checkpoint):
    words = shlex.split(checkpoint)
    for step in words.pop(0).split("/")[:-1] if words[0].endswith("/") else []:
        state = _step(state, step)
    wanted = dict(word.split("=", 1) for word in words)
    assert {key: _written(_step(state, key)) for key in wanted} == wanted, checkpoint


def _step(value, step):
    try:
        return value[int(step) if isinstance(value, list) else step]
    except (LookupError, TypeError):
        return "absent"


def _written(value):
    if isinstance(value, list):
        return ",".join(map(_written, value))
    return "none" if value is None else value if isinstance(value, str) else json.dumps(value)
