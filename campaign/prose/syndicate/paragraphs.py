"""Sentences gathered into paragraphs, with varied wording and "he" where it can mean only one man."""

from collections import Counter
from itertools import pairwise

from campaign.document.blocks import Block
from campaign.prose._own_words import as_paragraphs, own_words
from campaign.prose.syndicate.phrases import WORDINGS
from rules.base.spans import fill
from rules.base.text import spelled
from rules.model.events import Words
from rules.model.sentences import vary
from rules.model.state import Id

LONG = 6  # sentences


def some(count: int, card: str) -> str:
    return f"a {card}" if count == 1 else spelled(count, card)


class ParagraphWriter:
    """Collects sentences, and closes them into `blocks`."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.story = 0  # with the uses so far, this picks the wording; no secret can shift either
        self.uses = Counter[str]()
        self.subject: Id = 0
        self.sentences: list[str] = []
        self._ours = True  # whether the last sentence ends in our words, so that its stop may go
        self.pauses: list[int] = []  # where a long paragraph may break
        self.secrets: list[Block] = []
        self.blocks: list[Block] = []

    def word(self, key: str, who: Id = 0, other: Id = 0, **fields: str) -> str:
        """The next wording of this kind, filled in."""
        wording = vary(self.story + self.uses[key], *WORDINGS[key])
        self.uses[key] += 1
        name, again = self.words.name(who), bool(who) and who == self.subject
        pronoun = again and "{who}" in wording.lower()
        if who:
            self.subject = 0 if other or pronoun else who
        he = {"Who": "He", "who": "he"} if again else {"Who": name, "who": name}
        return fill(wording, name=name, other=self.words.name(other), **he, **fields)

    def say(self, key: str, who: Id = 0, other: Id = 0, **fields: str) -> None:
        self.add(self.word(key, who, other, **fields))
        self._ours = fields.keys().isdisjoint(("words", "lay", "terms")) or self.sentences[-1].endswith("”.")
        self._ours |= fields.get("terms") == "."

    def add(self, said: str) -> None:
        self.sentences.append(said)
        self._ours = True

    def add_own_words(self, text: str) -> None:
        """The table's own words: a fragment finishes our sentence, and a sentence stands by itself."""
        if not (text := own_words(text)):
            return
        if text[:1].islower() and self._ours and self.sentences and self.sentences[-1].endswith("."):
            text = fill("{}: {}", self.sentences.pop()[:-1], text)
        self.add(text)
        self.subject, self._ours = 0, False

    def note(self, text: str) -> None:
        """The table's own words, in paragraphs of their own."""
        if blocks := as_paragraphs([text]):
            self.close()
            self.blocks += blocks

    def pause(self) -> None:
        """A natural break, which a long paragraph takes."""
        if len(self.sentences) - max(self.pauses, default=0) >= LONG:
            self.pauses.append(len(self.sentences))
            self.subject = 0

    def close(self) -> None:
        """Ends the paragraph. Its secrets follow it."""
        end = len(self.sentences)
        cuts = [0, *(pause for pause in self.pauses if end - pause > 2), end]
        self.blocks += [each for a, b in pairwise(cuts) for each in as_paragraphs(self.sentences[a:b])] + self.secrets
        self.sentences, self.pauses, self.secrets, self.subject = [], [], [], 0
