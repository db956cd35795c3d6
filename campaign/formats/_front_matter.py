"""The properties at the top of a note in a vault."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress

GM, PLAYERS = "GM", "players"  # a note's `audience`
TAG = "tablebook"
_BLOCK = re.compile(r"\s*---\n(.*?)\n---", re.DOTALL)
_FIELD = re.compile(r"^(\w+):(.*)", re.MULTILINE)
_OURS = re.compile(rf"^tags:[\s\[\]\w\"',/-]*?\b{TAG}\b|^audience: *[\"']?{GM}\b", re.MULTILINE)


def written(fields: Mapping[str, object]) -> str:
    # JSON is YAML too, and its quoting keeps any name a string.
    lines = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())
    return f"---\n{lines}---\n"


def fields_of(note: str) -> dict[str, str]:
    """The one-line properties of a note that we wrote, or none. Obsidian drops their quotes when one is edited."""
    block = _BLOCK.match(note)
    if not block or not _OURS.search(block[1]):
        return {}
    return {key: _unquoted(value.strip()) for key, value in _FIELD.findall(block[1])}


def _unquoted(value: str) -> str:
    with suppress(ValueError):
        if value.startswith('"'):
            return str(json.loads(value))
    return value[1:-1].replace("''", "'") if value.startswith("'") else value
