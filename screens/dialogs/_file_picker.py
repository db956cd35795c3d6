"""Picking a file or a folder."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from textual.binding import Binding
from textual.widget import Widget

from campaign.disk import _dropped
from campaign.disk.paths import _expanded
from rules.base.refusal import Choice
from rules.base.text import clean
from screens.base.dialog import PickDialog
from screens.draw import styled
from screens.widgets.canvas import Canvas

_UP, _HERE = Choice("..", "the folder above"), Choice("This folder", "pick it, with all that it holds")


class FilePicker(PickDialog):
    """Typing narrows the list, or goes to a path. The newest files come first, since one of those is usually meant."""

    BINDINGS = [Binding("enter", "pick", "Open"), Binding("ctrl+u", "up", "Folder above", priority=True)]
    _last: Path | None = None  # where the last file was picked

    def __init__(
        self, heading: str, picked: Callable[[Path], object], suffixes: Collection[str] = (), *, folders: bool = False
    ) -> None:
        """With `suffixes`, only such files are listed. With `folders`, a folder can be picked too."""
        super().__init__(heading, [], lambda choice: None)
        self.picked, self.suffixes, self.folders = picked, suffixes, folders
        self.field.placeholder = " Type to narrow the list, or type a path"
        self.folder = self._listed = FilePicker._last or Path.cwd()
        self._paths: dict[Choice, Path] = {}

    def body(self) -> Iterable[Widget]:
        where = Canvas(lambda width, _: [styled.line((clean(str(self._listed))[-width:], "dim"))])
        where.styles.height = 1
        return where, *super().body()

    def on_mount(self) -> None:
        self.call_later(self._list, self.folder)

    def on_resize(self) -> None:
        self.call_later(setattr, self.rows.styles, "height", min(self.app.size.height - 7, 24))

    def on_input_changed(self) -> None:
        above, start = os.path.split(self.field.value)
        folder = self.folder / _expanded(above)
        if folder != self._listed:
            self._list(folder)
        self.rows.narrow(start)

    def action_up(self) -> None:
        self._enter(self._listed.parent)

    def action_pick(self) -> None:
        dropped = _dropped.paths(self.field.value)
        self._take(dropped[0]) if dropped else super().action_pick()

    def on_chosen(self) -> None:
        if choice := self.rows.current:
            self._take(self._paths[choice], whole=choice == _HERE)

    def _take(self, path: Path, *, whole: bool = False) -> None:
        if path.is_dir() and not whole:
            return self._enter(path)
        FilePicker._last = path.parent
        self.then(lambda: self.picked(path))

    def _enter(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.field.put("")
        self._list(self.folder)

    def _list(self, folder: Path) -> None:
        self._listed, self._paths = folder, {_UP: folder.resolve().parent} | ({_HERE: folder} if self.folders else {})
        try:
            found = sorted(self._within(folder))
        except OSError as error:
            self.rows.offer([_UP, f"This folder can't be read: {error.strerror}."])
        else:
            self._paths |= {choice: path for _, _, choice, path in found}
            self.rows.offer([*self._paths, *([] if found else ["There is nothing to pick here."])], 1)
        self.repaint()

    def _within(self, folder: Path) -> Iterator[tuple[float, str, Choice, Path]]:
        for path in (path for path in folder.iterdir() if not path.name.startswith(".")):
            name = clean(path.name)
            with suppress(OSError, ValueError):  # a broken link, or a date that no calendar has
                if path.is_dir():
                    yield 0, name.casefold(), Choice(f"{name}/", detail=path.name), path
                elif not self.suffixes or path.suffix.lower() in self.suffixes:
                    changed = path.stat().st_mtime
                    yield (
                        -changed,
                        name,
                        Choice(name, f"{datetime.fromtimestamp(changed):%Y-%m-%d %H:%M}", path.name),
                        path,
                    )
