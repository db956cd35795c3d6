"""Keeping, sharing and loading presets."""

from collections.abc import Iterable
from pathlib import Path

from textual.binding import Binding
from textual.widget import Widget

from campaign.disk import files
from campaign.document.blocks import Block, Items, Page, Para
from campaign.errors import Exists
from campaign.imports import _presets
from campaign.read.secrecy import SECRET
from rules.base.refusal import Choice, Refusal
from rules.base.text import counted
from screens.base.app import GmApp
from screens.base.dialog import AskDialog, Dialog, PickDialog
from screens.dialogs._file_picker import FilePicker
from screens.dialogs.export import _place, _usual_folder
from screens.widgets.page import PageView


def blocks(app: GmApp, preset: _presets.Preset) -> list[Block]:
    """What it would add to this campaign."""
    try:
        added = _presets.additions(app.campaign, preset)
    except Refusal as refusal:
        return [Para(refusal.message.replace("`", ""))]
    about = [Para(preset.about)] if preset.about else []
    if not added:
        return [*about, Para("This campaign has all that it holds.")]
    return [*about, Para("It adds these, as one step that undo takes back:", "aside"), Items(listed(app, added))]


def listed(app: GmApp, added: list[_presets.Addition]) -> list[str]:
    return [SECRET if each.secret and not app.secrets else each.line for each in added]


def load(app: GmApp, preset: _presets.Preset) -> None:
    added = _presets.additions(app.campaign, preset)
    app.record(_presets.loading_line(added))
    app.tell(f"{preset.name} is loaded: {counted(len(added), 'line')}.")


class LoadDialog(Dialog):
    DEFAULT_CLASSES = "large"
    BINDINGS = [Binding("enter", "load", "Load it", priority=True)]

    def __init__(self, preset: _presets.Preset) -> None:
        super().__init__()
        self.heading, self.preset, self.view = "Load a preset", preset, PageView()

    def body(self) -> Iterable[Widget]:
        return self.view, self.problem_line()

    def on_mount(self) -> None:
        self.secrets_changed()

    def secrets_changed(self) -> None:
        self.view.show(Page(self.preset.name, "", blocks(self.app, self.preset)))

    def action_load(self) -> None:
        self.finish(lambda: load(self.app, self.preset))


def pick_file(app: GmApp) -> None:
    def picked(path: Path) -> None:
        preset = _presets.read(path)
        _presets.additions(app.campaign, preset)  # one that is refused is not offered for loading
        app.push_screen(LoadDialog(preset))

    app.push_screen(FilePicker("Load a preset", picked, [".txt"]))


def keep(app: GmApp) -> None:
    def named(name: str) -> None:
        draft = _presets.keep(app.shelf, app.campaign, name)
        app.tell(f"{draft.preset.name} is on your shelf. {_presets.left_out_notice(draft)}")
        app.redraw()

    app.push_screen(AskDialog("A new preset", "What is it called? One of the same name is replaced.", named))


def share(app: GmApp) -> None:
    """Asks about the secret ones first."""
    if not _presets.of(app.campaign, app.campaign.state.name, secrets=False).secrets:
        return _ask_where(app, secrets=False)
    ways = [
        Choice("Leave them out", "safe for a player to read"),
        Choice("Put them in", "whoever has the file sees them"),
    ]
    heading = "Some trackers or house rules are secret"
    app.push_screen(PickDialog(heading, ways, lambda way: _ask_where(app, secrets=way == ways[1])))


def _ask_where(app: GmApp, *, secrets: bool) -> None:
    draft = _presets.of(app.campaign, app.campaign.state.name, secrets=secrets)
    folder = _place(str(app.preferences.export_folder or app.saved_in or _usual_folder()))
    warned: set[Path] = set()

    def save(typed: str) -> None:
        path = _place(typed) if typed.startswith("~") else folder / typed
        try:
            _presets.write(draft.preset, path, replace=path in warned)
        except Exists:
            warned.add(path)
            raise Refusal(f"{path.name} exists. Give another name, or press Enter again to replace it.") from None
        app.tell(f"Saved to {path}. {_presets.left_out_notice(draft)}")

    usual = folder / (files.safe_name(draft.preset.name) + _presets.SUFFIX)
    app.push_screen(AskDialog("Save a preset to a file", "Where? Another GM can load this file.", save, str(usual)))
