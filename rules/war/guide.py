"""What the table is waiting for, and what a good Foe would point out."""

from rules.base.text import capital, counted, key, listing
from rules.common.people import returns
from rules.engine._offers import Offer
from rules.engine.game import Guide, Lesson
from rules.engine.moves import Question, Step
from rules.model.moments import Words
from rules.model.state import Seat
from rules.parse import names
from rules.parse.tokens import Word
from rules.war import cards, chances, next_steps, wording
from rules.war._offers import offers
from rules.war.lookups import word_for
from rules.war.moves import buying, clock, endgame, go_line
from rules.war.moves.setup import FEWEST, MOST, writers
from rules.war.state import HAND, TOKENS, TROOPERS, War
from rules.war.wording import names_of

_SETTING = {
    "war": "Which war is it? A made-up one will do.",
    "side": "Which side are the Troopers on?",
    "front": "Which front, battle or theatre?",
    "unit": "What kind of unit? Infantry is the easiest to start with.",
}
_SOME_ADVICE = "An answer is only advice. Record what the table decides, then clean up."


class WarGuide(Guide[War]):
    _describes = "background"
    practice = (
        "game war: Practice conflict",
        "seat Ana foe",
        "seat Ben",
        "seat Cleo",
        "trooper Ben: Roy Pike",
        "trooper Cleo: Sam Ash",
        "note: A made-up table, for practice.",
        "session",
    )

    def prompt(self, state: War, words: Words) -> Step:
        if len(state.seats) < FEWEST and not state.play:
            return Step("seat", "Seat three to five people, clockwise. The first is the Foe.", "U1")
        if state.over:
            return Step("", "The war is over. The honour roll is on the War Sheet.")
        if state.endgame:
            return self._in_endgame(state, words)
        if state.conflict:
            return self._in_conflict(state, words)
        if state.play:
            if not state.scene:
                return Step(
                    "scene", f"State the Mission Elements, then {words.name(state.foe.person)} frames a scene.", "N3"
                )
            if state.scene.winner:
                result = "won" if state.scene.winner == TROOPERS else "lost"
                return Step("falling", f"The conflict is {result}. The Allies tell the falling action.", "N3")
            return Step("goal", "The action rises, turn by turn, until someone proposes a goal.", "N3")
        if clock.is_full(state):
            return Step("clock", "The dial is full. End the campaign, or start the dial anew.", "K1")
        tonight = state.in_session and state.missions and state.missions[-1].session == state.session
        if tonight and (silent := [each.person for each in state.owed[-MOST:] if each.mission == state.mission]):
            return Step("story", f"A Story of the Mission, true or not, is owed by {names_of(words, silent)}.", "Q7")
        if state.empty_seats:
            return Step("trooper", f"A Trooper is needed for {names_of(words, state.empty_seats)}.", "U3")
        if not state.mission and not state.rumours:
            return Step("rumour", "Each Ally starts a Rumour, and then the first Mission begins.", "U5")
        return Step("mission", f"The squad is ready for Mission {state.mission + 1}.", "N1")

    def _in_conflict(self, state: War, words: Words) -> Step:
        assert state.conflict
        if state.go and state.waiting == "tiebreak":
            his = listing(map(str, state.go.ally.wild if state.go.ally else ()), "or")
            wild = f"The Foe's 1, or his {his}, is worth 6." if his else "The Foe's 1 is worth 6."
            return Step("tiebreak", f"Level. One White Die each, {words.name(state.go.who)}'s first. {wild}", "G10*")
        if state.go and state.waiting:
            return Step("won", wording.verdict(state.go, words), "G9*")
        if not state.to_go:
            return Step("conflict", "No Trooper is left to go. Bring in another, or end the conflict.", "G11*")
        trooper = state.to_go[0]
        declare = "" if state.conflict.gone else "All declare. "
        allowed = chances.dice_allowed(state, trooper, words)
        rule = "G2*" if state._follows("red-limit") else "G2"
        return Step("go", f"{declare}{words.name(trooper.who)} may take {allowed}.", rule)

    def _in_endgame(self, state: War, words: Words) -> Step:
        if state.hands_owed:
            who = state.hands_owed[0]
            size = f": {counted(endgame.hand_size(state, who), 'card')}" if state._follows("hands") else ""
            return Step(
                "hand",
                f"{'The Foe' if who == state.foe.person else words.name(who)} shows a hand{size}.",
                "Q0*" if state._follows("hands") else "Q0",
            )
        if any(answer.advice for answer in state.answers):
            whole = "These answers are advice. Record what the book says, then clean up."
            return Step("cleanup", _SOME_ADVICE if state.house else whole, "P1")
        return Step("cleanup", "The Questions are answered. Write any epitaphs, then clean up.", "Q6")

    def now(self, state: War, words: Words) -> list[Step]:
        return next_steps.now(state, words)

    def _offers(self, state: War, seat: Seat) -> list[Offer]:
        return offers(state, seat)

    def also(self, state: War, words: Words) -> list[Step]:
        found = (
            [Step("goal:", "name the goal", "N3")] if state.conflict and state.scene and not state.scene.goal else []
        )
        found += returns(state, words)
        room = bool(state.troopers or state.mission) and FEWEST <= len(state.seats) < MOST
        if room and not state.over:
            found.append(Step("seat", "seat someone", "U1"))
        return found

    def _endings(self, state: War) -> list[Step]:
        if state.conflict:
            return [Step(f"conflict {result}", f"the conflict, {result}") for result in ("won", "lost")]
        return [Step("endgame", "the Mission, with its endgame"), Step("cleanup", "the Mission, with cleanup")]

    def implied(self, state: War, first: Word) -> list[str]:
        if state.endgame:
            among = endgame.who_may_show(state)
            a_name = any(key(first.raw) in map(key, name.split()) for each in among for name in each.names)
            if state.hands_owed and cards.parse(first.raw) and not a_name:
                return [f"hand {word_for(state.hands_owed[0], among)}"]
            return ["hand"] if names.matches(first.raw, among) or first.raw[:1].isdigit() else []
        if not state.play:
            return []
        if state.go and state.waiting and not state.go.reading and first.raw[:1].isdigit():
            return ["tiebreak"]
        return ["go"] if go_line.is_nameless(state, first) or names.matches(first.raw, names.characters(state)) else []

    def warnings(self, state: War, words: Words) -> list[str]:
        if state.over:
            return []
        found = []
        if clock.is_full(state):
            found.append("The dial is full: this squad's war has run its course")
        elif state.clock.filled == clock.segments(state) - 1:
            found.append(f"The dial is one {clock._filler(state)} from full")
        if not state.play or not state.house or buying.hands_are_down(state):
            return found
        for side, name in ((state.squad, "the squad"), (state.foe, "the Foe")) if state.conflict else ():
            if side.tokens == TOKENS - 1 and state._follows("tokens"):
                found.append(f"{capital(name)} is one Go from winning the conflict")
            if not side.red and state._follows("dealing"):
                found.append(f"{capital(name)} has no Red Dice left")
        if state.foe.banked and not state.conflict and state._follows("hands"):
            found.append(f"The Foe will hold {HAND + state.foe.banked} cards in the endgame")
        if not state._follows("boxes"):
            return found
        if spent := [each.who for each in state.present if not each.boxes]:
            found.append(f"No Cost Box is open for {names_of(words, spent, 'or')}")
        if state.endgame and (able := [each.who for each in state.present if buying.can_buy(state, each)]):
            whom = "any Trooper" if len(able) == len(state.present) > 2 else names_of(words, able, "or")
            found.insert(0, f"Last chance to buy a card, for {whom}")
        return found

    def questions(self, state: War, words: Words) -> list[Question]:
        seats = listing(words.name(seat.person) for seat in state.seats)
        who_next = "Who sits next, clockwise? Leave it empty when all are seated." if seats else "Who is the Foe?"
        who_next = "The table is full. Press Enter." if len(state.seats) >= MOST else who_next
        rules = "Pick a preset: house, for our house rules, or book, if you own the whole book."
        asked = [
            Question("Rules", rules, "rule preset", state.options.get("preset", "")),
            Question("Seats", who_next, "seat {}", seats, True, len(state.seats) < FEWEST, len(state.seats) < MOST),
        ]
        asked += [Question(capital(p), ask, f"{p}: {{}}", words.text(getattr(state, p))) for p, ask in _SETTING.items()]
        return asked + [question for ally in state.allies for question in self._about_trooper(state, ally, words)]

    def _about_trooper(self, state: War, ally: int, words: Words) -> list[Question]:
        seat, person = state.seat_of(ally), words.name(ally)
        label, ask = f"{person}'s Trooper", f"{person}, what is your Trooper's name?"
        if not seat or not seat.character:
            return [Question(label, ask, f"trooper {word_for(ally, names.people(state))}: {{}}", names=True)]
        name, service = words.name(seat.character), state.service(seat.character)
        word = word_for(seat.character, names.characters(state))
        in_full = word_for(seat.character, names.figures(state, range(1, len(state.figures) + 1)))
        first, second = map(words.name, writers(state, ally))
        prompts = {
            "kin": ("next of kin", f"{person}, who is {name}'s next of kin? Give a name and what they are to him."),
            "background": ("background", f"Pass the sheet right. {first}, sketch {name}'s life so far."),
            "lastnight": ("last night", f"Pass it right again. {second}, how did {name} spend his last night at home?"),
        }
        return [Question(label, ask, f"rename {in_full}: {{}}", name, names=True)] + [
            Question(f"  {called}", prompt, f"{part} {word}: {{}}", words.text(getattr(service, part)))
            for part, (called, prompt) in prompts.items()
        ]

    def lesson(self, state: War) -> Lesson | None:
        if not state.mission:
            return Lesson("You are the Foe. Send Roy and Sam on a Mission.", "mission: The bridge")
        if not state.play or state.mission > 1:
            return None
        if state.missions[-1].conflicts or state.endgame:
            return self._closing_lesson(state)
        if not state.conflict:
            return Lesson("A conflict is fought over a goal. Propose one.", "goal: Cross before the flare comes down")
        if state.waiting:
            return Lesson("A tie. Roll one die for each side, and type both, the Trooper's first.", "tiebreak ")
        if state.play.gos == 0:
            advice = "Roll three real dice for Roy and two for the Foe. Type them like 442 v 61: the best match wins."
            return Lesson(advice, "go roy valour ")
        if state.play.gos == 1:
            return Lesson(
                "Roy took a Valour chip, and the Red Dice changed boxes. Now roll the same for Sam.", "go sam horror "
            )
        if not state.memories_made and (roy := state.to_go[:1]) and roy[0].valour and roy[0].boxes:
            return Lesson(
                "Strain buys Memories, which make 1s wild.", "buy roy memory valour: Skating on the mill pond"
            )
        if state.play.gos == 2:
            return Lesson(
                "Three dice against two again, for Roy. Add M1 after them to use the Memory.", "go roy valour "
            )
        if state.play.gos < 6:
            return Lesson("All three tokens win it. The verb can be left out: type a line like `sam hu 55 v 3`.", "")
        return Lesson("That will do. The table can always call a conflict.", "conflict won")

    def _closing_lesson(self, state: War) -> Lesson:
        if not state.endgame:
            return Lesson("The conflict is settled. Cards now decide who lives, so fetch a real deck.", "endgame")
        if not state.hands_owed:
            return Lesson("The three answers are above, each with its reason. Close the Mission.", "cleanup")
        who = state.hands_owed[0]
        name = wording.hand_holder(state, who, state.called)
        advice = f"Deal {counted(endgame.hand_size(state, who), 'card')} for {name}, and type them like `4S QH 10D`."
        return Lesson(advice, f"hand {word_for(who, endgame.who_may_show(state))} ")
