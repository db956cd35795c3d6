"""The endgame: taking the hands, and acting on the three answers."""

from msgspec import structs

from rules.base.refusal import Refusal
from rules.base.text import counted
from rules.engine.moves import Moves
from rules.model.state import Id, replaced
from rules.parse.names import Candidate
from rules.war import cards, questions
from rules.war.events.fates import Answered, AnswersWithdrawn, EndgameBegun, HandShown, StoodDown
from rules.war.lookups import Turn, candidates, must_be_here, the_mission, word_for
from rules.war.moves import clock, fates, scenes
from rules.war.records import Fate, Service
from rules.war.state import HAND, Answer, Endgame, Hand, War
from rules.war.wording import hand_holder

move = Moves("The endgame", live=True)

_AGAIN = "a hand entered again"


@move("endgame", "Starts the endgame, once no conflict is open.", "Q0", aliases=("eg",))
def endgame(turn: Turn) -> None:
    if the_mission(turn).endgame:
        raise Refusal("The endgame has begun already. `hand NAME CARDS` takes each hand, and `cleanup` ends it.")
    _begin(turn)


def _begin(turn: Turn) -> Endgame:
    state, play = turn.state, the_mission(turn)
    scenes.close_conflict(turn, "the endgame")
    play.endgame = Endgame([trooper.who for trooper in state.serving])
    state.go, state.alarm = None, ""
    turn.emit(EndgameBegun())
    return play.endgame


def who_may_show(state: War) -> list[Candidate]:
    """Everyone who can show a hand. The Foe is listed under the id of the person who plays it."""
    taken = state.endgame.taken if state.endgame else []
    troopers = candidates(state, [each.who for each in (*taken, *state.serving)])
    return [*troopers, Candidate(state.foe.person, ("foe", state.called(state.foe.person)))]


def hand_size(state: War, who: Id) -> int:
    """Three cards, and those that he bought or the Foe banked."""
    trooper = fates.counts_of(state, who)
    return HAND + (trooper.cards if trooper else state.foe.banked)


@move("hand NAME|foe CARDS", "One hand. The last answers the Big Three Questions, and any can be entered again.", "Q0")
def hand(turn: Turn) -> None:
    state, ending = turn.state, the_mission(turn).endgame
    turn.require(ending, "Q0", "Hands are shown in the endgame. `endgame` starts it.")
    ending = ending or _begin(turn)
    who = _read_holder(turn)
    is_foe = who == state.foe.person
    shown = _read_cards(turn, ending, who)
    turn.emit(HandShown(0 if is_foe else who, shown))
    if state._follows("hands") and len(shown) != hand_size(state, who):
        turn.remind(f"That is {counted(len(shown), 'card')}, where {hand_size(state, who)} were expected.", "Q0*")
    if is_foe:
        ending.foe = shown
    elif any(each.who != who and _ally(state, each.who) == _ally(state, who) for each in ending.taken):
        return turn.remind("He replaces a man whom these cards took, so his hand changes no answer.", "Q0*")
    else:
        must_be_here(turn, who)
        ending.hands = [*(each for each in ending.hands if each.who != who), Hand(who, shown)]
    return _answer_again(turn, ending) if state.answers else None


def _ally(state: War, who: Id) -> Id:
    return state.figure(who).person


def _read_holder(turn: Turn) -> Id:
    """A line that goes straight to the cards is for the next hand owed."""
    state, args, among = turn.state, turn.args, who_may_show(turn.state)
    if cards.parse(args.peek()) and not args.names_someone(among) and state.hands_owed:
        args.said.append(word_for(state.hands_owed[0], among))
        return state.hands_owed[0]
    return args.name("a Trooper or the Foe", among)


def _read_cards(turn: Turn, ending: Endgame, who: Id) -> cards.Cards:
    held = {card: each.who for each in (*ending.hands, Hand(turn.state.foe.person, ending.foe)) for card in each.cards}
    held = {card: holder for card, holder in held.items() if holder != who}
    turn.args.need(cards.want("the cards", held))
    shown = cards.read(turn.args)
    if twice := next((card for card in shown if card in held), ""):
        whose = hand_holder(turn.state, held[twice], turn.called)
        raise Refusal(
            f"{cards.shown([twice])} is already in {whose}'s hand. If that one is wrong, enter it again first."
        )
    turn.args.offer(cards.want("another card", {*held, *shown}))
    return shown


def answer_if_due(turn: Turn) -> None:
    state = turn.state
    if state.endgame and not state.answers and not state.hands_owed:
        _answer(turn, state.endgame)


