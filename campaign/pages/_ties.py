"""A dossier's standing, faction, members and ties, each with when it changed."""

from collections.abc import Sequence

from campaign.document.blocks import Block, Details, Items, Para, section
from campaign.read._ties import Held, standing
from campaign.read.reader import Reader
from rules.base.spans import fill, join, one_line, unlinked
from rules.common._ties.events import Affiliated, StandingSet, Tied, Untied
from rules.model import _session_keys
from rules.model.moments import Moment
from rules.model.state import CHARACTER, Id


def in_dossier(reader: Reader, who: Id, held: Sequence[Held], limit: int) -> list[Block]:
    """With a `limit`, only the latest of those that no longer hold."""
    now = [each for each in held if each.holds]
    own = [each for each in now if each.who == who and not isinstance(each.fact, Tied)]
    own.sort(key=lambda each: isinstance(each.fact, Affiliated))
    members = [each for each in now if each.other == who and isinstance(each.fact, Affiliated)]
    ties = sorted((each for each in now if isinstance(each.fact, Tied)), key=lambda each: each.who != who)
    past = [each for each in held if not each.holds]
    rows = [(_label(reader, who, each), _dated(reader, who, each)) for each in own if not each.secret]
    earlier = "Earlier ties" if all(isinstance(each.fact, Tied) for each in past) else "Earlier standings and ties"
    earlier += f": the latest {limit}" if 0 < limit < len(past) else ""
    first = [*([Details(rows)] if rows else []), *_listed(reader, who, [each for each in own if each.secret])]
    after_a_sheet = reader.state.figure(who).kind == CHARACTER
    return [
        *(section("Standing and faction", first) if after_a_sheet else first),
        *section("Members", _listed(reader, who, members, labelled=False)),
        *section("Ties", _listed(reader, who, ties)),
        *section(earlier, _listed(reader, who, past[-limit:])),
    ]


def details(reader: Reader, who: Id, held: Sequence[Held]) -> dict[str, str]:
    """For a page's subtitle and its front matter."""
    joined = [each for each in held if each.holds and each.who == who and isinstance(each.fact, Affiliated)]
    found = {"standing": word(stands)} if (stands := standing(held)) else {}
    factions = ", ".join(_marked(reader.state.called(each.other), each) for each in joined)
    return found | ({"faction": factions} if factions else {})


def word(stands: Held) -> str:
    return _marked(str(unlinked(one_line(stands.text))).removesuffix("."), stands)


def _marked(said: str, held: Held) -> str:
    return f"{said} (secret)" if held.secret else said


def _listed(reader: Reader, who: Id, held: Sequence[Held], *, labelled: bool = True) -> list[Block]:
    def said(each: Held) -> str:
        dated = _dated(reader, who, each)
        return fill("{}: {}", _label(reader, who, each), dated) if labelled else dated

    known = [said(each) for each in held if not each.secret]
    return [*([Items(known)] if known else []), *(Para(said(each), "secret") for each in held if each.secret)]


def _label(reader: Reader, who: Id, held: Held) -> str:
    """A tie is worded from the end that it was stated from, so that its "him" means the same on both pages."""
    if isinstance(held.fact, Tied):
        return fill("{} to {}", reader.name(held.who), reader.name(held.other))
    return "Standing" if isinstance(held.fact, StandingSet) else "Faction" if held.who == who else "Member"


def _dated(reader: Reader, who: Id, held: Held) -> str:
    text = one_line(held.text)
    if isinstance(held.fact, Affiliated):
        text = join(", ", filter(None, (reader.name(held.other if held.who == who else held.who), text)))
    return fill("{} ({})", text, _when(held))


def _when(held: Held) -> str:
    start = _session(held.start)
    if held.holds:
        hidden = fill("; ended in secret in {}", _ending(held.secret_end)) if held.secret_end else ""
        return fill("since {}{}", start, hidden)
    if not held.end:
        return f"from {start}"
    if held.end.session == held.start.session:
        return fill("began and ended in {}", _ending(held.end))
    return fill("from {} to {}", start, _ending(held.end))


def _ending(moment: Moment) -> str:
    why = one_line(moment.text) if moment.first(Untied) else ""
    return fill("{}: {}", _session(moment), why) if why else _session(moment)


def _session(moment: Moment) -> str:
    return _session_keys.called(moment.session).lower() if moment.session else "the set-up"
