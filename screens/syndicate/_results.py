"""What an entry came to: as dice under the board, as a row of the record, and as a story's summary."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from textual.content import Content

from campaign.prose.syndicate._dice import Roll, roll_in
from rules.base.text import plural, signed
from rules.model.events import Counted
from rules.model.moments import Moment, Words, happenings
from rules.syndicate import events as ev
from rules.syndicate.state import Syndicate
from screens.board._parts import Row
from screens.board.look import View
from screens.draw import _pieces
from screens.draw._pieces import Die
from screens.draw.styled import beside, clipped, cut, line, wrap

_LABEL = 15


def _drawn(roll: Roll) -> list[Die]:
    return [Die(*die) for die in roll.dice]


def _changes(words: Words, counts: Sequence[Counted], subject: int) -> list[str]:
    """A phrase for each holder, summed. The story and the subject come first, unnamed."""
    sums: dict[int, Counter[str]] = {0: Counter(), subject: Counter()}
    for count in counts:
        sums.setdefault(count.who, Counter())[count.noun] += count.by
    said = {
        who: " ".join(f"{signed(by)} {plural(noun, by)}" for noun, by in moved.items() if by)
        for who, moved in sums.items()
    }
    return [text if who in (0, subject) else f"{words.name(who)} {text}" for who, text in said.items() if text]


def _rolled(moment: Moment) -> list[Counted]:
    """The counts that the dice moved, without the wrap-up that may have followed."""
    return [count for count in moment.each(Counted) if not count.rule.startswith("W") and not moment.first(ev.Settled)]


def _net(end: ev.Settled) -> str:
    return f"net {end.net + end.helped}".replace("-", "−")


def _paid(words: Words, moment: Moment, end: ev.Settled) -> list[str]:
    if end.agenda == "mitt":
        return ["takes the chair" if moment.first(ev.Rose) else "the mitt fails"]
    counts = [count for count in moment.each(Counted) if count.rule in ("W4", "W5")]
    return _changes(words, [count for count in counts if count.field not in ("sticks", "stones")], end.who)


def row(words: Words, moment: Moment) -> Row | None:
    if roll := roll_in(words, moment):
        changes = _changes(words, [count for count in _rolled(moment) if count.who == roll.who], roll.who)
        what = (
            {"to help": "helps", "to hinder": "hinders"}.get(roll.detail, roll.what)
            if roll.what == "cameo"
            else roll.what
        )
        outcome = " · ".join(filter(None, (roll.verdict, *changes)))
        return Row(words.name(roll.who), what, _pieces.dice_row(_drawn(roll), "  "), outcome)
    if (end := moment.first(ev.Settled)) and isinstance(moment.events[0], ev.WrappedUp):
        return Row(words.name(end.who), "wrap-up", line((_net(end), "strong")), " · ".join(_paid(words, moment, end)))
    if cliche := moment.first(ev.ClicheUsed):
        gain = "a repeat" if cliche.repeat else " ".join(_changes(words, moment.each(Counted), cliche.who))
        return Row(words.name(cliche.who), "cliché", line(cliche.phrase), gain)
    return None


def summary(words: Words, moments: Sequence[Moment]) -> str:
    """How a story came out. A fate says more than the pay, and takes its place."""
    ends = happenings(moments, ev.Settled)
    principal = ends[-1][1].who if ends else 0
    fates = [
        fell.fate if fell.who == principal else f"{words.name(fell.who)} {fell.fate}"
        for _, fell in happenings(moments, ev.Fell)
        if fell.cause != "deposed"
    ]
    if not ends:
        return " · ".join(fates)
    return " · ".join([_net(ends[-1][1]), *(fates or _paid(words, *ends[-1]))])


def result(view: View[Syndicate], moment: Moment) -> list[Content]:
    return [line("  ", row) for row in _result(replace(view, width=view.width - 3), moment)]


def _result(view: View[Syndicate], moment: Moment) -> list[Content]:
    roll, end = roll_in(view.words, moment), moment.first(ev.Settled)
    payout = _payout(view, moment, end) if end else []
    if not roll:
        return payout[: view.height]
    changes = _changes(view.words, _rolled(moment), roll.who)
    said = [text for text in (roll.verdict, *changes) if text] or ["no progress"]
    name, dice = view.name(roll.who, _LABEL - 1), _pieces.dice(_drawn(roll))
    room = view.width - _LABEL - dice[0].cell_length - 3
    if view.height - len(payout) < 3 or room < 18:
        start = line(name, (f" {roll.what}  ", "dim"), _pieces.dice_row(_drawn(roll), "  "), "   ", " · ".join(said))
        return [*clipped(wrap(start, view.width), max(view.height - len(payout), 1), view.width), *payout][
            : view.height
        ]
    outcome = wrap((said[0], "strong"), room) + (wrap(" · ".join(said[1:]), room) if said[1:] else [])
    outcome = clipped([line(), *outcome] if len(outcome) < 3 else outcome, 3, room)
    label = [name, line(roll.what), line((cut(roll.detail, _LABEL - 1), "dim"))]
    return [*beside(label, _LABEL, beside(dice, dice[0].cell_length + 3, outcome)), *payout]


def _payout(view: View[Syndicate], moment: Moment, end: ev.Settled) -> list[Content]:
    sums = [f"{end.progress} progress".replace("-", "−")]
    if end.hardships:
        sums.append(f"{signed(-end.hardships)} for his pile")
    if end.helped:
        sums.append(f"{signed(end.helped)} for the boss's")
    working = (f" ({', '.join(sums)})" if len(sums) > 1 else "", "dim")
    paid = " · ".join(_paid(view.words, moment, end)) or "pays nothing"
    said = line((_net(end), "strong"), working, ("  →  ", "dim"), paid)
    whose = line(view.name(end.who, 18), f"'s {end.agenda}  ")
    rows = clipped(wrap(said, view.width, line(whose, " " * (_LABEL - whose.cell_length))), 2, view.width)
    lap = moment.first(ev.LapEnded)  # the next question already tells of a spotlight
    return rows + (
        clipped(wrap(lap.say(view.words), view.width), 2, view.width) if lap and lap.how != "spotlight" else []
    )
