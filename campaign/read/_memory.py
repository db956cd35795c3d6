"""Readers that remember, so that the Table needn't read and word all the entries in view again after each line.

A line that only adds an entry leaves the earlier ones as they read. Anything else makes the readers forget everything:
an undo, a correction, an amendment, or a change to a name or to whether the players have heard it.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from campaign.read import _touched
from campaign.read.reader import PlayersView, Reader
from campaign.read.secrecy import FoldedView
from campaign.store import _queries, log
from campaign.store.entries import END, Entries
from rules.model.moments import Moment
from rules.model.state import Figure, Ref

T = TypeVar("T")
_PLACES = 170  # as far back as the Table looks
_MOST = 3000  # things that one reader remembers, which is some hundreds of lines' worth


class _Remembering(Reader):
    _kept: dict[Hashable, Any]
    _places: list[int]  # of the latest entries, oldest first

    def _remembered(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._kept:
            self._kept[key] = make()
        kept: T = self._kept[key]
        return kept

    def moment(self, number: Ref) -> Moment | None:
        key = ("number", number)
        found: Moment | None = self._kept.get(key)
        if not found and (found := super().moment(number)):  # a preview may ask for an entry that is yet to come
            self._kept[key] = found
        return found

    def latest(self, count: int, before: int = END) -> list[Moment]:
        places, found = self._places, list[Moment]()
        end = bisect_left(places, before)
        while len(found) < count and end:
            batch = places[max(end - count + len(found), 0) : end]
            if unread := [place for place in batch if place not in self._kept]:
                self._kept.update(
                    (each.place, self._moment(each)) for each in _queries.at_places(self._entries, unread)
                )
            found[:0] = filter(None, map(self._kept.get, batch))
            end -= len(batch)
        if len(found) < count and len(places) == _PLACES:
            return super().latest(count - len(found), min(before, places[0])) + found
        return found


class _Players(_Remembering, PlayersView):
    pass


class _Folded(_Remembering, FoldedView):
    pass


class Readers(NamedTuple):
    words: _Remembering  # the players' view, unless the secrets are unfolded
    record: _Remembering  # the same, with a placeholder for each entry that it leaves out


class Memory:
    def __init__(self) -> None:
        self._readers: Readers | None = None
        self._last: list[log.Row] = []  # the log's last row when they were made

    def readers(self, entries: Entries, state: Any, *, gm: bool) -> Readers:
        """To draw from now. Ask again once anything may have changed."""
        old, last = self._readers, log.last(entries.db, 1)
        if old and (old.words._entries is not entries or old.words.gm != gm):
            old = None
        if old and last == self._last and old.words._state is state:
            return old
        if gm:
            new = Readers(whole := _Remembering(entries, state, gm=True), whole)
        else:
            new = Readers(_Players(entries, state), _Folded(entries, state))
        if old and not (_touched.only_adds(entries, self._last, last) and _has_same_names(old.words, new.words)):
            old = None
        places = _queries.latest_places(entries, _PLACES)
        for at, reader in enumerate(new):
            reader._places = places
            reader._kept = old[at]._kept if old and len(old[at]._kept) < _MOST else {}
        self._readers, self._last = new, last
        return new


def _has_same_names(old: Reader, new: Reader) -> bool:
    """Of the trackers, and of the figures both as they are and as this audience knows them."""
    return (
        [each.name for each in old._state.trackers] == [each.name for each in new._state.trackers]
        and _starts_with(new._state.figures, old._state.figures)
        and _starts_with(new.state.figures, old.state.figures)
    )


def _starts_with(figures: tuple[Figure, ...], start: tuple[Figure, ...]) -> bool:
    return figures is start or figures[: len(start)] == start
