"""Names and the table's texts, as a reader hands them out."""

from campaign.store.entries import Wording
from rules.base.spans import join, named
from rules.base.text import LINK, clean, key
from rules.model.moments import Moment
from rules.model.state import Id, State

SECRET = "(secret) "


def name(state: State, who: Id, *, links: bool) -> str:
    called = clean(state.called(who))
    return named(state.final(who), called) if links and who else called


def text_of(moment: Moment | None) -> str:
    if not moment or not moment.text:
        return ""
    return SECRET + moment.text if moment.secret else moment.text


def linked(state: State, wording: Wording, *, links: bool) -> str:
    """A text with its links resolved. A link reads as it was typed, until its figure is renamed."""
    targets = iter(wording.links)

    def resolve(inside: str) -> str:
        who = next(targets, 0)
        if not who:
            return f"[[{inside}]]"
        figure, typed = state.figure(who), inside.strip()
        part = key(typed) in map(key, figure.name.split()) and key(typed) not in map(key, figure.former)
        shown = typed if part or key(typed) == key(figure.name) else clean(figure.name)
        return named(state.final(who), shown) if links else shown

    parts = LINK.split(clean(wording.text))
    parts[1::2] = map(resolve, parts[1::2])
    return join("", parts)
