"""Setting up the table, and replacing those who have left play."""

from msgspec import structs

from rules.base.refusal import Refusal, Want
from rules.base.text import key
from rules.common.people import move_seat, seat_for
from rules.engine.moves import Moves
from rules.model.state import Id, Seat
from rules.parse import names
from rules.parse.names import Candidate
from rules.syndicate import cards, events, players
from rules.syndicate.cards import Turn, the_boss
from rules.syndicate.state import Boss, Dope, Gone, Player, Reign

move = Moves("The table")


@move(
    "seat PERSON PLAYER [boss] [after PERSON]",
    "Seats a person, at the start or late, or gives them their next player.",
    "T1",
)
def seat(turn: Turn) -> None:
    state = turn.state
    place = seat_for(turn)
    if place.character and state.sessions:
        raise Refusal(
            f"{turn.called(place.person)} is still playing {turn.called(place.character)}. Name someone else."
        )
    was_boss = place.character and place.person == state.boss_person
    state.players = [player for player in state.players if player.who != place.character]
    place.character = 0
    released = _take_player(turn, place)
    marked = False
    while word := turn.args.maybe(["boss", "after"]):
        marked |= word == "boss"
        if word == "after":
            move_seat(turn, place)
    if marked and state.sessions and state.boss:
        raise Refusal(f"{turn.called(state.boss.who)} is the boss. It takes a mitt, or `leave PERSON to NAME`.")
    state.players.append(Player(place.character))
    if marked or was_boss or not state.boss:
        make_boss(turn, place.character)
    turn.emit(events.Joined(place.character, place.person, the_boss(turn).who == place.character, released))
    people = {key(turn.called(each.person)) for each in state.seats if each is not place}
    playing = {key(turn.called(each.character)) for each in state.seats if each is not place and each.character}
    if key(turn.called(place.character)) in people or key(turn.called(place.person)) in playing:
        turn.remind("A person and a player now share a name, so lines will need the other name of each.")


@move("crown NAME", "Before the first session: makes someone already seated the boss.", "T1")
def crown(turn: Turn) -> None:
    if turn.state.sessions:
        raise Refusal("Play has begun, so the chair takes a mitt, or `leave PERSON to NAME`.")
    who = cards.read_holder(turn, "someone at the table").who
    make_boss(turn, who)
    turn.emit(events.Joined(who, turn.state.figure(who).person, boss=True))


def make_boss(turn: Turn, who: Id) -> None:
    state = turn.state
    if state.boss and state.seat_of(state.boss.who):
        state.players.append(Player(state.boss.who))
    state.players = [player for player in state.players if player.who != who]
    state.boss = structs.replace(state.boss or Boss(), who=who)
    state.reigns = (*(reign for reign in state.reigns if reign.fell), Reign(who, "founded"))


def _take_player(turn: Turn, place: Seat) -> bool:
    state = turn.state
    sheet = _read_sheet(turn)
    who = players.figure_of(state, sheet)
    if taken := state.seat_of(who):
        raise Refusal(f"{turn.called(taken.person)} is playing {turn.called(who)}. Pick a free player.")
    gone = next((each for each in state.gone if each.who == who), None)
    if gone:
        free = players.free_sheets(state)
        due = 0 if free else players.next_released(state)
        release = f"Take {turn.called(due)}, the longest held, or write" if due else "Write"
        way = f"Pick a free player, such as {free[0].name}." if free else f"{release} your own with `player`."
        turn.require(due == who, "T6", f"{turn.called(who)} has been {gone.fate}. {way}")
        if state.story and state.story.principal == who:
            raise Refusal(f"{turn.called(who)}'s own story is still wrapping up. Finish it first.", "T6")
        state.gone = tuple(each for each in state.gone if each is not gone)
    if who:
        state.revise(who, person=place.person)
    place.character = who or turn.new_character(sheet.name, place.person, sheet.name)
    return bool(gone and gone.fate == "jailed")


