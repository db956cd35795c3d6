"""Someone's standing, factions and ties, now and before, as one audience may know them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from campaign.read._consequences import with_texts
from rules.base.spans import fill, one_line
from rules.base.text import key
from rules.common._ties import lines
from rules.common._ties.events import Affiliated, Change, Fact, Holding, StandingSet, Tied, Untied, change_in, tag_of
from rules.engine.decide import Outcome
from rules.model.moments import Moment, Record
from rules.model.state import Id


class _Reader(Record, Protocol):
    def knows(self, who: Id) -> bool: ...


@dataclass
class Held:
    """A fact, from the entry that stated it to the one that ended it."""

    fact: Fact
    who: Id
    other: Id  # 0 for a standing
    start: Moment
    end: Moment | None = None
    secret_end: Moment | None = None  # the players think that it still holds
    outlived: bool = False  # a standing that a character's fate has ended

    @property
    def holds(self) -> bool:
        return not (self.end or self.outlived)

    @property
    def text(self) -> str:
        return self.start.text

    @property
    def secret(self) -> bool:
        return self.start.secret


def of(reader: _Reader, who: Id) -> list[Held]:
    """All that has someone at either end, oldest first."""
    own = _tagged(reader, [who])
    # A member leaves this faction by joining another, which is not an entry of this one's.
    members = {_named(reader, each.who) for moment in own for each in moment.each(Affiliated)} - {who}
    found = _follow(reader, _tagged(reader, [who, *members]) if members else own)
    return [each for each in found if who in (each.who, each.other) and each.who != each.other]


def standing(held: Iterable[Held]) -> Held | None:
    """The latest, which for the GM may be a secret one."""
    return next((each for each in reversed(list(held)) if each.holds and isinstance(each.fact, StandingSet)), None)


def standings(reader: _Reader) -> dict[Id, Held]:
    """Everyone's, in one pass."""
    held = _follow(reader, reader.tagged(StandingSet.topic))
    return {each.who: each for each in held if each.holds and isinstance(each.fact, StandingSet)}


def foreseen(reader: _Reader, outcome: Outcome) -> list[str]:
    """For a preview: the names that a line adds, since a typo would add one, and the tie that it replaces."""
    change, known = change_in(outcome.events), len(reader.state.figures)
    if not change:
        return []
    said = [f"{outcome.state.called(who)} is new to the Roster." for who in change.figures() if who > known]
    if isinstance(change, Tied | Affiliated) and change.who <= known:
        for each in of(reader, change.who):
            alike = type(each.fact) is type(change) and each.who == change.who and each.secret == outcome.secret
            if alike and each.holds and isinstance(change, Tied) and each.other == change.other:
                said.append(fill("It replaces “{}”.", one_line(each.text)))
            elif alike and each.holds and isinstance(change, Affiliated) and each.other != change.other:
                said.append(fill("That is in place of {}.", reader.name(each.other)))
    return said


def _tagged(reader: _Reader, whom: Iterable[Id]) -> Sequence[Moment]:
    wanted = set(whom)
    merged = (each for each, figure in enumerate(reader.state.figures, 1) if figure.merged)
    return reader.tagged(*map(tag_of, wanted | {each for each in merged if _named(reader, each) in wanted}))


def _named(reader: _Reader, who: Id) -> Id:
    """Who a name turned out to be, unless that is a secret."""
    final: Id = reader.state.final(who)
    return final if reader.knows(final) else who


def _follow(reader: _Reader, moments: Iterable[Moment]) -> list[Held]:
    """The public facts and the secret ones are kept apart, so that a secret never ends what the players know."""
    public, secret = (Holding[Held](lambda who: _named(reader, who)) for _ in range(2))
    found: list[Held] = []
    for moment in with_texts(reader, moments):
        for change in (event for event in moment.events if isinstance(event, Change) and not moment.struck):
            if isinstance(change, Untied):
                _untie(change, moment, public, secret)
                continue
            other = 0 if isinstance(change, StandingSet) else _named(reader, change.other)
            new = Held(change, _named(reader, change.who), other, moment)
            if isinstance(change, StandingSet):
                outlived = change.fate != lines.fate_of(reader.state, new.who)
                new.outlived = outlived or bool(lines.contradiction(reader.state, new.who, str(new.text)))
            if _take_place(new, public, secret):
                found.append(new)
    return found


def _untie(event: Untied, moment: Moment, public: Holding[Held], secret: Holding[Held]) -> None:
    for each in (ended := (secret if moment.secret else public).end(event)):
        each.end = moment
    if moment.secret and not ended:
        for each in public.end(event):
            each.secret_end = moment
            public.add(each.fact, each)


def _take_place(new: Held, public: Holding[Held], secret: Holding[Held]) -> bool:
    """False if it only repeats what holds. A secret is over once the same is said openly, or any later standing is."""
    own = secret if new.secret else public
    hidden, old = secret.get(new.fact), own.get(new.fact)
    if hidden and not new.secret and (isinstance(new.fact, StandingSet) or _same(hidden, new)):
        hidden.end = new.start
        del secret.held[secret.slot(new.fact)]
    if old and old.holds and not old.secret_end and _same(old, new):
        return False
    if old:
        old.end = new.start
    own.add(new.fact, new)
    return True


def _same(one: Held, other: Held) -> bool:
    return one.other == other.other and key(str(one.text)) == key(str(other.text))
