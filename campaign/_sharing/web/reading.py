"""Reading and rendering on a thread, so that the event loop only passes bytes along."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TypeVar

from campaign._sharing.pages import Look, Pages
from campaign._sharing.records import Records
from campaign._sharing.visitor import Visitor, visitor_for
from campaign._sharing.web.players_campaign import PlayersCampaign
from campaign._sharing.web.refusals import Refused
from campaign.errors import Trouble
from campaign.export._site import File
from campaign.read.reader import Reader

T = TypeVar("T")

_KEPT = 64  # pages of each kind, which is more than a full table has open


class Unavailable(Refused):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(
            503, "The GM's computer can't read the campaign just now. This page will catch up when it can."
        )
        self.for_the_gm = f"The phones can't be shown the campaign. {trouble.message}"  # it names a path


class Rendered:
    """One state of the campaign. Each thing is rendered once, however many phones ask for it."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.page = lru_cache(_KEPT)(lambda path, visitor: self._pages.page(path, visitor))
        self.parts = lru_cache(_KEPT)(lambda path, visitor: self._pages.parts(path, visitor))
        self.kept_file = lru_cache(_KEPT)(self.file)
        self._visitors: dict[str, tuple[Records, Visitor]] = {}

    def visitor(self, records: Records, phone: str) -> Visitor:
        phone = phone if records.phone(phone) else ""
        if phone not in self._visitors or self._visitors[phone][0] is not records:
            self._visitors[phone] = (records, visitor_for(self.reader, records, phone))
        return self._visitors[phone][1]

    def file(self, path: str) -> File | None:
        return self._pages.asset(path) or self._pages.site.file(path)

    def look(self) -> Look:
        return self._pages.look()

    @cached_property
    def _pages(self) -> Pages:
        return Pages(self.reader)


class Reading:
    """A thread with its own connection to the campaign."""

    def __init__(self, campaign: Path, identity: str) -> None:
        self._campaign, self._thread = PlayersCampaign(campaign, identity), ThreadPoolExecutor(1)
        self._rendered: Rendered | None = None

    async def run(self, job: Callable[[Rendered], T]) -> T:
        """Gives the job the campaign as it is now."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._run, job)

    def _run(self, job: Callable[[Rendered], T]) -> T:
        try:
            rendered = self._latest()
            try:
                return job(rendered)
            except Exception:
                if self._latest() is rendered:
                    raise
                return self._run(job)  # it failed because the file changed under it
        except Trouble as trouble:
            raise Unavailable(trouble) from trouble

    def _latest(self) -> Rendered:
        reader = self._campaign.reader()
        if not self._rendered or self._rendered.reader is not reader:
            self._rendered = Rendered(reader)
        return self._rendered
