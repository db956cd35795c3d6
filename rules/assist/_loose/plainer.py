"""The same line without words that add nothing to it: a form's labels, and what was not the case."""

import re

_LABELS = "name|player|character|target|who|result|date|strain|dice|amount|value|type"
_LABEL = re.compile(rf"(?<=\S),? (?:{_LABELS})(?: ?= ?|: )(?P<value>\"[^\"]*\")?", re.IGNORECASE)
_TEXT = re.compile(r",? (?:reason|why|how|title|text) ?= ?\"?(?P<value>[^\"=]+)\"?$", re.IGNORECASE)
_SWITCHED_ON = re.compile(r"(?<=\w) ?= ?(?:true|yes)\b", re.IGNORECASE)
_RULED_OUT = re.compile(
    r"(?:,(?: but)? not|, no| instead of| rather than|,? without)(?: [\w'’-]+){1,4}?(?=[,:;]|[.!]?$)", re.IGNORECASE
)
_FROM = re.compile(r"\b(?:(?:go|goes|went|drops|dropped|falls|fell|rises|rose|up|down) )*from \d+ to (?=\d)", re.I)
_ITS_NUMBER = re.compile(
    r"^(mission|session|story) \d+(?= (?:is )?(?:over|done|ends|ended|finished)\W*$)", re.IGNORECASE
)
_REROLLED = re.compile(r"(re-?roll\w*) (?:the|his) \d+(?=\D+\d)", re.IGNORECASE)


def without_labels(typed: str) -> str:
    """`new trooper name="Roy Pike" player=Ben`, as its values alone. A text goes after a colon."""
    unlabelled = _LABEL.sub(lambda found: ", " + (found["value"] or "").strip('"'), typed)
    return _TEXT.sub(r": \g<value>", _SWITCHED_ON.sub("", unlabelled))


def without_contrasts(typed: str) -> str:
    """ "Horror, not valour" is Horror, "from 1 to 3" is now 3, and a die that is rerolled no longer counts."""
    head, colon, text = _ITS_NUMBER.sub(r"\1", typed).partition(":")
    return _REROLLED.sub(r"\1", _FROM.sub("is now ", _RULED_OUT.sub("", head, count=1))) + colon + text
