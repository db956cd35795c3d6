"""A search's hit in words that show why it is one."""

from campaign.read._search import highlights, search_terms
from campaign.read.reader import Reader
from rules.base.spans import one_line
from rules.base.text import fold, listing
from rules.model.moments import Moment
from rules.model.state import Id


def entry(reader: Reader, moment: Moment, words: str) -> str:
    """Its sentence. Counts that match follow it, and anyone who matches and is not named stands before it."""
    told = reader._told_in_full(moment)
    text, counts = one_line(told.story or told.counts), one_line(told.counts)
    concerned = {reader.state.final(who) for event in moment.events for who in event.figures()}
    for term in search_terms(words):
        if highlights(text, term):
            continue
        if highlights(counts, term):
            text = f"{text} · {counts}"
        elif named := reader.names_matching(term):
            text = f"{listing(name(reader, who, term) for who in sorted(named & concerned or named)[-2:])} · {text}"
        else:
            once = ((each.name, old) for each in reader.state.trackers for old in each.former)
            text = next((f"{now} · {text}" for now, old in once if term in fold(now) and fold(old) in fold(text)), text)
    return text


def name(reader: Reader, who: Id, words: str) -> str:
    """With the former name that the words match, if the present one doesn't."""
    now, figure = one_line(reader.name(who)), reader.state.figure(who)
    figures = enumerate(reader.state.figures if reader.gm else (), 1)  # a merged name may have been a secret
    merged = (each.name for at, each in figures if each.merged and reader.state.final(at) == who)
    missing = " ".join(term for term in search_terms(words) if not highlights(now, term))
    once = next((each for each in (*figure.former, *merged) if highlights(each, missing)), "") if missing else ""
    return f"{now}, once {once}" if once else now
