"""Everyday words, and the book's own, for the syndicate's lines."""

from dataclasses import replace

from rules.common._other_words import ENDS, OPENS, SAID, set_by_hand
from rules.engine._speech import Said, Speech
from rules.syndicate import players
from rules.syndicate.state import Syndicate

_ANGLES = {
    "inside": "inside|inside job|inside man",
    "political": "political|political wheels|politics|politicians|grease wheels|pull strings|political strings|wheels",
    "highbinders": "highbinders|high binders",
    "outside": "outside|outside job|outside help",
    "calling": (
        "calling|calling card|call card|call in card|calling in card|call in marker|"
        "call in favour|call in favor|favour|favor"
    ),
    "streets": "streets|take it to streets|hit streets|chicago lightning",
}
_CARDS = {card: card for card in ("bulge", "rap", "berry", "wine", "stick", "stone")}
_SIDES = {
    "for": "on principal side|help|assistance|assist|support|aid|favour|favor|on side|back up|boost|pitch in|lend hand",
    "against": (
        "against|hinder|oppose|hurt|sabotage|block|vs|versus|thwart|spoil|undermine|hindrance|opposition|harm|mess"
    ),
}
_BOUGHT = {
    "{}d": "daring do|daring|derring do|dare",
    "{}b": "play bulge|spend bulge|with bulge|use bulge|burn bulge|bulge|pay bulge|play wine|spend wine",
    "{}s": "take stick|with stick|minus stick|less stick",
}
_ROLLING = (
    "die|dice|result|come up|score|land|success|succeed|hit|fail|failure|miss|bust|blow it|stop|push|keep going|"
    "keep rolling|continue|carry on|press on|luck|advantage|followed|second|third|last|only|good|fine|"
    "over|but|followed by|show|call it quits|calling it quits|quit|stop there|cash out"
)
_FATES = {
    "whacked": "whack|kill|dead|rub out|bump off|murder|shot dead|big sleep",
    "jailed": "jail|prison|arrest|lock up|slammer|big house",
}
_CLICHES = {
    "chase": "chase|car chase|high speed chase",
    "carny": "carny|singer|canary|songbird|torch singer",
    "bar": "bar|dive|low dive|speakeasy|seedy bar",
    "fuzz": "fuzz|corrupt fuzz|cop on take|crooked cop|dirty cop|corrupt cop|bent cop|cop",
    "brawl": "brawl|bar fight|drunken fight|fight|bar brawl|bar room brawl|drunken brawl",
    "squares": "squares",
    "untouchables": "untouchables",
    "hollywood": "hollywood|movies",
    "government": "government|politician|corrupt government|government is owned",
    "technology": "technology|tech|gadget",
    "superstition": "superstition|omen",
    "girl": "girl|bad girl|girl is bad|dame|femme fatale|moll",
    "family": "family|mafia|strong family|family is strong",
    "dicks": "dicks|detective|private eye|gumshoe|dicks are trouble",
    "timing": "timing|perfect timing",
    "tipped": "tipped|tip off|tipped coppers|somebody tipped coppers|tipped cops",
    "shoot": "shoot|shootout|marksmanship|coppers shoot|coppers shoot for shit",
    "green": "green|money|greed|green draws girls",
    "home": "home|wife|stays at home",
    "oneliners": "oneliners|one liner|wisecrack|snappy one liner|one liner backfire",
}
_NOT_THE_LAY = "turn down lay|turn down job|refuse lay|refuse job|decline lay|decline job|instead"
_IN_A_STORY, _IN_HIS_STORY = ("story", "lay"), ("story {subject}", "lay")


def _run(angle: str) -> Said:
    return Said(
        _ANGLES[angle],
        {"specialty": "specialty|d12|special|spec", "failed": "fail|failure|bust|blow it|miss", "+0": "no progress"},
        _BOUGHT | {"+{}": "progress|successes"},
        f"{_ROLLING}|angle|run|trust run|trust|work|{OPENS}|muscle|guns|switch|back|via|route|play|approach",
        _IN_HIS_STORY,
        without_dice=("failed",),
    )


def _test(cues: str, beside: str, *, bare: bool = True) -> Said:
    return Said(cues, beside=f"{_ROLLING}|test|check|{beside}", after=("wrap",), bare=bare, infers=True)


