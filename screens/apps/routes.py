"""What each action does. Each screen is imported when it is first shown."""

from importlib import import_module
from typing import Any

from screens.base._phone_signs import shows_requests
from screens.base.actions import BY_ID, key_name
from screens.base.app import GmApp
from screens.base.screen import BaseScreen

# Screens that take the place of whichever one is over the table, so that one Esc always leads back.
SCREENS = {
    "roster": "views.roster:RosterScreen",
    "roll": "views.pages:RollScreen",
    "stories": "views.pages:StoriesScreen",
    "history": "views.history:HistoryScreen",
    "recap": "views.recap:RecapScreen",
    "gaps": "views._recap._gaps:GapsScreen",
    "rules": "views.rules:RulesScreen",
    "pictures": "views.pages:PicturesScreen",
    "odds": "views.pages:OddsScreen",
    "overview": "views.pages:LeftOffScreen",
    "past": "views.past_board:PastScreen",
    "setup": "views.setup:SetupScreen",
    "backups": "views.backups:BackupsScreen",
    "preferences": "views.preferences:PreferencesScreen",
    "share": "views._phones._share:ShareScreen",
    "inbox": "views._phones._inbox:InboxScreen",
    "help": "views.help:HelpScreen",
}
DIALOGS = {
    "search": "dialogs.search:SearchDialog",
    "export": "dialogs.export:ExportDialog",
    "menu": "dialogs.menu:MenuDialog",
    "why": "dialogs.why:WhyDialog",
    "write": "dialogs._editor._write_line:WhatToWrite",
    "prep": "dialogs.prep:PrepDialog",
}


def home(app: GmApp) -> None:
    """The library; or the open campaign's table, under its set-up or where it left off."""
    if not app.is_open:
        from screens.views.library import LibraryScreen

        app.push_screen(LibraryScreen())
        return
    from screens.table.screen import TableScreen

    state = app.campaign.state
    app.push_screen(TableScreen())
    if not state.in_session:
        go(app, "overview" if state.sessions or (state.imported and state.seats) else "setup")
    app.after_frame(lambda: _offer_drafts(app))
    app.after_frame(lambda: app._phones.poll() if app.is_open else None)


def _offer_drafts(app: GmApp) -> None:
    from campaign.disk._drafts import Drafts

    if app.is_open and any(draft.words for draft in Drafts(app.campaign.entries.row(1).digest).all()):
        app.tell(f"A draft is waiting. {key_name(app.key_for('write')) or 'Write, in the menu,'} takes it up again.")


def go(app: GmApp, where: str) -> None:
    if isinstance(app.screen, BaseScreen) and app.screen.intercept(where):
        return
    if not app.is_open and not BY_ID[where].anywhere:
        app.tell("Open a campaign first.")
    elif where == "odds" and not app._has_dice:
        app.tell("This game has no such screen.")
    elif where in SCREENS or where in DIALOGS:
        screen = _screen_class(where)
        again = type(app.screen) is screen
        while where in SCREENS and len(app.screen_stack) > 2 and not getattr(app.screen, "_is_unfinished", False):
            app.pop_screen()
        if not again:
            app.attempt(lambda: app.push_screen(screen()))
    elif where in ("table", "overrule"):
        to_table(app)
    elif where in ("undo", "redo"):
        if app.attempt(lambda: app.record(where)) and len(app.screen_stack) > 2:
            app.tell(app.flash)
    elif where == "secrets":
        from screens.base.dialog import Dialog

        app.secrets = not app.secrets
        app.campaign.recorder.unfolded = app.secrets
        app.redraw()
        if isinstance(app.screen, Dialog):
            app.screen.secrets_changed()
    elif where in ("attach", "show", "whisper"):
        show(app, where)
    elif where == "confirm":
        _confirm_seat(app)
    elif where == "import":
        from screens.views import _importing

        to_table(app)
        _importing.offer(app)
    elif where == "library":
        app.close()
    else:
        app.exit()


def _confirm_seat(app: GmApp) -> None:
    if not (requests := app._phones.summary.requests):
        app.tell("No phone is asking for a seat.")
    elif (
        app.attempt(lambda: app._phones.confirm(requests[0])) and len(requests) == 1 and not shows_requests(app.screen)
    ):
        app.tell(f"{requests[0].name} has joined.")


def show(app: GmApp, name: str, **args: Any) -> None:
    if name == "dossier":
        dossier(app, **args)
    elif name == "entry":
        entry(app, **args)
    elif name == "attach":
        from screens.dialogs import _pictures

        _pictures.offer(app, **args)
    elif name == "show":
        from screens.dialogs._phones import _handouts

        app.attempt(lambda: _handouts.offer(app, **args))
    elif name == "whisper":
        from screens.dialogs._phones import _private_notes

        app.attempt(lambda: _private_notes.offer(app))
    elif name == "picture":
        from screens.dialogs._pictures import PictureDialog

        app.push_screen(PictureDialog(**args))
    else:
        app.push_screen(_screen_class(name)(**args))


def _is_at(app: GmApp, name: str) -> bool:
    return any(SCREENS[name].endswith(f":{type(screen).__name__}") for screen in app.screen_stack)


def _screen_class(name: str) -> Any:
    module, _, kind = (SCREENS | DIALOGS)[name].partition(":")
    return getattr(import_module(f"screens.{module}"), kind)


def to_table(app: GmApp) -> None:
    while len(app.screen_stack) > 2:
        app.pop_screen()


def start_line(app: GmApp, verb: str) -> None:
    from screens.table.screen import TableScreen

    if isinstance(table := app.screen_stack[1], TableScreen):
        to_table(app)
        table.put(f"{verb} ")


def dossier(app: GmApp, who: int) -> None:
    from screens.views.roster import RosterScreen

    if isinstance(app.screen, RosterScreen):
        app.screen.turn_to(who)
    else:
        app.push_screen(RosterScreen(who))


def entry(app: GmApp, number: int) -> None:
    to_table(app)
    show(app, "history", entry=number)
