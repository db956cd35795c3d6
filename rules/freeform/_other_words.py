"""Everyday words for the freeform game's lines."""

from dataclasses import replace

from rules.common import _epitaphs, _stories
from rules.common._other_words import OPENS, SAID, set_by_hand
from rules.engine._speech import Said, Speech
from rules.freeform._sentences import meanings

_FATES = {
    "missing": "=missing|mia|vanish|disappear",
    "captured": "capture|take prisoner|prisoner",
    "jailed": "jail|arrest|prison",
    "retired": "retire",
}
_RESULTS = {"won": "win", "lost": "lose", "success": "succeed", "failure": "fail", "partial": "partial success|mixed"}
_MOVES = {
    "seat": Said("seat|sit|sit down|join|new player|newcomer", beside="play|table|us|game|late", bare=True, each=True),
    "character": Said("play|character|replacement|bring in|pc|trooper", beside="name|call", names=True, tells=True),
    "leader": Said(
        "leader|=leads|captain|boss|chief|in charge|take over|take command|take charge|promote|elect",
        beside="become|make|crew|company|us",
        tells=True,
    ),
    "preset": Said("^=preset"),
    "setting": Said("=setting|premise", tells=True),
    "scene": Said("scene|frame scene|cut to|set scene|?mission:", beside=OPENS, tells=True),
    "wrap": Said("end scene|end of scene|scene over|scene is over|scene end|close scene|scene done", beside="scene"),
    "result": Said("|".join(["result|outcome", *_RESULTS, *_RESULTS.values()]), _RESULTS, tells=True),
    "dies": replace(_epitaphs.DIES, beside=f"{_epitaphs.DIES.beside}|character"),
    "fate": Said("|".join(["fate", *_FATES.values()]), _FATES, beside="go|get|take", befalls=True, tells=True),
    "story": replace(_stories.SAID, beside=f"{_stories.SAID.beside}|way|side"),
    "set": set_by_hand({}),
}
SPEECH = Speech(SAID | _epitaphs.SAID | _MOVES, sentences=meanings)
