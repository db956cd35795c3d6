"""Help for the step that the table is at."""

from campaign.document.blocks import Block, Details, Items, Page, Para, section
from campaign.pages import rules_reference
from screens.base.actions import _offered, key_name
from screens.draw import page_text
from screens.views.pages import PageScreen

_TYPING = (
    ("Enter", "Records the line. The text under it says first what it will do, and how it is written in full."),
    ("1 to 9", "When a line could mean several things, Enter puts the question and a digit answers it."),
    ("↓", "Picks from the row of choices, with the arrows and Enter. The mouse works too."),
    ("Tab", "Completes a word or a [[link]], or mends a typo."),
    ("^S", "Keeps a line that is not understood as a note. So does Tab, when there is no word to complete."),
    (
        "^E",
        "Takes the line into an editor, for paragraphs, lists and emphasis. So does pasting paragraphs after a colon.",
    ),
    ("↑", "Recalls earlier lines."),
    ("Esc", "Stops picking, then clears the line."),
    ("A file", "Drop a picture on the window to attach it, or type attach to pick one."),
    ("A word", "Any screen's name opens it: roster, history, recap. So do ? for help, /words to search, and why NAME."),
)
_WELCOME = "Dice and cards stay on the table. You type what came up, and Tablebook does every sum and saves it."
_PLAIN_WORDS = "Type what happened as you would jot it down. Put ; or “then” between moves to record them together."
_OWN_WORDS = "Your own words will do. These are the forms that they are saved in."
_MARKS = (
    ("┃", "What to ask the table for now."),
    ("»", "What the last line did."),
    ("✎", "What to do with the cards, chips and dice."),
    ("!", "A warning."),
    ("→ +", "A line that Enter will record, and a step that it implies."),
)


class HelpScreen(PageScreen):
    heading = "Help"

    def pages(self) -> list[Page]:
        app = self.app
        actions = _offered(app._has_dice)
        keys = [(key_name(key), f"{each.label}: {each.help}.") for each in actions if (key := app.key_for(each.id))]
        menu = Para("The menu has every action, and Preferences changes the keys.", "aside")
        general = section(
            "Typing", [Para(_PLAIN_WORDS), Para(rules_reference._short_ways(app._has_dice)), Details(_TYPING)]
        )
        general += section("Keys", [Details(keys), menu])
        if not app.is_open:
            start = "Pick a campaign, a sample or a guided game, and press Enter"
            return [Page("Tablebook", start, [Para(_WELCOME), *general])]
        return [Page("What happens now", "", self._step() + general)]

    def _step(self) -> list[Block]:
        reader = self.app.reader()
        game, step = reader.game, reader.game.guide.prompt(reader.state, reader)
        blocks = page_text.ours([Para(step.label, "lead")])
        blocks += page_text.ours(rules_reference.cited(game, step.rule))
        blocks += section("Watch for", [Items(game.guide.warnings(reader.state, reader))])
        steps = game.guide.now(reader.state, reader)
        moves = dict.fromkeys(game.move_of(each.line) for each in steps)
        rows = [(move.form, f"{move.help} ({mark})" if (mark := game.mark(move.rule)) else move.help) for move in moves]
        blocks += section("What you can enter", page_text.ours([Para(_OWN_WORDS, "aside"), Details(rows)]))
        marks = [mark for mark in _MARKS if game._has_dice or mark[0] != "✎"]
        return blocks + section("The board", [Details([*self.app.look.legend, *marks])])
