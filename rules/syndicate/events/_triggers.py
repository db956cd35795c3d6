"""What a table's house rules can follow from."""

from collections.abc import Callable

from rules.engine._triggers import DEATH, Trigger
from rules.model.state import Id
from rules.syndicate.events import deals, endings, rolls, stories
from rules.syndicate.state import Syndicate


def _fall(fate: str) -> Callable[[endings.Fell], bool]:
    return lambda event: event.fate == fate and event.cause != "paper"


def _story(state: Syndicate) -> tuple[int, Id] | None:
    return (state.stories, state.story.principal) if state.story else None


_SUCCESSION = "new boss|boss changes|boss rises|boss falls|becomes boss|takes over"

# fmt: off
TRIGGERS = (
    Trigger("death", "someone is whacked", endings.Fell, DEATH, _fall("whacked")),
    Trigger("jailing", "someone is jailed", endings.Fell, "goes to jail|prison|arrest", _fall("jailed")),
    Trigger("succession", "there is a new boss", endings.Rose, _SUCCESSION, lambda e: e.how != "paper"),
    Trigger("story begins", "a story begins", stories.StoryOpened),
    Trigger("story ends", "a story ends", stories.StoryOpened, "story wraps", under_way=_story, whose="its principal"),
    Trigger("promise made", "a promise is made", deals.Promised),
    Trigger("promise kept", "a promise is kept", deals.PromiseEnded, "", lambda e: e.how == "kept"),
    Trigger("promise broken", "a promise is broken", deals.PromiseEnded, "lie", lambda e: e.how == "broken"),
    Trigger("face off won", "a face off is won", rolls.FaceOffWon, "faceoff won"),
)
# fmt: on
