"""How a game declares the everyday words for its moves. `rules.assist._loose` reads lines by them.

Phrases are parted by `|`. They match in any tense and without articles, and survive a typo. In a phrase
of several words, a role such as "boss" also stands for the name of whoever has it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.model.state import Id, Ref


@dataclass(frozen=True)
class Said:
    """One move's other words.

    A cue names the move. In front of it, `?` makes it too weak to record without asking, `~` says that the two names
    come the other way round, `>` that the name after it comes first, `&` needs two names, `^` must open the line, and
    `=` allows only that form of the word. A `:` after it needs text. A weak cue also weakens any cue inside it.
    """

    cues: str = ""
    terms: Mapping[str, str] = field(default_factory=dict)  # other words for its keywords
    marks: Mapping[str, str] = field(default_factory=dict)  # words that change the nearest number: "{}d", "+{}"
    beside: str = ""  # words that may stand on the line and change nothing
    after: tuple[str, ...] = ()  # steps that it implies: `{}` is the line's last name, `{subject}` one that opens it
    follows: str = ""  # the line that ends the open one, which "next" or "new" implies
    bare: bool = False  # it needs no cue while it is in the Now list
    anytime: bool = False  # it never needs one
    infers: bool = False  # a missing word is filled in where only one would do
    in_turn: bool = False  # with no name, it is for whoever is next
    each: bool = False  # a list of names repeats it
    tells: bool = False  # its text often runs on with no colon
    links: bool = False  # names in such a text become links
    counts: bool = False  # a thing with no number before it is one
    numbered: bool = False  # its number says which one, and is no die
    extras: tuple[str, ...] = ()  # keywords that go at the end of the line, wherever they were typed
    kinds: Mapping[str, str] = field(default_factory=dict)  # kinds of dice, by the words that state how many: "red {}"
    without_dice: tuple[str, ...] = ()  # keywords that only repeat the result, if there are dice
    textless: bool = False  # it takes no text, so one that is typed belongs to the step that it implies
    of_character: bool = False  # said of a player, the words could mean something else
    of_player: bool = False  # said of a character, its other words could be narration
    befalls: bool = False  # it happens to the one named, so "Joe killed the boss" is not about Joe
    names: bool = False  # its text is someone's name
    opposed: bool = False  # two sides roll a die each, so "both rolled 4" is two dice
    otherwise: tuple[str, ...] = ()  # moves to offer for its words, where it can't be made
    by_anyone: bool = False  # it doesn't matter who does it, so a name changes nothing
    earns: str = ""  # a count that it gives, so that setting that count with a reason may mean this move
    is_common: bool = False  # its verb is, so a word from `beside`, or an id, must bear it out: "keeps going"
    hands_over: str = ""  # a count that may change hands while it is in the Now list, so "Joe takes one" is no gift
    mutual: bool = False  # two people do it together
    verbatim: bool = False  # a date or a time, which the move reads for itself

    @property
    def takes_counts(self) -> bool:
        """Whether its numbers are amounts, and not dice."""
        return self.counts or "-{}" in self.marks


class Meaning(NamedTuple):
    """The lines that a whole sentence stands for."""

    lines: Sequence[str]
    sure: bool = True  # otherwise it is only offered


@dataclass(frozen=True, eq=False)
class Speech:
    """A game's other words."""

    moves: Mapping[str, Said] = field(default_factory=dict)
    roles: Callable[[Any], Mapping[str, Id]] = lambda state: {}  # words that stand for someone: boss, foe
    first: str = ""  # the role whose dice are typed first, where two sides roll
    second: str = ""  # or the role whose dice are typed second
    typist: str = ""  # the role that the GM plays, so that "my hand" is its hand
    ids: Mapping[str, str] = field(default_factory=dict)  # "memory 2" is M2
    texts: Callable[[Any], Mapping[str, Ref]] = lambda state: {}  # the text of each such thing in play, oldest first
    tellers: Callable[[Any], Mapping[str, Id]] = lambda state: {}  # and the person who told it
    terms: Callable[[Any], Mapping[str, str]] = lambda state: {}  # more words for a keyword, as things now stand
    cards: bool = False  # it is played with a deck
    sentences: Callable[[Any, str], Iterable[Meaning]] = lambda state, typed: ()  # read by their shape, before cues
