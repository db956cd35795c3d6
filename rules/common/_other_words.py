"""Everyday words for the lines that every game shares."""

from collections.abc import Mapping

from rules.engine._speech import Said

OPENS = "start|begin|open|kick off|launch|set|on to|move on"
ENDS = "end|over|done|finish|close|stop|wrap|wrap up|complete"
_MORE = (
    "get|gain|earn|take|add|receive|pick up|up|give|win|grant|award|another|extra|more|bank|advance|tick|fill|"
    "increase|bump|saddle"
)
_FEWER = (
    "lose|drop|trash|discard|remove|spend|down|subtract|take away|take off|off|give up|pay|less|fewer|"
    "burn|shed|shake off|knock|clear one|reduce|lower|decrease|dock|deduct|use|get rid of"
)
COUNT_MARKS = {"+{}": _MORE, "-{}": _FEWER, "{}": "have|is at|now|should|should be|set|up to|down to|correct|make|be"}


def set_by_hand(counts: Mapping[str, str], pieces: str = "chip") -> Said:
    """`counts` gives the words for each count, and for each holder that is nobody at the table."""
    beside = (
        f"{pieces}|stack|pile|point|count|total|in all|actually|really|only|left|box|fix|correction|worth|strain|"
        "hold|play"
    )
    terms = {**counts, "0": "have no|have no more|is out of|lose all|discard all|trash all|clear all"}
    return Said("set|correct|fix|adjust", terms, COUNT_MARKS, beside, anytime=True, infers=True, each=True, tells=True)


SAID = {
    "session": Said(
        "start game|start tonight game|start night|game night|start evening|start play",
        beside=f"{OPENS}|number",
        verbatim=True,
        tells=True,
    ),
    "end": Said(
        "thats session|session over|session end|session done|close session|end session|end of session|finish session|"
        "wrap session|"
        "wrap up session|stop session|session is over|session is done|call it night|calling it night|"
        "stop there for tonight|done for night|done for tonight|"
        "end for night|stop for night|stop for tonight|that is it for tonight|thats it for tonight|"
        "thats all for tonight|"
        "good night|goodnight|pack up|end of sesh|end of night|end night|end evening|end of evening|stop here|"
        "campaign over|"
        "campaign is over|end campaign|campaign end|wrap for night|wrap for tonight|wrap up for tonight|done for today|"
        "session close|?war is over|adjourn",
        {"campaign": "campaign|war is over"},
        beside=f"{ENDS}|session|night|evening|folks|everyone|game",
    ),
    "resume": Said("resume campaign"),
    "title": Said("?title|rename campaign|call campaign|campaign name"),
    "when": Said("?when|date in story|in game date|date:"),
    "note": Said("nb|fyi|memo|make note|remember that|reminder|log:|jot", tells=True),
    "secret": Said(
        (
            "secretly|gm only|gm note|?private|secret note|private note|hidden note|gm secret|dm note|hidden:|"
            "keep secret|keep this secret|players dont know this|players dont know|dont tell players|"
            "just for me|gm eyes only|foe eyes only"
        ),
        tells=True,
    ),
    "prep": Said("prep note|?next session:|for next time|todo", tells=True),
    "foreword": Said("preface", tells=True),
    "attach": Said("^=attach"),  # its everyday words open the file picker, in screens/table/shortcuts.py
    "away": Said(
        "absent|step out|step away|head out early|head off early|=missing|miss|cant make it|couldnt make it|not here|"
        "isnt here|not come|sit out|"
        "is out|out tonight|afk|sick|off sick|no show|leave early|have to leave|have to go|have to go home|"
        "leave for night|"
        "leave for tonight|leave for evening|go home early|go home for night|pop out|duck out|call away|=left|skip|"
        "?get away|?away next|?left of",
        beside="week|session|night|evening|early|bit|while|minute|moment|room|table|rest|mark|smoke|break|phone|call",
        of_player=True,
        each=True,
    ),
    "back": Said(
        "return|rejoin|is here|arrive|show up|turn up|present", beside="table|game|us|seat|late|mark", each=True
    ),
    "leave": Said(
        "?leave|quit|drop out|leave campaign|leave for good|leave group|leave game|move away",
        beside="campaign|for good|game|group|permanently",
        of_player=True,
        tells=True,
    ),
    "rule": Said(
        "enable|disable|turn on|turn off|switch|house rule",
        {"on": "enable|turn on", "off": "disable|turn off|without"},
        beside="turn|option|play|optional|variant",
    ),
    "rename": Said("now called|change name|name is now|real name|should be called", beside="change|name", tells=True),
    "about": Said("?about|describe|description", tells=True),
    "extra": Said(
        "=extra|npc|add npc|?=contact|new contact|add contact",
        beside="add|called|named|meet|introduce",
        tells=True,
        links=True,
    ),
    "place": Said("=place|location", beside="add|called|named", links=True),
    "faction": Said("gang:|organisation|organization", beside="add|called|named", tells=True, links=True),
    "undo": Said(
        "oops|whoops|woops|oop|scratch that|scrap that|take that back|take it back|take that one back|take back|"
        "never mind|nevermind|nvm|"
        "cancel|cancel that|revert|go back|back up|strike that|forget that|ignore that|delete that|remove that|"
        "delete last|remove last|scratch last|scrap last|erase|mistake|wrong|^bad|sorry bad|rewind|roll back|disregard",
        beside=(
            "no|wait|sorry|last|line|entry|one|thing|previous|move|actually|ugh|oh|hang on|hold on|step|typo|guy|"
            "person|name"
        ),
    ),
    "redo": Said("put it back|put that back|bring it back", beside="last|actually|no|line"),
    "hide": Said("make that secret|make it secret", beside="last|note|line|entry"),
    "reveal": Said("make that public|make it public", beside="last|note|line|entry|secret"),
    "pin": Said(beside="last|note|line|entry"),
}
