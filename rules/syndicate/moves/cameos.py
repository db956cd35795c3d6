"""Cameos, Ice's press, the veto, and dice that carry on whatever was named last."""

from rules.base.refusal import Refusal
from rules.base.text import counted
from rules.engine.moves import Moves
from rules.syndicate import cards, dice, events, players
from rules.syndicate.cards import CardHolder, Turn, the_boss, the_principal, the_story
from rules.syndicate.moves import runs
from rules.syndicate.moves.story import story_ready_for_dice
from rules.syndicate.state import Boss, Cameo, Die, Player, Run, Story, Syndicate

move = Moves("Cameos", live=True)


@move("cameo NAME for|against [DICE]", "A cast member earns a berry and makes a d8 run, once a story.", "D8")
def cameo(turn: Turn) -> None:
    story, guest = story_ready_for_dice(turn), cards.read_holder(turn, "who appears")
    cards.not_the_principal(turn, guest)
    current = _under_way(turn, guest)
    if isinstance(guest, Boss) and not current:
        berries = the_principal(turn).berries
        turn.require(turn.option("showboating") == "on", "V7", "The boss makes cameos only with `rule showboating on`.")
        held = f"The boss holds {guest.wine} wine and the principal {counted(berries, 'berry')}"
        turn.require(guest.wine > berries, "V7", f"{held}. To showboat he needs more.")
    turn.args.unglue(r"([a-z]+)(\d.*)")
    helps = turn.args.keyword("a side", ["for", "against"]) == "for"
    if current and current.helps != helps:
        side = "for" if current.helps else "against"
        turn.require(False, "D8", f"{turn.called(guest.who)}'s cameo is {side} the principal, and can't change sides.")
        current.helps = helps
    _carry_on(turn, guest, current or _enter(turn, story, guest, Cameo(guest.who, helps)), again=bool(current))


@move("press NAME [DICE | refuses]", "Ice, as principal, presses a player whose taste is jack.", "K4")
def press(turn: Turn) -> None:
    story, state = story_ready_for_dice(turn), turn.state
    turn.require(state.role(story.principal) == players.ICE, "K4", "Only Ice can press, and only as the principal.")
    guest = cards.read_player(turn, "who is pressed")
    cards.not_the_principal(turn, guest)
    taste = players.sheet_of(state, guest.who).taste
    turn.require(taste == "jack", "K4", f"{turn.called(guest.who)}'s taste is {taste}. Ice can press only for jack.")
    current = _under_way(turn, guest)
    if current and not current.pressed:
        raise Refusal(f"{turn.called(guest.who)} is making a cameo of his own. Carry it on with `cameo`.", "K4*")
    if not current and turn.args.maybe({"refuses": "he earns a rap"}):
        story.cameos.append(Cameo(guest.who, True, open=False, pressed=True))
        turn.maybe_text("how")
        turn.emit(events.Balked(guest.who, story.principal))
        cards.earn(turn, guest, "rap", 1, "K4", "refusing to be pressed")
    else:
        pressed = current or _enter(turn, story, guest, Cameo(guest.who, True, pressed=True))
        _carry_on(turn, guest, pressed, again=bool(current))


@move("veto NAME", "The boss stops a cameo before its first die.", "D9")
def veto(turn: Turn) -> None:
    story, boss = story_ready_for_dice(turn), the_boss(turn)
    cards.must_be_here(turn, boss.who)
    guest = cards.read_player(turn, "whose cameo it is")
    name, current = turn.called(guest.who), _open_cameo(story, guest.who)
    if not current:
        raise Refusal(f"{name} has no cameo open. Declare it without dice first: `cameo NAME for`.")
    turn.require(not current.pressed, "K4*", "A pressed cameo can't be vetoed. Let him roll.")
    turn.require(not current.begun, "D9*", f"{name} has rolled, and a veto comes before the first die.")
    held = f"The boss holds {boss.wine} wine and {name} {guest.bulge} bulge"
    turn.require(boss.wine > guest.bulge, "D9", f"{held}. A veto takes more wine.")
    current.open = False
    turn.maybe_text("why")
    turn.emit(events.Vetoed(boss.who, guest.who))
    cards.trash(turn, guest, cards.received_as(turn.state, guest, "berries"), 1, "D9*", "a vetoed cameo")


@move("roll DICE", "Carries on the run or cameo named last. The bare dice do the same.", "D1")
def roll(turn: Turn) -> None:
    story = story_ready_for_dice(turn)
    current = named_last(story)
    if not current:
        raise Refusal("No run or cameo is open for these dice. Name an angle first, such as `inside 6`.", "D1")
    roller = turn.state.holder(story.named or story.principal)
    assert roller
    turn.args.need(dice.want(turn, roller.who, next_die(turn.state, current)))
    if isinstance(current, Run):
        runs.carry_on(turn, current)
    else:
        _carry_on(turn, roller, current, again=True)


def named_last(story: Story) -> Run | Cameo | None:
    current = _open_cameo(story, story.named) if story.named else story.run
    return current if current and current.open else None


def next_die(state: Syndicate, current: Run | Cameo) -> int:
    if isinstance(current, Run):
        return runs.run_die(state, current)
    return dice.advantage_die(state, current.who) if current.advantage else dice.trust_die(state, current.who, 8)


def _open_cameo(story: Story, who: int) -> Cameo | None:
    return next((each for each in story.cameos if each.who == who and each.open), None)


def _under_way(turn: Turn, guest: CardHolder) -> Cameo | None:
    story = the_story(turn)
    current = _open_cameo(story, guest.who)
    spent = not current and any(each.who == guest.who for each in story.cameos)
    turn.require(not spent, "D8", f"{turn.called(guest.who)} has had his cameo in this story. Name someone else.")
    return current


def _enter(turn: Turn, story: Story, guest: CardHolder, cameo: Cameo) -> Cameo:
    story.cameos.append(cameo)
    if isinstance(guest, Player):
        cards.earn(turn, guest, "berries", 1, "D8", "a cameo")
    return cameo


def _carry_on(turn: Turn, guest: CardHolder, cameo: Cameo, *, again: bool) -> None:
    def keep_advantage() -> None:
        cameo.advantage = turn.option("advantage") == "run"

    story, rolled = the_story(turn), list[Die]()
    story.named = guest.who
    while turn.args.more():
        if not cameo.open:
            raise dice.one_too_many(turn, rolled[-1].face, "cameo", "D8")
        rolled.append(dice.roll(turn, guest, next_die(turn.state, cameo), keep_advantage))
        cameo.begun, cameo.open = True, not rolled[-1].failed
    if cameo.open:
        turn.args.offer(dice.want(turn, guest.who, next_die(turn.state, cameo)))
    turn.maybe_text("what he does")
    faces, sides = tuple(die.face for die in rolled), tuple(die.sides for die in rolled)
    turn.emit(events.Appeared(guest.who, cameo.helps, faces, sides, cameo.pressed, again and bool(faces)))
    made = sum(die.earns for die in rolled)
    turn.count(
        story, "progress", made if cameo.helps else -made, "D8", f"a cameo {'for' if cameo.helps else 'against'}"
    )
    if not cameo.open and isinstance(guest, Player):
        cards.earn(turn, guest, "rap", 1, "D8", "a failed cameo", story.principal)
