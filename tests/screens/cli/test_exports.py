"""`tablebook recap` and `tablebook export`."""

import json
import os
import subprocess
import sys

import pytest

from campaign.export import clipboard
from tests.support.outputs import TABLES, run, text_of

NIGHTS = ["session", "note: Łukasz 李明", "secret: Hush.", "session", "note: Two.", "session", "note: Three."]


@pytest.fixture
def campaign(played, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return played(*TABLES["syndicate"], *NIGHTS)


@pytest.mark.parametrize(
    ("words", "job"),
    [
        ("recap", {}),
        ("recap --session 1 --gm", {"session": 1, "gm": True}),
        ("recap --session 1-2 --short --format text", {"first": 1, "session": 2, "length": "short", "form": "text"}),
        ("recap --format discord -o -", {"form": "discord"}),
        ("export --format html", {"what": "book", "form": "html"}),
        ("export --format csv", {"what": "book", "form": "csv"}),
        ("export --only standings", {"what": "standings", "form": "csv"}),
        ("export --only roll", {"what": "roll"}),
        ("export --format script", {"what": "book", "form": "script"}),
    ],
)
def test_text_goes_to_standard_output(campaign, words, job):
    result = run(*words.split(), campaign.path)
    encoding = "utf-8-sig" if job.get("form") == "csv" else "utf-8"
    assert (result.exit_code, result.stdout_bytes, result.stderr) == (0, text_of(campaign, **job).encode(encoding), "")


def test_the_json_copy_holds_the_secrets(campaign):
    assert "Hush." in json.dumps(json.loads(run("export", campaign.path, "--format", "json").stdout))


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("recap --session 9", 1, "There is no session 9 on record. This campaign has sessions 1 to 3."),
        ("recap --session 0", 1, "There is no session 0"),
        ("recap --session 3-1", 1, "Put the earlier one first"),
        ("recap --session last", 2, "such as 3-5"),
        ("recap --format obsidian", 2, "markdown"),
        ("recap --format pdf -o -", 1, "isn't text"),
        ("recap --format pdf --clipboard", 2, "takes a text format"),
        ("recap -o home", 1, "is a folder"),
        ("export --only roll --format json", 2, "--only roll takes --format pdf|html|markdown|text"),
    ],
)
def test_a_wrong_request_gets_a_message_and_no_file(campaign, tmp_path, words, status, message):
    result = run(*words.split(), campaign.path)
    assert (result.exit_code, result.stdout) == (status, "") and message in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


def test_no_session_no_recap(played):
    result = run("recap", played(*TABLES["syndicate"]).path)
    assert result.exit_code == 1 and "No session has been played yet" in result.stderr


def test_a_file_is_replaced_only_by_force_and_its_name_gives_the_format(campaign, tmp_path):
    (tmp_path / "a.html").write_text("Mine.")
    assert run("recap", campaign.path, "-o", "a.html").exit_code == 1
    assert (tmp_path / "a.html").read_text() == "Mine."
    assert run("recap", campaign.path, "-o", "a.html", "--force").exit_code == 0
    assert (tmp_path / "a.html").read_bytes() == text_of(campaign, form="html").encode()


def test_a_pdf_with_no_path_says_where_it_went(campaign, tmp_path):
    result = run("recap", campaign.path, "--format", "pdf")
    assert result.stderr == "Written to The Outfit - session 3.pdf\n"
    assert (tmp_path / "The Outfit - session 3.pdf").read_bytes().startswith(b"%PDF")


def test_output_is_utf8_in_any_locale_and_loads_no_typesetter(campaign, tmp_path):
    program = (
        "import atexit, sys; from screens.main import main; "
        "atexit.register(lambda: print({'jinja2', 'typst', 'textual'} & set(sys.modules), file=sys.stderr)); main()"
    )
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    def tablebook(*words):
        return subprocess.run([sys.executable, "-c", program, *words], env=env, capture_output=True, check=True)

    result = tablebook("recap", campaign.path, "--session", "1")
    assert "Łukasz 李明" in result.stdout.decode() and result.stderr.strip() == b"set()"
    campaign.record("note: [[李明]] and [[Zoë]]")
    tablebook("export", campaign.path, "--format", "obsidian", "-o", "vault")
    assert len(list((tmp_path / "vault/Extras").iterdir())) == 2


@pytest.mark.skipif(os.name == "nt", reason="the stand-in tools are shell scripts")
def test_the_clipboard_uses_the_desktop_s_tool(campaign, tmp_path, monkeypatch):
    monkeypatch.setenv("DISPLAY", "stand-in")
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run("recap", campaign.path, "--clipboard")
    assert (result.exit_code, result.stderr) == (1, clipboard.WAY_OUT + "\n")
    (tmp_path / "xclip").write_text("#!/bin/sh\n/bin/cat > copied\n")
    (tmp_path / "xclip").chmod(0o755)
    assert run("recap", campaign.path, "--session", "1", "--clipboard").exit_code == 0
    assert (tmp_path / "copied").read_bytes() == text_of(campaign, session=1).encode()


def test_a_file_name_that_starts_with_a_tilde_is_only_a_name(campaign, tmp_path):
    assert run("recap", campaign.path, "-o", "~draft.md").exit_code == 0
    assert "Three." in (tmp_path / "~draft.md").read_text("utf-8")
    assert run("recap", campaign.path, "--from", "~draft.md").exit_code == 0
    for words in (["show", "~nobody-here/x.tablebook"], ["attach", campaign.path, "~nobody-here/x.png"]):
        result = run(*words)
        assert result.exit_code and "~nobody-here" in result.stderr
