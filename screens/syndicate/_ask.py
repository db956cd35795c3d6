"""What to ask the table for at each step."""

from rules.base.text import counted, listing, plural
from rules.syndicate import next_steps
from rules.syndicate.events import names_of
from rules.syndicate.moves import runs, wrapup
from rules.syndicate.moves.cameos import named_last, next_die
from rules.syndicate.moves.faceoffs import tug_die
from rules.syndicate.state import Run, Story, Syndicate
from screens.board._parts import Ask
from screens.board.look import View

_STAKES = {"tails": "a 1 fingers him", "charges": "a 1 jails him; he may trade first", "exposed": "a 1 whacks him"}
_TESTS = {"tails": "his tails", "charges": "the charges", "exposed": "his exposure"}


def ask(view: View[Syndicate]) -> Ask:
    state, name = view.state, view.words.name
    if not state.boss:
        return Ask("Who plays the boss, and as whom?", "seat PERSON PLAYER")
    if not state.sessions and len(state.seats) < 3:
        return Ask("Who sits next, clockwise?", "three people at least")
    if state.over:
        return Ask(f"The campaign is over, with {name(state.boss.who)} on top.")
    if state.spread:
        return Ask(f"Who takes the {state.spread.rap} odd rap?", "the boss chooses")
    if state.story:
        return _in_wrap_up(view, state.story) if state.story.wrap_up else _in_story(view, state.story)
    if empty := [seat.person for seat in state.seats if not seat.character and not seat.away]:
        return Ask(f"Which new player for {names_of(view.words, empty)}?", "he starts with no cards")
    if not (seat := state.seat_of(state.turn)):
        return Ask("Every player is away: who is back?")
    if state.spotlight and state.spotlight.who:
        return Ask(f"Another card for {name(state.spotlight.who)}, or the next story?", "a card costs a wine")
    if state.spotlight:
        return Ask(f"{name(state.boss.who)}'s spotlight: who, and which card?", "the next story waives it")
    return Ask(f"{name(seat.person)}'s turn: what is the job for {name(seat.character)}?", "or name a stand-in")


def _in_story(view: View[Syndicate], story: Story) -> Ask:
    state, name = view.state, view.words.name
    him = name(story.principal)
    if not story.agenda:
        offered = {step.line for step in next_steps.now(state, view.words)}
        agendas = [each for each in ("lay", "screws", "mitt", "pass") if each in offered]
        return Ask(f"{him}'s story: which agenda?", listing(agendas, "or"))
    if story.face_off and (me := state.principal) and (rival := state.player(story.face_off.who)):
        sizes = f"{him}'s d{tug_die(state, me, rival)}, then {name(rival.who)}'s d{tug_die(state, rival, me)}"
        return Ask("Face off: the two dice?", sizes)
    if current := named_last(story):
        whose = f"{him}'s {current.angle} run" if isinstance(current, Run) else f"{name(current.who)}'s cameo"
        which = "next" if current.begun else "first"
        ways = "name another angle or wrap up" if runs.angles_left(story) else "wrap up"
        stop = f"; to stop, {ways}" if current.begun and isinstance(current, Run) else ""
        return Ask(f"{whose}: the {which} die?", f"d{next_die(state, current)}, 5 or more{stop}")
    if story.run and story.run.open:
        return Ask(
            f"Does {him} go on with his {story.run.angle} run?",
            "name it to roll on; another angle or the wrap-up ends it",
        )
    if not (left := len(runs.angles_left(story))):
        return Ask("No angle is left: wrap up?")
    if not story.used:
        return Ask(f"{him}'s first run: which angle, and the dice?", "5 or more is progress")
    return Ask(f"Another angle for {him}, or wrap up?", f"{counted(left, 'angle')} left")


def _in_wrap_up(view: View[Syndicate], story: Story) -> Ask:
    state, name = view.state, view.words.name
    for due in next_steps.owed(state)[:1]:
        question = f"{name(due.who)} rolls for {_TESTS[due.test]}: the {plural('die', due.dice)}?"
        return Ask(question, f"{due.dice}d{due.sides}, {_STAKES[due.test]}")
    stars, principal = wrapup.in_the_spotlight(state), state.principal
    if len(stars) != 1 or not principal:
        tied = names_of(view.words, [star.who for star in stars], "or")
        return Ask(f"Who has the spotlight: {tied}?", "the boss breaks the tie")
    star = stars[0]
    if star is principal:
        return Ask(f"{name(star.who)}'s spotlight: which card for his pat?", "bulge, rap or berry")
    able = {
        "finish": wrapup.can_finish(star, principal),
        "finger": wrapup.can_finger(star, principal),
        "drink": star.berries < principal.berries,
    }
    deeds = [deed for deed, can in able.items() if can]
    hint = listing([*deeds, "pass"], "or") if deeds else "he can only pass"
    return Ask(f"{name(star.who)}'s spotlight: what does he do?", hint)
