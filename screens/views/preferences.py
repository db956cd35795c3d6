"""Preferences: the look, the helpers, the folders and the keys."""

from collections.abc import Iterable
from string import ascii_lowercase
from typing import NamedTuple

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from campaign.disk.paths import _expanded
from rules.base.refusal import Refusal
from screens.base.actions import BY_ID, Action, _offered, key_name
from screens.base.dialog import AskDialog
from screens.base.screen import BaseScreen
from screens.draw import styled
from screens.widgets.page import MEASURE
from screens.widgets.rows import Rows


class Setting(NamedTuple):
    id: str
    label: str
    help: str
    values: tuple[object, ...] = ()  # none for a folder


SETTINGS = (
    Setting("theme", "Theme", "Dark or light", ("dark", "light")),
    Setting("odds", "Odds", "Exact odds on the board", (True, False)),
    Setting("warnings", "Warnings", "What a good GM would point out", (True, False)),
    Setting("paper", "Paper", "For PDF", ("a4", "letter")),
    Setting("backup_folder", "Backup folder", "Empty keeps them in the library"),
    Setting("export_folder", "Export folder", "Empty uses where you started, or Documents"),
)
# A terminal sends the first four as Tab, Enter and Backspace, and the entry line edits with the rest.
_TAKEN = "himj" + "acdekuvwx"
_KEYS = (
    *(f"ctrl+{letter}" for letter in ascii_lowercase if letter not in _TAKEN),
    *(f"{held}f{number}" for held in ("", "shift+", "ctrl+") for number in range(1, 13)),
    *(f"alt+{character}" for character in ascii_lowercase + "0123456789"),
)
_NEVER_SENT = {
    *("alt+b", "alt+f"),  # arrive as Ctrl+Left and Ctrl+Right
    *(f"alt+{digit}" for digit in range(10)),  # arrive as symbols
    *("shift+f3", "ctrl+f3"),  # arrive as reports of the cursor's position
    "f11",  # the terminal keeps it for its full screen
}


class PreferencesScreen(BaseScreen):
    heading = "Preferences"
    BINDINGS = [Binding("enter", "change", "Change")]

    def __init__(self) -> None:
        super().__init__()
        self.rows: Rows[Setting | Action] = Rows(self._row)
        self.rows.measure = MEASURE

    def body(self) -> Iterable[Widget]:
        yield self.rows

    def fill(self) -> None:
        settings = (each for each in SETTINGS if each.id != "odds" or self.app._has_dice)
        self.rows.fill(["Settings", *settings, "Keys", *_offered(self.app._has_dice)])

    def on_chosen(self) -> None:
        self.action_change()

    def action_change(self) -> None:
        item, app = self.rows.current, self.app
        if isinstance(item, Action):
            prompt = "Name a key, such as ctrl+r or shift+f5. Leave it empty for the usual one."
            app.push_screen(AskDialog(item.label, prompt, lambda key: self._remap(item, key), app.key_for(item.id)))
        elif item and item.values:
            other = next(value for value in item.values if value != getattr(app.preferences, item.id))
            app.attempt(lambda: app.prefer(**{item.id: other}))
        elif item:
            now = getattr(app.preferences, item.id)
            app.push_screen(AskDialog(item.label, f"{item.help}.", lambda folder: self._move(item, folder), now))

    def _move(self, setting: Setting, typed: str) -> None:
        try:
            folder = _expanded(typed).absolute()
            found = folder.is_dir()
        except (OSError, RuntimeError):
            found = False
        if typed and not found:
            raise Refusal(f"There is no folder {typed}. Make it first, or leave this empty.")
        self.app.prefer(**{setting.id: str(folder) if typed else ""})

    def _remap(self, action: Action, typed: str) -> None:
        key = typed.lower().replace("^", "ctrl+").replace(" ", "").replace("-", "+") or action.key
        if typed and (key not in _KEYS or key in _NEVER_SENT):
            used = set(map(self.app.key_for, BY_ID))
            free = [each for each in _KEYS if each not in used and each not in _NEVER_SENT]
            cause = (
                "never reaches the app in most terminals" if key in _KEYS else "is needed for typing, or isn't a key"
            )
            raise Refusal(f"{typed} {cause}. Try {', '.join(free[:3])} or {free[3]}.")
        if taken := next((each for each in BY_ID if key and each != action.id and self.app.key_for(each) == key), ""):
            raise Refusal(f"{key} is the key for {BY_ID[taken].label}. Change that one first, or pick another.")
        keys = self.app.preferences.keys | {action.id: key}
        self.app.prefer(keys={name: each for name, each in keys.items() if name in BY_ID and each != BY_ID[name].key})

    def _row(self, item: Setting | Action, width: int) -> Content:
        if isinstance(item, Action):
            item = item._replace(label=self.app.label_for(item.id))
            value = key_name(self.app.key_for(item.id)) or "—"
        else:
            kept = getattr(self.app.preferences, item.id)
            value = ("on" if kept else "off") if isinstance(kept, bool) else kept or "—"
        return styled.line(styled.fit(item.label, 23), (value.ljust(7), "heading"), " ", (item.help, "dim"))
