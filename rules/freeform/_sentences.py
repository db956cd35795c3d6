"""Everyday sentences that cues can't read: they hold new names, the table's own words, or someone who has gone."""

import re
from collections.abc import Iterable, Iterator

from rules.base.text import capital, key
from rules.engine._speech import Meaning
from rules.freeform._state import DEAD, Freeform
from rules.model.state import Id
from rules.parse.tokens import quote

_NO_NAME = r"(?!(?:he|she|it|they|we|i|you|who|that|this|the|an?|and|then|now|gm|dm|\w*(?:one|body))\b)"
_NEW = rf"{_NO_NAME}[^\W\d][\w'’.-]*(?: (?!and |as )[\w'’.-]+){{0,2}}?"
_PLAYS = r" (?:plays|is playing|will play|(?:joins|joined|sits down)(?: us)?,? (?:as|playing|and plays|with))"
_IS = r"(?: is| was| has been| gets| got|['’]s)"
_ALL = r"(?:we|they|the (?:crew|company|squad|party|gang|team|players))"
_IN_CHARGE = rf"(?: takes| took| becomes|{_IS}(?: in)?)(?: the)? (?:charge|command|over|captain|boss|chief|leader)"
_REST = r"(?:(?:[:,]| [-–—]) (?P<text>.+))?"
_GRADES = r"(?:(?:critical|crit|full|partial|mixed|strong|weak|great) )?(?:success|failure|fail|hit|miss)"
_GRADES += r"|success (?:with|at) a? ?cost|crit|critical|fumble|botch|partial|tie|draw"
_ROLLS = r"(?:rolls|rolled) (?:an? )?(?:nat\w* )?\d.*"
_DID = {"success": "succeeds|succeeded|manages|managed", "failure": "fails|failed", "miss": "misses|missed"}
_DID |= {"won": "wins?|won", "lost": "loses?|lost", "crit": "crits", "fumble": "fumble[sd]", "botch": "botche[sd]"}
_FATES = {
    "captured": f"{_IS} captured",
    "missing": " is missing| goes missing| went missing",
    "deserted": " deserts| deserted| has deserted",
    "exiled": f"{_IS} (?:exiled|banished)",
    "gone": " (?:leaves|left|quits|quit) the (?:crew|company|squad|party|gang|team)",
}
_DIES = rf"(?: dies| died|{_IS} (?:dead|killed))"
_BACK = rf"{_IS} (?:back|rescued|freed|released|found)| returns| returned| comes back| came back| escape[sd]| rejoins"


def meanings(state: Freeform, typed: str) -> Iterator[Meaning]:
    if state.leader and (found := _match(rf"the {state.title}(\b.+)", typed)):
        typed = state.called(state.leader) + found[1]
    for shapes in (_of_the_gone, _of_a_character, _of_everyone, _seating, _answers):
        yield from shapes(state, typed)


def _match(pattern: str, typed: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, typed, re.IGNORECASE)


def _line(head: str, text: str | None) -> list[str]:
    return [f"{head}: {capital(text)}" if text else head]


def _named(state: Freeform, typed: str, among: Iterable[Id]) -> Iterator[tuple[Id, str, str]]:
    """Each of these who is named on the line: a pattern for their name, and their name as a line spells it."""
    words = re.split(r"[\s,:]+|['’]s\b", typed)
    for who in among:
        name = state.called(who)
        own = {key(part) for part in name.split()} - {"the", ""}
        if parts := [word for word in words if key(word) in own]:
            yield who, f"(?:{'|'.join(map(re.escape, (name, *parts)))})", quote(name)


def _of_the_gone(state: Freeform, typed: str) -> Iterator[Meaning]:
    if any(_named(state, typed, state.playing)):
        return
    for who, name, word in _named(state, typed, reversed(state.gone)):
        dies = rf"(?:dies {name}|fate {name} dead|{name}{_DIES})"
        if found := _match(rf"{dies}(?:(?:[:,]|(?= (?:in|of|by|at) )) (?P<text>.+))?", typed):
            yield Meaning(_line(f"dies {word}", found["text"]))
        elif state.life(who).fate != DEAD and _match(rf"back {name}|{name}(?:{_BACK})(?: (?:from|by) .+)?", typed):
            yield Meaning([f"seat {quote(state.called(state.figure(who).person))} {word}"])


