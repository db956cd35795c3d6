"""Replacing, removing or inserting a past line: what would follow from it, worked out before anything is written."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from msgspec import structs

from campaign.read import _gate
from campaign.store import _stored, log
from campaign.store.entries import Entries, Standing, amendment
from campaign.store.log import Facts
from campaign.write import _trackers
from campaign.write._rule_numbers import RuleNumbers
from rules.assist.repair import decide_or_hint
from rules.base.refusal import Refusal
from rules.base.text import capital, listing
from rules.common import _rewriting
from rules.common._pictures import HOW, Attached, attachment
from rules.common._ties.events import change_in
from rules.common.amendments import Amended, Corrected
from rules.common.counts import holder_names
from rules.engine._following import ADJUSTED
from rules.engine.decide import Names
from rules.engine.game import Game, Holder
from rules.engine.turn import Context, Order
from rules.model._house_rules import PresetLoaded
from rules.model.events import Event
from rules.model.patch import Patch, diff
from rules.model.state import WORLD
from rules.parse import names
from rules.parse.tokens import _cleaned


class Revision(NamedTuple):
    at: str
    typed: str
    facts: Facts[Event]
    patch: Patch


class Obstacle(NamedTuple):
    """A later line that would no longer hold."""

    number: int
    line: str
    reason: str


class Difference(NamedTuple):
    holder: Holder
    field: str
    was: Any
    now: Any


@dataclass
class Plan:
    game: Game[Any]
    order: Order
    today: Any
    corrected: Any = None  # today's state after the correction
    revisions: list[tuple[int, int, Revision | None]] = field(default_factory=list)  # a place, its old row, its new
    obstacles: list[Obstacle] = field(default_factory=list)
    _unfolded: bool = False  # the GM has the secrets showing

    def refuse_if_blocked(self) -> None:
        if self.obstacles and self.order.mode == "recompute":
            first, more = self.obstacles[0], len(self.obstacles) - 1
            others = f", nor {more} more" if more else ""
            raise Refusal(
                f"Entry {first.number}, `{first.line}`, would no longer hold{others}. "
                f"{first.reason} Nothing was changed. Add `adjust` to change only today's counts, or `drop` to drop "
                "such lines."
            )
        if not self.revisions:
            where = " in today's counts" if self.order.mode == "adjust" else ""
            raise Refusal(f"That would change nothing{where}.")

    def marker(self, number: int, line: str, swaps: tuple[tuple[int, int, int], ...]) -> Facts[Event]:
        """The entry that records the correction itself."""
        state = self.today if self.order.mode == "adjust" else self.corrected
        dropped = tuple(each.number for each in self.obstacles) if self.order.mode == "drop" else ()
        event = Corrected(self.order.target, self.order.verb, self.order.mode, len(swaps), dropped)
        return Facts(number, line, (event,), swaps=swaps, **_whereabouts(self.game, state))

    def differences(self) -> list[Difference]:
        """The counts that would differ today, for whoever is in play either way."""
        theirs = {_identity(self.corrected, holder): holder for holder in self.game.holders(self.corrected)}
        return [
            Difference(holder, name, was, now)
            for holder in self.game.holders(self.today)
            if (other := theirs.get(_identity(self.today, holder)))
            for name in holder.fields
            if (was := holder.get(name)) != (now := other.get(name))
        ]

    def _can_adjust(self) -> bool:
        return bool(self.differences() or _trackers.differences(self.today, self.corrected))

    def changes(self) -> list[str]:
        """What would be different today, in words."""
        found = [
            f"{capital(holder.of) or self.today.called(holder.who)}: {name} {_value(was)} → {_value(now)}"
            for holder, name, was, now in self.differences()
        ]
        found += [
            f"{was.label(Names(self.today))}: {was.shown} → {now.shown}"
            for was, now in _trackers.differences(self.today, self.corrected)
            if self._unfolded or not (was.tracker.secret or now.tracker.secret)
        ]
        here, there = (
            [s.called(seat.character) for seat in s.seats if seat.character] for s in (self.today, self.corrected)
        )
        if gone := [name for name in here if name not in there]:
            found.append(f"No longer in play: {listing(gone)}")
        if back := [name for name in there if name not in here]:
            found.append(f"In play: {listing(back)}")
        if (standing := self.game.standing(self.corrected)) != self.game.standing(self.today):
            found.append(capital(standing))
        return found


def plan(timeline: Entries, today: Any, order: Order, context: Context) -> Plan:
    target, made = check_target(timeline, order), Plan(timeline.game, order, today, _unfolded=context.unfolded)
    _replay(timeline, made, target, context)
    if order.mode == "adjust":
        made.revisions = _adjustments(made, context)
    return made


def check_target(timeline: Entries, order: Order) -> Standing:
    target = _target(timeline, order.target)
    if target.seq == 1 and order.verb != "insert":
        raise Refusal("The first line makes the campaign, and stays. `title: NAME` renames it.")
    if order.verb != "insert" and (target.facts.swaps or amendment(target.facts)):
        raise Refusal(f"Entry {order.target} is itself a correction. Correct the entry that it is about.")
    return target


def check_amendment(timeline: Entries, amends: Amended) -> None:
    target = _target(timeline, amends.target)
    if amendment(target.facts) or target.facts.swaps:
        raise Refusal(f"Entry {amends.target} is itself a correction. Name the entry that it is about.")
    if amends.how == "edit" and _rewriting.rewriting(target.facts.events):
        raise Refusal(f"Entry {amends.target} holds a recap's rewriting. {_rewriting.HOW}")
    if attachment(target.facts.events) or change_in(target.facts.events):  # with or without a text
        return
    if amends.how == "edit" and not target.facts.text:
        raise Refusal(f"Entry {amends.target} has no text to edit. Use `rename` for a name, or `replace` for a line.")
    if amends.how in ("hide", "reveal", "strike", "unstrike") and not target.facts.text:
        raise Refusal(
            f"Entry {amends.target} has no text. `omit` keeps it out of the recap, and `remove` takes it out."
        )


def _check_picture(timeline: Entries, attached: Attached) -> None:
    if not timeline._pictures.label(attached.picture):
        raise Refusal(f"This campaign doesn't hold that picture. {HOW}")


def _target(timeline: Entries, number: int) -> Standing:
    if not (target := timeline.numbered(number)):
        raise Refusal(f"There is no entry {number}, or it was undone. History and search show each entry's number.")
    return target


def _replay(timeline: Entries, made: Plan, target: Standing, context: Context) -> None:
    game, order = timeline.game, made.order
    old = timeline.state_at(target.place)
    state = old if order.verb == "insert" else timeline.state_at(target.place - 1)
    to_drop = _amendments_to(timeline, target, edits_only=order.verb == "replace") if order.verb != "insert" else set()
    revision = None
    if order.verb != "remove":
        number = context.number if order.verb == "insert" else target.facts.number
        state, revision = _decided(game, state, order.line, context._replace(number=number), target.at, order.line)
        if amendment(revision.facts):
            raise Refusal("An amendment needs no correction. Type it as a line of its own.")
    place = _place_after(timeline, target) if order.verb == "insert" else target.place
    made.revisions.append((place, 0 if order.verb == "insert" else target.seq, revision))
    rules = RuleNumbers()
    rules.note(() if order.verb == "insert" else target.facts.events, revision.facts.events if revision else ())
    for later in timeline.walk(target.place):
        if state == old and not to_drop:  # the states agree again, so later entries need no change
            state = made.today
            break
        row = timeline.row(later.seq)
        old = _stored.evolve(old, _stored.decode_patch(row.patch))
        if later.place in to_drop:
            to_drop.remove(later.place)
            made.revisions.append((later.place, later.seq, None))
        elif later.facts.swaps:  # an earlier correction's own entry does nothing, but its session may have moved
            if (facts := structs.replace(later.facts, **_whereabouts(game, state))) != later.facts:
                made.revisions.append((later.place, later.seq, Revision(row.at, row.typed, facts, [])))
        else:
            try:
                again = context._replace(number=later.facts.number, today=made.today)
                state, revision = _decided(game, state, rules.line(later.facts.line), again, row.at, row.typed)
            except Refusal as refusal:
                made.obstacles.append(_obstacle(later, refusal, old, context))
                made.revisions.append((later.place, later.seq, None))
                to_drop |= _amendments_to(timeline, later)
                rules.note(later.facts.events, ())
            else:
                rules.note(later.facts.events, revision.facts.events)
                if (log.encode(revision.facts), log.encode(revision.patch)) != (row.facts, row.patch):
                    made.revisions.append((later.place, later.seq, revision))
    made.corrected = state


def _obstacle(later: Standing, refusal: Refusal, state: Any, context: Context) -> Obstacle:
    """With the secrets folded, neither the line nor the reason names what the players haven't heard of."""
    figures = (state.figure(who) for event in later.facts.events for who in event.figures())
    things = [figure for figure in figures if figure.kind in WORLD]
    known = _gate.public(later) and all(not context.heard or context.heard(figure.name) for figure in things)
    tracks = bool(later.facts.events) and not _gate.openly(later.facts.events)
    if any(isinstance(event, PresetLoaded) for event in later.facts.events):
        tracks = any(event.is_secret for event in later.facts.events)
    if (tracks or (things and not known)) and not context.unfolded:
        return Obstacle(later.facts.number, f"{later.facts.line.split()[0]} …", "Its words are folded away.")
    return Obstacle(later.facts.number, _without_text(later.facts), refusal.message)


