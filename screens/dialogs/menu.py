"""The command palette: every action, and at the table every line."""

from rules.refusal import Choice
from screens import routes
from screens.actions import ACTIONS, key_name
from screens.dialogs.base import PickDialog
from screens.frame import Sheet, own_keys


class MenuDialog(PickDialog):
    def __init__(self) -> None:
        super().__init__("Menu", [], self._run)
        app, self.under = self.app, self.app.screen
        here = own_keys(self.under) if isinstance(self.under, Sheet) else []
        self.choices = [
            *(
                Choice(app.label_for(each.id), f"{key_name(app.key_for(each.id)):<3} {each.help}", f"go {each.id}")
                for each in ACTIONS
                if (each.anywhere or app.is_open) and each.id != "menu"
            ),
            *(Choice(label, f"{key_name(key):<3} On this screen", f"do {action}") for key, label, action in here),
            *(
                Choice(move.verb, f"A line: {move.help}", f"line {move.verb}")
                for move in (app.campaign.game.moves if app.is_open else ())
            ),
        ]

    def _run(self, choice: Choice) -> None:
        from screens.table.screen import TableScreen

        kind, _, what = choice.detail.partition(" ")
        if kind == "go":
            routes.go(self.app, what)
        elif kind == "do":
            self.app.call_later(self.under.run_action, what)
        elif isinstance(table := self.app.screen_stack[1], TableScreen):
            routes.to_table(self.app)
            table.put(f"{what} ")