def _of_a_character(state: Freeform, typed: str) -> Iterator[Meaning]:
    named, grades = list(_named(state, typed, state.playing)), "|".join([_GRADES, *map(re.escape, state.outcomes)])
    for who, name, word in named:
        if sum(bool(re.match(rf"(?:rip )?{other}\b", typed, re.IGNORECASE)) for _, other, _ in named) > 1:
            return  # a word that two names share
        for _, before, _ in _named(state, typed, [term.who for term in state.terms[-1:]]):
            if found := _match(rf"{name} (?:replace[sd]|succeeds|takes over from) {before}(?: as \w+)?{_REST}", typed):
                yield Meaning(_line(f"leader {word}", found["text"]))
        if who == state.leader and _match(rf"{name} (?:steps down|stands down|resigns)(?: as \w+)?", typed):
            yield from (Meaning([f"leader {quote(state.called(each))}"], False) for each in state.playing)
        if found := _match(rf"{name}(?: (?:gets|got|rolls|rolled|scores|has)(?: an?)?|,)? ({grades}){_REST}", typed):
            yield Meaning(_line(f"result {word} {quote(found[1].lower())}", found["text"]))
        graded = _match(rf"{name} ([^:;]+?)(?:[:,]| [-–—=]| for) (?:an? )?({grades}){_REST}", typed)
        if _match(rf"{name} {_ROLLS}", typed) and any(
            re.search(rf"[,;.] {other} roll", typed) for _, other, _ in named
        ):
            return  # several rolls, which are read one by one
        if graded and not (len(named) > 1 and graded["text"]):
            text = ", ".join(filter(None, (graded[1], graded["text"])))
            yield Meaning(_line(f"result {word} {quote(graded[2].lower())}", text), bool(_match(_ROLLS, graded[1])))
        for outcome, did in _DID.items():
            if found := _match(rf"{name} ({_ROLLS}?),? (?:and|so|but) (?:{did})", typed):
                yield Meaning(_line(f"result {word} {outcome}", found[1]))
        if _match(rf"{name}{_IS} lost", typed):
            yield from (Meaning([line], False) for line in (f"fate {word} missing", f"result {word} lost"))
        of_another = rf"{_IN_CHARGE} (?:of|at|on) (?!{_ALL}|us\b)|{_IS} promoted to (?!{state.title})"
        if _match(rf"{name}(?:{of_another})[^:]+", typed):
            yield Meaning([f"leader {word}"], False)
        if found := _match(rf"{name} ({_ROLLS})", typed):
            yield Meaning(_line(f"result {word}", found[1]))
        for outcome, did in _DID.items():
            tried = " (?:to|at|in) .+" if outcome in ("success", "failure") else "(?!)"
            if found := _match(rf"{name} (?:((?:{did}){tried})|(?:{did})(?: it)?{_REST})", typed):
                yield Meaning(_line(f"result {word} {outcome}", found[1] or found["text"]))
        for fate, ways in _FATES.items():
            if found := _match(rf"{name}(?:{ways}){_REST}", typed):
                yield Meaning(_line(f"fate {word} {fate}", found["text"]))
        if _match(rf"rip {name}|{name}{_DIES}", typed):
            yield Meaning([f"dies {word}"])


def _of_everyone(state: Freeform, typed: str) -> Iterator[Meaning]:
    for outcome, did in {**_DID, "success": "succeeds?|succeeded", "failure": "fails?|failed"}.items():
        if found := _match(rf"{_ALL} (?:{did})(?: (the (?:fight|battle|chase|day))|{_REST})", typed):
            yield Meaning(_line(f"result {outcome}", found[1] or found["text"]))
        both = _match(rf"(\w+) and (\w+)(?: both)? (?:{did})", typed)
        if both and all(any(_named(state, name, state.playing)) for name in both.groups()):
            yield Meaning([f"result {name} {outcome}" for name in both.groups()])
    if found := _match(r"(?:new|next|start(?: the| a)?) (?:mission|score|job|heist|battle|encounter):? (.+)", typed):
        yield Meaning(_line("scene", found[1]))
    if found := _match(rf"(?:{_ALL} (?:move|go|head|arrive|get)(?:s|es)? (?:to|at|for)|meanwhile,?) (.+)", typed):
        yield Meaning(_line("scene", found[1]), False)
    if found := _match(r"(?:use|load|take|add)(?: the)? (?:preset:? (.+)|(.+) preset)", typed):
        yield Meaning([f"preset {found[1] or found[2]}"])
    if not state.setting and (found := _match(r"we(?:['’]re| are) playing (.+)", typed)):
        yield Meaning(_line("setting", found[1]), False)


def _seating(state: Freeform, typed: str) -> Iterator[Meaning]:
    """Once play has begun, "Marta plays Chopin" may be only talk."""
    setting_up = not (state.scenes or state.outcomes)
    if found := _match(rf"(?:(?:the )?players(?::| are)?|add players?:?) ({_NEW}(?:(?:,| and|, and) {_NEW})*)", typed):
        people = re.split(r",? and |, ", found[1])
        yield Meaning([f"seat {quote(person)}" for person in people], setting_up or found[1].istitle())
    elif found := _match(rf"add ({_NEW})", typed):
        yield from [Meaning([f"seat {found[1]}"], False)] if setting_up and " " not in found[1] else []
    pair = _match(rf"(?P<person>{_NO_NAME}\w+)(?:(?P<plays>{_PLAYS})| as| is| [-–—=]) (?P<name>{_NEW})", typed)
    pair = pair or _match(rf"(?P<name>{_NEW}),? (?:is )?(?P<plays>played by) (?P<person>{_NO_NAME}\w+)", typed)
    if not pair or any(_named(state, pair["person"], range(1, len(state.figures) + 1))):
        return
    proper = pair["name"][0].isupper() and pair["person"][0].isupper()
    if proper or (setting_up and pair["plays"]):
        sure = setting_up or bool(pair["plays"] and ("join" in pair["plays"] or not state.in_session))
        yield Meaning([f"seat {pair['person']} {quote(pair['name'])}"], sure)


def _answers(state: Freeform, typed: str) -> Iterator[Meaning]:
    """A bare name, in answer to the Table's question."""
    if not _match(_NEW, typed):
        return
    here = [
        word for _, name, word in _named(state, typed, state.playing) if _match(name, typed) or key(word) == key(typed)
    ]
    is_new = typed.istitle() and not any(_named(state, typed, range(1, len(state.figures) + 1)))
    if state.is_leaderless:
        yield from (Meaning([f"leader {word}"], len(here) == 1) for word in here)
    elif is_new:
        yield from (Meaning([f"character {quote(state.called(who))}: {typed}"], False) for who in state.bereft)
        yield from [] if state.seats else [Meaning([f"seat {quote(typed)}"], False)]
