"""The words that a session of the war most lacks."""

from collections.abc import Iterator, Sequence

from campaign.prose._gaps import COLOUR, DEED, EPITAPH, FATE, Gap
from campaign.prose.war.fates import _fates
from rules.model.moments import Moment, Record, happenings
from rules.parse import names
from rules.war.events.scenes import MissionEnded
from rules.war.state import War


def gaps(moments: Sequence[Moment], record: Record) -> Iterator[Gap]:
    state: War = record.state
    men, name = names.figures(state, [each.who for each in state.services]), record.name
    for kind, rank, question in (("died", FATE, "How did {} die?"), ("home", DEED, "How did {} get home?")):
        for _, gone in _fates(moments, state, kind):
            service, he = state.service(gone.who), names.word_for(gone.who, men)
            if service.end and not service.end.cause:
                yield Gap(rank, question.format(name(gone.who)), f"cause {he}: ")
            if kind == "died" and not service.epitaph:
                yield Gap(EPITAPH, f"What is {name(gone.who)}'s epitaph?", f"epitaph {he}: ")
    for who, mission in {cited.who: cited.mission for _, cited in _fates(moments, state, "cited")}.items():
        latest = state.service(who).citations[-1]  # the only one that `deed` can reach
        if latest.mission == mission and not latest.deed:
            yield Gap(DEED, f"What was {name(who)} cited for?", f"deed {names.word_for(who, men)}: ")
    if moments and moments[0].session == state.session:  # a Story told later would go in a later recap
        ended = {each.number for _, each in happenings(moments, MissionEnded)}
        for owed in (each for each in state.owed if each.mission in ended and state.seat_of(each.person)):
            line = f"story {names.word_for(owed.person, names.people(state))} of {owed.mission}: "
            yield Gap(COLOUR, f"What is {name(owed.person)}'s Story of Mission {owed.mission}?", line)
