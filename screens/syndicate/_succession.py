"""The line of succession: the present boss, the reigns as a chain, and those whacked and jailed."""

from itertools import zip_longest
from typing import NamedTuple

from textual.content import Content

from rules.base.spans import one_line
from rules.base.text import capital, counted
from rules.model.moments import Record, happenings
from rules.parse.dates import long_date
from rules.syndicate import players
from rules.syndicate.events import Introduced
from rules.syndicate.state import Gone, Syndicate
from screens.board._leaders import Link, chain, heading, plaque
from screens.board.look import View
from screens.draw.styled import beside, centred, clipped, cut, fit, line, spread, wrap

MARKS = {"whacked": "†", "jailed": "#", "quit": "→"}
_WIDEST = 132
_MEASURED = 12  # the latest names, by which a column's width is set
_GAP = Content()
_CAUSES = {
    "finished": "finished by {}",
    "charges": "the charges stuck",
    "fingered": "fingered",
    "mitt": "lost his mitt to {}",
    "deposed": "lost the chair to {}",
    "exposed": "carried too much rap",
}


class Term(NamedTuple):
    """A reign, in words."""

    number: int
    who: int
    stories: int | None  # unknown for a reign on paper
    began: str
    ended: str
    fell: str
    since: str
    until: str

    @property
    def length(self) -> str:
        return "on paper" if self.stories is None else counted(self.stories, "story")

    @property
    def so_far(self) -> str:
        return "just begun" if self.stories == 0 and not self.fell else self.length


