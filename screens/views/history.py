"""History: the outline, its filters, the whole of the chosen entry, and all that can be done to it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec import structs
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.widget import Widget

from campaign.pages import dossiers, overview
from campaign.read.history import LEVELS, HistoryRow, Outline
from rules.base.refusal import Choice
from rules.base.spans import one_line
from rules.base.text import capital
from rules.common.sessions import SessionOpened
from rules.model import _session_keys
from rules.model.moments import Moment
from rules.model.sentences import quoting
from rules.model.state import Id
from screens.base.dialog import PickDialog
from screens.base.screen import BaseScreen
from screens.board import _record_rows as draw
from screens.dialogs import entry_actions
from screens.draw import styled
from screens.views._history_pane import Whole
from screens.widgets._pane import Pane
from screens.widgets._tall_rows import TallRows
from screens.widgets.page import MEASURE

ANY = "any"
_WIDE = 116  # from here on the pane stands beside the list
_USUAL_LEVEL = LEVELS.index("everything")


class _Setting(NamedTuple):
    key: str
    label: str
    value: str
    on: bool
    action: str


def _name(line: HistoryRow | None) -> object:
    """What tells a row from the others, however it is filtered or corrected."""
    return line and (line.fold or (line.moment and line.moment.number))


class HistoryScreen(BaseScreen):
    heading = "History"
    AUTO_FOCUS = "TallRows"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (_WIDE, "-wide")]
    DEFAULT_CSS = """
    HistoryScreen #both { height: 1fr; }
    HistoryScreen Pane {
        height: 44%;
        margin: 0 1;
        padding-left: 1;
        border: round $border-blurred;
        border-title-color: $accent;
        border-title-style: bold;
    }
    HistoryScreen Pane:focus { border: heavy $accent; }
    HistoryScreen.-wide #both { layout: horizontal; padding-top: 1; }
    HistoryScreen.-wide TallRows { width: 1fr; }
    HistoryScreen.-wide Pane { width: 42%; height: 1fr; padding: 1 0 0 2; }
    """
    BINDINGS = [
        Binding("enter", "choose", "Open or correct"),
        Binding("space", "more", "More"),
        Binding("x", "clear", "No filters"),
        Binding("f", "filters", "Filter"),
        Binding("b", "board", "Board then"),
        Binding("e", "edit", "Edit"),
        Binding("p", "pin", "Pin"),
        Binding("n", "note", "Note"),
        Binding("a", "app.go('attach')", "Picture"),
        Binding("v", "show", "Show on phones"),
        Binding("d", "detail"),
        Binding("w", "filter('who')"),
        Binding("k", "filter('topic')"),
        Binding("s", "filter('session')"),
        Binding("u", "undone"),
        Binding("left", "fold(False)"),
        Binding("right", "fold(True)"),
    ]

    def __init__(self, entry: int = 0, who: Id = 0, session: int = 0) -> None:
        super().__init__()
        self.rows: TallRows[HistoryRow] = TallRows(self._rows, lambda line: not line.depth)
        self.pane = Pane(self._whole)
        self._in_pane: object = None  # the row that the pane shows
        self.outline: Outline | None = None
        self.start = entry, who, session

    def body(self) -> Iterable[Widget]:
        self._filter_bar = self.canvas(self._filters, "filters")
        self._filter_bar.display = False
        return self._filter_bar, Container(self.rows, self.pane, id="both")

    def fill(self) -> None:
        self.record, self.words = self.app.record_reader(), self.app.reader()
        if self.outline:
            self.outline.reader = self.record
            self.outline.always = self.moment.number if self.moment else 0  # a change never hides the row it is on
            self._list(self.rows.current)
            return
        entry, who, session = self.start
        self.outline = outline = Outline(self.record, _USUAL_LEVEL, who, compact=True)
        if moment := self.record.moment(entry):
            outline.reveal(moment)
            self._list(HistoryRow(0, moment=moment))
            self.call_after_refresh(self.rows.make_room_below)
        else:
            self._unfold_last(session)

    @property
    def moment(self) -> Moment | None:
        line = self.rows.current
        return line.moment if line and not line.undone else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        outline, moment = self.outline, self.moment
        if action == "clear":
            return bool(outline and (outline.who or outline.topic or outline.session is not None))
        if action == "more":
            return self.pane.overflows
        return bool(moment) or action not in ("pin", "edit", "show")

    def keys(self) -> list[tuple[str, str, str]]:
        line = self.rows.current
        opened = line and self.outline and self.outline.is_open(line.fold)
        enter = "Correct" if self.moment else "" if not line or line.undone else "Fold" if opened else "Unfold"
        usual = super().keys()
        keys = [(key, enter if key == "enter" else label, action) for key, label, action in usual]
        return [each for each in keys if each[1]]

    def on_moved(self) -> None:
        if (shown := _name(self.rows.current)) != self._in_pane:
            self._in_pane = shown
            self.pane.scroll_home(animate=False, immediate=True)
        self.pane.border_title = self._caption() if self.drawable else None
        self.pane.redraw()
        self.repaint()

    def on_descendant_focus(self) -> None:
        self.repaint()

    def _subject(self) -> tuple[int, int]:
        line = self.rows.current
        session = line and (line.moment.session if line.moment else line.fold[0])
        return 0, session if session and session in self.words.state._all_sessions else 0

    def action_more(self) -> None:
        self.pane.turn_page()

    def action_filters(self) -> None:
        choices = {Choice(each.label, f"{each.value} (key {each.key})"): each.action for each in self._settings()}
        pick = lambda choice: self.call_later(self.run_action, choices[choice])  # noqa: E731
        self.app.push_screen(PickDialog("Filter", list(choices), pick))

    def on_chosen(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        line = self.rows.current
        if line and line.fold and self.outline:
            self.action_fold(not self.outline.is_open(line.fold))
        elif self.moment:
            entry_actions.offer(self.app, self.moment)

    def action_fold(self, opened: bool) -> None:
        line, outline = self.rows.current, self.outline
        if not line or not outline:
            return
        if line.fold and outline.is_open(line.fold) != opened:
            outline.toggled ^= {line.fold}
            self._list(line)
            if opened:
                self.call_after_refresh(self.rows.make_room_below)
        elif not opened:
            above = (each for each in self.rows.items[self.rows.cursor :: -1] if isinstance(each, HistoryRow))
            self._list(next((each for each in above if each.depth < line.depth), line))

    def action_board(self) -> None:
        line = self.rows.current
        moments = line and ([line.moment] if line.moment else line.moments or self.record.session(line.fold[0]))
        if moments:
            last = max((m for m in moments if not m.late), key=lambda m: m.place, default=moments[-1])
            self.app.show("past", place=last.place)

    def action_edit(self) -> None:
        if self.moment:
            entry_actions.edit(self.app, self.moment)

    def intercept(self, action: str) -> bool:
        moment = self.moment if action == "write" else None
        if not moment or self.app.record_reader().source_text(moment.number) is None:
            return False
        entry_actions.edit(self.app, moment, at_length=True)
        return True

    def action_show(self) -> None:
        if self.moment:
            self.app.show("show", entry=self.moment.number)

    def action_pin(self) -> None:
        if moment := self.moment:
            self.app.attempt(lambda: self.app.record(f"{'unpin' if moment.pinned else 'pin'} {moment.number}"))

    def action_note(self) -> None:
        if line := self.rows.current:
            entry_actions.add_note(self.app, line.moment.session if line.moment else line.fold[0])

    def action_detail(self) -> None:
        assert self.outline
        self.outline.level = (self.outline.level + 1) % len(LEVELS)
        self._refilter()

    def action_undone(self) -> None:
        assert self.outline
        self.outline.undone = not self.outline.undone
        self._refilter()

    def action_clear(self) -> None:
        assert self.outline
        self.outline.who, self.outline.topic, self.outline.session = 0, "", None
        self._refilter()

    def action_filter(self, by: str) -> None:
        words, state = self.words, self.words.state
        kinds = sorted({event.topic for event in words.game.events} | {"overruled"})
        lists: dict[str, Callable[[], dict[Choice, object]]] = {
            "who": lambda: {Choice(words.name(w), state.figure(w).kind, str(w)): w for w in dossiers.known(words)},
            "topic": lambda: {Choice(kind): kind for kind in kinds},
            "session": lambda: {Choice(overview.session_title(words, n)): n for n in reversed(state._all_sessions)},
        }
        values = {Choice(ANY): {"who": 0, "topic": ""}.get(by)} | lists[by]()

        def pick(choice: Choice) -> None:
            assert self.outline
            setattr(self.outline, by, values[choice])
            self.outline.reset_parts()
            self._unfold_last(0)

        self.app.push_screen(PickDialog("Show only", list(values), pick))

    def _refilter(self) -> None:
        """Chapters fold as the new filters have them, apart from the one that the cursor is in."""
        assert self.outline
        self.outline.reset_parts()
        line = self.rows.current
        if line and line.depth > 1:
            self.outline.unfold(line.fold[:2] or self._chapter_above())
        self.update()

    def _chapter_above(self) -> tuple[int, ...]:
        above = (each for each in self.rows.items[self.rows.cursor :: -1] if isinstance(each, HistoryRow))
        return next(each.fold for each in above if each.fold)[:2]

    def _unfold_last(self, session: int) -> None:
        assert self.outline
        fold = (session or [0, *self.outline.sessions()][-1],)
        self.outline.toggled.add(fold)
        chapters = [moment.chapter for moment in self.record.session(fold[0]) if moment.chapter]
        if chapters:
            self.outline.unfold((*fold, chapters[-1]))
        self._list(HistoryRow(0, fold))
        self.call_after_refresh(self.rows.make_room_below)

    def _list(self, keep: HistoryRow | None) -> None:
        assert self.outline
        lines = self.outline.lines()
        self._filter_bar.display = any(each.on for each in self._settings())
        self.rows.fill(lines, next((at for at, line in enumerate(lines) if _name(line) == _name(keep)), None))

    def _rows(self, line: HistoryRow, width: int) -> list[Content]:
        assert self.outline
        if self.campaign_closed:
            return []
        indent = "  " * line.depth
        rows = self._entry(line, width - len(indent)) if line.moment else [self._heading(line, width - len(indent))]
        gap = [Content()] if self._is_wide and len(line.fold) == 2 else []
        return gap + [styled.line(indent, row) for row in rows]

    def _heading(self, line: HistoryRow, width: int) -> Content:
        assert self.outline
        record, opened = self.record, self.outline.is_open(line.fold)
        if len(line.fold) == 1:
            name, date = draw.session_name(record, line.fold[0]), draw.session_date(record, line.fold[0])
            return draw.heading(name, opened, date, width)
        if len(line.fold) == 2:
            title = draw.chapter_heading(record, line.moments)
        else:
            title = draw.scene_heading(record, line.moments, bare=opened)
        more = f"d shows {line.routine} more" if opened and line.routine else ""
        margin = " · ".join(filter(None, (draw.summary(record, self.app.look, line.moments), more)))
        return draw.heading(title, opened, margin, width)

    def _entry(self, line: HistoryRow, width: int) -> list[Content]:
        moment, record = line.moment, self.record
        assert moment and self.outline
        if line.undone:
            return [styled.fit(styled.line(("  undone: ", "warn"), (moment.line, "spent")), width)]
        most = 4 if self._is_wide else 2
        above = f"Scene {moment.scene}" if moment.scene else f"{capital(record.game.chapter)} {moment.chapter}"
        if self._gives_a_title(moment):
            moment = structs.replace(moment, text="")
        if moment.text and draw.is_in_heading(record, moment, above, opens=True):
            return draw.words_alone(moment, width, most)
        rows = draw.entry(record, self.app.look, moment, width, most)
        told = record.told(moment) if self.outline.level == len(LEVELS) - 1 else None
        if told and told.story and told.counts:
            rows += draw.wrapped(styled.line((told.counts, "aside")), width, "    ", most)
        return rows

    def _gives_a_title(self, moment: Moment) -> bool:
        """Whether it opens a session or a chapter, whose heading has all of its words."""
        record, speaker = self.record, quoting(moment.events)
        if not speaker or not moment.text or moment.secret:
            return False
        if isinstance(speaker, SessionOpened):
            heading = draw.session_name(record, moment.session)
        elif speaker.say(record).startswith(f"{capital(record.game.chapter)} {moment.chapter} "):
            heading = draw.chapter_heading(record, [moment])
        else:
            return False
        return heading.plain.removesuffix(".").endswith(f" {one_line(moment.text).removesuffix('.')}")

    @property
    def _is_wide(self) -> bool:
        return self.app.size.width >= _WIDE

    def _settings(self) -> list[_Setting]:
        outline = self.outline
        if not outline:
            return []
        who = styled.cut(self.words.name(outline.who), 14) if outline.who else ANY
        session = ANY if outline.session is None else _session_keys.label(outline.session)
        return [
            _Setting("d", "Detail", LEVELS[outline.level], outline.level != _USUAL_LEVEL, "detail"),
            _Setting("w", "Who", who, bool(outline.who), "filter('who')"),
            _Setting("k", "Kind", outline.topic or ANY, bool(outline.topic), "filter('topic')"),
            _Setting("s", "Session", session, outline.session is not None, "filter('session')"),
            _Setting("u", "Undone", "shown" if outline.undone else "hidden", outline.undone, "undone"),
        ]

    def _filters(self, width: int, height: int) -> list[Content]:
        """Only those that are on."""
        bar = [
            styled.line((f" {each.key} ", "heading"), (f"{each.label} ", "dim"), (f"{each.value} ", "strong")).stylize(
                f"!do {each.action}"
            )
            for each in self._settings()
            if each.on
        ]
        return [styled.line(" ", *bar)]

    def _caption(self) -> str:
        line, chapter = self.rows.current, capital(self.record.game.chapter)
        where = []
        if line and (moment := line.moment):
            where = ["Undone" if line.undone else f"Entry {moment.number}"]
            within = {
                "Session": moment.session and _session_keys.value(moment.session),
                chapter: moment.chapter,
                "Scene": moment.scene,
            }
            where += [f"{name} {number}" for name, number in within.items() if number]
        elif line:
            where = [f"This {('session', self.record.game.chapter, 'scene')[len(line.fold) - 1]} at a glance"]
        return " · ".join(where)

    def _whole(self, width: int) -> list[Content]:
        if not self.drawable:
            return []
        if not (line := self.rows.current):
            return styled.wrap(("Nothing passes these filters. Press x to clear them.", "aside"), width)
        assert self.outline
        listed = not self._is_wide and bool(line.fold) and self.outline.is_open(line.fold)
        return Whole(self.record, self.words, self.app.look, min(width, MEASURE), self._is_wide, listed).of(line)
