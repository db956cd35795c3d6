"""Reading a Go's line. After the name, its words may come in any order and be run together."""

import re
from dataclasses import dataclass, field

from rules.base import limits
from rules.base.refusal import Choice, Incomplete, Misspelt, Refusal, Want, quoted
from rules.base.text import key, listing
from rules.model.state import Id
from rules.parse import names
from rules.parse._notation import refuse_notation
from rules.parse.tokens import Word
from rules.war.lookups import Turn, number, read_trooper, word_for
from rules.war.records import Tale
from rules.war.state import STRAINS, Trooper, War

FACES = [Choice(str(face)) for face in range(1, 7)]
_KEYWORDS = (*STRAINS, "won", "lost", "death", "blood", "mettle", "red", "memory", "story", "rumour")
_VERSUS = ("v", "vs", "versus", "against", "/")
_NAMELESS = re.compile(r"[0-9]|d6|(?:v|ho|hu)[a-z]*[0-9]|(?:valou?r|horror|hubris)$", re.IGNORECASE)
_ID = re.compile(r"([msr])([0-9]{1,6})", re.IGNORECASE)
_KINDS = {"M": "Memory", "S": "Story", "R": "Rumour"}
_BOOK_RED = 7  # how many Red Dice the pickers allow for, where no limit applies
_RECENT = 9  # tales offered outright; `story` and `rumour` list them all


@dataclass
class Declaration:
    """A Go as it was typed."""

    trooper: Trooper
    strain: str = ""
    dice: list[int] = field(default_factory=list)
    foe_dice: list[int] = field(default_factory=list)
    versus: bool = False  # the Ally's dice have all been read
    result: str = ""
    death: bool = False
    blood: int = 0
    helpers: list[Id] = field(default_factory=list)
    red: int | None = None
    memory: int = 0
    tale: str = ""

    @property
    def spare(self) -> int:
        """How many dice its extras add."""
        return self.death + self.blood + len(self.helpers)


def is_nameless(state: War, word: Word) -> bool:
    """Whether a Go that starts with this word names no Trooper, and so is for whoever is next."""
    return not word.quoted and bool(_NAMELESS.match(word.raw)) and not names.matches(word.raw, names.characters(state))


def faces_of(word: str) -> list[int]:
    if wrong := word.lstrip("123456"):
        raise Refusal(f"A six-sided die can't show {wrong[0]}. Type each face as a digit from 1 to 6.")
    return [int(char) for char in word]


def read(turn: Turn) -> Declaration:
    state, args = turn.state, turn.args
    if state.conflict and not args.more():
        args.need(Want("a serving Trooper", lambda: _in_turn(state)))
    nameless = args.more() and state.to_go and is_nameless(state, args.words[0])
    said = Declaration(state.to_go[0] if nameless else read_trooper(turn))
    groups: list[list[int]] = []  # of digits, before any `v`
    while args.more():
        word = args.peek()
        refuse_notation(word, "44 v 63")
        if not (word.isdigit() or word.isalpha() or _ID.fullmatch(word)):
            args.unglue(r"([a-z/]*)([0-9]+)([a-z/]*)([0-9]*)([a-z]*)")
        if args.peek().isdigit():
            if said.versus:
                said.foe_dice += faces_of(args.take())
            else:
                groups.append(faces_of(args.take()))
        elif groups and not said.versus and _is_versus(args.words, groups):
            said.versus = bool(args.take())
        else:
            _extra(turn, said)
    if not said.versus and _two_rolls(groups):
        said.versus, said.foe_dice = True, groups.pop()
    said.dice = [face for group in groups for face in group]
    if len(said.dice) + len(said.foe_dice) > limits.DICE:
        raise Refusal(f"The line has {len(said.dice) + len(said.foe_dice):,} dice, and the limit is {limits.DICE}.")
    return said


