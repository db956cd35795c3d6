"""The wrap-up: its steps in order, stopping wherever the table owes a choice or some dice."""

from typing import NamedTuple

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import counted, listing
from rules.engine.moves import Moves
from rules.syndicate import cards, dice, events
from rules.syndicate.cards import FIELDS, PLAYERS_CARDS, Turn, the_boss, the_principal, the_story
from rules.syndicate.moves import fates, laps
from rules.syndicate.moves.story import mitt_toll, story_ready_for_dice
from rules.syndicate.players import EYE_GLASS
from rules.syndicate.state import Player, Syndicate, WrapUp

move = Moves("The wrap-up", live=True)
MITT = 5


class Payout(NamedTuple):
    net: int
    helped: int  # what the boss's pile adds to a mitt
    bulge: int
    wine: int
    rap: int
    takes_over: bool


def payout(state: Syndicate) -> Payout:
    """What the story would pay if it ended now."""
    story, boss, principal = state.story, state.boss, state.principal
    assert story and boss
    net = story.progress - (principal.sticks + principal.stones if principal else story.pile_left)
    earned, lay, mitt = max(net, 0), story.agenda == "lay", story.agenda == "mitt"
    helped = boss.sticks + boss.stones if mitt and state.options.get("boss-hardships") != "ignore" else 0
    return Payout(
        net,
        helped,
        bulge=earned // 3 if lay and principal else 0,
        wine=earned // 2 if lay else 0,
        rap=earned // 3 if state.player(story.target) else 0,
        takes_over=mitt and bool(principal) and not story.beaten and net + helped >= MITT,
    )


def in_the_spotlight(state: Syndicate) -> list[Player]:
    most = max((player.presence for player in state.present), default=0)
    return [player for player in state.present if most and player.presence == most]


def can_finish(player: Player, principal: Player) -> bool:
    return player.bulge > principal.bulge + principal.berries


def can_finger(player: Player, principal: Player) -> bool:
    return bool(principal.rap) and not player.rap


@move("wrap", "Starts the wrap-up. The app asks for what it needs, and does the rest.", "W1")
def wrap(turn: Turn) -> None:
    story_ready_for_dice(turn)
    begin(turn)


def begin(turn: Turn) -> None:
    story = the_story(turn)
    story.wrap_up, story.run, story.cameos = WrapUp(), None, []
    turn.emit(events.WrappedUp())


def advance(turn: Turn) -> None:
    state = turn.state
    while state.story and (wrap_up := state.story.wrap_up) and not state.spread:
        principal = state.principal
        match wrap_up.step:
            case "spotlight":
                if in_the_spotlight(state):
                    return
                if any(player.presence for player in state.players):
                    turn.remind("Nobody who is here has presence, so there is no spotlight.", "W1")
                wrap_up.step = "tails"
            case "tails":
                tailed = (player for player in state.present if player.tails and player.rap)
                wrap_up.tailed = [player.who for player in tailed if player.who not in wrap_up.fingered]
                wrap_up.step = "tests"
            case "tests":
                if _tests_owed(turn, wrap_up):
                    return
                wrap_up.step = "pay"
            case "pay":
                _pay(turn)
                wrap_up.step = "exposed"
            case _:
                if (
                    wrap_up.step == "exposed"
                    and turn.option("ugly-face") == "on"
                    and principal
                    and mitt_toll(principal)
                ):
                    return
                laps.end_story(turn)


def _tests_owed(turn: Turn, wrap_up: WrapUp) -> bool:
    for owing, test in ((wrap_up.tailed, "tails"), (wrap_up.fingered, "charges")):
        for who in list(owing):
            player = turn.state.player(who)
            if player and not player.rap:
                turn.emit(events.Tested(who, test))
            if not player or not player.rap or (test == "tails" and not player.tails):
                owing.remove(who)
    if wrap_up.tailed or wrap_up.fingered:
        return True
    for player in turn.state.present:
        turn.count(
            player, "tails", -player.tails, "W3", "cleared at the wrap-up", "" if player.rap else "no rap to test"
        )
    return False