_MOVES = {
    "seat": Said(
        "seat|sit|sit down|join|players|add|?arrive|new player|newcomer|new character|re enter|rejoin as",
        {"boss": "boss|high pillow|in charge|run outfit", "after": "left of"},
        beside="play|playing|table|us|game|late|character|take over|come back|back|return|pick up|grab|sheet",
        bare=True,
        each=True,
    ),
    "crown": Said("boss|make boss|in charge|run outfit|high pillow", beside="play|start|win|roll off"),
    "player": Said("=player:"),
    "city": Said(
        "town|=setting|set in|we are in|were in|were playing in|location:", beside="game|campaign", tells=True
    ),
    "newsflash": Said("news|news flash|headline|state of business|situation:", tells=True),
    "intro": Said("introduce|introduction", tells=True),
    "story": Said(
        "story|^lay:|describe lay:|describe job:|new lay:|next lay:|job:|offer:|=up|=next|turn|=principal|offer lay:|"
        "offer job:|?&want:|"
        "boss want to:|boss tell to:|boss ask to:|boss order to:|~&throw it to|~&throw turn|~&replacement|job is to|"
        "~pass turn to|~hand turn to|~give turn to|~pass to|&stand in for|go instead|~let be principal|&replace|"
        "?next to",
        beside=f"{OPENS}|offer",
        follows="wrap",
        tells=True,
    ),
    "lay": Said(
        "=lay|take lay|take job|accept|agree|do job|take on job|take it|go with lay|will do it",
        beside="job|agenda|offer|yes",
        textless=True,
        after=("story {subject}",),
    ),
    "screws": Said(
        "screws|put screws on|lean on|squeeze|go after|tighten screws|put pressure on",
        beside=f"agenda|target|{_NOT_THE_LAY}",
        textless=True,
        after=("story {subject}",),
    ),
    "mitt": Said(
        "mitt|tip mitt|tip hand|challenge boss|move on boss|go for boss|coup|go after boss|take on boss|"
        "try to whack boss|try to kill boss",
        beside=f"showdown|agenda|against|{_NOT_THE_LAY}",
        textless=True,
        after=("story {subject}",),
    ),
    "pass": Said(
        "pass|skip turn|decline|turn down|sit this one out|pass turn|turn job down|turn it down|refuse job|refuse lay|"
        "?boss pass|?boss decline",
        beside="turn|lay|job|story|one",
        after=("story",),
    ),
    "cliche": Said(
        "cliche|trope",
        _CLICHES,
        earns="presence",
        beside="work|bring|introduce|add|use|play|presence|earn|invoke|drop|hit|claim",
        after=("story",),
        bare=True,
        each=True,
    ),
    "conflict": Said(
        "beat|win|best|defeat|get better of|~lose|outwit|face down|outdo|?conflict|&>rule for|&>side with",
        beside="conflict|argument|argue|fight|clash|over|against|vs|v|versus|between|genuine|out|square off|oppose",
    ),
    "drink": Said(
        "drink deeply|drink deep|drink|indulge|presence for berry",
        beside="taste|hooch|dames|jack|vice|spend|presence|berry|earn|deep|trade",
    ),
    **{angle: _run(angle) for angle in _ANGLES},
    "roll": Said(
        "=roll|=rolls|=rolled|daring do", marks=_BOUGHT, beside=f"{_ROLLING}|run", bare=True, otherwise=tuple(_ANGLES)
    ),
    "close": Said("=close|=closes|give up|abandon", _ANGLES, beside="angle|off|berry"),
    "derail": Said(
        "derail|cool heels|meet boss|for meeting|to meeting|setup|set up|heels",
        _ANGLES
        | {
            "heels": "heels|cool heels|cool",
            "meet": "meet boss|meet|meeting|call in for meeting",
            "setup": "setup|set up|set",
            "averted": "avert|own up",
        }
        | {"berry": "berry", "progress": "progress"},
        beside="angle|run|call|play|pull|instead|but|scene",
        after=_IN_A_STORY,
    ),
    "meddle": Said(
        "meddle|interfere|step in|butt in|?help|?hinder|?block",
        _SIDES,
        {"{}b": _BOUGHT["{}b"]},
        f"{_ROLLING}|run|save|cancel|out",
    ),
    "take": Said(
        "take stick|spend stick|trash stick|use stick|eat stick|burn stick", {"stick": "stick"}, beside="die|last"
    ),
    "reroll": Said("re roll|roll again with berry|berry to roll again", beside="play|berry|spend"),
    "faceoff": Said(
        "face off|showdown|square off|stand off|?challenge",
        beside="interrupt|force|call|start|challenge|against|vs|demand|jump in|step in|cut in|interject",
    ),
    "tug": Said(
        "tug|tug of war|pull|face off",
        marks=_BOUGHT,
        beside=f"{_ROLLING}|v|vs|versus|against|beat|round|win|lose",
        bare=True,
        opposed=True,
    ),
    "cameo": Said(
        "cameo|showboat|make appearance|come in|?show up|show up to help|show up to hinder|help out",
        _SIDES,
        {"{}b": _BOUGHT["{}b"]},
        f"{_ROLLING}|declare|run|out|in|join|step|side",
        _IN_A_STORY,
    ),
    "press": Said(
        "press|pressure|press gang|coax|drag|rope|strong arm|twist arm|&lean on|recruit|refuse to help|refuse cameo|"
        "&resist",
        {"refuses": "refuse|say no|decline|balk|wont|resist"},
        beside=f"{_ROLLING}|help|agree|service|cameo|job|rap|force",
    ),
    "veto": Said(
        "veto|nix|block cameo|deny|shut down|say no to cameo",
        beside="cameo|say no",
        after=("cameo {} for",),
        infers=True,
    ),
    "give": Said(
        "give|hand|pass|pay|slip|hand over|transfer|move|send|~take|~get|~receive|dump|offload|palm|&to|&trade",
        _CARDS,
        beside="card|over|off|away",
        counts=True,
    ),
    "trade": Said(
        "trade|swap|exchange|sell|&give|&buy", _CARDS, beside="card|in return|give", mutual=True, counts=True
    ),
    "stick": Said("=stick|hardship|hardship is stick", beside="reveal|write|down", tells=True),
    "stone": Said(
        "=stone|make stone|stick to stone|stick into stone|stick become stone|make stick stone|?boss make it stone",
        beside="turn|stick|hardship|become|upgrade",
        tells=True,
    ),
    "promise": Said(
        "promise|deal|swear|strike deal|make deal|vow|agree:|?agree with:", beside="between|strike|shake", tells=True
    ),
    "connection": Said("connection", beside="promise|set", infers=True, tells=True),
    "keep": Said(
        "keep|honour|fulfil|fulfill|make good|keep word|deliver on|come through",
        beside="promise|word|deal|between",
        is_common=True,
        infers=True,
    ),
    "break": Said(
        "break|renege|go back on|welch|welsh|break word|become lie|is lie|into lie",
        beside="promise|word|deal|lie|openly|turn|between",
        is_common=True,
        infers=True,
    ),
    "bury": Said(
        "bury|remove lie|trash lie|get rid of lie|trash boss lie",
        beside="lie|bulge|give up|instead|keep|earn",
        infers=True,
    ),
    "wrap": Said(
        "wrap|wrap up|end story|story over|story end|story is over|finish story|story done|story is done|close story|"
        "end of story|call it|cash out|call it quits|calling it quits|stop there|stop here|wrapup|?=done|?stop",
        beside=f"{ENDS}|job|story|{OPENS}|enough|phase",
    ),
    "spotlight": Said(
        "spotlight|spot light|pat on back|finger|finish",
        _FATES
        | _CARDS
        | {
            "pat": "pat|pat on back",
            "finger": "finger|rat out|rat|snitch",
            "drink": "drink|toast",
            "pass": "pass|do nothing|nothing|decline|skip|waive",
        }
        | {"finish": "finish|finish off", "protected": "protect|save"},
        beside="card|win|earn|most presence|presence|give|off",
        after=("wrap",),
        bare=True,
        infers=True,
    ),
    "tails": _test("tails|shake tail|tail test|finger test|escape finger", "shake|fingered|clear|safe"),
    "charges": replace(
        _test("charges|trial|face charges|court", "see if|rap|stick|jail|beat|face|clear|safe|walk"), hands_over="rap"
    ),
    "exposed": _test("exposed|ugly face|exposure", "rap"),
    "spread": Said(
        "spread|odd rap|extra rap|spare rap|last rap|leftover rap",
        beside="rap|odd|card|stick|stuck|give|dump|hand",
        hands_over="rap",
    ),
    "boss": Said(
        "boss|boss spotlight|spotlight",
        _CARDS
        | {
            "give": "give|hand|deal|award|reward|embrace",
            "play": "play",
            "trash": "trash|discard|lose|take away|remove|throw away",
        },
        beside="card|force|lean|play wine|spend wine",
        bare=True,
        infers=True,
    ),
    "turn": Said("=turn|skip to|go next", beside="give|set"),
    "whacked": Said(
        "=whacked|=killed|^=kill|dead|die|?=dying|"
        "rub out|bump off|=murdered|gun down|shot dead|sleep with fishes|=iced|=whack|big sleep",
        befalls=True,
        tells=True,
    ),
    "jailed": Said(
        "jail|prison|arrest|lock up|?lock up in|slammer|send up|put away|behind bars|=pinched|=busted|big house",
        beside="send|throw|off",
        befalls=True,
        tells=True,
    ),
    "set": set_by_hand(
        {"bulge": "bulge", "rap": "rap", "berries": "berry", "wine": "wine", "sticks": "stick", "stones": "stone"}
        | {"presence": "presence", "tails": "tail", "progress": "progress", "lies": "lie", "promises": "promise"},
        "card|chip",
    ),
}


def _roles(state: Syndicate) -> dict[str, int]:
    boss = state.boss.who if state.boss else 0
    return {"boss": boss, "high pillow": boss, "principal": state.story.principal if state.story else 0}


def _texts(state: Syndicate) -> dict[str, int]:
    return {f"P{each.number}": each.text for each in state.promises}


def _terms(state: Syndicate) -> dict[str, str]:
    """The principal's specialty goes by its own name too, unless that is an angle's."""
    sheet = players.sheet_of(state, state.story.principal) if state.story else None
    names = [name for name in (sheet.specialty.split(", ") if sheet else ()) if name and name != "politics"]
    return {"specialty": "|".join(names)} if names else {}


_IDS = {"promise": "P", "lie": "P"}
SPEECH = Speech(SAID | _MOVES, _roles, first="principal", ids=_IDS, texts=_texts, terms=_terms)
