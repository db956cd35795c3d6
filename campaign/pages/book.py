"""Documents: the campaign book, and the pages that print by themselves."""

from dataclasses import replace

from campaign.document.blocks import Block, Document, Page, Picture, Plaque
from campaign.pages import _mentions, charts, dossiers
from campaign.pages._rewriting import _rewritten
from campaign.pages.recap import SESSIONS, Recap
from campaign.progress import Progress, quietly
from campaign.prose.chronicle import chronicle_of
from campaign.read.reader import Reader
from rules.base.refusal import Refusal
from rules.base.spans import Name, spans_of
from rules.base.text import clean, counted, fold
from rules.model.state import PERSON
from rules.parse.dates import long_date

RECORD = "The record"


def book(reader: Reader, progress: Progress = quietly) -> Document:
    state, game = reader.state, reader.game
    known = dossiers.known(reader)
    total = len(state._all_sessions) + len(known) + 2
    pages: list[Page] = []
    before = None
    for number in state._all_sessions:
        progress(len(pages), total)
        recap = Recap(reader, number, number)
        if number < 0:  # it is imported, and changed nothing at the table
            pages.append(recap.page(in_book=True))
            continue
        if before is not None:
            recap.before = before
        pages.append(recap.page(in_book=True))
        before = recap.after
    progress(len(pages), total)
    first, *others = chronicle_of(game).pages(reader, *game.pages)
    pages += [_under(RECORD, page) for page in (_memorial(reader, first), *others) if page.blocks]
    progress(len(state._all_sessions) + 1, total)
    pages += [_under(RECORD, page) for page in [charts.page(reader)] if page.blocks]
    people, mentions = [], _mentions.everyone(reader)
    for done, who in enumerate(known, len(state._all_sessions) + 2):
        progress(done, total)
        # In full, a person's page would only repeat those of their characters.
        people.append(dossiers._page(reader, who, full=state.figure(who).kind != PERSON, mentions=mentions[who]))
    # By name, since the order of first mention would tell who was known in secret before.
    parts = list(dossiers.PARTS.values())
    pages += sorted(people, key=lambda page: (parts.index(page.part), fold(page.title)))
    players = list(map(state.called, state.everyone(PERSON)))
    whole = bound(reader, _in_parts(pages))
    return replace(whole, subtitle=_subtitle(reader), book=True, players=players, cover=_cover(reader))


def bound(reader: Reader, pages: list[Page]) -> Document:
    game, look = reader.game, chronicle_of(reader.game)._look
    return Document(clean(reader.state.name), game.title, pages, game.accent, game.credit, look=look)


def roll(reader: Reader) -> list[Page]:
    """The honour roll, or the line of succession."""
    return [_memorial(reader, chronicle_of(reader.game).pages(reader, next(iter(reader.game.pages)))[0])]


def sheet(reader: Reader) -> list[Page]:
    """What the game keeps beside its roll."""
    if pages := chronicle_of(reader.game)._table_sheets(reader):
        return [replace(page, printed_as="sheet") for page in pages]
    raise Refusal(f"{reader.game.title} keeps no sheet beside its roll. Export `roll`, or `sheets` for the characters.")


def sheets(reader: Reader) -> list[Page]:
    if pages := dossiers.sheets(reader):
        return [replace(page, printed_as="sheet") for page in pages]
    raise Refusal("No character is in play, so there is no sheet to print. `seat` adds someone.")


def _memorial(reader: Reader, page: Page) -> Page:
    def with_portrait(block: Block) -> Block:
        if not isinstance(block, Plaque):
            return block
        named = (span.who for span in spans_of(block.name) if isinstance(span, Name))
        portraits = [picture for who in named for picture in reader.pictures(who) if not picture.secret]
        return replace(block, portrait=portraits[-1]) if portraits else block

    return replace(page, blocks=list(map(with_portrait, page.blocks)), printed_as="memorial")


def _cover(reader: Reader) -> Picture | None:
    """The latest photograph, or else map, or else portrait. Even the GM's cover shows no secret."""
    public = [picture for picture in reversed(reader.pictures()) if not picture.secret]
    public.sort(key=lambda picture: ("photograph", "map", "portrait").index(picture.kind))
    return next((each for picture in public for each in _as_told(reader, picture)), None)


def _as_told(reader: Reader, picture: Picture) -> list[Picture]:
    """A photograph as its session's recap has it, so not at all where the GM has left it out."""
    moment, numbers = reader.moment(picture.sources[0]), reader.state.session_numbers
    if picture.kind != "photograph" or not moment or not (numbers or moment.session < 0):
        return [picture]
    session = moment.session if moment.session < 0 else max(moment.session, numbers[0])
    layouts = Recap(reader, session, session)._layouts.values()
    shown = [] if moment.omitted else _rewritten.with_own_pictures([picture], layouts)
    return [each for each in shown if isinstance(each, Picture)]


def _under(part: str, page: Page) -> Page:
    return replace(page, part=page.part or part)


def _in_parts(pages: list[Page]) -> list[Page]:
    """The pages of each part together, in the order that the parts first come."""
    order = {part: at for at, part in enumerate(dict.fromkeys([SESSIONS, *(page.part for page in pages)]))}
    return sorted(pages, key=lambda page: order[page.part])


def _subtitle(reader: Reader) -> str:
    sessions = reader.state._all_sessions
    dates = [day for each in sessions if (day := reader.state.sitting(each).date)]
    days = " to ".join(dict.fromkeys(map(long_date, (*dates[:1], *dates[-1:]))))
    played = ", ".join(filter(None, (counted(len(sessions), "session"), days))) if sessions else ""
    audience = "The GM's version, with secrets" if reader.gm else ""
    return " · ".join(filter(None, (reader.game.title, played, audience)))
