"""The gate for a rewritten recap: which of the GM's paragraphs the players may read.

One is held back once the entries that it tells have changed, or if it repeats words that were public and no longer are.
Texts that were always secret play no part in that, so they can't alter what the players get. They are looked for only
when a paragraph is written.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import structs

from campaign.read import _copies, _unveiled
from campaign.read.reader import Reader
from campaign.store import _queries
from campaign.store.entries import END, Entries, Standing, amendment
from rules.base.spans import named
from rules.base.text import clean, key
from rules.common import _rewriting
from rules.common._rewriting import Change
from rules.common.amendments import Corrected
from rules.model import name_index
from rules.model.events import Counted, Event
from rules.parse import _links

CHANGED = "What it tells has changed since it was written."
_ALL = 1 << 30


class Withheld(NamedTuple):
    """A text that the players can't read."""

    entry: int
    session: int
    text: str
    why: str  # secret, hidden, struck, edited or corrected

    @property
    def stamp(self) -> str:
        return checksum(self.text)


class Gated(NamedTuple):
    change: Change
    held: str = ""  # why the players don't get it
    repeats: tuple[Withheld, ...] = ()


def checksum(value: object) -> str:
    return f"{zlib.crc32(ascii(value).encode()):08x}"


def sessions(reader: Reader) -> dict[int, Standing]:
    """Each session that is rewritten, and the entry that says how."""
    entries = reader._entries
    return _sessions(entries, _queries.latest_digest(entries))


@lru_cache(maxsize=2)  # the book asks for every session
def _sessions(entries: Entries, digest: str) -> dict[int, Standing]:
    found = {}
    for standing in _tagged(entries, _rewriting.TAG):
        if event := _rewriting.rewriting(standing.facts.events):
            found[event.session] = standing
    return {n: each for n, each in found.items() if each.wording.text and not _is_hidden(each)}


def is_corrected_after(reader: Reader, standing: Standing) -> bool:
    places = _queries.tagged_places(reader._entries, [Corrected.topic], standing.place, END, 1)
    return bool(places)


def held_together(gated: Sequence[Gated]) -> list[Gated]:
    """Paragraphs that stand for the same generated ones are held back as one."""
    reasons = {each.change.of: each.held for each in gated if each.held and each.change.of}
    return [each._replace(held=reasons.get(each.change.of, each.held)) if each.change.text else each for each in gated]


class Gate:
    """For one session's recap."""

    def __init__(self, reader: Reader, session: int) -> None:
        self.public, self.session = reader.for_players(), session
        self._entries = reader._entries
        self._marks: dict[int, str] = {}
        self._public_words: dict[int, list[_copies.Words]] = {}

    def changes(self) -> list[Gated]:
        standing = sessions(self.public).get(self.session)
        return held_together([self._gated(each) for each in _rewriting.read(standing.wording.text)] if standing else [])

    def stamp(self, numbers: Iterable[int]) -> str:
        """It holds no entry's number, no figure's id and none of our wording, so a script of the campaign keeps it."""
        return checksum([self.mark(number) for number in numbers])

    def mark(self, number: int) -> str:
        """An entry as it was when first asked for."""
        if number not in self._marks:
            standing = self._entries.numbered(number)
            shown = standing and self.public._public(standing)
            self._marks[number] = checksum(_essence(standing, shown)) if standing and shown else ""
        return self._marks[number]

    def repeated(self, text: str) -> tuple[Withheld, ...]:
        """The texts that the players have lost, and that this one repeats."""
        withdrawn = _withdrawn(self._entries, _queries.latest_digest(self._entries))
        return tuple(each for each in withdrawn if self._repeats(text, each, single=each.why in ("hidden", "struck")))

    def secret_in(self, text: str, despite: Sequence[str] = ()) -> Withheld | None:
        """A secret, hidden or struck text, or prep, that this one is copied from."""
        found = (each for each in self._secrets if self._repeats(text, each, single=False))
        return next((each for each in found if each.stamp not in despite), None)

    def count_as_public(self, text: str) -> None:
        self._words_in(self.session).append(_copies.words_of(text))

    def without_withdrawn(self, text: str, public: str) -> str:
        """With the words of each hidden or struck text that it repeats blanked out, unless `public` has them."""
        hidden = " ".join(each.text for each in self.repeated(text) if each.why != "edited")
        return _copies.blanked(text, _copies.words_of(hidden).each - _copies.words_of(public).each - self._names)

    def has_a_secret_name(self, text: str) -> bool:
        words = _copies.words_of(text)
        names = (_copies.words_of(name).order for name in self._secret_names if name in text)
        return any(name and _copies.holds(words, name) and not self._is_public(name, self.session) for name in names)

    def link(self, inside: str, known_by_then: int) -> str:
        """A link's words. They lead to a page, and follow a rename, only where the players know the figure."""
        public, link = self.public, _links.read(inside)
        for name, shown in ((inside.strip(), ""), link):
            if found := list(filter(public.knows, name_index.ever_called(public._state, key(name)))):
                who = max(found, key=lambda who: (who <= known_by_then, key(public.name(who)) == key(name), who))
                called, final = clean(public.state.called(who)), public._state.final(who)
                words = shown or (name if key(name) == key(called) else called)
                return named(final, words) if public.links and public.knows(final) else words
        return link.shown or link.name

    def _gated(self, change: Change) -> Gated:
        if not change.text:
            return Gated(change)
        if repeats := tuple(each for each in self.repeated(change.text) if each.stamp not in change.despite):
            return Gated(change, f"It repeats words of entry {repeats[0].entry}, which was {repeats[0].why}.", repeats)
        return Gated(change, CHANGED if change.stamp and change.stamp != self.stamp(change.about) else "")

    def _repeats(self, text: str, withheld: Withheld, *, single: bool) -> bool:
        copy, original = _copies.words_of(text), _copies.words_of(withheld.text)
        if copy.each.isdisjoint(original.each):
            return False
        near = withheld.session == self.session
        runs = _copies.shared(copy, original, near=near, single=single)
        if any(not self._is_public(run, withheld.session) for run in runs):
            return True
        scattered = copy.each & original.each if near and single else ()
        return sum(not self._is_public((word,), withheld.session) for word in scattered) > 1

    def _is_public(self, run: _copies.Run, session: int) -> bool:
        """Whether the players can read these words anyway, in a name or in either session."""
        texts = (words for number in (self.session, session) for words in self._words_in(number))
        return self._names.issuperset(run) or any(_copies.holds(words, run) for words in texts)

    def _words_in(self, session: int) -> list[_copies.Words]:
        if session not in self._public_words:
            shown = filter(None, map(self.public._public, _queries.in_session(self._entries, session)))
            self._public_words[session] = [_copies.words_of(each.wording.text) for each in shown if each.wording.text]
        return self._public_words[session]

    @cached_property
    def _names(self) -> frozenset[str]:
        state = self.public.state
        return _copies.words_of(" ".join([state.name, *(figure.name for figure in state.figures)])).each

    @cached_property
    def _secret_names(self) -> list[str]:
        state = self.public._state
        secret = _unveiled.secret_names(self._entries, state)
        return [figure.name for figure in state.figures if key(figure.name) in secret]

    @cached_property
    def _secrets(self) -> list[Withheld]:
        standings = (each for each in _queries.secret_or_amended(self._entries) if _is_hidden(each))
        return [_withheld(each, each.wording.text, "secret") for each in standings if _has_own_words(each)]


