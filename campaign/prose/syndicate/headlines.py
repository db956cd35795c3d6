"""What mattered in an evening, short enough to read aloud."""

from collections.abc import Sequence

from campaign.document.blocks import Para
from campaign.prose._writer import headline
from rules.base.spans import fill
from rules.base.text import capital, listing, spelled
from rules.model.moments import Moment, Record, happenings
from rules.syndicate import events as ev
from rules.syndicate.state import Syndicate

MOST = 3  # of any one kind, before they are summed up in a sentence

_RISES = {
    "mitt": "{other} is dead, and {name} runs the outfit.",
    "word": "With {other} gone, {name} runs the outfit.",
    "named": "{name} runs the outfit, now that {other} has stepped down.",
}
_FALLS = {"finished": "{name} is {state}, thanks to {other}.", "mitt": "{name} moved against {other}, and is dead."}
_STATES = {"whacked": "dead", "jailed": "in prison"}


def headlines(moments: Sequence[Moment], after: Syndicate, record: Record) -> list[str]:
    return [each.text for each in _opening(moments, after, record)]


def _opening(moments: Sequence[Moment], after: Syndicate, record: Record) -> list[Para]:
    name = record.name
    found = [headline(fill("{} has won the city.", name(won.who)), [m]) for m, won in happenings(moments, ev.Won)]
    found += _successions(moments, record) + _falls(moments, record) + _lies(moments, record)
    lesser = _lesser_news(moments, after, record)
    if not found:
        dealt = happenings(moments, ev.Dealt)
        found = [headline(fill("{}'s outfit opened for business.", name(deal.who)), [m]) for m, deal in dealt]
        lesser += _takings(moments, record)
    found += lesser[: max(MOST - len(found), 0)]
    if after.story and (told := [moment for moment in moments if moment.chapter == after.stories]):
        stake = "move against the boss" if after.story.agenda == "mitt" else "story"
        found.append(headline(fill("{}'s {} is still undecided.", name(after.story.principal), stake), told[:1]))
    return found


def _successions(moments: Sequence[Moment], record: Record) -> list[Para]:
    name, rises = record.name, happenings(moments, ev.Rose)
    if len(rises) > 1:
        bosses = [name(rose.who) for _, rose in rises]
        path = fill("to {}, and then ", listing(bosses[:-1])) if len(rises) <= MOST else "through many hands "
        said = fill("The chair passed from {} {}to {}.", name(rises[0][1].other), path, bosses[-1])
        return [headline(said, (moment for moment, _ in rises))]
    return [headline(fill(_RISES[each.how], name=name(each.who), other=name(each.other)), [m]) for m, each in rises]


def _falls(moments: Sequence[Moment], record: Record) -> list[Para]:
    one_rise = len(happenings(moments, ev.Rose)) == 1  # whose sentence tells of the old boss
    falls = [(m, fell) for m, fell in happenings(moments, ev.Fell) if fell.cause != "paper"]
    falls = [(m, fell) for m, fell in falls if not (one_rise and fell.cause == "deposed")]
    found = []
    for fate, state in _STATES.items():
        if not (alike := [(moment, fell) for moment, fell in falls if fell.fate == fate]):
            continue
        names, fell = list(dict.fromkeys(record.name(each.who) for _, each in alike)), alike[0][1]
        named = listing(names if len(names) <= 6 else [*names[-5:], spelled(len(names) - 5, "other")])
        wording = "{name} are {state}." if len(names) > 1 else _FALLS.get(fell.cause, "{name} is {state}.")
        said = fill(wording, name=named, other=record.name(fell.other), state=state)
        found.append(headline(said, (moment for moment, _ in alike)))
    return found


def _lies(moments: Sequence[Moment], record: Record) -> list[Para]:
    broken = [(moment, end) for moment, end in happenings(moments, ev.PromiseEnded) if end.how == "broken"]
    if len(broken) > 1:
        said = f"{capital(spelled(len(broken), 'promise'))} turned out to be lies."
        return [headline(said, (moment for moment, _ in broken))]
    return [
        headline(fill("A promise between {} turned out to be a lie.", ev.names_of(record, (end.who, end.other))), [m])
        for m, end in broken
    ]


def _lesser_news(moments: Sequence[Moment], after: Syndicate, record: Record) -> list[Para]:
    """Narrow escapes, grudges and bargains."""
    name, ends, found = record.name, happenings(moments, ev.Settled), []
    for moment, test in happenings(moments, ev.Tested):
        if test.test == "charges" and not test.caught and after.player(test.who):
            found = [headline(fill("{} was charged, and walked free.", name(test.who)), [moment])]
    for moment, end in sorted((each for each in ends if each[1].rap), key=lambda each: each[1].rap)[-1:]:
        found.append(headline(fill("{} hung a rap on {}.", name(end.who), name(end.other)), [moment]))
    standing = {deal.number for deal in after.promises if not deal.broken}
    for moment, deal in [each for each in happenings(moments, ev.Promised) if each[1].number in standing][-1:]:
        found.append(headline(fill("{} have a deal.", ev.names_of(record, (deal.who, deal.other))), [moment]))
    return found


def _takings(moments: Sequence[Moment], record: Record) -> list[Para]:
    lays = [(moment, end) for moment, end in happenings(moments, ev.Settled) if end.agenda == "lay"]
    if not any(end.wine for _, end in lays):
        return [headline("No job paid.", (moment for moment, _ in lays))] if lays else []
    top = max(end.net for _, end in lays)
    best = listing(dict.fromkeys(record.name(end.who) for _, end in lays if end.net == top))
    wording = "{} did the best work of the night." if len(lays) > 1 else "{} brought in the night's only take."
    return [headline(fill(wording, best), (moment for moment, _ in lays))]
