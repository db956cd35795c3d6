"""One Mission, or the lines between two, in prose."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import structs

from campaign.document.blocks import Block
from campaign.prose._writer import Writer, numbers
from campaign.prose.war import conflicts
from campaign.prose.war import fates as reckoning
from campaign.prose.war.paragraphs import Phrasing, ordinal, stands
from rules.base.spans import fill
from rules.common.notes import Prefaced, Prepared
from rules.common.people import Seated
from rules.model.events import Counted, Event
from rules.model.moments import Moment, Record, happenings
from rules.model.state import Id, Ref
from rules.war.events import fates, scenes, table
from rules.war.state import FOE, TOKENS, TROOPERS, Go, War

_PAPERS = {"background": "", "lastnight": "His last night at home: ", "kin": "Next of kin: "}


class MissionNarrator:
    def __init__(self, moments: Sequence[Moment], record: Record) -> None:
        self.moments, self.record, self.voice, self.pen = moments, record, Phrasing(moments, record), Writer(record)
        self.state: War = record.state
        self.gos: list[tuple[Moment, Go]] = []  # of the conflict under way
        self.brink: set[str] = set()  # the sides that have been one Go from winning it
        self.ending = ""  # the last sentence that numbered a conflict
        self.mourned: list[Id] = []  # whose epitaphs are still to come
        self.told: set[Ref] = set()  # entries that were told with an earlier one

    def tell(self) -> list[Block]:
        pen = self.pen
        for moment in self.moments:
            if not (moment.first(Prepared) or moment.first(Prefaced) or moment.number in self.told):
                pen.start_entry(moment)
                for event in moment.events:
                    for part in (self._scene, self._fate, self._table):
                        part(event, moment)
        self._epitaphs()
        pen.close()
        if self.moments and self.moments[0].chapter and (pen.blocks or happenings(self.moments, scenes.MissionBegun)):
            pen.blocks.append(reckoning._margin(self.moments, self.voice))
        return pen.blocks

    def single(self, moment: Moment) -> list[Block]:
        """Only a line's main event. Its side effects make no sense without the lines before it."""
        pen = self.pen
        pen.start_entry(moment)
        for event in moment.events:
            if isinstance(event, scenes.GoalSet) and pen.text:
                pen.add_quoted("The squad's goal", pen.take())
            elif isinstance(event, scenes.Went | scenes.GoContinued):
                pen.add(conflicts._lead(self._settled(event.go, moment), self.voice))
                pen.add_own_words(pen.take())
            elif isinstance(event, scenes.SceneOpened | scenes.Narrated | scenes.ElementStated):
                pen.add_own_words(pen.take())
            else:
                self._fate(event, moment)
        pen.close()
        return pen.blocks

    def _scene(self, event: Event, moment: Moment) -> None:
        pen = self.pen
        match event:
            case scenes.ElementStated(changed=True) if pen.needs_a_lead():
                pen.add("Things changed.")
                pen.add_own_words(pen.take())
            case scenes.ElementStated() | scenes.Narrated():
                pen.add_own_words(pen.take())
            case scenes.SceneOpened() | scenes.SceneImplied():
                self.gos, self.brink = [], set()
                if isinstance(event, scenes.SceneOpened) and pen.text:
                    pen.close()
                    pen.add_own_words(pen.take())
            case scenes.GoalSet():
                pen.quote(pen.take())
            case scenes.Went(go=go):
                risked = any(each.death and each.who == go.who for _, each in self.gos)
                self.gos.append((moment, go := self._settled(go, moment)))
                if pen.text or (go.death and not risked):
                    pen.add(conflicts._lead(go, self.voice))
                    pen.add_own_words(pen.take())
            case Counted(field="tokens", now=held) if held == TOKENS - 1:
                self.brink.add(TROOPERS if event.of == "squad" else FOE)
            case scenes.Bought(who=who, memory=memory) if pen.text:
                he = self.voice._short(who)
                pen.add_quoted(fill("{} remembered" if memory else "{} bought a card", he), pen.take())
            case scenes.ConflictEnded(winner=winner, goal=goal):
                self._conflict_ended(winner, goal, moment)
            case scenes.ConflictDropped():
                pen.add("The conflict was never settled.")

    def _conflict_ended(self, winner: str, goal: Ref, moment: Moment) -> None:
        """One with no goal goes by its number."""
        noun = "" if self.pen.sentences[-1:] == [self.ending] else " conflict"
        which = "" if self.record.text(goal) else f"the {ordinal(self._conflicts_by(moment))}{noun}"
        said = conflicts.ending(winner, [go for _, go in self.gos], bool(self.brink - {winner}), self.voice, which)
        self.pen.add(said, *numbers(each for each, _ in self.gos))
        self.gos, self.brink, self.ending = [], set(), said if which else ""

    def _settled(self, go: Go, moment: Moment) -> Go:
        """A Go with the result that later lines gave it."""
        for later in (each for each in self.moments if each.place > moment.place) if go.waiting else ():
            if later.first(scenes.Went):
                break
            if continued := later.first(scenes.GoContinued):
                go = continued.go
        return go

    def _conflicts_by(self, moment: Moment) -> int:
        return self._conflicts_before + sum(each.place <= moment.place for each in self._conflict_endings)

    @cached_property
    def _conflict_endings(self) -> list[Moment]:
        return [each for each, _ in happenings(self.moments, scenes.ConflictEnded)]

    @cached_property
    def _conflicts_before(self) -> int:
        """Those that the Mission had in an earlier session."""
        if self.moments[0].first(scenes.MissionBegun):
            return 0
        first = self._conflict_endings[0]
        return len(self.record.state_at(first.place).mission_numbered(first.chapter).conflicts) - 1

    def _fate(self, event: Event, moment: Moment) -> None:
        """A text on a man's record is told beside what it explains, whenever it was written."""
        pen = self.pen
        match event:
            case fates.Departed(how="cards") | fates.Cited(how="cards") if not stands(moment, self.state):
                pass
            case fates.Answered(answer=answer) if answer.question == "lives" and stands(moment, self.state):
                pen.close()
                if answer.shown and not (answer.chosen or answer.advice):
                    pen.add("The cards took nobody.")
            case fates.Departed() | fates.Cited():
                self._befell(event, moment)
            case fates.Posted(who=who):
                pen.add(fill("{} was posted away.", self.voice.full(who)))
            case table.DialFilled() if not moment.first(fates.Answered) or stands(moment, self.state):
                pen.add("That filled the Blood Clock.")

    def _befell(self, event: fates.Departed | fates.Cited, moment: Moment) -> None:
        """A fate with words, or one in the thick of things, has a paragraph. Bare ones alike share a sentence."""
        pen, ref = self.pen, self._words_for(event, moment)
        text, cited = self._text(ref), isinstance(event, fates.Cited)
        alike = [each for each in moment.each(type(event)) if structs.replace(each, who=event.who) == event]
        bare = [each.who for each in alike if not self._text(self._words_for(each, moment))]
        alone = not cited and event.how == "hand"
        if alone or (text and not cited) or pen.subject not in (0, event.who):
            pen.close()
        said = reckoning.declared(event, self.voice, *([] if text else bare[1:]))
        if cited and len(alike) == 1 and self._was_cited(event, moment):
            said = said.removesuffix(".") + " again."
        if text and cited:
            pen.add_quoted("He was cited" if pen.subject == event.who else said.removesuffix("."), text, ref)
        elif text or event.who == bare[0]:
            pen.add(said)
            pen.add_own_words(text, ref)
        if not cited:
            self.mourned.append(event.who)
            pen.subject = event.who if text and pen.sentences and event.how == "cards" else 0
        if alone:
            pen.close()

    def _was_cited(self, event: fates.Departed | fates.Cited, moment: Moment) -> bool:
        """Earlier in the same Mission."""
        cited = happenings([m for m in self._fates_of(event.who) if m.place < moment.place], fates.Cited)
        earlier = (each for m, each in cited if each.how != "cards" or stands(m, self.state))
        return event.how != "paper" and any((each.who, each.mission) == (event.who, event.mission) for each in earlier)

    def _words_for(self, event: fates.Departed | fates.Cited, moment: Moment) -> Ref:
        if isinstance(event, fates.Cited):
            return self._deed(event, moment)
        end = self.state.service(event.who).end
        return end.cause if end else 0

    def _text(self, ref: Ref) -> str:
        moment = self.record.moment(ref) if ref else None
        return moment.text if moment and not (moment.secret or moment.omitted) else ""

    def _deed(self, cited: fates.Cited, moment: Moment) -> Ref:
        """A man may be cited twice in a Mission, so this counts the citations alike that came before."""
        like = (cited.mission, cited.how)
        deeds = [each.deed for each in self.state.service(cited.who).citations if (each.mission, each.how) == like]
        earlier = (each for m, each in happenings(self._fates_of(cited.who), fates.Cited) if m.place < moment.place)
        at = 0 if cited.how == "cards" else sum(each == cited for each in earlier)
        return deeds[at] if at < len(deeds) else 0

    def _fates_of(self, who: Id) -> Sequence[Moment]:
        return self.record.tagged(f"@{who}:fates")

    def _epitaphs(self) -> None:
        mourned, self.mourned = self.mourned, []
        for who in mourned:
            epitaph = self.state.service(who).epitaph
            if self._text(epitaph) and (written := self.record.moment(epitaph)):
                self.pen.start_entry(written)
                self.pen.quote(self.pen.take(), fill("For {}", self.voice.full(who)))

    def _table(self, event: Event, moment: Moment) -> None:
        pen, name = self.pen, self.record.name
        match event:
            case table.Enlisted() if self._served(event):
                self._arrival(event, moment)
            case table.Written(who=who, part=part) if pen.text and self._is_news(event, moment):
                self._written(who, part)
            case table.SettingWritten(part=part) if pen.text:
                pen.detail(part.capitalize(), pen.take())
            case table.RumourStarted(who=who):
                pen.quote(pen.take(), fill("{}'s Rumour", name(who)))
            case table.StoryTold(who=who, mission=mission):
                told, of = pen.take(), f" of Mission {mission}" if mission and mission != moment.begun else ""
                pen.quote(told, fill("{}'s Story{}", name(who), of))
            case Seated(who=who) if moment.begun:
                if not any(each.other == who for _, each in happenings(self.moments, table.Enlisted)):
                    pen.add(fill("{} joined the table.", name(who)))
            case _:
                pen.tell_common(event)

    def _served(self, event: table.Enlisted) -> bool:
        return bool(self.state.trooper(event.who) or self.state.service(event.who).end)

    def _papers(self, who: Id) -> dict[Ref, str]:
        """Those that were written in these lines, each with its label."""
        refs = {getattr(self.state.service(who), part): label for part, label in _PAPERS.items()}
        here = {moment.number: moment.text for moment in self.moments if not moment.secret}
        untold = (ref for ref in refs if here.get(ref) and ref not in self.told)
        return {ref: refs[ref] + here[ref] for ref in untold}

    def _arrival(self, event: table.Enlisted, moment: Moment) -> None:
        """A man with papers gets a paragraph. Between Missions, those without any share a sentence."""
        if self._papers(event.who):
            self._introduce(reckoning.arrival(event, self.voice), event.who)
            return
        later = happenings([each for each in self.moments if each.place > moment.place], table.Enlisted)
        bare = {m.number: each for m, each in later if self._served(each) and not (m.chapter or self._papers(each.who))}
        self.told.update(bare)
        self.pen.close()
        self.pen.add(reckoning.arrival(event, self.voice, *bare.values()), *bare)

    def _introduce(self, lead: str, who: Id) -> None:
        pen, papers = self.pen, self._papers(who)
        self.told.update(papers)
        pen.close()
        pen.add(lead)
        for ref, text in papers.items():
            pen.add_own_words(text, ref, alone=True)
        pen.close()

    def _is_news(self, event: table.Written, moment: Moment) -> bool:
        """Whether a text is still on his record, and this evening's recap has no fate to tell it with."""
        service = self.state.service(event.who)
        refs = [each.deed for each in service.citations] if event.part == "deed" else []
        refs.append(getattr(service.end if event.part == "cause" else service, event.part, 0))
        if moment.number not in refs or event.part in _PAPERS:
            return moment.number in refs
        kind: type[fates.Cited | fates.Departed] = fates.Cited if event.part == "deed" else fates.Departed
        first = self.state.on_paper + 1  # whose recap takes in the set-up
        evenings = (m for m, each in happenings(self._fates_of(event.who), kind) if each.who == event.who)
        return not any(max(m.session, first) == max(moment.session, first) and not m.omitted for m in evenings)

    def _written(self, who: Id, part: str) -> None:
        pen, he = self.pen, self.voice.full(who)
        if part == "epitaph":
            pen.quote(pen.take(), fill("For {}", he))
        elif part in _PAPERS:
            self._introduce(fill("More is known of {}.", he), who)
        else:
            pen.add_quoted(fill("{}'s {} reads", he, "citation" if part == "deed" else "record"), pen.take())
