"""The parts of the prose that told each roll, and varied its phrases."""

from collections.abc import Mapping, Sequence

from campaign._released.phrases import RETIRED
from campaign.prose._own_words import own_words, with_quote
from campaign.prose.syndicate.paragraphs import ParagraphWriter
from campaign.prose.syndicate.phrases import _ANGLES, _PHRASES
from campaign.prose.syndicate.runs_folded import Effort
from campaign.prose.war import conflicts, fates
from campaign.prose.war.paragraphs import Phrasing
from rules.base.spans import fill, join
from rules.base.text import listing
from rules.model.sentences import vary
from rules.model.state import Id
from rules.syndicate.events import Appeared, Changed, Ran
from rules.war.events.fates import Cited, Departed
from rules.war.state import Answer, Go

LONG = 6
WORDINGS = {key: (phrase,) for key, phrase in (RETIRED | _PHRASES).items()}


class Pen(ParagraphWriter):
    weave = ParagraphWriter.add_own_words

    def word(self, key: str, who: Id = 0, other: Id = 0, **fields: str) -> str:
        if key not in RETIRED:
            return super().word(key, who, other, **fields)
        name = self.words.name(who)
        return fill(RETIRED[key], name=name, Who=name, who=name, other=self.words.name(other), **fields)

    def pause(self) -> None:
        if len(self.sentences) >= LONG:
            self.close()


def tell_run(pen: ParagraphWriter, ran: Ran, effort: Effort, *, whole: bool) -> None:
    pen.say("run", ran.who, did=_ANGLES[ran.angle][0])
    if whole and effort.failed:
        tell_failure(pen, effort)


def tell_failure(pen: ParagraphWriter, effort: Effort) -> None:
    pen.add("It ended in trouble.")


def tell_change(pen: ParagraphWriter, change: Changed) -> None:
    pen.say(f"meddle {change.how}", change.who)


def tell_cameo(pen: ParagraphWriter, cameo: Appeared, effort: Effort) -> None:
    pen.say("cameo pressed" if cameo.pressed else "cameo for" if cameo.helps else "meddle against", cameo.who)


def pick(self: Phrasing, *wordings: str, **fields: str) -> str:
    said = vars(self).setdefault("_said", [])
    said.append(wordings)
    return fill(vary(said.count(wordings) - 1, *wordings), **fields)


def everyone(self: Phrasing, whom: Sequence[Id]) -> str:
    return listing(map(self.full, whom))


def is_remarkable(go: Go) -> bool:
    return bool(go.memory or go.death or go.blood or go.helpers)


def routine(gos: Sequence[Go], voice: Phrasing) -> list[str]:
    return [conflicts._lead(go, voice) for go in gos if go.winner]


def remarkable(go: Go, text: str, memory: str, voice: Phrasing) -> str:
    recalled = with_quote(fill("{} remembered", voice.name(go.who)), memory) if memory else ""
    return join(" ", filter(None, (recalled, conflicts._lead(go, voice), own_words(text))))


def answered(answer: Answer, words: Mapping[Id, str], voice: Phrasing) -> list[str]:
    fate = {"lives": "died", "home": "home"}.get(answer.question)
    events = (Departed(who, fate, "cards") if fate else Cited(who, "cards") for who in answer.chosen)
    return [with_words(fates.declared(event, voice), words[event.who]) for event in events]


def with_words(fact: str, text: str) -> str:
    return with_quote(fact.removesuffix("."), text) if text else fact