@lru_cache(maxsize=2)
def _withdrawn(entries: Entries, digest: str) -> list[Withheld]:
    """The texts that the players could once read, and now can't."""
    found: list[Withheld] = []
    for number in _queries.amended_numbers(entries):
        if (standing := entries.numbered(number)) and _has_own_words(standing):
            now = standing.wording
            why = "hidden" if now.secret else "struck" if now.struck else "edited"
            lost = (text for text in _once_public(entries, standing) if _is_hidden(standing) or text != now.text)
            found += [_withheld(standing, text, why) for text in dict.fromkeys(lost)]
    for marker in _tagged(entries, Corrected.topic):
        olds = (entries.decode(entries.row(old).facts) for _, old, _ in marker.facts.swaps if old)
        event = marker.facts.events[0]
        if isinstance(event, Corrected) and event.how != "insert" and (old := next(olds, None)):
            standing = marker._replace(facts=old)
            if old.number == event.target and _has_own_words(standing) and not old.secret:
                found.append(_withheld(standing, old.text, "corrected"))
    return found


def _once_public(entries: Entries, standing: Standing) -> Iterator[str]:
    text, secret = standing.facts.text, standing.facts.secret
    if not any(event.private for event in standing.facts.events):
        yield from [] if secret else [text]
        for each in entries.amendments_to(standing.facts.number):
            how = amends.how if (amends := amendment(each.facts)) else ""
            text, secret = each.facts.text or text, how == "hide" or (secret and how != "reveal")
            yield from [] if secret else [text]


def _tagged(entries: Entries, tag: str) -> Iterator[Standing]:
    """The earliest first."""
    for place in reversed(_queries.tagged_places(entries, [tag], 0, END, _ALL)):
        yield from _queries.at_places(entries, [place])


def _withheld(standing: Standing, text: str, why: str) -> Withheld:
    return Withheld(standing.facts.number, standing.facts.session, text, why)


def _is_hidden(standing: Standing) -> bool:
    return standing.wording.secret or standing.wording.struck


def _has_own_words(standing: Standing) -> bool:
    facts = standing.facts
    return bool(facts.text or standing.wording.edited) and not _rewriting.rewriting(facts.events)


def _essence(standing: Standing, shown: Standing) -> object:
    line = standing.facts.line.partition("\n")[0].partition(":")[0].lstrip("!")
    wording = shown.wording
    return line, shown.facts.session, wording.text, wording.omitted, wording.pinned, list(_outcomes(shown.facts.events))


def _outcomes(events: Sequence[Event]) -> Iterator[object]:
    """Without those of opening a session, which a script puts on a line of their own."""
    of_play = True
    for event in events:
        if isinstance(event, Counted):
            yield from [(event.field, event.by)] if of_play else []
        elif of_play := event.topic not in ("sessions", "table", "cards"):
            yield type(event).__name__, [value for value in structs.astuple(event) if isinstance(value, bool)]