def _pay(turn: Turn) -> None:
    state, story, boss = turn.state, the_story(turn), the_boss(turn)
    principal, pay = state.principal, payout(state)
    turn.emit(
        events.Settled(
            story.principal, story.agenda, story.progress, story.progress - pay.net, pay.net, pay.helped, pay.bulge,
            pay.wine, pay.rap, story.target,
        )
    )  # fmt: skip
    cause = f"net {pay.net} on the {story.agenda}"
    if principal:
        cards.empty_pile(turn, principal, "W4", "counted against his progress")
        cards.trash(turn, principal, "berries", pay.net < 0, "W4", "a net below zero")
        cards.earn(turn, principal, "bulge", pay.bulge, "W5", cause)
        state.earner, state.earned = principal.who, pay.bulge
    cards.earn(turn, boss, "wine", pay.wine, "W5", cause, story.principal)
    state.lap_wine += pay.wine
    if target := state.player(story.target):
        cards.earn(turn, target, "rap", pay.rap, "W5", cause, story.principal)
    if story.agenda == "mitt":
        cards.empty_pile(turn, boss, "W7*", "the end of a mitt")
        if principal and pay.takes_over:
            fates.succeed(turn, principal, "mitt")
        elif principal:
            fates.fall(turn, principal, "whacked", "mitt", boss.who)


def _at(turn: Turn, step: str, what: str) -> WrapUp:
    wrap_up = the_story(turn).wrap_up
    if not wrap_up:
        raise Refusal(f"The wrap-up comes before {what}. `wrap` starts it.")
    if turn.state.spread:
        raise Refusal("The boss must place the odd rap first: `spread NAME`.", "V5")
    if wrap_up.step != step:
        waiting = {"spotlight": "the spotlight", "tests": "tails and charges"}.get(wrap_up.step, "the Ugly Face dice")
        raise Refusal(f"The wrap-up is waiting for {waiting}, not for {what}. Enter that first.")
    return wrap_up


@move(
    "spotlight NAME finish whacked|jailed|protected | finger | drink | pat CARD | pass",
    "What the player with the most presence does with it.",
    "W1",
)
def spotlight(turn: Turn) -> None:
    wrap_up, principal = _at(turn, "spotlight", "the spotlight"), the_principal(turn)
    star, stars = cards.read_player(turn, "who has the spotlight"), in_the_spotlight(turn.state)
    most = f"{listing((turn.called(player.who) for player in stars), 'or')}, with {stars[0].presence}"
    turn.require(star in stars, "W1", f"The spotlight goes to the most presence: {most}.")
    deeds = {"finish": "whack or jail him", "finger": "he faces charges", "drink": "earn a berry"}
    deeds = {"pat": "take a card"} if star is principal else deeds
    deed = turn.args.keyword("a use of the spotlight", deeds | {"pass": "do nothing"})
    name, him = turn.called(star.who), turn.called(principal.who)
    fate = ""
    if deed == "finish":
        held = f"{name} holds {star.bulge} bulge, and {him} {principal.bulge + principal.berries} bulge and berries"
        turn.require(can_finish(star, principal), "W1", f"{held}. To finish him takes more.")
        fate = turn.args.keyword("the fate that the boss picks", ["whacked", "jailed", "protected"])
    turn.emit(events.Spotlit(star.who, principal.who, fate if fate == "protected" else deed))
    if fate:
        _finish(turn, star, principal, fate)
    elif deed == "finger":
        held = f"{name} holds {star.rap} rap and {him} {principal.rap}"
        turn.require(can_finger(star, principal), "W1", f"{held}. To finger him, only {him} may hold any.")
        _finger(turn, wrap_up, principal)
    elif deed == "drink":
        held = f"{name} holds {counted(star.berries, 'berry')} and {him} {principal.berries}"
        turn.require(star.berries < principal.berries, "W1", f"{held}. To drink with him takes fewer.")
        cards.earn(turn, star, "berries", 1, "W1", "drinking with the principal")
    elif deed == "pat":
        cards.earn(turn, star, FIELDS[turn.args.keyword("a card", PLAYERS_CARDS)], 1, "W1", "a pat on the back")
    turn.maybe_text("what happens")
    wrap_up.step = "tails"


