"""The command palette: every action, and at the table every line."""

from rules.base.refusal import Choice
from screens.base.actions import ACTIONS, BY_ID, key_name
from screens.base.dialog import PickDialog
from screens.base.screen import BaseScreen, own_keys
from screens.draw import styled
from screens.widgets.rows import headed


class MenuDialog(PickDialog):
    def __init__(self) -> None:
        super().__init__("Menu", [], self._run)
        app, self.under = self.app, self.app.screen
        here = own_keys(self.under) if isinstance(self.under, BaseScreen) else []
        moves = app.campaign.game.moves if app.is_open else ()
        # Whatever is an action is listed once, as that: not again as this screen's key, nor as a line.
        self.choices = headed(
            {
                "On this screen": [
                    Choice(label, key_name(key), f"do {action}")
                    for key, label, action in here
                    if not action.startswith(("app.", "back", "leaf"))
                ],
                "Anywhere": [
                    Choice(app.label_for(each.id), f"{key_name(app.key_for(each.id)):<3} {each.help}", f"go {each.id}")
                    for each in ACTIONS
                    if (each.anywhere or app.is_open) and each.id != "menu"
                ],
                "Start a line": [
                    Choice(move.verb, styled.message(move.help).plain, f"line {move.verb}")
                    for move in moves
                    if move.verb not in BY_ID
                ],
            }
        )

    def _run(self, choice: Choice) -> None:
        kind, _, what = choice.detail.partition(" ")
        if kind == "go":
            self.app.action_go(what)
        elif kind == "do":
            self.app.call_later(self.under.run_action, what)
        else:
            self.app.start_line(what)
