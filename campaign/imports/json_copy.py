"""A whole campaign as JSON, and back, row for row."""

import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Literal
from unicodedata import normalize

import msgspec

from campaign.campaign import Campaign
from campaign.disk import files
from campaign.errors import Trouble, damaged, explained
from campaign.manage import library
from campaign.store import _pictures, _sqlite, database, log
from campaign.store.log import Row
from campaign.write._pictures import as_exported
from rules import games
from rules.base import limits

BATCH = 500
ENTRY_BYTES = 20_000_000
_NOT_BRACKETS = bytes(set(range(256)) - set(b'[]{}"'))
_EXPORT = "`tablebook export CAMPAIGN --format json` writes one"
_EDITING = "To edit a campaign as text, export it with `--format script`, and `tablebook play` that."


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    seq: int
    kind: Literal["line", "undo", "redo", "revision"]
    at: str
    typed: str
    facts: msgspec.Raw
    patch: msgspec.Raw
    digest: str


class _Label(msgspec.Struct):
    """Read by itself first, since a newer format may have other entries."""

    format: int
    game: str


class _Picture(msgspec.Struct, forbid_unknown_fields=True):
    digest: str
    data: bytes  # in base64; empty for one that was lost


class _Export(_Label):
    name: str
    state: msgspec.Raw
    digest: str
    entries: list[_Entry]
    pictures: list[_Picture] = []


def export_json(campaign: Campaign, progress: Callable[[int, int], object] | None = None) -> Iterator[str]:
    """The file's text, in pieces, with a line for each entry. `progress` may raise to cancel."""
    from campaign.store import _whole_file

    state, head, last = campaign.public(), campaign.head, campaign.digest
    with explained(campaign.path):
        named = sorted(_pictures.named_by_log(campaign.entries.db))
        held = [digest for digest in named if (label := campaign.entries._pictures.label(digest)) and label.format]
    about = {"format": database.FORMAT, "game": campaign.game.key, "name": campaign.state.name}
    about |= {"digest": _digest(campaign.state.name, log.encode(state), last + "".join(held)), "state": state}
    yield json.dumps(about, ensure_ascii=False, indent=2).removesuffix("\n}") + ',\n  "entries": [\n'
    previous = None
    for done in range(0, head, BATCH):
        if progress:
            progress(done, head)
        lines = []
        with explained(campaign.path):
            rows = _whole_file.rows_between(campaign.path, done + 1, min(done + BATCH, head))
        for row in rows:
            if not log.follows(previous, row):
                raise damaged(campaign.path)
            entry = row._asdict() | {"facts": msgspec.Raw(row.facts), "patch": msgspec.Raw(row.patch)}
            lines.append(f"    {msgspec.json.encode(entry).decode()}{',' if row.seq < head else ''}\n")
            previous = row
        yield "".join(lines)
    if not previous or previous.digest != last:
        raise Trouble(f"{campaign.path.name} was replaced during the export. Try again.")
    yield '  ],\n  "pictures": [\n'
    for digest in named:
        if progress:
            progress(head - 1, head)
        with explained(campaign.path):
            picture = _Picture(digest, campaign.entries._pictures.get(digest).data)
        yield f"    {msgspec.json.encode(picture).decode()}{',' if digest != named[-1] else ''}\n"
    if progress:
        progress(head, head)
    yield "  ]\n}\n"


def import_json(file: Path, campaign_name: str) -> Path:
    """A new campaign with the very log of an export. It appears whole or not at all."""
    with explained(file):
        if not file.exists() or file.is_dir():
            raise Trouble(f"There is no file at {file}. Give a JSON export: {_EXPORT}.")
    path = library.vacant(campaign_name)
    export = _parsed(_utf8(files.read_limited(file, limits.JSON_BYTES), file.name), file.name)
    with Campaign.building(path, export.game) as campaign:
        try:
            _fill(campaign, export, file.name)
        except _sqlite.StoreError as error:
            if getattr(error, "sqlite_errorname", "SQLITE_CONSTRAINT").startswith("SQLITE_CONSTRAINT"):
                raise _unusable(file) from error
            raise  # the disk's fault, not the export's
        except (LookupError, ValueError, ArithmeticError) as error:  # entries that name what the log never made
            raise _unusable(file) from error
    return path


def _unusable(file: Path) -> Trouble:
    return Trouble(
        f"The entries of {file.name} don't make a campaign that this version can read. "
        "Export it again, or upgrade Tablebook."
    )


def _utf8(data: bytes, name: str) -> bytes:
    if data.startswith(b"SQLite format 3\0"):
        raise Trouble(f"{name} is a campaign file, which needs no import. Open it by its path, ending in .tablebook.")
    return data if data.isascii() and b"\0" not in data else files.decode(data, name).encode()


