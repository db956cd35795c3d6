"""The war on the phones."""

from campaign.document._live import Card, Meter, Option, Options, Result, Side, Stake, pips
from campaign.document.blocks import Block, Heading, section
from campaign.prose._live import Live
from campaign.prose.war import _dice, sheets
from rules.base.text import capital, counted, listing, percent
from rules.engine.game import Holder
from rules.model.moments import Moment, Record
from rules.model.state import Id, Seat
from rules.war import cards, chances, probability, wording
from rules.war.events.scenes import GoContinued, Went
from rules.war.game import GAME
from rules.war.matches import ally_wild
from rules.war.moves import buying, clock, endgame
from rules.war.state import FOE, STRAINS, TROOPERS, Trooper, War


class _WarLive(Live[War]):
    def turn(self, state: War, record: Record) -> str:
        if state.conflict and state.to_go and not state.waiting:
            return f"{'' if state.conflict.gone else 'All declare. '}{record.name(state.to_go[0].who)}'s Go"
        step = self.game.guide.prompt(state, record)
        if step.line == "cleanup":
            return "The hands are down. It is time for epitaphs and Stories."
        return "The war is over." if state.over else step.label

    def up(self, state: War) -> Id:
        if state.conflict and state.go and state.waiting:
            return state.go.who
        return next(iter([each.who for each in state.to_go] if state.conflict else state.hands_owed), 0)

    def stake(self, state: War, record: Record) -> Stake | None:
        if not state.play:
            return None
        mission, scene = f"Mission {state.mission}", state.scene
        title = record.text(state.missions[-1].title)
        if state.endgame or not scene:
            return Stake(f"{mission} · the endgame" if state.endgame else mission, title)
        where, text = f"{mission} · scene {scene.number}", record.text(scene.goal) or record.text(scene.frame) or title
        if not scene.conflict:
            return Stake(where + {TROOPERS: " · won", FOE: " · lost"}.get(scene.winner, ""), text)
        ours, theirs = state.squad.tokens, state.foe.tokens
        marks = ["on"] * ours + ["off"] * state.middle + ["theirs"] * theirs
        tokens = Meter("Conflict Tokens", f"squad {ours}, Foe {theirs}", marks)
        return Stake(f"The goal · Moment {scene.conflict.moment}", text, [tokens])

    def result(self, moment: Moment, record: Record) -> Result | None:
        state: War = record.state
        if state.endgame:
            return _hands(state, record)
        went = moment.first(Went) or moment.first(GoContinued)
        if not went or not (both := _dice.rolls(go := went.go)):
            return None
        sides = [
            Side(name, _dice.thrown(roll), note=_dice.match(go, roll), won=go.winner == side)
            for name, roll, side in zip((record.name(go.who), "The Foe"), both, (TROOPERS, FOE), strict=True)
        ]
        title = "The tie-break" if go.tiebreaks else f"The last Go, for {capital(go.strain)}"
        return Result(title, sides, wording.verdict(go, record))

    def holder_of(self, state: War, seat: Seat) -> Holder | None:
        if seat.person == state.foe.person:
            return next(each for each in self.game.holders(state) if each.counts is state.foe)
        return super().holder_of(state, seat)

    def shared(self, state: War) -> list[Holder]:
        return [each for each in self.game.holders(state) if each.counts is state.squad and state.seats]

    def role(self, state: War, seat: Seat) -> str:
        return "The Foe" if seat.person == state.foe.person else "" if seat.character else "No Trooper just now"

    def meters(self, state: War) -> list[Meter]:
        filled, size = state.clock.filled, clock.segments(state)
        return [Meter("Blood Clock", f"{filled} of {size}", pips(filled, size))]

    def alarm(self, state: War) -> str:
        return state.alarm if state.in_session and not state.endgame else ""

    def options(self, state: War, seat: Seat, record: Record) -> list[Options]:
        if state.over:
            return []
        if seat.person == state.foe.person:
            return _for_the_foe(state, record)
        if not (trooper := state.trooper(seat.character)):
            return [Options("What you may do", [Option("Bring in a new Trooper", "Tell the GM his name.")])]
        return [*_go(state, trooper, record), Options("He may also", _besides(state, trooper))]

    def sheet(self, state: War, who: Id, record: Record) -> list[Block]:
        """His Memories come before his papers, since they bear on the next Go."""
        blocks = sheets.trooper_sheet(who, record)
        at = next((at for at, block in enumerate(blocks) if isinstance(block, Heading)), len(blocks))
        return [*blocks[at:], *section("His sheet", blocks[:at])]


def _hands(state: War, record: Record) -> Result | None:
    assert state.endgame
    held = [(record.name(hand.who), hand.cards) for hand in state.endgame.hands] + [("The Foe", state.endgame.foe)]
    sides = [
        Side(name, cards=[Card(cards.shown([card]), cards.spoken(card), cards.is_red(card)) for card in hand])
        for name, hand in held
        if hand
    ]
    verdict = " ".join(wording.outcome(answer, record) for answer in state.answers)
    return Result("The hands", sides, verdict) if sides else None


def _go(state: War, trooper: Trooper, record: Record) -> list[Options]:
    if state.endgame:
        return []
    ours, theirs = (1 + red for red in chances.red_allowed(state))
    allowed = f"He may take {chances.dice_allowed(state, trooper, record)}."
    if not state.house or theirs > probability.MOST_DICE:
        return [Options("His next Go", [Option("Roll", allowed)])]
    options = []
    for dice in range(1, min(ours + 2, probability.MOST_DICE) + 1):
        recalled = percent(float(probability.win(dice, theirs, ally_wild(True, False))))
        detail = f"{recalled} with a Memory" if state.ready(trooper) else ""
        options.append(Option(counted(dice, "die"), detail, float(probability.win(dice, theirs))))
    note = f"{allowed} These are his chances by our house rules, against the Foe's {counted(theirs, 'die')}."
    return [Options("His next Go", options, note)]


def _besides(state: War, trooper: Trooper) -> list[Option]:
    options = _showing(state, trooper.who)
    if state.play and buying.can_buy(state, trooper):
        price = trooper.boxes[0] if trooper.boxes and state._follows("boxes") else 0
        strains = listing((capital(strain) for strain in STRAINS if trooper.get(strain) >= price), "or")
        options.append(Option("Buy a Memory or a card", f"for {price} {strains}" if price else ""))
    if state.conflict and trooper.mettle_left:
        options.append(Option("Lend his Mettle to another's Go", f"{trooper.mettle_left} left in this Mission"))
    return options


def _showing(state: War, who: Id) -> list[Option]:
    if who not in state.hands_owed:
        return []
    return [Option("Show a hand", counted(endgame.hand_size(state, who), "card") if state._follows("hands") else "")]


def _for_the_foe(state: War, record: Record) -> list[Options]:
    ours, theirs = (1 + red for red in chances.red_allowed(state))
    if state.conflict and state.to_go and state.house and max(ours, theirs) <= probability.MOST_DICE:
        dice = [Option(counted(n, "die"), "", 1 - float(probability.win(ours, n))) for n in range(1, theirs + 1)]
        note = f"These are your chances by our house rules, if he rolls {counted(ours, 'die')} with no Memory."
        return [Options(f"Against {record.name(state.to_go[0].who)}", dice, note)]
    if state.endgame or state.conflict:
        return [Options("What you may do", _showing(state, state.foe.person))]
    return [Options("What you may do", [Option("Frame a scene" if state.play else "Begin the next Mission")])]


LIVE = _WarLive(GAME)
