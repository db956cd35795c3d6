"""What can happen in a syndicate campaign. Class names and fields are part of the file format."""

from rules.base.text import listing
from rules.model.events import Words
from rules.model.state import Id
from rules.syndicate.events.deals import *  # noqa: F403
from rules.syndicate.events.endings import *  # noqa: F403
from rules.syndicate.events.rolls import *  # noqa: F403
from rules.syndicate.events.stories import *  # noqa: F403
from rules.syndicate.events.table import *  # noqa: F403


def names_of(words: Words, figures: list[Id] | tuple[Id, ...], joiner: str = "and") -> str:
    return listing(map(words.name, figures), joiner)
