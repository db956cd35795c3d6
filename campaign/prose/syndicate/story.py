"""A story, or the lines between two, in prose."""

from collections.abc import Sequence

from campaign.document.blocks import Block, Para, Quote
from campaign.prose._own_words import own_words, quoted, with_quote
from campaign.prose.syndicate import runs
from campaign.prose.syndicate.paragraphs import ParagraphWriter, some
from campaign.prose.syndicate.runs_folded import efforts
from rules.base.spans import fill
from rules.base.text import listing
from rules.common.notes import Noted, Prefaced, Prepared
from rules.common.people import Quit
from rules.common.sessions import CampaignEnded, Dated
from rules.common.world import Described
from rules.model.events import Counted, Event
from rules.model.moments import Moment, Record, happenings
from rules.model.state import Id
from rules.syndicate import events as ev
from rules.syndicate.moves.wrapup import MITT
from rules.syndicate.state import Syndicate

_BEFORE_PAY = ("finished", "charges", "fingered")


def boss_during(state: Syndicate, story: int) -> Id:
    return next((reign.who for reign in reversed(state.reigns) if reign.story < story and reign.rose != "paper"), 0)


def narrate(moments: Sequence[Moment], record: Record) -> list[Block]:
    return Narrator(moments, record).blocks() if moments else []


