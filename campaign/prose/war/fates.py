"""Arrivals, deaths, citations and homecomings, as prose, and the headlines that they make."""

from collections.abc import Mapping, Sequence

from campaign.prose._own_words import with_quote
from campaign.prose.war.paragraphs import Phrasing, mission_name, ordinal, stands
from rules.base.spans import fill
from rules.base.text import capital, spelled
from rules.model.moments import Moment, Record, happenings
from rules.model.state import Id
from rules.war import cards
from rules.war.events.fates import Cited, Departed
from rules.war.events.scenes import ConflictEnded, MissionBegun, MissionEnded
from rules.war.events.table import Enlisted
from rules.war.moves import clock
from rules.war.state import TROOPERS, Answer, War


def arrival(event: Enlisted, voice: Phrasing) -> str:
    he = fill("{} ({})", voice.full(event.who), voice.record.name(event.other))
    if event.replacement:
        return voice.pick("{he} came up as a replacement.", "{he} joined them.", "The new man was {he}.", he=he)
    wordings = ("{he} reported for duty.", "Next in line was {he}.", "Then came {he}.", "{he} fell in beside them.")
    return voice.in_order(*wordings, he=he)


def declared(event: Departed | Cited, voice: Phrasing) -> str:
    """A fate that the table gave, or that came over from paper."""
    he = voice.full(event.who)
    what = "cited" if isinstance(event, Cited) else event.fate
    if event.how == "paper":
        done = {"cited": "been cited", "died": "died", "home": "gone home"}[what]
        when = f"in Mission {event.mission}" if event.mission else "before this record began"
        return he + f" had {done} {when}."
    wordings = {
        "cited": ("{he} earned a citation.", "{he} distinguished himself."),
        "died": ("That was where {he} died.", "They lost {he} there."),
        "home": ("For {he} the war ended there: he went home.", "{he} got out, and went home."),
    }
    return voice.pick(*wordings[what], he=he)


def answered(answer: Answer, words: Mapping[Id, str], voice: Phrasing) -> list[str]:
    """One of the Big Three Questions, with whatever the table wrote about each man whom it chose."""
    sentences = _black_card(answer, voice) if answer.question == "lives" else []
    if answer.question == "distinguished" and answer.chosen and answer.foe:
        sentences.append(f"The red card to beat was {cards.spoken(answer.foe[0])}.")
    for hand in (each for each in answer.shown if each.who in answer.chosen):
        held = cards.spoken_match(hand.cards) if hand.cards else "no black card"
        wordings = {
            "lives": (
                "{he} held {held}, and died.",
                "{he}, with {held}, did not come back.",
                "It took {he}, who held {held}.",
            ),
            "distinguished": (
                "{he} was cited, on {held}.",
                "{Held} earned {he} a citation.",
                "There was a citation for {he}, who held {held}.",
            ),
            "home": ("{Held} took {he} home.", "{he} turned up {held}, and went home.", "With {held}, {he} got out."),
        }[answer.question]
        he = voice.name(hand.who) if answer.question == "distinguished" else voice.full(hand.who)
        sentences.append(with_words(voice.pick(*wordings, he=he, held=held, Held=capital(held)), words[hand.who]))
    return sentences


def with_words(fact: str, text: str) -> str:
    return with_quote(fact.removesuffix("."), text) if text else fact


def _black_card(answer: Answer, voice: Phrasing) -> list[str]:
    lead = voice.pick("Then the cards were turned up.", "Then came the reckoning.", "That left the cards.")
    if not answer.shown:
        return []
    if not answer.chosen:
        spared = voice.pick("it took nobody", "it was not enough to take any of them", "no man held lower")
        return [
            lead,
            f"The Foe had {cards.spoken(answer.foe[0])}, and {spared}."
            if answer.foe
            else "The Foe had no black card, and they took nobody.",
        ]
    why = " Between the lowest, it came down to who carried the most Strain." if answer.why == "strain" else ""
    return [lead, f"Against them stood {cards.spoken(answer.foe[0])}.{why}"]


