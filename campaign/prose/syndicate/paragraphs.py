"""The syndicate's sentences, with "he" where it can mean only one man."""

from campaign.prose._writer import Writer
from campaign.prose.syndicate.phrases import _PHRASES
from rules.base.spans import fill
from rules.base.text import spelled
from rules.model.state import Id


def some(count: int, card: str) -> str:
    return f"a {card}" if count == 1 else spelled(count, card)


class ParagraphWriter(Writer):
    def word(self, key: str, who: Id = 0, other: Id = 0, **fields: str) -> str:
        name = self.words.name(who)
        he = {"Who": "He", "him": "him"} if self._ours and who == self.subject else {"Who": name, "him": name}
        return fill(_PHRASES[key], name=name, other=self.words.name(other), **he, **fields)

    def say(self, key: str, who: Id = 0, other: Id = 0, **fields: str) -> None:
        """The sentence, and after it any words that the table gave the line."""
        self.add(self.word(key, who, other, **fields))
        self.subject = 0 if other and not self.text else who
        self.add_own_words(self.take())

    def introduce(self, key: str, who: Id, other: Id = 0, **fields: str) -> None:
        """For a routine line: the table's words, if it has any, and our sentence only if they need it."""
        if self.needs_a_lead(who):
            self.say(key, who, other, **fields)
        self.add_own_words(self.take())
