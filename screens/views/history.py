"""History: the outline, its filters, and the way to everything that can be done to an entry."""

from collections.abc import Callable, Iterable

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from campaign.pages import dossiers, overview
from campaign.prose.chronicle import chronicle_of
from campaign.read.history import LEVELS, HistoryRow, Outline
from rules.base.refusal import Choice
from rules.base.text import capital
from rules.model.events import HIGHLIGHT, Counted
from rules.model.moments import Moment
from rules.model.state import Id
from screens.base.dialog import PickDialog
from screens.base.screen import BaseScreen
from screens.dialogs import entry_actions
from screens.draw import styled
from screens.widgets.rows import Rows

ANY = "any"


class HistoryScreen(BaseScreen):
    heading = "History"
    BINDINGS = [
        Binding("enter", "choose", "Open or correct"),
        Binding("b", "board", "Board then"),
        Binding("e", "edit", "Edit"),
        Binding("p", "pin", "Pin"),
        Binding("n", "note", "Note"),
        Binding("x", "clear", "No filters"),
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
        self.rows: Rows[HistoryRow] = Rows(self._row)
        self.outline: Outline | None = None
        self.start = entry, who, session

    def body(self) -> Iterable[Widget]:
        return self.canvas(self._filters, "filters"), self.rows, self.canvas(self._detail, "detail")

    def fill(self) -> None:
        self.record, self.words = self.app.record_reader(), self.app.reader()
        if self.outline:
            self.outline.reader = self.record
            self.outline.always = self.moment.number if self.moment else 0  # a change never hides the row it is on
            self._list(self.rows.current)
            return
        entry, who, session = self.start
        self.outline = outline = Outline(self.record, who=who)
        if moment := self.record.moment(entry):
            outline.reveal(moment)
            self._list(HistoryRow(0, moment=moment))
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
        return bool(moment) or action not in ("pin", "edit")

    def on_moved(self) -> None:
        self.repaint()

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

    def action_pin(self) -> None:
        if moment := self.moment:
            self.app.attempt(lambda: self.app.record(f"{'unpin' if moment.pinned else 'pin'} {moment.number}"))

    def action_note(self) -> None:
        if line := self.rows.current:
            entry_actions.add_note(self.app, line.moment.session if line.moment else line.fold[0])

    def action_detail(self) -> None:
        assert self.outline
        self.outline.level = (self.outline.level + 1) % len(LEVELS)
        self.update()

    def action_undone(self) -> None:
        assert self.outline
        self.outline.undone = not self.outline.undone
        self.update()

    def action_clear(self) -> None:
        assert self.outline
        self.outline.who, self.outline.topic, self.outline.session = 0, "", None
        self.update()

    def action_filter(self, by: str) -> None:
        words, state = self.words, self.words.state
        kinds = sorted({event.topic for event in words.game.events} | {"overruled"})
        lists: dict[str, Callable[[], dict[Choice, object]]] = {
            "who": lambda: {Choice(words.name(w), state.figure(w).kind, str(w)): w for w in dossiers.known(words)},
            "topic": lambda: {Choice(kind): kind for kind in kinds},
            "session": lambda: {Choice(overview.session_title(words, n)): n for n in reversed(state.session_numbers)},
        }
        values = {Choice(ANY): {"who": 0, "topic": ""}.get(by)} | lists[by]()

        def pick(choice: Choice) -> None:
            setattr(self.outline, by, values[choice])
            self._unfold_last(0)

        self.app.push_screen(PickDialog("Show only", list(values), pick))

    def _unfold_last(self, session: int) -> None:
        assert self.outline
        fold = (session or [0, *self.outline.sessions()][-1],)
        self.outline.toggled.add(fold)
        self._list(HistoryRow(0, fold))
        self.call_after_refresh(lambda: self.rows.scroll_to(y=max(self.rows.cursor - 6, 0), animate=False))

    def _list(self, keep: HistoryRow | None) -> None:
        assert self.outline
        lines = self.outline.lines()

        def name(line: HistoryRow) -> object:
            return line.fold or (line.moment and line.moment.number)

        self.rows.fill(lines, next((at for at, line in enumerate(lines) if keep and name(line) == name(keep)), None))

    def _title(self, line: HistoryRow) -> Content:
        session, words = line.fold[0], self.words
        if len(line.fold) == 1:
            dates = overview.session_dates(words, session)
            return styled.line((overview.session_title(words, session), "heading"), (f"  {dates}", "dim"))
        if len(line.fold) == 2:
            chapter = line.fold[1]
            moments = line.moments if self.app.secrets else [m for m in words.chapter(chapter) if m.session == session]
            return styled.prose(chronicle_of(words.game).chapter_title(chapter, moments, words), "strong")
        return styled.line((f"Scene {line.fold[2]}", "accent"))

    def _sentence(self, line: HistoryRow, width: int = 0) -> Content:
        moment = line.moment
        assert moment and self.outline
        if line.undone:
            return styled.line(("undone: ", "warn"), (moment.line, "spent"))
        told = self.record.told(moment)
        flags = {"★": moment.pinned, "left out": moment.omitted, "overruled": moment.overruled, "struck": moment.struck}
        flags |= {"secret": moment.secret and self.app.secrets, "edited": moment.edited, "added later": moment.late}
        marks = "".join(f"{flag} " if flag == "★" else f"({flag}) " for flag, on in flags.items() if on)
        style = "secret" if moment.secret else "heading" if moment.weight == HIGHLIGHT else ""
        counts = f"  {told.counts}" if told.counts and (self.outline.level == len(LEVELS) - 1 or not told.story) else ""
        cramped = 0 < width < len(marks + told.story) and not moment.text
        brief = next(filter(None, (event.brief(self.words) for event in moment.events)), "") if cramped else ""
        return styled.line((marks, "warn"), (brief or told.story, style), (counts, "aside"))

    def _row(self, line: HistoryRow, width: int) -> Content:
        assert self.outline
        if self.campaign_closed:
            return styled.line()
        indent = "  " * line.depth
        if line.moment:
            number = styled.line((f" {line.moment.number}", "dim"))
            sentence = self._sentence(line, width - len(indent) - number.cell_length)
            return styled.spread(styled.line(indent, sentence), number, width)
        opened = self.outline.is_open(line.fold)
        title = styled.line(indent, ("▾ " if opened else "▸ ", "dim"), self._title(line))
        more = styled.line((" d", "heading"), (f" shows {line.routine} more", "dim"))
        return styled.spread(title, more, width) if opened and line.routine else title

    def _filters(self, width: int, height: int) -> list[Content]:
        outline = self.outline
        if not outline:
            return []
        settings = (
            ("d", "Detail", LEVELS[outline.level], "detail"),
            ("w", "Who", styled.cut(self.words.name(outline.who), 14) if outline.who else ANY, "filter('who')"),
            ("k", "Kind", outline.topic or ANY, "filter('topic')"),
            ("s", "Session", ANY if outline.session is None else str(outline.session), "filter('session')"),
            ("u", "Undone", "shown" if outline.undone else "no", "undone"),
        )
        bar = []
        for key, label, value, action in settings:
            style = "" if value == ANY else "strong"
            setting = styled.line((f" {key} ", "heading"), (f"{label} ", "dim"), (f"{value} ", style))
            bar.append(setting.stylize(f"!do {action}"))
        return [styled.line(*bar)]

    def _detail(self, width: int, height: int) -> list[Content]:
        line = self.rows.current
        if not line or not line.moment:
            empty = "Nothing passes these filters. Press x to clear them."
            hint = "Enter or → unfolds, and ← folds." if line else empty
            return [styled.rule("", width), styled.line((f" {hint}", "aside"))]
        moment, game = line.moment, self.record.game
        marks = dict.fromkeys(filter(None, (game.mark(e.cites()) for e in moment.events if not isinstance(e, Counted))))
        chapter = f"{capital(game.chapter)} {moment.chapter}" if moment.chapter else ""
        where = filter(None, (f"Entry {moment.number}", chapter, *marks))
        in_the_row = self.outline and self.outline.level == len(LEVELS) - 1
        counts = "" if line.undone or in_the_row else self.record.told(moment).counts
        rows = styled.wrap(styled.line(self._sentence(line), (f"  {counts}", "aside")), width - 1, " ")
        return [styled.rule(" " + " · ".join(where), width, "dim"), *styled.clipped(rows, height - 1, width)]
