"""The base classes of the apps: what both share, and what the GM's screens can ask of theirs."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual import events
from textual.app import App

from campaign.disk.paths import looks_light
from rules.base.refusal import Refusal
from rules.base.text import clean
from screens.base.actions import BY_ID
from screens.draw import colours
from screens.draw.colours import Palette

if TYPE_CHECKING:
    from campaign.campaign import Campaign, Receipt
    from campaign.disk.preferences import Preferences, Shelf
    from campaign.read.reader import Reader
    from screens.board.look import Look


class BaseApp(App[None]):
    CSS_PATH = Path(__file__).with_name("tablebook.tcss")
    ENABLE_COMMAND_PALETTE = False
    TITLE = "Tablebook"

    def __init__(self) -> None:
        super().__init__()
        self.animation_level = "none"
        self._listening: object = None

    @cached_property
    def shelf(self) -> "Shelf":
        from campaign.disk.preferences import Shelf

        return Shelf()

    @cached_property
    def preferences(self) -> "Preferences":
        return self.shelf.preferences

    def dress(self, palette: Palette) -> None:
        dark = self.preferences.theme != "light" if self.is_running else not looks_light()
        theme = colours.theme(palette, dark)
        self.palette, self.pen = palette, colours.pen(palette, dark)
        self.register_theme(theme)
        if self.is_running:
            self.theme = theme.name
        else:  # before the first frame, there are no styles to work out a second time
            self.set_reactive(BaseApp.theme, theme.name)
            self.stylesheet.set_variables(self.get_css_variables())

    def tell(self, message: str, *, trouble: bool = False) -> None:
        if not trouble:
            self.clear_notifications()  # good news doesn't pile up
        self.notify(
            clean(message), severity="error" if trouble else "information", timeout=12 if trouble else 4, markup=False
        )

    async def on_event(self, event: events.Event) -> None:
        """Takes each key to its end before the next.

        Textual queues keys for each widget, so a fast typist's Enter can overtake the letters before it.
        """
        if not isinstance(event, events.Key) or event.is_forwarded:
            return await super().on_event(event)
        if self.screen is not self._listening:
            self._listening, settled = self.screen, asyncio.Event()
            self.screen.call_later(settled.set)  # by then it is mounted, and has its focus
            with suppress(TimeoutError):
                await asyncio.wait_for(settled.wait(), 5)
        focused = self.focused
        if hasattr(focused, "document"):  # a multi-line editor has keys of its own
            return await super().on_event(event)
        take = getattr(focused, "take", None)  # a field's
        if take and event.key in getattr(focused, "OWN_KEYS", ()) and take(event):
            return None
        if not await self._check_bindings(event.key, priority=True) and not (take and take(event)):
            await self._check_bindings(event.key)

    def _fatal_error(self) -> None:
        """Textual would print every local variable, secrets included."""
        from screens import crash_report

        self.panic(Text(crash_report.report(self._exception or RuntimeError("unknown"))))


class GmApp(BaseApp):
    """The open campaign and the services that screens use. It knows no screen: `Tablebook` adds the navigation."""

    campaign: "Campaign"
    look: "Look"

    def __init__(self) -> None:
        super().__init__()
        self.is_open = False
        self.secrets = False
        self.flash = ""  # what the last undo or redo did
        self.saved_in = ""  # the folder of the last export
        self._waiting: list[Callable[[], object]] | None = []  # for the first frame

    def open(self, path: Path) -> bool:
        """Opens a campaign in place of the current one, or says why it can't."""
        raise NotImplementedError

    def close(self) -> None:
        """Closes the campaign, and shows the library."""
        raise NotImplementedError

    def clear_screens(self) -> None:
        """Closes the campaign and every screen."""
        raise NotImplementedError

    def show(self, name: str, **args: Any) -> None:
        """Opens a screen or a dialog by its name, over the current one."""
        raise NotImplementedError

    def to_table(self) -> None:
        raise NotImplementedError

    def start_line(self, verb: str) -> None:
        """Goes to the table, with the verb in the entry line."""
        raise NotImplementedError

    def action_go(self, where: str) -> None:
        """Runs one of `ACTIONS`."""
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError

    def on_ready(self) -> None:
        self._waiting, jobs = None, [self._take_preferences, *(self._waiting or ())]
        for job in jobs:
            self.after_frame(job)

    def after_frame(self, job: Callable[[], object]) -> None:
        """Until the app is ready, Textual's `call_after_refresh` waits for no frame."""
        if self._waiting is None:
            self.screen.call_after_refresh(job)
        else:
            self._waiting.append(job)

    def reader(self, *, links: bool = False) -> "Reader":
        """Players can see the laptop, so this is their view until the GM unfolds the secrets."""
        return self.campaign.reader(gm=self.secrets, links=links)

    def record_reader(self) -> "Reader":
        """For screens that list the whole record."""
        return self.campaign.reader(gm=True)

    def record(self, *lines: str) -> "list[Receipt]":
        """Records lines, all or none, and redraws. A refusal is the caller's to show."""
        receipts = self.campaign.record_all(lines)
        last = receipts[-1]
        self.flash = "" if last.kind == "line" else self._undone(last)
        for receipt in receipts:
            if receipt.shelved:
                self.attempt(partial(self.shelf.keep_own, self.campaign.game.key, receipt.facts.line))
        self.redraw()
        return receipts

    def attempt(self, job: Callable[[], Any]) -> bool:
        """Runs something that may be refused, where there is no field to put the message beside."""
        try:
            job()
        except Refusal as refusal:
            self.tell(refusal.message, trouble=True)
            return False
        return True

    def prefer(self, **choices: Any) -> None:
        self.preferences = self.shelf.prefer(**choices)
        self._take_preferences()
        self.redraw()

    def label_for(self, action: str) -> str:
        """A game has its own names for two of the screens."""
        pages = self.campaign.game.pages.values() if self.is_open else ()
        return dict(zip(("roll", "stories"), pages, strict=False)).get(action, BY_ID[action].label)

    def key_for(self, action: str) -> str:
        return self.preferences.keys.get(action, BY_ID[action].key)

    def _take_preferences(self) -> None:
        self.set_keymap(self.preferences.keys)
        self.dress(self.palette)

    def _undone(self, receipt: "Receipt") -> str:
        from campaign.read import secrecy

        done = f"{receipt.kind.capitalize()}ne"
        if not self.secrets and receipt.secret:
            return f"{done}: a secret."
        if not self.secrets and secrecy.is_risky(receipt.facts.line):
            return f"{done}: the {receipt.facts.line.split()[0]} line."
        return str(receipt)