def _in_turn(state: War) -> list[Choice]:
    """Those who have yet to go come first."""
    waiting, among = [each.who for each in state.to_go], names.characters(state)
    rest = [each.who for each in state.present if each.who not in waiting]
    return [
        Choice(word_for(who, among), "has had his Go this Moment" if who in rest else "") for who in (*waiting, *rest)
    ]


def _two_rolls(groups: list[list[int]]) -> bool:
    """Two groups of digits need no `v`, unless they could as well be two of the Ally's dice, spaced."""
    return len(groups) == 2 and len(groups[0]) + len(groups[1]) > 2


def _is_versus(words: list[Word], groups: list[list[int]]) -> bool:
    """A `v` that follows both rolls is Valour."""
    digits_follow = len(words) > 1 and words[1].raw[:1].isdigit()
    return key(words[0].raw).rstrip(".") in _VERSUS and (digits_follow or not _two_rolls(groups))


def _extra(turn: Turn, said: Declaration) -> None:
    args = turn.args
    if named := _ID.fullmatch(args.peek()):
        args.take()
        return _draw_on(turn, said, named[1].upper(), int(named[2]))
    word = args.maybe(_KEYWORDS)
    if not word:
        way = f"A Go takes {listing(STRAINS, 'or')}, the dice as in 4421 v 631, and extras such as M1 or death."
        raise Misspelt(args.peek(), f"{quoted(args.peek())} doesn't belong in a Go.", _KEYWORDS, way)
    if word in STRAINS:
        _once(said.strain, "Strain")
        said.strain = word
    elif word in ("won", "lost"):
        _once(said.result, "result")
        said.result = word
    elif word == "death":
        _once(said.death, "Death Die")
        said.death = True
    elif word == "blood":
        said.blood += 1
    elif word == "mettle":
        what = "the squadmate who helps"
        args.need(Want(what, lambda: _helpers(turn.state, said)))
        said.helpers.append(read_trooper(turn, what).who)
    elif word == "red":
        said.red = args.number("the Ally's Red Dice", 0, limits.DICE, usual=number(turn.state, "red-limit"))
    else:
        _draw_on(turn, said, word[0].upper(), _only_one(turn, said.trooper, word[0].upper()))
    return None


def _once(already: object, what: str) -> None:
    if already:
        raise Refusal(f"A Go has only one {what}, and this line gives two.")


def _only_one(turn: Turn, trooper: Trooper, letter: str) -> int:
    """The Memory, Story or Rumour meant by the bare word: the one named next, or the only one."""
    state, args = turn.state, turn.args
    if re.fullmatch(f"{letter}[0-9]+", args.peek(), re.IGNORECASE):
        return args.numbered(letter, f"a {_KINDS[letter]}", tuple)
    if letter == "M":
        known = [Choice(f"M{each.number}") for each in state.ready(trooper) or state.service(trooper.who).memories]
    else:
        known = _tales(state, letter)
    if not known:
        lack = f"{turn.called(trooper.who)} has no Memory" if letter == "M" else f"There is no {_KINDS[letter]}"
        raise Refusal(f"{lack} to draw on.", "G8")
    if len(known) == 1:
        return int(known[0].word[1:])
    which = f"which {_KINDS[letter]}, such as {listing((each.word for each in known[:4]), 'or')}"
    args.need(Want(which, lambda: known))
    raise Refusal(f"More than one could be meant. Say {which}.")


def _draw_on(turn: Turn, said: Declaration, letter: str, wanted: int) -> None:
    state = turn.state
    made = {"M": state.memories_made, "S": len(state.stories), "R": len(state.rumours)}[letter]
    if not 0 < wanted <= made:
        so_far = f"The latest is {letter}{made}." if made else "None has been made yet."
        raise Refusal(f"There is no {_KINDS[letter]} {letter}{wanted}. {so_far}")
    if letter == "M":
        _once(said.memory, "Memory")
        said.memory = wanted
    else:
        _once(said.tale, "Story or Rumour")
        said.tale = f"{letter}{wanted}"


