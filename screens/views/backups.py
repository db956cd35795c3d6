"""A campaign's backups: what each holds, taking and restoring them, and checking the file."""

from collections.abc import Callable
from pathlib import Path

from textual.binding import Binding
from textual.content import Content

from campaign.document.blocks import Details, Page, Para, filled_rows
from campaign.manage import restore, salvage
from campaign.safety import backups, check
from campaign.safety.backups import Backup
from rules.base.refusal import Refusal
from rules.base.text import counted
from rules.parse.dates import long_date
from screens.base.dialog import confirm
from screens.base.list_and_page import ListAndPage
from screens.draw.styled import line


class BackupsScreen(ListAndPage[Backup]):
    heading = "Backups"
    empty = "There is no backup yet. One is taken as each session starts and ends, and b takes one now."
    BINDINGS = [
        Binding("enter", "restore", "Restore"),
        Binding("b", "take", "Back up now"),
        Binding("c", "check", "Check"),
        Binding("r", "rebuild", "Rebuild"),
        Binding("s", "salvage", "Salvage"),
    ]

    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.given = path

    @property
    def path(self) -> Path:
        return self.given or self.app.campaign.path

    def items(self) -> list[Backup]:
        return backups.listed(self.path)

    def row(self, item: Backup, width: int) -> Content:
        return line(
            f"{item.taken:%Y-%m-%d} ", (item.reason, "dim"), (f" {item.taken:%H:%M}" if width > 34 else "", "dim")
        )

    def page(self, item: Backup) -> Page:
        card = restore.holds(item)
        rows = filled_rows(
            ("Holds", "" if card.problem else f"{counted(card.sessions, 'session')}, {counted(card.entries, 'entry')}"),
            ("Last played", card.last and long_date(card.last)),
            ("Standing", card.standing),
            ("Problem", card.problem),
        )
        taken = f"Taken {long_date(item.taken.date().isoformat())} at {item.taken:%H:%M}, {item.reason}"
        aside = Para("Restoring keeps what it replaces, as one more backup.", "aside")
        return Page(card.name, taken, [Details(rows), aside])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "restore" or bool(self.rows.items)

    def on_chosen(self) -> None:
        self.action_restore()

    def action_restore(self) -> None:
        if backup := self.rows.current:
            why = "what it replaces is kept as a backup"
            self.app.push_screen(confirm("Restore this backup?", "Restore", why, lambda: self._restore(backup)))

    def action_take(self) -> None:
        self._slowly(lambda path: f"Backed up, and verified: {backups.take(path).path}")

    def action_check(self) -> None:
        self._slowly(lambda path: " ".join(check.check(path)) or "The file is sound, and agrees with its log.")

    def action_rebuild(self) -> None:
        def rebuild(path: Path) -> str:
            check.rebuild(path)
            return "The index and snapshots are rebuilt from the log."

        self._slowly(rebuild)

    def action_salvage(self) -> None:
        def save(path: Path) -> str:
            saved = salvage.salvage(path)
            return f"Saved {counted(saved.saved, 'entry')} as {saved.path.name}; {saved.lost} could not be read."

        self._slowly(save)

    def _restore(self, backup: Backup) -> None:
        app, path = self.app, self.path
        app.clear_screens()
        if app.attempt(lambda: restore.restore(path, backup.path)):
            app.tell("Restored. What it replaced is among the backups.")
        if not app.open(path):
            app.close()

    def _slowly(self, job: Callable[[Path], str]) -> None:
        app, path = self.app, self.path

        def work() -> None:
            try:
                app.call_from_thread(app.tell, job(path))
            except Refusal as refusal:
                app.call_from_thread(app.tell, refusal.message, trouble=True)
            app.call_from_thread(app.redraw)

        app.run_worker(work, thread=True)
