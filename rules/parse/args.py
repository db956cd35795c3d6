"""Reading a line's words, one at a time.

Each read declares what it would accept. So the same code that parses a line also tells completion and the pickers
what may come next, and writes the line out again in full.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from rules.base import limits
from rules.base.refusal import Choice, Incomplete, Misspelt, Refusal, Want, quoted
from rules.base.text import key, listing, stem
from rules.model.state import Id
from rules.parse import names
from rules.parse.names import Candidate
from rules.parse.tokens import Word, quote, split

Keywords = Sequence[str] | Mapping[str, str]  # a mapping gives each keyword a label


class Args:
    def __init__(self, words: Iterable[Word]) -> None:
        self.words = list(words)
        self.said: list[str] = []  # the words read so far, written in full
        self.offers: list[Want] = []  # what the line could still take
        self.parted = ""  # a word that was read as several

    def more(self) -> bool:
        return bool(self.words)

    def peek(self) -> str:
        return self.words[0].raw if self.words else ""

    def take(self, said: str | None = None) -> str:
        raw = self.words.pop(0).raw
        self.said.append(raw if said is None else said)
        return raw

    def need(self, want: Want) -> None:
        if not self.words:
            raise Incomplete(want)

    def offer(self, want: Want) -> bool:
        """Whether there is a word to read. If not, notes that one could be added."""
        if not self.words:
            self.offers.append(want)
        return bool(self.words)

    def unglue(self, pattern: str) -> None:
        """Splits the next word into the groups of a pattern, if it fits: `v4421` is `v 4421`."""
        if self.words and not self.words[0].quoted and (parts := re.fullmatch(pattern, self.peek(), re.IGNORECASE)):
            self.words[:1] = [Word(part) for part in parts.groups() if part]

    def keyword(self, what: str, keywords: Keywords) -> str:
        self.need(Want(what, _choices(keywords)))
        if found := self.maybe(keywords):
            return found
        problem = f"{quoted(self.peek())} isn't {what}."
        raise Misspelt(self.peek(), problem, keywords, f"Use {listing(keywords, 'or')}.")

    def maybe(self, keywords: Keywords, *, whole: bool = False) -> str:
        """The next word, if it is one of these keywords or (unless `whole`) the start of just one."""
        if not self.offer(Want(listing(keywords, "or"), _choices(keywords))) or self.words[0].quoted:
            return ""
        typed = self.peek()
        found = [word for word in keywords if stem(word) == stem(typed)]
        if not found and not whole:
            found = [word for word in keywords if key(word).startswith(key(typed))]
        if len(found) > 1:
            raise Refusal(f"{quoted(typed)} could be {listing(found, 'or')}. Type more of it.")
        if found:
            self.take(found[0])
        return found[0] if found else ""

    def filler(self, word: str) -> None:
        """A joining word that a short line may leave out."""
        if self.words and key(self.peek()) == word:
            self.words.pop(0)
        self.said.append(word)

    def number(self, what: str, low: int = 0, high: int = limits.COUNT, *, usual: int = 6) -> int:
        self.need(Want(what, lambda: [Choice(str(n)) for n in range(low, min(high, usual) + 1)], "number"))
        value = whole_number(self.peek().removeprefix("#"))
        if value is None:
            raise Refusal(f"{quoted(self.peek())} isn't a number. The line needs {what} here.")
        if not low <= value <= high:
            raise Refusal(f"{quoted(self.peek())} won't do for {what}: the limit is {low:,} to {high:,}.")
        self.take(str(value))
        return value

    def amount(self, what: str, now: int) -> int:
        """A new count, given outright or as `+N` or `-N`."""
        self.need(
            Want(what, lambda: [Choice(word) for word in ("+1", "-1", *"0123456789", "+2", "+3", "-2", "-3")], "number")
        )
        self.unglue(r"=(.+)")
        if self.peek() in ("+", "-") and len(self.words) > 1:
            self.words[:2] = [Word(self.peek() + self.words[1].raw)]
        value = whole_number(self.peek())
        if value is None:
            raise Refusal(f"{quoted(self.peek())} isn't a number. Give {what}, such as 3, +1 or -1.")
        relative = not self.peek()[0].isdigit()
        count = now + value if relative else value
        if abs(count) > limits.COUNT:
            raise Refusal(f"A count can't pass the limit of {limits.COUNT:,}. Give a smaller number.")
        self.take(f"{value:+}" if relative else str(value))
        return count

    def numbered(self, letter: str, what: str, known: Callable[[], Sequence[Choice]]) -> int:
        """An id such as P3, or just its number."""
        self.need(Want(what, known))
        found = re.fullmatch(rf"{letter}?([0-9]{{1,6}})", self.peek(), re.IGNORECASE)
        if not found:
            raise Refusal(f"{quoted(self.peek())} isn't {what}. Give its number, such as {letter}1.")
        self.take(f"{letter}{int(found[1])}")
        return int(found[1])

    def name(self, what: str, among: Sequence[Candidate]) -> Id:
        self.need(_name_want(what, among))
        typed = self._whole_name(among)
        found = names.find(typed, among, what)
        self.take(names.address(found, among))
        return found.who

    def maybe_name(self, what: str, among: Sequence[Candidate]) -> Id:
        return self.name(what, among) if self.offer(_name_want(what, among)) else 0

    def names_someone(self, among: Sequence[Candidate]) -> bool:
        return bool(names.matches(self.peek(), among))

    def new_name(self, what: str, known: Sequence[Candidate] = ()) -> str:
        """A name that may be new, so it is taken as typed."""
        self.need(_name_want(what, known)._replace(kind="free"))
        name = names.checked(self._whole_name(known))
        for written in (quote(name), name, f"'{name}'"):  # a name with quotes of its own must read back the same
            if [word.raw for word in split(f"_ {written}").words[1:]] == [name]:
                self.take(written)
                return name
        self.take(quote(name))
        return " ".join(quote(name).strip('"').split())

    def rest(self) -> str:
        rest = " ".join(word.raw for word in self.words)
        self.words.clear()
        return rest

    def _whole_name(self, among: Sequence[Candidate]) -> str:
        """Joins the next few words, where together they spell a name whose quotes were left off."""
        spaced = {key(name) for each in among for name in each.names if " " in name}
        for length in range(min(len(self.words), 12) if spaced else 0, 1, -1):
            joined = " ".join(word.raw for word in self.words[:length])
            if key(joined) in spaced:
                self.words[:length] = [Word(joined, True)]
                break
        return self.peek()


def whole_number(word: str) -> int | None:
    found = re.fullmatch(r"([-+−–]?)([0-9]+)", word)
    if not found:
        return None
    size = int(found[2].lstrip("0")[:15] or 0)
    return size if found[1] in ("", "+") else -size


def _choices(keywords: Keywords) -> Callable[[], list[Choice]]:
    return lambda: [Choice(word, keywords[word] if isinstance(keywords, Mapping) else "") for word in keywords]


def _name_want(what: str, among: Sequence[Candidate]) -> Want:
    return Want(what, lambda: [Choice(names.address(each, among), " ".join(each.names[1:])) for each in among])
