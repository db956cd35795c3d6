"""What can happen now, likeliest first."""

from rules.engine.moves import Step
from rules.model.moments import Words
from rules.parse import names
from rules.war.lookups import candidates, lately_gone, word_for
from rules.war.moves import buying, clock, endgame, fates
from rules.war.moves.setup import FEWEST, MOST, PAPERS, SETTING
from rules.war.state import War
from rules.war.wording import hand_holder

USUAL_SCENES = 3  # after so many, the endgame is as likely as another


def now(state: War, words: Words) -> list[Step]:
    if len(state.seats) < FEWEST and not state.play:
        return [Step("seat", "seat someone", "U1")]
    if state.over:
        steps = [Step("resume", "resume")]
    elif not state.play:
        steps = _between(state, words)
    else:
        steps = (
            _endgame(state, words) if state.endgame else _conflict(state, words) if state.conflict else _scene(state)
        )
        steps += _in_any_mission(state, words)
    steps += [Step("note:", "note"), Step("secret:", "secret")]
    if state.in_session:
        return [*steps, Step("end session", "end session")]
    return [Step("session", "open a session"), *steps]


def _between(state: War, words: Words) -> list[Step]:
    people = names.people(state)
    steps = (
        [Step("clock 0", "start the dial anew", "K1"), Step("end campaign", "end the campaign")]
        if clock.is_full(state)
        else []
    )
    fresh = [owed.person for owed in state.owed[-len(people) :] if owed.mission == state.mission]
    steps += [Step(f"story {word_for(who, people)}", f"{words.name(who)}'s Story", "Q7") for who in fresh]
    steps += _replacements(state, words)
    if not state.empty_seats:
        steps.append(Step("mission", "next Mission" if state.mission else "first Mission", "N1"))
    steps += _memorials(state, words)
    serving = names.characters(state)
    for part, label in PAPERS.items():
        if blank := next((t.who for t in state.serving if not getattr(state.service(t.who), part)), 0):
            steps.append(Step(f"{part} {word_for(blank, serving)}", f"{words.name(blank)}'s {label}", "U3"))
    steps += [Step(f"{part}:", f"the {part}", "U2") for part in SETTING if not getattr(state, part)]
    if not state.troopers and not state.mission and len(state.seats) < MOST:
        steps.append(Step("seat", "seat someone", "U1"))
    if state.owed and not fresh:
        steps.append(Step("story", "an owed Story", "Q7"))
    return [*steps, Step("rumour", "Rumour", "U5"), Step("draw", "draw for a Rumour", "U5")]


def _replacements(state: War, words: Words) -> list[Step]:
    return [
        Step(f"trooper {word_for(who, names.people(state))}", f"a Trooper for {words.name(who)}", "U3")
        for who in state.empty_seats
    ]


def _memorials(state: War, words: Words) -> list[Step]:
    gone = lately_gone(state)
    steps = []
    for service in map(state.service, gone):
        if service.fate == "died" and not service.epitaph:
            word = word_for(service.who, candidates(state, fates.remembered(state)))
            steps.append(Step(f"epitaph {word}", f"{words.name(service.who)}'s epitaph", "Q5*"))
        if service.end and not service.end.cause:
            word = word_for(service.who, candidates(state, gone))
            how = "died" if service.fate == "died" else "got out"
            steps.append(Step(f"cause {word}", f"how {words.name(service.who)} {how}", "Q5*"))
    return steps


def _scene(state: War) -> list[Step]:
    scene = state.scene
    frame, end = Step("scene", "next scene", "N3"), Step("endgame", "endgame", "Q0")
    if not scene:
        return [frame, Step("element", "Mission Element", "N2"), Step("goal", "goal", "N3")]
    if scene.winner:
        falling = Step("falling:", "falling action", "N3")
        return [falling, end, frame] if scene.number >= USUAL_SCENES else [frame, falling]
    steps = [Step("goal", "goal", "N3"), Step("rising:", "rising action", "N3")]
    if state.present:
        steps.append(Step("go", "a Go", "G1"))
    return steps


def _conflict(state: War, words: Words) -> list[Step]:
    results = [Step("won", "won", "G1"), Step("lost", "lost", "G1")]
    if state.waiting == "tiebreak":
        return [Step("tiebreak", "break the tie", "G10"), *results]
    steps = [*results] if state.waiting else []
    if state.go and state.waiting and not state.go.reading:
        steps.append(Step("tiebreak", "break the tie", "G10"))
    among = names.characters(state)
    steps += [Step(f"go {word_for(each.who, among)}", f"{words.name(each.who)}'s Go", "G1") for each in state.to_go]
    if not state._follows("tokens"):
        steps += [
            Step("set squad tokens +1", "token to the squad", "G11"),
            Step("set foe tokens +1", "token to the Foe", "G11"),
        ]
    return steps + _buying(state)


def _endgame(state: War, words: Words) -> list[Step]:
    among = endgame.who_may_show(state)
    steps = [
        Step(f"hand {word_for(who, among)}", f"{hand_holder(state, who, words.name)}'s hand", "Q0")
        for who in state.hands_owed
    ]
    steps += _advised(state, words) + _memorials(state, words)
    if not (state._follows("order") and state.hands_owed and buying.hands_are_down(state)):
        steps.append(Step("cleanup", "cleanup", "Q6"))
    if state.answers:
        steps.append(Step("hand", "enter a hand again", "Q0"))
    return steps


def _advised(state: War, words: Words) -> list[Step]:
    """By the book, the table records each answer itself. Citations come first, since only serving men get them."""
    steps, among = [], names.characters(state)
    for answer in sorted(state.answers, key=lambda answer: answer.question != "distinguished"):
        verb, label = {"lives": ("dies", "dies"), "home": ("home", "goes home")}.get(
            answer.question, ("distinguished", "is cited")
        )
        for who in answer.chosen if answer.advice else ():
            cited = any(each.mission == state.mission for each in state.service(who).citations)
            if state.trooper(who) and not (verb == "distinguished" and cited):
                steps.append(Step(f"{verb} {word_for(who, among)}", f"{words.name(who)} {label}", "Q5"))
    return steps


def _buying(state: War) -> list[Step]:
    can_buy = any(buying.can_buy(state, each) for each in state.present)
    return [Step("buy", "buy a Memory or card", "N4")] if can_buy else []


def _in_any_mission(state: War, words: Words) -> list[Step]:
    steps = [] if state.conflict else _buying(state)
    steps += _replacements(state, words)
    if not state.house or state._off:  # the table moves its own chips
        if (go := state.go) and state.trooper(go.who) and not state._follows("strain"):
            line = f"set {word_for(go.who, names.characters(state))} {go.strain} +1"
            steps.append(Step(line, f"{go.strain.capitalize()} chip for {words.name(go.who)}", "P1"))
        steps.append(Step("set", "move a count", "P1"))
    if state.serving:
        steps += [Step("distinguished", "cite", "Q2"), Step("dies", "dies", "Q5"), Step("home", "goes home", "Q5")]
    if not state.endgame:
        scene = state.scene
        if scene:
            steps.append(Step("element", "Mission Element", "N2"))
        offered = scene and scene.winner and scene.number >= USUAL_SCENES
        if not offered and (not scene or bool(scene.winner)):
            steps.append(Step("endgame", "endgame", "Q0"))
        steps.append(Step("alarm", "alarm", "K2"))
    if state.conflict:
        steps.append(Step("conflict", "end the conflict", "G11*"))
    return steps