def _finish(turn: Turn, star: Player, principal: Player, fate: str) -> None:
    if fate == "protected":
        cards.afford(turn, the_boss(turn), "wine", 1, "W1", "to protect him", "Pick whacked or jailed.")
        cards.trash(turn, the_boss(turn), "wine", 1, "W1", "protecting the principal")
        return
    if turn.option("bloodthirst") == "on":
        taken = -turn.count(principal, "bulge", -1, "V4", "taken by the man who finished him")
        turn.count(star, "bulge", taken, "V4", "taken from the man he finished")
    fates.fall(turn, principal, fate, "finished", star.who)


def _finger(turn: Turn, wrap_up: WrapUp, player: Player) -> None:
    if turn.state.role(player.who) == EYE_GLASS:
        fates.fall(turn, player, "whacked", "fingered")
    else:
        wrap_up.fingered.append(player.who)


@move("tails NAME DICE", "A die for each tail. Any 1 and he is fingered.", "W2")
def tails(turn: Turn) -> None:
    wrap_up = _at(turn, "tests", "tails")
    player = _owing(turn, wrap_up.tailed, "tails")
    caught = _test(turn, player, "tails", player.tails, dice.finger_die(turn.state, player.who))
    if turn.state.is_away(player.who):  # an absent player's tails wait, but these have been tested
        turn.count(player, "tails", -player.tails, "W3", "cleared at the wrap-up")
    if caught:
        _finger(turn, wrap_up, player)


@move("charges NAME DICE", "A die for each rap of a fingered player. Any 1 and he is jailed.", "W3")
def charges(turn: Turn) -> None:
    player = _owing(turn, _at(turn, "tests", "charges").fingered, "charges")
    if _test(turn, player, "charges", player.rap, dice.finger_die(turn.state, player.who)):
        fates.fall(turn, player, "jailed", "charges")


@move(
    "exposed DICE", "With ugly-face: a d6 for each rap beyond the principal's berries. Any 1 and he is whacked.", "V2"
)
def exposed(turn: Turn) -> None:
    wrap_up, principal = _at(turn, "exposed", "the Ugly Face dice"), the_principal(turn)
    if _test(turn, principal, "exposed", mitt_toll(principal), 6):
        fates.fall(turn, principal, "whacked", "exposed")
    wrap_up.step = "end"


def _owing(turn: Turn, owing: list[int], test: str) -> Player:
    player = cards.read_player(turn, f"who rolls for {test}")
    if player.who not in owing:
        who = f"{listing(map(turn.called, owing))} must roll." if owing else "Nobody does."
        raise Refusal(f"{turn.called(player.who)} owes no dice for {test}. {who}", "W2" if test == "tails" else "W3")
    owing.remove(player.who)
    return player


def _test(turn: Turn, player: Player, test: str, owed: int, sides: int) -> bool:
    if owed > 1 and len(turn.args.words) == 1 and len(turn.args.peek()) == owed:
        turn.args.unglue("([1-9])" * owed)  # the count is known, so `12` can only be a 1 and a 2
    faces = [dice.read_face(turn, player.who, sides)]
    while turn.args.more() or len(faces) < min(owed, limits.DICE):
        if not turn.args.more():
            turn.args.need(
                dice.want(turn, player.who, sides, extras=False)._replace(
                    prompt=f"die {len(faces) + 1} of his {owed}d{sides}"
                )
            )
        faces.append(dice.read_face(turn, player.who, sides))
    tested = events.Tested(player.who, test, tuple(faces), sides)
    message = f"{turn.called(player.who)} rolls {owed}d{sides} here, and that is {counted(len(faces), 'die')}."
    turn.require(len(faces) <= owed, tested.cites(), message)
    turn.emit(tested)
    return tested.caught
