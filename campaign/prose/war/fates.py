"""Arrivals, deaths, citations and homecomings, as prose, and the headings and headlines that they make."""

from collections.abc import Sequence

from campaign.document.blocks import Heading, Para
from campaign.prose._own_words import with_quote
from campaign.prose._writer import headline, margin, numbers
from campaign.prose.war.paragraphs import Phrasing, ordinal, stands
from rules.base.spans import fill, one_line
from rules.base.text import capital, counted, listing, spelled
from rules.model.moments import Moment, Record, happenings
from rules.model.state import Id
from rules.war import cards
from rules.war.events.fates import Cited, Departed
from rules.war.events.scenes import ConflictEnded, MissionBegun, MissionEnded
from rules.war.events.table import Enlisted
from rules.war.moves import clock
from rules.war.state import TROOPERS, War

_SHORT = 20  # words, in a goal that the opening quotes
_Fate = tuple[Moment, Departed | Cited]


def arrival(event: Enlisted, voice: Phrasing, *others: Enlisted) -> str:
    men = listing(fill("{} ({})", voice.full(each.who), voice.record.name(each.other)) for each in (event, *others))
    return fill("{} joined the squad.", men)


def declared(event: Departed | Cited, voice: Phrasing, *others: Id) -> str:
    """`others` met the same fate."""
    if event.how == "paper":
        done = {"cited": "been cited", "died": "died", "home": "gone home"}[_kind(event)]
        when = f"in Mission {event.mission}" if event.mission else "before this record began"
        return voice.full(event.who) + f" had {done} {when}."
    men = listing(map(voice._short if isinstance(event, Cited) else voice.full, (event.who, *others)))
    done = {"cited": "were cited" if others else "was cited", "died": "died", "home": "went home"}[_kind(event)]
    return fill("{} {}.", men, done)


def _kind(event: Departed | Cited) -> str:
    return "cited" if isinstance(event, Cited) else event.fate


def _fates(moments: Sequence[Moment], state: War, kind: str) -> list[_Fate]:
    """Those of one kind that were played here, and never taken back."""
    found: list[_Fate] = [*happenings(moments, Departed), *happenings(moments, Cited)]
    found = [(moment, each) for moment, each in found if _kind(each) == kind and each.how != "paper"]
    return [(moment, each) for moment, each in found if each.how == "hand" or stands(moment, state)]


def _heading(number: int, moments: Sequence[Moment], record: Record) -> Heading:
    """The table's title, and who died or, failing that, who went home."""
    mission = record.state.mission_numbered(number)
    title = one_line(record.text(mission.title)).removesuffix(".") if mission else ""
    said, gone = title or f"Mission {number}", []
    for kind, one, many in (("died", "dies", "die"), ("home", "goes home", "go home")):
        if gone := _fates(moments, record.state, kind):
            men = listing(record.name(each.who) for _, each in gone) if len(gone) < 3 else spelled(len(gone), "man")
            news = fill("{} {}", men, many if len(gone) > 1 else one)
            said = fill("{}: {}", title, news) if title else capital(news)
            break
    return Heading(said, sources=numbers([moments[0], *(moment for moment, _ in gone)], mission.title if title else 0))


def _margin(moments: Sequence[Moment], voice: Phrasing) -> Para:
    state, number, begun = voice.record.state, moments[0].chapter, happenings(moments, MissionBegun)
    mission = state.mission_numbered(number)
    parts = [f"Mission {number}" + (", continued" if mission and mission.session < moments[0].session else "")]
    parts += [listing(map(voice._short, each.others)) for _, each in begun]
    if winners := [each.winner for _, each in happenings(moments, ConflictEnded)]:
        parts.append(f"won {winners.count(TROOPERS)} of {counted(len(winners), 'conflict')}")
    for _, dead in _fates(moments, state, "died"):
        if (end := state.service(dead.who).end) and end.against:
            held = cards.shown(end.cards) or "no black card"
            parts.append(fill("{} held {} against {}", voice._short(dead.who), held, cards.shown(end.against)))
    if not happenings(moments, MissionEnded):
        later = voice.record._last_session_of(number) > moments[-1].session
        parts += ["to be continued"] if later or (state.play and state.mission == number) else []
    return margin(parts, moments)


