"""A player or the boss is whacked or jailed because the table says so."""

from rules.engine.moves import Moves
from rules.syndicate import cards, events
from rules.syndicate.cards import Turn
from rules.syndicate.moves import fates, laps, wrapup
from rules.syndicate.state import Boss, Story

move = Moves("The table", live=True, shortest=3)


def _declare(fate: str) -> None:
    @move(
        f"{fate} NAME [to NAME][: how]",
        f"Someone is {fate} by the table's word, at any step. A boss's chair goes `to` a player.",
        "T8",
    )
    def falls(turn: Turn) -> None:
        holder, story = cards.read_holder(turn), turn.state.story
        heir = None
        if isinstance(holder, Boss):
            turn.args.filler("to")
            heir = cards.read_player(turn, "the player who succeeds him")
        turn.maybe_text("how")
        start = len(turn.events)
        fates.fall(turn, holder, fate, "word")
        turn.events.insert(start + 1, events.Declared())  # his fall carries the text, and not what follows from it
        if heir:
            if story:
                turn.remind("The story ends there.", "T8")
                laps.end_story(turn)
            fates.succeed(turn, heir, "word")
        elif story and story.principal == holder.who:
            _without_its_principal(turn, story)
        fates._forget(turn, (heir or holder).who)


for _fate in ("whacked", "jailed"):
    _declare(_fate)


def _without_its_principal(turn: Turn, story: Story) -> None:
    """The story goes to its wrap-up, past the spotlight, which needs him."""
    if not story.agenda:
        turn.remind("The story ends there.", "T8")
        laps.end_story(turn)
        return
    story.face_off = None
    if not story.wrap_up:
        wrapup.begin(turn)
    if story.wrap_up and story.wrap_up.step == "spotlight":
        story.wrap_up.step = "tails"