def _in_full(state: War, said: Declaration) -> list[str]:
    among = names.characters(state)
    words = [word_for(said.trooper.who, among), said.strain]
    if said.dice:
        words += ["".join(map(str, said.dice)), "v", "".join(map(str, said.foe_dice))]
    words += [f"M{said.memory}" if said.memory else "", said.tale, "death" if said.death else ""]
    words += ["blood" for _ in range(said.blood)]
    words += [f"mettle {word_for(helper, among)}" for helper in said.helpers]
    return [word for word in (*words, f"red {said.red}" if said.red is not None else "", said.result) if word]


def complete(turn: Turn, said: Declaration) -> None:
    """Asks for whatever is missing, and offers only what the Go could still take."""
    state, offers, versus = turn.state, turn.args.offers, said.versus
    extras = Want("an extra", lambda: _extras(state, said))
    red, foe_red = (_most_red(state, side.red) for side in (state.squad, state.foe))
    if not said.strain and (said.foe_dice or not said.dice):
        raise Incomplete(Want("his Strain: valour, horror, hubris", lambda: [Choice(strain) for strain in STRAINS]))
    if versus and not said.foe_dice:
        raise Incomplete(Want("the Foe's dice", lambda: FACES, "number"))
    if not versus and (said.dice or not said.result):
        second = said.strain and not state._is_off("second-white") and state.leads(said.trooper, said.strain)
        room = 1 + said.spare + bool(second) + red - len(said.dice)
        on = [Choice("v", "the Foe's dice follow")] if len(said.dice) > said.spare else []
        if not said.dice or room <= 0:
            offers.append(extras)
        prompt = "his next die, or `v` and the Foe's" if said.dice else "his dice, one by one, or a result"
        raise Incomplete(Want(prompt, lambda: FACES + on if room > 0 else on, "number"))
    if versus and len(said.foe_dice) <= foe_red:
        offers.append(Want("more of the Foe's dice", lambda: FACES, "number"))
    offers.append(extras)
    turn.args.said[1:] = _in_full(state, said)


def _most_red(state: War, box: int) -> int:
    limit = number(state, "red-limit") if state._follows("red-limit") else _BOOK_RED
    return min(limit, box) if state._follows("dealing") else limit


def _extras(state: War, said: Declaration) -> list[Choice]:
    trooper, versus, free = said.trooper, said.versus, not state._follows("blood")
    found = [] if said.memory else [Choice(f"M{each.number}", "1s are wild") for each in state.ready(trooper)]
    if said.memory and not said.tale:
        for word, count in (("story", len(state.stories)), ("rumour", len(state.unused))):
            found += _tales(state, word[0].upper(), _RECENT)
            if count > _RECENT:
                found.append(Choice(word, "an older one"))
    if not versus or len(said.dice) > said.spare + 1:
        if not said.death:
            found.append(Choice("death", "the Death Die"))
        if not said.blood and (free or state.squad.blood > 0):
            found.append(Choice("blood", "a spare die"))
        if _helpers(state, said):
            found.append(Choice("mettle", "a squadmate's spare die"))
    if versus and said.red is None and state.house:
        found.append(Choice("red", "state the Red Dice"))
    if not said.result and (versus or not said.dice):
        found += [Choice("won", "by the table's word"), Choice("lost", "by the table's word")]
    return found


def _helpers(state: War, said: Declaration) -> list[Choice]:
    able = (each.who for each in state.present if each.mettle_left or not state._follows("mettle"))
    fresh = [who for who in able if who != said.trooper.who and who not in said.helpers]
    return [Choice(word_for(who, names.characters(state))) for who in fresh]


def _tales(state: War, letter: str, most: int = 0) -> list[Choice]:
    """The Stories, or the unused Rumours, the latest first."""
    tales: list[Tale] = (
        [*state.stories[-most:]] if letter == "S" else [state.rumours[n - 1] for n in state.unused[-most:]]
    )
    return [Choice(f"{letter}{tale.number}", f"{state.called(tale.teller)}'s") for tale in reversed(tales)]
