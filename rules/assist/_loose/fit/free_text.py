"""The words that a move has no place for, as its text, and where that starts and ends."""

import re
from itertools import count, takewhile

from rules.assist._loose import english
from rules.assist._loose.context import Position
from rules.assist._loose.fit.attempt import Attempt

_AFTER_A_NAME = r", (?![JS]r\b)| (?:now|to|with|from|for|in|instead|as|who|this|tonight|replac\w+)\b"
_BETWEEN_DICE = english.root_set("v vs against")


class FreeText(Attempt):
    def text(self, stray: list[int], takes_numbers: bool) -> str:
        """The stray words as free text, as typed. Dice, cards and counts never become text."""
        line, source = self.line, self.typed.source
        first, last = stray[0], stray[-1]
        before = max((at for at in range(first) if at in self.used or at in self.left), default=-1)
        inner = [at for at in self.used if first < at < last]
        later = [at for at in self.used if at > last]
        named = {at for mention in self.parts.mentions for at in mention.place}
        if self.cue and any(line[at].root in english.DOUBTS for at in stray if at < self.cue.place[0]):
            return ""  # "Jack nearly dies"
        if before < 0 and self._is_named_first(stray):
            name = source[line[first].start : line[last].end]
            return _name_in(name) if self.said.names else name
        if (before < 0 and not self.has_dice) or not named.issuperset(inner):
            return ""
        end, stop = len(source), len(line)
        if later and (
            not named.issuperset(later) or line[min(later) - 1].root in ("by", "for", "from") or line[min(later)].gap
        ):
            tail = takewhile(
                lambda at: at not in self.used and not (line[at].gap or line[at].is_filler), count(last + 1)
            )
            last = max(tail, default=last)  # "his tommy gun", where "guns" may stand beside the move
            end, stop = line[last].end, last + 1
        inside = line[before + 1 : stop]
        if any(token.number[:1] in ("+", "-") or (token.number and takes_numbers) for token in inside):
            return ""
        trios = zip(inside, inside[1:], inside[2:], strict=False)
        if any(one.number and other.number and (mid.number or mid.root in _BETWEEN_DICE) for one, mid, other in trios):
            return ""
        if any(
            token.card and token.root not in english.FILLERS and token.raw != "ah"
            for token in inside
            if not token.number
        ):
            return ""
        if (
            all(line[at].root in english.NO_TEXT or not self.parts.is_unknown(at) for at in stray)
            and self.move.verb != "note"
            and not (self.said.befalls and line[first - 1].root == "by")
        ):
            return ""
        start = line[before].end if before >= 0 else 0
        if before >= 0 and not takes_numbers and self.move.verb in ("note", "secret"):
            return source[start:end].lstrip(" ,;.–—-/")
        connector = english.CONNECTORS.match(source, start)
        text = source[connector.end() if connector else start : end].strip(" ,;")
        if len(self.parts.terms) > 1:
            text = text.removeprefix("of ")
        if line[0].root in english.root_set("set change rename"):
            text = text.removeprefix("to ")
        if text.endswith(")") and text.count("(") <= 1 and (text.startswith("(") or "(" not in text):
            text = text.strip("()")
        if self.said.names:
            text = _name_in(text)
        return link_names(text, self.position) if self.said.links else text

    def _is_named_first(self, stray: list[int]) -> bool:
        """Whether a name that is the text stands before the move's word: "the French side", "Hans is Roy's kin"."""
        line, after = self.line, stray[-1] + 1
        titled = all(line[at].raw[:1].isupper() for at in (stray[0], stray[-1]))
        if titled and self.said.names and self.cue and after <= self.cue.place[0]:  # "Roy Pike is played by Ben"
            has_a_player = self.cue.place[-1] + 1 < len(line) or line[self.cue.place[0] - 1].owns
            return stray == list(range(after)) and has_a_player and after in self.parts.spare
        if not (titled and self.cue and after <= self.cue.place[0] and self.cue.place[-1] + 1 == len(line)):
            return False
        if line[after].raw == "is":
            return line[self.cue.place[0] - 1].owns
        return stray[0] > 0 and self.used == {after} and self.move.verb in self.position.likely


def _name_in(text: str) -> str:
    """Without the words around it: "a farm boy named Otto Lind, after his father"."""
    name = re.split(r"\b(?:called|named) ", text)[-1]
    name = re.sub(r"^(?:(?:gonna|going to|be) )+", "", name)
    return re.split(_AFTER_A_NAME, name)[0] if name[:1].isupper() else name.partition(", ")[0]


def link_names(text: str, position: Position) -> str:
    """The text with a link on each character in play that it names."""
    state = position.state
    names = [state.called(seat.character) for seat in state.seats if seat.character]
    words = [word for name in names for word in name.split()]
    known = sorted({*names, *(word for word in words if words.count(word) == 1 and word[:1].isupper())}, key=len)
    pattern = "|".join(map(re.escape, filter(lambda name: "[" not in name and "]" not in name, reversed(known))))
    return (
        re.sub(rf"(\[\[.*?\]\]|\S+://\S+)|(?<!\w)(?:{pattern})(?!\w)", lambda m: m[1] or f"[[{m[0]}]]", text)
        if pattern
        else text
    )
