"""A script's pictures, which stand at its end as comments: `# picture DIGEST BASE64`."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator

from campaign.store._pictures import Pictures, Stored
from campaign.write._pictures import as_exported
from rules.common._pictures import DIGITS

ROOM = 35_000_000  # for all of them, so that the script stays under its own limit
_LEFT_OUT = "(left out)"
_COMMENT = re.compile(rf"# picture ([0-9a-f]{{{DIGITS}}}) (?:\(left out\)|([A-Za-z0-9+/]+))")
_HEADING = "\n# The pictures that the attach lines name. Keep these lines as they are.\n"
_TOO_MANY = "# A script has no room for the rest, so they are left out. The JSON export holds them all.\n"


def written(pictures: Pictures, digests: Iterable[str]) -> Iterator[str]:
    used = 0
    for at, digest in enumerate(dict.fromkeys(digests)):
        if not at:
            yield _HEADING
        text = b64encode(pictures.get(digest).data).decode() if used <= ROOM else ""
        if used <= ROOM < (used := used + len(text)):
            yield _TOO_MANY
        yield f"# picture {digest} {text if text and used <= ROOM else _LEFT_OUT}\n"


def read(script: str, name: str) -> Iterator[Stored]:
    for found in _COMMENT.finditer(script):
        text = found[2] or ""
        yield as_exported(found[1], b64decode(text + ("A==" if len(text) % 4 == 1 else "==")), name)
