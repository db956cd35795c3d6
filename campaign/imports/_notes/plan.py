"""What an import will make of each note, given the GM's choices and what the campaign holds. Nothing is written."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

from campaign.imports._notes import links
from campaign.imports._notes.earlier import Earlier, Imported
from campaign.imports._notes.note import Note, digest, safe_name
from campaign.imports._notes.numbering import Numbering, Slot, in_turn
from campaign.imports._notes.pictures import Pictures
from campaign.imports._notes.reading import Source
from campaign.imports._notes.text import dates
from campaign.imports._notes.text.vocabulary import FACTION, KINDS, LORE, PERSON, PLACE, SESSION
from rules.base.text import key
from rules.model import _session_keys
from rules.parse.dates import long_date

NEW, CHANGED, UNCHANGED, SKIPPED = "new", "changed", "unchanged", "skipped"
_WHOLE = len(digest())  # a stamp is the digest of a whole note, and then that of its text without its name
FIGURES = {PERSON: "extra", PLACE: "place", FACTION: "faction", LORE: "lore"}


@dataclass
class Choices:
    """What the GM has changed, by each note's path."""

    kinds: dict[str, str] = field(default_factory=dict)
    secret: dict[str, bool] = field(default_factory=dict)
    skip: set[str] = field(default_factory=set)
    dates: str = ""


@dataclass
class Item:
    note: Note
    kind: str
    why_secret: str
    stamp: str
    before: Imported | None
    status: str = NEW
    name: str = ""  # of its dossier
    slot: Slot | None = None  # or its session
    date: str = ""

    @property
    def is_written(self) -> bool:
        return self.status in (NEW, CHANGED)


class Planner:
    """It keeps what is slow to work out, so that a plan is made again quickly after each choice."""

    def __init__(self, source: Source, earlier: Earlier) -> None:
        self.source, self.earlier, self.pictures = source, earlier, Pictures(source)
        self._notes = {note.path: note for note in source.notes}
        self.pictures_of = cache(self._pictures_of)

    def plan(self, choices: Choices) -> "Plan":
        return Plan(self, choices)

    def _pictures_of(self, path: str) -> list[str]:
        note = self._notes[path]
        text = f"{note.public}\n\n{note.secret}"
        addresses = links.pictures_in(text) + note.portraits
        return list(filter(None, (self.pictures.find(address, note.file) for address in addresses)))


