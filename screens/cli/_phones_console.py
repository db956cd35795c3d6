"""The terminal of `tablebook serve`. Addresses go to standard output, and all else to standard error."""

import os
import queue
import shutil
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

import click

from campaign._sharing import network
from campaign._sharing.gm import SeatedPhone, Sharing
from campaign._sharing.inbox import Item
from campaign._sharing.server import Server, Status
from campaign.campaign import Campaign
from rules.base.refusal import Refusal
from screens.cli import _phones_inbox
from screens.cli.shared import say, warn

_TICK = 0.2  # seconds
_ALONE = "Only this computer can open it. For the players' phones, add --host 0.0.0.0."
_OPEN = "It is unencrypted, so share it only on a network that you trust."
_HELP = "Requests and texts from the phones will show here. Ctrl+C stops sharing."
_NO_KEYBOARD = "Answer with `tablebook seats` or `tablebook inbox`."
_SEAT_ANSWERS = "y confirms it, n refuses it, l leaves it for later:"
_ITEM_ANSWERS = "a accepts it, e edits it, n records it as a note, d [REASON] declines it, l leaves it for later:"


class Console:
    """It asks about one thing at a time, and an answer is always for the one that it asked about."""

    def __init__(self, path: Path) -> None:
        self._path, self._keyboard = path, _Keyboard()
        self._asked: SeatedPhone | Item | None = None
        self._left: set[str] = set()  # the ids that were left for later
        self._status = Status()

    def serve(self, host: str, port: int | None) -> None:
        with Campaign.peek(self._path) as campaign:
            sharing = Sharing(campaign)
        server = sharing.server(host, port)
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        try:
            server.start()
            while (status := server.wait(_TICK)).state == "starting":  # Windows can't interrupt one long wait
                pass
            if status.state != "on":
                raise Refusal(status.message)
            self._tell(status)
            warn(f"{_ALONE if host == network.LOOPBACK else _OPEN}\n{_HELP}")
            self._follow(sharing, server)
        except KeyboardInterrupt:
            pass
        finally:
            server.stop()
        with suppress(OSError):
            warn("Sharing has stopped.")

    def _follow(self, sharing: Sharing, server: Server) -> None:
        changed = True
        while True:
            changed |= self._tell(server.status)
            if self._asked and not self._keyboard.is_open:
                self._left.add(self._asked.id)
                self._asked, changed = None, True
                warn(_NO_KEYBOARD)
            try:
                if sharing.refresh() or changed:
                    changed = False
                    self._ask()
                if (typed := self._keyboard.line(_TICK)) is not None:
                    changed = True
                    self._answer(typed)
            except Refusal as refusal:
                warn(refusal.message)

    def _tell(self, status: Status) -> bool:
        """Says what is new about the server. True if trouble has just ended."""
        before, self._status = self._status, status
        if status.address and status.address != before.address:
            say(status.address)
            if sys.stderr.isatty() and status.host != network.LOOPBACK:
                _show_code(status.address)
        if status.message != before.message and status.state != "starting":
            warn(status.message or "Sharing works again.")
        return bool(before.message) and not status.message

    def _ask(self) -> None:
        with Campaign.peek(self._path) as campaign:
            sharing = Sharing(campaign)
            things: list[SeatedPhone | Item] = [*sharing.requests(), *sharing.inbox.items()]
        if self._asked and self._asked.id in [each.id for each in things]:
            return
        if self._asked:
            warn("That has been dealt with elsewhere.")
        self._asked = None
        for each in things:
            if each.id not in self._left:
                warn(f"\n{_phones_inbox.described(each) if isinstance(each, Item) else _request(each)}")
                if self._keyboard.is_open:
                    self._asked = each
                    self._keyboard.forget()
                    return warn(_answers(each))
                self._left.add(each.id)
                warn(_NO_KEYBOARD)

    def _answer(self, typed: str) -> None:
        word, _, rest = typed.strip().partition(" ")
        asked, self._asked, word = self._asked, None, word.lower()
        if not asked:
            warn("Asking again about what was left." if self._left else f"Nothing is waiting. {_HELP}")
            self._left.clear()
        elif word in ("l", "later"):
            self._left.add(asked.id)
            warn("Left for later. Enter brings it back.")
        elif isinstance(asked, Item) and word in ("a", "accept", "y", "yes", "e", "edit", "n", "note"):
            warn(_phones_inbox.accept(self._path, asked, edit=word[0] == "e", as_note=word[0] == "n"))
        elif isinstance(asked, Item) and word in ("d", "decline"):
            warn(_phones_inbox.decline(self._path, asked, rest))
        elif isinstance(asked, SeatedPhone) and word in ("y", "yes", "n", "no"):
            with Campaign.peek(self._path) as campaign:
                sharing = Sharing(campaign)
                (sharing.confirm if word[0] == "y" else sharing.withdraw)(asked.id)
            warn(f"{asked.name} is seated." if word[0] == "y" else "Refused.")
        else:
            self._asked = asked
            warn(_answers(asked))


def _request(phone: SeatedPhone) -> str:
    other = " Another phone has that seat, and would lose it." if phone.replaces else ""
    return f"A phone that shows {phone.code} asks for {phone.name}'s seat.{other}"


def _answers(asked: SeatedPhone | Item) -> str:
    return _ITEM_ANSWERS if isinstance(asked, Item) else _SEAT_ANSWERS


def _show_code(address: str) -> None:
    """Two of its rows to a row of text, dark on light whatever the terminal's colours."""
    rows = network.qr_code(address)
    if len(rows) <= shutil.get_terminal_size().columns:
        for upper, lower in zip(rows[::2], [*rows[1::2], [False] * len(rows)], strict=False):
            marks = "".join(" ▄▀█"[2 * above + below] for above, below in zip(upper, lower, strict=True))
            click.secho(marks, fg=16, bg=231, err=True)


class _Keyboard:
    """It reads a line only when one is wanted, so that an editor can have the terminal in between."""

    def __init__(self) -> None:
        self.is_open = True
        self._lines: queue.Queue[str] = queue.Queue()
        self._reader: threading.Thread | None = None
        if sys.platform != "win32":  # a job in the background then reads nothing, and is not stopped for trying
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)

    def line(self, seconds: float) -> str | None:
        if self.is_open and not self._reader:
            self._reader = threading.Thread(target=self._read, daemon=True)
            self._reader.start()
        with suppress(queue.Empty):
            line, self._reader = self._lines.get(timeout=seconds), None
            return line
        return None

    def forget(self) -> None:
        """Drops a line that was typed before the question was asked."""
        if not self._lines.empty():
            self.line(0)

    def _read(self) -> None:
        """Unbuffered, since Python can't exit while a thread waits on a buffered file."""
        with suppress(OSError), os.fdopen(0, "rb", buffering=0, closefd=False) as typing:
            if line := typing.readline():
                return self._lines.put(line.decode(errors="replace"))
        self.is_open = False
