"""Writing a stored line so that it means the same when it is played again, where typing it now would not."""

from datetime import datetime
from functools import cached_property

from campaign.store.entries import Entries, Standing
from rules.base.refusal import Refusal
from rules.base.text import _is_blank, key
from rules.common.world import Renamed, Sorted
from rules.engine.decide import decide
from rules.engine.turn import Context
from rules.model.state import WORLD, State
from rules.parse import _links
from rules.parse.tokens import quote, split

_EMPTY = "(empty)"


class Rereading:
    """Working out a past state is slow, so each case is first tried against every name that the campaign has had."""

    def __init__(self, entries: Entries) -> None:
        self._entries = entries

    def lines_for(self, standing: Standing, line: str) -> list[str]:
        """The entry's own line comes last."""
        if line[-1:] and _is_blank(line[-1]) and (text := split(line).text) and _is_blank(text):
            line = line.removesuffix(text) + _EMPTY
        if self._takes_a_name_at_the_table(standing, line):
            line = "!" + line
        return [*(f"extra {quote(name)}" for name in self._whole_links(standing)), line]

    def _whole_links(self, standing: Standing) -> list[str]:
        """New names that hold a bar, a # or a slash. A link reads as such a name only if the name is there first."""
        insides = _links.split(standing.facts.text)[1::2]
        odd = {key(each) for each in insides if _links.read(each).name != each.strip()}
        if not odd or odd.isdisjoint(self._names):
            return []
        before, after = (self._entries.state_at(place).figures for place in (standing.place - 1, standing.place))
        return [figure.name for figure in after[len(before) :] if figure.kind in WORLD and key(figure.name) in odd]

    def _takes_a_name_at_the_table(self, standing: Standing, line: str) -> bool:
        """Whether the line names an extra, a place or a faction in a way that the table must overrule."""
        named = (event.who for event in standing.facts.events if isinstance(event, Sorted | Renamed))
        if line.startswith("!") or self._clashing.isdisjoint(named):
            return False
        context = Context(standing.facts.number, datetime.fromisoformat(standing.at))
        try:
            decide(self._entries.game, self._entries.state_at(standing.place - 1), line, context)
        except Refusal as refusal:
            return refusal.overrulable
        return False

    @cached_property
    def _today(self) -> State:
        state: State = self._entries.state_at()
        return state

    @cached_property
    def _names(self) -> set[str]:
        return {key(name) for figure in self._today.figures for name in (figure.name, *figure.former)}

    @cached_property
    def _clashing(self) -> set[int]:
        """The extras, places and factions that ever had a person's or a character's name, or a word of one."""
        figures = self._today.figures
        names = [name for figure in figures if figure.kind not in WORLD for name in (figure.name, *figure.former)]
        taken = {key(part) for name in names for part in (name, *name.split())}
        return {
            who
            for who, figure in enumerate(figures, 1)
            if figure.kind in WORLD and not taken.isdisjoint(map(key, (figure.name, *figure.former)))
        }
