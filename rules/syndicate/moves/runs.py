"""Trust runs: working an angle, and its fallout."""

import re

from rules.base.refusal import Choice, Want
from rules.base.text import listing, stem
from rules.engine.moves import Moves
from rules.model.events import Counted
from rules.syndicate import cards, dice, events, players
from rules.syndicate.angles import ANGLES
from rules.syndicate.cards import Turn, the_boss, the_principal, the_story
from rules.syndicate.moves.story import story_ready_for_dice
from rules.syndicate.state import Die, Fall, Run, Story, Syndicate, Unsettled

move = Moves("Trust runs", live=True)
_REST_OF_NAME = {  # as the book has them
    "inside": "jobs",
    "political": "wheels",
    "outside": "jobs",
    "calling": "cards",
    "streets": "taking it to the streets",
}


def _declare(angle: str) -> None:
    @move(
        f"{angle} [specialty] [DICE | +N [failed]]",
        f"A d{ANGLES[angle].sides} run. On a failure the principal {ANGLES[angle].fallout}.",
        "D1",
    )
    def work(turn: Turn) -> None:
        story = story_ready_for_dice(turn)
        if not (story.run and story.run.open and story.run.angle == angle):
            use_up(turn, angle)
            story.run = Run(angle)
        _pass_rest_of_name(turn, angle)
        if not dice._named_sides(turn):
            turn.args.unglue(r"([a-z]+)(\+?\d.*)")
        if turn.args.maybe({"specialty": "a d12 for the whole run, once a story"}):
            _declare_specialty(turn, story.run)
        elif dice._named_sides(turn) == 12 and run_die(turn.state, story.run) != 12:
            turn.args.said.append("specialty")
            _declare_specialty(turn, story.run)
        dice._pass_named_die(turn, story.principal, run_die(turn.state, story.run))
        carry_on(turn, story.run)


for _angle in ANGLES:
    _declare(_angle)


def _pass_rest_of_name(turn: Turn, angle: str) -> None:
    for phrase in (_REST_OF_NAME.get(angle, ""), "angle", "run"):
        wanted = [stem(word) for word in phrase.split()]
        if [stem(word.raw) for word in turn.args.words[: len(wanted)]] == wanted:
            del turn.args.words[: len(wanted)]


def _read_angle(turn: Turn) -> str:
    words = turn.args.words
    if [stem(word.raw) for word in words[:4]] == ["taking", "it", "to", "the"]:
        del words[:4]
    angle = turn.args.keyword("an angle", list(ANGLES))
    _pass_rest_of_name(turn, angle)
    return angle


def angles_left(story: Story) -> list[str]:
    return [angle for angle in ANGLES if angle not in story.used]


def use_up(turn: Turn, angle: str, *, ends_cameos: bool = True) -> None:
    """Spends an angle, which ends the run before it."""
    story = the_story(turn)
    under_way = story.run if story.run and story.run.angle == angle and story.run.open else None
    if not under_way or under_way.begun:
        left = angles_left(story)
        way = f"Still open: {listing(left)}." if left else "None is left, so `wrap`."
        cause = "already has a die" if under_way else "is used up for this story"
        turn.require(angle not in story.used, "D1", f"The {angle} angle {cause}. {way}")
        story.used.append(angle)
        for cameo in story.cameos if ends_cameos else ():
            cameo.open = False
    if story.run:
        story.run.open = False


def run_die(state: Syndicate, run: Run) -> int:
    assert state.story
    if run.advantage:
        return dice.advantage_die(state, state.story.principal)
    return 12 if run.specialty else dice.trust_die(state, state.story.principal, ANGLES[run.angle].sides)


def has_specialty(state: Syndicate, who: int) -> bool:
    return state.role(who) not in (players.JOE, players.EYE_GLASS)


def _declare_specialty(turn: Turn, run: Run) -> None:
    if run.specialty:
        return
    story = the_story(turn)
    name = turn.called(story.principal)
    turn.require(
        has_specialty(turn.state, story.principal), "K6", f"{name} has no specialty. Roll the angle's own die."
    )
    turn.require(not story.specialty_spent, "D2", f"{name} has used his specialty in this story. Roll the angle's die.")
    turn.require(not run.begun, "D2*", "A specialty is declared before a run's first die. Save it for the next angle.")
    run.specialty = True


def carry_on(turn: Turn, run: Run) -> None:
    """Reads a run's dice, or its result."""
    story, principal, start = the_story(turn), the_principal(turn), len(turn.events)
    story.named, daring = 0, story.daring
    given, failed, rolled = None, False, list[Die]()
    if re.match(r"\+[0-9]", turn.args.peek()):
        given, failed = _result_by_hand(turn, run)
    while given is None and turn.args.more():
        if failed:
            raise dice.one_too_many(turn, rolled[-1].total, "run", "D1")
        rolled.append(roll_in(turn, run))
        failed = rolled[-1].failed
    if given is None and not failed:
        turn.args.offer(dice.want(turn, principal.who, run_die(turn.state, run)))
        if not rolled:
            turn.args.offer(Want("a result", lambda: [Choice(f"+{n}", "progress, without dice") for n in range(7)]))
    if rolled or given is not None:
        run.begun = True
        story.specialty_spent |= run.specialty
        story.unsettled = Unsettled(rolled) if rolled or failed else None
    turn.maybe_text("what he does")
    faces, totals, sides = (tuple(getattr(die, part) for die in rolled) for part in ("face", "total", "sides"))
    ran = events.Ran(
        principal.who, run.angle, faces, totals, sides, run.specialty, story.daring > daring, given, failed
    )
    turn.events.insert(start, ran)
    turn.count(story, "progress", given or sum(die.earns for die in rolled), "D1", f"the {run.angle} angle")
    if failed:
        fail(turn, run)


