"""The table's key, which is typed or scanned, and a seat's key, which only its phone holds."""

import secrets
from hashlib import sha256

_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # none that reads as a digit, and no digit, so a phone's keyboard has them all
_LENGTH, _GROUP = 16, 4  # 72 bits


def new_table_key() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(_GROUP)) for _ in range(_LENGTH // _GROUP))


def is_table_key(typed: str, key: str) -> bool:
    """Hyphens and case don't count. It takes as long wherever the two differ."""
    return bool(key) and secrets.compare_digest(fingerprint(_letters(typed)), fingerprint(_letters(key)))


def could_be_table_key(typed: str) -> bool:
    return len(_letters(typed)) == _LENGTH


def new_seat_key() -> str:
    return secrets.token_urlsafe(24)


def fingerprint(text: str) -> str:
    """What is kept of a seat's key. The key can't be worked out from it."""
    return sha256(text.encode(errors="replace")).hexdigest()[:32]


def _letters(typed: str) -> str:
    return typed.replace("-", "").lower()
