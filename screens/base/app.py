"""The base classes of the apps: what both share, and what the GM's screens can ask of theirs."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.console import Console, RenderableType
from textual import events
from textual.app import App
from textual.message import Message
from textual.message_pump import MessagePump

from campaign.disk.paths import looks_light
from rules.base.refusal import Refusal
from rules.base.spans import from_help
from rules.base.text import clean
from screens.base._phones import Phones
from screens.base.actions import BY_ID, key_name
from screens.draw import colours
from screens.draw.colours import Palette
from screens.widgets.field import Field

if TYPE_CHECKING:
    from campaign.campaign import Campaign, Receipt
    from campaign.disk.preferences import Preferences, Shelf
    from campaign.manage._undo import Steps
    from campaign.read.reader import Reader
    from screens.board.look import Look


class BaseApp(App[None]):
    CSS_PATH = Path(__file__).with_name("tablebook.tcss")
    ENABLE_COMMAND_PALETTE = False
    TITLE = "Tablebook"

    def __init__(self) -> None:
        super().__init__()
        self.animation_level = "none"
        self.error_console = Console(quiet=True)  # Textual would print every local variable, secrets included
        self._fault = ""  # what to print instead

    @cached_property
    def shelf(self) -> "Shelf":
        from campaign.disk.preferences import Shelf

        return Shelf()

    @cached_property
    def preferences(self) -> "Preferences":
        return self.shelf.preferences

    def use_palette(self, palette: Palette) -> None:
        dark = self.preferences.theme != "light" if self.is_running else not looks_light()
        theme = colours.theme(palette, dark)
        self.palette = palette
        self.register_theme(theme)
        if self.is_running:
            self.theme = theme.name
        else:  # before the first frame, there are no styles to work out a second time
            self.set_reactive(BaseApp.theme, theme.name)
            self.stylesheet.set_variables(self.get_css_variables())

    def tell(self, message: str, *, trouble: bool = False) -> None:
        if not trouble:
            self.clear_notifications()  # good news doesn't pile up
        timeout = 12 if trouble else 4
        said = str(from_help(clean(message)))  # a notice has one style, so what to type only loses its backticks
        self.notify(said, severity="error" if trouble else "information", timeout=timeout, markup=False)

    def run(self, **how: Any) -> Any:
        result = super().run(**how)
        if self._fault:
            print(self._fault, file=sys.stderr)
        return result

    def bell(self) -> None:
        """Textual rings it while it handles a crash, which is the only public way to learn the exception."""
        self._report_fault()
        super().bell()

    def panic(self, *renderables: RenderableType) -> None:
        """Textual calls this in place of `bell` for its own errors, such as a broken style sheet."""
        self._report_fault()
        super().panic(*renderables)

    def _report_fault(self) -> None:
        if (error := sys.exc_info()[1]) and not self._fault:
            from screens import crash_report

            self._fault = crash_report.report(error)


class GmApp(BaseApp):
    """The open campaign and the services that screens use. It knows no screen: `Tablebook` adds the navigation."""

    campaign: "Campaign"
    look: "Look"
    _phones: Phones
    _steps: "Steps"

    def __init__(self) -> None:
        super().__init__()
        self.is_open = False
        self.secrets = False
        self.flash = ""  # what the last undo or redo did
        self.saved_in = ""  # the folder of the last export
        self._trouble = ""  # why the campaign's file can't be read, while that lasts
        self._waiting: list[Callable[[], object]] | None = []  # for the first frame
        self._held: set[tuple[int, str]] = set()  # the outdated paragraphs that the GM was told of, by session
        self._typed_at: object = None  # the screen that had the last key
        self._newest_key: events.Key | None = None  # the last to arrive, until it is passed on
        self._after_keys: Callable[[], object] | None = None

    def post_message(self, message: Message) -> bool:
        if isinstance(message, events.Key) and not message.is_forwarded:
            self._newest_key = message
        return super().post_message(message)

    def _puts_off(self, job: Callable[[], object]) -> bool:
        """Whether more keys are waiting. If so, the job runs after the last of them, in place of any put off before."""
        if self._newest_key:
            self._after_keys = job
        return bool(self._newest_key)

    async def on_event(self, event: events.Event) -> None:
        """Holds a key back while a text field is busy with the one before, or a new screen has no focus yet."""
        if isinstance(event, events.Key) and not event.is_forwarded:
            if self.focused and (isinstance(self.focused, Field) or getattr(self.focused, "holds_keys", False)):
                await _caught_up(self.focused)
            if self.screen is not self._typed_at:
                self._typed_at = self.screen
                await _caught_up(self.screen)
        if event is self._newest_key:
            self._newest_key = None
        await super().on_event(event)
        if self._after_keys and not self._newest_key:
            job, self._after_keys = self._after_keys, None
            (self.focused or self).call_later(job)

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
        """For screens that list every entry. Until the secrets are unfolded, each secret is a placeholder."""
        return self.reader() if self.secrets else self.campaign.folded_view()

    def record(self, *lines: str, loose: bool = False) -> "list[Receipt]":
        """Records lines, all or none, as one step of undo, and redraws. A refusal is the caller's to show."""
        if len(lines) == 1 and (order := lines[0].lower()) in ("undo", "redo"):
            taken = self._steps.undo() if order == "undo" else self._steps.redo()
            receipts, self.flash = taken.receipts, taken.news(order, self._told)
        else:
            receipts = self.campaign.record_all(lines, loose=loose)
            self._steps.note(receipts)
            last = receipts[-1]
            self.flash = "" if last.kind == "line" else f"{last.kind.capitalize()}ne: {self._told(last)}"
        for receipt in receipts:
            if receipt.shelved:
                self.attempt(partial(self.shelf.keep_own, self.campaign.game.key, receipt.facts.line))
        self._warn_of_outdated(receipts)
        self.redraw()
        return receipts

    def _warn_of_outdated(self, receipts: "list[Receipt]") -> None:
        from campaign.write._past import changes_the_past

        if changes_the_past(receipts):
            from campaign.pages import _outdated

            layouts = _outdated.layouts(self.campaign.reader()).items()
            held = {(number, each.change.text) for number, layout in layouts for each in layout.gated if each.held}
            if sessions := sorted({number for number, _ in held - self._held}):
                way = f"{key_name(key)} and then v" if (key := self.key_for("recap")) else "The Recap screen"
                said = f"{_outdated.notice(sessions)} {way} shows both versions."
                self.call_later(self.tell, said, trouble=True)  # after the caller's own news, which would clear it
            self._held = held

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

    @property
    def _has_dice(self) -> bool:
        return not self.is_open or self.campaign.game._has_dice

    def key_for(self, action: str) -> str:
        """A key that the GM gave to one action is no longer another's usual key."""
        chosen, usual = self.preferences.keys, BY_ID[action].key
        return chosen.get(action, "" if usual in chosen.values() else usual)

    def _take_preferences(self) -> None:
        self.set_keymap(self.preferences.keys)
        self.use_palette(self.palette)

    def _told(self, receipt: "Receipt") -> str:
        """A line that was undone or brought back, in words that the players may see."""
        said = receipt._replace(kind="line")
        if self.secrets:
            return str(said)
        folded = self.campaign.folded_view().taken_back(receipt.facts.line, receipt.secret)
        return f"{folded}." if folded else said._folded()


async def _caught_up(node: MessagePump) -> None:
    """Waits until it has handled every message that it has now."""
    done = asyncio.Event()
    if node.call_later(done.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), 5)