def _parsed(data: bytes, name: str) -> _Export:
    if not (data := data.rstrip(b"\x1a")) or data.isspace():
        raise Trouble(f"{name} is empty. Give a JSON export: {_EXPORT}.")
    if not re.match(rb"\s*[{\[]", data):
        raise Trouble(f"{name} isn't JSON. If it is a script, use `tablebook play`; otherwise {_EXPORT}.")
    if _too_deep(data):
        raise Trouble(f"{name} is nested past the limit of {limits.JSON_DEPTH} deep, so it is no export: {_EXPORT}.")
    try:
        label = msgspec.json.decode(data, type=_Label, strict=False)
        if label.format > database.FORMAT or label.game not in games.GAMES:
            raise Trouble(f"{name} has a game or a format from a newer version of Tablebook. Upgrade it.")
        return msgspec.json.decode(data, type=_Export, strict=False)
    except msgspec.ValidationError as error:
        raise Trouble(f"{name} isn't a Tablebook export ({str(error)[:200]}): {_EXPORT}.") from error
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        at = re.search(r"\(byte (\d+)\)", str(error))
        how = f"is broken at line {data.count(10, 0, int(at[1])) + 1:,}" if at else "is cut off"
        raise Trouble(f"{name} {how} ({error}). Export the campaign again.") from error


def _too_deep(data: bytes) -> bool:
    """Measured on the brackets alone, before a parser spends stack or memory on them."""
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(bytes.maketrans(b"{}", b"[]"), _NOT_BRACKETS)
    marks = re.sub(rb'"[^"]*"?', b"", marks.replace(b'""', b""))
    for _ in range(limits.JSON_DEPTH):  # each pass peels off the innermost pairs
        if b"[]" not in marks:
            break
        marks = marks.replace(b"[]", b"")
    return b"[]" in marks or b"[" * (limits.JSON_DEPTH + 1) in marks


def _fill(campaign: Campaign, export: _Export, name: str) -> None:
    if max([len(export.state), *(len(each.facts) + len(each.patch) for each in export.entries)]) > ENTRY_BYTES:
        raise Trouble(f"{name} has an entry over the limit of {ENTRY_BYTES // 1_000_000} MB. Export it again.")
    previous: Row | None = None
    for seq, entry in enumerate(export.entries, 1):
        if not (row := next((each for each in _spellings(campaign, entry) if log.follows(previous, each)), None)):
            raise Trouble(f"Entry {seq} of {name} was changed or removed after the export. {_EDITING}")
        datetime.fromisoformat(row.at)
        log.append(campaign.entries.db, previous := row)
    for picture in export.pictures:
        campaign.entries._pictures.add(as_exported(picture.digest, picture.data, name))
    if {picture.digest for picture in export.pictures} != _pictures.named_by_log(campaign.entries.db):
        raise Trouble(f"The pictures of {name}, or their entries, were changed after the export. {_EDITING}")
    held = "".join(sorted(picture.digest for picture in export.pictures if picture.data))
    if not previous or export.digest != _digest(export.name, _compact(export.state), previous.digest + held):
        raise Trouble(f"The name, the state or the last entries of {name} were changed after the export. {_EDITING}")
    campaign.entries.rebuild()
    campaign.recorder.load()
    if not campaign.public()["name"] or log.encode(export.game) not in campaign.entries.row(1).facts:
        raise Trouble(f"The game of {name} was changed after the export. {_EDITING}")


def _spellings(campaign: Campaign, entry: _Entry) -> Iterator[Row]:
    """The row as it stands, then as it was before an editor respelled its numbers, its time or its accents."""
    facts, patch = _compact(entry.facts), _compact(entry.patch)
    yield Row(entry.seq, entry.kind, entry.at, entry.typed, facts, patch, entry.digest)
    with suppress(ValueError, msgspec.ValidationError):
        at, decode = datetime.fromisoformat(entry.at).isoformat(), log.facts_decoder(campaign.game).decode
        for spell in (str, _composed):
            typed = decode(log.encode(_plain(spell(facts))))  # only its type can tell 1 from 1.0
            parts = spell(entry.typed), log.encode(typed), log.encode(_plain(spell(patch)))
            yield Row(entry.seq, entry.kind, at, *parts, entry.digest)


def _compact(raw: msgspec.Raw) -> str:
    return log.encode(msgspec.json.decode(raw))


def _plain(text: str) -> Any:
    def number(written: str) -> float:
        return int(value) if (value := float(written)).is_integer() else value

    return json.loads(text, parse_float=number)


def _digest(name: str, state: str, last: str) -> str:
    """Covers what the entries' own digests don't: the heading, where the log ends, and which pictures are there."""
    content = json.dumps([_composed(name), _plain(_composed(state)), last], sort_keys=True)
    return f"{zlib.crc32(content.encode()):08x}"


def _composed(text: str) -> str:
    return normalize("NFC", text)
