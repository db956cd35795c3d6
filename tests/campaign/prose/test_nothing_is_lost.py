"""However the dice fall, a recap tells every fate, promise and public note, and knows where each block came from."""

import re

import pytest

from campaign.document.blocks import Heading, Para, Quote
from campaign.pages import recap
from rules.base.spans import paragraphs
from rules.common.notes import Noted
from rules.model.events import Event
from rules.model.moments import happenings
from rules.syndicate import events as ev
from rules.syndicate.rulebook import OPTIONS
from rules.war.events.fates import Cited, Departed
from rules.war.events.table import RumourStarted, StoryTold
from tests.support.autoplay import Autoplay

SWITCHED = tuple(f"rule {each.key} {each.values[1]}" for each in OPTIONS if each.key != "rise-and-fall")


def evenings(campaign):
    """Each session's entries, with what its recap tells between the opening and the standings."""
    reader = campaign.reader()
    for number in campaign.state.session_numbers:
        blocks = recap.session_page(reader, number).blocks
        yield reader.session(number), blocks[: blocks.index(Heading("Standings"))]


def told(blocks, moment):
    """The paragraphs and quotations that claim to come from an entry."""
    body = (each for each in blocks if isinstance(each, Quote) or (isinstance(each, Para) and each.tone == "plain"))
    return " ".join(each.text for each in body if moment.number in each.sources)


def check_common(moments, blocks):
    for moment, _ in happenings(moments, Noted):
        assert " ".join(paragraphs(moment.text)) == told(blocks, moment)
    assert [each for each in blocks if not (each.sources or isinstance(each, Heading))] == []
    opening = " ".join(each.text for each in blocks if isinstance(each, Para) and each.tone == "lead")
    body = [each.text for each in blocks if isinstance(each, Para) and each.tone == "plain"]
    assert [said for said in re.findall(r"\w[^.]*\.", opening) if any(said in each for each in body)] == []


@pytest.mark.parametrize("options", [(), SWITCHED])
def test_the_syndicates_falls_successions_promises_and_lies_are_all_told(played, options):
    seen = set()
    for seed in range(4, 7):
        campaign = played(*Autoplay("syndicate", seed).lines(500, options))
        state, name = campaign.state, campaign.state.called
        campaign.record(f"!whacked {name(state.boss.who)} to {name(state.players[0].who)}")  # random mitts seldom win
        for moments, blocks in evenings(campaign):
            check_common(moments, blocks)
            for moment, event in happenings(moments, Event):
                match event:
                    case ev.Fell(who, fate):
                        wanted = (name(who), "whacked" if fate == "whacked" else "prison|jailed")
                    case ev.Rose(who):
                        wanted = (f"{name(who)} took the chair",)
                    case ev.Promised(who, other):
                        wanted = (f"{name(who)} and {name(other)} made a promise", re.escape(moment.text))
                    case ev.PromiseEnded(who, other, how=how):
                        ends = {"kept": "was kept", "broken": "was broken", "void": "lapsed"}
                        wanted = (f"{name(who)} and {name(other)} {ends[how]}",) if how in ends else ("bury a lie",)
                    case _:
                        continue

                seen.add(type(event))
                assert all(re.search(each, told(blocks, moment)) for each in wanted), (event, told(blocks, moment))
    assert seen == {ev.Fell, ev.Rose, ev.Promised, ev.PromiseEnded}


@pytest.mark.parametrize("preset", ["house", "book"])
def test_the_wars_deaths_homecomings_citations_and_tales_are_all_told(played, preset):
    seen = set()
    for seed in range(3):
        campaign = played(*Autoplay("war", seed).lines(400, (f"rule preset {preset}",)))
        state, reader = campaign.state, campaign.reader()
        everything = []
        for moments, blocks in evenings(campaign):
            check_common(moments, blocks)
            everything += [getattr(each, "text", "") for each in blocks]
            for moment, _ in happenings(moments, StoryTold) + happenings(moments, RumourStarted):
                assert moment.text == told(blocks, moment)
            for moment, event in happenings(moments, Departed) + happenings(moments, Cited):
                if event.how == "cards" and state.mission_numbered(event.mission).answered != moment.number:
                    continue
                what = "cited" if isinstance(event, Cited) else {"died": "died", "home": "went home"}[event.fate]
                surname = state.called(event.who).split()[-1]
                seen.add(what)
                assert re.search(rf"{surname}([^.]*|.* He was) {what}", told(blocks, moment))
        for service in state.services:
            refs = [service.epitaph, service.end and service.end.cause, *(each.deed for each in service.citations)]
            assert [ref for ref in filter(None, refs) if reader.text(ref) not in " ".join(everything)] == []
    assert seen == {"died", "went home", "cited"}
