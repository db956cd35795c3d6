"""The docs' generated parts are current, and their examples run."""

import os
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from campaign.document.blocks import Grid
from campaign.formats.markdown import Markdown
from campaign.imports import scripts
from campaign.pages import rules_reference
from rules import games
from rules.engine.moves import Moves
from rules.syndicate import cards
from screens.base.actions import ACTIONS, key_name
from screens.cli.commands import tablebook
from tests.support.rules_only import Table as Game

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GENERATED = re.compile(r"(<!-- generated: (.+?) -->\n)(.*?)(<!-- end -->)", re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Reference(Markdown):
    """Our own text, in which a line's form is code."""

    def inline(self, text):
        return text.replace("|", "\\|")

    line = inline

    def block(self, block):
        if isinstance(block, Grid) and block.head[0] in ("Line", "Key", "Word", "Command"):
            block = Grid(block.head, [[f"`{first}`", *rest] for first, *rest in block.rows])
        return super().block(block)


def generated(name):
    if name in games.GAMES:
        return Reference().page(rules_reference.rules_page(games.load(name)))
    if name == "shared lines":
        return Reference(depth=2).page(rules_reference.shared_page(games.load("war")))
    if name == "actions":
        rows = [[each.id, key_name(each.key).replace("^", "Ctrl+"), f"{each.help}."] for each in ACTIONS]
        return Reference().block(Grid(["Word", "Key", "Does"], rows))
    rows = [[f"tablebook {name}", each.get_short_help_str(200)] for name, each in sorted(tablebook.commands.items())]
    return Reference().block(Grid(["Command", "Does"], rows))


@pytest.mark.parametrize("name", ["app", "lines", *games.GAMES])
def test_generated_parts_match_the_declarations(name):
    page = ROOT / "docs" / f"{name}.md"
    text = page.read_text(encoding="utf-8")
    current, count = GENERATED.subn(lambda part: part[1] + "\n\n".join(generated(part[2])) + "\n" + part[4], text)
    if os.environ.get("TABLEBOOK_GOLDEN") == "write":
        page.write_text(text := current, encoding="utf-8")
    assert count and text == current


@pytest.mark.parametrize("name", ["first-evening", "app", "freeform"])
def test_example_evenings_play_and_show_what_the_page_says(name):
    text = (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(tablebook|shown)\n(.*?)```", text, re.DOTALL)
    assert blocks
    for kind, block in blocks:
        if block.startswith("game "):
            campaign = block.splitlines()[0].partition(": ")[2]
        if kind == "tablebook":
            scripts.play(campaign, block.encode())
        else:
            shown = " ".join(CliRunner().invoke(tablebook, ["show", campaign]).output.split())
            assert [line for line in block.splitlines() if line not in shown] == []


def test_the_example_rule_works():
    source = re.search(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), re.DOTALL)
    move = Moves("Example")
    exec(source[1].replace("\n   ", "\n").strip(), vars(cards) | {"cards": cards, "move": move})
    table = Game("syndicate", "seat A red", "seat B bruno", "seat C ice", "story", "set bruno tails 1")
    table.game = type(table.game)()
    table.game.moves = [*table.game.moves, *move]
    table.refuses("lie-low", "needs 1 to lie low")
    assert table.play("cliche bruno bar", "lie-low").json["players"]["Bruno"]["tails"] == 0


@each_page
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_shell_completes_commands_and_campaigns(played):
    played("game war: Winter")

    def completions(words):
        environment = {"_TABLEBOOK_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
        return CliRunner().invoke(tablebook, [], prog_name="tablebook", env=environment).output.splitlines()

    assert completions("tablebook c") == ["plain,check", "plain,Campaign 1"]
    assert completions("tablebook recap Cam") == ["plain,Campaign 1"]
