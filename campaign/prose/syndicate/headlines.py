"""What mattered in an evening, short enough to read aloud."""

from collections.abc import Sequence

from campaign.prose.syndicate.paragraphs import some
from rules.base.spans import fill
from rules.base.text import capital, listing, spelled
from rules.model.moments import Moment, Record, happenings
from rules.model.sentences import vary
from rules.syndicate import events as ev
from rules.syndicate.state import Syndicate

MOST = 3  # of any one kind, before they are summed up in a sentence

_FALLS = {
    "finished whacked": ("{other} had {name} whacked.", "{name} is dead, and it was {other}'s doing."),
    "finished jailed": ("{other} had {name} put away.", "{name} is in prison, thanks to {other}."),
    "charges jailed": ("The law caught up with {name}, who is in prison.", "{name} was fingered, and went to prison."),
    "fingered whacked": ("{name} was fingered, and it was the death of him.",),
    "exposed whacked": ("{name} carried too much rap, and was whacked for it.",),
    "word whacked": ("{name} was whacked.",),
    "word jailed": ("{name} was jailed.",),
    "mitt whacked": ("{name} went for {other}'s chair, and died for it.", "{name} moved on {other}, and is dead."),
}


def headlines(moments: Sequence[Moment], after: Syndicate, record: Record) -> list[str]:
    lines = [fill("{} has won the city.", record.name(won.who)) for _, won in happenings(moments, ev.Won)]
    lines += _successions(moments, record) + _falls(moments, record) + _lies(moments, record)
    if not lines:
        lines = [
            fill("{}'s outfit opened for business.", record.name(deal.who)) for _, deal in happenings(moments, ev.Dealt)
        ]
    if len(lines) < MOST:
        lines += (_best_and_worst(moments, record) + _deals(moments, after, record))[: MOST - len(lines)]
    if after.story and any(moment.chapter == after.stories for moment in moments):
        stake = "move against the boss" if after.story.agenda == "mitt" else "story"
        lines.append(fill("{}'s {} is still undecided.", record.name(after.story.principal), stake))
    if not lines and after.boss:
        lines.append(fill("It was a quiet night for {}'s outfit.", record.name(after.boss.who)))
    return lines


def _successions(moments: Sequence[Moment], record: Record) -> list[str]:
    rises = happenings(moments, ev.Rose)
    if len(rises) > MOST:
        times, last = spelled(len(rises), "time"), record.name(rises[-1][1].who)
        return [fill("The chair changed hands {}, and went last to {}.", times, last)]
    ways = {
        "mitt": ("{name} whacked {other}, and took over the outfit.", "{other} is dead, and {name} took his chair."),
        "word": ("With {other} gone, {name} took over the outfit.",),
        "named": ("{other} stepped down, and named {name} as boss.",),
    }
    return [
        fill(vary(moment.begun, *ways[rose.how]), name=record.name(rose.who), other=record.name(rose.other))
        for moment, rose in rises
    ]


def _falls(moments: Sequence[Moment], record: Record) -> list[str]:
    falls = [(m, fell) for m, fell in happenings(moments, ev.Fell) if f"{fell.cause} {fell.fate}" in _FALLS]
    if len(falls) > MOST:
        lines = []
        for fate in ("whacked", "jailed"):
            if names := [record.name(fell.who) for _, fell in falls if fell.fate == fate]:
                named = names if len(names) <= 6 else [*names[-5:], spelled(len(names) - 5, "other")]
                lines.append(listing(named) + (f" were {fate}." if len(names) > 1 else f" was {fate}."))
        return lines
    return [
        fill(
            vary(moment.begun, *_FALLS[f"{fell.cause} {fell.fate}"]),
            name=record.name(fell.who),
            other=record.name(fell.other),
        )
        for moment, fell in sorted(falls, key=lambda fall: fall[1].fate != "whacked")
    ]


def _lies(moments: Sequence[Moment], record: Record) -> list[str]:
    broken = [(moment, end) for moment, end in happenings(moments, ev.PromiseEnded) if end.how == "broken"]
    if len(broken) >= MOST:
        return [f"{capital(spelled(len(broken), 'promise'))} were broken."]
    return [
        fill(
            vary(end.number, "The deal between {} is broken.", "A promise between {} turned out to be a lie."),
            ev.names_of(record, (end.who, end.other)),
        )
        for _, end in broken
    ]


def _best_and_worst(moments: Sequence[Moment], record: Record) -> list[str]:
    ends = [end for _, end in happenings(moments, ev.Settled) if end.agenda != "mitt"]
    lays = [end for end in ends if end.agenda == "lay"]
    lines = []
    if wine := sum(end.wine for end in lays):
        top = max(end.net for end in lays)
        best = list(dict.fromkeys(record.name(end.who) for end in lays if end.net == top))
        if len(lays) == 1:
            lines.append(fill("{}'s job brought in {}.", best[0], some(wine, "wine")))
        else:
            credit = vary(moments[-1].session, "and {} did the best work", "with the honours going to {}")
            jobs = f"{capital(spelled(len(lays), 'job'))} brought in {some(wine, 'wine')}"
            lines.append(fill("{}, {}.", jobs, fill(credit, best[0])) if len(best) == 1 else f"{jobs}.")
    if (screws := max(ends, key=lambda end: end.rap, default=None)) and screws.rap:
        names = record.name(screws.who), record.name(screws.other)
        lines.append(fill("{} put the screws on {}, and made {} stick.", *names, some(screws.rap, "rap")))
    if (worst := min(ends, key=lambda end: end.net, default=None)) and not worst.wine and not worst.rap:
        work = "job" if worst.agenda == "lay" else fill("move on {}", record.name(worst.other))
        wording = "{}'s {} was a disaster." if worst.net < 0 else "{}'s {} came to nothing."
        lines.append(fill(wording, record.name(worst.who), work))
    return lines


def _deals(moments: Sequence[Moment], after: Syndicate, record: Record) -> list[str]:
    standing = {deal.number for deal in after.promises if not deal.broken}
    struck = [deal for _, deal in happenings(moments, ev.Promised) if deal.number in standing]
    return [fill("{} struck a bargain.", ev.names_of(record, (deal.who, deal.other))) for deal in struck[-1:]]
