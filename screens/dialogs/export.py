"""Saving a recap or an export. The work runs in a thread, shows its progress, and can be cancelled."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_documents_path
from textual.binding import Binding
from textual.widget import Widget

from campaign.campaign import Campaign
from campaign.errors import Exists
from campaign.export import clipboard, jobs
from rules.base.refusal import Choice, Refusal
from screens.base.app import GmApp
from screens.base.dialog import STEERING, Dialog, PickDialog, confirm, problem_rows
from screens.draw import styled
from screens.draw.text import Text
from screens.widgets.canvas import Canvas
from screens.widgets.field import Field
from screens.widgets.rows import Rows


class Setting(NamedTuple):
    field: str  # of the job
    label: str


SETTINGS = (
    Setting("what", "What"),
    Setting("format", "Format"),
    Setting("gm", "For"),
    Setting("paper", "Paper"),
    Setting("", "Save"),
)
_CALLED = {
    "recap": "a session's recap",
    "book": "the whole campaign",
    "roll": "the roll",
    "sheet": "the setting's sheet",
}
_CALLED |= {"sheets": "character sheets", "crib": "a one-page crib", "standings": "standings by session"}


class ExportDialog(Dialog):
    heading = "Export"
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        Binding("enter", "save", "Save", priority=True),
        Binding("right,space", "change(1)", "Change"),
        Binding("left", "change(-1)"),
        Binding("tab", "app.focus_next", "Where to"),
        Binding("escape", "close", "Cancel"),
        *STEERING,
    ]

    def __init__(self, what: str = "book", session: int = 0) -> None:
        super().__init__()
        self.job = jobs.Job(what, jobs.FORMATS[what][0], self.app.secrets, session, paper=self.app.preferences.paper)
        self.rows: Rows[Setting] = Rows(self._row, one_click=True)
        self.field, self.suggested = Field(), ""
        self.field.select_on_focus = True
        self.done: float | None = None  # how far a running export has got
        self.cancelled = False

    def body(self) -> Iterable[Widget]:
        return self.rows, self.field, Canvas(self._status, "problem")

    def on_mount(self) -> None:
        self.rows.fill(SETTINGS, int(self.job.what != "book"))  # anything else was chosen on the way here
        self._suggest()
        self.set_interval(0.1, self.repaint)

    def on_unmount(self) -> None:
        self.cancelled = True

    def on_chosen(self) -> None:
        self.action_change(1) if self.rows.current and self.rows.current.field else self.action_save()

    def action_steer(self, step: int) -> None:
        self.rows.focus()
        self.rows.action_move(step)

    def action_change(self, step: int) -> None:
        field = self.rows.current.field if self.rows.current else ""
        if not field or self.done is not None:
            return
        values = self._values(field)
        at = values.index(getattr(self.job, field)) if getattr(self.job, field) in values else 0
        self.job = replace(self.job, **{field: values[(at + step) % len(values)]})  # type: ignore[arg-type]
        if self.job.format not in jobs.FORMATS[self.job.what]:
            self.job = replace(self.job, format=jobs.FORMATS[self.job.what][0])
        self.rows.refresh()
        self._suggest()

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
            app.call_from_thread(
                self.then, lambda: app.tell(" ".join([f"Saved as {path}.", *warnings]), trouble=bool(warnings))
            )

    def _refused(self, refusal: Refusal) -> None:
        self.done, self.problem = None, "" if isinstance(refusal, Exists) else refusal.message
        self.repaint()
        if isinstance(refusal, Exists) and self.is_active:
            name = Path(self.field.value).name
            self.app.push_screen(
                confirm(f"{name} is there already", "Replace", "write over it", lambda: self.action_save(True))
            )

    def _values(self, field: str) -> Sequence[object]:
        values: dict[str, Sequence[object]] = {"what": list(jobs.FORMATS), "format": jobs.FORMATS[self.job.what]}
        return (values | {"gm": (False, True), "paper": jobs.PAPERS})[field]

    def _suggest(self) -> None:
        """Follows the choices with a file name, until the GM types one."""
        self.problem = ""
        try:
            name = str(
                Path(self.app.preferences.export_folder or self.app.saved_in or _usual_folder())
                / jobs.default_name(self.app.campaign, self.job)
            )
        except Refusal as refusal:
            self.problem = refusal.message
        else:
            if self.field.value == self.suggested:
                self.field.put(name)
                self.suggested = self.field.value
        self.repaint()

    def _row(self, setting: Setting, width: int) -> Text:
        if not setting.field:
            return styled.line(("Save as:", "strong"))
        value = getattr(self.job, setting.field)
        if setting.field == "gm":
            value = "the GM, with secrets" if value or self.job.format in jobs.COMPLETE else "the players"
        unused = setting.field == "paper" and self.job.format != "pdf"
        return styled.line(
            styled.fit(setting.label, 9), (f"‹ {_CALLED.get(value, value)} ›", "dim" if unused else "heading")
        )

    def _status(self, width: int, height: int) -> list[Text]:
        if self.done is None:
            place = _place(self.field.value)
            folder = place if _is_folder(place) else place.parent
            return problem_rows(self.problem, width) or [styled.fit((f" in {folder}", "dim"), width)]
        filled = round(self.done * (width - 6))
        return [
            styled.line(),
            styled.line(("━" * filled, "accent"), ("─" * (width - 6 - filled), "frame"), f" {self.done:4.0%}"),
        ]


def _usual_folder() -> Path:
    """Where the app was started, unless that is its own clone, as it is for whoever follows the README."""
    if _place(".") != Path(__file__).parents[2]:
        return Path()
    return next(filter(_is_folder, (user_documents_path(), _place("~"))), Path())


def _place(typed: str) -> Path:
    return Path(os.path.expanduser(typed)).absolute()  # noqa: PTH111 (Path.expanduser raises on an unknown ~name)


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
