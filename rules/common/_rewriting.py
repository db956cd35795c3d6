"""The GM's changes to a session's recap, and how they are written in an entry.

An entry holds all of a session's changes, so the latest one that stands is the only one that counts. Each paragraph of
its text follows a row such as `@@ replace text:12.0; about 12 13; stamp 5c0ffee5`. docs/files.md explains the fields.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.base.refusal import Refusal, quoted
from rules.model import _session_keys
from rules.model.events import DETAIL, Event, Words

TAG = "rewritten"
HOW = "Rewrite a recap on the Recap screen, or with `tablebook recap CAMPAIGN --edit`."
OPENING = ("title", "subtitle", "foreword", "opening")
STORY = ("section", "heading", "text", "aside", "block", "picture")
CLOSING = ("standings", "threads", "kit")

_KEY = re.compile(rf"({'|'.join((*OPENING, *STORY, *CLOSING))}):([0-9]{{1,9}})\.([0-9]{{1,6}})")
_HEAD = re.compile(r"^@@ (.*)\n", re.MULTILINE)
_MORE = "more"  # another paragraph of the change before


class RecapRewritten(Event, frozen=True):
    session: int
    generated: bool = False  # all of it is put back
    weight = DETAIL
    topic = "recap"
    private = True

    def say(self, words: Words) -> str:
        session = _session_keys.label(self.session)
        return f"The recap of session {session} is {'as generated again' if self.generated else 'rewritten'}."

    def tags(self) -> Iterator[str]:
        yield from (self.topic, TAG, f"{TAG}:{self.session}")


class Key(NamedTuple):
    """Names a generated paragraph, whatever its words."""

    kind: str
    entry: int = 0  # the one that it starts with, for a paragraph of the story
    nth: int = 0  # among those of its kind that start with that entry

    def __str__(self) -> str:
        return f"{self.kind}:{self.entry}.{self.nth}"


class Change(NamedTuple):
    verb: str  # replace, add, remove or move
    of: tuple[Key, ...] = ()  # the generated paragraphs that it is done to
    text: str = ""  # one paragraph, as Markdown
    after: Key | None = None  # where it stands, unless that is in place of the first of those
    about: tuple[int, ...] = ()  # the entries that they told
    stamp: str = ""  # a checksum of those entries, as the players could read them
    wording: str = ""  # a checksum of the generated words, where those come from the state and not from entries
    despite: tuple[str, ...] = ()  # checksums of the withdrawn texts whose words the GM has chosen to keep in it


def rewriting(events: Sequence[Event]) -> RecapRewritten | None:
    return events[0] if events and isinstance(events[0], RecapRewritten) else None


def written(changes: Iterable[Change]) -> str:
    rows, last = [], ""
    for change in changes:
        head = _head(change)
        rows.append(f"@@ {_MORE if head == last and change.text else head}")
        if change.text:
            rows.append(re.sub(r"(?m)^(?=\\*@@)", r"\\", change.text))
        last = head
    return "".join(f"{row}\n" for row in rows)


def read(text: str) -> list[Change]:
    before, *parts = _HEAD.split(text)
    if before or not parts:
        raise Refusal(HOW)
    changes: list[Change] = []
    for head, words in zip(parts[::2], parts[1::2], strict=True):
        change = changes[-1] if head == _MORE and changes else _read_head(head)
        changes.append(change._replace(text=re.sub(r"(?m)^\\(?=\\*@@)", "", words).strip("\n")))
        if bool(changes[-1].text) != (change.verb in ("replace", "add")):
            raise _unreadable(head)
    return changes


def _head(change: Change) -> str:
    fields: dict[str, Sequence[object]] = {
        "after": [change.after] if change.after else [],
        "about": change.about,
        "stamp": change.stamp.split(),
        "wording": change.wording.split(),
        "despite": change.despite,
    }
    given = {change.verb: change.of} | {name: values for name, values in fields.items() if values}
    return "; ".join(" ".join(map(str, (name, *values))) for name, values in given.items())


def _read_head(head: str) -> Change:
    (verb, *of), *others = (field.split() or [""] for field in head.split(";"))
    fields = {name: values for name, *values in others}
    after, about = fields.pop("after", []), fields.pop("about", [])
    stamp, wording, despite = (fields.pop(name, []) for name in ("stamp", "wording", "despite"))
    keys = [Key(found[1], int(found[2]), int(found[3])) for found in map(_KEY.fullmatch, of + after) if found]
    fits = {"add": not of and after, "move": len(of) == 1 and after, "remove": of and not after, "replace": of}
    numbered = all(re.fullmatch("[0-9]{1,9}", number) for number in about)
    if fields or not fits.get(verb) or not numbered or len(keys) != len(of + after):
        raise _unreadable(head)
    return Change(
        verb, tuple(keys[: len(of)]), "", keys[-1] if after else None, tuple(map(int, about)),
        "".join(stamp), "".join(wording), tuple(despite),
    )  # fmt: skip


def _unreadable(head: str) -> Refusal:
    return Refusal(f"{quoted('@@ ' + head)} isn't a change that Tablebook wrote. {HOW}")
