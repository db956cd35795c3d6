"""The table's own trackers on pages: standings, dossiers, printed sheets and charts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from campaign.document import _paper
from campaign.document.blocks import Block, Chart, Details, Grid, Heading, Items, Page, Para, Series, section
from campaign.pages import _mentions
from campaign.prose import _trackers as prose
from campaign.prose._writer import headline, margin, numbers
from campaign.read.reader import Reader
from rules.base.spans import fill, join, one_line, unlinked
from rules.base.text import clean, signed
from rules.model._trackers import (
    CONDITION,
    COUNTDOWN,
    COUNTER,
    Tally,
    Tracked,
    TrackerFilled,
    figure,
    held_by,
    tallies,
    tally,
)
from rules.model.moments import Moment, happenings
from rules.model.state import CHARACTER, Id, State

HEADING = "Trackers"
_PIPS = 12  # a longer countdown is given in figures alone
_COLUMNS = 5  # trackers in one grid of characters
_LINES = 8  # holders in one chart
_BOXES = 20


def standings(before: State, after: State, reader: Reader) -> list[Block]:
    """The public trackers, each with its change since `before`."""
    found = [each for each in _worth_listing(after) if not each.tracker.secret]
    personal = [each for each in found if each.tracker.each == CHARACTER]
    rows = [[each.label(reader), _with_change(each, before)] for each in found if each.tracker.each != CHARACTER]
    blocks: list[Block] = [Grid(["Tracker", "Stands at"], rows)] if rows else []
    names = {each.number: each.tracker.name for each in personal}
    for at in range(0, len(names), _COLUMNS):
        columns = list(names)[at : at + _COLUMNS]
        cells = [
            [reader.name(who), *(_with_change(tally(after, number, who), before) for number in columns)]
            for who in dict.fromkeys(each.who for each in personal)
        ]
        blocks.append(Grid([reader.game.character.capitalize(), *(names[number] for number in columns)], cells))
    return blocks


def secret_standings(reader: Reader, first: int, last: int) -> list[Block]:
    """For the GM's recap of these sessions."""
    if not (reader.gm and reader.state.trackers):
        return []
    before, after = reader.state_after(max(first - 1, 0)), reader.state_after(last)
    hidden = (each for each in _worth_listing(after) if each.tracker.secret)
    said = join("; ", (_in_a_sentence(each, before, reader) for each in hidden))
    return [Para(fill("Secret trackers: {}.", said), "secret")] if said else []


def _in_a_sentence(each: Tally, before: State, reader: Reader) -> str:
    if each.tracker.kind == CONDITION and each.who:
        return fill("{} is {}{}", reader.name(each.who), "" if each.value else "not ", each.tracker.name)
    return fill("{} {}", each.label(reader), _with_change(each, before))


def of_the_campaign(reader: Reader) -> list[tuple[str, str]]:
    """The name and value of each that nobody holds."""
    return [(each.tracker.name, _value(each)) for each in tallies(reader.state) if not each.who]


def with_margin(blocks: list[Block], moments: Sequence[Moment], reader: Reader) -> list[Block]:
    """A chapter's blocks, with how far the trackers moved added to its margin line."""
    if not reader.state.trackers or not (changes := prose.net_changes(moments, reader)):
        return blocks
    last = blocks[-1] if blocks else None
    if isinstance(last, Para) and last.tone == "aside" and last.sources == numbers(moments) and len(moments) > 1:
        return [*blocks[:-1], replace(last, text=join(" · ", (last.text, *changes)))]
    return [*blocks, margin(changes, moments)]


def headlines(moments: Sequence[Moment], reader: Reader) -> list[Para]:
    return [headline(prose.filled(event, reader), [moment]) for moment, event in happenings(moments, TrackerFilled)]


def now(reader: Reader) -> list[Block]:
    def stands(held: list[Tally]) -> str:
        if not held[0].who:
            return _value(held[0])
        if held[0].tracker.kind == CONDITION:
            return join(", ", (reader.name(each.who) for each in held if each.value)) or "nobody"
        return join(", ", (fill("{} {}", reader.name(each.who), _value(each)) for each in held))

    groups = [list(held) for _, held in groupby(_worth_listing(reader.state), lambda each: each.number)]
    return section(HEADING, [Details([(held[0].tracker.name + _mark(held[0]), stands(held)) for held in groups])])


def in_dossier(reader: Reader, who: Id, limit: int) -> list[Block]:
    """How they stand, and the entries that moved them, also those of a tracker that is retired."""
    state: State = reader.state
    if not state.trackers:
        return []
    rows = [(each.tracker.name + _mark(each), _value(each)) for each in held_by(state, who)]
    moved = ((number, each) for number, tracker in enumerate(state.trackers, 1) for each, _ in tracker.values if each)
    counts = {tally(state, number, each).tag for number, each in moved if state.final(each) == who}
    moves = happenings(reader.tagged(*counts, limit=limit) if counts else [], Tracked)
    items = [_move(moment, event) for moment, event in moves if event.count in counts]
    return section(HEADING, [Details(rows), Items(items)])


