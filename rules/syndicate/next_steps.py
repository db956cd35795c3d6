"""What can happen now, likeliest first."""

from typing import NamedTuple

from rules.engine.moves import Step
from rules.model.moments import Words
from rules.model.state import Id
from rules.parse import names
from rules.parse.tokens import quote
from rules.syndicate import dice, players
from rules.syndicate.cards import CardHolder
from rules.syndicate.moves import runs, wrapup
from rules.syndicate.moves.cameos import named_last, next_die
from rules.syndicate.moves.meddles import may_meddle
from rules.syndicate.moves.story import mitt_toll
from rules.syndicate.state import Run, Story, Syndicate


class DiceOwed(NamedTuple):
    """Dice that the wrap-up is waiting for."""

    test: str
    who: Id
    dice: int
    sides: int
    rule: str


def owed(state: Syndicate) -> list[DiceOwed]:
    wrap_up = state.story and state.story.wrap_up
    if not wrap_up or state.spread:
        return []
    if wrap_up.step == "exposed" and state.principal:
        return [DiceOwed("exposed", state.principal.who, mitt_toll(state.principal), 6, "V2")]
    return [
        DiceOwed(test, who, player.get(field), dice.finger_die(state, who), rule)
        for test, owing, field, rule in (
            ("tails", wrap_up.tailed, "tails", "W2"),
            ("charges", wrap_up.fingered, "rap", "W3"),
        )
        for who in owing
        if wrap_up.step == "tests" and (player := state.player(who))
    ]


def _word(state: Syndicate, who: Id) -> str:
    return names.word_for(who, names.characters(state))


def line_for(state: Syndicate, due: DiceOwed) -> str:
    return due.test if due.test == "exposed" else f"{due.test} {_word(state, due.who)}"


def spotlight_line(state: Syndicate, who: Id) -> str:
    return f"spotlight {_word(state, who)}"


def now(state: Syndicate, words: Words) -> list[Step]:
    if not state.boss or (not state.sessions and len(state.seats) < 3):
        return [Step("seat", "seat someone")]
    steps = [Step("resume", "resume")] if state.over else _play(state, words)
    if not state.over:
        holders: list[CardHolder] = [*state.present]
        if not state.is_away(state.boss.who):
            holders.append(state.boss)
        fields = ("bulge", "rap", "berries", "wine", "sticks", "stones")
        givers = sum(holder.has_any(*fields) for holder in holders)
        burdened = any(holder.sticks for holder in ([state.principal] if state.principal else holders))
        if burdened:
            steps += [Step("stone", "stone"), Step("stick", "hardship")]
        if givers > 0 and len(holders) > 2:
            steps.append(Step("give", "give"))
        if givers > 2:
            steps.append(Step("trade", "trade"))
        if len(holders) > 1:
            steps.append(Step("promise", "promise"))
        if any(not deal.broken for deal in state.promises):
            steps += [Step(verb, verb) for verb in ("keep", "break", "connection")]
    steps += [Step("note:", "note"), Step("secret:", "secret")]
    if state.in_session:
        return [*steps, Step("end session", "end session")]
    return [Step("session", "open a session"), *steps]


def _play(state: Syndicate, words: Words) -> list[Step]:
    story, principal = state.story, state.principal
    if state.spread:
        return [Step("spread", "spread the rap")]
    if not story:
        return _between(state, words)
    if story.wrap_up or not principal:
        stars = wrapup.in_the_spotlight(state) if not owed(state) else []
        return [Step(line_for(state, due), f"{words.name(due.who)}'s {due.test}") for due in owed(state)] + [
            Step(spotlight_line(state, star.who), f"{words.name(star.who)}'s spotlight") for star in stars
        ]
    assert state.boss
    if story.face_off:
        return [Step("tug", "tug")]
    presence_steps = [Step("cliche", "cliché")]
    if state.cast:
        presence_steps.append(Step("conflict", "conflict"))
    if principal.presence and principal.berries < state.boss.wine:
        presence_steps.append(Step("drink", "drink"))
    if story.agenda:
        return _angles(state, story) + presence_steps
    steps = [Step("lay", "take the lay")] if principal.bulge <= state.boss.wine else []
    if any(player.rap for player in state.cast):
        steps.append(Step("screws", "put the screws on"))
    if mitt_toll(principal) <= principal.bulge and not state.is_away(state.boss.who):
        steps.append(Step("mitt", "tip the mitt"))
    return [*steps, Step("pass", "pass"), *presence_steps]


