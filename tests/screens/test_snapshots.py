"""A picture of every screen."""

from unittest.mock import Mock

import pytest

import sample_campaigns
from campaign._sharing.gm import Sharing
from campaign._sharing.network import Interface
from campaign._sharing.records import Person, Phone
from campaign._sharing.server import Status
from campaign.disk.preferences import Shelf
from screens.apps.gm import Tablebook
from screens.apps.players_board import PublicBoard
from screens.views.library import LibraryScreen
from tests.screens.conftest import Gm, until
from tests.support.inbox import send

SMALL, WIDE = (80, 24), (120, 40)
STORY, WRAP_UP = ("syndicate-succession", "streets specialty 10"), ("syndicate-succession", "tails gunsel")
CONFLICT, ENDGAME = ("war-two-missions", "go roy valour 126 v 551"), ("war-two-missions", "hand foe JC")

# The campaign (a sample, or an evening up to a line), the size, and the keys. A step that starts with = is typed.
SCREENS = {
    "library": (None, SMALL, []),
    "setup_syndicate": (("syndicate-succession", "seat Ben"), SMALL, ["=Cleo", "enter", "down"]),
    "setup_war": (("war-two-missions", "kin roy"), SMALL, []),
    "freeform_table": ("freeform", SMALL, ["=Pip fails to lift the slab"]),
    "freeform_table_wide": ("freeform", WIDE, []),
    "freeform_roll": ("freeform", SMALL, ["f4"]),
    "table_story": (STORY, SMALL, ["=calling 2"]),
    "table_story_wide": (STORY, WIDE, ["down"]),
    "table_implied": (("syndicate-succession", "session"), SMALL, ["=Bruno rolled six and 4 inside"]),
    "table_question": (STORY, SMALL, ["=ice cameo", "enter"]),
    "table_not_understood": (STORY, SMALL, ["=It rains on the docks", "enter"]),
    "table_wrap_up": (WRAP_UP, SMALL, []),
    "table_refusal": (STORY, SMALL, ["=streets 5", "enter"]),
    "playmat": (CONFLICT, SMALL, []),
    "playmat_wide": (CONFLICT, WIDE, []),
    "playmat_widest": (CONFLICT, (160, 45), []),
    "endgame": (ENDGAME, SMALL, []),
    "left_off": ("war", SMALL, []),
    "packing_up": (STORY, SMALL, ["=end", "enter", "2"]),
    "roster": ("syndicate", SMALL, ["f3", "down", "down"]),
    "bosses": ("syndicate", SMALL, ["f4"]),
    "honour_roll": ("war", SMALL, ["f4"]),
    "war_sheet": ("war", SMALL, ["f4", "f", "n"]),
    "stories": ("war", SMALL, ["f5"]),
    "history": ("war", SMALL, ["f6", "down", "down"]),
    "past": (STORY, SMALL, ["f6", "down", "down", "down", "down", "b"]),
    "recap": ("syndicate", SMALL, ["f7"]),
    "rules": ("war", SMALL, ["f8", "=wild"]),
    "pictures": ("syndicate", SMALL, ["f9"]),
    "odds": (STORY, SMALL, ["ctrl+b"]),
    "help": (WRAP_UP, SMALL, ["f1"]),
    "search": ("syndicate", SMALL, ["ctrl+f", "=voss"]),
    "why": (STORY, SMALL, ["=why bruno", "enter"]),
    "correction": (STORY, SMALL, ["=replace 18: calling 5", "enter"]),
    "prep": ("war", SMALL, ["p"]),
    "export": ("war", SMALL, ["f4", "p"]),
    "preferences": (STORY, SMALL, ["=preferences", "enter"]),
    "backups": (("war-two-missions", "kin roy"), SMALL, ["escape", "=backups", "enter"]),
    "menu": (STORY, SMALL, ["ctrl+p"]),
}


def script(source):
    return sample_campaigns.script(source) if isinstance(source, str) else until(*source)


def compared(snap_compare, app, size, steps=()):
    async def play(pilot):
        gm = Gm(pilot)
        await gm.settle()
        if isinstance(app.screen, LibraryScreen):
            await app.workers.wait_for_complete()
        for step in steps:
            await (gm.type(step[1:]) if step[0] == "=" else gm.press(step))
        await pilot.pause()

    return snap_compare(app, terminal_size=size, run_before=play)


@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, played, name):
    Shelf().prefer(export_folder="/campaigns")
    source, size, steps = SCREENS[name]
    assert compared(snap_compare, Tablebook(source and played(script(source))), size, steps)


SHARED = {
    "share": (SMALL, ["f10"]),
    "share_wide": (WIDE, ["f10"]),
    "cannot_connect": (SMALL, ["f10", "h"]),
    "table": (SMALL, ["f10", "escape", "ctrl+k"]),
    "table_request": (SMALL, ["=valour 4", "f10", "escape"]),
    "inbox": (SMALL, ["f12"]),
    "show": (SMALL, ["=show", "enter"]),
    "private_note": (SMALL, ["=whisper", "enter"]),
}


@pytest.mark.parametrize("name", SHARED)
def test_phones(snap_compare, played, monkeypatch, name):
    """With a stand-in for the server, so that the address is always the same."""
    campaign, host = played(script(CONFLICT)), "127.0.0.2"
    address = f"http://{host}:8737/abcd-efgh-jkmn-pqrs/"
    status = Status("on", address, "", host, (Interface(host, "wlan0"),), 1, frozenset("1"))
    monkeypatch.setattr(Sharing, "server", lambda self: Mock(status=status))
    people = [Person(seat.person, campaign.state.called(seat.person)) for seat in campaign.state.seats]
    with Sharing(campaign)._storage.changing() as records:
        statuses = enumerate(("confirmed", "confirmed", "waiting"), 1)
        records.phones = [Phone(str(at), people[at], 412, host, status) for at, status in statuses]
    send(campaign, "Ben", "It was *cold* on the causeway.\n\nNobody spoke.")
    send(campaign, "Cleo", "He owed me a cigarette.", words="epitaph roy", offer="epitaph")
    Sharing(campaign).pass_note(people[1].id, "The door won't hold.")
    assert compared(snap_compare, Tablebook(campaign), *SHARED[name])


def test_light_theme(snap_compare, played):
    Shelf().prefer(theme="light")
    assert compared(snap_compare, Tablebook(played(script(CONFLICT))), SMALL, ["down"])


def test_no_colour(snap_compare, played, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert compared(snap_compare, Tablebook(played(script(STORY))), SMALL, ["down"])


def test_public_board(snap_compare, played):
    assert compared(snap_compare, PublicBoard(played(script(CONFLICT))), SMALL)
