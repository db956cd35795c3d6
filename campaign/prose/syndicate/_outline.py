"""A story in brief: the heading that says what happened, and the numbers for the margin."""

from collections.abc import Sequence

from campaign.document.blocks import Heading, Para
from campaign.prose._writer import margin, numbers
from rules.base.spans import fill
from rules.base.text import signed
from rules.model.moments import Moment, Record, happenings
from rules.model.state import Id
from rules.syndicate import events as ev
from rules.syndicate.state import Syndicate

_AGENDAS = {"lay": "{} takes the lay", "screws": "{} puts the screws on {}", "mitt": "{} tips his mitt"}
_OPENING = {ev.StoryOpened, ev.Chose}


def boss_during(state: Syndicate, story: int) -> Id:
    return next((reign.who for reign in reversed(state.reigns) if reign.story < story and reign.rose != "paper"), 0)


class Outline:
    """One evening's part of a story, which may have been opened on another."""

    def __init__(self, number: int, moments: Sequence[Moment], record: Record) -> None:
        self.number, self.moments, self.record = number, moments, record
        self.start = [each for each in moments if not _OPENING.isdisjoint(map(type, each.events))]
        if not happenings(self.start, ev.StoryOpened):
            tagged = record.tagged("stories", since=number, until=number + 1, limit=3)
            earlier = (each for each in tagged if each.place < moments[0].place and each.chapter == number)
            self.start[:0] = [each for each in earlier if not _OPENING.isdisjoint(map(type, each.events))]
        self.principal = next((each.who for _, each in happenings(self.start, ev.StoryOpened)), 0)
        self.chose = next((each for _, each in happenings(self.start, ev.Chose)), None)

    @property
    def end(self) -> ev.Settled | None:
        return next((each for _, each in happenings(self.moments, ev.Settled)), None)

    @property
    def passed(self) -> bool:
        return bool(happenings(self.moments, ev.Passed))

    def agenda(self) -> str:
        name = self.record.name
        if self.chose:
            return fill(_AGENDAS[self.chose.agenda], name(self.chose.who), name(self.chose.other))
        return fill("{} passes" if self.passed else "{}", name(self.principal)) if self.principal else ""

    def news(self) -> Heading | None:
        """The weightiest thing that befell anyone."""
        name, found = self.record.name, []
        for moment, rose in happenings(self.moments, ev.Rose):
            found.append((moment, fill("{} takes the chair", name(rose.who))))
        for moment, fell in sorted(happenings(self.moments, ev.Fell), key=lambda each: each[1].fate != "whacked"):
            what = "goes to prison" if fell.fate == "jailed" else "is whacked"
            what = "goes for the chair, and dies" if fell.cause == "mitt" else what
            found.append((moment, fill("{} {}", name(fell.who), what)))
        for moment, end in happenings(self.moments, ev.PromiseEnded):
            if end.how == "broken":
                found.append((moment, "A promise is broken"))
        return next((Heading(said, sources=numbers([*self.start, moment])) for moment, said in found), None)

    def heading(self) -> Heading:
        if news := self.news():
            return news
        said, name = self.agenda() or f"Story {self.number}", self.record.name(self.principal)
        if self.end and self.end.agenda == "lay":
            result = "pays off" if self.end.wine else "goes wrong" if self.end.net < 0 else "comes to nothing"
            said = fill("{}'s job {}", name, result)
        elif self.principal and not (self.chose or self.passed):
            said = fill("{}'s turn", name)
        ends = [each for each in self.moments if each.first(ev.Settled) or each.first(ev.Passed)]
        return Heading(said, sources=numbers([*self.start, *ends] or self.moments))

    def margin(self) -> Para:
        name, end, first, last = self.record.name, self.end, self.moments[0], self.moments[-1]
        resumed = self.start and self.start[0].session < first.session
        parts = [f"Story {self.number}" + (", continued" if resumed else "")]
        if self.chose:
            net = f", net {end.net + end.helped}".replace("-", "−") if end else ""
            parts.append(fill("{}'s {}{}", name(self.chose.who), self.chose.agenda, net))
        if end:
            boss = boss_during(self.record.state, self.number)
            paid = ((end.who, end.bulge, "bulge"), (boss, end.wine, "wine"), (end.other, end.rap, "rap"))
            parts += [fill("{} {} {}", name(who), signed(count), card) for who, count, card in paid if count]
        elif not self.passed and self._goes_on_after(last):
            parts.append("to be continued")
        return margin(parts, self.moments)

    def _goes_on_after(self, last: Moment) -> bool:
        state = self.record.state
        still_open = state.story and state.stories == self.number
        return bool(still_open) or any(each.session > last.session for each in self.record.chapter(self.number))
