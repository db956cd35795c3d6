"""The command palette: this screen's keys, every action, and at the table every line."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import cast

from textual.command import CommandPalette, Hit, Hits, Provider
from textual.content import Content
from textual.widgets import Input
from textual.worker import WorkerCancelled

from rules.base.refusal import Choice
from screens.base.actions import BY_ID, _offered, key_name
from screens.base.app import GmApp
from screens.base.screen import BaseScreen
from screens.draw import styled
from screens.widgets.choices import narrowed


class _Commands(Provider):
    def discover(self) -> Hits:
        return self.search("")

    async def search(self, query: str) -> Hits:
        """The palette keeps hits of one score in the order given."""
        commands = dict(self._commands())
        column = max(len(choice.word) for choice in commands)
        for choice in narrowed(list(commands), query):
            shown = Content.assemble((choice.word.ljust(column), "bold"), "  ", (choice.label, "dim"))
            yield Hit(1, shown, commands[choice], choice.word)

    def _commands(self) -> Iterator[tuple[Choice, Callable[[], object]]]:
        """This screen's keys come first. An action is not listed again as a line."""
        app, screen = cast(GmApp, self.app), self.screen
        for key, label, action in screen._menu_keys() if isinstance(screen, BaseScreen) else ():
            yield Choice(label, f"{key_name(key):<4} On this screen"), partial(screen.run_action, action)
        for each in _offered(app._has_dice):
            if (each.anywhere or app.is_open) and each.id != "menu":
                label = f"{key_name(app.key_for(each.id)):<4} {each.help}"
                yield Choice(app.label_for(each.id), label), partial(app.action_go, each.id)
        for move in app.campaign.game.moves if app.is_open else ():
            if move.verb not in BY_ID:
                yield Choice(move.verb, f"line {styled.message(move.help).plain}"), partial(app.start_line, move.verb)


class MenuDialog(CommandPalette):
    def __init__(self) -> None:
        super().__init__([_Commands], placeholder="Menu: type to find an action, or a line to start")

    def on_mount(self) -> None:
        field = self.query_one(Input)
        field.cursor_blink, field.restrict = False, r"[^\x00-\x1f\x7f-\x9f]*"  # no pasted control characters

    async def on_input_submitted(self) -> None:
        """Otherwise a quick Enter would pick from the list as it was before the last letters."""
        for search in [worker for worker in self.workers if worker.node is self]:
            with suppress(WorkerCancelled):
                await search.wait()
