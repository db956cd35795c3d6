"""Everyday words, and the book's own, for the war's lines."""

import re
from collections.abc import Iterator

from rules.base.text import fold
from rules.common import _epitaphs, _stories
from rules.common._other_words import COUNT_MARKS, ENDS, OPENS, SAID, set_by_hand
from rules.engine._speech import Meaning, Said, Speech
from rules.parse.tokens import quote
from rules.war.state import War

_STRAINS = {"valour": "valour|val|courage|bravery", "horror": "horror|hor", "hubris": "hubris|hub|pride"}
_RESULTS = {
    "won": (
        "win|take it on|succeed|victory|success|achieve|goal meet|goal reach|foe lose|"
        "squad take it|squad take|troopers take|prevail|beat foe|to squad|to troopers|to allies|"
        "foe give up|foe concede|foe fold|foe is beat|foe was beat|lose by foe"
    ),
    "lost": (
        "lose|fail|defeat|loss|foe win|foe take|foe beat|enemy win|to foe|foe get it|go to foe|give up|"
        "concede|surrender|blow it|come up short|is beat|was beat|win by foe|win for foe"
    ),
}
_DICE = "die|dice|v|vs|versus|against|beat|result|come up|score|show|enemy|gm|me|pair|match|wild|but|while"
_SQUAD = "squad|troopers|allies|players"
_ONLY_A_GO = "|".join(
    f"?{side} {result} {what}"
    for side in (*_SQUAD.split("|"), "foe", "we")
    for result in ("win", "lose")
    for what in ("go", "roll", "that go", "this go", "first go", "that roll", "this roll", "that one", "this one")
)
_MISSION_ENDS = (  # the endgame, until it has been played
    "end mission|mission over|mission end|mission is over|mission done|mission complete|finish mission|wrap mission|"
    "wrap up mission|end of mission|mission accomplish|mission finish|mission is done"
)
_A_WAR = re.compile(
    r"(?P<chosen>(?:we(?:['’]re| are)?|were|let['’]?s) (?:play(?:ing)?|gaming|do(?:ing)?|chose|picked|settled on) )?"
    r"(?P<name>(?:[\w'’-]+ ){1,3}war(?: (?:one|two|i+|\d))?|ww ?(?:[12]|i+))",
    re.IGNORECASE,
)
_A_SIDE = re.compile(r"we(?:['’]re| are)(?: playing)? ((?:[\w-]+ ){1,3}army)", re.IGNORECASE)
_A_FATE = re.compile(
    r"(?P<name>.+?) (?:(?P<cited>(?:is|was) (?:cited|decorated) for )|(?:is |was )?(?=(?:died|dies|killed|sent home) ))"
    r"(?P<how>.+)",
    re.IGNORECASE,
)
_BANKS = re.compile(r"(?:the )?foe bank(?:s|ed) (?:a|one|another|(\d)) cards?", re.IGNORECASE)  # the verb is the count
_SCENE_ENDS = re.compile(
    r"(?:end|close)(?: of)?(?: the)? scene|(?:the )?scene (?:is )?(?:over|done|ends|ended)|"
    r"that['’]?s (?:it for )?(?:the|this) scene",
    re.I,
)
_IN_A_MISSION = ("mission",)
_MOVES = {
    "seat": Said(
        "seat|sit|sit down|join|players|add|?arrive|new player|newcomer|allies|ally|=foe|play too|play as well|"
        "=are playing",
        {"foe": "foe|gm|game master", "after": "left of"},
        beside="play|table|us|game|late|run|volunteer|other|other two|other three",
        bare=True,
        each=True,
    ),
    "appoint": Said("new foe|become foe|take over as foe|now foe", beside="foe"),
    "colour": Said("colour|chips", beside="chip"),
    "war": Said("war|?=setting", tells=True),
    "side": Said("=side|fight for|?we are|^army", beside=f"{_SQUAD}|say", tells=True),
    "front": Said("front|theatre|theater", tells=True),
    "unit": Said("unit|unit type|type of unit|outfit", tells=True),
    "trooper": Said(
        "=trooper|play|character|replacement|soldier|bring in|pc|guy|new man|create|make|roll up",
        beside="name|call|create|join|join squad",
        infers=True,
        names=True,
        tells=True,
    ),
    "kin": Said("kin|next of kin|nok|family", beside=_epitaphs.WRITES, tells=True),
    "background": Said("background|backstory|bg|bkgd|back story|bio", beside=_epitaphs.WRITES, tells=True),
    "lastnight": Said(
        "last night|last night at home|last night home|final night", beside=f"{_epitaphs.WRITES}|spend", tells=True
    ),
    "rumour": Said(
        "rumour|hear rumour|?hear|hear that|hear tell|word is|scuttlebutt|gossip",
        beside=f"{OPENS}|spread|say|tell|draw|card",
        of_player=True,
        tells=True,
    ),
    "draw": Said("draw|rumour cards", beside="card|rumour|flip|pull", by_anyone=True),
    "story": _stories.SAID,
    "mission": Said("mission|operation:", beside=OPENS, tells=True),
    "element": Said(
        "element|mission element|?weather:|lacking:|orders:|go wrong:",
        {"1": "place|location|first", "2": "orders|objective|second", "3": "enemy|third", "4": "weather|fourth"}
        | {"5": "lacking|fifth", "6": "goes wrong|complication|sixth"},
        beside="change|change to|number",
        numbered=True,
        after=_IN_A_MISSION,
        tells=True,
    ),
    "scene": Said(
        "scene|frame|frame scene|cut to|set scene|^we open|^open on", beside=OPENS, after=_IN_A_MISSION, tells=True
    ),
    "rising": Said("rising|rising action", after=_IN_A_MISSION, tells=True),
    "falling": Said("=falling|falling action|aftermath", tells=True),
    "goal": Said(
        (
            "goal|they want to|squad want to|troopers want to|conflict:|objective|stakes|"
            "conflict goal|goal of conflict|goal of this conflict|start conflict|conflict start|new conflict|"
            "conflict begin|conflict over:|propose conflict:|conflict proposal"
        ),
        beside=f"propose|{OPENS}|{_SQUAD}",
        after=_IN_A_MISSION,
        tells=True,
    ),
    "conflict": Said(
        "conflict|squad win|squad lose|troopers win|troopers lose|foe win|allies win|allies lose|we win|we lose|"
        "goal achieve|goal meet|goal reach|goal fail|goal succeed|goal win|goal lose|fight is over|"
        f"players win|players lose|foe concede|foe give up|"
        f"squad give up|troopers give up|{_ONLY_A_GO}",
        _RESULTS,
        beside=f"{_SQUAD}|{ENDS}|call|fight|goal",
    ),
    "go": Said(
        "=go|=goes|=rolls|=rolled|=roll",
        _STRAINS
        | _RESULTS
        | {
            "death": "death|death die|death dice|dodge death|cheat death|risk death|dd|black die",
            "blood": "blood|spend blood",
        }
        | {
            "mettle": "mettle|help|lend|aid|assist|spare die",
            "memory": "memory|remember|recall|flashback",
            "story": "story",
            "rumour": "rumour",
        },
        beside=(
            f"{_DICE}|turn|strain|add|plus|spend|draw|call|declare|burn|invoke|bring|squad|borrow|push|"
            "lean|act|tie|level|point|revisit|re visit|grab|combine|chip in|risk|free|guy|trooper|"
            "gain|earn"
        ),
        after=_IN_A_MISSION,
        kinds={"red {}": "red|red dice|red die", "": "white|white dice|white die"},
        anytime=True,
        in_turn=True,
        extras=("death", "blood", "mettle", "memory", "story", "rumour", "won", "lost"),
        without_dice=("won", "lost"),
    ),
    "tiebreak": Said(
        "tiebreak|tiebrk|tb|tie break|tiebreaker|tie breaker|tie|break tie|roll off|rolloff|reroll",
        _RESULTS | {"won": f"{_RESULTS['won']}|take|go to"},
        beside=f"{_DICE}|white",
        opposed=True,
        bare=True,
        without_dice=("won", "lost"),
    ),
    "won": Said("win|foe lose", beside="go"),
    "lost": Said("lose|foe win", beside="go"),
    "buy": Said(
        "buy|purchase|=memory|flashback:|?remember:|=card|spend|pay|cash in|cost box|?use memory|?memory is about",
        _STRAINS | {"card": "card", "memory": "memory|mem|flashback|remember"},
        beside="strain|chip|check|tick|off|box|endgame|draw|point|worth|1|one",
        kinds={"for {}": "valour|horror|hubris|strain|chip|cost"},
        infers=True,
        tells=True,
    ),
    "endgame": Said(
        "endgame|end game|big three|big three questions|showdown|?alarm go off|?alarm ring|" + _MISSION_ENDS,
        beside=f"{OPENS}|call|phase|card|deal",
    ),
    "hand": Said(
        "hand|show|hold|reveal|cards|lay down|flip",
        beside="card|draw|play|turn over|down|big three|big three questions",
        after=("endgame",),
        anytime=True,
        in_turn=True,
    ),
    "cleanup": Said(
        f"cleanup|clean up|wrap up|close mission|halve strain|tidy up|strain reduction|{_MISSION_ENDS}",
        of_player=True,
        beside=f"{ENDS}|mission|phase|run",
    ),
    "dies": _epitaphs.DIES,
    "home": Said(
        (
            "go home|=home|send home|get out|ship home|ship out|discharge|rotate home|ticket home|make it home|"
            "?send home in box|?go home in box|"
            "invalid out|evacuate"
        ),
        beside="send|ticket|alive",
        befalls=True,
        of_character=True,
        each=True,
        tells=True,
    ),
    "distinguished": Said(
        "distinguish|?mettle for|cite|citation|medal|decorate|=commended|commendation|mention in dispatches",
        beside="earn|award|win|receive|give",
        earns="mettle",
        befalls=True,
        each=True,
        tells=True,
    ),
    **_epitaphs.SAID,
    "deed": Said("deed", infers=True, tells=True),
    "clock": Said(
        "clock|blood clock|dial|?clock is ticking|?make clock|?clock have",
        {"0": "reset|clear|anew|reset to zero|to zero"},
        COUNT_MARKS,
        "segment|forward|notch|move",
    ),
    "alarm": Said(
        "alarm|timer|alarm clock|?alarm go off|?timer go off",
        {"off": "cancel|stop|clear|kill"},
        beside="set|turn|start|ring",
        verbatim=True,
    ),
    "set": set_by_hand(
        _STRAINS
        | {"mettle": "mettle", "blood": "blood", "red": "red|red dice|red die", "tokens": "token|conflict token"}
        | {"banked": "banked|banked card|bank card|bank", "squad": _SQUAD},
        "chip|dice box",
    ),
}