def headlines(moments: Sequence[Moment], after: War, record: Record) -> list[str]:
    return [each.text for each in _opening(moments, after, record)]


def _opening(moments: Sequence[Moment], after: War, record: Record) -> list[Para]:
    voice, state, found = Phrasing(moments, record), record.state, []
    dead, home, cited = (_fates(moments, state, kind) for kind in ("died", "home", "cited"))
    if dead:
        served = _missions_served(dead[0][1].who, state) if len(dead) == 1 else 0
        when = f", on his {ordinal(served)} Mission" if served and state.mission > 1 else ""
        found.append(_naming("The squad lost {men}" + when + ".", dead, voice))
    if home:
        served = _missions_served(home[0][1].who, state) if len(home) == 1 else 0
        when = f", after {spelled(served, 'Mission')}" if served > 1 else ""
        found.append(_naming("{men} got out alive" + when + ".", home, voice))
    if not (dead or home):
        found += _fighting(moments, record)
    if heroes := {each.who for _, each in cited}:
        same = len(heroes) == 1 and heroes == {each.who for _, each in dead + home}
        wording = "{men} earned citations." if len(heroes) > 1 else "{men} earned a citation."
        found.append(_naming("He also earned a citation." if same else wording, cited, voice))
    if dead and clock._fills(after) in ("deaths", "departures") and after.clock.filled >= clock.segments(after) - 1:
        said = f"The Blood Clock is {'full' if clock.is_full(after) else f'one {clock._filler(after)} from full'}."
        found.append(headline(said, (moment for moment, _ in dead)))
    new = [(moment, each) for moment, each in happenings(moments, Enlisted) if after.trooper(each.who)]
    new = [(moment, each) for moment, each in new if each.who not in heroes]
    if len(found) < 3 and (new := [(moment, each) for moment, each in new if moment.begun or not found]):
        found.append(_naming("{men} are new to the squad." if new[1:] else "{men} is new to the squad.", new, voice))
    if after.play and (told := [moment for moment in moments if moment.chapter == after.mission]):
        found.append(headline(f"Mission {after.mission} is not over yet.", told[:1]))
    return found


def _naming(wording: str, fates: Sequence[tuple[Moment, Departed | Cited | Enlisted]], voice: Phrasing) -> Para:
    whom = list(dict.fromkeys(each.who for _, each in fates))
    men = [*map(voice.name, whom)] if len(whom) <= 6 else [*map(voice.name, whom[-5:]), spelled(len(whom) - 5, "other")]
    return headline(fill(wording, men=listing(men)), (moment for moment, _ in fates))


def _missions_served(who: Id, state: War) -> int:
    """0 where he may have served on paper too."""
    service = state.service(who)
    if not service.end or (state.missions_on_paper and service.mission <= state.missions_on_paper + 1):
        return 0
    return service.end.mission - service.mission + 1


def _fighting(moments: Sequence[Moment], record: Record) -> list[Para]:
    """The last conflict, in the words of its goal, or else the score."""
    if not (ends := happenings(moments, ConflictEnded)):
        return []
    moment, last = ends[-1]
    goal = next((each.text for each in moments if each.number == last.goal), "")
    if goal and len(goal.split()) <= _SHORT:
        lead = f"The squad had one {'last ' if ends[1:] else ''}thing to do, and "
        said = with_quote(lead + ("did it" if last.winner == TROOPERS else "failed"), one_line(goal))
        return [headline(said, [moment], last.goal)]
    won = sum(each.winner == TROOPERS for _, each in ends)
    score = f"won {spelled(won)} of its {spelled(len(ends), 'conflict')}"
    if won in (0, len(ends)):
        score = f"{'won' if won else 'lost'} {'every conflict' if len(ends) > 1 else 'its one conflict'}"
    return [headline(f"The squad {score}.", (each for each, _ in ends))]
