"""How a syndicate campaign reads on the page."""

from collections.abc import Hashable, Iterable, Sequence

from campaign.document.blocks import Block, Heading, Page, Para
from campaign.prose._gaps import Gap
from campaign.prose._own_words import quoted, with_quote
from campaign.prose.chronicle import Chronicle
from campaign.prose.syndicate import _printed, headlines, odds, sheets, succession
from campaign.prose.syndicate import story as prose
from campaign.prose.syndicate._gaps import gaps
from campaign.prose.syndicate._outline import Outline
from campaign.prose.syndicate.paragraphs import some
from rules.base.spans import fill, join
from rules.base.text import counted, listing, sentence, signed, spelled
from rules.model.events import Event, Words
from rules.model.moments import Moment, Record
from rules.model.state import Id
from rules.syndicate import dice, events, players
from rules.syndicate.cards import CardHolder
from rules.syndicate.game import GAME
from rules.syndicate.moves import runs
from rules.syndicate.state import CARDS, PILE, Boss, Story, Syndicate


class SyndicateChronicle(Chronicle[Syndicate]):
    _look = "deco"

    def headlines(self, moments: Sequence[Moment], before: Syndicate, after: Syndicate, record: Record) -> list[str]:
        return headlines.headlines(moments, after, record)

    def _opening(self, moments: Sequence[Moment], before: Syndicate, after: Syndicate, record: Record) -> list[Para]:
        return headlines._opening(moments, after, record)

    def _heading(self, number: int, moments: Sequence[Moment], record: Record) -> Heading:
        return Outline(number, moments, record).heading()

    def _gaps(self, moments: Sequence[Moment], record: Record) -> Iterable[Gap]:
        return gaps(moments, record)

    def narrate(self, moments: Sequence[Moment], record: Record) -> list[Block]:
        return prose.narrate(moments, record)

    def _subject(self, event: Event, moment: Moment) -> Hashable:
        return event if isinstance(event, events.Opening | events.Introduced | events.Connected) else None

    def highlight(self, moment: Moment, among: Sequence[Moment], record: Record) -> list[Block]:
        return prose.Narrator(among, record).single(moment)

    def chapter_title(self, number: int, moments: Sequence[Moment], record: Record) -> str:
        return join(": ", filter(None, (f"Story {number}", Outline(number, moments, record).agenda())))

    def standings(self, before: Syndicate, after: Syndicate, words: Words) -> list[Block]:
        if not (boss := after.boss):
            return []
        same = before.boss and before.boss.who == boss.who
        change = boss.wine - before.boss.wine if before.boss and same else 0
        holds = [counted(boss.wine, "wine") + (f" ({signed(change)})" if change else "")]
        holds += [counted(n, noun) for n, noun in ((boss.promises, "open promise"), (boss.lies, "lie")) if n]
        title = "the boss" if same or not before.boss else "the new boss"
        name, person = words.name(boss.who), words.name(after.boss_person)
        said = fill("{} ({}) is {}, with {}.", name, person, title, listing(holds))
        holders = [holder for holder in self.game.holders(after) if after.player(holder.who)]
        table = self.counts_grid(before, after, holders, CARDS, words)
        return [Para(said), table] if holders else [Para(said)]

    def threads(self, state: Syndicate, words: Words) -> list[str]:
        if not state.boss or state.over:
            return []
        found = [_open_story(state.story, words)] if state.story else []
        for deal in state.promises:
            what = "A broken promise" if deal.broken else "A promise"
            terms, connection = words.text(deal.text), "" if deal.broken else words.text(deal.connection)
            said = with_quote(
                fill("{} between {} (P{})", what, events.names_of(words, deal.parties), deal.number), terms
            )
            found.append(said + (fill(" The connection: {}", quoted(connection)) if connection else ""))
        for holder in _holders(state):
            if pile := sheets.held(holder, *PILE):
                texts = join(" ", map(quoted, sheets.hardships(holder, words)))
                waiting = fill("{} has {} waiting", words.name(holder.who), pile)
                found.append(fill("{}: {}", waiting, texts) if texts else waiting + ".")
        found += [
            fill("{} has {} on him.", words.name(each.who), some(each.tails, "tail"))
            for each in state.seated
            if each.tails
        ]
        if not state.story and (lay := words.text(state.offered)):
            found.append(fill("Nobody has taken this job: {}", quoted(lay)))
        found += [fill("{} needs a new player.", words.name(seat.person)) for seat in state.seats if not seat.character]
        found += [fill("{} is away.", words.name(seat.person)) for seat in state.seats if seat.away]
        if state.spotlight and not state.spotlight.who:
            found.append(fill("{} has his spotlight before the next story.", words.name(state.boss.who)))
        if not state.story and (seat := state.seat_of(state.turn)):
            player = fill(", with {}", words.name(seat.character)) if seat.character else ""
            found.append(fill("The next turn is {}'s{}.", words.name(seat.person), player))
        return found

    def kit(self, state: Syndicate, words: Words) -> list[tuple[str, str]]:
        rows = []
        for seat in state.seats:
            if not (holder := state.holder(seat.character)):
                rows.append((words.name(seat.person), "A new player's dope sheet, and no cards."))
                continue
            parts = [sheets.hand(holder) or "No cards"]
            parts += [f"{pile} face up" for pile in [sheets.held(holder, *PILE)] if pile]
            parts += filter(None, [sheets.held(holder, "presence", "tails"), _dice(state, holder)])
            who = words.name(holder.who)
            if isinstance(holder, Boss):
                who += ", the boss"
            if seat.away:
                who += ", away"
            rows.append((fill("{} ({})", words.name(seat.person), who), sentence("; ".join(parts))))
        return rows

    def status(self, state: Syndicate, who: Id) -> str:
        if holder := state.holder(who):
            return "boss" if isinstance(holder, Boss) else "playing"
        fate = next((each.fate for each in state.gone if each.who == who), "")
        return {"whacked": "dead", "jailed": "jailed"}.get(fate, "free")

    def sheet(self, who: Id, record: Record) -> list[Block]:
        return sheets.sheet(who, record)

    def _printed_sheet(self, who: Id, record: Record) -> list[Block]:
        holder = record.state.holder(who)
        return _printed.sheet(holder, _dice(record.state, holder), record)

    def pages(self, record: Record, *names: str) -> list[Page]:
        makers = {"bosses": succession.bosses, "stories": succession.stories}
        return [makers[name](record) for name in names or makers]

    def odds(self, state: Syndicate, words: Words) -> list[Block]:
        return odds.page(state, words)

    def charts(self, record: Record, first: int) -> list[Block]:
        return succession.charts(record, first)

    def spares(self, state: Syndicate) -> list[Page]:
        fresh = [dope for dope in players.unused(state) if not players.figure_of(state, dope)]
        return [Page(dope.name, "free", sheets.dope_sheet(dope)) for dope in fresh]


