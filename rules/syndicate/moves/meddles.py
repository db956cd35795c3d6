"""Changing the last die, as if before its result: meddles, sticks, rerolls, and the call for a face off."""

from rules.base.refusal import Refusal
from rules.base.text import counted
from rules.engine.moves import Moves
from rules.model.events import Counted
from rules.model.state import Id
from rules.syndicate import cards, dice, events
from rules.syndicate.cards import NOUNS, CardHolder, Turn, the_principal
from rules.syndicate.moves import runs
from rules.syndicate.moves.story import story_before_wrap_up
from rules.syndicate.state import Boss, Die, FaceOff, Syndicate, Unsettled

move = Moves("The last die", live=True, aside=True)
_TAKEN_BACK = "fallout taken back"


@move(
    "meddle NAME for|against DIE [on N]",
    "Someone rolls a d6 on the principal's last die, or on die N of the line.",
    "D5",
)
def meddle(turn: Turn) -> None:
    unsettled = _reopen(turn)
    story, meddler = story_before_wrap_up(turn), cards.read_holder(turn, "who meddles")
    cards.not_the_principal(turn, meddler)
    name, used = turn.called(meddler.who), story.meddles.count(meddler.who)
    if isinstance(meddler, Boss):
        held = f"{counted(meddler.lies, 'lie')} and {counted(meddler.promises, 'open promise')}"
        turn.require(meddler.lies > meddler.promises, "D6", f"The boss holds {held}. To meddle he needs more lies.")
        turn.require(
            used < meddler.wine, "D6", f"The boss holds {meddler.wine} wine and has used {counted(used, 'meddle')}."
        )
    else:
        message = (
            f"{name} holds {meddler.bulge} bulge and has used {counted(used, 'meddle')}. It takes a bulge for each."
        )
        turn.require(used < meddler.bulge, "D5", message)
    story.meddles.append(meddler.who)
    turn.args.unglue(r"([a-z]+)(\d.*)")
    side = turn.args.keyword("a side", ["for", "against"])
    own = dice.roll(turn, meddler, dice.trust_die(turn.state, meddler.who, 6))
    at = len(unsettled.dice)
    if turn.args.maybe({"on": "an earlier die of the last line"}):
        at = turn.args.number("a die of the last line", 1, at, usual=at)
    die = unsettled.dice[at - 1]
    was = _result(die)
    if side == "for":
        die.helped = max(die.helped, own.face)
    else:
        turn.require(not die.failed, "D5*", "That die has failed. Meddle against an earlier success, with `on N`.")
        die.opposed = max(die.opposed, own.face)
    _resolve(turn, meddler.who, side, was, die, own)


def may_meddle(state: Syndicate, holder: CardHolder) -> bool:
    assert state.story
    used = state.story.meddles.count(holder.who)
    if isinstance(holder, Boss):
        return holder.lies > holder.promises and used < holder.wine and not state.is_away(holder.who)
    return used < holder.bulge


@move("take stick", "The principal trashes a stick, for −1 on his last die.", "D4")
def take(turn: Turn) -> None:
    die, principal = _reopen(turn).dice[-1], the_principal(turn)
    if not turn.args.maybe(["stick"]):
        turn.args.said.append("stick")
    if die.stick:
        raise Refusal("That die has had its stick: it is one a die. Keep the next for another roll.", "D4*")
    was, die.stick = _result(die), True
    dice.take_stick(turn, principal)
    _resolve(turn, principal.who, "stick", was, die)