def _between(state: Syndicate, words: Words) -> list[Step]:
    assert state.boss
    empty = [seat.person for seat in state.seats if not seat.character and not seat.away]
    if empty and not players.free_sheets(state) and not players.next_released(state):
        steps = [Step("player", "write a new player")]
    else:
        steps = [Step(f"seat {quote(state.called(who))}", f"new player for {words.name(who)}") for who in empty]
    spotlight = state.spotlight
    if spotlight and state.present and (not spotlight.who or (state.boss.wine and not state.is_away(spotlight.who))):
        steps.append(Step(f"boss {_word(state, spotlight.who)}" if spotlight.who else "boss", "boss's spotlight"))
    if not empty:
        steps.append(Step("story", "next story") if state.turn else Step("back", "bring someone back"))
    earner = state.player(state.earner)
    if state.earned and state.boss.lies and earner and earner.bulge:
        steps.append(Step("bury", "bury a lie"))
    return steps


def _angles(state: Syndicate, story: Story) -> list[Step]:
    boss, principal = state.boss, state.principal
    assert boss and principal
    current, left, sweet = named_last(story), runs.angles_left(story), state.options.get("sweet-berries") == "on"
    steps = [Step("roll", f"roll d{next_die(state, current)}")] if current else []
    if story.run and story.run.open and story.named:
        left = [story.run.angle, *left]
    if isinstance(current, Run) and current.begun:  # no line only stops a run: either of these ends it
        steps += [Step("wrap", "stop and wrap up"), *(Step(angle, f"switch to {angle}") for angle in left)]
    else:
        steps += [Step(angle, angle) for angle in left] + [Step("wrap", "wrap")]
    if (unsettled := story.unsettled) and all(
        (holder := state.holder(fall.who)) and holder.get(fall.field) >= fall.by for fall in unsettled.fallout
    ):
        failed = not unsettled.dice or unsettled.dice[-1].failed
        rivals = failed and any(player.berries > principal.berries for player in state.cast)
        if rivals:
            steps.append(Step("faceoff", "face off"))
        if unsettled.dice:
            fallen = sum(fall.by for fall in unsettled.fallout if fall.field == "sticks")
            if may_meddle(state, boss) or any(may_meddle(state, each) for each in state.cast):
                steps.append(Step("meddle", "meddle"))
            if principal.sticks > fallen and not unsettled.dice[-1].stick:
                steps.append(Step("take stick", "take a stick"))
            if sweet and failed and principal.berries:
                steps.append(Step("reroll", "reroll"))
    done = {cameo.who for cameo in story.cameos if not cameo.open}
    fresh = [player.who for player in state.cast if player.who not in {cameo.who for cameo in story.cameos}]
    showboats = state.options.get("showboating") == "on" and boss.wine > principal.berries and boss.who not in done
    here = not state.is_away(boss.who)
    if any(p.who not in done for p in state.cast) or (showboats and here):
        steps.append(Step("cameo", "cameo"))
    if state.role(principal.who) == players.ICE and any(players.sheet_of(state, who).taste == "jack" for who in fresh):
        steps.append(Step("press", "press"))
    waiting = [state.player(each.who) for each in story.cameos if each.open and not each.begun and not each.pressed]
    if here and any(player and player.bulge < boss.wine for player in waiting):
        steps.append(Step("veto", "veto"))
    if runs.angles_left(story):
        affordable = story.agenda != "mitt" or (boss.wine >= 2 and len(story.derailed) < 3)
        if here and affordable:
            steps.append(Step("derail", "derail"))
        if sweet and principal.bulge:
            steps.append(Step("close", "close an angle"))
    return steps
