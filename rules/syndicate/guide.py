"""What the table is waiting for, what can happen now, and what a good GM would point out."""

from typing import NamedTuple

from rules.game import Guide, Lesson
from rules.line import Word, quote
from rules.moves import Question, Step
from rules.names import address, characters
from rules.pages import Block
from rules.record import Words
from rules.state import Id
from rules.syndicate import chances, dice, players, runs, wrapup
from rules.syndicate.cameos import named_last, next_die
from rules.syndicate.cards import Holder
from rules.syndicate.events import names_of
from rules.syndicate.faceoffs import tug_die
from rules.syndicate.meddles import may_meddle
from rules.syndicate.state import Run, Story, Syndicate
from rules.syndicate.story import mitt_toll
from rules.text import listing


class Owed(NamedTuple):
    """Dice that the wrap-up is waiting for."""

    test: str
    who: Id
    dice: int
    sides: int
    rule: str


def owed(state: Syndicate) -> list[Owed]:
    wrap_up = state.story and state.story.wrap_up
    if not wrap_up or state.spread:
        return []
    if wrap_up.step == "exposed" and state.principal:
        return [Owed("exposed", state.principal.who, mitt_toll(state.principal), 6, "V2")]
    return [
        Owed(test, who, getattr(player, field), dice.finger_die(state, who), rule)
        for test, owing, field, rule in (
            ("tails", wrap_up.tailed, "tails", "W2"),
            ("charges", wrap_up.fingered, "rap", "W3"),
        )
        for who in owing
        if wrap_up.step == "tests" and (player := state.player(who))
    ]


def _word(state: Syndicate, who: Id) -> str:
    among = characters(state)
    return address(next(each for each in among if each.who == who), among)


