"""The app: the open campaign, and the way between screens. Each screen is imported when it is first shown."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual import events
from textual.binding import Binding
from textual.screen import ModalScreen

from campaign.safety.backup_pacing import Lull
from rules.base.refusal import Refusal
from screens.base.actions import ACTIONS, BY_ID
from screens.base.app import BaseApp
from screens.base.screen import BaseScreen
from screens.draw import colours
from screens.widgets.rows import Rows

if TYPE_CHECKING:
    from campaign.campaign import Campaign, Receipt
    from campaign.read.reader import Reader
    from screens.board.look import Look

POLL = 0.5  # seconds between looks at the file, for other windows' lines
AFTER_A_KEY, AFTER_A_LINE = 0.05, 1.0  # seconds for which a backup waits. A line makes its copy start again.


class Tablebook(BaseApp):
    # An action with no key still has a binding, so that the preferences can give it one.
    BINDINGS = [
        Binding(a.key or f"unbound_{a.id}", f"go('{a.id}')", a.label, False, priority=True, id=a.id) for a in ACTIONS
    ]
    campaign: "Campaign"
    look: "Look"

    def __init__(self, campaign: "Campaign | None" = None) -> None:
        super().__init__()
        self.is_open = False
        self.secrets = False
        self.flash = ""  # what the last undo or redo did
        self.saved_in = ""  # the folder of the last export
        self.lull = Lull()
        self._trouble = ""
        self._waiting: list[Callable[[], object]] | None = []  # for the first frame
        if campaign:
            self._adopt(campaign)
        else:
            self.dress(colours.LIBRARY)

    def on_mount(self) -> None:
        from screens.apps import routes

        routes.home(self)
        self.set_interval(POLL, self.poll)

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

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self.lull.put_off(AFTER_A_KEY)
        await super().on_event(event)

    def on_unmount(self) -> None:
        if self.is_open:
            self.campaign.close()

    def open(self, path: Path) -> bool:
        from campaign.campaign import Campaign
        from screens.apps import routes

        try:
            campaign = Campaign.open(path)
        except Refusal as refusal:
            self.tell(refusal.message, trouble=True)
            return False
        self.clear_screens()
        self._adopt(campaign)
        routes.home(self)
        return True

    def close(self) -> None:
        from screens.apps import routes

        self.clear_screens()
        self.dress(colours.LIBRARY)
        routes.home(self)

    def clear_screens(self) -> None:
        for screen in self.screen_stack[:0:-1]:
            if isinstance(screen, BaseScreen):
                screen.retired = True
            self.pop_screen()
        if self.is_open:
            self.campaign.close()
            for notice in self.campaign.notices:
                self.tell(notice, trouble=True)
        self.is_open = self.secrets = False

    def reader(self, *, links: bool = False) -> "Reader":
        """Players can see the laptop, so this is their view until the GM unfolds the secrets."""
        return self.campaign.reader(gm=self.secrets, links=links)

    def record(self, *lines: str) -> "list[Receipt]":
        """Records lines, all or none, and redraws. A refusal is the caller's to show."""
        self.lull.put_off(AFTER_A_LINE)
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

    def redraw(self) -> None:
        """Only the screen in view: the others redraw as they come back."""
        sheet = next((screen for screen in reversed(self.screen_stack) if isinstance(screen, BaseScreen)), None)
        if sheet:
            sheet.update()
        for rows in self.screen.walk_children(Rows) if self.screen is not sheet else ():
            rows.refresh()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "go" or parameters in (("quit",), ("secrets",)):
            return True
        return not isinstance(self.screen, ModalScreen)

    def action_go(self, where: str) -> None:
        from screens.apps import routes

        routes.go(self, where)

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

    def _adopt(self, campaign: "Campaign") -> None:
        from screens.board import look

        self.campaign, self.is_open, self.flash = campaign, True, ""
        self.look = look.load(campaign.game.key)
        self.dress(self.look.palette)
        campaign.background, campaign.pause = self._back_up, self.lull.wait

    def _back_up(self, job: Callable[[], None]) -> None:
        def after_the_board() -> None:
            self.lull.wait()
            job()

        self.lull.begin_in(AFTER_A_KEY)
        self.run_worker(after_the_board, thread=True, group="backup")

    def poll(self) -> None:
        if self.is_open:
            try:
                if self.campaign.refresh():
                    self.flash = ""
                    self.redraw()
                self._trouble = ""
            except Refusal as trouble:
                if trouble.message != self._trouble:
                    self.tell(trouble.message, trouble=True)
                self._trouble = trouble.message
        for notices in (self.shelf.notices, self.campaign.notices if self.is_open else []):
            while notices:
                self.tell(notices.pop(0), trouble=True)
