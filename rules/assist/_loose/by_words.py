"""A numbered thing that is named by words from its text: "the dry socks rumour" is R1."""

from collections.abc import Sequence

from rules.assist._loose import english
from rules.assist._loose.context import Position
from rules.assist._loose.words import Token, roots, tokens
from rules.base.text import stem
from rules.model.state import Id

_LATEST = 40  # of each kind: nobody recalls older ones by their words, and each is read from the log


def numbered(position: Position, typed: str) -> str:
    """The line with a number in place of each description that fits just one thing."""
    head = typed.partition(":")[0]
    line, done = tokens(head, position.speech), len(typed) + 1
    for at in reversed(range(len(line))):
        if not (letter := position.speech.ids.get(stem(line[at].raw))) or line[at].raw.endswith("s"):
            continue
        for place in (_after(position, line, at), _before(line, at)):
            said = {line[each].root for each in place if not line[each].is_filler}
            owners = [each.person for each in position.mentions(line) if each.place == place and line[at - 1].owns]
            if said and line[max(*place, at)].end < done and (found := _only(position, letter, said, owners)):
                done, end = line[min(*place, at)].start, line[max(*place, at)].end
                typed = typed[:done] + found + typed[end:]
                break
    return typed


def _after(position: Position, line: Sequence[Token], at: int) -> range:
    """ "…of Edna", "…about the dikes"."""
    end = at + 1
    if end < len(line) and line[end].raw.lower() in ("of", "about", "that"):
        while end < len(line) and not (line[end].gap or line[end].number or line[end].root in ("and", "plu")):
            if stem(line[end].raw) in position.speech.ids:
                break
            end += 1
    return range(at + 1, end)


def _before(line: Sequence[Token], at: int) -> range:
    """Back to the article, or to a small word."""
    start = at
    while start and not (line[start].article or line[start].gap):
        if line[start - 1].number or line[start - 1].root in english.FILLERS:
            break
        start -= 1
    return range(start, at)


def _only(position: Position, letter: str, said: set[str], owners: list[Id]) -> str:
    """ "Ben's rumour" goes by who started it."""
    own = [name for name, who in position.speech.tellers(position.state).items() if name[0] == letter and who in owners]
    if len(own) == 1:
        return own[0]
    texts = [each for each in position.speech.texts(position.state).items() if each[0][0] == letter][-_LATEST:]
    fitting = [name for name, ref in texts if said.issubset(roots(position.words.text(ref)))]
    return fitting[0] if len(fitting) == 1 else ""
