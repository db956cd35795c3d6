"""What each person may write from a phone."""

from collections.abc import Iterator

from rules.engine._offers import Offer, epitaph, key_for
from rules.model.state import Id, Seat
from rules.parse import names
from rules.war.lookups import candidates, lately_gone, word_for
from rules.war.moves import fates
from rules.war.moves.setup import PAPERS, writers
from rules.war.state import War

_OWED = 3  # the latest Missions whose untold Stories are offered
_ASKED = {
    "kin": "Who is {}'s next of kin? Give a name, and what they are to him.",
    "background": "Sketch {}'s life before the war.",
    "lastnight": "How did {} spend his last night at home?",
}


def offers(state: War, seat: Seat) -> list[Offer]:
    word = word_for(seat.person, names.people(state))
    found = [*_stories(state, seat.person, word), *_epitaphs(state, seat.person), *_papers(state, seat.person)]
    if seat.person != state.foe.person and (state.endgame or not state.play):
        due = not state.mission and all(each.teller != seat.person for each in state.rumours)
        found.append(Offer("rumour", "Rumour", "What is the word going round the unit?", f"rumour {word}", due))
    return found


def _stories(state: War, person: Id, word: str) -> Iterator[Offer]:
    missions = [owed.mission for owed in state.owed if owed.person == person]
    if state.endgame and person not in state.missions[-1].tellers:
        missions.append(state.mission)
    for number in reversed(missions[-_OWED:]):
        prompt, words = "Tell your own version of the Mission, true or not.", f"story {word} of {number}"
        yield Offer(f"story-{number}", f"Story of Mission {number}", prompt, words, number == state.mission)


def _epitaphs(state: War, person: Id) -> Iterator[Offer]:
    for who in lately_gone(state):
        if (service := state.service(who)).fate == "died" and not service.epitaph:
            yield epitaph(state, who, word_for(who, candidates(state, fates.remembered(state))), person, "honour roll")


def _papers(state: War, person: Id) -> Iterator[Offer]:
    """A blank is due from whoever the sheet passes to. An Ally may always write his own Trooper's background."""
    serving = candidates(state, [each.who for each in state.serving])
    for trooper in serving:
        name, ally = state.called(trooper.who), state.figure(trooper.who).person
        for part, writer in zip(PAPERS, (ally, *writers(state, ally)), strict=True):
            blank = not getattr(state.service(trooper.who), part)
            if (blank and writer == person) or (part == "background" and ally == person):
                label = f"{name}'s {PAPERS[part]}" if blank else f"A new {PAPERS[part]} for {name}"
                words, due = f"{part} {word_for(trooper.who, serving)}", blank and writer == person and not state.play
                yield Offer(key_for(part, state, trooper.who), label, _ASKED[part].format(name), words, due)
