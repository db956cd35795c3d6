"""The editor, from each way into it."""

import shlex
import sys

import pytest
from click.testing import CliRunner
from textual import events

from campaign.campaign import Campaign
from rules.parse._fence import fenced
from screens.base._long_lines import drafts_of
from screens.cli.commands import tablebook
from tests.screens.conftest import running


def last(campaign):
    facts = campaign.entries.latest(1)[0].facts
    return facts.line.partition("\n")[0], facts.text


async def paste(gm, text):
    gm.app.post_message(events.Paste(text))
    await gm.settle()


async def test_a_begun_line_goes_into_the_editor_and_is_previewed(outfit):
    async with running(outfit) as gm:
        await gm.type("note: It was", "ctrl+e")
        await gm.type(" **colx", "backspace", *"d", "enter", "enter")
        await gm.type("- mud")
        await gm.pilot.pause(0.2)
        gm.sees("• mud", "for the players to read")
        await gm.press("ctrl+s")
        assert (gm.at, gm.line, last(outfit)) == ("TableScreen", "", ("note", "It was **cold\n\n- mud\n"))
        await gm.press("up")
        gm.sees("Enter opens its long text")
        await gm.press("enter")
        assert gm.app.screen.editor.text == "It was **cold\n\n- mud"


@pytest.mark.parametrize(("typed", "pasted"), [("note: ", "One.\n\nJoe dies."), ("", "note: One.\r\n\r\nJoe dies.")])
async def test_pasted_paragraphs_open_the_editor(outfit, typed, pasted):
    async with running(outfit) as gm:
        await gm.type(typed)
        await paste(gm, pasted)
        await gm.press("ctrl+s")
        assert last(outfit) == ("note", "One.\n\nJoe dies.\n")


async def test_pasted_lines_of_play_are_still_lines(outfit):
    async with running(outfit) as gm:
        await paste(gm, "note: One.\nnote: Two.")
        assert gm.at == "PasteDialog"


async def test_a_link_is_completed_but_not_with_a_folded_name(outfit):
    outfit.record_all(["note: [[Quentin]] came.", "secret: [[Quimby]] talks."])
    async with running(outfit) as gm:
        await gm.type("secret:", "ctrl+e")
        await gm.type("[[qu")
        assert gm.app.screen.editor.offered() == ["Quentin"]
        await gm.press("ctrl+t", "tab")
        assert gm.app.screen.editor.text == "[[Quimby]]"


async def test_a_draft_is_on_the_disk_as_it_is_typed_and_goes_once_it_is_recorded(outfit):
    async with running(outfit) as gm:
        await gm.type("secret: MARKER", "ctrl+e")
        await gm.type(" more")
        await gm.pilot.pause(0.3)
        assert [draft.text for draft in drafts_of(outfit).all()] == ["MARKER more"]
    async with running(again := Campaign.open(outfit.path)) as gm:
        await gm.pilot.pause(0.1)
        assert "A draft is waiting" in gm.told
        await gm.press("ctrl+e")
        assert "MARKER" not in gm.screen
        await gm.press("enter", "ctrl+s")
        assert last(again) == ("secret", "MARKER more\n") and drafts_of(again).all() == []


async def test_a_draft_can_be_discarded(outfit):
    async with running(outfit) as gm:
        await gm.type("note: x", "ctrl+e")
        await gm.press("ctrl+g", "down", "enter")
        assert gm.at == "TableScreen" and drafts_of(outfit).all() == []


async def test_a_typed_text_reads_the_same_when_it_is_edited_at_length(outfit):
    number = outfit.record("note: 2 *stars* ¶ - for [[Joe]]").facts.number
    async with running(outfit) as gm:
        gm.app.show("entry", number=number)
        await gm.settle()
        await gm.press("ctrl+e")
        await gm.type("!", "ctrl+s")
        assert last(outfit) == (f"edit {number}", "2 \\*stars\\*\n\n\\- for [[Joe]]!\n")


async def test_a_dossier_opens_with_its_text(outfit):
    outfit.record(fenced("about Joe", "Tall.\n\n- owes Red"))
    async with running(outfit) as gm:
        gm.app.show("dossier", who=outfit.entries.latest(1)[0].facts.events[0].who)
        await gm.settle()
        await gm.press("d")
        assert gm.app.screen.editor.text == "Tall.\n\n- owes Red"


def write(campaign, *words, editor="", **how):
    env = {"VISUAL": shlex.join([sys.executable, "-c", editor])}
    result = CliRunner().invoke(tablebook, ["write", str(campaign.path), *words], env=env, **how)
    campaign.refresh()
    return result


def test_the_shell_opens_the_gm_s_editor_on_the_text_to_be_replaced(outfit):
    outfit.record("about Joe: Tall.")
    write(outfit, "about", "Joe", editor="import sys; open(sys.argv[1], 'a').write('- *mean*')")
    assert last(outfit)[1] == "Tall.\n- *mean*\n"


@pytest.mark.parametrize(("editor", "says"), [("pass", "unchanged"), ("raise SystemExit(3)", "gave no text back")])
def test_an_editor_that_gives_nothing_records_nothing(outfit, editor, says):
    before = outfit.head
    assert says in write(outfit, editor=editor).output and outfit.head == before


def test_the_shell_takes_a_text_from_standard_input(outfit):
    write(outfit, "secret", "--from", "-", input="Zoë\r\n\r\nlied.".encode("utf-16"))
    assert last(outfit) == ("secret", "Zoë\n\nlied.\n")
