"""The table's own words, set among our sentences. They stand as typed."""

from rules.base.spans import PARAGRAPH, fill, is_name
from rules.model.sentences import _as_typed, _is_closed, _takes_a_stop


def own_words(text: str) -> str:
    """The table's text, as it runs on in a paragraph. If it doesn't close its sentence, the paragraph ends with it."""
    said = _as_typed(text)
    return said + PARAGRAPH if said and not _is_closed(said) else said


def quoted(text: str) -> str:
    """The same in quotation marks, unless the table typed its own. A stop of ours goes outside them."""
    said = _as_typed(text)
    if said[:1] in ("", "“", '"') and not is_name(said[:1]):
        return own_words(said)
    return fill("“{}”{}", said, "" if _is_closed(said) else "." if _takes_a_stop(said) else PARAGRAPH)


def with_quote(lead: str, text: str) -> str:
    """Our words, a colon and the table's. Without any of theirs, ours end with a stop."""
    return fill("{}: {}", lead, quoted(text)) if text else lead + "."