def headlines(moments: Sequence[Moment], after: War, record: Record) -> list[str]:
    voice, state = Phrasing(moments, record), record.state

    def standing(moment: Moment, how: str) -> bool:
        return how == "hand" or (how == "cards" and stands(moment, state))

    gone = [event for moment, event in happenings(moments, Departed) if standing(moment, event.how)]
    cited = list(dict.fromkeys(e.who for moment, e in happenings(moments, Cited) if standing(moment, e.how)))
    dead = [event for event in gone if event.fate == "died"]
    found = [_deaths([e.who for e in dead if e.mission == n], n, voice) for n in dict.fromkeys(e.mission for e in dead)]
    if home := [event.who for event in gone if event.fate == "home"]:
        found.append(fill("{} went home{}.", voice.all(home), _after(home, state)))
    ended = [event.number for _, event in happenings(moments, MissionEnded)]
    if len(ended) == 1 and not dead and not _anyone_died_in(ended[0], state):
        wordings = ("Nobody died in {place}.", "They all lived through {place}.", "There were no deaths in {place}.")
        found.append(voice.pick(*wordings, place=mission_name(ended[0], record)))
    if cited:
        found.append(_citations(cited, [event.who for event in dead if not home], voice))
    found += _fighting(moments, ended)
    if dead and after.clock.filled >= clock.segments(after) - 1:
        found.append(f"The Blood Clock is {'full' if clock.is_full(after) else 'one death from full'}.")
    if not found and (new := [event.who for _, event in happenings(moments, Enlisted)]):
        found.append(fill("{} joined the squad.", voice.all(new)))
    return found


def _anyone_died_in(mission: int, state: War) -> bool:
    """Perhaps on an earlier evening, or in an entry left out of the recap."""
    return any(each.end and (each.end.fate, each.end.mission) == ("died", mission) for each in state.services)


def _deaths(dead: list[Id], mission: int, voice: Phrasing) -> str:
    wordings = ("{where} cost the squad {men}.", "{men} died in {place}.", "The squad lost {men} in {place}.")
    place = mission_name(mission, voice.record)
    said = voice.pick(*wordings, men=voice.all(dead), place=place, where=place + ("," if "," in place else ""))
    served = _missions_served(dead[0], voice.record.state)
    if len(dead) == 1 and mission > 1 and served > 0:
        said += f" It was his {ordinal(served)} time out."
    return said


def _after(home: list[Id], state: War) -> str:
    served = _missions_served(home[0], state)
    return f" after {spelled(served, 'Mission')}" if len(home) == 1 and served > 1 else ""


def _missions_served(who: Id, state: War) -> int:
    """0 where he may have served on paper too."""
    service = state.service(who)
    if not service.end or (state.missions_on_paper and service.mission <= state.missions_on_paper + 1):
        return 0
    return service.end.mission - service.mission + 1


def _citations(cited: list[Id], dead: list[Id], voice: Phrasing) -> str:
    names = voice.all(cited) if len(cited) > 1 else voice.name(cited[0])
    too = " also" if all(who in dead for who in cited) else ""
    return names + f" {'was' if len(cited) == 1 else 'were'}{too} cited."


def _fighting(moments: Sequence[Moment], ended: list[int]) -> list[str]:
    winners = [event.winner for _, event in happenings(moments, ConflictEnded)]
    begun = [event.number for _, event in happenings(moments, MissionBegun)]
    won, fights = winners.count(TROOPERS), len(winners)
    found = []
    if 0 < won < fights:
        found.append(f"The squad won {spelled(won)} of its {spelled(fights, 'conflict')}.")
    elif fights:
        all_of = {1: "its one conflict", 2: "both its conflicts"}.get(fights, f"all {spelled(fights)} of its conflicts")
        found.append(f"The squad {'won' if won else 'lost'} {all_of}.")
    return found + [f"Mission {number} is not over yet." for number in begun[-1:] if number not in ended]
