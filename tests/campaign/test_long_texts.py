"""A text written as Markdown, through the log and out again."""

import pytest
from click.testing import CliRunner

from campaign.campaign import Campaign
from campaign.export import jobs
from campaign.export.jobs import Job
from campaign.imports import scripts
from campaign.manage import library
from rules.base import limits
from rules.base.refusal import Refusal
from rules.parse._fence import fenced
from screens.cli.commands import tablebook
from tests.support.outputs import everything, searchable

START = ("game war: Long", "seat Cy foe", "seat Ana", "seat Bo", "trooper Ana: Kyle Reese", "session 2026-01-16")
TEXT = "It was *cold* at [[Ferme Rouge]].\n\n# not a comment\n\n- one\n- two\n\n```\nundo\n```"


@pytest.fixture
def campaign(played):
    return played(*START)


def recap(campaign, **how):
    return jobs.render_text(campaign, Job("recap", "markdown", **how))


def test_markdown_is_set_out_and_a_typed_text_stays_literal(campaign):
    campaign.record_all([fenced("note", TEXT), "note: It was *warm*."])
    assert "It was *cold* at Ferme Rouge.\n\n### not a comment\n\n- one\n- two\n\n```\nundo\n```" in recap(campaign)
    assert r"It was \*warm\*." in recap(campaign)


def test_a_fence_after_a_colon_means_what_it_always_did(campaign):
    assert campaign.record("note:\n```markdown\n*x*\n```").facts.text == "```markdown *x* ```"


def test_it_stays_markdown_through_amendments_and_corrections(campaign):
    number = campaign.record("note: plain").facts.number
    campaign.record_all([fenced(f"edit {number}", TEXT), "hide", "reveal", "strike", "unstrike"])
    campaign.record(f"insert after {number - 1}: " + fenced("note", "A *first* [[Mill]]"))
    campaign.record("replace 4: seat Bob")
    assert "- one\n- two" in recap(campaign) and "A *first* Mill" in recap(campaign)
    campaign.record("rename Ferme: The Farm")
    assert "It was *cold* at The Farm." in recap(campaign)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_script_export_makes_the_same_texts(campaign, ending):
    campaign.record_all([fenced("note", TEXT), fenced("about Kyle secret", "a\nb"), fenced("edit", "`c`\n\nd")])
    script = jobs.render_text(campaign, Job("book", "script", gm=True)).replace("\n", ending)
    with Campaign.open(scripts.play("Again", script.encode()).path) as again:
        assert recap(again, gm=True) == recap(campaign, gm=True)
        assert again.reader().source_text(7) == TEXT + "\n"


@pytest.mark.parametrize("loose", [False, True])
def test_a_script_may_keep_the_colon(campaign, loose):
    played = scripts.play(str(campaign.path), b"note:\n```\n*a*\n\nb\n```\nnote: c\n", loose=loose)
    assert [receipt.facts.text for receipt in played.receipts] == ["*a*\n\nb\n", "c"]


@pytest.mark.parametrize("script", ["note:\n```\nnever closed\n", "note: twice\n```\ntext\n```\n"])
def test_a_misplaced_fence_is_explained(campaign, script):
    with pytest.raises(Refusal, match="A long text starts under a line with no text of its own"):
        scripts.play(str(campaign.path), script.encode())


def test_a_long_text_has_its_own_limit_and_is_never_a_name(campaign):
    assert len(campaign.record(fenced("note", "word " * 10_000)).facts.text) > limits.LINE
    with pytest.raises(Refusal, match="the limit is 200,000"):
        campaign.record(fenced("note", "x" * limits.TEXT))
    with pytest.raises(Refusal, match="no long text"):
        campaign.record(fenced("rename Kyle", "A\n\nB"))


def test_a_json_copy_and_a_salvage_keep_it(campaign, tmp_path):
    number = campaign.record(fenced("note", TEXT)).facts.number
    jobs.write(campaign, Job("book", "json", gm=True), tmp_path / "copy.json")
    assert CliRunner().invoke(tablebook, ["import", str(tmp_path / "copy.json"), "Copy"]).exit_code == 0
    CliRunner().invoke(tablebook, ["check", str(campaign.path), "--salvage"])
    for path in (library.find("Copy"), next(campaign.path.parent.glob("*salvaged*"))):
        with Campaign.open(path) as again:
            assert again.reader().source_text(number) == TEXT + "\n"


def test_a_search_finds_its_last_word(campaign):
    number = campaign.record(fenced("note", "At [[Quimby|the mill]].\n\n" + "mud " * 500 + "**zebra**")).facts.number
    assert [hit.number for hit in campaign.reader().search("zebra")] == [number]
    assert campaign.reader().search("Quimby") == []


def test_every_format_has_its_words_and_none_of_the_secrets(campaign, tmp_path):
    campaign.record(fenced("note", "At [[MARKERplace|the mill]]:\n\n1. **Zebra**\n\n| a |\n|-|\n| Okapi |"))
    campaign.record_all(
        [fenced(words, "MARKER\n\n- [[MARKERman]]") for words in ("secret", "prep", "about Kyle secret")]
    )
    outputs = {name: searchable(name, data) for name, data in everything(campaign, tmp_path / "out").items()}
    assert [name for name, text in outputs.items() if "MARKER" in text] == []
    holding = {name.rpartition(".")[2] for name, text in outputs.items() if "Zebra" in text and "Okapi" in text}
    assert holding == {"md", "txt", "html", "js", "pdf", "csv"}