def set_piece(view: View[Syndicate], record: Record) -> list[Content]:
    """The first screenful stands alone. Whatever it has no room for follows it."""
    state = view.state
    if not state.boss:
        empty = ("Nobody is the boss yet. The first person seated takes the chair.", "aside")
        return [*[_GAP] * (view.height // 2 - 1), centred(empty, view.width)]
    width, stately = min(view.width - 4, _WIDEST), view.height >= 34 and view.width >= 100
    terms = _terms(view)
    gap = [_GAP, _GAP] if stately else [_GAP]
    head = [
        *_plaque(view, terms[-1], width, stately),
        *gap,
        *chain(view, list(map(_link, terms)), width, stately),
        *gap,
    ]
    room = view.height - len(head) - len(gap)
    fallen = _columns(view, record, width, min(max(room - 3 * len(terms), 6), 12)) if stately else _brief(view, width)
    each = 3 if room - len(fallen) >= 3 * len(terms) - 1 else 2
    shown = max((room - len(fallen) + each - 2) // each, 1)
    reigns = [row for term in terms[-shown:] for row in (*_reign(view, term, width, record), _GAP)[:each]]
    rows = [*head, *(reigns[:-1] if each == 3 else reigns), *gap, *fallen]
    spare = max(view.height - len(rows), 0)
    rest = []
    if earlier := terms[:-shown]:
        rest += [_GAP, heading("Earlier reigns", width), *(r for term in earlier for r in _reign(view, term, width))]
    if _most_of_a_fate(state) > len(fallen) - 2 if stately else any(row.plain.rstrip().endswith("…") for row in fallen):
        rest += [_GAP, heading("How each fell", width), *(_fall(view, record, man, width) for man in state.gone)]
    rows = [*[_GAP] * (spare // 2), *rows, *[_GAP] * (spare - spare // 2), *rest]
    margin = " " * ((view.width - width) // 2)
    return [line(margin, row) for row in rows]


def _date(state: Syndicate, session: int) -> str:
    return long_date(state.sitting(session).date) if session in state.session_numbers else ""


def _terms(view: View[Syndicate]) -> list[Term]:
    state, name = view.state, view.words.name
    terms: list[Term] = []
    for reign, heir in zip_longest(state.reigns, state.reigns[1:]):
        number, old = len(terms) + 1, name(terms[-1].who) if terms else ""
        if reign.rose == "paper":
            terms.append(Term(number, reign.who, None, "Before these records", capital(reign.fell), reign.fell, "", ""))
            continue
        began = {"mitt": f"Tipped his mitt against {old}", "named": f"Named by {old}", "word": f"Rose when {old} fell"}
        ended = "Ended on top" if state.over else "In the chair"
        if heir:
            endings = {"mitt": "Whacked by {}", "named": "Stepped down for {}"}
            ended = endings.get(heir.rose, capital(reign.fell)).format(name(heir.who))
        stories = (heir.story if heir else state.stories) - reign.story
        since = _date(state, reign.session or state.on_paper + 1)
        until = _date(state, heir.session) if heir else ""
        rose = began.get(reign.rose, "Boss from the start")
        terms.append(Term(number, reign.who, stories, rose, ended, reign.fell, since, until))
    return terms


def _plaque(view: View[Syndicate], term: Term, width: int, stately: bool) -> list[Content]:
    state = view.state
    outfit = f"{'last boss' if state.over else 'boss'} of {state.name}"
    return plaque(view, term.who, outfit, width, stately, players.sheet_of(state, term.who).real_name)


def _link(term: Term) -> Link:
    return Link(term.who, term.stories, term.so_far, (MARKS[term.fell], _hue(term.fell)) if term.fell else None)


def _hue(fate: str) -> str:
    return {"whacked": "bad", "jailed": "warn"}.get(fate, "dim")


def _reign(view: View[Syndicate], term: Term, width: int, record: Record | None = None) -> list[Content]:
    """How and when it began and ended. With a record, and the room, also how he introduced himself."""
    wide = width >= 110
    column, person = (
        _names(view, 22 if wide else 16, [each.who for each in view.state.reigns[-_MEASURED:]]),
        view.state.figure(term.who).person,
    )
    name = view.name(term.who, column - 6, "strong" if term.fell else "heading")
    played = (cut(view.words.name(person), column - 6) if person else "", "dim")
    mark = (f"{MARKS[term.fell]} ", _hue(term.fell)) if term.fell else ("◆ ", "accent")
    rows = [
        line(fit(line((f"{term.number:>3}  ", "dim"), name), column), "  ", term.began),
        line(fit(line("     ", played), column), mark, (term.ended, "" if term.fell else "accent")),
    ]
    if not record and term.stories is not None:
        rows[1] = line(rows[1], (f", after {term.length}", "dim"))
    start = max(width // 2, *(row.cell_length + 3 for row in rows))
    if record and wide and (room := width - start - 14) >= 24 and (intro := _intro(record, term.who)):
        rows = beside(rows, start, clipped(wrap((intro, "aside"), room), 2, room))
    dates = (line((f"  {_short(date)}" if date else "", "dim")) for date in (term.since, term.until))
    return [spread(row, date, width) for row, date in zip(rows, dates, strict=True)]


def _names(view: View[Syndicate], least: int, men: list[int]) -> int:
    """The width of a column for their names and a mark. It grows for long names, up to a third of the screen."""
    return max([least, *(view.name(who, view.width // 3 - 6).cell_length + 6 for who in men)])


def _intro(record: Record, who: int) -> str:
    said = happenings(record.tagged(f"@{who}:notes", limit=20), Introduced)
    texts = [moment.text for moment, intro in said if intro.who == who and moment.text and not moment.secret]
    return f"“{one_line(texts[-1])}”" if texts else ""


def _short(date: str) -> str:
    """With the month in three letters."""
    return " ".join(word[:3] if word.istitle() else word for word in date.split())


def _most_of_a_fate(state: Syndicate) -> int:
    return max(sum(man.fate == fate for man in state.gone) for fate in ("whacked", "jailed"))


def _brief(view: View[Syndicate], width: int) -> list[Content]:
    """The names alone, the latest first."""
    if not view.state.gone:
        return [centred(("Nobody has been whacked or jailed.", "aside"), width)]
    rows = [line(("─" * width, "frame"))]
    for fate in ("whacked", "jailed"):
        if men := [man.who for man in reversed(view.state.gone) if man.fate == fate]:
            label = fit(line((f"  {MARKS[fate]}  ", _hue(fate)), (f"{len(men)} {fate}", "dim")), 18)
            names = line((" · ", "dim")).join(view.name(who, 24, "") for who in men[: width // 4])
            rows += clipped(wrap(names, width - 2, label), 1, width)
    return rows


def _columns(view: View[Syndicate], record: Record, width: int, height: int) -> list[Content]:
    half, columns = (width - 6) // 2, []
    for fate in ("whacked", "jailed"):
        men = [man for man in view.state.gone if man.fate == fate]
        rows = [_fall(view, record, man, half) for man in men[2 - height :]]
        title = heading(f"{capital(fate)} · {len(men)}" if men else capital(fate), half)
        columns.append([title, _GAP, *(rows or [centred(("Nobody", "aside"), half)])])
    return beside(columns[0], width - half, columns[1])


def _fall(view: View[Syndicate], record: Record, man: Gone, width: int) -> Content:
    how = _CAUSES.get(man.cause, "").format(view.words.name(man.by)) or one_line(record.text(man.entry)) or man.fate
    column = min(_names(view, 14, [each.who for each in view.state.gone[-_MEASURED:]]) - 5, width // 3)
    start = line((f"  {MARKS[man.fate]}  ", _hue(man.fate)), fit(view.name(man.who, column - 1), column), how)
    return spread(start, line((f"  {_short(_date(view.state, man.session))}", "dim")), width)
