"""The freeform game on the page."""

from collections.abc import Iterable, Sequence

from campaign.document.blocks import Block, Grid, Heading, Page, Para
from campaign.prose._gaps import EPITAPH, FATE, Gap
from campaign.prose._writer import Writer, headline, margin, numbers
from campaign.prose.chronicle import Chronicle
from campaign.prose.freeform import _pages
from rules.base.spans import fill, one_line
from rules.base.text import capital, listing
from rules.freeform._events import Fell, Joined, Led, Resulted, SceneOpened, SettingWritten, StoryTold, Written
from rules.freeform._state import DEAD, Freeform
from rules.freeform.game import GAME
from rules.model._trackers import in_use
from rules.model.events import Event, Words
from rules.model.moments import Moment, Record, happenings
from rules.model.state import CHARACTER, Id
from rules.parse import names

_SHORT = 12  # words, in a scene's text that can be its heading


class _FreeformChronicle(Chronicle[Freeform]):
    def _opening(self, moments: Sequence[Moment], before: Freeform, after: Freeform, record: Record) -> list[Para]:
        """Fates and successions, and then where the table left off."""
        news: list[tuple[Moment, Fell | Led]] = [*happenings(moments, Fell)]
        news += [(moment, led) for moment, led in happenings(moments, Led) if led.other]
        found = [headline(_news(event, record), [moment]) for moment, event in news]
        for moment, _ in happenings(moments, SceneOpened)[-1:]:
            found += [headline(fill("The last scene: {}.", title), [moment])] if (title := _title([moment])) else []
        return found

    def _heading(self, number: int, moments: Sequence[Moment], record: Record) -> Heading:
        return Heading(_title(moments) or f"Scene {number}", sources=numbers(moments[:1]))

    def chapter_title(self, number: int, moments: Sequence[Moment], record: Record) -> str:
        title = record.text(record.state.scenes[number - 1].text).removesuffix(".")
        return fill("Scene {}: {}", number, capital(title)) if title else f"Scene {number}"

    def narrate(self, moments: Sequence[Moment], record: Record) -> list[Block]:
        blocks = super().narrate(moments, record)
        bare = _title(moments) and not blocks  # a heading over nothing would be left out
        return [margin([f"Scene {moments[0].chapter}"], moments)] if bare else blocks

    def _tell(self, event: Event, moment: Moment, pen: Writer) -> None:
        name = pen.words.name
        match event:
            case SceneOpened() if not _title([moment]):
                pen.quote(pen.take())
            case SettingWritten():
                pen.quote(pen.take())
            case Resulted(who, outcome) if who or outcome:
                pen.close()
                lead = event.say(pen.words)
                pen.add(fill("{}: {}", lead.removesuffix("."), pen.take()) if pen.text else lead)
                pen.close()
            case Resulted():
                pen.note(pen.take())
            case Led(other=0) if not moment.session:
                pen.add(event.say(pen.words))
                pen.add_own_words(pen.take())
            case Fell() | Led():
                if moment.chapter:
                    pen.close()
                pen.add(_news(event, pen.words))
                pen.add_own_words(pen.take())
            case Joined(who, other, again):
                pen.add(fill("{} plays {} again." if again else "{} plays {}.", name(other), name(who)))
            case Written(who, "epitaph"):
                pen.quote(pen.take(), fill("{}'s epitaph", name(who)))
            case Written(who) if pen.text:
                pen.detail(fill("{}'s fate", name(who)), pen.take())
            case StoryTold(who):
                pen.quote(pen.take(), fill("{}'s Story", name(who)))
            case _:
                pen.tell_common(event)

    def _gaps(self, moments: Sequence[Moment], record: Record) -> Iterable[Gap]:
        state: Freeform = record.state
        for who in dict.fromkeys(event.who for _, event in happenings(moments, Fell) if event.who in state.gone):
            life, name, word = state.life(who), record.name(who), names.word_for(who, names.figures(state, state.gone))
            if not life.cause:
                ask = f"How did {name} die?" if life.fate == DEAD else f"How did {name} come to be {life.fate}?"
                yield Gap(FATE, ask, f"cause {word}: ")
            if life.fate == DEAD and not life.epitaph:
                yield Gap(EPITAPH, f"What is {name}'s epitaph?", f"epitaph {word}: ")

    def standings(self, before: Freeform, after: Freeform, words: Words) -> list[Block]:
        if any(each.each == CHARACTER and not each.secret for _, each in in_use(after)):
            return []  # the trackers' own grid lists the characters
        rows = [
            [words.name(who), words.name(after.figure(who).person), self.status(after, who)] for who in after.playing
        ]
        return [Grid(["Character", "Played by", "Standing"], rows)]

    def threads(self, state: Freeform, words: Words) -> list[str]:
        found = []
        if state.scene:
            said = capital(one_line(words.text(state.scenes[-1].text)).removesuffix("."))
            title = fill(": {}", said) if 0 < len(said.split()) <= _SHORT else ""
            found.append(fill("Scene {} is under way{}.", state.scene, title))
        if state.is_leaderless:
            found.append(fill("Nobody has followed {} as {}.", words.name(state.terms[-1].who), state.title))
        if bereft := state.bereft:
            needs = "each need" if bereft[1:] else "needs"
            found.append(fill("{} {} a new character.", listing(map(words.name, bereft)), needs))
        return [] if state.over else found + super().threads(state, words)

    def status(self, state: Freeform, who: Id) -> str:
        return state.life(who).fate or (state.title if who == state.leader else super().status(state, who))

    def sheet(self, who: Id, record: Record) -> list[Block]:
        return _pages.sheet(who, record)

    def _printed_sheet(self, who: Id, record: Record) -> list[Block]:
        return _pages.printed_sheet(who, record)

    def pages(self, record: Record, *names: str) -> list[Page]:
        return [{"roll": _pages.roll, "stories": _pages.stories}[name](record) for name in names]

    def charts(self, record: Record, first: int) -> list[Block]:
        return _pages.charts(record, first)


def _title(moments: Sequence[Moment]) -> str:
    """The text of the scene that these open, if it is short."""
    text = next((moment.text for moment, _ in happenings(moments[:1], SceneOpened) if not moment.secret), "")
    return capital(one_line(text).removesuffix(".")) if len(text.split()) <= _SHORT else ""


def _news(event: Fell | Led, words: Words) -> str:
    name = words.name(event.who)
    if isinstance(event, Fell):
        return fill("{} {}.", name, _pages.befell(event.fate))
    if event.other in (0, event.who):
        return fill("{} became the {}.", name, event.title)
    return fill("{} followed {} as {}.", name, words.name(event.other), event.title)


CHRONICLE = _FreeformChronicle(GAME)
