"""The syndicate on the phones."""

from campaign.document._live import Meter, Option, Options, Result, Side, Stake
from campaign.document.blocks import Block, Details, Items, section
from campaign.prose._live import Live
from campaign.prose.syndicate import _dice, sheets
from rules.base.spans import fill
from rules.base.text import capital, listing
from rules.model.moments import Moment, Record
from rules.model.state import Id, Seat
from rules.syndicate import chances, dice, next_steps, players, probability
from rules.syndicate.angles import ANGLES
from rules.syndicate.game import GAME
from rules.syndicate.moves import runs, wrapup
from rules.syndicate.moves.cameos import named_last, next_die
from rules.syndicate.moves.meddles import may_meddle
from rules.syndicate.state import Cameo, Player, Story, Syndicate

_PIPS = 12
_PRINCIPAL = {"lay": "Take the lay", "screws": "Put the screws on", "pass": "Pass", "wrap": "Wrap up"}
_PRINCIPAL |= {"take stick": "Take a stick", "reroll": "Reroll", "drink": "Drink", "cliche": "Use a cliché"}
_BOSS = {"story": "Name the next job", "boss": "Use his spotlight", "spread": "Spread the odd rap"}
_BOSS |= {"derail": "Derail an angle", "veto": "Veto a cameo"}


class _SyndicateLive(Live[Syndicate]):
    def turn(self, state: Syndicate, record: Record) -> str:
        step, story = self.game.guide.prompt(state, record), state.story
        if step.line == "tug" and story and story.face_off:
            return f"{record.name(story.principal)} faces off with {record.name(story.face_off.who)}."
        if story and story.run and step.line == story.run.angle:
            return f"{record.name(story.principal)} may roll on with his {story.run.angle} run."
        return step.label

    def up(self, state: Syndicate) -> Id:
        if state.boss and (state.spread or (state.spotlight and not state.story)):
            return state.boss.who
        if not state.story:
            return state.turn
        if owed := next_steps.owed(state):
            return owed[0].who
        if state.story.wrap_up:
            stars = wrapup.in_the_spotlight(state)
            return stars[0].who if len(stars) == 1 else state.boss_person
        current = named_last(state.story)
        return current.who if isinstance(current, Cameo) else state.story.principal

    def stake(self, state: Syndicate, record: Record) -> Stake | None:
        if not (story := state.story):
            offer, news = record.text(state.offered), record.text(state.newsflash)
            return Stake("On offer", offer) if offer else Stake("Newsflash", news) if news else None
        deed = {"": "{}'s story", "lay": "{} takes the lay", "mitt": "{} tips his mitt"}.get(story.agenda)
        said = fill(deed or "{} puts the screws on {}", record.name(story.principal), record.name(story.target))
        job = record.text(story.lay) if story.agenda in ("", "lay") else ""
        meters = [_progress(state, story)] if story.agenda and state.principal else []
        return Stake(f"The job · {said}" if job else f"Story {state.stories}", job or said, meters)

    def result(self, moment: Moment, record: Record) -> Result | None:
        if not (roll := _dice.roll_in(record, moment)):
            return None
        note = " · ".join(filter(None, (roll.what, roll.detail)))
        return Result("The last roll", [Side(record.name(roll.who), roll.dice, note=note)], capital(roll.verdict))

    def role(self, state: Syndicate, seat: Seat) -> str:
        return "The boss" if seat.person == state.boss_person else "" if seat.character else "No player just now"

    def options(self, state: Syndicate, seat: Seat, record: Record) -> list[Options]:
        if state.over or not state.boss:
            return []
        lines = [step.line for step in next_steps.now(state, record)]
        open_now = {*lines, *(line.split()[0] for line in lines)}
        if seat.person == state.boss_person:
            options = [Option(label) for line, label in _BOSS.items() if line in open_now]
            options += [Option("Meddle")] if "meddle" in open_now and may_meddle(state, state.boss) else []
            return [Options("What he may do", options)]
        if not (player := state.player(seat.character)):
            return [Options("What you may do", [Option("Take a new player", "He starts with no cards.")])]
        if state.story and player is not state.principal:
            return [Options("What he may do", _in_the_cast(state, player, open_now)), _law(state, player)]
        options = [Option(label) for line, label in _PRINCIPAL.items() if line in open_now]
        if "mitt" in open_now:
            options.append(Option("Tip the mitt", "to take the chair", chances.mitt_chance(state, player)))
        return [_angles(state, player), Options("What he may do", options), _law(state, player)]

    def sheet(self, state: Syndicate, who: Id, record: Record) -> list[Block]:
        holder = state.holder(who)
        promises = [
            (
                f"{'A lie' if each.broken else 'P' + str(each.number)}, with {record.name(sum(each.parties) - who)}",
                record.text(each.text) or "Not written down.",
            )
            for each in state.promises
            if who in each.parties
        ]
        return [
            *section("Promises", [Details(promises)]),
            *section("Hardships", [Items(sheets.hardships(holder, record) if holder else [])]),
            *section("Dope sheet", sheets.dope_sheet(players.dope(state, who))),
        ]