def _test_line(state: Syndicate, due: Owed) -> str:
    return due.test if due.test == "exposed" else f"{due.test} {_word(state, due.who)}"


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
            tie = " The boss breaks the tie." * (len(stars) > 1)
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
        if not state.boss or (not state.sessions and len(state.seats) < 3):
            return [Step("seat", "seat someone")]
        steps = [Step("resume", "resume")] if state.over else self._play(state, words)
        if not state.over:
            holders: list[Holder] = [*state.present, *[state.boss] * (not state.is_away(state.boss.who))]
            fields = ("bulge", "rap", "berries", "wine", "sticks", "stones")
            givers = sum(any(getattr(holder, field, 0) for field in fields) for holder in holders)
            burdened = any(holder.sticks for holder in ([state.principal] if state.principal else holders))
            steps += [Step("stone", "stone"), Step("stick", "hardship")] * burdened
            steps += [Step("give", "give")] * (givers > 0 and len(holders) > 2) + [Step("trade", "trade")] * (
                givers > 2
            )
            steps += [Step("promise", "promise")] * (len(holders) > 1)
            if any(not deal.broken for deal in state.promises):
                steps += [Step(verb, verb) for verb in ("keep", "break", "connection")]
        steps += [Step("note:", "note"), Step("secret:", "secret")]
        if state.in_session:
            return [*steps, Step("end session", "end session")]
        return [Step("session", "open a session"), *steps]

    def _play(self, state: Syndicate, words: Words) -> list[Step]:
        story, principal = state.story, state.principal
        if state.spread:
            return [Step("spread", "spread the rap")]
        if not story:
            return self._between(state, words)
        if story.wrap_up or not principal:
            stars = wrapup.in_the_spotlight(state) if not owed(state) else []
            return [Step(_test_line(state, due), f"{words.name(due.who)}'s {due.test}") for due in owed(state)] + [
                Step(f"spotlight {_word(state, star.who)}", f"{words.name(star.who)}'s spotlight") for star in stars
            ]
        assert state.boss
        if story.face_off:
            return [Step("tug", "tug")]
        colour = [Step("cliche", "cliché")] + [Step("conflict", "conflict")] * bool(state.cast)
        colour += [Step("drink", "drink")] * bool(principal.presence and principal.berries < state.boss.wine)
        if story.agenda:
            return self._angles(state, story) + colour
        steps = [Step("lay", "take the lay")] * (principal.bulge <= state.boss.wine)
        steps += [Step("screws", "put the screws on")] * any(player.rap for player in state.cast)
        steps += [Step("mitt", "tip the mitt")] * (
            mitt_toll(principal) <= principal.bulge and not state.is_away(state.boss.who)
        )
        return [*steps, Step("pass", "pass"), *colour]

    def _between(self, state: Syndicate, words: Words) -> list[Step]:
        assert state.boss
        empty = [seat.person for seat in state.seats if not seat.character and not seat.away]
        if empty and not players.unused(state) and not players.next_released(state):
            steps = [Step("player", "write a new player")]
        else:
            steps = [Step(f"seat {quote(state.called(who))}", f"new player for {words.name(who)}") for who in empty]
        spotlight = state.spotlight
        if (
            spotlight
            and state.present
            and (not spotlight.who or (state.boss.wine and not state.is_away(spotlight.who)))
        ):
            steps.append(Step(f"boss {_word(state, spotlight.who)}" if spotlight.who else "boss", "boss's spotlight"))
        if not empty:
            steps.append(Step("story", "next story") if state.turn else Step("back", "bring someone back"))
        earner = state.player(state.earner)
        return steps + [Step("bury", "bury a lie")] * bool(state.earned and state.boss.lies and earner and earner.bulge)

    def _angles(self, state: Syndicate, story: Story) -> list[Step]:
        boss, principal = state.boss, state.principal
        assert boss and principal
        current, left, sweet = named_last(story), runs.angles_left(story), state.options.get("sweet-berries") == "on"
        steps = [Step("roll", f"roll d{next_die(state, current)}")] if current else []
        if story.run and story.run.open and story.named:
            left = [story.run.angle, *left]
        steps += [Step(angle, angle) for angle in left] + [Step("wrap", "wrap")]
        if (unsettled := story.unsettled) and all(
            getattr(state.holder(fall.who), fall.field) >= fall.by for fall in unsettled.fallout
        ):
            failed = not unsettled.dice or unsettled.dice[-1].failed
            rivals = failed and any(player.berries > principal.berries for player in state.cast)
            steps += [Step("faceoff", "face off")] * rivals
            if unsettled.dice:
                fallen = sum(fall.by for fall in unsettled.fallout if fall.field == "sticks")
                steps += [Step("meddle", "meddle")] * (
                    may_meddle(state, boss) or any(may_meddle(state, each) for each in state.cast)
                )
                steps += [Step("take stick", "take a stick")] * (
                    principal.sticks > fallen and not unsettled.dice[-1].stick
                )
                steps += [Step("reroll", "reroll")] * bool(sweet and failed and principal.berries)
        done = {cameo.who for cameo in story.cameos if not cameo.open}
        fresh = [player.who for player in state.cast if player.who not in {cameo.who for cameo in story.cameos}]
        showboats = state.options.get("showboating") == "on" and boss.wine > principal.berries and boss.who not in done
        here = not state.is_away(boss.who)
        steps += [Step("cameo", "cameo")] * (any(p.who not in done for p in state.cast) or (showboats and here))
        if state.role(principal.who) == players.ICE and any(players.dope(state, who).taste == "jack" for who in fresh):
            steps.append(Step("press", "press"))
        waiting = [state.player(each.who) for each in story.cameos if each.open and not each.begun and not each.pressed]
        steps += [Step("veto", "veto")] * (here and any(player and player.bulge < boss.wine for player in waiting))
        if runs.angles_left(story):
            affordable = story.agenda != "mitt" or (boss.wine >= 2 and len(story.derailed) < 3)
            steps += [Step("derail", "derail")] * (here and affordable)
            steps += [Step("close", "close an angle")] * bool(sweet and principal.bulge)
        return steps

    def implied(self, state: Syndicate, first: Word) -> list[str]:
        story = state.story
        if not story:
            return []
        if not first.raw[:1].isdigit():
            stars = wrapup.in_the_spotlight(state) if story.wrap_up and story.wrap_up.step == "spotlight" else []
            return [f"spotlight {_word(state, star.who)}" for star in stars if len(stars) == 1]
        return [_test_line(state, due) for due in owed(state)[:1]] or ["tug" if story.face_off else "roll"]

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
        if barred := [player.who for player in state.present if player.bulge > boss.wine]:
            found.append(f"{names_of(words, barred)} can't take the lay: more bulge than the boss has wine")
        if boss.lies > boss.promises and boss.wine and not state.is_away(boss.who):
            found.append("The boss may meddle: more lies than open promises")
        return found

    def odds(self, state: Syndicate, words: Words) -> list[Block]:
        return chances.page(state, words)

    def questions(self, state: Syndicate, words: Words) -> list[Question]:
        seats = listing(words.name(seat.person) for seat in state.seats)
        prompt = "Who sits next, clockwise? Leave it empty when all are seated." if seats else "Who plays the boss?"
        return [
            Question("Seats", prompt, "seat {}", seats, True, len(state.seats) < 3, True, "Which player does {} take?"),
            Question(
                "Boss",
                "The first seat is the boss. Press Enter to keep it so, or pick another.",
                "crown",
                words.name(state.boss.who) if state.boss else "",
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
        if named_last(story):
            return Lesson("The run is open. Roll again and type just the number, or stop with `wrap`.", "")
        if len(story.used) < 2:
            return Lesson("That run is over. Try his specialty: roll a d12, and add it.", "streets specialty ")
        return Lesson("Enough for one night. The board shows what the story would pay.", "wrap")
