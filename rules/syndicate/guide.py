"""What the table is waiting for, and what a good GM would point out."""

from rules.base.text import listing
from rules.common.people import returns
from rules.engine._offers import Offer, description, key_for
from rules.engine.game import Guide, Lesson
from rules.engine.moves import Question, Step
from rules.model.moments import Words
from rules.model.state import Seat
from rules.parse import names
from rules.parse.tokens import Word
from rules.syndicate import next_steps, players
from rules.syndicate.events import names_of
from rules.syndicate.moves import runs, wrapup
from rules.syndicate.moves.cameos import named_last, next_die
from rules.syndicate.moves.faceoffs import tug_die
from rules.syndicate.next_steps import owed as owed
from rules.syndicate.state import Run, Story, Syndicate


class SyndicateGuide(Guide[Syndicate]):
    practice = (
        "game syndicate: Practice story",
        "seat Ana Red",
        "seat Ben Bruno",
        "seat Cleo Dutch",
        "note: A made-up table, for practice.",
        "session",
    )

    def prompt(self, state: Syndicate, words: Words) -> Step:
        story = state.story
        if not state.boss or (not state.sessions and len(state.seats) < 3):
            return Step("seat", "Seat at least three people, clockwise. The first is the boss.", "T1")
        if state.over:
            return Step("", f"The campaign is over, with {words.name(state.boss.who)} on top.")
        if state.spread:
            return Step("spread", f"The boss names who takes the {state.spread.rap} odd rap.", "V5")
        if story:
            return self._in_story(state, story, words)
        if empty := [seat.person for seat in state.seats if not seat.character and not seat.away]:
            return Step("seat", f"{names_of(words, empty)} must take a new player.", "T6")
        seat = state.seat_of(state.turn)
        if not seat:
            return Step("back", "Every player is away.", "T7")
        if state.spotlight:
            cost = "another card costs a wine" if state.spotlight.who else "opening the next story waives it"
            return Step("boss", f"{words.name(state.boss.who)} has his spotlight; {cost}.", "T5")
        return Step("story", f"{words.name(seat.person)}'s turn, with {words.name(seat.character)}.", "T3")

    def _in_story(self, state: Syndicate, story: Story, words: Words) -> Step:
        name = words.name(story.principal)
        if due := next(iter(owed(state)), None):
            stake = {"tails": "his tails; a 1 fingers him", "charges": "the charges; a 1 jails him. He may trade first"}
            what = stake.get(due.test, "his exposure; a 1 whacks him")
            return Step(due.test, f"{words.name(due.who)} rolls {due.dice}d{due.sides} for {what}.", due.rule)
        if story.wrap_up:
            stars = [player.who for player in wrapup.in_the_spotlight(state)]
            tie = " The boss breaks the tie." if len(stars) > 1 else ""
            return Step("spotlight", f"The spotlight goes to {names_of(words, stars, 'or')}.{tie}", "W1")
        if not story.agenda:
            return Step("lay", f"{name} picks an agenda.", "A1")
        if story.face_off and (me := state.principal) and (rival := state.player(story.face_off.who)):
            sizes = (
                f"{name} rolls a d{tug_die(state, me, rival)}, {words.name(rival.who)} a d{tug_die(state, rival, me)}"
            )
            return Step("tug", f"Face off: {sizes}. Type both, in that order.", "F2")
        if current := named_last(story):
            who, what = (
                (name, f"{current.angle} run") if isinstance(current, Run) else (words.name(current.who), "cameo")
            )
            return Step("roll", f"{who}'s {what} is open: a d{next_die(state, current)}, and 5 or more succeeds.", "D1")
        if story.run and story.run.open:
            return Step(story.run.angle, f"{name}'s {story.run.angle} run is still open: name it to roll on.", "D1")
        return Step(
            "wrap", f"{name} works an angle, or wraps up." if runs.angles_left(story) else "Time to wrap up.", "D1"
        )

    def now(self, state: Syndicate, words: Words) -> list[Step]:
        return next_steps.now(state, words)

    def _offers(self, state: Syndicate, seat: Seat) -> list[Offer]:
        if not (who := seat.character):
            return []
        name, words = state.called(who), f"intro {names.word_for(who, names.characters(state))}"
        intro = Offer(key_for("intro", state, who), f"{name}'s introduction", f"Introduce yourself, as {name}.", words)
        return [description(state, who), intro]

    def also(self, state: Syndicate, words: Words) -> list[Step]:
        room = bool(state.boss and (state.sessions or len(state.seats) >= 3) and players.free_sheets(state))
        steps = returns(state, words)
        if room and not state.over:
            steps.append(Step("seat", "seat someone"))
        if state.sessions and state.players and not state.over:
            steps += [Step(fate, fate, "T8") for fate in ("whacked", "jailed")]
        return steps

    def _endings(self, state: Syndicate) -> list[Step]:
        return [Step("wrap", "the story") if state.story and state.story.agenda else Step("pass", "the story")]

    def implied(self, state: Syndicate, first: Word) -> list[str]:
        story = state.story
        if not story:
            return []
        if first.raw.lower() == "taking" and story.agenda and not story.wrap_up:  # it to the streets
            return ["streets"]
        if not first.raw[:1].isdigit():
            stars = wrapup.in_the_spotlight(state) if story.wrap_up and story.wrap_up.step == "spotlight" else []
            return [next_steps.spotlight_line(state, star.who) for star in stars if len(stars) == 1]
        return [next_steps.line_for(state, due) for due in owed(state)[:1]] or ["tug" if story.face_off else "roll"]

    def warnings(self, state: Syndicate, words: Words) -> list[str]:
        boss, principal, story = state.boss, state.principal, state.story
        if not boss or state.over or (story and story.wrap_up and story.wrap_up.step != "spotlight"):
            return []
        found = []
        # Once the wrap-up has begun, presence is settled, and only those with the most can do anything.
        rivals = [p for p in state.cast if not (story and story.wrap_up) or p in wrapup.in_the_spotlight(state)]
        for deed, can in (("finish", wrapup.can_finish), ("finger", wrapup.can_finger)):
            if principal and (able := [player.who for player in rivals if can(player, principal)]):
                found.append(f"{names_of(words, able, 'or')} could {deed} {words.name(principal.who)} in the spotlight")
        barred = [player.who for player in state.present if player.bulge > boss.wine]
        if barred and not (story and story.agenda):
            found.append(f"{names_of(words, barred)} can't take the lay: more bulge than the boss has wine")
        if boss.lies > boss.promises and boss.wine and not state.is_away(boss.who):
            found.append("The boss may meddle: more lies than open promises")
        return found

    def questions(self, state: Syndicate, words: Words) -> list[Question]:
        seats = listing(words.name(seat.person) for seat in state.seats)
        prompt = "Who sits next, clockwise? Leave it empty when all are seated." if seats else "Who plays the boss?"
        then = "Which player does {} take? The book calls its ready-made gangsters players. You can rename him later."
        return [
            Question("Seats", prompt, "seat {}", seats, True, len(state.seats) < 3, True, then),
            Question(
                "Boss",
                "The first seat is the boss. Press Enter to keep it so, or pick another.",
                "crown",
                words.name(state.boss.who) if state.boss else "",
                settled=bool(state.boss),
            ),
            Question("City", "Where and when? The boss names the city.", "city: {}", words.text(state.city)),
            Question("Newsflash", "How does business stand tonight?", "newsflash: {}", words.text(state.newsflash)),
        ]

    def lesson(self, state: Syndicate) -> Lesson | None:
        story = state.story
        if not story:
            first = Lesson("You are Red, the boss. Open a story and name a job for Bruno.", "story: Move ten barrels")
            return None if state.stories else first
        if story.wrap_up or story.face_off:
            return Lesson("The wrap-up asks for one thing at a time. Press ↓ to pick your answer.", "")
        if not story.agenda:
            return Lesson("Bruno takes the job. Watch the line below say what it will do.", "lay")
        if not story.cliches:
            return Lesson("Colour earns presence. Bruno starts in a low dive.", "cliche bruno bar")
        if not story.used:
            return Lesson("Now roll a real d8, and add what came up. A 5 or more is progress.", "inside ")
        if current := named_last(story):
            if isinstance(current, Run) and not current.begun:
                return Lesson(
                    f"The run has no die yet. Roll a real d{next_die(state, current)}, and type the number.", ""
                )
            return Lesson("The run is open. Roll again and type just the number, or stop with `wrap`.", "")
        if len(story.used) < 2:
            return Lesson("That run is over. Try his specialty: roll a d12, and add it.", "streets specialty ")
        return Lesson("Enough for one night. The board shows what the story would pay.", "wrap")
