"""A war as the JSON state needs it. Ten years of whole service records take as long to read as all the rest."""

from rules.model.patch import Extract
from rules.model.state import Id
from rules.war.state import War


class FateExtract(Extract, frozen=True):
    fate: str
    mission: int = 0


class ServiceExtract(Extract, frozen=True):
    who: Id
    end: FateExtract | None = None


class WarExtract(War):
    services: tuple[ServiceExtract, ...] = ()  # type: ignore[assignment]
