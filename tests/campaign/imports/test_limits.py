"""Each stated limit, in a process with little memory and time."""

import sys

import pytest

from campaign.imports import json_copy
from campaign.manage import library
from rules.base import limits
from tests.support.campaigns import START, play, process, rows

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
MEMORY, SECONDS = 500_000_000, 20


def capped(*words, text=""):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    return process(*words, text=text, before=cap)


@pytest.fixture
def path():
    play("Outfit", *START, "story", "lay")
    return library.find("Outfit")


REFUSED = {
    "line": (lambda: "note: " + "x" * 19_995, "20,000"),
    "one huge line": (lambda: '"' * limits.SCRIPT_BYTES, "20,000"),
    "name": (lambda: "rename bruno: " + "x" * 201, "200"),
    "linked name": (lambda: f"note: [[{'x' * 201}]]", "200"),
    "dice": (lambda: "inside" + " 6" * 101, "100"),
    "count": (lambda: "set bruno bulge 10000", "9,999"),
    "count by steps": (lambda: "set bruno bulge 9999\n!set bruno bulge +1", "9,999"),
    "digits": (lambda: "set bruno bulge " + "9" * 19_000, "9,999"),
    "script": (lambda: "#" * (limits.SCRIPT_BYTES + 1), "50 MB"),
    "many wrong lines": (lambda: "zz\n" * (limits.SCRIPT_BYTES // 3), "Line 1:"),
    "many blank lines": (lambda: "\n" * 20_000_000 + "zz", "Line 20000001:"),
}


@pytest.mark.parametrize("what", REFUSED)
def test_a_script_past_a_limit_is_refused_with_the_limit(path, what):
    script, said = REFUSED[what]
    done = capped("play", path, "-", text=script())
    assert (done.returncode, said in done.stderr, len(done.stderr) < 500) == (1, True, True), done.stderr[:500]
    assert len(rows(path)) == 7


def test_lines_at_the_limits_are_taken(path):
    links = "note: " + "".join(f"[[n{number}]]" for number in range(2000))
    lines = ["note: " + "[" * 19_994, links, "rename bruno: " + "x" * 200, "set ice bulge 9999"]
    assert capped("play", path, "-", text="\n".join(lines)).returncode == 0
    assert capped("search", path, "n " * 9000, "[").returncode == 0


@pytest.mark.parametrize(("command", "limit"), [("play", limits.SCRIPT_BYTES), ("import", limits.JSON_BYTES)])
def test_an_oversized_file_is_refused_unread(path, tmp_path, command, limit):
    with (huge := tmp_path / "huge").open("wb") as file:
        file.truncate(limit + 1)
    done = capped(command, *((path, huge) if command == "play" else (huge, "New")))
    assert (done.returncode, f"limit of {limit // 1_000_000} MB" in done.stderr) == (1, True)


JSON = {
    "100 deep": (lambda: "[" * 100 + "]" * 100, "isn't a Tablebook export"),
    "101 deep": (lambda: '{"a":' * 101 + "1" + "}" * 101, "limit of 100 deep"),
    "never closed": (lambda: "[" * 20_000_000, "limit of 100 deep"),
    "wide": (lambda: '{"format":1,"game":"war","entries":[' + "{}," * 10_000_000 + "{}]}", "isn't a Tablebook export"),
    "many strings": (lambda: "[" + '"[",' * 10_000_000 + "0]", "isn't a Tablebook export"),
    "one huge entry": (
        lambda: '{"format":1,"game":"war","name":"","digest":"","entries":[],"state":['
        + "[]," * (json_copy.ENTRY_BYTES // 3) + "[]]}",
        "limit of 20 MB",
    ),
}  # fmt: skip


@pytest.mark.parametrize("what", JSON)
def test_json_past_a_limit_is_refused_with_the_limit(tmp_path, what):
    content, said = JSON[what]
    (tmp_path / "export.json").write_text(content())
    done = capped("import", tmp_path / "export.json", "New")
    assert (done.returncode, said in done.stderr) == (1, True), done.stderr
    assert library.paths() == []
