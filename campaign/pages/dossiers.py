"""A page for each character, person, extra, place and faction."""

from collections.abc import Iterable, Sequence

from campaign.document.blocks import Block, Details, Items, Page, Para, Quote, section
from campaign.pages import _imported, _mentions, _pictures, _ties, _trackers
from campaign.prose.chronicle import chronicle_of
from campaign.read._ties import Held
from campaign.read._ties import of as ties_of
from campaign.read.reader import Reader
from rules.base.spans import PARAGRAPH, Long, RichText, is_long, join, paragraphs, spans_of
from rules.base.text import capital, listing
from rules.common._ties.events import TOPIC as TIES
from rules.model.moments import Moment
from rules.model.sentences import quoting, tell
from rules.model.state import CHARACTER, PERSON, WORLD, Id

LATEST = 12  # under each heading on screen. The book has them all.
PARTS = {
    CHARACTER: "Characters",
    PERSON: "People",
    "extra": "Extras",
    "place": "Places",
    "faction": "Factions",
    "lore": "Lore",
}
_HEADINGS = {"fates": "Life story", "deals": "Deals", "tales": "Tales", "notes": "Notes"}


def known(reader: Reader) -> list[Id]:
    """Everyone and everything that this audience may have a page for."""
    return [who for who in reader.state.everyone(*PARTS) if reader.knows(who)]


def status(reader: Reader, who: Id) -> str:
    state, kind = reader.state, reader.state.figure(who).kind
    if kind == CHARACTER:
        return chronicle_of(reader.game).status(state, who)
    if kind == PERSON:
        return "away" if state.is_away(who) else "at the table" if state.seat_of(who) else "has left"
    return str(kind)


def sheets(reader: Reader) -> list[Page]:
    """The sheets of the characters in play, and one for the trackers that are on none of them."""
    playing = (seat.character for seat in reader.state.seats if seat.character)
    sheet = chronicle_of(reader.game)._printed_sheet
    pages = [_headed(reader, who, _trackers.on_sheet(reader, who, sheet(who, reader))) for who in playing]
    return pages + _trackers.table_sheet(reader)


def page(reader: Reader, who: Id, *, full: bool = False) -> Page:
    return _page(reader, who, full=full)


def _page(reader: Reader, who: Id, *, full: bool, mentions: list[str] | None = None) -> Page:
    """`mentions` are all of this figure's, where they have been gathered already."""
    state, limit = reader.state, 0 if full else LATEST
    figure, blocks, about = state.figure(who), list[Block](), [who]
    if figure.kind == CHARACTER:
        blocks += chronicle_of(reader.game).sheet(who, reader)
    held = ties_of(reader, who)
    blocks += _descriptions(reader, who) + _imported.dossier(reader, who)
    blocks += _ties.in_dossier(reader, who, held, limit)
    blocks += _trackers.in_dossier(reader, who, limit)
    if figure.kind == PERSON:
        played = [each for each in state.everyone(CHARACTER) if state.figure(each).person == who]
        shown = played[-limit:]
        rows = [(reader.name(each), status(reader, each)) for each in shown]
        blocks += section(_heading("Characters", len(shown) < len(played)), [Details(rows)])
        about += shown
    if figure.kind not in WORLD:
        topics = {event.topic for event in reader.game.events} - {"world", "prep", TIES}
        groups = {"Life story": ["fates", "table"], "Deeds": sorted(topics - {*_HEADINGS, "table"})}
        for heading, among in (
            groups | {name: [topic] for topic, name in _HEADINGS.items() if topic != "fates"}
        ).items():
            blocks += _entries(reader, heading, (f"@{each}:{topic}" for each in about for topic in among), limit)
    if mentions is None:
        blocks += _entries(reader, "Mentions", (f"link:{each}" for each in reader.aliases(who)), limit, who)
    else:
        blocks += section(_heading("Mentions", 0 < limit < len(mentions)), _listed(mentions[-limit:]))
    if figure.former and (reader.gm or figure.kind not in WORLD):  # an extra's old name may have been a secret
        blocks.append(Para(f"Once called {listing(figure.former)}.", "aside"))
    blocks = _pictures.in_dossier(reader, who, blocks)
    return _headed(reader, who, blocks or [Para("Nothing is on record yet.", "aside")], held)


def _headed(reader: Reader, who: Id, blocks: list[Block], held: Sequence[Held] = ()) -> Page:
    figure, standing = reader.state.figure(who), status(reader, who)
    played = f" · played by {reader.state.called(figure.person)}" if figure.person else ""
    details: dict[str, str | int] = {"kind": figure.kind, "status": standing}
    details |= (own := _ties.details(reader, who, held))
    return Page(
        figure.name, " · ".join((capital(standing), *own.values())) + played, blocks, who, PARTS[figure.kind], details
    )


def _descriptions(reader: Reader, who: Id) -> list[Block]:
    figure = reader.state.figure(who)
    return [
        Para(part, "secret" if moment.secret else "lead")
        for ref in (figure.about, figure.hidden)
        if ref and (moment := reader.moment(ref)) and moment.text
        for part in paragraphs(moment.text)
    ]


def _entries(reader: Reader, heading: str, tags: Iterable[str], limit: int, mentioned: Id = 0) -> list[Block]:
    wanted = set(tags)
    moments = reader.tagged(*wanted, limit=limit and limit + 1)
    items = [
        _mentions.dated(moment, story)
        for moment in moments[-limit:]
        if (story := _events_told(reader, moment, wanted, mentioned))
    ]
    return section(_heading(heading, 0 < limit < len(moments)), _listed(items))


def _listed(entries: Iterable[str]) -> list[Block]:
    """An item is one line, so an entry's further paragraphs are set under it."""
    blocks: list[Block] = []
    items: list[str] = []
    for first, *more in map(paragraphs, entries):
        if is_long(first):
            spans = spans_of(first)
            at = list(map(type, spans)).index(Long)
            first, more = RichText(spans[:at]).strip(), [RichText(spans[at:]), *more]
        items.append(first)
        if more:
            blocks += [Items(items), Quote(join(PARAGRAPH, more))]
            items = []
    return [*blocks, Items(items)]


def _events_told(reader: Reader, moment: Moment, tags: set[str], mentioned: Id) -> str:
    """Only the events of a line that bear these tags. For a mention, the event that the text belongs to."""
    events = [event for event in moment.events if not tags.isdisjoint(event.tags())]
    speaker = quoting(moment.events)
    if events:
        events = [event for event in events if chronicle_of(reader.game).in_dossier(event, moment, reader.state)]
    elif speaker:
        events = [speaker]
    text = _mentions.excerpts(moment).get(mentioned, moment.text) if mentioned else moment.text
    return tell(events, text if speaker in events else "", reader, as_typed=True).story


def _heading(title: str, cut: bool) -> str:
    return f"{title}: the latest {LATEST}" if cut else title
