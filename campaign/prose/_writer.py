"""Gathers a recap's blocks: the table's words, the sentences of ours that join them, and the entries behind each."""

import re
from collections.abc import Iterable
from dataclasses import replace

from campaign.document.blocks import Block, Details, Para, Quote
from campaign.prose import _trackers
from campaign.prose._own_words import own_words, with_quote
from rules.base.spans import fill, is_long, join, lines, paragraphs
from rules.common._ties.events import Affiliated, StandingSet, Tied, Untied
from rules.common.notes import Noted
from rules.common.people import Quit
from rules.common.sessions import CampaignEnded, Dated
from rules.common.world import Described
from rules.model._trackers import TrackerChanged, TrackerFilled, TrackerSet
from rules.model.events import Event, Words
from rules.model.moments import Moment
from rules.model.sentences import _is_closed
from rules.model.state import Id, Ref

_LONG = 80  # words, after which the table's next words start a paragraph
_STANDINGS = {"alive": "{} was alive.", "dead": "{} was dead.", "missing": "{} went missing."}
_HE = re.compile(r"(?:He|His)\b")


def numbers(moments: Iterable[Moment], *refs: Ref) -> tuple[int, ...]:
    """A block's `sources`."""
    return tuple(dict.fromkeys(filter(None, (*(moment.number for moment in moments), *refs))))


def headline(said: str, moments: Iterable[Moment], *refs: Ref) -> Para:
    return Para(said, "lead", sources=numbers(moments, *refs))


def margin(parts: Iterable[str], moments: Iterable[Moment]) -> Para:
    return Para(join(" · ", filter(None, parts)), "aside", sources=numbers(moments))


class Writer:
    def __init__(self, words: Words) -> None:
        self.words = words
        self.blocks: list[Block] = []
        self.sentences: list[str] = []
        self.secrets: list[Block] = []  # they follow the paragraph, so that none can shift it
        self.subject: Id = 0  # whom "he" would mean
        self.text = ""  # the table's words on the line being told, until they are used
        self._entry: Ref = 0
        self._sources: list[Ref] = []
        self._ours = False  # whether the paragraph ends in our words

    def start_entry(self, moment: Moment) -> None:
        self._entry, self.text = moment.number, "" if moment.secret else moment.text
        if moment.secret and moment.text:
            about = moment.first(Described)
            lead = fill("About {}: ", self.words.name(about.who)) if about else ""
            self.secrets.append(Para(lead + moment.text, "secret", sources=(moment.number,)))
        elif self.text and sum(len(each.split()) for each in self.sentences) > _LONG:
            self.close()

    def take(self) -> str:
        text, self.text = self.text, ""
        return text

    def needs_a_lead(self, who: Id = 0) -> bool:
        """Whether the line's words can't stand alone: they are a jotting, or their "he" would be taken for another."""
        return bool(self.text) and (_is_jotting(self.text) or (who != self.subject and bool(_HE.match(self.text))))

    def add(self, said: str, *refs: Ref) -> None:
        """A sentence of ours. `refs` are the entries that it draws on, besides the one being told."""
        for at, part in enumerate(lines(said)):
            if at:
                self.close()
            if part:
                self.sentences.append(part)
                self._sources += (self._entry, *refs)
                self._ours = True

    def add_quoted(self, lead: str, text: str, *refs: Ref) -> None:
        self.add(with_quote(lead, text), *refs)
        self._ours &= not text

    def add_own_words(self, text: str, *refs: Ref, alone: bool = False) -> None:
        """A jotting finishes our sentence, and a sentence stands by itself."""
        if not (said := own_words(text)):
            return
        if self._ours and not alone and _is_jotting(text) and self.sentences[-1].endswith("."):
            said = fill("{}: {}", self.sentences.pop()[:-1], said)
        self.add(said, *refs)
        self._ours = False

    def note(self, text: str) -> None:
        """The table's words, in paragraphs of their own."""
        for each in paragraphs(text):
            self.set_apart(Para(each))

    def quote(self, text: str, by: str = "", *refs: Ref) -> None:
        if text:
            self.set_apart(Quote(text, by), *refs)

    def detail(self, label: str, text: str) -> None:
        """A row, which joins any rows just before it. A long text needs more room than a row has."""
        self.close()
        last = self.blocks[-1] if self.blocks else None
        if is_long(text):
            self.set_apart(Para(fill("{}: {}", label, text)))
        elif isinstance(last, Details):
            self.blocks[-1] = Details([*last.rows, (label, text)], sources=(*last.sources, self._entry))
        else:
            self.set_apart(Details([(label, text)]))

    def set_apart(self, block: Para | Quote | Details, *refs: Ref) -> None:
        self.close()
        self.blocks.append(replace(block, sources=numbers((), self._entry, *refs)))

    def close(self) -> None:
        """Ends the paragraph."""
        if self.sentences:
            self.blocks.append(Para(join(" ", self.sentences), sources=numbers((), *self._sources)))
            self.subject = 0
        self.blocks += self.secrets
        self.sentences, self.secrets, self._sources, self._ours = [], [], [], False

    def tell_common(self, event: Event) -> None:
        """What every game tells alike."""
        match event:
            case Noted():
                self.note(self.take())
            case Dated() if self.text:
                self.set_apart(Para(self.take(), "aside"))
            case Described(who) if self.text:
                self.detail(self.words.name(who), self.take())
            case StandingSet(who) if self.text:
                self._tell_standing(who, self.take())
            case Affiliated(who, other):
                self._tell_tie("{} joined {}", who, other)
            case Tied(who, other) if self.text:
                self.detail(fill("{} to {}", self.words.name(who), self.words.name(other)), self.take())
            case Untied(who, other):
                self._tell_tie("{}'s tie to {} ended", who, other)
            case TrackerSet() if self.text:
                self.add(_trackers.moved(event, self.words))
                self.add_own_words(self.take())
            case TrackerFilled():
                self.set_apart(Para(_trackers.filled(event, self.words), "lead"))
            case TrackerChanged(how="reveal"):
                self.add(event.say(self.words))
            case Quit(who):
                self.add(fill("{} left the campaign.", self.words.name(who)))
            case CampaignEnded():
                self.close()
                self.add("The campaign ends here.")
                self.add_own_words(self.take())

    def _tell_standing(self, who: Id, word: str) -> None:
        if wording := _STANDINGS.get(word.lower().removesuffix(".")):
            self.add(fill(wording, self.words.name(who)))
            self.subject = who
        else:
            self.detail(self.words.name(who), word)

    def _tell_tie(self, wording: str, who: Id, other: Id) -> None:
        self.add_quoted(fill(wording, self.words.name(who), self.words.name(other)), self.take())
        self.subject = who


def _is_jotting(text: str) -> bool:
    return text[:1].islower() or not _is_closed(text)