class Narrator:
    def __init__(self, moments: Sequence[Moment], record: Record) -> None:
        self.moments, self.record, self.pen = moments, record, ParagraphWriter(record)
        self.state: Syndicate = record.state
        self.efforts = efforts(moments)
        self.chapter = moments[0].chapter
        self.lay_told = False
        self.text = ""  # the table's words on the line being told, until they are used

    def blocks(self) -> list[Block]:
        pen = self.pen
        pen.story = self.chapter
        opened, done = self._has(ev.StoryOpened), self._has(ev.Settled) or self._has(ev.Passed)
        whole = self.record.chapter(self.chapter) if self.chapter and not (opened and done) else []
        for moment, opening in happenings(whole, ev.StoryOpened):
            if moment.session < self.moments[0].session:
                pen.say("resumed", opening.who)
        for moment in self.moments:
            pen.story = moment.begun
            self._moment(moment)
        if self.chapter and not done:
            if whole and whole[-1].session > self.moments[-1].session:
                pen.say("carried over")
            elif self.state.story and self.state.stories == self.chapter:
                pen.say("unfinished")
        pen.close()
        return pen.blocks

    def single(self, moment: Moment) -> list[Block]:
        """One line, or for dice the whole run or cameo that it is part of."""
        self.pen.story = moment.begun
        for each in self.efforts[moment.place].moments if moment.place in self.efforts else [moment]:
            self._moment(each)
        self.pen.close()
        return self.pen.blocks

    def _has(self, kind: type[Event]) -> bool:
        return any(moment.first(kind) for moment in self.moments)

    def _moment(self, moment: Moment) -> None:
        if moment.first(Prepared) or moment.first(Prefaced):
            return  # a recap has its own places for these
        self.text = "" if moment.secret else moment.text
        for event in moment.events:
            told = self._table(moment, event) or self._story(moment, event) or self._dice(moment, event)
            if (told or self._deals(moment, event) or self._ending(moment, event)) and event.quotes:
                self.pen.add_own_words(self._take())
        if moment.secret and moment.text:
            about = moment.first(Described)
            lead = fill("About {}: ", self.record.name(about.who)) if about else ""
            self.pen.secrets.append(Para(lead + moment.text, "secret"))

    def _take(self) -> str:
        text, self.text = self.text, ""
        return text

    def _table(self, moment: Moment, event: Event) -> bool:
        """Notes, set-up, and people coming and going."""
        pen = self.pen
        match event:
            case Noted():
                pen.note(self._take())
            case Dated() | ev.Opening("city") if self.text:
                pen.note(self._take())
            case ev.Opening() if self.text:
                pen.add(fill("The news was this: {}", quoted(self._take())))
            case ev.Introduced(who) if self.text:
                pen.close()
                pen.blocks.append(Quote(self._take(), self.record.name(who)))
            case ev.Joined() if moment.session <= self.state.on_paper:
                self._founding(event)
            case ev.Joined(who, person, _, released):
                pen.say("released" if released else "joined", who, person)
            case ev.Fell(who, fate, "paper"):
                pen.say("fell paper", who, fate=fate)
                pen.add_own_words(self._take())
            case Quit(who) if moment.session > self.state.on_paper:
                pen.say("quit", who)
            case CampaignEnded():
                pen.note(self._take())
                pen.say("ended")
            case _:
                return False
        return True

    def _founding(self, event: ev.Joined) -> None:
        """The first table in one sentence, as it stood after any changes of mind."""
        seated = [each for m, each in happenings(self.moments, ev.Joined) if m.session <= self.state.on_paper]
        if event is not seated[-1]:
            return
        name, boss = self.record.name, boss_during(self.state, 1)
        left = {each.who for m, each in happenings(self.moments, Quit) if m.session <= self.state.on_paper}
        crew = {each.other: each.who for each in seated if each.other not in left}
        names = {who: fill("{} ({})", name(who), name(person)) for person, who in crew.items()}
        head = names.pop(boss, name(boss))
        wording = "{} ran the outfit, and under him were {}." if names else "{} ran the outfit."
        self.pen.add(fill(wording, head, listing(names.values())))

    def _story(self, moment: Moment, event: Event) -> bool:
        pen = self.pen
        match event:
            case ev.StoryOpened(who, number, other, earlier):
                lay = self._take() or self.record.text(earlier)
                self.lay_told = bool(lay)
                if lay:
                    pen.say("job again" if earlier else "job", boss_during(self.state, number), lay=quoted(lay))
                if other:
                    pen.say("stand-in", who, other)
                    pen.subject = who
                elif not self._has(ev.Chose) and not self._has(ev.Passed):
                    pen.say("undecided", who)
            case ev.Chose(who, agenda, other):
                named = agenda == "lay" and pen.subject == who
                told = self.lay_told or agenda == "mitt"
                pen.say("lay accepted" if named else agenda if told else f"{agenda} untold", who, other)
                pen.subject = who if other else pen.subject
            case ev.Passed(who):
                pen.say("pass", who)
            case ev.ClicheUsed(who) if self.text:
                if self.text[:1].islower():
                    pen.say("cliche", who, phrase=event.phrase)
            case ev.ClicheUsed():
                bare = happenings([m for m in self.moments if m.secret or not m.text], ev.ClicheUsed)
                if (fresh := [each for _, each in bare if not each.repeat]) and event is fresh[0]:
                    pen.say("colour", list=listing(each.phrase for each in fresh))
                    pen.subject = 0
            case ev.Clashed(who, other):
                pen.say("conflict", who, other)
            case ev.Drank(who):
                pen.say("drink", who)
            case ev.Resisted(who, face):
                pen.say("resisted" if face >= 5 else "tempted", who)
            case ev.Closed(who, angle):
                pen.say("closed", who, angle=angle)
            case ev.Derailed(who, other, angle, how):
                gained = any(count.field == "progress" for count in moment.each(Counted))
                pen.say("meet progress" if gained else how, who, other, angle=angle)
            case ev.Balked(who, other) | ev.Vetoed(who, other):
                pen.say("balked" if isinstance(event, ev.Balked) else "vetoed", who, other)
            case ev.FaceOffWon(who, other):
                self._face_off_won(moment, who, other)
            case _:
                return False
        return True

    def _face_off_won(self, end: Moment, winner: Id, loser: Id) -> None:
        starts = [moment.place for moment, _ in happenings(self.moments, ev.FacedOff) if moment.place < end.place]
        tugs = sum(max(starts, default=0) < m.place <= end.place for m, _ in happenings(self.moments, ev.Tugged))
        self.pen.say("won quickly" if starts and tugs == 1 else "won slowly" if tugs > 3 else "won", winner, loser)
        if end.first(ev.WrappedUp):
            self.pen.say("cut short", loser)

    def _dice(self, moment: Moment, event: Event) -> bool:
        if not isinstance(event, ev.Ran | ev.Changed | ev.FacedOff | ev.Appeared):
            return False
        pen, effort = self.pen, self.efforts[moment.place]
        first, last = moment is effort.moments[0], moment is effort.moments[-1]
        # A failure is told with its run, unless the table's words or a meddle come between the two.
        whole = not effort.changed and not any(
            each.text and not each.secret for each in effort.moments if each is not effort.face_off
        )
        match event:
            case ev.Appeared() if first:
                runs.tell_cameo(pen, event, effort)
            case ev.Ran() if first:
                pen.pause()
                runs.tell_run(pen, event, effort, whole=whole)
            case ev.Changed():
                runs.tell_change(pen, event)
            case ev.FacedOff(who, other):
                pen.say("face off" if moment is effort.face_off else "headed off", who, other)
        pen.add_own_words(self._take())
        if first and effort.daring and isinstance(event, ev.Ran):
            pen.say("daring", event.who)
        if last and effort.failed and not whole and not effort.face_off and not isinstance(event, ev.Appeared):
            runs.tell_failure(pen, effort)
        return True

    def _deals(self, moment: Moment, event: Event) -> bool:
        pen = self.pen
        match event:
            case ev.Gave(who, other, count, card):
                first, *back = moment.each(ev.Gave)
                if not back:
                    pen.say("gave rap" if card == "rap" else "gave", who, other, cards=some(count, card))
                elif event is first:
                    pen.say("traded", who, other, cards=some(count, card), back=some(back[0].count, back[0].card))
            case ev.Hardship(who, kind) if self.text:
                pen.say(kind, who, words=own_words(self._take()))
                pen.subject = 0
            case ev.Promised(who, other):
                pen.say("promise", who, other, terms=with_quote("", self._take()))
            case ev.Connected() if self.text:
                pen.say("connection", words=own_words(self._take()))
            case ev.PromiseEnded(who, other, number, "kept" | "broken" as how, text):
                fresh = any(each.number == number for _, each in happenings(self.moments, ev.Promised))
                pen.say(how, who, other, terms=with_quote("", "" if fresh else self.record.text(text)))
            case ev.PromiseEnded(who, other, _, "void"):
                pen.say("void", who, other)
            case ev.Buried(who):
                pen.say("buried", who)
            case ev.BossActed(who, other, how, card):
                pen.say("boss play" if how == "play" else f"boss {how} {card}", who, other, card=f"a {card}")
            case ev.LapEnded(who, "pressure"):
                pen.say("pressure", who)
            case ev.Shared(others):
                pen.say("spread", list=ev.names_of(self.record, others))
            case _:
                return False
        return True

    def _ending(self, moment: Moment, event: Event) -> bool:
        pen = self.pen
        match event:
            case ev.WrappedUp():
                pen.pause()
            case ev.Spotlit(who, other, "finish"):
                pen.say(f"finished {moment.each(ev.Fell)[0].fate}", other, who)
            case ev.Spotlit(who, _, "pat"):
                pen.say("pat", who, card=f"a {moment.each(Counted)[0].noun}")
            case ev.Spotlit(who, other, deed):
                if deed != "pass":
                    pen.say("toast" if deed == "drink" else deed, who, other)
            case ev.Tested(who, test, faces):
                if not event.caught or test == "tails":
                    pen.say(test + (" caught" if event.caught else "") + ("" if faces else " clear"), who)
            case ev.Fell(who, _, "charges" | "fingered" | "exposed" | "mitt" as cause, other):
                pen.say(f"fell {cause}", who, other)
            case ev.Fell(who, fate, "word"):
                pen.add(fill("{} was {}.", self.record.name(who), fate))
                pen.subject = 0
                pen.add_own_words(self._take())
            case ev.Rose(who, "word"):
                pen.add(fill("{} took over the outfit.", self.record.name(who)))
            case ev.Settled():
                self._settled(moment, event)
            case ev.Rose(who, how, other):
                pen.say(f"rose {how}", who, other)
            case ev.Won(who):
                pen.say("won campaign", who)
            case _:
                return False
        return True

    def _settled(self, moment: Moment, end: ev.Settled) -> None:
        pen = self.pen
        fallen = [each for each in self.state.gone if each.story == moment.chapter and each.cause in _BEFORE_PAY]
        fallen += [each for each in self.state.gone if each.cause == "word" and each.entry <= moment.number]
        gone = any(each.who == end.who for each in fallen)
        if end.agenda == "mitt":
            if rose := moment.first(ev.Rose):
                pen.say("tipped over" if end.net < MITT else "enough", rose.other)
            elif gone:
                pen.say("mitt moot", end.who)
        elif end.agenda == "screws":
            moot = any(each.who == end.other for each in fallen) or end.net >= 3
            result = "paid" if end.rap else "moot" if moot else "nothing"
            pen.say(f"screws {result}", 0, end.other, rap=some(end.rap, "rap"))
        else:
            if not gone and any(max(end.net, 0) // share < end.progress // share for share in (2, 3)):
                pen.say("dragged", end.who)
            paid = "paid" if end.bulge else "orphaned" if gone else "thin"
            result = paid if end.wine else "lost" if end.net < 0 else "nothing"
            pen.say(f"lay {result}", end.who, bulge=some(end.bulge, "bulge"), wine=some(end.wine, "wine"))
