"""What the table might record next."""

from rules.base.text import capital, key, listing
from rules.common._house_rules import own_presets
from rules.common.people import returns
from rules.engine._offers import Offer, description, epitaph
from rules.engine.game import Guide, Lesson
from rules.engine.moves import Question, Step
from rules.freeform._moves import OUTCOMES
from rules.freeform._presets import PRESETS
from rules.freeform._state import DEAD, Freeform
from rules.model.events import Words
from rules.model.state import Id, Seat
from rules.parse import names
from rules.parse.tokens import Word, quote


class FreeformGuide(Guide[Freeform]):
    practice = (
        "game freeform: Practice evening",
        "seat Ana Roy leader",
        "seat Ben Sam",
        "seat Cleo Wren",
        "note: A made-up table, for practice.",
        "session",
    )

    def prompt(self, state: Freeform, words: Words) -> Step:
        if state.over:
            return Step("", "The campaign is over. The roll remembers it.")
        if not state.seats:
            return Step("seat", "Who plays? Seat each with their character, like “seat Ana Roy”.")
        if state.is_leaderless:
            return Step("leader", f"Who follows {words.name(state.terms[-1].who)} as {state.title}?")
        if bereft := state.bereft:
            return Step("character", f"Who does {words.name(bereft[0])} play now?")
        if state.scene:
            return Step("result", "Play on. Record how things come out, or open the next scene.")
        return Step("scene", "Open a scene: where are they, and what is at stake?")

    def now(self, state: Freeform, words: Words) -> list[Step]:
        steps = [Step("resume", "resume")] if state.over else self._in_play(state, words)
        steps += [Step("note:", "note"), Step("secret:", "secret")]
        if state.in_session:
            return [*steps, Step("end session", "end session")]
        return [Step("session", "open a session"), *steps] if state.seats else steps

    def _offers(self, state: Freeform, seat: Seat) -> list[Offer]:
        """An epitaph is anyone's to write, until the session after the death has ended."""
        words = f"story {names.word_for(seat.person, names.people(state))}"
        offers = [Offer("story", "Story", "Tell your own version of what happened, true or not.", words)]
        for life in map(state.life, reversed(state.gone[-len(state.seats) :])):
            if life.fate == DEAD and not life.epitaph and life.last + state.in_session >= state.session:
                offers.append(epitaph(state, life.who, _word_on_the_roll(state, life.who), seat.person))
        return [*offers, description(state, seat.character)] if seat.character else offers

    def _in_play(self, state: Freeform, words: Words) -> list[Step]:
        if not state.seats:
            return [Step("seat", "seat someone"), Step("scene:", "scene")]
        lead = [Step("leader", f"{'new ' if state.leader else ''}{state.title}")]
        lead = lead if len(state.playing) > bool(state.leader) else []
        steps = (lead if state.is_leaderless else []) + [
            Step(f"character {_word(state, who)}", f"a character for {words.name(who)}") for who in state.bereft
        ]
        for life in map(state.life, state.gone[-2:]):
            if life.fate != DEAD and (person := state.figure(life.who).person) in state.bereft:
                line = f"seat {_word(state, person)} {quote(state.called(life.who))}"
                steps.append(Step(line, f"{words.name(life.who)} returns"))
            if life.fate == DEAD and not life.epitaph and life.last == state.session:
                word = _word_on_the_roll(state, life.who)
                steps.append(Step(f"epitaph {word}", f"{words.name(life.who)}'s epitaph"))
        steps += [Step("result", "result"), Step("scene:", "next scene")] if state.scene else [Step("scene:", "scene")]
        steps += [Step("story", "Story")]
        steps += [Step("dies", "a death"), Step("fate", "another fate")] if state.playing else []
        return list(dict.fromkeys(steps + lead))

    def also(self, state: Freeform, words: Words) -> list[Step]:
        steps = [Step("wrap", "end the scene")] if state.scene else []
        steps += returns(state, words) + ([Step("seat", "seat someone")] if state.seats and not state.over else [])
        return steps + ([] if state.trackers else [Step("preset", "take a preset")])

    def implied(self, state: Freeform, first: Word) -> list[str]:
        return ["result"] if key(first.raw) in map(key, (*state.outcomes, *OUTCOMES)) else []

    def questions(self, state: Freeform, words: Words) -> list[Question]:
        seats = listing(words.name(seat.person) for seat in state.seats)
        who_next = "Who else plays? Leave it empty when all are seated." if seats else "Who plays? Leave out the GM."
        where = "Who are these people, and where and when? A line will do."
        asked = [
            own_presets.question(state, PRESETS),
            Question("Seats", who_next, "seat {}", seats, quoted=True, needed=not seats, repeats=True),
            Question("Setting", where, "setting: {}", words.text(state.setting)),
        ]
        everyone = names.figures(state, range(1, len(state.figures) + 1))
        for seat in state.seats:
            person, who = words.name(seat.person), seat.character
            line = f"rename {names.word_for(who, everyone)}" if who else f"character {_word(state, seat.person)}"
            ask = f"{person}, what is your character's name?"
            name = words.name(who) if who else ""
            asked.append(Question(f"{person}'s character", ask, line + ": {}", name, names=True))
        if state.playing:
            leads = words.name(state.leader) if state.leader else ""
            asked.append(Question(capital(state.title), "Who leads?", "leader", leads, declined="Nobody"))
        return asked

    def lesson(self, state: Freeform) -> Lesson | None:
        if not state.scenes:
            advice = "Play by your own rules, and type only what is worth keeping. Open a scene."
            return Lesson(advice, "scene: The toll bridge, an hour before dawn")
        if not state.outcomes:
            advice = "Settle it your own way. Then say who, your word for how it went, and what happened."
            return Lesson(advice, "result Sam partial: The gate opens, and so does the guardroom door")
        if not state.gone:
            return Lesson("Roy stays behind. A death goes on the roll.", "dies Roy: He held the bridge alone")
        if not state.leader and state.playing:
            return Lesson("Roy led them. Say who follows.", "leader Wren: Nobody else would pick up the map")
        if not state.life(state.gone[0]).epitaph:
            return Lesson("Give Roy a line to be remembered by.", "epitaph Roy: He never did pay the toll.")
        if bereft := state.bereft:
            return Lesson("An empty seat takes a new character.", f"character {_word(state, bereft[0])}: Odile")
        if not state.stories:
            return Lesson("Anyone may tell their own version, true or not.", "story Ben: There were forty of them.")
        return None


def _word(state: Freeform, person: Id) -> str:
    return names.word_for(person, names.people(state))


def _word_on_the_roll(state: Freeform, who: Id) -> str:
    return names.word_for(who, names.figures(state, state.gone[::-1]))
