"""Names and the table's texts, as a reader hands them out."""

import re

from campaign.document.links import marked
from campaign.store.entries import Wording
from rules.base.text import LINK, clean, key
from rules.model.moments import Moment
from rules.model.state import Id, State

SECRET = "(secret) "


def name(state: State, who: Id, *, links: bool) -> str:
    called = clean(state.called(who))
    return marked(state.final(who), called) if links and who else called


def text_of(moment: Moment | None) -> str:
    if not moment or not moment.text:
        return ""
    return SECRET + moment.text if moment.secret else moment.text


def linked(state: State, wording: Wording, *, links: bool) -> str:
    """A text with its links resolved. A link reads as it was typed, until its figure is renamed."""
    targets = iter(wording.links)

    def resolve(link: re.Match[str]) -> str:
        who = next(targets, 0)
        if not who:
            return link[0]
        figure, typed = state.figure(who), link[1].strip()
        part = key(typed) in map(key, figure.name.split()) and key(typed) not in map(key, figure.former)
        shown = typed if part or key(typed) == key(figure.name) else clean(figure.name)
        return marked(state.final(who), shown) if links else shown

    return LINK.sub(resolve, clean(wording.text))
