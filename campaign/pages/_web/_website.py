"""The pages of a campaign's website. Each is made only when it is asked for."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import dropwhile, pairwise, takewhile

from campaign.document import _website as web
from campaign.document._long_texts import expanded
from campaign.document._website import Card, Front, WebPage
from campaign.document.blocks import Block, Heading, Items, Page, Para, Picture
from campaign.pages import _imported, _mentions, _trackers, charts, dossiers, overview
from campaign.pages._web import _addresses
from campaign.pages.book import _as_told
from campaign.pages.recap import Recap
from campaign.prose.chronicle import chronicle_of
from campaign.read import _rewrites
from campaign.read.reader import Reader
from rules.base.spans import join, one_line
from rules.base.text import capital, counted, fold
from rules.common._pictures import TOPIC, attachment
from rules.model import _session_keys
from rules.model.state import PERSON, WORLD, Id, Seat

_EARLIER, _THREADS, _PARAGRAPHS, _TRACKERS = 4, 5, 3, 8  # the most on the front page
_TOLD = 20  # the latest sessions, whose openings stand in the list of them
_OPENING, _TEASER = 900, 260  # characters


class Website:
    def __init__(self, reader: Reader) -> None:
        self.reader, self.public = reader, reader.for_players()
        self.figures = _addresses.of_figures(reader)
        self._rewritten = _rewrites.sessions(reader)
        self._recaps: dict[int, Page] = {}
        self._mentions: Mapping[Id, list[str]] | None = None
        self._makers: dict[str, Callable[[], WebPage]] = {
            **{_addresses.of_session(n): partial(self._session, n) for n in reader.state._all_sessions},
            **{path: partial(self._dossier, who) for who, path in self.figures.items()},
            web.FRONT: self._front,
            web.SESSIONS: self._sessions,
            web.NAMES: self._names,
            web.ROLL: self._roll,
            web.RECORDS: self._records,
            web.CHARTS: lambda: WebPage(replace(charts.page(reader), title="Charts"), under=web.RECORDS),
            web.SEARCH: lambda: WebPage(Page("Search"), "search", web.SEARCH),
        }

    def __len__(self) -> int:
        return len(self._makers) + len(self._beside_the_roll)

    def page(self, path: str) -> WebPage | None:
        if make := self._makers.get(path):
            return make()
        page = self._beside_the_roll.get(path) if path.startswith("records/") else None
        return WebPage(page, under=web.RECORDS) if page else None

    def pages(self) -> Iterator[tuple[str, WebPage]]:
        self._mentions = _mentions.everyone(self.reader)
        for path in (*self._makers, *self._beside_the_roll):
            if page := self.page(path):
                yield path, page

    def _front(self) -> WebPage:
        state, game = self.public.state, self.reader.game
        numbers = state._all_sessions
        if len(numbers) > 1 and not self._opening(numbers[-1]):  # it has only just opened
            numbers = numbers[:-1]
        front = Front(
            latest=self._session_card(numbers[-1]) if numbers else None,
            opening=self._opening(numbers[-1]) if numbers else [],
            picture=self._front_picture(),
            players=list(map(self._seat_card, state.seats)),
            standing=f"{capital(game.standing(state))}.",
            earlier=[self._session_card(each, told=True) for each in numbers[-_EARLIER - 1 : -1]],
            first=self._session_card(numbers[0]) if len(numbers) > 1 else None,
            threads=self._threads(state.session if state.sessions else numbers[-1])[:_THREADS] if numbers else [],
            trackers=_trackers.of_the_campaign(self.public)[:_TRACKERS],
        )
        return WebPage(Page(state.name), "front", web.FRONT, front=front)

    def _threads(self, number: int) -> list[str]:
        """From the recap, so that they are not shown once the GM has taken them out."""
        pairs = pairwise(self._recap(number).blocks)
        lists = (block for before, block in pairs if before == Heading("Open threads") and isinstance(block, Items))
        return [thread for each in lists for thread in each.items]

    def _front_picture(self) -> Picture | None:
        """The latest photograph of the table, or else a map."""
        moments = (each for each in self.public.tagged(TOPIC) if not each.omitted)
        pictures = [each for each in map(self.public.picture, moments) if each and each.kind != "portrait"]
        pictures.sort(key=lambda each: each.kind == "photograph")
        return next((each for picture in reversed(pictures) for each in _as_told(self.public, picture)), None)

    def _seat_card(self, seat: Seat) -> Card:
        if not seat.character:
            return self._figure_card(seat.person)
        card, status = self._figure_card(seat.character), capital(dossiers.status(self.public, seat.character))
        picture = card.picture or self._portraits.get(seat.person)
        return card._replace(note=status, picture=picture, label=self.public.state.called(seat.person))

    def _session(self, number: int) -> WebPage:
        numbers = self.reader.state._all_sessions
        at = numbers.index(number)
        before, after = (self._session_card(numbers[n]) if 0 <= n < len(numbers) else None for n in (at - 1, at + 1))
        return WebPage(self._recap(number), "session", web.SESSIONS, previous=before, next=after)

    def _sessions(self) -> WebPage:
        numbers = self.reader.state._all_sessions
        years: dict[str, list[Card]] = {}
        for number in reversed(numbers):
            card = self._session_card(number, told=number in numbers[-_TOLD:])
            years.setdefault(self.reader.state.sitting(number).date[:4] or "Undated", []).append(card)
        subtitle = f"{counted(len(numbers), 'evening')}, the latest first" if len(numbers) > 1 else ""
        blocks: list[Block] = [] if numbers else [Para("No session has been played yet.", "aside")]
        return WebPage(Page("Sessions", subtitle, blocks), "sessions", web.SESSIONS, years)

    def _session_card(self, number: int, *, told: bool = False) -> Card:
        if number in self._rewritten:
            title, dates = self._recap(number).title, self._recap(number).subtitle
        else:  # without making the recap, since a list holds every session
            title, dates = overview.session_title(self.public, number), overview.session_dates(self.public, number)
        label = _session_keys.called(number)
        title = str(one_line(title)).removeprefix(f"{label}: ")
        text = _cut(join(" ", (each.text for each in self._opening(number))), _TEASER) if told else ""
        return Card(_addresses.of_session(number), title, dates, text, label="" if title == label else label)

    def _recap(self, number: int) -> Page:
        if number not in self._recaps:
            self._recaps[number] = Recap(self.reader, number, number).page(in_book=True)
        return self._recaps[number]

    def _opening(self, number: int) -> list[Para]:
        """The recap's first paragraphs, so that they are in the GM's words where the GM has rewritten them."""
        told = takewhile(lambda block: block != Heading("Standings"), expanded(self._recap(number).blocks))
        prose = takewhile(_is_prose, dropwhile(lambda block: not _is_prose(block), told))
        paragraphs = [each for each in prose if isinstance(each, Para)][:_PARAGRAPHS]
        return [Para(_cut(each.text, _OPENING), "plain" if at else "lead") for at, each in enumerate(paragraphs)]

    def _dossier(self, who: Id) -> WebPage:
        # In full, a person's page would only repeat those of their characters.
        full = self.reader.state.figure(who).kind != PERSON
        mentions = None if self._mentions is None else self._mentions.get(who, [])
        return WebPage(dossiers._page(self.reader, who, full=full, mentions=mentions), "dossier", web.NAMES)

    def _names(self) -> WebPage:
        state = self.reader.state
        parts: dict[str, list[Card]] = {part: [] for part in dossiers.PARTS.values()}
        for who in sorted(self.figures, key=lambda who: (not state.seat_of(who), fold(state.called(who)))):
            about = self.public.text(state.figure(who).about) or self._from_the_notes(who)
            card = self._figure_card(who)._replace(text=_cut(about, _TEASER // 2))
            parts[dossiers.PARTS[state.figure(who).kind]].append(card)
        blocks: list[Block] = [] if self.figures else [Para("Nobody is on record yet.", "aside")]
        lists = {part: cards for part, cards in parts.items() if cards}
        return WebPage(Page("Dossiers", "People and places", blocks), "names", web.NAMES, lists)

    def _from_the_notes(self, who: Id) -> str:
        return _imported.first_paragraph(_imported.dossier(self.public, who)) if self.public.state.has_pages else ""

    def _figure_card(self, who: Id) -> Card:
        page = dossiers._headed(self.reader, who, [])
        note = "" if self.reader.state.figure(who).kind in WORLD else page.subtitle  # their heading has said it
        return Card(self.figures[who], page.title, note, picture=self._portraits.get(who))

    def _roll(self) -> WebPage:
        portraits = {self.figures[who]: picture for who, picture in self._portraits.items()}
        return WebPage(self._own_pages[0], under=web.ROLL, portraits=portraits)

    def _records(self) -> WebPage:
        pages = {web.ROLL: self._own_pages[0], **self._beside_the_roll}
        cards = [Card(path, page.title, page.subtitle) for path, page in pages.items()]
        cards.append(Card(web.CHARTS, "Charts", "How fortunes rose and fell, and who had the luck"))
        return WebPage(Page("Records"), "records", web.RECORDS, {"": cards})

    @cached_property
    def _portraits(self) -> dict[Id, Picture]:
        """Each figure's latest picture. Never a secret one, since a card has no room to mark it."""
        found = {}
        for moment in self.public.tagged(TOPIC):
            attached, picture = attachment(moment.events), self.public.picture(moment)
            if attached and attached.who and picture:
                found[self.public.state.final(attached.who)] = picture
        return {who: picture for who, picture in found.items() if who in self.figures}

    @cached_property
    def _own_pages(self) -> list[Page]:
        """The game's own, of which the first is its roll."""
        return chronicle_of(self.reader.game).pages(self.reader, *self.reader.game.pages)

    @cached_property
    def _beside_the_roll(self) -> dict[str, Page]:
        pages = [page for page in self._own_pages[1:] if page.blocks]
        _, *paths = _addresses.distinct(("records", title) for title in ("Charts", *(page.title for page in pages)))
        return dict(zip(paths, pages, strict=True))


def _is_prose(block: Block) -> bool:
    return isinstance(block, Para) and block.tone in ("lead", "plain")


def _cut(text: str, most: int) -> str:
    text = one_line(text)
    return text if len(text) <= most else text[: text.rfind(" ", most // 2, most) + 1 or most].strip() + " …"
