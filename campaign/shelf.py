"""The GM's shelf, across campaigns: preferences, recent campaigns, rule presets, and the table's own additions."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from tinydb import Query, TinyDB
from tinydb.storages import Storage

from campaign import files
from campaign.errors import Trouble, explained
from campaign.home import home

if TYPE_CHECKING:
    from tinydb.table import Table

RECENT = 20


class Preferences(msgspec.Struct, frozen=True):
    theme: str = "dark"
    odds: bool = True
    warnings: bool = True
    paper: str = "a4"
    backup_folder: str = ""
    export_folder: str = ""
    keys: dict[str, str] = {}


class Recent(msgspec.Struct):
    path: str


class Preset(msgspec.Struct):
    game: str
    name: str
    options: dict[str, str]


class Own(msgspec.Struct):
    game: str
    line: str


class _Contents(msgspec.Struct):
    preferences: dict[int, Preferences] = {}
    recent: dict[int, Recent] = {}
    presets: dict[int, Preset] = {}
    own: dict[int, Own] = {}


class WholeFile(Storage):
    """TinyDB's own storage rewrites its file in place, so a kill can leave half of it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> dict[str, dict[str, Any]] | None:
        if not self.path.exists():
            return None
        data: dict[str, dict[str, Any]] = json.loads(files.decode(self.path.read_bytes(), self.path.name))
        # A hand-edited "true" or "1" is read as what it means; anything else that is amiss raises.
        return data | dict(msgspec.to_builtins(msgspec.convert(data, _Contents, strict=False), str_keys=True))

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        files.write_whole(self.path, json.dumps(data, indent=2) + "\n", replace=True)


class Shelf:
    def __init__(self) -> None:
        self.path = home() / "shelf.json"
        self.notices: list[str] = []

    @property
    def preferences(self) -> Preferences:
        return msgspec.convert(next(iter(self._read("preferences")), {}), Preferences)

    def prefer(self, **choices: Any) -> Preferences:
        with self._writing("preferences") as table:
            table.upsert(choices, Query().noop())
        return self.preferences

    def recent(self) -> list[Path]:
        """Campaigns, the last opened first."""
        return [Path(row["path"]) for row in reversed(self._read("recent"))]

    def opened(self, path: Path) -> None:
        with self._writing("recent") as table:
            table.remove(Query().path == str(path))
            table.insert({"path": str(path)})
            table.remove(doc_ids=[row.doc_id for row in table.all()[:-RECENT]])

    def presets(self, game: str) -> dict[str, dict[str, str]]:
        return {row["name"]: row["options"] for row in self._read("presets") if row["game"] == game}

    def keep_preset(self, game: str, name: str, options: dict[str, str]) -> None:
        with self._writing("presets") as table:
            table.upsert(
                {"game": game, "name": name, "options": options}, Query().fragment({"game": game, "name": name})
            )

    def own(self, game: str) -> list[str]:
        """The lines that add the table's own material. A campaign copies what it takes into its log."""
        return [row["line"] for row in self._read("own") if row["game"] == game]

    def keep_own(self, game: str, line: str) -> None:
        with self._writing("own") as table:
            table.upsert({"game": game, "line": line}, Query().fragment({"game": game, "line": line}))

    def _read(self, table: str) -> list[Any]:
        """Needs no lock, since the file is only ever replaced whole."""
        try:
            return TinyDB(self.path, storage=WholeFile).table(table).all()
        except (ValueError, RecursionError, Trouble, msgspec.ValidationError) as error:
            self._set_aside(error)
        except OSError as error:
            self.notices.append(f"{self.path} can't be read ({error.strerror}), so the defaults are in use.")
        return []

    @contextmanager
    def _writing(self, table: str) -> Iterator["Table"]:
        from filelock import FileLock

        with explained(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(".shelf.lock"), timeout=10):
                self._read(table)  # sets a damaged file aside
                yield TinyDB(self.path, storage=WholeFile).table(table)

    def _set_aside(self, error: Exception) -> None:
        kept = self.path.with_name(f"shelf damaged {datetime.now():%Y-%m-%d %H%M%S %f}.json")
        try:
            self.path.replace(kept)
        except OSError:
            kept = self.path
        self.notices.append(
            f"The preferences file is damaged ({error}). The defaults are in use; it is kept as {kept}."
        )
