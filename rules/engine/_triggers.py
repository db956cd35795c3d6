"""How a game declares what a table's house rules can follow from."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from rules.model.events import Event
from rules.model.state import Id

DEATH = "dies|dead|killed|casualty|kia"


class Trigger(NamedTuple):
    """What may follow `whenever`. A consequence's `who` and `other` are the event's fields of those names."""

    words: str  # stored in the file, so they never change
    label: str  # it completes "Whenever …"
    event: type[Event] | tuple[type[Event], ...]
    spellings: str = ""  # parted by `|`. Articles and tenses don't matter.
    fits: Callable[[Any], bool] = lambda event: True
    repeats: Callable[[Any, Any], bool] = lambda before, event: False  # the state had it already
    # For an ending that has no event of its own: what is under way in a state, and whose it is. The trigger is that
    # going away, and `event` only says where among the line's events that happened.
    under_way: Callable[[Any], tuple[Hashable, Id] | None] | None = None
    whose: str = ""  # what `who` is, for an ending that is someone's
    own_word: Callable[[Any], str] | None = None  # the table's word in the event, which may follow `words` in quotes

    @property
    def names_someone(self) -> bool:
        return bool(self.whose) or self._has("who")

    @property
    def names_another(self) -> bool:
        return self._has("other")

    def _has(self, field: str) -> bool:
        kinds = self.event if isinstance(self.event, tuple) else (self.event,)
        return not self.under_way and any(field in kind.__struct_fields__ for kind in kinds)
