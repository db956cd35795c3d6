"""Saving a recap or an export. The work runs in a thread, shows its progress, and can be cancelled."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_documents_path
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Label, ProgressBar, Select

from campaign.campaign import Campaign
from campaign.disk.paths import _expanded
from campaign.errors import Exists
from campaign.export import clipboard, jobs
from campaign.pages import _outdated
from rules.base.refusal import Choice, Refusal
from screens.base.app import GmApp
from screens.base.dialog import LIST_KEYS, Dialog, PickDialog, confirm, problem_rows
from screens.draw import styled
from screens.widgets.canvas import Canvas
from screens.widgets.field import Field


class Setting(NamedTuple):
    field: str  # of the job
    label: str


SETTINGS = (
    Setting("what", "What"),
    Setting("format", "Format"),
    Setting("gm", "For"),
    Setting("paper", "Paper"),
    Setting("", "Save as"),
)
_CALLED = {"recap": "a session's recap", "book": "the whole campaign", "roll": "the roll", "crib": "a one-page crib"}
_CALLED |= {"sheet": "the setting's sheet", "sheets": "character sheets", "standings": "standings by session"}


class _Option(Select[Any], inherit_bindings=False):
    """Only Space or a click opens its list: Enter saves, and the arrows are the dialog's."""

    BINDINGS = [Binding("space", "show_overlay")]


