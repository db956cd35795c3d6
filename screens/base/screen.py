"""What every full screen has: a title bar, a key bar, and a word for a terminal that is too small."""

import asyncio
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from rules.model import _session_keys
from screens.base.actions import BY_ID, key_name
from screens.base.app import GmApp
from screens.draw import styled
from screens.draw.styled import line
from screens.widgets.canvas import Acted, Canvas
from screens.widgets.field import Field

SMALLEST = (80, 24)


@lru_cache(maxsize=16)
def key_bar(keys: tuple[tuple[str, str, str], ...], width: int, last: int = 0) -> Content:
    """Keys, labels and actions, as many as fit. The `last` few are kept whatever else goes.

    The function keys among them then stand in the keyboard's order.
    """
    parts = [
        line(" ", (f"{key_name(key)} " if key else "", "heading", f"!do {action}"), (label, f"!do {action}"), " ")
        for key, label, action in keys
    ]
    numbers = [int(key[1:]) if re.fullmatch(r"f\d+", key) else 0 for key, _, _ in keys]
    kept = list(range(len(keys)))
    while len(kept) > last and sum(parts[at].cell_length for at in kept) > width + 1:
        del kept[len(kept) - last - 1]
    in_order = iter(sorted((at for at in kept if numbers[at]), key=numbers.__getitem__))
    return line(*(parts[next(in_order) if numbers[at] else at] for at in kept))


def own_keys(screen: Screen[None]) -> list[tuple[str, str, str]]:
    """The bindings that a screen has a label for, and that would do something now."""
    bindings: dict[str, Binding] = {}
    for kind in type(screen).__mro__:
        for binding in vars(kind).get("BINDINGS", ()) if kind.__module__.startswith("screens") else ():
            bindings.setdefault(binding.key, binding)
    return [
        (each.key, each.description, each.action)
        for each in bindings.values()
        if each.description and screen.check_action(each.action.split("(")[0], ())
    ]


def is_cramped(width: int, height: int) -> bool:
    return width < SMALLEST[0] or height < SMALLEST[1]


