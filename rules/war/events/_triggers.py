"""What a table's house rules can follow from."""

from collections.abc import Callable

from rules.engine._triggers import DEATH, Trigger
from rules.model.state import Id
from rules.war.events import fates, scenes, table
from rules.war.state import FOE, TROOPERS, War


def _departure(fate: str) -> Callable[[fates.Departed], bool]:
    return lambda event: event.fate == fate and event.how != "paper"


def _had_departed(before: War, event: fates.Departed) -> bool:
    """Entering an endgame's hand again tells each fate again."""
    return event.who in before.gone and before.service(event.who).fate == event.fate


def _was_cited(before: War, event: fates.Cited) -> bool:
    return event.how == "cards" and any(
        answer.question == "distinguished" and event.who in answer.chosen for answer in before.answers
    )


def _scene(state: War) -> tuple[tuple[int, int], Id] | None:
    return ((state.mission, state.scene.number), 0) if state.scene and not state.endgame else None


_GO = scenes.Went, scenes.GoContinued
_SCENE = scenes.SceneOpened, scenes.SceneImplied

# fmt: off
TRIGGERS = (
    Trigger("death", "a Trooper dies", fates.Departed, DEATH, _departure("died"), _had_departed),
    Trigger("home", "a Trooper goes home", fates.Departed, "gets out|sent home", _departure("home"), _had_departed),
    Trigger("citation", "a Trooper is cited", fates.Cited, "distinguished", lambda e: e.how != "paper", _was_cited),
    Trigger("replacement", "a replacement joins", table.Enlisted, "replacement arrives", lambda e: e.replacement),
    Trigger("mission begins", "a Mission begins", scenes.MissionBegun),
    Trigger("mission ends", "a Mission ends", scenes.MissionEnded, "cleanup"),
    Trigger("scene begins", "a scene begins", _SCENE),
    Trigger("scene ends", "a scene ends", (*_SCENE, fates.EndgameBegun, scenes.MissionEnded), under_way=_scene),
    Trigger("go won", "a Go is won", _GO, "", lambda e: e.go.winner == TROOPERS),
    Trigger("go lost", "a Go is lost", _GO, "", lambda e: e.go.winner == FOE),
    Trigger("conflict won", "a conflict is won", scenes.ConflictEnded, "", lambda e: e.winner == TROOPERS),
    Trigger("conflict lost", "a conflict is lost", scenes.ConflictEnded, "", lambda e: e.winner == FOE),
    Trigger("endgame begins", "the endgame begins", fates.EndgameBegun),
    Trigger("story told", "a Story is told", table.StoryTold, "tells story"),
    Trigger("clock fills", "the Blood Clock fills", table.DialFilled, "dial fills"),
)
# fmt: on
