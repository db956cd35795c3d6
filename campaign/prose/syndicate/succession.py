"""The line of succession, the list of stories, and the charts."""

from itertools import groupby

from campaign.document.blocks import Block, Chart, Grid, Page, Para, Plaque, Series, Span, Timeline, filled_rows
from campaign.prose.syndicate import sheets
from campaign.prose.trends import trend
from rules.base.spans import fill, join, one_line
from rules.base.text import capital, counted, listing
from rules.model.moments import Moment, Record, happenings
from rules.model.state import Id
from rules.syndicate import events
from rules.syndicate.state import Reign, Syndicate

LATEST = 100  # stories on the page
DEPARTED = 4  # players no longer in play who still get a chart


def bosses(record: Record) -> Page:
    state: Syndicate = record.state
    if not state.reigns:
        return Page("Bosses", blocks=[Para("Nobody is the boss yet. The first person seated takes the chair.")])
    plaques = [_plaque(record, at) for at in range(len(state.reigns))]
    return Page("Bosses", "The line of succession", [*reigns(record, 1), *plaques])


def _terms(state: Syndicate) -> list[tuple[Reign, int]]:
    """Each reign played here, with its last story."""
    played = [reign for reign in state.reigns if reign.rose != "paper"]
    return list(zip(played, [*(reign.story for reign in played[1:]), state.stories], strict=False))


def _plaque(record: Record, at: int) -> Plaque:
    state: Syndicate = record.state
    reign, heir = state.reigns[at], next(iter(state.reigns[at + 1 :]), None)
    old = record.name(state.reigns[at - 1].who) if at else ""
    rose = {"founded": "Held the chair when the chronicle began", "mitt": fill("Tipped his mitt, and whacked {}", old)}
    rose |= {"named": fill("Named by {}", old), "word": fill("Took over when {} fell", old)}
    fell = ""
    if reign.rose == "paper":
        fell = f"{capital(reign.fell)}, before these records"
    elif heir:
        how = "Stepped down for" if reign.fell == "quit" else "Whacked by"
        if heir.rose == "word":
            how = f"{capital(reign.fell)}, and succeeded by"
        fell = fill("{} {}. {}", how, record.name(heir.who), capital(sheets.when(state, heir.session, heir.story)))
    last = heir.story if heir else state.stories
    failed = [each.who for each in state.gone if (each.cause, each.by) == ("mitt", reign.who)]
    since = f". {capital(sheets.when(state, reign.session, reign.story))}" if reign.session else ""
    length = counted(last - reign.story, "story") + ("" if heir else " so far")
    rows = filled_rows(
        ("Rose", rose.get(reign.rose, "") + since),
        ("Reigned", "" if reign.rose == "paper" else length),
        ("Saw off", events.names_of(record, failed)),
        ("Fell", fell),
    )
    person = state.figure(reign.who).person
    subtitle = f"Boss no. {at + 1}" + (fill(", played by {}", record.name(person)) if person else "")
    return Plaque(record.name(reign.who), subtitle, rows, "" if heir else "In the chair")


def reigns(record: Record, first: int) -> list[Block]:
    spans = [
        Span(record.name(reign.who), max(min(reign.story + 1, last), first), last, reign.fell or "in the chair")
        for reign, last in _terms(record.state)
        if last >= first
    ]
    return [Timeline("Reigns", "story", spans)] if spans else []


def stories(record: Record) -> Page:
    state: Syndicate = record.state
    if not state.stories:
        return Page("Stories", blocks=[Para("No story has been told yet.", "aside")])
    first = max(state.stories - LATEST + 1, 1)
    moments = record.tagged("stories", since=first, limit=3 * LATEST)
    rows = [_row(number, list(group), record) for number, group in groupby(moments, lambda moment: moment.chapter)]
    blocks: list[Block] = [Grid(["No.", "Principal", "Agenda", "The lay", "Result"], rows)]
    if first > 1:
        blocks.insert(0, Para(f"These are the latest {LATEST} of {state.stories}. History has them all.", "aside"))
    return Page("Stories", f"{counted(state.stories, 'story')} so far", blocks)


def _row(number: int, moments: list[Moment], record: Record) -> list[str]:
    state: Syndicate = record.state
    opening, opened = happenings(moments, events.StoryOpened)[0]
    agenda, result = "", ["under way" if state.story and number == state.stories else "broken off"]
    for _, chose in happenings(moments, events.Chose):
        agenda = {"lay": "lay", "screws": "screws on {}", "mitt": "mitt against {}"}[chose.agenda]
        agenda = fill(agenda, record.name(chose.other))
    if happenings(moments, events.Passed):
        agenda, result = "pass", []
    for moment, end in happenings(moments, events.Settled):
        pay = listing(counted(getattr(end, card), card) for card in ("bulge", "wine", "rap") if getattr(end, card))
        if end.agenda == "mitt":
            pay = "took the chair" if moment.first(events.Rose) else "failed"
        result = [f"net {end.net + end.helped}: {pay or 'no pay'}".replace("-", "−")]
    result += [fill("{} {}", record.name(each.who), each.fate) for each in state.gone if each.story == number]
    lay = record.text(opened.lay or opening.number)
    return [str(number), record.name(opened.who), agenda, one_line(lay), join("; ", result)]


def charts(record: Record, first: int) -> list[Block]:
    state: Syndicate = record.state
    first, last = max(first, 1), state.stories
    if last < first:
        return []
    wine: list[int | None] = [0] * (last - first + 1)
    for reign, end in _terms(state):
        if end >= first:  # a mitt's own story ends with the new boss's wine
            start = max(reign.story, first)
            wine[start - first :] = [n or 0 for n in trend(record, f"{reign.who}.wine", start, last)]
    ends = {each.who: each.story for each in state.gone} | {each.who: each.story - 1 for each in state.reigns}
    departed = sorted((who for who in ends if ends[who] >= first), key=ends.__getitem__)[-DEPARTED:]
    careers = {player.who: last for player in state.seated} | {w: ends[w] for w in departed if not state.player(w)}
    found = [chart for who, end in careers.items() if (chart := _career(record, who, first, end, wine))]
    why = Para("A player with more bulge than the boss has wine can't take the lay.", "aside")
    return [*([why] if found else []), *found, *reigns(record, first)]


def _career(record: Record, who: Id, first: int, end: int, wine: list[int | None]) -> Chart | None:
    arrivals = happenings(record.tagged(f"@{who}:fates", until=end + 1, limit=20), events.Joined)
    start = max((moment.chapter or moment.begun + 1 for moment, each in arrivals if each.who == who), default=1)
    if start > end:
        return None

    def series(field: str) -> Series:
        values = enumerate(trend(record, f"{who}.{field}", first, first + len(wine) - 1), first)
        return Series(capital(field), [value or 0 if start <= story <= end else None for story, value in values])

    his = slice(max(start - first, 0), end - first + 1)  # only the stories that he was in
    every = (series("bulge"), series("rap")._replace(tone="bad"), Series("The boss's wine", wine, "aside"))
    title = fill("{}: bulge and rap, against the boss's wine", record.name(who))
    return Chart(title, "story", max(start, first), [each._replace(values=each.values[his]) for each in every])
