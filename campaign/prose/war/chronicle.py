"""The war on the page: recaps, sheets, and what is left open."""

from collections.abc import Hashable, Iterable, Sequence

from msgspec import structs

from campaign.document.blocks import Block, Details, Grid, Heading, Page, Para
from campaign.prose._gaps import Gap
from campaign.prose.chronicle import Chronicle
from campaign.prose.war import _printed, charts, fates, odds, sheets
from campaign.prose.war._gaps import gaps
from campaign.prose.war.mission import MissionNarrator
from campaign.prose.war.paragraphs import mission_name, stands
from rules.base.spans import fill
from rules.base.text import counted, listing, signed
from rules.model.events import Event, Words
from rules.model.moments import Moment, Record
from rules.model.state import Id
from rules.war.events.fates import AnswersWithdrawn, Cited, Departed
from rules.war.events.scenes import ElementStated, MissionBegun
from rules.war.events.table import SettingWritten
from rules.war.game import GAME
from rules.war.moves import clock, endgame, scenes
from rules.war.state import STRAINS, Foe, Squad, Trooper, War
from rules.war.wording import hand_holder, names_of


class WarChronicle(Chronicle[War]):
    _look = "regimental"

    def headlines(self, moments: Sequence[Moment], before: War, after: War, record: Record) -> list[str]:
        return fates.headlines(moments, after, record)

    def _opening(self, moments: Sequence[Moment], before: War, after: War, record: Record) -> list[Para]:
        return fates._opening(moments, after, record)

    def _heading(self, number: int, moments: Sequence[Moment], record: Record) -> Heading:
        return fates._heading(number, moments, record)

    def _gaps(self, moments: Sequence[Moment], record: Record) -> Iterable[Gap]:
        return gaps(moments, record)

    def narrate(self, moments: Sequence[Moment], record: Record) -> list[Block]:
        return MissionNarrator(moments, record).tell()

    def _subject(self, event: Event, moment: Moment) -> Hashable:
        if isinstance(event, ElementStated):  # one that changes in a later scene is part of the story
            return ElementStated, event.number, moment.chapter, moment.scene
        return event if isinstance(event, SettingWritten) else None

    def _in_place_of(self, earlier: Moment, later: Moment) -> Moment:
        """An Element is news only if the one that it replaces was."""
        first = earlier.first(ElementStated)
        events = tuple(first if first and isinstance(each, ElementStated) else each for each in later.events)
        return structs.replace(later, events=events)

    def in_dossier(self, event: Event, moment: Moment, state: War) -> bool:
        if isinstance(event, Departed | Cited) and event.how == "cards":
            return stands(moment, state)
        return not isinstance(event, AnswersWithdrawn | MissionBegun)

    def highlight(self, moment: Moment, among: Sequence[Moment], record: Record) -> list[Block]:
        return MissionNarrator(among, record).single(moment)

    def chapter_title(self, number: int, moments: Sequence[Moment], record: Record) -> str:
        return mission_name(number, record, ": ")

    def standings(self, before: War, after: War, words: Words) -> list[Block]:
        def moved(was: int, now: int) -> str:
            return f" ({signed(now - was)})" if now != was else ""

        troopers = [holder for holder in self.game.holders(after) if holder.who]
        table: list[Grid] = [self.counts_grid(before, after, troopers, (*STRAINS, "mettle"), words)] if troopers else []
        filled = after.clock.filled
        rows = [
            ("Blood", f"{after.squad.blood}{moved(before.squad.blood, after.squad.blood)}"),
            ("Blood Clock", f"{filled} of {clock.segments(after)}{moved(before.clock.filled, filled)}"),
        ]
        return [*table, Details(rows)] if after.seats else []

    def threads(self, state: War, words: Words) -> list[str]:
        if state.over:
            return []
        found = [self._unfinished(state, words)] if state.play else []
        if clock.is_full(state):
            found.append("The Blood Clock is full: end the campaign, or start the dial anew.")
        elif state.clock.filled == clock.segments(state) - 1:
            found.append(f"One more {clock._filler(state)} fills the Blood Clock.")
        if empty := state.empty_seats:
            found.append(names_of(words, empty) + f" {'each need' if len(empty) > 1 else 'needs'} a new Trooper.")
        dead = (service for service in map(state.service, state.gone[-6:]) if service.fate == "died")
        if unsung := [service.who for service in dead if not service.epitaph]:
            found.append(fill("No epitaph has been written for {}.", names_of(words, unsung, "or")))
        if away := [seat.person for seat in state.seats if seat.away]:
            found.append(names_of(words, away) + (" are away." if len(away) > 1 else " is away."))
        found += sheets.owed_stories(state, words)
        rumours = (state.rumours[number - 1] for number in state.unused[-3:])
        return found + [
            fill("Still going round (R{}): “{}”", r.number, text) for r in rumours if (text := words.text(r.text))
        ]

    def _unfinished(self, state: War, words: Words) -> str:
        mission = f"Mission {state.mission}"
        if state.endgame:
            owed = listing(hand_holder(state, who, words.name) for who in state.hands_owed)
            awaited = "a hand from " + owed if owed else "cleanup"
            return fill("{} is in its endgame, waiting for {}.", mission, awaited)
        if state.scene and state.conflict:
            goal = words.text(state.scene.goal)
            return f"{mission} stopped in the middle of a conflict" + (fill(": “{}”", goal) if goal else ".")
        return f"{mission} is still under way" + (f", in scene {state.scene.number}." if state.scene else ".")

    def kit(self, state: War, words: Words) -> list[tuple[str, str]]:
        if not state.foe.person:
            return []
        ours, theirs = (state.squad.red, state.foe.red) if state.conflict else scenes.red_dice_dealt(state)
        foe = ["two White Dice", *self._box(state, state.foe, theirs), *self._hand(state, state.foe.person)]
        rows = [(fill("{}, the Foe", words.name(state.foe.person)), listing(foe))]
        for seat in (seat for seat in state.seats if seat.person != state.foe.person):
            trooper, name = state.trooper(seat.character), words.name(seat.person)
            if trooper:
                label = fill("{}, as {} (away)" if seat.away else "{}, as {}", name, words.name(trooper.who))
                rows.append((label, self._trooper_kit(state, trooper)))
            else:
                rows.append((name, f"two White Dice, the {state.colour(seat.person)} chips and a blank sheet"))
        middle = ["the Death Die", *([counted(state.middle, "token")] if state.middle else []), "the deck"]
        squad = self._box(state, state.squad, ours) + ([f"{state.squad.blood} Blood"] if state.squad.blood else [])
        if squad:
            rows.append(("The squad", listing(squad)))
        return [*rows, ("In the middle", listing(middle))]

    def _box(self, state: War, side: Squad | Foe, red: int) -> list[str]:
        red = red if state._follows("dealing") else side.red
        dealt = " (dealt afresh)" if state.mission and red != side.red else ""
        if state._follows("dealing") and not state.conflict and any(seat.away for seat in state.seats):
            dealt = " (dealt for those who are here)"
        dice = [counted(red, "Red Die") + dealt] if red else []
        return [*dice, counted(side.tokens, "token")] if side.tokens else dice

    def _hand(self, state: War, who: Id) -> list[str]:
        return [f"a hand of {endgame.hand_size(state, who)}"] if state.play and state._follows("hands") else []

    def _trooper_kit(self, state: War, trooper: Trooper) -> str:
        stacks = listing(f"{held} {strain.capitalize()}" for strain in STRAINS if (held := trooper.get(strain)))
        chips = f"the {state.colour(trooper.who)} chips ({stacks or 'none stacked'})"
        memories = [counted(trooper.memories, "Memory")] if trooper.memories else []
        return listing(["two White Dice", chips, *memories, *self._hand(state, trooper.who)])

    def status(self, state: War, who: Id) -> str:
        if state.trooper(who):
            return "away" if state.is_away(who) else "serving"
        fate = state.service(who).fate
        return "dead" if fate == "died" else fate or "elsewhere"

    def sheet(self, who: Id, record: Record) -> list[Block]:
        return sheets.trooper_sheet(who, record)

    def _printed_sheet(self, who: Id, record: Record) -> list[Block]:
        return _printed.trooper_sheet(who, record)

    def _table_sheets(self, record: Record) -> list[Page]:
        return [_printed.war_sheet(record)]

    def pages(self, record: Record, *names: str) -> list[Page]:
        makers = {"roll": (sheets.honour_roll, sheets.war_sheet), "stories": (sheets.stories,)}
        return [make(record) for name in names for make in makers[name]]

    def odds(self, state: War, words: Words) -> list[Block]:
        return [] if state.endgame or not state.troopers else odds.page(state)

    def charts(self, record: Record, first: int) -> list[Block]:
        return charts.charts(record, first)


CHRONICLE = WarChronicle(GAME)