class Plan:
    def __init__(self, planner: Planner, choices: Choices) -> None:
        self.planner, self.choices, self.state = planner, choices, planner.earlier.state
        self.remarks: list[str] = []  # what the GM should check
        paths = {digest(note.path) for note in planner.source.notes}
        gone = [each for path, each in planner.earlier.notes.items() if path not in paths]
        self._moved = {each.stamp[:_WHOLE]: each for each in gone}
        self._renamed = {
            (_session_keys.rank(each.session)[0], each.stamp[_WHOLE:]): each for each in gone if not each.who
        }
        self.items = [self._item(note) for note in planner.source.notes]
        self.has_ambiguous_dates = False
        self._date()
        self._number()
        self._name()
        if planner.source.single and [item.kind for item in self.items] == [LORE]:
            self.remarks.append("No heading names a session, as “Session 3” or a date would, so it is one page.")
        self.items.sort(key=_in_order)

    @property
    def written(self) -> list[Item]:
        return [item for item in self.items if item.is_written]

    @property
    def skipped(self) -> dict[str, str]:
        """Each file that is no note and won't be brought in, and why."""
        source, pictures = self.planner.source, self.planner.pictures
        kept = (item.note.path for item in self.items if item.status != SKIPPED)
        shown = {picture for path in kept for picture in self.planner.pictures_of(path)}
        unused = {path: "a picture that no note shows" for path in source.pictures if path not in shown}
        return dict(sorted((source.skipped | unused | pictures.unreadable).items()))

    def counts(self) -> Counter[str]:
        """Of the sessions and dossiers that will be made or changed."""
        made = {(item.kind, item.slot.key if item.slot else key(item.name)) for item in self.written}
        return Counter(kind for kind, _ in made)

    def _item(self, note: Note) -> Item:
        """A note that was imported before stays what it was made then, and stays secret if it was."""
        whole = digest(note.stamp, *map(self.planner.pictures.digest, self.planner.pictures_of(note.path)))
        text = digest(note.public, note.secret)
        before = self.planner.earlier.notes.get(digest(note.path)) or self._moved.get(whole)
        if not before and note.kind == SESSION and note.session.number is not None and note.public.strip():
            before = self._renamed.pop((note.session.number, text), None)
        is_same = bool(before and before.stamp[:_WHOLE] == whole)
        was = self._kind_of(before) if before else ""
        kind = self.choices.kinds.get(note.path) or was or note.kind or LORE
        why = note.why_secret or ("it was secret before" if before and before.is_secret else "")
        chosen = self.choices.secret.get(note.path)
        if before and is_same and not before.is_secret and before.source == digest(note.path):
            why = ""  # the GM made it public
        if chosen is not None:
            why = (why or "your choice") if chosen else ""
        item = Item(note, kind, why, whole + text, before)
        if note.path in self.choices.skip:
            item.status = SKIPPED
        elif before:
            may_show = bool(note.public.strip()) or not note.secret.strip()
            is_turned = before.has_public if why and (chosen or not before.is_secret) else False
            is_turned |= chosen is False and before.is_secret and may_show
            item.status = CHANGED if not is_same or kind != was or is_turned else UNCHANGED
        return item

    def _kind_of(self, before: Imported) -> str:
        if not before.who:
            return SESSION
        figure = self.state.figure(self.state.final(before.who))
        return next((kind for kind, filed in FIGURES.items() if filed == figure.kind), PERSON)

    def _date(self) -> None:
        sessions = [item for item in self.items if item.kind == SESSION and item.note.session.date]
        written = [date for item in self.items if (date := item.note.session.date)]
        numbered = sorted(
            ((number, date) for item in sessions if (number := item.note.session.number) is not None
             and (date := item.note.session.date)),
            key=lambda each: each[0],
        )  # fmt: skip
        order = self.choices.dates or dates.settle(written) or dates.in_sequence([date for _, date in numbered])
        doubtful = [date for item in sessions if (date := item.note.session.date) and date.is_ambiguous]
        self.has_ambiguous_dates, self.order = bool(doubtful), order or dates.DAY_FIRST
        for item in sessions:
            item.date = item.note.session.date.read(self.order) if item.note.session.date else ""
        if doubtful and not self.choices.dates and any(item.is_written for item in sessions):
            why = "as the other dates show" if order else "but it is ambiguous, and no other date settles it"
            self.remarks.append(f"{doubtful[0].text} is read as {long_date(doubtful[0].read(self.order))}, {why}.")

    def _number(self) -> None:
        """Public notes go first, so that a session takes its title from one of those."""
        numbering, waiting = Numbering(self.state), []
        sessions = [item for item in self.items if item.kind == SESSION and item.status != SKIPPED]
        sessions.sort(key=lambda item: (bool(item.why_secret), not item.before, item.date or "9", in_turn(item.note)))
        prep = []
        for item in sessions:
            number, slot = item.note.session.number, item.before and numbering.slots.get(item.before.session)
            if slot and item.before and (number is None or number == _session_keys.rank(slot.key)[0]):
                item.slot = slot
                if item.before.names_its_session and not slot.owner:
                    slot.owner, slot.title = item.note, item.note.session.title
                    self._redate(item, slot)
            elif item.note.is_prep and item.note.path not in self.choices.kinds:
                prep.append(item)
            elif number is None:
                waiting.append(item)
            else:
                item.slot = numbering.numbered(item.note, number, item.date, secret=bool(item.why_secret))
        by_path = {item.note.path: item for item in waiting}
        for note, slot in numbering.by_date([(item.note, item.date) for item in waiting]):
            by_path[note.path].slot = slot
        for item in prep:  # for a session that was never played, it is only a page
            item.slot = numbering.existing(item.note.session.number, item.date)
            item.kind = SESSION if item.slot else LORE
            item.why_secret = item.why_secret or ("" if item.note.path in self.choices.secret else "it is prep")
        self._remark_on_clashes(sessions)
        if unplaced := [item for item in waiting if not item.date and item.is_written]:
            others = f", nor for {len(unplaced) - 1} more" if len(unplaced) > 1 else ""
            self.remarks.append(
                f"No number or date was found for {unplaced[0].note.name}{others}. Such sessions go last."
            )

    def _remark_on_clashes(self, sessions: list[Item]) -> None:
        for item in sessions:
            if item.slot and item.slot.is_new and not item.note.session.letter:
                number, letter = _session_keys.rank(item.slot.key)
                if letter > 0:
                    called = _session_keys.label(item.slot.key)
                    self.remarks.append(f"There is another session {number:g}, so {item.note.name} becomes {called}.")
                    return

    def _redate(self, item: Item, slot: Slot) -> None:
        if item.date and item.date != slot.date and (item.status == CHANGED or self.choices.dates):
            slot.date, item.status = item.date, CHANGED

    def _name(self) -> None:
        """Notes of one name share a dossier, such as the players' page about someone and the GM's."""
        pages = [item for item in self.items if item.kind != SESSION and item.status != SKIPPED]
        pages.sort(
            key=lambda item: (item.note.path not in self.choices.kinds, item.kind == LORE, bool(item.why_secret))
        )
        first: dict[str, Item] = {}
        for item in pages:
            item.name = self.state.called(item.before.who) if item.before and item.before.who else item.note.name
            leader = first.setdefault(key(item.name), item)
            item.name, item.kind = leader.name, leader.kind

    def linker(self) -> links.Links:
        """A page's own name wins over another's alias."""
        pages = [item for item in self.items if item.name]
        figures = [each.name for each in self.state.figures if safe_name(each.name) == each.name]
        names = {key(alias): item.name for item in pages for alias in item.note.aliases}
        names |= {key(name): name for name in (*figures, *(item.name for item in pages))}
        names |= {key(item.note.name): item.name for item in pages}
        public_first = sorted(self.items, key=lambda item: bool(item.why_secret))
        index = links.Index((item.note.file, item.name) for item in public_first if item.note.path == item.note.file)
        made = links.Links(index, names, lambda address, origin: bool(self.planner.pictures.find(address, origin)))
        numbers = [(item.note, _session_keys.label(item.slot.key)) for item in public_first if item.slot]
        files = [(note.file, number) for note, number in numbers if note.path == note.file]
        played = map(_session_keys.label, self.state._all_sessions)
        called_so = ((f"Session {number}", number) for number in (*(number for _, number in numbers), *played))
        made.sessions = links.Index((*files, *called_so))
        for item in (each for each in pages if not each.why_secret):
            words = item.name.split()
            parts = (" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
            called = (key(the + each) for each in (*parts, *item.note.aliases) for the in ("", "the "))
            made.known_as.setdefault(item.name, set()).update(called)
        return made


def _in_order(item: Item) -> tuple[int, tuple[float, int], str, bool]:
    rank = _session_keys.rank(item.slot.key) if item.slot else (0, 0)
    return KINDS.index(item.kind), rank, "" if item.slot else key(item.note.name), bool(item.why_secret)