class ExportDialog(Dialog):
    heading = "Export"
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("enter", "save", "Save"),
        Binding("right", "change(1)", "Change"),
        Binding("left", "change(-1)"),
        Binding("tab", "where", "Where to"),
        Binding("escape", "close", "Cancel"),
        *LIST_KEYS[:2],
    ]

    def __init__(self, what: str = "book", session: int = 0) -> None:
        super().__init__()
        paper = self.app.preferences.paper if self.app.preferences.paper in jobs.PAPERS else jobs.PAPERS[0]
        self.job = jobs.Job(what, jobs.FORMATS[what][0], self.app.secrets, session, paper=paper)
        self.selects = {
            field: _Option(self._options(field), allow_blank=False, value=getattr(self.job, field), compact=True)
            for field, _ in SETTINGS
            if field
        }
        self.field, self.suggested = Field(), ""
        self.field.select_on_focus = True
        self.bar = ProgressBar(1, show_eta=False)
        self.done: float | None = None  # how far a running export has got
        self.cancelled = False
        self._outdated = ""  # a warning of rewriting that the export would leave out

    def body(self) -> Iterable[Widget]:
        for field, label in SETTINGS:
            yield Horizontal(Label(label), self.selects.get(field, self.field))
        yield Canvas(self._status, "problem")
        yield self.bar

    def on_mount(self) -> None:
        self.set_focus(self.selects["what" if self.job.what == "book" else "format"])  # the rest are chosen already
        self._suggest()
        self.set_interval(0.1, self.repaint)

    def on_unmount(self) -> None:
        self.cancelled = True

    def on_select_changed(self) -> None:
        """Brings the job, and the choices that depend on others, into line with what is selected."""
        chosen: dict[str, Any] = {field: select.value for field, select in self.selects.items()}
        if chosen["format"] not in (formats := jobs.FORMATS[chosen["what"]]):
            chosen["format"] = formats[0]
        before, self.job = self.job, replace(self.job, **chosen)
        if self.job != before:
            for field in ("format", "gm"):
                select = self.selects[field]
                select.set_options(self._options(field))
                select.value = chosen[field]
                select.mutate_reactive(Select.value)  # type: ignore[misc]  # the same value may have a new label
            self._suggest()

    def repaint(self) -> None:
        self.selects["paper"].set_class(self.job.format != "pdf", "unused")
        self.bar.visible, self.bar.progress = self.done is not None, self.done or 0
        super().repaint()

    def action_move(self, step: int) -> None:
        self.focus_next() if step > 0 else self.focus_previous()

    def action_where(self) -> None:
        self.set_focus(self.selects["what"] if self.focused is self.field else self.field)

    def action_change(self, step: int) -> None:
        for field, select in self.selects.items():
            if select is self.focused and self.done is None:
                values = [value for _, value in self._options(field)]
                select.value = values[(values.index(select.value) + step) % len(values)]
                self.on_select_changed()

    def action_save(self, over: bool = False) -> None:
        if self.done is None:
            self.done, self.problem = 0, ""
            self.app.run_worker(partial(self._write, self.app, self.job, self.field.value.strip(), over), thread=True)

    def _write(self, app: GmApp, job: jobs.Job, where: str, over: bool) -> None:
        """In a thread, which may start after the dialog has closed and lost its app."""

        def progress(done: int, total: int) -> None:
            if self.cancelled:
                raise jobs.Cancelled
            self.done = done / max(total, 1)

        try:
            if not where:
                raise Refusal("Say where it goes: press Tab, and type a file's name.")
            with Campaign.open(app.campaign.path) as campaign:
                path = _place(where)
                if _is_folder(path) and not jobs.makes_folder(job):
                    path /= jobs.default_name(campaign, job)
                warnings = jobs.write(campaign, job, path, replace=over, progress=progress)
        except jobs.Cancelled:
            return
        except Refusal as refusal:
            app.call_from_thread(self._refused, refusal)
        else:
            app.saved_in = str(path.parent)
            said = " ".join([f"Saved as {path}.", *warnings])
            app.call_from_thread(self.then, lambda: app.tell(said, trouble=bool(warnings)))

    def _refused(self, refusal: Refusal) -> None:
        self.done, self.problem = None, "" if isinstance(refusal, Exists) else refusal.message
        self.repaint()
        if isinstance(refusal, Exists) and self.is_active:
            name = Path(self.field.value).name
            self.app.push_screen(
                confirm(f"{name} is there already", "Replace", "write over it", lambda: self.action_save(True))
            )

    def _options(self, field: str) -> list[tuple[str, Any]]:
        if field == "gm":
            gm = "the GM, with secrets"
            return [(gm if self.job.format in jobs.COMPLETE else "the players", False), (gm, True)]
        values = {"what": tuple(jobs.FORMATS), "format": jobs.FORMATS[self.job.what], "paper": jobs.PAPERS}[field]
        return [(_CALLED.get(value, value), value) for value in values]

    def _suggest(self) -> None:
        """Follows the choices with a file name, until the GM types one."""
        self.problem = self._outdated = ""
        folder = Path(self.app.preferences.export_folder or self.app.saved_in or _usual_folder())
        try:
            name = str(folder / jobs.default_name(self.app.campaign, self.job))
            held = _outdated.layouts(self.app.campaign.reader(), jobs._sessions_told(self.app.campaign, self.job))
            self._outdated = f"{_outdated.notice(held)} The Recap screen shows both." if held else ""
        except Refusal as refusal:
            self.problem = refusal.message
        else:
            if self.field.value == self.suggested:
                self.field.put(name)
                self.suggested = self.field.value
        self.repaint()

    def _status(self, width: int, height: int) -> list[Content]:
        place = _place(self.field.value)
        folder = place if _is_folder(place) else place.parent
        warning = styled.wrap((self._outdated, "warn"), width, ("! ", "warn")) if self._outdated else []
        return problem_rows(self.problem, width) or warning or [styled.fit((f" in {folder}", "dim"), width)]


def _usual_folder() -> Path:
    """Where the app was started, unless that is its own clone, as it is for whoever follows the README."""
    if _place(".") != Path(__file__).parents[2]:
        return Path()
    return next(filter(_is_folder, (user_documents_path(), _place("~"))), Path())


def _place(typed: str) -> Path:
    return _expanded(typed).absolute()


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on a name that is too long)


def copy_out(app: GmApp, parts: list[str], at: int = 0) -> None:
    """One part at a time. Without a clipboard tool the terminal is asked, which can't say whether it obeyed."""
    if clipboard.copy(parts[at]):
        said = "Copied."
    else:
        app.copy_to_clipboard(parts[at])
        said = "Sent to the terminal's clipboard. If nothing pastes, press s and save a file instead."
    app.tell(said)
    if at + 1 < len(parts):
        following = [Choice(f"Copy part {at + 2} of {len(parts)}", "once you have pasted this one")]
        app.push_screen(PickDialog(f"Part {at + 1} is copied", following, lambda _: copy_out(app, parts, at + 1)))
