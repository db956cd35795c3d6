"""The freeform game on the page."""

from collections.abc import Sequence

from campaign.document.blocks import Block, Page
from campaign.prose._writer import Writer
from campaign.prose.chronicle import Chronicle
from rules.freeform._state import Freeform
from rules.freeform.game import GAME
from rules.model.events import Words
from rules.model.moments import Moment, Record
from rules.model.state import Id


class _FreeformChronicle(Chronicle[Freeform]):
    def headlines(self, moments: Sequence[Moment], before: Freeform, after: Freeform, record: Record) -> list[str]:
        return []

    def narrate(self, moments: Sequence[Moment], record: Record) -> list[Block]:
        pen = Writer(record)
        for moment in moments:
            pen.start_entry(moment)
            for event in moment.events:
                pen.tell_common(event)
        pen.close()
        return pen.blocks

    def chapter_title(self, number: int, moments: Sequence[Moment], record: Record) -> str:
        return f"Scene {number}"

    def standings(self, before: Freeform, after: Freeform, words: Words) -> list[Block]:
        return []

    def threads(self, state: Freeform, words: Words) -> list[str]:
        return []

    def kit(self, state: Freeform, words: Words) -> list[tuple[str, str]]:
        return []

    def status(self, state: Freeform, who: Id) -> str:
        return state.life(who).fate or ("away" if state.is_away(who) else "in play")

    def sheet(self, who: Id, record: Record) -> list[Block]:
        return []

    def pages(self, record: Record, *names: str) -> list[Page]:
        return [Page(GAME.pages[name]) for name in names]

    def charts(self, record: Record, first: int) -> list[Block]:
        return []

    def odds(self, state: Freeform, words: Words) -> list[Block]:
        return []


CHRONICLE = _FreeformChronicle(GAME)
