"""The library: finding, listing, renaming, duplicating and archiving campaigns."""

import os
import unicodedata
from collections.abc import Iterable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from campaign.campaign import Campaign
from campaign.disk import _system, files
from campaign.disk.paths import SUFFIX, _expanded, archive, home
from campaign.errors import Exists, Trouble, explained
from campaign.safety import _opening, backups
from campaign.store import database
from campaign.store._pictures import Stored
from rules.base.refusal import Refusal, nearest
from rules.base.text import clean, key
from rules.parse import names


class Card(NamedTuple):
    """What the library shows of a campaign, or of a backup."""

    path: Path
    name: str
    game: str = ""
    sessions: int = 0
    last: str = ""  # the last session's date
    standing: str = ""
    entries: int = 0
    problem: str = ""

    @property
    def archived(self) -> bool:
        return self.path.parent == archive()


def paths() -> list[Path]:
    found = (path for place in (home(), archive()) for path in place.glob(f"*{SUFFIX}"))
    return sorted(path for path in found if path.is_file() and not path.name.startswith("._"))  # macOS leaves those


def card(path: Path) -> Card:
    """Never changes the file."""
    try:
        with Campaign.peek(path) as campaign:
            state, game = campaign.state, campaign.game
            last = state.sessions[-1].date if state.sessions else max((s.date for s in state.imported), default="")
            return Card(
                path, clean(state.name), game.key, state.session, last, clean(game.standing(state)), campaign.head
            )
    except Trouble as trouble:
        return Card(path, clean(_stem(path)), problem=clean(trouble.message))


def cards() -> list[Card]:
    """The latest played first, and the archived last."""
    return sorted(sorted(map(card, paths()), key=lambda each: each.last or "9", reverse=True), key=lambda c: c.archived)


def is_path(wanted: str) -> bool:
    return wanted.lower().endswith(SUFFIX)


def find(wanted: str, *, must_exist: bool = True) -> Path:
    """A campaign by its path, by the name it is filed under, or by its own name."""
    if is_path(wanted):
        return _expanded(wanted)
    if path := filed(wanted):
        return path
    known = cards()
    exact = [each for each in known if each.name == wanted]
    found = exact or [each for each in known if key(wanted) in (key(each.name), key(each.path.stem))]
    if len(found) > 1:
        raise Trouble(f"Several campaigns are called {wanted}. Give one of: {', '.join(str(c.path) for c in found)}")
    if found:
        return found[0].path
    if not must_exist:
        return home() / f"{files.safe_name(wanted)}{SUFFIX}"
    near = nearest(wanted, (each.name for each in known))
    way = f"Did you mean {near}?" if near else "`tablebook list` shows them, and a `game` line starts a new one."
    raise Trouble(f"The library has no campaign called {wanted}. {way}")


def vacant(wanted: str) -> Path:
    """Where a new campaign of this name goes. Refuses if there is one already."""
    taken = _expanded(wanted) if is_path(wanted) else filed(names.checked(wanted))
    if taken and os.path.lexists(taken):
        raise Exists(
            f"The campaign {wanted} already exists. Pick another name, or leave out the `game` line to add to it."
        )
    if taken and taken.parent == home():
        _make_home()
    return taken or _place_for(names.checked(wanted))


def free_name(name: str) -> str:
    """The name, numbered if it is taken."""
    return next(each for n in count(1) if not filed(each := name if n == 1 else f"{name} {n}"))


def new(game: str, name: str) -> Path:
    path = _vacant_name(name)
    Campaign.create(path, [f"game {game}: {name}"])
    return path


def from_lines(lines: list[str], pictures: Iterable[Stored] = ()) -> Path:
    """A copy of a sample, under a name that is free."""
    game, _, title = lines[0].partition(":")
    name = free_name(title.strip())
    path = _vacant_name(name)
    Campaign.create(path, [f"{game}: {name}", *lines[1:]], backup=False, pictures=pictures)
    return path


def rename(path: Path, name: str) -> Path:
    inside = path.parent in (home(), archive()) and filed(names.checked(name)) != path
    to = path.with_name(_vacant_name(name).name) if inside else path
    _move_file(path, to)  # first, since a move can be taken back and an entry can't
    try:
        with Campaign.open(to) as campaign:
            campaign.record(f"title: {name}")
    except Refusal as refusal:
        _move_file(to, path)
        refusal.message = refusal.message.replace(to.name, path.name)
        refusal.args = (refusal.message,)
        raise
    if to != path:
        _move_backups(path, to)
    return to


def duplicate(path: Path, name: str) -> Path:
    to = _vacant_name(name)
    with Campaign.peek(path) as campaign, files.staged(to) as temporary:
        backups.copy(campaign.entries.db, temporary, path)
        with explained(path), closing(database.connect(temporary)) as db:
            _opening.migrate(db, temporary, backup=False)
        with Campaign.open(temporary) as copy:
            copy.record(f"title: {name}")
    return to


def toggle_archived(path: Path) -> Path:
    """Moves a campaign into the archive, or back out."""
    if path.parent not in (home(), archive()):
        raise Trouble(f"{path.name} is kept outside the library, so it can't be archived. Duplicate it first.")
    to = (home() if path.parent == archive() else archive()) / path.name
    _move_file(path, to)
    _move_backups(path, to)
    return to


def _vacant_name(name: str) -> Path:
    name = names.checked(name)
    if filed(name):
        raise Exists(f"There is already a campaign called {name}. Pick another name.")
    return _place_for(name)


def _place_for(name: str) -> Path:
    _make_home()
    clash = files.safe_name(name).casefold() in (_stem(path).casefold() for path in paths())
    return home() / f"{files.safe_name(name, distinct=clash)}{SUFFIX}"


def _make_home() -> None:
    with explained(home()):
        home().mkdir(parents=True, exist_ok=True)


def _move_file(path: Path, to: Path) -> None:
    if to == path:
        return
    if to.exists():
        raise Exists(f"{to} is in the way. Rename one of the two first.")
    with explained(to):
        to.parent.mkdir(parents=True, exist_ok=True)
        if files.journal(path).exists():  # opening it rolls back a write that was killed
            Campaign.peek(path).close()
        files.journal(to).unlink(missing_ok=True)
        with _system.refusing_if_open(path):
            path.rename(to)
        for folder in {path.parent, to.parent}:
            _system.flush_folder(folder)


def _move_backups(path: Path, to: Path) -> None:
    """Only those in its own folders. Any under an earlier name may be another campaign's too."""
    for backup in backups._within(backups.folders(path)):
        with suppress(OSError):
            (place := backup.path.parent.with_name(backups.folder(to).name)).mkdir(exist_ok=True)
            backup.path.rename(place / backup.path.name)
            backup.path.parent.rmdir()  # once it is empty


def _stem(path: Path) -> str:
    """As it was typed, also where the locale couldn't read it."""
    return unicodedata.normalize("NFC", path.stem.encode("utf-8", "surrogateescape").decode("utf-8", "replace"))


def filed(name: str) -> Path | None:
    """The file that a name is filed under, if there is one."""
    by_stem = {_stem(path): path for path in reversed(paths())}
    name = " ".join(name.split())
    name = unicodedata.normalize("NFC", name)
    return by_stem.get(name) or by_stem.get(files.safe_name(name)) or by_stem.get(files.safe_name(name, distinct=True))
