"""What is different about a vault that Tablebook exported. The GM's version holds secrets that bear no mark."""

import re
from collections.abc import Sequence

from campaign.imports._notes.note import Note
from campaign.imports._notes.text import properties
from campaign.imports._notes.text.properties import FrontMatter
from campaign.imports._notes.text.secrets import Row

_WORLD = ("extra", "place", "faction", "lore")


def is_ours(front: FrontMatter) -> bool:
    tags = properties.tags(front.properties)
    return "audience" in front.properties and any(tag.partition("/")[0] == "tablebook" for tag in tags)


def is_the_gms(front: FrontMatter) -> bool:
    return front.properties["audience"] == ["GM"]


def without_audience(front: FrontMatter) -> FrontMatter:
    """`audience: GM` says that some of the note is secret, not all. Its text repeats its properties."""
    kept = {key: values for key, values in front.properties.items() if key != "audience"}
    return FrontMatter(kept, "", f"{front.public}\n\n{front.secret}".strip())


def with_unmarked_secrets(rows: Sequence[Row]) -> list[Row]:
    """Mentions tell who a link under other words means, an old name may be a secret, and so may a picture."""
    found, in_mentions = list(rows), False
    for at, row in enumerate(rows):
        in_mentions = row.heading.startswith("Mentions") if row.level == 2 else in_mentions
        text, following = row.public or "", rows[at + 2] if at + 2 < len(rows) else Row("")
        secret_picture = text.startswith("![") and following.public is None
        if row.public is not None and (in_mentions or secret_picture or text.startswith("*Once called ")):
            found[at] = row.hidden(text + (row.secret or ""))
    return found


def why_secret(note: Note, front: FrontMatter) -> str:
    """The contents list every name, and a page with nothing public on it may be about a secret one."""
    if properties.tags(front.properties) == ["tablebook"]:
        return "it lists every name"
    _, _, rest = note.public.strip().partition("\n")  # its first row says only what it is
    said = re.sub(r"^(?:#+ |!\[|\*Nothing is on record).*", "", rest, flags=re.MULTILINE).strip()
    return "nothing on it is public" if front.properties.get("kind", [""])[0] in _WORLD and not said else ""