def _holders(state: Syndicate) -> list[CardHolder]:
    return [holder for seat in state.seats if (holder := state.holder(seat.character))]


def _open_story(story: Story, words: Words) -> str:
    name = words.name(story.principal)
    if not story.agenda:
        return fill("{}'s story is open, and he has yet to pick an agenda.", name)
    work = {"lay": "job", "screws": fill("move on {}", words.name(story.target)), "mitt": "mitt"}[story.agenda]
    left = "its wrap-up to finish" if story.wrap_up else f"{spelled(len(runs.angles_left(story)), 'angle')} left"
    return fill("{}'s {} is still open, with {} and {}.", name, work, counted(story.progress, "progress"), left)


def _dice(state: Syndicate, holder: CardHolder) -> str:
    who = holder.who
    sizes = {dice.trust_die(state, who, 6)}
    if not isinstance(holder, Boss):
        sizes |= {dice.trust_die(state, who, 8), dice.finger_die(state, who)}
        sizes |= {12} if runs.has_specialty(state, who) else set()
    elif state.options.get("showboating") == "on":
        sizes.add(dice.trust_die(state, who, 8))
    if dice.gets_advantage(state, who):
        sizes.add(dice.advantage_die(state, who))
    return ", ".join(f"d{size}" for size in sorted(sizes))


CHRONICLE = SyndicateChronicle(GAME)
