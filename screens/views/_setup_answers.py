"""What an answer in set-up means: a name, several, or a sentence that the entry line can read."""

import re

from campaign.campaign import Campaign
from rules.base.refusal import Refusal
from rules.base.text import fold
from rules.engine.moves import Question
from rules.parse.tokens import quote

_QUOTED = r"""["“][^"“”]*["”]"""
_BETWEEN_NAMES = re.compile(rf"({_QUOTED})|[,;，、]|\s(?:and|&)\s", re.IGNORECASE)
# Only these make a sentence. Without one, "Ann White" and "Will" are names, whatever else they could mean.
_VERB = re.compile(
    r"(?:\s+(?:will|is going to|wants to)|['’]ll)?"
    r"(?:\s+(?:is|are|am|be|as|plays?|playing|takes?|joins?|sits?|runs?)|['’](?:m|re))(?:\s+(?:playing|called|named))?"
    r"(?=\s|$)|\s*[:(=]|['’]s(?=\s+(?:the|playing)\b)",
    re.IGNORECASE,
)
_ASIDE = re.compile(rf"{_QUOTED}|(,(?!\s*(?:jr|sr|i{{2,3}})\b)|[;，]|\s[-–—]\s|\s\((?=[^()]*\)$)|\s(?=is an? ))", re.I)
_PRONOUNS = {"i", "we", "he", "she", "it", "they", "this", "that", "his", "her", "their", "my", "the"}
_PRESENT = {"here", "in", "next", "too", "also", "down", "us", "tonight", "the", "our", "game", "players", "player"}


def people(answer: str) -> list[str]:
    """The parts of "Bob, Cy and Di" or "Ann plays Mira, a thief, and Ben". One in quotes stays whole."""
    parts: list[str] = []
    for part in filter(None, map(str.strip, _BETWEEN_NAMES.sub(lambda found: found[1] or "\n", answer).split("\n"))):
        describes = re.match(r"\d|(an?|the|who|from) ", part) or (part[0].islower() and answer[0].isupper())
        if describes and parts and _sentence(parts[-1]) and not _sentence(part):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    return parts


def seat(campaign: Campaign, question: Question, part: str) -> tuple[str, list[str]]:
    """Whom one of `people` is about, and its lines."""
    if not (sentence := _sentence(part)):
        return part.strip('"“”'), [question.line.replace("{}", quote(part))]
    person, rest = sentence
    alone = question.line.replace("{}", quote(person))
    if fold(person).split()[0] in _PRONOUNS:
        raise Refusal("Type the person's name, such as Ann.")
    if lines := _seating(campaign, part):
        return person, lines
    if _words(rest) <= _PRESENT | _words(question.prompt.partition("?")[0]):  # it only repeats the question
        return person, [alone]
    name, aside = _described(rest)
    said = part[: part.rindex(rest)] + name
    seated = any(fold(campaign.state.called(each.person)) == fold(person) for each in campaign.state.seats)
    if not (lines := _understood(campaign, said) if seated else _seating(campaign, said)):
        try:
            lines = [each.facts.line for each in campaign.record_all([alone, said], rehearse=True, loose=True)]
        except Refusal:
            lines = []
    if not lines or not all(_words(person) & _words(line.partition(":")[0]) for line in lines):
        raise Refusal(f"That can't be recorded here. Type just “{person}”, or put a whole name in quotes.")
    return person, [*lines, *_description(campaign, name, aside)]


def lines(campaign: Campaign, question: Question, answer: str) -> list[str]:
    """For a question that takes a text or a character's name."""
    if not question.names:
        label = re.escape(question.label.strip())
        text = re.sub(rf"^(?:(?:the|our|his)\s+)?{label}(?:\s+is\s|\s*:)\s*(?=\S)", "", answer, flags=re.IGNORECASE)
        return [question.line.replace("{}", quote(text) if question.quoted else text)]
    line = question.line
    if (sentence := _sentence(answer)) and sentence[1]:
        first = re.split(r"['’]s\b|\s", fold(sentence[0]))[0]
        seated = [campaign.state.called(each.person) for each in campaign.state.seats]
        person = next((name for name in seated if fold(name).split()[0] == first), "")
        if person and not question.label.startswith(f"{person}'s "):  # someone else's character
            if not (read := _understood(campaign, answer)) or ":" not in read[0]:
                raise Refusal(f"This is {question.label}. Type just the name, or press Tab to reach {person}'s.")
            line = read[0].partition(":")[0] + ": {}"
        if person or first in _PRONOUNS:
            answer = sentence[1]
    name, aside = _described(answer)
    return [line.replace("{}", name), *_description(campaign, name, aside)]


def picked(campaign: Campaign, start: str, answer: str) -> list[str]:
    """For a sentence typed where there is a list to pick from. Nothing, unless it answers that question."""
    read = _understood(campaign, answer) if _sentence(answer) else []
    return read if all(line.split()[0] == start.split()[0] for line in read) else []


def _sentence(text: str) -> tuple[str, str] | None:
    """What stands before its verb, and after."""
    found = _VERB.search(re.sub(_QUOTED, lambda quoted: "x" * len(quoted[0]), text))
    if not found or not found.start() or (text.istitle() and found[0].strip().isalpha() and not text[found.end() :]):
        return None
    rest = text[found.end() :].strip()
    return text[: found.start()].strip(), rest.removesuffix(")") if "(" in found[0] else rest


def _described(text: str) -> tuple[str, str]:
    """The name, and what follows it, as in "Tom Reilly, 19, a farm boy"."""
    if re.fullmatch(_QUOTED, text):
        return text[1:-1], ""
    found = next((each for each in _ASIDE.finditer(text) if each[1] and each.start()), None)
    if not found:
        return text, ""
    aside = text[found.end() :].strip().removeprefix("is ")
    return text[: found.start()].strip(), aside.removesuffix(")") if "(" in found[0] else aside


def _description(campaign: Campaign, name: str, text: str) -> list[str]:
    return [f"{campaign.game.guide._describes} {quote(name)}: {text}"] if text else []


def _understood(campaign: Campaign, sentence: str) -> list[str]:
    meant = campaign._understand(sentence).meant
    return [outcome.line for outcome in meant.outcomes] if meant else []


def _seating(campaign: Campaign, sentence: str) -> list[str]:
    read = _understood(campaign, sentence)
    return read if all(line.startswith("seat ") and "," not in line for line in read) else []


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", fold(text)))