def _whereabouts(game: Game[Any], state: Any) -> dict[str, Any]:
    chapter, scene = game.where(state)
    return {"session": state.session, "chapter": chapter, "scene": scene, "begun": game.chapters(state)}


def _decided(game: Game[Any], state: Any, line: str, context: Context, at: str, typed: str) -> tuple[Any, Revision]:
    outcome = decide_or_hint(game, state, line, context._replace(now=datetime.fromisoformat(at), previous=0))
    if outcome.order:
        raise Refusal(f"`{outcome.order.verb}` can't stand in the past. Give a line of play.")
    return outcome.state, Revision(
        at, _cleaned(typed), log.facts_of(game, state, outcome, context.number), diff(state, outcome.state)
    )


def _adjustments(made: Plan, context: Context) -> list[tuple[int, int, Revision | None]]:
    """A `set` line for each count that differs, at the end of the timeline."""
    state = made.today
    revisions: list[tuple[int, int, Revision | None]] = []
    for line in _set_lines(made):
        why, numbered = f"{line}: {ADJUSTED}", context.number + len(revisions)
        try:
            state, revision = _decided(
                made.game, state, why, context._replace(number=numbered), context.now.isoformat(), why
            )
        except Refusal as refusal:
            raise Refusal(
                f"Adjusting would take `{line}`, which can't be done as things stand. Nothing was changed. "
                "Recompute instead, or `set` the counts that matter."
            ) from refusal
        revisions.append((0, 0, revision))
    return revisions