def roll_in(turn: Turn, run: Run) -> Die:
    def keep_advantage() -> None:
        run.advantage = turn.option("advantage") == "run"

    return dice.roll(turn, the_principal(turn), run_die(turn.state, run), keep_advantage)


def _result_by_hand(turn: Turn, run: Run) -> tuple[int, bool]:
    turn.args.unglue(r"(\+\d+)([a-z]+)")
    given = turn.args.number("the progress made")
    turn.args.said[-1] = f"+{given}"
    run.open = False
    return given, bool(turn.args.maybe({"failed": "the run ended in its fallout"}))


def fail(turn: Turn, run: Run) -> None:
    """Ends a run with its fallout, noting each count that moves so that it can be taken back."""
    story, principal, start = the_story(turn), the_principal(turn), len(turn.events)
    run.open = False
    cause = f"fallout from the {run.angle} angle"
    if run.angle in ("inside", "political"):
        card = "bulge" if run.angle == "inside" else "rap"
        if not principal.get(card):
            turn.remind(f"He has no {card} to play, so the fallout lapses.", "C5")
        cards.play(turn, principal, card, 1, "D1", cause)
    if run.angle == "highbinders":
        turn.count(principal, "presence", -principal.presence, "D1", cause)
    if run.angle in ("highbinders", "outside", "streets"):
        turn.count(principal, "tails", 1, "D1", cause)
    if run.angle in ("calling", "streets"):
        cards.earn(turn, principal, "rap", 1, "D1", cause)
    if run.angle == "streets":
        cards.trash(turn, the_boss(turn), "wine", 1, "D1", cause)
    assert story.unsettled
    story.unsettled.fallout = [Fall(e.who, e.field, e.by) for e in turn.events[start:] if isinstance(e, Counted)]


@move("close ANGLE", "With sweet-berries: uses up a fresh angle to turn a bulge into a berry.", "V6")
def close(turn: Turn) -> None:
    story_ready_for_dice(turn)
    principal = the_principal(turn)
    turn.require(turn.option("sweet-berries") == "on", "V6", "Closing an angle needs `rule sweet-berries on`.")
    cards.afford(turn, principal, "bulge", 1, "V6", "to turn into a berry")
    angle = _read_angle(turn)
    use_up(turn, angle, ends_cameos=False)
    turn.emit(events.Closed(principal.who, angle))
    cards.trash(turn, principal, "bulge", 1, "V6", "turned into a berry")
    cards.earn(turn, principal, "berries", 1, "V6", f"closing the {angle} angle")


@move(
    "derail ANGLE setup [averted] | meet berry|progress | heels", "The boss derails an angle that has no die yet.", "E1"
)
def derail(turn: Turn) -> None:
    story, principal, boss = story_ready_for_dice(turn), the_principal(turn), the_boss(turn)
    cards.must_be_here(turn, boss.who)
    if story.agenda == "mitt":
        turn.require(len(story.derailed) < 3, "E4", "The boss has had his three derails against this mitt. Play on.")
        cards.afford(turn, boss, "wine", 2, "E4", "to derail a mitt")
    angle = _read_angle(turn)
    turn.require(angle not in story.derailed, "E1*", f"The {angle} angle has been derailed once. Pick another.")
    declared = bool(story.run and story.run.angle == angle and story.run.specialty and not story.run.begun)
    use_up(turn, angle)
    story.derailed.append(angle)
    ways = {
        "setup": "he plays a berry",
        "meet": "he takes a berry or a progress",
        "heels": "he trashes a rap and a berry",
    }
    how = turn.args.keyword("a kind of derail", ways)
    how = (how == "setup" and turn.args.maybe({"averted": "someone owns up, and a promise is struck"})) or how
    turn.emit(events.Derailed(boss.who, principal.who, angle, how))
    if story.agenda == "mitt":
        cards.play(turn, boss, "wine", 2, "E4", "derailing a mitt")
    if how == "averted":
        story.run, story.named = Run(angle, specialty=declared), 0
    elif how == "setup":
        cards.play(turn, principal, "berries", 1, "E1", "a setup")
    elif how == "heels":
        turn.require(
            principal.rap, "E3", f"{turn.called(principal.who)} holds no rap to cool his heels for. Try a setup."
        )
        for field in ("rap", "berries"):
            cards.trash(turn, principal, field, 1, "E3", "cooling his heels")
    elif turn.args.keyword("what he takes", ["berry", "progress"]) == "berry":
        cards.earn(turn, principal, "berries", 1, "E2", "meeting the boss")
    else:
        turn.count(story, "progress", 1, "E2", "meeting the boss")
    turn.maybe_text("what happens")