def _read_sheet(turn: Turn) -> Dope:
    state, sheets = turn.state, players.sheets(turn.state)
    among = [Candidate(at, (sheet.name,)) for at, sheet in enumerate(sheets)]
    if not turn.args.more():
        prisoner = players.next_released(state)
        free = players.free_sheets(state) or ([players.sheet_of(state, prisoner)] if prisoner else [])
        words = [names.address(among[sheets.index(sheet)], among) for sheet in free]
        turn.args.need(Want("a player", lambda: list(map(players.as_choice, players.as_known(state, free), words))))
    return sheets[turn.args.name("a known player", among)]


@move("player NAME TASTE: specialty", "Adds the table's own player to the known ones.", "T6*", shelved=True)
def player(turn: Turn) -> None:
    name = turn.args.new_name("the player's name")
    if any(key(sheet.name) == key(name) for sheet in players.sheets(turn.state)):
        raise Refusal(f"There is already a player called {name}. Pick another name.")
    taste = turn.args.keyword("a taste", [*players.TASTES, "unknown"])
    specialty = names.checked(turn.words_after_colon("his specialty"))
    turn.state.own_players += (Dope(name, "", taste, specialty),)
    turn.emit(events.Invented(name))


@move("coin KEY[: text]", "Adds the table's own cliché.", "A5", aliases=("new-cliche",), shelved=True)
def coin(turn: Turn) -> None:
    cliche = turn.args.new_name("one word for the cliché")
    if " " in cliche or key(cliche) in map(key, players.cliches(turn.state)):
        raise Refusal(f"A new cliché needs one word that no other has, and {cliche} won't do. Pick another.")
    turn.state.own_cliches += (cliche,)
    turn.maybe_text("what it is")
    turn.emit(events.ClicheAdded(cliche))


@move("city: text", "Where and when the campaign is set.", aside=True)
def city(turn: Turn) -> None:
    turn.state.city = turn.text("the city")
    turn.emit(events.Opening("city"))


@move("newsflash: text", "How business stands, in the boss's words.", aside=True)
def newsflash(turn: Turn) -> None:
    turn.state.newsflash = turn.text("the newsflash")
    turn.emit(events.Opening("newsflash"))


@move("intro NAME: text", "A player introduces himself.", aside=True)
def intro(turn: Turn) -> None:
    who = cards.read_holder(turn).who
    turn.text("his introduction")
    turn.emit(events.Introduced(who))


@move("past PLAYER whacked|jailed [boss][: how]", "Records a player or boss who fell on paper, oldest first.")
def past(turn: Turn) -> None:
    state, sheet = turn.state, _read_sheet(turn)
    who: Id = players.figure_of(state, sheet) or turn.new_character(sheet.name, 0, sheet.name)
    if state.seat_of(who) or any(each.who == who for each in state.gone):
        raise Refusal(f"{sheet.name} is in play or on record already. Name a free player.")
    fate = turn.args.keyword("his fate", ["whacked", "jailed"])
    if turn.args.maybe(["boss"]):
        at = sum(reign.rose == "paper" for reign in state.reigns)
        state.reigns = (*state.reigns[:at], Reign(who, "paper", fell=fate), *state.reigns[at:])
    turn.maybe_text("how")
    at = sum(each.cause == "paper" for each in state.gone)
    state.gone = (*state.gone[:at], Gone(who, fate, "paper", entry=turn.context.number), *state.gone[at:])
    turn.emit(events.Recalled())
    turn.emit(events.Fell(who, fate, "paper"))


def deal_opening_wine(turn: Turn) -> None:
    state = turn.state
    if len(state.sessions) > 1:
        return
    boss, others = the_boss(turn), len(state.seats) - 1
    turn.require(others >= 2, "T1*", f"A table needs three people, and this has {others + 1}. `seat` adds one.")
    trashed = 1 + (others // 3 if turn.option("prune") == "on" else 0)
    state.opening_wine = max(others - trashed, 0)
    if not state.on_paper:
        turn.emit(events.Dealt(boss.who, trashed))
        turn.count(boss, "wine", state.opening_wine, "T2", "the opening wine")
