"""The GM's shelf, across campaigns: preferences, recent campaigns, rule presets, and the table's own additions."""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from tinydb import Query, TinyDB
from tinydb.storages import Storage
from tinydb.table import Table

from campaign.disk import files
from campaign.disk.paths import shelf_file
from campaign.errors import Trouble, explained
from rules.base.refusal import quoted
from rules.base.text import clean, fold, listing

RECENT = 20
_SPOILT = (ValueError, RecursionError, Trouble, msgspec.ValidationError)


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
    lines: list[str] = []  # those that declare its trackers and house rules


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
        raw = self.path.read_bytes()  # we write ASCII, for which start-up needn't load the decoder
        data: dict[str, dict[str, Any]] = json.loads(raw if raw.isascii() else files.decode(raw, self.path.name))
        # A hand-edited "true" or "1" is read as what it means; anything else that is amiss raises.
        read = msgspec.to_builtins(msgspec.convert(data, _Contents, strict=False), str_keys=True)
        for number, chosen in data.get("preferences", {}).items():  # what this version doesn't know is kept
            read["preferences"][number] = chosen | read["preferences"].get(number, {})
        # An editor that sorts keys puts "10" before "2".
        return data | {name: dict(sorted(rows.items(), key=lambda row: int(row[0]))) for name, rows in read.items()}

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        files.write_whole(self.path, json.dumps(data, indent=2) + "\n", replace=True)


def _keyword(typed: str) -> str:
    return fold(clean(typed)).strip(" .")


class Shelf:
    def __init__(self) -> None:
        self.path = shelf_file()
        self.notices: list[str] = []
        self._noticed: set[str] = set()  # also those that have been shown, and taken off the list

    @property
    def preferences(self) -> Preferences:
        chosen: dict[str, Any] = next(iter(self._read("preferences")), {})
        if unknown := sorted(chosen.keys() - set(Preferences.__struct_fields__)):
            known = listing(Preferences.__struct_fields__)
            self._notice(f"{self.path} has no use for {quoted(unknown[0])}. Its preferences are {known}.")
        read = msgspec.convert(chosen, Preferences)
        return msgspec.structs.replace(read, theme=_keyword(read.theme), paper=_keyword(read.paper))

    def prefer(self, **choices: Any) -> Preferences:
        msgspec.convert(choices, Preferences)  # one wrong value would spoil the whole shelf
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
        return {clean(row["name"]): row["options"] for row in self._read("presets") if row["game"] == game}

    def _preset_lines(self, game: str, name: str) -> list[str]:
        rows = (row for row in self._read("presets") if (row["game"], clean(row["name"])) == (game, name))
        return [clean(line) for row in rows for line in row["lines"]]

    def keep_preset(self, game: str, name: str, options: dict[str, str], lines: Sequence[str] = ()) -> None:
        with self._writing("presets") as table:
            table.upsert(
                {"game": game, "name": name, "options": options, "lines": list(lines)},
                Query().fragment({"game": game, "name": name}),
            )

    def own(self, game: str) -> list[str]:
        """The lines that add the table's own material. A campaign copies what it takes into its log."""
        return [clean(row["line"]) for row in self._read("own") if row["game"] == game]

    def keep_own(self, game: str, line: str) -> None:
        with self._writing("own") as table:
            table.upsert({"game": game, "line": line}, Query().fragment({"game": game, "line": line}))

    def _read(self, table: str) -> list[Any]:
        """Needs no lock, since the file is only ever replaced whole."""
        try:
            return TinyDB(self.path, storage=WholeFile).table(table).all()
        except _SPOILT as error:
            self._keep_damaged(error)
        except OSError as error:
            self._notice(f"{self.path} can't be read ({error.strerror}), so the defaults are in use.")
        return []

    @contextmanager
    def _writing(self, table: str) -> Iterator[Table]:
        from filelock import FileLock

        with explained(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(".shelf.lock"), timeout=10):
                try:
                    WholeFile(self.path).read()
                except _SPOILT as error:
                    self.path.replace(self._keep_damaged(error))
                yield TinyDB(self.path, storage=WholeFile).table(table)

    def _keep_damaged(self, error: Exception) -> Path:
        """Reading leaves a damaged file in place, so that whoever can tell the GM finds it too."""
        kept = self.path.with_name("shelf damaged.json")
        with suppress(OSError, Trouble):
            content = self.path.read_bytes()
            kept = self.path.with_name(f"shelf damaged {zlib.crc32(content):08x}.json")
            files.write_whole(kept, content)
        self._notice(f"The preferences file is damaged ({error}). The defaults are in use; it is kept as {kept}.")
        return kept

    def _notice(self, notice: str) -> None:
        if notice not in self._noticed:
            self._noticed.add(notice)
            self.notices.append(notice)