def _set_lines(made: Plan) -> Iterator[str]:
    holders = made.game.holders(made.today)
    among = holder_names(made.today, holders)
    for holder, name, _, now in made.differences():
        who = names.address(among[[each.key for each in holders].index(holder.key)], among)
        if isinstance(now, int) and now < 0:  # `set` reads a minus as an adjustment, so start from zero
            yield f"set {who} {name} 0"
        yield f"set {who} {name} {_value(now)}"
    for pair in _trackers.differences(made.today, made.corrected):
        yield _trackers.set_line(made.today, *pair)


def _place_after(timeline: Entries, target: Standing) -> int:
    # Undone rows keep their places, since they may be redone, so the gap ends at the next whole place at the latest.
    following = [each.place for each in timeline.following(target.place, 1)]
    gap = min([*following, (target.place // log.SPACING + 1) * log.SPACING]) - target.place
    if gap < 2:
        raise Refusal(f"No more lines fit right after entry {target.facts.number}. Insert after its neighbour.")
    return target.place + min(gap // 2, 1 << 20)


def _amendments_to(timeline: Entries, target: Standing, *, edits_only: bool = False) -> set[int]:
    standing = timeline.amendments_to(target.facts.number)
    return {each.place for each in standing if not edits_only or each.facts.text}


def _identity(state: Any, holder: Holder) -> object:
    """Ids may shift in a recomputed past, so holders are matched by name, and by the counts that they keep."""
    return holder.of or (state.called(holder.who), state.called(state.figure(holder.who).person), holder.fields)


def _without_text(facts: Facts[Event]) -> str:
    return facts.line.partition("\n")[0].removesuffix(f": {facts.text}") if facts.text else facts.line


def _value(value: Any) -> str:
    return " ".join(map(str, value)) or "none" if isinstance(value, list | tuple) else str(value)
