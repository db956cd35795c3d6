"""Which names that the players haven't heard a line would make public."""

from campaign.read import _gate
from campaign.store.entries import Entries
from rules.base.text import key
from rules.common._pictures import attachment
from rules.common._ties.events import Untied
from rules.common.amendments import Amended
from rules.engine.decide import Outcome
from rules.model.state import Id, State
from rules.parse import _links
from rules.parse._fence import is_markdown


def figures(entries: Entries, state: State, outcome: Outcome) -> set[Id]:
    if outcome.secret or outcome.order:
        return set()
    after: State = outcome.state
    shown = (event for event in _gate.openly(outcome.events) if not (event.private or isinstance(event, Untied)))
    named = {who for event in shown for who in event.figures()}
    named |= _linked(entries, outcome)
    heard = _gate.public_state(entries, state, state).figures
    withheld = {who for who, figure in enumerate(heard, 1) if figure.kind == _gate.WITHHELD}
    if not withheld or _pictured(entries, outcome) in withheld:
        return set()
    given = {
        key(figure.name)
        for who, figure in enumerate(after.figures, 1)
        if who not in withheld and (figure.name != state.called(who) if who <= len(heard) else who in named)
    }
    return {who for who in withheld if who in named or key(state.called(who)) in given}


def _pictured(entries: Entries, outcome: Outcome) -> Id:
    """Whom the picture shows that a line attaches or amends. It stays unseen until they are heard of."""
    amended = (entries.numbered(event.target) for event in outcome.events if isinstance(event, Amended))
    attached = attachment([*outcome.events, *(event for each in amended if each for event in each.facts.events)])
    return attached.who if attached else 0


def _linked(entries: Entries, outcome: Outcome) -> set[Id]:
    """Whom the text that the players would gain links to."""
    text = outcome.text if is_markdown(outcome.text) else outcome.line  # a preview may have cut the text short
    own = set(_links.openly(text, outcome.links)[1])
    amends = next((event for event in outcome.events if isinstance(event, Amended)), None)
    if not amends or not (target := entries.numbered(amends.target)):
        return own
    wording = target.wording
    secret = wording.secret and amends.how != "reveal"
    struck = wording.struck and amends.how not in ("unstrike", "edit")
    events = [event for event in target.facts.events if not event.private]
    if secret or struck or not events or amends.how not in ("edit", "reveal", "unstrike"):
        return set()
    links = own if amends.how == "edit" else set(_links.openly(wording.text, wording.links)[1])
    return links | {who for event in events for who in event.figures()}


def warning(count: int) -> str:
    """It names nobody, since the line may never be recorded."""
    if count > 1:
        return f"{count} secret names become public."
    return "A secret name becomes public." if count else ""


def count(entries: Entries, state: State, outcome: Outcome) -> int:
    """How many names known only from secrets a line would make public."""
    return sum(not _gate.is_only_filed(entries, state, who) for who in figures(entries, state, outcome))


def heard_names(entries: Entries, state: State) -> set[str]:
    return {key(figure.name) for figure in _gate.public_state(entries, state, state).figures if figure.name}


def secret_names(entries: Entries, state: State) -> set[str]:
    """Those known only from secrets."""
    heard = _gate.public_state(entries, state, state).figures
    withheld = (who for who, figure in enumerate(heard, 1) if figure.kind == _gate.WITHHELD)
    names = {key(state.called(who)) for who in withheld if not _gate.is_only_filed(entries, state, who)}
    return names - heard_names(entries, state)
