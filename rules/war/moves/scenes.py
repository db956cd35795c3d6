"""Scenes, and the opening and ending of their conflicts."""

from rules.base.refusal import Refusal
from rules.engine.moves import Moves
from rules.war.events import scenes as events
from rules.war.lookups import Turn, house_rule, number, the_mission
from rules.war.moves import clock
from rules.war.moves.fates import drop_awaited_result
from rules.war.state import FOE, TOKENS, TROOPERS, Conflict, Foe, Scene, Squad, War

move = Moves("A scene", live=True)

RESULTS = {"won": TROOPERS, "lost": FOE}


@move("scene[: frame]", "The Foe frames the next scene.", "N3")
def scene(turn: Turn) -> None:
    opened = _next_scene(turn, "a new scene")
    opened.frame = turn.maybe_text("the frame")
    turn.emit(events.SceneOpened(opened.number))


@move("rising: text", "Rising action, told in turns.", "N3")
def rising(turn: Turn) -> None:
    undecided_scene(turn)
    turn.text("what happens")
    turn.emit(events.Narrated("rising"))


@move("goal[: text]", "Opens the scene's conflict over a goal, or rewords the goal of an open one.", "N3")
def goal(turn: Turn) -> None:
    current = undecided_scene(turn)
    text = (
        turn.text("the goal's new wording" if current.goal else "the goal")
        if current.conflict
        else turn.maybe_text("the goal")
    )
    turn.emit(events.GoalSet(reworded=bool(current.conflict), unnamed=bool(current.conflict and not current.goal)))
    current.goal = text
    the_conflict(turn)


@move("conflict won|lost", "Ends the conflict by hand, as the Troopers' win or loss.", "G11*")
def conflict(turn: Turn) -> None:
    state = turn.state
    _before_the_endgame(turn)
    winner = RESULTS[turn.args.keyword("the Troopers' result", list(RESULTS))]
    if state.scene and state.scene.winner:
        if state.scene.unconfirmed and state.scene.winner == winner and not state._follows("tokens"):
            state.scene.unconfirmed = False
            return turn.remind("The tokens had decided that already, so it counts once.", "G11")
        result = "won" if state.scene.winner == TROOPERS else "lost"
        house_rule(turn, False, "N3", f"This scene's conflict is already {result}. `scene` or `goal` opens the next.")
    undecided_scene(turn)
    return end_conflict(turn, winner, called=True)


@move("falling: text", "Falling action, told by the Allies.", "N3")
def falling(turn: Turn) -> None:
    if not the_mission(turn).scene and not turn.state.endgame:
        undecided_scene(turn)
    turn.text("what happens")
    turn.emit(events.Narrated("falling"))


def _before_the_endgame(turn: Turn) -> None:
    if the_mission(turn).endgame:
        raise Refusal("The Mission is in its endgame. `cleanup` ends it, and `undo` goes back to its scenes.")


def _next_scene(turn: Turn, purpose: str) -> Scene:
    _before_the_endgame(turn)
    close_conflict(turn, purpose)
    play = the_mission(turn)
    play.scene, turn.state.go = Scene(play.scene.number + 1 if play.scene else 1), None
    return play.scene


def undecided_scene(turn: Turn) -> Scene:
    """The scene under way, or the next if its conflict is over."""
    _before_the_endgame(turn)
    current = turn.state.scene
    if not current or current.winner:
        current = _next_scene(turn, "a new scene")
        turn.emit(events.SceneImplied(current.number))
    return current


def the_conflict(turn: Turn) -> Conflict:
    """The open conflict, or a new one."""
    current = undecided_scene(turn)
    if not current.conflict:
        current.conflict = Conflict()
        deal_red_dice(turn, "a new conflict")
        turn.emit(events.MomentBegun(1))
    return current.conflict


def red_dice_dealt(state: War) -> tuple[int, int]:
    """The squad's share and the Foe's, who has the odd one."""
    dice = number(state, "red-per-player") * sum(not seat.away for seat in state.seats)
    return dice // 2, dice - dice // 2


def deal_red_dice(turn: Turn, cause: str) -> None:
    state = turn.state
    ours, theirs = red_dice_dealt(state)
    if state._follows("dealing") and (ours, theirs) != (state.squad.red, state.foe.red):
        turn.emit(events.BoxesDealt(ours, theirs))
        turn.count(state.squad, "red", ours - state.squad.red, "N1*", cause)
        turn.count(state.foe, "red", theirs - state.foe.red, "N1*", cause)


def sides(state: War, winner: str) -> tuple[Squad | Foe, Squad | Foe]:
    """The winner's counts, and the loser's."""
    return (state.squad, state.foe) if winner == TROOPERS else (state.foe, state.squad)


def end_if_won(turn: Turn) -> None:
    """A side that holds all three tokens has won."""
    for side in (TROOPERS, FOE):
        if sides(turn.state, side)[0].tokens == TOKENS:
            end_conflict(turn, side)


def end_conflict(turn: Turn, winner: str, *, called: bool = False) -> None:
    state, current = turn.state, turn.state.scene
    assert current
    current.winner = winner
    state.revise_mission(conflicts=(*state.missions[-1].conflicts, winner))
    turn.emit(events.ConflictEnded(winner, current.goal, called))
    if winner == FOE:
        clock._tick(turn, "a lost conflict", "defeats")
    _clear(turn, current)


def close_conflict(turn: Turn, purpose: str) -> None:
    """Ends the open conflict so that play can move on. That breaks a rule only if the conflict has had a Go."""
    current = turn.state.scene
    if current and current.conflict:
        if current.conflict.begun:
            message = f"A conflict is still open. Before {purpose}, play it out or end it: `conflict won|lost`."
            house_rule(turn, False, "G11*", message)
            turn.emit(events.ConflictDropped())
        _clear(turn, current)


def _clear(turn: Turn, current: Scene) -> None:
    current.conflict = None
    drop_awaited_result(turn.state)
    for side in (turn.state.squad, turn.state.foe):
        turn.count(side, "tokens", -side.tokens, "G11", "the conflict is over", "returned")
