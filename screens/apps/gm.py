"""The GM's app: opening and closing campaigns, and the way between screens."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual import events
from textual.binding import Binding
from textual.screen import ModalScreen

from campaign.disk import _dropped
from rules.base.refusal import Refusal
from screens.apps import routes
from screens.base._phone_signs import FollowsPhones, request, shows_requests
from screens.base._phones import Phones
from screens.base.actions import ACTIONS
from screens.base.app import GmApp
from screens.base.screen import BaseScreen
from screens.draw import colours
from screens.widgets.field import Field
from screens.widgets.rows import Rows

if TYPE_CHECKING:
    from campaign.campaign import Campaign

POLL = 0.5  # seconds between looks at the file, for other windows' lines


class Tablebook(GmApp):
    # An action with no key still has a binding, so that the preferences can give it one.
    BINDINGS = [
        Binding(a.key or f"unbound_{a.id}", f"go('{a.id}')", a.label, False, priority=True, id=a.id) for a in ACTIONS
    ]

    def __init__(self, campaign: "Campaign | None" = None) -> None:
        super().__init__()
        self._asking: tuple[object, ...] = ()  # the request for a seat that was last shown
        if campaign:
            self._adopt(campaign)
        else:
            self.use_palette(colours.LIBRARY)

    def on_mount(self) -> None:
        routes.home(self)
        self.set_interval(POLL, self.poll)

    async def on_event(self, event: events.Event) -> None:
        """A key or a click may come between a change to the file and the next poll."""
        fresh = isinstance(event, events.Key | events.MouseDown) and not event.is_forwarded
        if fresh and self.is_open and self.campaign._is_disturbed():
            self.poll()
        if not (isinstance(event, events.Paste) and not event.is_forwarded and self._took_drop(event.text)):
            await super().on_event(event)

    def _took_drop(self, pasted: str) -> bool:
        """A file that is dropped on the window arrives as its path. After a colon, a path is only text."""
        typing = isinstance(self.focused, Field) and ":" in self.focused.value
        if not self.is_open or not isinstance(self.screen, BaseScreen) or typing:
            return False
        if paths := _dropped.paths(pasted):
            self.show("attach", paths=paths)
        return bool(paths)

    def on_unmount(self) -> None:
        if self.is_open:
            self._phones.stop()
            self.campaign.close()

    def open(self, path: Path) -> bool:
        from campaign.campaign import Campaign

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
        self.clear_screens()
        self.use_palette(colours.LIBRARY)
        routes.home(self)

    def clear_screens(self) -> None:
        for screen in self.screen_stack[:0:-1]:
            if isinstance(screen, BaseScreen):
                screen.campaign_closed = True
            self.pop_screen()
        if self.is_open:
            if self._phones.stop():
                self.tell("Sharing has stopped, since the campaign was closed.")
            self.campaign.close()
            for notice in self.campaign.notices:
                self.tell(notice, trouble=True)
        self.is_open = self.secrets = False
        self._trouble = ""

    def show(self, name: str, **args: Any) -> None:
        routes.show(self, name, **args)

    def to_table(self) -> None:
        routes.to_table(self)

    def start_line(self, verb: str) -> None:
        routes.start_line(self, verb)

    def redraw(self) -> None:
        """Only the screen in view: the others redraw as they come back."""
        if full := self._full_screen:
            full.update()
        for rows in self.screen.walk_children(Rows) if self.screen is not full else ():
            rows.refresh()

    @property
    def _full_screen(self) -> BaseScreen | None:
        return next((screen for screen in reversed(self.screen_stack) if isinstance(screen, BaseScreen)), None)

    def _show_phones(self) -> None:
        full, asking = self._full_screen, self._phones.summary.requests[:1]
        if isinstance(full, FollowsPhones):
            full._phones_changed()
        if asking and asking != self._asking and not shows_requests(full):
            self.tell(request(self, 80).plain)
        self._asking = asking

    def _warn_of_phones(self, message: str) -> None:
        """Share has the server's message already, and a notice would cover its QR code."""
        status = self._phones.summary.status
        if not (routes._is_at(self, "share") and status and status.message == message):
            self.tell(message, trouble=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "go" or parameters in (("quit",), ("secrets",)):
            return True
        if parameters == ("confirm",) and not (self.is_open and self._phones.summary.requests):
            return False  # a text field has its own use for the key
        return not isinstance(self.screen, ModalScreen)

    def action_go(self, where: str) -> None:
        routes.go(self, where)

    def _adopt(self, campaign: "Campaign") -> None:
        from campaign.manage._undo import Steps
        from screens.board import look

        self.campaign, self.is_open, self.flash = campaign, True, ""
        self._steps = Steps(campaign)
        self._phones = Phones(campaign, self._show_phones, self._warn_of_phones)
        self.look = look.load(campaign.game.key)
        self.use_palette(self.look.palette)
        campaign.background = self._back_up

    def _back_up(self, job: Callable[[], None]) -> None:
        self.run_worker(job, thread=True, group="backup")

    def poll(self) -> None:
        if self.is_open:
            before = self._trouble
            try:
                game, notices_before = self.campaign.game, len(self.campaign.notices)
                if self.campaign.refresh():
                    self.flash = ""
                    if self.campaign.game is not game:  # every screen is laid out for one game
                        if not self.open(self.campaign.path):
                            self.close()
                    elif len(self.campaign.notices) > notices_before:  # what a screen was showing may be gone
                        self.to_table()
                    self.redraw()
                self._trouble = ""
            except Refusal as trouble:
                if trouble.message != before:
                    self.tell(trouble.message, trouble=True)
                self._trouble = trouble.message
            if self._trouble != before:
                self.redraw()
        if self.is_open and not self._trouble:
            self._phones.poll()
        for notices in (self.shelf.notices, self.campaign.notices if self.is_open else []):
            while notices:
                self.tell(notices.pop(0), trouble=True)