@move("reroll DIE", "With sweet-berries: the principal plays a berry, and rolls his failed die anew.", "V6")
def reroll(turn: Turn) -> None:
    unsettled, principal, run = _reopen(turn), the_principal(turn), story_before_wrap_up(turn).run
    assert run
    turn.require(turn.option("sweet-berries") == "on", "V6", "A reroll needs `rule sweet-berries on`.")
    turn.require(unsettled.dice[-1].failed, "V6", "The last die didn't fail, so there is nothing to reroll. Roll on.")
    cards.afford(turn, principal, "berries", 1, "V6", "for a reroll")
    cards.play(turn, principal, "berries", 1, "V6", "a reroll")
    was = _result(unsettled.dice[-1])
    unsettled.dice[-1] = die = runs.roll_in(turn, run)
    _resolve(turn, principal.who, "reroll", was, die, die)


@move("faceoff NAME", "A cast member with more berries forces a face off, in place of the fallout.", "F1")
def faceoff(turn: Turn) -> None:
    story = story_before_wrap_up(turn)
    if story.face_off:
        raise Refusal("A face off is under way. Enter its dice, the principal's first: `tug 5 3`.")
    unsettled, principal = _reopen(turn, needs_dice=False), the_principal(turn)
    if unsettled.dice and not unsettled.dice[-1].failed:
        raise Refusal("A face off follows only a failed run, and the last die didn't fail. Roll on first.", "F1")
    rival = cards.read_player(turn, "who forces it")
    cards.not_the_principal(turn, rival)
    held = f"{turn.called(rival.who)} holds {counted(rival.berries, 'berry')} and the principal {principal.berries}"
    turn.require(rival.berries > principal.berries, "F1", f"{held}. A face off takes more than he has.")
    turn.maybe_text("how it starts")
    story.face_off = FaceOff(rival.who)
    cards.shed_hardships(principal)
    turn.emit(events.FacedOff(rival.who, principal.who))


def _reopen(turn: Turn, *, needs_dice: bool = True) -> Unsettled:
    """Takes the last die's fallout back, so that what follows is judged without it."""
    unsettled = story_before_wrap_up(turn).unsettled
    if not unsettled:
        raise Refusal("There is no die to change: this must follow the principal's roll. `undo` goes back to it.", "D7")
    if needs_dice and not unsettled.dice:
        raise Refusal("That run was given without dice, so only a face off can follow it. `undo` takes it back.", "D10")
    for fall in reversed(unsettled.fallout):
        holder = turn.state.holder(fall.who)
        message = f"The {NOUNS[fall.field]} that the fallout gave has been traded on. Trade it back, or let it stand."
        assert holder
        turn.require(holder.get(fall.field) >= fall.by, "D7", message)
        turn.count(holder, fall.field, -fall.by, "D7", _TAKEN_BACK)
    unsettled.fallout = []
    return unsettled


def _result(die: Die) -> str:
    return "fails" if die.failed else "earns" if die.earns else "cancelled"


def _resolve(turn: Turn, who: Id, how: str, was: str, die: Die, own: Die | None = None) -> None:
    story = story_before_wrap_up(turn)
    assert story.run and story.unsettled
    turn.maybe_text("how")
    changed = events.Changed(who, how, was, _result(die), own.face if own else 0, own.sides if own else 0)
    turn.emit(changed)
    cause = {"stick": "a stick taken", "reroll": "a reroll"}.get(how, f"a meddle {how}")
    turn.count(story, "progress", die.earns - (was == "earns"), changed.cites(), cause)
    story.named = 0
    if not story.unsettled.dice[-1].failed:
        story.run.open, story.face_off = True, None
    elif not story.face_off:
        runs.fail(turn, story.run)
        _drop_unchanged_fallout(turn)
    cards.shed_hardships(the_principal(turn))


def _drop_unchanged_fallout(turn: Turn) -> None:
    """Drops the events of fallout that was taken back and given again, so that nobody writes its cards twice."""
    moved = [event for event in turn.events if isinstance(event, Counted)]
    for back in (event for event in moved if event.cause == _TAKEN_BACK):
        same = [event for event in moved if event.count == back.count]
        if len(same) == 2 and not sum(event.by for event in same):
            turn.events = [event for event in turn.events if event not in same]
