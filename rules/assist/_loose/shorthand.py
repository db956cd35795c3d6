"""A line typed as a form: `new trooper name="Roy Pike" player=Ben`."""

import re

_LABELS = "name|player|character|target|who|result|date|strain|dice|amount|value|type"
_LABEL = re.compile(rf"(?<=\S),? (?:{_LABELS})(?: ?= ?|: )(?P<value>\"[^\"]*\")?", re.IGNORECASE)
_TEXT = re.compile(r",? (?:reason|why|how|title|text) ?= ?\"?(?P<value>[^\"=]+)\"?$", re.IGNORECASE)
_SWITCHED_ON = re.compile(r"(?<=\w) ?= ?(?:true|yes)\b", re.IGNORECASE)


def without_labels(typed: str) -> str:
    """The values alone, with a text after its colon."""
    unlabelled = _LABEL.sub(lambda found: ", " + (found["value"] or "").strip('"'), typed)
    return _TEXT.sub(r": \g<value>", _SWITCHED_ON.sub("", unlabelled))
