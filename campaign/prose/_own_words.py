"""The table's own words, set into our sentences."""

from rules.base.spans import fill, is_name, one_line
from rules.base.text import sentence


def own_words(text: str) -> str:
    """The table's text, as it runs on in a paragraph."""
    return sentence(one_line(text))


def quoted(text: str) -> str:
    """The same in quotation marks, unless the table typed its own."""
    said = own_words(text)
    return said if said[:1] in ("", "“", '"') and not is_name(said[:1]) else fill("“{}”", said)


def with_quote(lead: str, text: str) -> str:
    """Our words, a colon and the table's. Without any of theirs, ours end with a stop."""
    return fill("{}: {}", lead, quoted(text)) if text else lead + "."
