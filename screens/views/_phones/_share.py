"""Share: the way in for the players' phones, who has joined, and all that the GM can do about it."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from campaign._sharing import network
from campaign._sharing.gm import SeatedPhone
from campaign._sharing.server import Status
from campaign.document.blocks import Details, Page, Para
from rules.base.refusal import Choice
from rules.model.state import Id
from screens.base._phone_signs import FollowsPhones
from screens.base.actions import key_name
from screens.base.dialog import PickDialog, confirm
from screens.dialogs._phones import _handouts, _private_notes
from screens.draw import _qr_code, styled
from screens.views.pages import PageScreen
from screens.widgets.rows import Rows

TELEVISION = "tv.html"
_CODE = 37  # columns of the QR code for the longest address, with its border
_LARGE = (2 * _CODE + 44, _CODE + 5)  # the least terminal with room to double it
_INVITATION = "Scan the code on the same Wi-Fi, and pick a seat. It is unencrypted."


class _Seat(NamedTuple):
    person: Id
    name: str
    phone: SeatedPhone | None = None
    asking: bool = False


class _Command(NamedTuple):
    key: str
    label: str
    action: str
    detail: str = ""


class ShareScreen(FollowsPhones):
    heading = "Share"
    AUTO_FOCUS = "Rows"
    DEFAULT_CSS = """
    ShareScreen #room { height: 1fr; align: center middle; }
    ShareScreen #card { width: 100%; max-width: 92; height: 100%; max-height: 25; }
    ShareScreen.-large #card { max-width: 129; max-height: 40; }
    ShareScreen #both { height: 1fr; }
    ShareScreen #code { height: 100%; margin: 0 1; }
    ShareScreen #side { width: 1fr; }
    ShareScreen #addresses { height: 3; }
    """
    BINDINGS = [
        Binding("enter", "choose", "Choose"),
        Binding("w", "withdraw", "Withdraw the key"),
        Binding("x", "stop", "Stop sharing"),
        Binding("h", "trouble", "Can't connect"),
        Binding("a", "network", "Another network"),
        Binding("k", "new_key", "New table key"),
        Binding("s", "app.go('show')"),
        Binding("t", "stop_showing"),
        Binding("n", "app.go('whisper')"),
        Binding("i", "app.go('inbox')"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows: Rows[_Seat | _Command] = Rows(self._row)
        self.code, self.said = self.canvas(self._code, "code"), self.canvas(self._said, "said")
        self.sharing = Status("starting")

    def body(self) -> Iterable[Widget]:
        both = Horizontal(self.code, Vertical(self.said, self.rows, id="side"), id="both")
        yield Vertical(Vertical(both, self.canvas(self._addresses, "addresses"), id="card"), id="room")

    def on_mount(self) -> None:
        self.app.attempt(self.app._phones.start)

    def on_resize(self) -> None:
        width, height = self.app.size
        self.set_class(large := width >= _LARGE[0] and height >= _LARGE[1], "-large")
        self.code.styles.width = _CODE * (2 if large else 1)
        self.call_after_refresh(self.update)

    def fill(self) -> None:
        summary, state, kept = self.app._phones.summary, self.app.reader().state, self.rows.current
        self.sharing = status = summary.status or Status("failed", message="Sharing is off. Open Share again.")
        phones = {each.person: each for each in summary.seated}
        seats = [_Seat(each.person, each.name, each, asking=True) for each in summary.requests]
        asking = {each.person for each in seats if each.person not in phones}
        people = (seat.person for seat in state.seats if seat.person not in asking)
        seats += [_Seat(who, state.called(who), phones.get(who)) for who in people]
        used = next((each.name for each in status.interfaces if each.address == status.host), "")
        groups: dict[str, list[_Seat | _Command]] = {
            "Seats" if seats else "Nobody is seated yet": [*seats],
            "The players": [
                _Command("s", "Show a picture or a handout", "app.go('show')"),
                *([_Command("t", "Stop showing it", "stop_showing")] if summary.showing else []),
                _Command("n", "Pass a private note", "app.go('whisper')"),
                _Command("i", "Inbox", "app.go('inbox')", f"{summary.waiting} waiting" if summary.waiting else ""),
            ],
            "Sharing": [
                _Command("h", "A phone can't connect", "trouble"),
                _Command("a", "Another network", "network", used),
                _Command("k", "New table key", "new_key"),
                _Command("x", "Stop sharing", "stop"),
            ],
        }
        items: list[_Seat | _Command | str] = [each for name, group in groups.items() for each in ("", name, *group)]
        self.said.styles.height = above = len(self._said(self.said.outer_size.width or 41, 0))
        if len(items) + above > self.code.outer_size.height > 0:
            items = [each for each in items if each]
        same = [at for at, each in enumerate(items) if kept and not isinstance(each, str) and each[0] == kept[0]]
        self.rows.fill(items, items.index(kept) if kept in items else next(iter(same), None))

    def keys(self) -> list[tuple[str, str, str]]:
        seat = self._seat
        labels = {"enter": "Confirm", "w": "Refuse"} if seat and seat.asking else {"enter": "Note"} if seat else {}
        usual = super().keys()
        return [(key, labels.get(key, label), action) for key, label, action in usual if key not in ("a", "k")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "stop_showing":
            return self.app._phones.summary.showing
        return action != "withdraw" or bool(self._seat and self._seat.phone)

    def on_moved(self) -> None:
        self.repaint()

    async def on_chosen(self) -> None:
        await self.action_choose()

    async def action_choose(self) -> None:
        if isinstance(item := self.rows.current, _Command):
            await self.run_action(item.action)
        elif item and item.phone and item.asking:
            self.app.attempt(partial(self.app._phones.confirm, item.phone))
        elif item:
            _private_notes.write(self.app, item.person)

    def action_withdraw(self) -> None:
        seat, app = self._seat, self.app
        if not seat or not (phone := seat.phone):
            return
        if app.attempt(lambda: app._phones.change(lambda sharing: sharing.withdraw(phone.id))):
            app.tell("Refused." if seat.asking else f"{seat.name}'s key is withdrawn. The phone can ask again.")

    def action_stop_showing(self) -> None:
        self.app.attempt(lambda: _handouts.stop(self.app))

    def action_stop(self) -> None:
        self.app._phones.stop()
        self.app.to_table()
        self.app._phones.poll()
        self.app.tell("Sharing has stopped. The seats and the inbox are kept for next time.")

    def action_trouble(self) -> None:
        self.app.push_screen(CannotConnectScreen())

    def action_network(self) -> None:
        hosts = {Choice("Automatic", "follow this computer's network"): ""}
        for each in self.sharing.interfaces:
            note = ", in use" if each.address == self.sharing.host else ""
            hosts[Choice(each.address, each.name + note)] = each.address
        choose = lambda choice: self.app._phones.choose(hosts[choice])  # noqa: E731
        self.app.push_screen(PickDialog("Which network are the phones on?", list(hosts), choose))

    def action_new_key(self) -> None:
        renew = lambda: self.app._phones.change(lambda sharing: sharing.new_key())  # noqa: E731
        why = "everyone scans the new code, and picks a seat again"
        self.app.push_screen(confirm("Shut every phone out?", "New key", why, renew))

    @property
    def _seat(self) -> _Seat | None:
        return self.rows.current if isinstance(self.rows.current, _Seat) else None

    def _row(self, item: _Seat | _Command, width: int) -> Content:
        if isinstance(item, _Command):
            detail = styled.line((styled.cut(item.detail, width // 2), "dim"))
            return styled.spread(styled.line((item.key, "heading"), "  ", item.label), detail, width)
        if item.phone and item.asking:
            first = self.app._phones.summary.requests[:1] == (item.phone,)
            key = key_name(self.app.key_for("confirm")) if first else ""
            asks = "another phone asks" if item.phone.replaces else "asks"
            state = styled.line((f" {asks} ({item.phone.code})", "warn"), (key and f" {key} confirms", "heading"))
        elif item.phone:
            online = item.phone.id in self.sharing.online
            state = styled.line((" ● joined", "good") if online else (" ○ joined, offline", "dim"))
        else:
            state = styled.line((" no phone yet", "dim"))
        return styled.spread(styled.line((item.name, "strong")), state, width)

    def _said(self, width: int, height: int) -> list[Content]:
        status = self.sharing
        said = (status.message, "warn") if status.message and status.address else (_INVITATION, "dim")
        return styled.wrap(styled.message(*said), width - 1, " ")

    def _code(self, width: int, height: int) -> list[Content]:
        status = self.sharing
        if status.address:
            return _qr_code.drawn(network.qr_code(status.address, _qr_code.QUIET), max(width // _CODE, 1))
        if status.state != "failed":
            return [*[Content()] * 8, styled.centred(("Starting…", "dim"), width)]
        again = styled.wrap(("It keeps trying, and the Table works as usual.", "dim"), width)
        return [*styled.wrap(styled.message(status.message, "bad"), width, ("✗ ", "bad")), Content(), *again]

    def _addresses(self, width: int, height: int) -> list[Content]:
        if not (address := self.sharing.address):
            return []
        rows = (("Phones      ", (address, "heading")), ("Television  ", (address + TELEVISION, "strong")))
        return [Content(), *(styled.line(" ", (label, "dim"), shown) for label, shown in rows)]


class CannotConnectScreen(PageScreen):
    heading = "A phone can't connect"

    def pages(self) -> list[Page]:
        advice = (
            ("Wi-Fi", "Put the phone on the same Wi-Fi as this computer. Turn off its mobile data and any VPN."),
            ("Firewall", "Allow incoming connections for Python on private networks. On Windows, mark yours Private."),
            ("Guest Wi-Fi", "Guest, hotel and café networks often keep devices apart. Use a hotspot instead."),
            ("Hotspot", "Turn on one phone's hotspot, and join it from this computer and the other phones."),
            ("Network", "With a cable or a VPN as well, this computer has several addresses. In Share, a picks one."),
            ("Address", "It starts with http, not https. After a new network or table key, scan the code again."),
            ("Sleep", "Phones lose the table while this computer sleeps, and find it again when it wakes."),
        )
        trust = Para("Sharing needs no internet. It is unencrypted, so use a network that you trust.", "aside")
        return [Page(self.heading, "", [Details(advice), trust])]
