"""What the screens say of the phones."""

from textual.content import Content

from rules.base.text import counted
from screens.base.actions import key_name
from screens.base.app import GmApp
from screens.base.screen import BaseScreen
from screens.draw import styled


class FollowsPhones(BaseScreen):
    _shows_requests = True  # for a seat; over any other screen they come as a notice

    def _phones_changed(self) -> None:
        """It never moves the focus."""
        self.update()


def shows_requests(screen: object) -> bool:
    return isinstance(screen, FollowsPhones) and screen._shows_requests


def row(app: GmApp, width: int) -> Content:
    """The Table's: a request or else who has joined, and the inbox."""
    summary = app._phones.summary
    inbox = _with_key(app, "inbox", (f"Inbox {summary.waiting}", "warn")) if summary.waiting else Content()
    room = width - inbox.cell_length - 4
    start = request(app, room) if summary.requests else _sharing(app, room)
    return styled.spread(styled.line("  ", start), styled.line(" ", inbox, " "), width)


def request(app: GmApp, width: int) -> Content:
    """The oldest, which is the one that the key confirms. A long name is cut, and never the number or the key."""
    first, *more = app._phones.summary.requests
    key = key_name(app.key_for("confirm")) or "A click"
    asks = "asks again, on another phone" if first.replaces else "asks for a seat"
    rest = styled.line(
        (f" {asks} ({first.code}). ", "warn"),
        styled.line((key, "heading"), " confirms").stylize("!do app.go('confirm')"),
        (f" +{len(more)}" if more else "", "dim"),
    )
    return styled.line((styled.cut(first.name, max(width - rest.cell_length, 4)), "warn", "strong"), rest)


def _sharing(app: GmApp, width: int) -> Content:
    summary = app._phones.summary
    if not (status := summary.status):
        return Content()
    if status.state != "on":
        failed = status.state == "failed"
        return _with_key(app, "share", ("✗ Sharing has failed", "bad") if failed else ("○ Sharing is starting", "dim"))
    sign = ("! Sharing", "warn") if status.message else ("● Sharing", "good")
    shown = " · showing a handout" if summary.showing else ""
    names = ", ".join(each.name for each in summary.seated)
    ways = (f" with {names}", f" with {counted(len(summary.seated), 'seat')}")
    made = [
        _with_key(app, "share", sign, (way + shown, "dim")) for way in (ways if names else (" · no seat has joined",))
    ]
    return next((each for each in made if each.cell_length <= width), made[-1])


def _with_key(app: GmApp, action: str, *parts: styled.Part) -> Content:
    key = key_name(app.key_for(action))
    return styled.line(*parts, (key and f" {key}", "heading")).stylize(f"!do app.go('{action}')")
