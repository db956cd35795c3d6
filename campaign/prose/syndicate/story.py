"""A story, or the lines between two, in prose."""

from collections.abc import Sequence

from campaign.document.blocks import Block
from campaign.prose._writer import numbers
from campaign.prose.syndicate._outline import Outline
from campaign.prose.syndicate._outline import boss_during as boss_during
from campaign.prose.syndicate._routine import Routine
from campaign.prose.syndicate.paragraphs import ParagraphWriter, some
from campaign.prose.syndicate.phrases import _ANGLES
from campaign.prose.syndicate.runs_folded import efforts
from rules.base.spans import fill
from rules.base.text import listing
from rules.common.notes import Prefaced, Prepared
from rules.common.people import Quit
from rules.model.events import Event
from rules.model.moments import Moment, Record, happenings
from rules.syndicate import events as ev
from rules.syndicate.moves.wrapup import MITT
from rules.syndicate.state import Syndicate

_FAVOURS = (("give", "bulge"), ("give", "berry"), ("trash", "rap"))


def narrate(moments: Sequence[Moment], record: Record) -> list[Block]:
    return Narrator(moments, record).blocks() if moments else []


class Narrator:
    def __init__(self, moments: Sequence[Moment], record: Record) -> None:
        self.moments, self.record, self.pen = moments, record, ParagraphWriter(record)
        self.state: Syndicate = record.state
        self.efforts = efforts(moments)
        self.story = Outline(moments[0].chapter, moments, record) if moments[0].chapter else None
        self.principal = self.story.principal if self.story else 0
        self.offered = ""  # the job, in the boss's words
        self.boss_acts: list[tuple[str, int]] = []

    def blocks(self) -> list[Block]:
        pen, story = self.pen, self.story
        self._tell(self.moments)
        if story and (pen.blocks or story.end or story.passed or any(each in story.start for each in self.moments)):
            pen.blocks.append(story.margin())
        return pen.blocks

    def single(self, moment: Moment) -> list[Block]:
        """One line, or for dice the whole run or cameo that it is part of."""
        if (opened := moment.first(ev.StoryOpened)) and moment.text:
            self.pen.start_entry(moment)
            self.pen.add_quoted(fill("{} was offered a job", self.record.name(opened.who)), self.pen.take())
        self._tell(self.efforts[moment.place].moments if moment.place in self.efforts else [] if opened else [moment])
        return self.pen.blocks

    def _tell(self, moments: Sequence[Moment]) -> None:
        routine = Routine(moments, self.efforts)
        for moment in moments:
            if moment.first(Prepared) or moment.first(Prefaced):
                continue  # a recap has its own places for these
            self.pen.start_entry(moment)
            if moment in routine.moments[:1]:
                routine.tell(self.pen, self.principal)
            for event in moment.events:
                for part in (self._table, self._start, self._play, self._deals, self._ending):
                    part(moment, event)
        self.pen.close()

    def _table(self, moment: Moment, event: Event) -> None:
        """Notes, set-up, and people coming and going."""
        pen, founding = self.pen, moment.session <= self.state.on_paper
        match event:
            case ev.Opening():
                pen.note(pen.take())
            case ev.Introduced(who):
                pen.quote(pen.take(), self.record.name(who))
            case ev.Joined() if founding:
                self._founding(event)
            case ev.Joined(who, person, _, released):
                pen.say("released" if released else "joined", who, person)
            case Quit() if founding:
                pass
            case _:
                pen.tell_common(event)

    def _founding(self, event: ev.Joined) -> None:
        """The first table in one sentence, as it stood after any changes of mind."""
        early = [moment for moment in self.moments if moment.session <= self.state.on_paper]
        seated = happenings(early, ev.Joined)
        if event is not seated[-1][1]:
            return
        name, boss = self.record.name, boss_during(self.state, 1)
        left = {each.who for _, each in happenings(early, Quit)}
        crew = {each.other: each.who for _, each in seated if each.other not in left}
        names = {who: fill("{} ({})", name(who), name(person)) for person, who in crew.items()}
        head = names.pop(boss, name(boss))
        wording = "{} ran the outfit, and under him were {}." if names else "{} ran the outfit."
        self.pen.add(fill(wording, head, listing(names.values())), *numbers(moment for moment, _ in seated))

    def _start(self, moment: Moment, event: Event) -> None:
        pen, story = self.pen, self.story
        match event:
            case ev.StoryOpened(who, _, other, earlier) if story:
                taken = story.chose and story.chose.agenda == "lay"
                self.offered = pen.take() or (self.record.text(earlier) if taken else "")
                pen.quote(self.offered, "", earlier)
                pen.subject = 0 if story.news() else who  # otherwise the heading has named him
                if other:
                    pen.say("stand-in", who, other)
                    pen.subject = who
            case ev.Chose(who, "screws", other) if self.offered:
                pen.say("screws", who, other)
                pen.subject = who
            case ev.Chose(who, "screws" | "mitt" as agenda, other) if story and story.news():
                pen.say("mitt" if agenda == "mitt" else "screws untold", who, other)
                pen.subject = who
            case ev.Passed(who) if story and story.news():
                pen.say("pass", who)
            case ev.Passed(who):
                pen.introduce("pass", who)

    def _play(self, moment: Moment, event: Event) -> None:
        """Most of these are told only where the table gave them words. `Routine` has the rest of the dice."""
        pen = self.pen
        match event:
            case ev.ClicheUsed(who):
                pen.introduce("cliche", who, phrase=event.phrase)
            case ev.Drank(who):
                pen.introduce("drink", who)
            case ev.Ran(who, angle):
                pen.introduce("run", who, did=_ANGLES[angle][0])
            case ev.Clashed(who, other) if pen.text:
                pen.say("conflict", who, other)
            case ev.Appeared(who, helps) if pen.text:
                side = "pressed" if event.pressed else "for" if helps else "against"
                pen.say(f"cameo {side}", who, self.principal)
            case ev.Changed(who, how) if pen.text:
                pen.say(f"meddle {how}", who)
            case ev.Balked(who, other) | ev.Vetoed(who, other):
                pen.say("balked" if isinstance(event, ev.Balked) else "vetoed", who, other)
            case ev.Derailed(boss, who, _, how) if pen.text or (how in ("setup", "heels") and self._is_first(event)):
                pen.say(how, who, boss if how in ("meet", "heels") else 0)
            case ev.FacedOff(who) if pen.text:
                pen.say("face off", who)
            case ev.FaceOffWon(who, other):
                pen.say("cut short" if moment.first(ev.WrappedUp) else "won", who, other)

    def _is_first(self, derail: ev.Derailed) -> bool:
        return derail is next(each for _, each in happenings(self.moments, ev.Derailed) if each.how == derail.how)

    def _deals(self, moment: Moment, event: Event) -> None:
        pen = self.pen
        match event:
            case ev.Gave(who, other, count, card):
                first, *back = moment.each(ev.Gave)
                if not back:
                    pen.say("gave", who, other, cards=some(count, card))
                elif event is first:
                    pen.say("traded", who, other, cards=some(count, card), back=some(back[0].count, back[0].card))
            case ev.Hardship(who) if pen.text and who != pen.subject:
                pen.say("hardship", who)
            case ev.Hardship(who):
                pen.introduce("hardship", who)
            case ev.Promised(who, other):
                pen.close()
                pen.add_quoted(pen.word("promise", who, other), pen.take())
                pen.subject = 0
            case ev.Connected() if pen.text:
                pen.add_quoted("The connection", pen.take())
            case ev.PromiseEnded(who, other, number, "kept" | "broken" as how, terms):
                fresh = any(each.number == number for _, each in happenings(self.moments, ev.Promised))
                if how == "broken":
                    pen.close()
                pen.add_quoted(pen.word(how, who, other), "" if fresh else self.record.text(terms), terms)
                pen.add_own_words(pen.take())
                pen.subject = 0
                if how == "broken":
                    pen.close()
            case ev.PromiseEnded(who, other, _, "void"):
                pen.add(pen.word("void", who, other))
            case ev.Buried(who):
                pen.say("buried", who)
            case ev.BossActed():
                self._boss_acts(event)
            case ev.LapEnded(who, "pressure"):
                pen.close()
                pen.say("pressure", who)

    def _boss_acts(self, act: ev.BossActed) -> None:
        """Several cards for one man are told once."""
        pen, key = self.pen, "boss favoured" if (act.how, act.card) in _FAVOURS else "boss leaned"
        if not self.boss_acts:
            pen.close()
        if self.boss_acts[-1:] != [(key, act.other)]:
            pen.say(key, act.who, act.other, when="" if self.boss_acts else "Between stories, ")
        pen.add_own_words(pen.take())
        pen.subject = act.other
        self.boss_acts.append((key, act.other))

    def _ending(self, moment: Moment, event: Event) -> None:
        pen = self.pen
        match event:
            case ev.WrappedUp() if len(pen.sentences) > 2 and happenings(self.moments, ev.Fell):
                pen.close()
            case ev.Spotlit(who, other, "protected" | "finger" as deed):
                pen.say(deed, who, other)
            case ev.Spotlit(who, other, "drink" | "pat" | "pass" as deed) if pen.text:
                pen.say({"drink": "toast", "pass": "spotlight pass"}.get(deed, deed), who, other)
            case ev.Tested(who, test) if event.caught == (test == "tails"):
                pen.say("tails caught" if event.caught else test, who)
            case ev.Fell(who, fate, cause, other) if cause != "deposed":
                pen.say(f"fell {cause}", who, other, fate=fate)
                pen.subject = 0
            case ev.Settled(agenda="screws", other=target, rap=rap):
                gone = any(each.who == target for _, each in happenings(self.moments, ev.Fell))
                if rap or not (gone or event.net >= 3):
                    pen.say("screws paid" if rap else "screws nothing", target)
            case ev.Rose(who, how, other):
                narrowly = how == "mitt" and any(end.net < MITT for end in moment.each(ev.Settled))
                pen.say("rose narrowly" if narrowly else f"rose {how}", who, other)
            case ev.Won(who):
                pen.say("won campaign", who)