def too_small(width: int, height: int) -> list[Content]:
    needs = f"This terminal is {width}×{height}, and Tablebook needs {SMALLEST[0]}×{SMALLEST[1]}."
    rows = styled.wrap(f"{needs} Make the window larger.", max(width - 2, 4))
    return [Content()] * (height // 3) + [styled.centred(row, width) for row in rows]


def once_drawn(screen: Screen[None], job: Callable[[], object]) -> None:
    """Runs a slow job after the screen has shown its busy sign. Keys typed meanwhile wait for whatever comes next."""

    async def run() -> None:
        drawn = asyncio.Event()
        screen.refresh()
        screen.call_after_refresh(drawn.set)
        with suppress(TimeoutError):
            await asyncio.wait_for(drawn.wait(), 1)
        job()

    (screen.focused if isinstance(screen.focused, Field) else screen.app).call_next(run)  # keys wait for either


class BaseScreen(Screen[None]):
    BINDINGS = [
        Binding("escape", "back", "Back"),
        Binding("slash", "app.go('search')"),
        Binding("question_mark", "app.go('help')"),
    ]
    app: GmApp
    heading = ""
    filled = False
    campaign_closed = False
    busy = ""  # what it is in the middle of

    _canvases: tuple[Canvas, ...] = ()

    @property
    def cramped(self) -> bool:
        return is_cramped(*self.app.size)

    @property
    def drawable(self) -> bool:
        return self.filled and not (self.campaign_closed or self.cramped)

    def body(self) -> Iterable[Widget]:
        return ()

    def fill(self) -> None:
        """Reads whatever the screen shows afresh."""

    def intercept(self, action: str) -> bool:
        """Lets a screen give an app-wide action its own meaning."""
        return False

    def _subject(self) -> tuple[int, int]:
        """The figure and the session that a picture attached here is for. Neither means the latest session."""
        return 0, 0

    def compose(self) -> ComposeResult:
        yield self.canvas(lambda width, _: [self.title_bar(width)], "title")
        yield from self.body()
        self.bar = self.canvas(lambda width, _: [self._key_bar(width)], "keys")
        yield self.bar
        yield Canvas(too_small, "small")

    def canvas(self, draw: Callable[[int, int], Sequence[styled._Row]], id: str) -> Canvas:
        self._canvases += (Canvas(lambda width, height: draw(width, height) if self.drawable else [], id),)
        return self._canvases[-1]

    def title_bar(self, width: int) -> Content:
        name = self.app.campaign.state.name if self.app.is_open else "Tablebook"
        start = line(" ", (styled.cut(name, width // 3), "heading"), (" · ", "dim"), self.heading)
        return styled.spread(start, line(" ", self.status(), " "), width)

    def status(self) -> Content:
        if self.busy:
            return line((f" {self.busy}… ", "changed"))
        if self.app._trouble:
            return line(("secrets showing  " if self.app.secrets else "", "secret"), ("✗ can't save", "bad", "strong"))
        return line(("secrets showing", "secret", "!do app.go('secrets')") if self.app.secrets else "")

    def keys(self) -> list[tuple[str, str, str]]:
        return [*own_keys(self), self.app_key("menu")]

    def _key_bar(self, width: int) -> Content:
        """Where a key of this screen doesn't fit, the menu is offered as "More", since it starts with them all."""
        keys, menu = self.keys(), self.app_key("menu")
        bar = key_bar(tuple(keys), width, last=2)
        if any(f"{key_name(key)} {label} " not in bar.plain for key, label, _ in self._particular(keys)):
            return key_bar(tuple((menu[0], "More", menu[2]) if each == menu else each for each in keys), width, last=2)
        return bar

    def _menu_keys(self) -> list[tuple[str, str, str]]:
        """This screen's own keys, whether or not its bar has room for them now."""
        found: dict[str, tuple[str, str, str]] = {}
        for each in self._particular([*self.keys(), *own_keys(self)]):
            found.setdefault(each[2], each)
        return list(found.values())

    def _particular(self, keys: Iterable[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
        """Without the keys that work on every screen, and those that only move about."""
        everywhere = {(self.app.key_for(action), f"app.go('{action}')") for action in BY_ID}
        own = (each for each in keys if (each[0], each[2]) not in everywhere)
        return [each for each in own if not each[2].startswith(("back", "scroll_page", "take_key"))]

    def app_key(self, action: str) -> tuple[str, str, str]:
        return self.app.key_for(action), self.app.label_for(action), f"app.go('{action}')"

    def update(self) -> None:
        if self.is_mounted and not self.campaign_closed:
            self.fill()
            self.filled = True
            self.repaint()

    def repaint(self) -> None:
        for canvas in self._canvases:
            canvas.redraw()

    def on_screen_resume(self) -> None:
        if self.app.screen is self:
            self.update()

    def on_resize(self) -> None:
        self.query_one("#small").display = self.cramped
        self.call_after_refresh(self.repaint)

    async def on_acted(self, acted: Acted) -> None:
        if acted.verb == "do":
            await self.run_action(acted.rest)
        elif acted.verb == "dossier":
            self.app.show("dossier", who=int(acted.rest))
        elif acted.verb == "session":
            sessions = self.app.campaign.state._all_sessions
            for session in (each for each in sessions if _session_keys.label(each) == acted.rest):
                self.app.show("recap", session=session)
        elif acted.verb == "picture":
            self.app.show("picture", number=int(acted.rest))
        elif acted.verb == "why":
            self.explain(*acted.rest.split())

    def explain(self, holder: str = "", field: str = "") -> None:
        self.app.show("why", holder=holder, field=field)

    def action_back(self) -> None:
        if self.is_current and len(self.app.screen_stack) > 2:
            self.app.pop_screen()