def _roles(state: War) -> dict[str, int]:
    return {"foe": state.foe.person, "enemy": state.foe.person}


def _texts(state: War) -> dict[str, int]:
    texts = {f"M{each.number}": each.text for trooper in state.present for each in state.ready(trooper)}
    texts |= {f"S{each.number}": each.text for each in state.stories}
    return texts | {f"R{number}": state.rumours[number - 1].text for number in state.unused}


def _tellers(state: War) -> dict[str, int]:
    tellers = {f"S{each.number}": each.teller for each in state.stories}
    return tellers | {f"R{number}": state.rumours[number - 1].teller for number in state.unused}


def _sentences(state: War, typed: str) -> Iterator[Meaning]:
    """A war's name or a side's holds the move's word: "we're playing the Korean War". No move only ends a scene."""
    if state.play and _SCENE_ENDS.fullmatch(typed):
        yield from (Meaning([line], sure=False) for line in ("scene", "endgame"))
    if state.endgame and (fate := _A_FATE.fullmatch(typed)):
        yield from _told_again(state, fate["name"], fate["cited"], fate["how"])
    if banked := _BANKS.fullmatch(typed):
        yield Meaning([f"set foe banked +{banked[1] or 1}"])
    if not (state.side or state.play) and (side := _A_SIDE.fullmatch(typed)):
        yield Meaning([f"side: {side[1]}"])
    if not (state.war or state.play) and (found := _A_WAR.fullmatch(typed)) and found["name"].lower() != "the war":
        yield Meaning(
            [f"war: {found['name']}"], sure=bool(found["chosen"] or re.match("[Tt]he [A-Z]|(?i:world |ww)", typed))
        )


def _told_again(state: War, name: str, cited: str | None, how: str) -> Iterator[Meaning]:
    """What the hands have already decided is not done twice. The words fill in its deed or its cause."""
    for service in (each for each in state.services if not each.end or each.end.mission == state.mission):
        called = state.called(service.who)
        if fold(name) not in (fold(called), *fold(called).split()):
            continue
        latest = service.citations[-1] if service.citations else None
        if cited and latest and latest.mission == state.mission and not latest.deed:
            yield Meaning([f"deed {quote(called)}: {how}"])
        elif not cited and service.end and (service.end.fate == "home") == how.lower().startswith("sent"):
            yield Meaning([f"cause {quote(called)}: {how}"])


_IDS = {"memory": "M", "story": "S", "rumour": "R"}
SPEECH = Speech(
    SAID | _MOVES, _roles, second="foe", typist="foe", ids=_IDS, texts=_texts, tellers=_tellers, cards=True,
    sentences=_sentences,
)  # fmt: skip
