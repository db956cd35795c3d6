"""Importing old notes: pick them, look over what each file becomes, change that, and bring them in."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget
from textual.widgets import ProgressBar

from campaign.imports._notes import files, reading, record, wording
from campaign.imports._notes.plan import SKIPPED, UNCHANGED, Choices, Item, Plan, Planner
from campaign.imports._notes.text import dates
from campaign.imports._notes.text.vocabulary import KINDS, without_id
from campaign.manage import library
from campaign.progress import Progress
from rules.base.refusal import Choice, Refusal
from rules.base.text import capital, clean
from rules.games import GAMES
from screens.base.app import GmApp
from screens.base.dialog import AskDialog, PickDialog, problem_rows
from screens.base.screen import BaseScreen
from screens.dialogs._file_picker import FilePicker
from screens.draw import styled
from screens.widgets.rows import Rows, headed

Left = tuple[str, str]  # a file that is no note, and why it is skipped
_GROUPS = dict(zip(KINDS, ("Sessions", "People", "Places", "Factions", "Lore"), strict=True))
_ON_A_NOTE = ("kind", "secret", "skip")


class _Cancelled(Exception):
    """The GM left the screen while it was working."""


def offer(app: GmApp) -> None:
    heading = "Import notes: pick a folder, a .zip or one long document"
    app.push_screen(FilePicker(heading, lambda path: app.push_screen(ImportScreen(path)), files.SUFFIXES, folders=True))


class ImportScreen(BaseScreen):
    heading = "Import notes"
    DEFAULT_CSS = """
    ImportScreen #summary { height: 3; }
    ImportScreen #about { height: 4; }
    ImportScreen ProgressBar { padding: 0 1; width: 100%; }
    ImportScreen Bar { width: 1fr; }
    """
    BINDINGS = [
        Binding("i", "start", "Import"),
        Binding("k", "kind", "Kind"),
        Binding("s", "secret", "Secret"),
        Binding("x", "skip", "Skip"),
        Binding("d", "dates", "Dates"),
        Binding("c", "campaign", "Campaign"),
        Binding("g", "game", "Game"),
        Binding("escape", "back", "Cancel"),
    ]

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.choices, self.problem = path, Choices(), ""
        self.rows: Rows[Item | Left] = Rows(self._row)
        self.progress = ProgressBar(1, show_eta=False)
        self.plan: Plan | None = None
        self.target = record.Target("", None)
        self._done, self._cancelled, self._summary_text = 0.0, False, ""

    def body(self) -> Iterable[Widget]:
        return self.canvas(self._summary, "summary"), self.rows, self.canvas(self._about, "about"), self.progress

    def on_mount(self) -> None:
        if self.app.is_open:
            campaign = self.app.campaign
            self.target = record.Target(campaign.state.name, campaign.path, campaign.game.key)
        self.set_interval(0.1, lambda: self.progress.update(progress=self._done))
        self._work("Reading", self._read)

    def on_unmount(self) -> None:
        self._cancelled = True

    def on_moved(self) -> None:
        self.repaint()

    def on_chosen(self) -> None:
        if self.check_action("kind", ()):
            self.action_kind()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        able = {
            "start": bool(self.plan and self.plan.written),
            "dates": bool(self.plan and self.plan.has_ambiguous_dates),
            "campaign": not self.app.is_open,
            "game": not self.target.path,
        } | dict.fromkeys(_ON_A_NOTE, isinstance(self.rows.current, Item))
        return action not in able or (able[action] and self.plan is not None and not self.busy)

    def action_back(self) -> None:
        self._cancelled = True
        super().action_back()

    def action_kind(self) -> None:
        def file(path: str, choice: Choice) -> None:
            self.choices.kinds[path] = choice.word
            self._replan()

        if isinstance(item := self.rows.current, Item):
            name, choices = without_id(item.note.path).rpartition("/")[2], list(map(Choice, KINDS))
            self.app.push_screen(PickDialog(f"What is {name}?", choices, partial(file, item.note.path)))

    def action_secret(self) -> None:
        if isinstance(item := self.rows.current, Item):
            self.choices.secret[item.note.path] = not item.why_secret
            self._replan()

    def action_skip(self) -> None:
        if isinstance(item := self.rows.current, Item):
            self.choices.skip ^= {item.note.path}
            self._replan()

    def action_dates(self) -> None:
        if self.plan:
            self.choices.dates = dates.MONTH_FIRST if self.plan.order == dates.DAY_FIRST else dates.DAY_FIRST
            self._replan()

    def action_campaign(self) -> None:
        def aim(name: str) -> None:
            self.target = record.target(name)
            if self.plan:
                self.plan.planner.earlier = record.held_by(self.target)
            self._replan()

        prompt = "Give a new name, or that of a campaign to add to."
        self.app.push_screen(AskDialog("Import into", prompt, aim, self.target.name))

    def action_game(self) -> None:
        def pick(choice: Choice) -> None:
            self.target = self.target._replace(game=choice.word)
            self._replan()

        self.app.push_screen(PickDialog("Which game?", [Choice(*each) for each in GAMES.items()], pick))

    def action_start(self) -> None:
        if self.plan:
            self._work("Importing", partial(self._import, self.app, self.plan.planner))

    def _work(self, doing: str, job: Callable[[Progress], Callable[[], object]]) -> None:
        """The job runs in a thread, and gives what to do on the screen afterwards."""
        app = self.app

        def progress(done: int, total: int) -> None:
            if self._cancelled:
                raise _Cancelled
            self._done = done / max(total, 1)

        def run() -> None:
            try:
                then = job(progress)
            except _Cancelled:
                return
            except Refusal as refusal:
                then = partial(setattr, self, "problem", refusal.message)
            app.call_from_thread(self._worked, then)

        self.busy, self.problem, self._done, self.progress.display = doing, "", 0, True
        self.repaint()
        app.run_worker(run, thread=True, group="import")

    def _worked(self, then: Callable[[], object]) -> None:
        self.busy, self.progress.display = "", False
        then()
        self.repaint()

    def _read(self, progress: Progress) -> Callable[[], object]:
        source = reading.read(self.path, progress)
        if not self.target.path:
            self.target = record.target(library.free_name(without_id(source.name)[:100] or "Old notes"))
        self.plan = Planner(source, record.held_by(self.target)).plan(self.choices)
        return self._replan

    def _import(self, app: GmApp, planner: Planner, progress: Progress) -> Callable[[], object]:
        listed = self.plan.skipped if self.plan else {}
        path, plan = record.record(planner, self.choices, self.target, progress)
        failed = "".join(f" Skipped {name}: {why}." for name, why in plan.skipped.items() if name not in listed)

        def show() -> None:
            if self._cancelled or app.open(path):
                app.tell(f"Imported {wording.made(plan)}. One undo takes it all back.{failed}", trouble=bool(failed))
            if not self._cancelled and app.is_open:
                app.action_go("recap" if plan.counts()["session"] else "roster")

        return show

    def _replan(self) -> None:
        """The cursor stays on its note, wherever that now stands."""
        if not self.plan or self._cancelled:
            return
        here, plan = self.rows.current, self.plan.planner.plan(self.choices)
        groups: dict[str, list[Item | Left]] = {title: [] for title in _GROUPS.values()}
        for item in plan.items:
            groups[_GROUPS[item.kind]].append(item)
        items = headed(groups | {"Skipped": list(plan.skipped.items())})
        note = here.note if isinstance(here, Item) else None
        self.plan, target = plan, self.target
        into = target.name if target.path else f"{target.name}, a new {target.game} campaign"
        left = f" Files: {left}." if (left := wording.left(plan)) else ""
        self._summary_text = f"{capital(wording.made(plan))} for {into}.{left}"
        self.rows.fill(items, next((n for n, e in enumerate(items) if isinstance(e, Item) and e.note is note), None))
        self.repaint()

    def _summary(self, width: int, height: int) -> list[Content]:
        if self.problem:
            return [styled.line(" ", row) for row in problem_rows(self.problem, width - 2)]
        rows = styled.wrap(self._summary_text or f"Reading {clean(self.path.name)}…", width - 2)
        for remark in self.plan.remarks if self.plan else ():
            rows += styled.wrap((remark, "warn"), width - 2, ("! ", "warn"))
        return [styled.line(" ", row) for row in styled.clipped(rows, height, width - 2)]

    def _row(self, item: Item | Left, width: int) -> Content:
        if not isinstance(item, Item):
            return styled.line(styled.fit((without_id(item[0]), "dim"), width // 2), " ", (item[1], "dim"))
        idle = item.status in (SKIPPED, UNCHANGED)
        secrecy = wording.secrecy(item)
        mark = (item.status, "dim") if idle else (secrecy, "dim" if secrecy == "public" else "secret")
        made = (wording.becomes(item), "dim") if idle else wording.becomes(item)
        room = (width - 13) * 3 // 5
        path = without_id(item.note.path)
        path = path if len(path) <= width - 14 - room else "…" + path[-(width - 15 - room) :]
        return styled.line(styled.fit(made, room), " ", styled.fit(mark, 12), " ", (path, "dim"))

    def _about(self, width: int, height: int) -> list[Content]:
        item = self.rows.current
        if not self.plan or item is None:
            return []
        if isinstance(item, Item):
            path, said = item.note.path, "; ".join(wording.details(self.plan, item)) or "the players may read it"
        else:
            path, said = item[0], f"skipped: {item[1]}"
        rows = [styled.rule("", width - 2), styled.fit((without_id(path), "strong"), width - 2)]
        rows += styled.wrap(f"{capital(said)}.", width - 2)
        return [styled.line(" ", row) for row in styled.clipped(rows, height, width - 2)]
