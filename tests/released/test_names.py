"""Every module path, name and parameter of a release still works."""

import inspect
import subprocess
import sys
from importlib import import_module
from itertools import groupby
from operator import attrgetter
from pathlib import Path

import pytest

from rules._released.aliases import MOVED

LINES = [line for file in Path(__file__).parent.glob("names-*.txt") for line in file.read_text("utf-8").splitlines()]
BY_MODULE = {module: list(lines) for module, lines in groupby(sorted(LINES), lambda line: line.partition(":")[0])}


def problems(module, line):
    name, *parameters = line.partition(":")[2].split()
    try:
        found = attrgetter(name)(module)
    except AttributeError:
        owner, _, field = name.partition(".")
        if field not in getattr(getattr(module, owner, None), "__dataclass_fields__", ()):
            yield f"{name} is gone"
        return
    if parameters and inspect.isfunction(found):
        now = inspect.signature(found).parameters
        by_place, by_name = parameters[: parameters.index("*")], parameters[parameters.index("*") + 1 :]
        skipped = by_place[:1] in (["self"], ["cls"])
        if list(now)[skipped : len(by_place)] != by_place[skipped:] or not set(by_name) <= set(now):
            yield f"{name} took {parameters}, and takes {list(now)}"
        for each in list(now.values())[len(by_place) :]:
            optional = each.default is not each.empty or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
            if each.name not in by_name and not optional:
                yield f"{name} now needs {each.name}"


@pytest.mark.parametrize("path", BY_MODULE)
def test_a_released_module_has_all_its_names(path):
    module = import_module(path)
    assert [problem for line in BY_MODULE[path] if ":" in line for problem in problems(module, line)] == []


def test_an_old_path_is_the_same_module_as_the_new():
    moved = {old: new for old, new in MOVED.items() if new and ":" not in old}
    assert moved
    assert [old for old, new in moved.items() if import_module(old) is not import_module(new)] == []


@pytest.mark.parametrize(
    "statement",
    [
        "from campaign import ledger; ledger.Receipt",
        "import campaign.recaps.export; campaign.recaps.export.Job",
        "from screens.reading import history; history.HistoryScreen",
        "from rules.war.prose.voice import Voice; Voice.pick",
        "from rules.war.prose.fighting import is_remarkable",
        "from rules.syndicate.pen import Pen; Pen.pause, Pen.weave",
        "from rules.pages import *; Table, Facts, Para",
    ],
)
def test_an_old_path_works_as_a_program_s_first_import(statement):
    done = subprocess.run([sys.executable, "-c", statement], capture_output=True, cwd=Path(__file__).parents[2])
    assert (done.returncode, done.stderr) == (0, b"")