def _progress(state: Syndicate, story: Story) -> Meter:
    pay, made = wrapup.payout(state), max(story.progress, 0)
    if story.agenda == "mitt":
        outcome = "takes the chair" if pay.takes_over else "gets him whacked"
    elif paid := listing(
        f"{n} {card}" for n, card in ((pay.bulge, "bulge"), (pay.wine, "wine"), (pay.rap, "rap")) if n
    ):
        outcome = f"pays {paid}"
    else:
        outcome = "costs a berry" if pay.net < 0 else "pays nothing"
    net = max(pay.net, 0)
    marks = ["on"] * net + ["lost"] * (made - net) if made <= _PIPS else []
    return Meter("Progress", f"net {pay.net + pay.helped}, which {outcome}".replace("-", "−"), marks)


def _die(label: str, sides: int, detail: str) -> Option:
    return Option(f"{label}, d{sides}", detail, float(probability.success(sides)))


def _angles(state: Syndicate, player: Player) -> Options:
    story, options = state.story, list[Option]()
    if story and story.wrap_up:
        return Options("His angles", [])
    run = story.run if story and story.run and story.run.open else None
    if run:
        options.append(_die(f"Roll on: {run.angle}", runs.run_die(state, run), ANGLES[run.angle].fallout))
    left = runs.angles_left(story) if story else list(ANGLES)
    options += [_die(capital(a), dice.trust_die(state, player.who, ANGLES[a].sides), ANGLES[a].fallout) for a in left]
    if (
        left
        and runs.has_specialty(state, player.who)
        and not (story and (story.specialty_spent or (run and run.specialty)))
    ):
        options.append(_die("His specialty", 12, players.sheet_of(state, player.who).specialty))
    note = "Each chance is for one die. Under each angle is what a failure costs him."
    return Options("His angles" if story else "His angles, on his turn", options, note)


def _in_the_cast(state: Syndicate, player: Player, open_now: set[str]) -> list[Option]:
    story, principal, options = state.story, state.principal, list[Option]()
    if not story or not principal or player not in state.cast:
        return []
    if "cameo" in open_now and all(each.open for each in story.cameos if each.who == player.who):
        options.append(_die("Make a cameo", next_die(state, Cameo(player.who, True)), "to help or to hinder"))
    if "meddle" in open_now and may_meddle(state, player):
        options.append(Option("Meddle", "with the last die"))
    if "faceoff" in open_now and player.berries > principal.berries:
        options.append(Option("Force a face off", "on plain dice", 1 - chances.face_off_chance(state, player)))
    if not story.wrap_up or (story.wrap_up.step == "spotlight" and player in wrapup.in_the_spotlight(state)):
        deeds = (("Finish", wrapup.can_finish), ("Finger", wrapup.can_finger))
        options += [
            Option(f"{deed} the principal", "in the spotlight") for deed, can in deeds if can(player, principal)
        ]
    return options + ([Option("Use a cliché", "for presence")] if "cliche" in open_now else [])


def _law(state: Syndicate, player: Player) -> Options:
    risks = [
        Option("Fingered", "by his tails, at the wrap-up", chances.fingered(state, player)),
        Option("Charges stick", "if he is fingered", chances.charged(state, player)),
    ]
    return Options("The law", risks if player.rap else [])


LIVE = _SyndicateLive(GAME)