def on_sheet(reader: Reader, who: Id, sheet: list[Block]) -> list[Block]:
    """The sheet with their trackers, which go after the game's own boxes and before the lists to write in."""
    if not (rows := [_boxes(each, each.tracker.name) for each in held_by(reader.state, who)]):
        return sheet
    boxes = max((at for at, block in enumerate(sheet) if isinstance(block, _paper.Tallies)), default=0)
    at = next((at for at, block in enumerate(sheet) if at > boxes and isinstance(block, Heading)), len(sheet))
    return [*sheet[:at], Heading(HEADING), _paper.Tallies(rows), *sheet[at:]]


def table_sheet(reader: Reader) -> list[Page]:
    """Those that are on no character's sheet."""
    state = reader.state
    shared = (each for each in tallies(state) if not each.who or state.figure(each.who).kind != CHARACTER)
    rows = [_boxes(each, unlinked(each.label(reader))) for each in shared]
    return [Page(HEADING, clean(state.name), [_paper.Tallies(rows)])] if rows else []


def charts(reader: Reader, recent: int) -> list[Block]:
    """One for each counter or countdown that has moved, as each session ended."""
    state: State = reader.state
    drawn = [(number, each) for number, each in enumerate(state.trackers, 1) if each.values and each.kind != CONDITION]
    if not drawn or not (sessions := state.session_numbers[-recent:]):
        return []
    states = map(reader.state_after, (max(sessions[0] - 1, 0), *sessions))
    ends = [_at_the_end(before, after, state) for before, after in pairwise(states)]
    blocks: list[Block] = []
    for number, tracker in drawn:
        series = [
            Series(unlinked(reader.name(who)) if who else tracker.name, [end.get((number, who)) for end in ends])
            for who in dict.fromkeys(who and state.final(who) for who, _ in tracker.values)
            if any((number, who) in end for end in ends)
        ]
        title = f"{tracker.name}{' (secret)' if tracker.secret else ''} after each session"
        blocks += [Chart(title, "session", sessions[0], series[-_LINES:])] if series else []
    return blocks


def _at_the_end(before: State, after: State, today: State) -> dict[tuple[int, Id], int]:
    """A session's last values, also of those who left play in it, and under the names that they were merged into."""
    found = {
        (number, who): value
        for number, tracker in enumerate(after.trackers, 1)
        for who, value in tracker.values
        if number > len(before.trackers) or (who, value) not in before.trackers[number - 1].values
    }
    found |= {(each.number, each.who): each.value for each in tallies(after)}
    merged = {(n, today.final(who)): value for (n, who), value in found.items() if who and today.final(who) != who}
    return merged | found


def _worth_listing(state: State) -> list[Tally]:
    """A campaign may have hundreds of places, so those whose tracker hasn't moved are left out."""
    return [e for e in tallies(state) if e.tracker.each not in ("place", "faction") or e.value != e.tracker.start]


def _mark(each: Tally) -> str:
    return " (secret)" if each.tracker.secret else ""


def _value(each: Tally) -> str:
    if each.tracker.kind == CONDITION and each.who:
        return "yes" if each.value else "no"
    size = each.tracker.high or 0
    pips = "●" * each.value + "○" * (size - each.value) + " " if each.tracker.kind == COUNTDOWN else ""
    return f"{pips if size <= _PIPS else ''}{_figures(each)}{', full' if each.is_full else ''}"


def _figures(each: Tally) -> str:
    is_bounded = each.tracker.kind == COUNTER and each.tracker.high and each.tracker.low >= 0
    return f"{each.shown} of {each.tracker.high}" if is_bounded else each.shown


def _with_change(each: Tally, before: State) -> str:
    """One that was secret until now has no earlier value to compare with."""
    existed = each.number <= len(before.trackers)
    if each.tracker.kind == CONDITION or (existed and not before.trackers[each.number - 1].name):
        return _value(each)
    change = each.value - (tally(before, each.number, each.who).value if existed else each.tracker.start)
    return f"{_value(each)} ({signed(change)})" if change else _value(each)


def _move(moment: Moment, event: Tracked) -> str:
    change = f"{event.noun} {signed(event.by)}, to {figure(event.now)}"
    if event.kind == CONDITION:
        change = event.noun if event.now else f"No longer {event.noun}"
    return _mentions.dated(moment, fill("{}: {}", change, one_line(moment.text)) if moment.text else f"{change}.")


def _boxes(each: Tally, name: str) -> _paper.Tally:
    tracker, name = each.tracker, name + _mark(each)
    if tracker.kind == CONDITION:
        return _paper.Tally(name, each.shown, [_paper.Box(bool(each.value))])
    if tracker.low >= 0 and (each.value + 1 if tracker.high is None else tracker.high) <= _BOXES:
        return _paper.Tally.of(name, each.value, limit=tracker.high or 0)
    if tracker.high is not None and tracker.high - tracker.low < _BOXES:  # a scale, marked at one place
        scale = range(tracker.low, tracker.high + 1)
        return _paper.Tally(name, each.shown, [_paper.Box(at == each.value, figure(at)) for at in scale])
    return _paper.Tally(name, _figures(each), [])
