"""One Mission, or the lines between two, in prose, with a paragraph for each scene."""

from collections.abc import Sequence

from campaign.document.blocks import Block, Details, Para, Quote
from campaign.prose._own_words import as_paragraphs, own_words, quoted, with_quote
from campaign.prose.war import conflicts
from campaign.prose.war import fates as reckoning
from campaign.prose.war.paragraphs import Phrasing, stands
from rules.base.spans import fill
from rules.common.notes import Noted
from rules.common.people import Quit, Seated
from rules.common.sessions import CampaignEnded, Dated
from rules.common.world import Described
from rules.model.events import Counted, Event
from rules.model.moments import Moment, Record, happenings
from rules.model.sentences import tell
from rules.model.state import Id
from rules.war.events import fates, scenes, table
from rules.war.state import FOE, TOKENS, TROOPERS, Go, War

_PAPERS = ("background", "kin", "lastnight")
_STANDING_ALONE = (
    scenes.Went, scenes.GoContinued, scenes.GoalSet, scenes.SceneOpened, scenes.Narrated, scenes.ElementStated
)  # fmt: skip
_LONG = 110  # words, after which what follows a conflict has a paragraph to itself


class MissionNarrator:
    def __init__(self, moments: Sequence[Moment], record: Record) -> None:
        self.moments, self.record, self.voice = moments, record, Phrasing(moments, record)
        self.state: War = record.state
        self.blocks: list[Block] = []
        self.sentences: list[str] = []
        self.quiet: list[Go] = []  # Gos not yet told, to be told together
        self.gos: list[Go] = []  # of the conflict under way
        self.brink: set[str] = set()  # the sides that have been one Go from winning it
        self.briefed = self.reckoned = False
        self.aimed = True  # the scene has had a goal, perhaps on an earlier evening
        self.memories: set[int] = set()  # those already quoted
        self.recalled = {event.go.memory for _, event in happenings(moments, scenes.Went)}  # told where they serve
        # A text on a Trooper's record is told beside what it explains, and not where it was typed.
        self.written = {
            (event.who, event.part): moment
            for moment, event in happenings(moments, table.Written)
            if moment.text and not moment.secret and self._current(event, moment)
        }

    def tell(self) -> list[Block]:
        for at, moment in enumerate(self.moments):
            if moment.secret:
                told = tell(moment.events, moment.text, self.record, as_typed=True)
                said = moment.text if moment.first(Noted) else told.story
                self._set_apart(Para(said, "secret"))
                continue
            for event in moment.events:
                self._scene(event, moment, at)
                self._fate(event, moment)
                self._aside(event, moment)
        self._break()
        return self.blocks

    def single(self, moment: Moment) -> list[Block]:
        """Only a line's main event. Its side effects make no sense without the lines before it."""
        for event in moment.events:
            if isinstance(event, _STANDING_ALONE):
                self._scene(event, moment, self.moments.index(moment))
            elif isinstance(event, fates.Answered | fates.Departed | fates.Cited):
                self._fate(event, moment)
        self._break()
        return self.blocks

    def _say(self, *sentences: str) -> None:
        quiet, self.quiet = self.quiet, []
        self.sentences += [*conflicts.routine(quiet, self.voice), *filter(None, sentences)]

    def _break(self) -> None:
        self._say()
        self.blocks += as_paragraphs(self.sentences)
        self.sentences = []

    def _set_apart(self, block: Block) -> None:
        self._break()
        self.blocks.append(block)

    def _scene(self, event: Event, moment: Moment, at: int) -> None:
        voice, text = self.voice, own_words(moment.text)
        match event:
            case scenes.MissionBegun(others=squad) if squad:
                self._break()
                wordings = ("{men} went out.", "The job went to {men}.", "This time it was {men}.", "They sent {men}.")
                self._say(voice.pick(*wordings, men=voice.all(squad)))
            case scenes.ElementStated(changed=True) if text:
                self._say(voice.pick("Then things changed.", "The situation shifted.", "Then came news."), text)
            case scenes.ElementStated() if text:
                lead = voice.pick("This was how things stood:", "The situation was this:", "This much was known:")
                self._say("" if self.briefed else lead, text)
                self.briefed = True
            case scenes.Narrated():
                self._say(text)
            case scenes.SceneOpened() | scenes.SceneImplied():
                self._break()
                self.gos, self.brink, self.aimed = [], set(), False
                if isinstance(event, scenes.SceneOpened):
                    self._say("The scene:" if text[:1].islower() else "", text)
            case scenes.GoalSet(reworded=True) if text and self.aimed:
                self._say(with_quote(voice.pick("The aim changed", "Now it was about something else"), text))
            case scenes.GoalSet() if text:
                lead = voice.pick(
                    "It came down to this",
                    "One thing mattered",
                    "The task was plain",
                    "The goal was set",
                    "There was one thing to settle",
                )
                self._say(with_quote(lead, text))
                self.aimed = True
            case scenes.Went(go=go):
                self._go(self._settled(go, at), moment.text)
            case scenes.GoContinued(go=go) if not self.gos:
                self._go(go, "")
            case Counted(field="tokens", now=held) if held == TOKENS - 1:
                self.brink.add(TROOPERS if event.of == "squad" else FOE)
            case scenes.Bought(who=who, memory=number) if number and text and number not in self.recalled:
                self._say()
                self.memories.add(number)
                leads = ("A memory came to {he}", "{he} found himself remembering", "{he}'s mind went back")
                self._say(with_quote(voice.pick(*leads, he=voice.name(who)), text))
            case scenes.Bought(memory=0) if text:
                self._say(text)
            case scenes.ConflictEnded(winner=winner):
                self._say(conflicts.ending(winner, self.gos, bool(self.brink - {winner}), voice))
                if sum(len(each.split()) for each in self.sentences) > _LONG:
                    self._break()
            case scenes.ConflictDropped():
                self._say("It was never settled.")

    def _settled(self, go: Go, at: int) -> Go:
        """A Go with the result that later lines gave it."""
        for moment in self.moments[at + 1 :] if go.waiting else ():
            if moment.first(scenes.Went):
                break
            if later := moment.first(scenes.GoContinued):
                go = later.go
        return go

    def _go(self, go: Go, text: str) -> None:
        self.gos.append(go)
        if not text and not conflicts.is_remarkable(go):
            self.quiet.append(go)
            return
        self._say()
        kept = [each.text for each in self.state.service(go.who).memories if each.number == go.memory]
        memory = self.record.text(kept[0]) if kept and go.memory not in self.memories else ""
        self.memories.add(go.memory)
        self._say(conflicts.remarkable(go, text, memory, self.voice))

    def _fate(self, event: Event, moment: Moment) -> None:
        voice = self.voice
        match event:
            case fates.EndgameBegun():
                self._break()
            case fates.Answered(answer=answer) if answer.advice and answer.question == "lives" and not self.reckoned:
                self.reckoned = True  # the fates themselves come from the table, by its own book
                self._say("Then came the reckoning, and the cards were shown.")
            case fates.Answered(answer=answer) if stands(moment, self.state) and not answer.advice:
                part = "deed" if answer.question == "distinguished" else "cause"
                self._say(*reckoning.answered(answer, {who: self._take(who, part) for who in answer.chosen}, voice))
            case fates.Departed() | fates.Cited() if event.how != "cards":
                self._say()
                words = self._take(event.who, "deed" if isinstance(event, fates.Cited) else "cause") or moment.text
                self._say(reckoning.with_words(reckoning.declared(event, voice), words))
            case fates.Posted(who=who):
                self._say(fill("{} was posted away.", voice.full(who)))
            case table.DialFilled() if not moment.first(fates.Answered) or stands(moment, self.state):
                self._say("That filled the Blood Clock.")
            case table.Enlisted(who=who) if self.state.trooper(who) or self.state.service(who).end:
                self._break()
                self._say(reckoning.arrival(event, voice), *(self._paper(who, part) for part in _PAPERS))
                self._break()
            case table.Written(who=who, part=part) if self.written.get((who, part)) is moment:
                self._late(who, part)

    def _take(self, who: Id, part: str) -> str:
        moment = self.written.pop((who, part), None)
        return moment.text if moment else ""

    def _paper(self, who: Id, part: str) -> str:
        text = own_words(self._take(who, part))
        lead = {"kin": "Next of kin: ", "lastnight": "His last night at home: "}.get(part, "")
        return text and lead + text

    def _late(self, who: Id, part: str) -> None:
        """An epitaph, or a text about something that happened outside these lines."""
        if part == "epitaph":
            self._set_apart(Quote(self._take(who, part), fill("For {}, on the honour roll", self.voice.full(who))))
        elif part in _PAPERS:
            self._break()
            self._say(fill("More about {}.", self.voice.full(who)), *(self._paper(who, each) for each in _PAPERS))
            self._break()
        else:
            what = "citation" if part == "deed" else "record"
            self._say(fill("{}'s {} reads: {}", self.voice.full(who), what, quoted(self._take(who, part))))

    def _current(self, event: table.Written, moment: Moment) -> bool:
        """Whether a text is still on his record, and wasn't replaced or taken back with his fate."""
        service = self.state.service(event.who)
        if event.part == "deed":
            return any(each.deed == moment.number for each in service.citations)
        return moment.number == getattr(service.end if event.part == "cause" else service, event.part, 0)

    def _aside(self, event: Event, moment: Moment) -> None:
        name, text = self.record.name, moment.text
        match event:
            case Noted() if text:
                self._break()
                self.blocks += as_paragraphs([text])
            case Dated() if text:
                self._set_apart(Para(text, "aside"))
            case Described(who=who) if text:
                self._set_apart(Para(fill("{}: {}", name(who), text), "aside"))
            case table.SettingWritten(part=part) if text:
                self._break()
                earlier = self.blocks.pop() if self.blocks and isinstance(self.blocks[-1], Details) else None
                rows = dict(earlier.rows if isinstance(earlier, Details) else ())
                self.blocks.append(Details(list((rows | {part.capitalize(): text}).items())))
            case table.RumourStarted(who=who) if text:
                self._set_apart(Quote(text, fill("A Rumour, started by {}", name(who))))
            case table.StoryTold(who=who, mission=mission) if text:
                of = f" of Mission {mission}" if mission and mission != moment.begun else ""
                self._set_apart(Quote(text, fill("{}'s Story{}", name(who), of)))
            case Seated(who=who) if moment.begun:
                if not any(each.other == who for _, each in happenings(self.moments, table.Enlisted)):
                    self._say(fill("{} joined the table.", name(who)))
            case Quit(who=who):
                self._say(fill("{} left the campaign.", name(who)))
            case CampaignEnded():
                self._break()
                self._say("Here the war ends, for this squad.", own_words(text))
