"""What to ask the table for now, in a few words."""

from rich.cells import cell_len

from rules.base.text import counted, listing
from rules.war import chances
from rules.war.moves import buying, clock, endgame
from rules.war.moves.setup import FEWEST, MOST
from rules.war.state import TROOPERS, War
from screens.board._parts import Ask
from screens.board.look import View
from screens.war._counts import short_name


def ask(view: View[War]) -> Ask:
    state = view.state
    if len(state.seats) < FEWEST and not state.play:
        return Ask("Who sits next?" if state.seats else "Who is the Foe?", "three to five people, clockwise")
    if state.over:
        return Ask("The war is over.", "the honour roll is on the War Sheet")
    if state.endgame:
        return _in_endgame(view)
    if state.conflict:
        return _in_conflict(view)
    if not state.play:
        return _between_missions(view)
    if not state.scene:
        return Ask(f"{view.words.name(state.foe.person)} frames a scene: where are they?", "Mission Elements first")
    if state.scene.winner:
        result = "won" if state.scene.winner == TROOPERS else "lost"
        return Ask(f"The conflict is {result}. What follows?", "the Allies tell the falling action")
    return Ask("What is the goal?", "the action rises until someone proposes one")


def _in_conflict(view: View[War]) -> Ask:
    state, went = view.state, view.state.go
    assert state.conflict
    if went and state.waiting == "tiebreak":
        his = listing(map(str, went.ally.wild if went.ally else ()), "or")
        wild = f"the Foe's 1, or his {his}, is worth 6" if his else "the Foe's 1 is worth 6"
        return Ask(f"Level: one White Die each, {short_name(view, went.who)}'s first?", wild)
    if went and state.waiting:
        who = "the table" if state.house else "the book"
        return Ask(f"{short_name(view, went.who)}'s Go: won or lost?", f"{who} decides")
    if not state.to_go:
        return Ask("No Trooper is left to go.", "bring in another, or end the conflict")
    trooper = state.to_go[0]
    name, allowed = short_name(view, trooper.who), chances.dice_allowed(state, trooper, view.words)
    start = f"{name}'s Go" if state.conflict.gone else f"All declare. {name}'s Go"
    questions = (f"{start}: which Strain, and the dice?", f"{start}: Strain and dice?", f"{start}?")
    fitting = (each for each in questions if cell_len(each + allowed) + 4 <= view.width)
    return Ask(next(fitting, questions[0]), allowed)


def _in_endgame(view: View[War]) -> Ask:
    state = view.state
    if state.hands_owed:
        who = state.hands_owed[0]
        hints = [counted(endgame.hand_size(state, who), "card")] if state._follows("hands") else []
        if state._follows("boxes") and any(buying.can_buy(state, each) for each in state.present):
            hints.append("last chance to buy")
        return Ask(
            f"What does {'the Foe' if who == state.foe.person else short_name(view, who)} hold?", "; ".join(hints)
        )
    if any(answer.advice for answer in state.answers):
        if state.house:
            return Ask("What does the table decide?", "the cards only advise; then clean up")
        return Ask("What does the book say?", "these answers are advice; then clean up")
    dead = (state.service(who) for answer in state.answers for who in answer.chosen)
    if unsung := next((each.who for each in dead if each.fate == "died" and not each.epitaph), 0):
        return Ask(f"An epitaph for {view.words.name(unsung)}?", "then clean up")
    return Ask("Ready to clean up?", "it ends the Mission")


def _between_missions(view: View[War]) -> Ask:
    state, name = view.state, view.words.name
    if clock.is_full(state):
        return Ask("The dial is full. Is the war over?", "end the campaign, or start the dial anew")
    tonight = state.in_session and state.missions and state.missions[-1].session == state.session
    if tonight and (silent := [each.person for each in state.owed[-MOST:] if each.mission == state.mission]):
        rest = f"; then {listing(map(name, silent[1:]))}" if silent[1:] else ""
        return Ask(f"{name(silent[0])}'s Story: how is it told?", f"true or not{rest}")
    if empty := state.empty_seats:
        return Ask(f"Who is {name(empty[0])}'s Trooper?", f"then {listing(map(name, empty[1:]))}" if empty[1:] else "")
    if not state.mission and not state.rumours:
        return Ask("What Rumours are going round?", "one from each Ally, then the first Mission")
    return Ask(f"Ready for Mission {state.mission + 1}?", "it may have a title")
