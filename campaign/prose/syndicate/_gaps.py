"""The words that a session of the syndicate most lacks."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from campaign.prose._gaps import COLOUR, FATE, Gap
from rules.common.notes import Noted
from rules.model.moments import Moment, Record, happenings
from rules.syndicate import events as ev


def gaps(moments: Sequence[Moment], record: Record) -> Iterator[Gap]:
    name = record.name
    taken = {moment.chapter for moment, chose in happenings(moments, ev.Chose) if chose.agenda == "lay"}
    for at, moment in enumerate(moments):
        if moment.text or moment.struck:
            continue
        fell, opened = moment.first(ev.Fell), moment.first(ev.StoryOpened)
        if fell and fell.cause != "paper" and not _is_noted(moments[at + 1 :]):
            question = "How did {} die?" if fell.fate == "whacked" else "How did {} go to prison?"
            yield Gap(FATE, question.format(name(fell.who)), f"insert after {moment.number}: note: ")
        elif opened and opened.number in taken and not opened.lay:
            question = f"What job did the boss give {name(opened.who)}, in story {opened.number}?"
            yield Gap(COLOUR, question, f"replace {moment.number}: {moment.line}: ")


def _is_noted(later: Sequence[Moment]) -> bool:
    """Whether a public note follows, before the next story or fall."""
    soon = takewhile(lambda moment: not (moment.first(ev.StoryOpened) or moment.first(ev.Fell)), later)
    return any(moment.first(Noted) and not moment.secret for moment in soon)
