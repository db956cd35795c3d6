"""The linked names of a text, for drawing it."""

from collections.abc import Iterator

from rules.base.spans import Name, spans_of


def spans(text: str) -> Iterator[tuple[str, int]]:
    """The pieces of a text, each with the figure that it links to, or 0."""
    for span in spans_of(text):
        yield span.text, span.who if isinstance(span, Name) else 0