def _answer(turn: Turn, ending: Endgame) -> None:
    state = turn.state
    seats = {seat.character: at for at, seat in enumerate(state.seats)}
    hands = sorted(ending.hands, key=lambda each: seats.get(each.who, len(seats)))
    strain = {trooper.who: trooper.strain for trooper in state.troopers}
    lives = questions.who_lives(hands, ending.foe, strain, turn.option("deaths") == "all")
    cited = questions.who_distinguishes_himself(hands, ending.foe)
    out = questions.who_gets_out([each for each in hands if each.who not in lives.chosen], ending.foe)
    switches = {"lives": lives, "citations": cited, "home": out}
    state.answers = tuple(
        structs.replace(answer, advice=not state._follows(switch), off=state._off)
        for switch, answer in switches.items()
    )
    state.revise_mission(answered=turn.context.number)
    for answer in state.answers:
        turn.emit(Answered(answer))
        for who in () if answer.advice else answer.chosen:
            if answer.question == "distinguished":
                fates.cite(turn, who, "cards")
            else:
                _take(turn, ending, answer, who)


def _take(turn: Turn, ending: Endgame, answer: Answer, who: Id) -> None:
    trooper = turn.state.trooper(who)
    assert trooper
    his = next(each.cards for each in answer.shown if each.who == who)
    there = tuple(each.who for each in turn.state.answers[0].shown)
    fate = "died" if answer.question == "lives" else "home"
    fates.depart(turn, trooper, Fate(fate, "cards", present=there, cards=his, against=answer.foe))
    ending.taken.append(trooper)


def _answer_again(turn: Turn, ending: Endgame) -> None:
    """Undoes the answers and works them out again. A fate that doesn't change keeps the text written for it."""
    state = turn.state
    applied = [answer for answer in state.answers if not answer.advice]
    before = {who: state.service(who) for answer in applied for who in answer.chosen}
    waited = [each.who for each in ending.reserves]
    turn.emit(AnswersWithdrawn(tuple(before)))
    for who in (who for answer in applied if answer.question == "distinguished" for who in answer.chosen):
        _uncite(turn, who)
    _bring_back(turn, ending)
    _answer(turn, ending)
    for service in before.values():
        _keep_words(state, service)
    for trooper in list(ending.reserves):
        seat = state.seat_of(_ally(state, trooper.who))
        if seat and not seat.character and seat.person != state.foe.person:
            ending.reserves.remove(trooper)
            state.troopers.append(trooper)
            seat.character = trooper.who
        elif trooper.who not in waited:
            turn.emit(StoodDown(trooper.who))
    for trooper in [each for each in state.troopers if not state.seat_of(each.who)]:
        fates.post_away(turn, trooper)


def _by_cards(state: War, service: Service) -> int | None:
    """The position of this endgame's citation in a Trooper's list of citations."""
    found = (at for at, each in enumerate(service.citations) if (each.mission, each.how) == (state.mission, "cards"))
    return next(found, None)


def _uncite(turn: Turn, who: Id) -> None:
    state, service = turn.state, turn.state.service(who)
    at = _by_cards(state, service)
    state.revise_service(who, citations=tuple(each for n, each in enumerate(service.citations) if n != at))
    if (trooper := fates.counts_of(state, who)) and "earned-mettle" not in state.answers[0].off:
        turn.count(trooper, "mettle", -1, "Q0*", _AGAIN)


def _bring_back(turn: Turn, ending: Endgame) -> None:
    state = turn.state
    for trooper in ending.taken:
        died = state.service(trooper.who).fate == "died"
        if died and "earned-blood" not in state.answers[0].off:
            turn.count(state.squad, "blood", -1, "Q0*", _AGAIN)
        if died or clock._fills(state) == "departures":
            clock.empty_segment(turn, trooper.who, _AGAIN)
        state.revise_service(trooper.who, end=None, epitaph=0)
        state.gone = tuple(who for who in state.gone if who != trooper.who)
        state.troopers.append(trooper)
        seat = state.seat_of(_ally(state, trooper.who))
        if seat and seat.person != state.foe.person:
            if replacement := state.trooper(seat.character):
                state.troopers.remove(replacement)
                ending.reserves.append(replacement)
            seat.character = trooper.who
    ending.taken = []


def _keep_words(state: War, before: Service) -> None:
    now = state.service(before.who)
    if before.end and now.end and before.fate == now.fate:
        state.revise_service(now.who, epitaph=before.epitaph, end=structs.replace(now.end, cause=before.end.cause))
    was, at = _by_cards(state, before), _by_cards(state, now)
    if was is not None and at is not None:
        state.revise_service(now.who, citations=replaced(now.citations, at, deed=before.citations[was].deed))
