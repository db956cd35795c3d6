"""One move, fitted to some of a line's tokens, and what it leaves of the rest."""

from dataclasses import dataclass, replace

from rules.assist._loose.context import Position, Typed
from rules.assist._loose.fit import parts
from rules.assist._loose.fit.judging import Fit
from rules.assist._loose.fit.parts import Cue, Parts
from rules.assist._loose.skim.clauses import Clause
from rules.engine.decide import Outcome
from rules.model.events import Counted


@dataclass
class Candidate:
    position: Position
    typed: Typed
    parted: list[Clause]
    kept: tuple[int, ...]  # the tokens that the move was fitted to
    whole: Parts  # the whole line's, as `cues` are
    cues: list[Cue]
    fit: Fit

    def __post_init__(self) -> None:
        assert self.fit.outcome
        self.outcome: Outcome = self.fit.outcome
        self.line, self.said = self.typed.line, self.position.said(self.fit.move)
        self.used = {self.kept[at] for at in self.fit.used}
        self.names = {at for mention in self.typed.mentions for at in mention.place}
        self.counts = parts.terms(self.position.speech.moves["set"].terms, self.line)
        self.echoes = self._echoes()
        self.passed = [self.kept[at] for at in self.fit.passed if self.kept[at] not in self.echoes]
        unread = (each for each in self.parted if (self.used - self.names).isdisjoint(each.place))
        self.dropped = [each for each in unread if not {*each.place} <= {*self.kept}]
        self.told = [each for each in self.dropped if not each.is_aside]

    def _echoes(self) -> set[int]:
        """The words for counts that the move changes anyway, with their amounts: "(+1 presence)"."""
        moved = [event for event in self.outcome.events if isinstance(event, Counted)]
        found = {at for term in self.counts if any(term.word == each.field for each in moved) for at in term.place}
        signed, plain = {f"{each.by:+}" for each in moved}, {str(abs(each.by)) for each in moved}
        amounts = (
            at for at, t in enumerate(self.line) if t.number in signed or (at + 1 in found and t.number in plain)
        )
        return {*found, *amounts} - self.used

    def after_implied_steps(self) -> Position:
        position = self.position
        for outcome in self.fit.before:
            position = position.after(outcome)
        return position

    def with_text(self) -> Fit:
        """The longest clause that it leaves out is its text, where a text is only colour."""
        told = [self.words_of(each) for each in self.told if len(each.place) > 2]
        told = told or self._deed()
        is_colour = self.said.takes_counts or self.said.befalls or not self.said.tells
        if not told or self.typed.text or not is_colour:
            return self.fit
        line = f"{self.fit.line}: {max(told, key=len)}"
        outcome = self.after_implied_steps().attempt(line).outcome
        return replace(self.fit, line=line, outcome=outcome) if outcome and outcome.text else self.fit

    def _deed(self) -> list[str]:
        """What is said between a roller's name and the move's own words: "Roy charges the gun for Valour…"."""
        first = min(self.used - self.names, default=0)
        words = [at for at in self.passed if at < first and at not in self.names]
        if not self.fit.has_dice or len(words) < 2 or words[0] - 1 not in self.names:
            return []
        return [self.words_of(Clause(range(words[0], words[-1] + 1), is_aside=False))]

    def words_of(self, clause: Clause) -> str:
        first, last = clause.place[0], clause.place[-1]
        joined = self.line[first].raw.lower() in ("and", "but", "so", "then", "yet")
        start = self.line[first].end if joined else self.line[first - 1].end if first else 0
        return self.typed.source[start : self.line[last].end].lstrip(" ,;.!()[]=>→—–-/")
