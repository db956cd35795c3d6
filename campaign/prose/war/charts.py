"""Strain and survival over the Missions."""

from campaign.document.blocks import Block, Chart, Series, Span, Timeline
from campaign.prose.trends import trend
from rules.base.spans import unlinked
from rules.model.moments import Record
from rules.war.records import Service
from rules.war.state import STRAINS, War

_LINES, _BARS = 8, 24  # how many Troopers a chart and a timeline have room for


def charts(record: Record, first: int) -> list[Block]:
    state: War = record.state
    first, last = max(first, state.missions_on_paper + 1), state.mission
    if last < first:
        return []
    men = [
        (service, Span(unlinked(record.name(service.who)), max(service.mission, first), until, service.fate))
        for service in state.services
        if service.session and (until := service.end.mission if service.end else last) >= max(service.mission, first)
    ]
    longest = sorted(men, key=lambda man: (bool(man[0].end), man[1].first - man[1].last))[:_LINES]
    strain = [Series(span.label, _strain(record, service, span, first, last)) for service, span in longest]
    ends = [service.end for service in state.services if service.end]
    missions = range(first, last + 1)
    losses = [
        Series(label, [sum(end.fate == fate and end.mission <= at for end in ends) for at in missions], tone)
        for label, fate, tone in (("Dead", "died", "bad"), ("Home", "home", "good"))
    ]
    if not men:
        return []
    return [
        Chart(
            "Strain carried out of each Mission" + (", by the longest serving" if len(men) > _LINES else ""),
            "Mission",
            first,
            strain,
        ),
        Timeline("Who served, and for how long", "Mission", [span for _, span in men[-_BARS:]]),
        Chart("The squad's losses so far", "Mission", first, losses),
    ]


def _strain(record: Record, service: Service, span: Span, first: int, last: int) -> list[int | None]:
    stacks = zip(*(trend(record, f"{service.who}.{strain}", first, last) for strain in STRAINS), strict=True)
    return [sum(filter(None, held)) if span.first <= at <= span.last else None for at, held in enumerate(stacks, first)]
