"""What the GM's app and the table's board share: colours, and what happens on a fault."""

import asyncio
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events
from textual.app import App

from campaign.disk.paths import looks_light
from rules.base.text import clean
from screens.draw import colours
from screens.draw.colours import Palette

if TYPE_CHECKING:
    from campaign.disk.preferences import Preferences, Shelf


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
