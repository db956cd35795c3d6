"""What can be done to a past entry. Each choice ends in an ordinary line."""

from collections.abc import Callable
from typing import Literal

from rules.base.refusal import Choice, Refusal
from rules.common._pictures import attachment
from rules.engine.turn import Order
from rules.model.moments import Moment
from screens.base.app import GmApp
from screens.base.dialog import AskDialog, PickDialog
from screens.dialogs.correction import CorrectionDialog


def offer(app: GmApp, moment: Moment) -> None:
    def line(verb: str) -> Callable[[], object]:
        return lambda: app.record(f"{verb} {moment.number}")

    actions: dict[Choice, Callable[[], object]] = {
        Choice("Board", "as it stood just after this"): lambda: app.show("past", place=moment.place)
    }
    if app.record_reader().source_text(moment.number) is not None:
        what = "the picture" if attachment(moment.events) else "its text"
        actions[Choice("Edit", "its caption" if attachment(moment.events) else what)] = lambda: edit(app, moment)
        reveal, hide = Choice("Reveal", f"{what} to the players"), Choice("Hide", f"make {what} secret")
        strike = Choice("Unstrike", f"bring {what} back") if moment.struck else Choice("Strike", f"{what} out")
        actions |= {choice: line(choice.word.lower()) for choice in (reveal if moment.secret else hide, strike)}
    recap = [Choice("Pin", "to its recap's opening"), Choice("Omit", "leave it out of its recap")]
    recap = [Choice("Unpin", "tell it as usual in its recap")] if moment.pinned or moment.omitted else recap
    actions |= {choice: line(choice.word.lower()) for choice in recap}
    actions[Choice("Replace", "it, to correct a roll or a slip")] = lambda: _retype(app, moment, "replace")
    actions[Choice("Remove", "it from the past")] = lambda: _preview(app, Order("remove", moment.number))
    actions[Choice("Insert", "a forgotten line after it")] = lambda: _retype(app, moment, "insert")
    actions[Choice("Note", "add one to this session")] = lambda: add_note(app, moment.session)
    app.push_screen(PickDialog(f"Entry {moment.number}", list(actions), lambda choice: actions[choice]()))


def edit(app: GmApp, moment: Moment) -> None:
    """Its text, or the line itself if it has none."""
    written = app.campaign.reader(gm=True).source_text(moment.number)
    if written is None:
        app.attempt(lambda: _retype(app, moment, "replace"))
    elif app.attempt(lambda: _unfolded(app, moment)):
        prompt = "The original stays in the log, and undo brings it back."
        apply = lambda text: app.record(f"edit {moment.number}: {text}")  # noqa: E731
        app.push_screen(AskDialog(f"Edit entry {moment.number}", prompt, apply, written))


def add_note(app: GmApp, session: int) -> None:
    filed = f" in {session}" if 0 < session <= app.campaign.state.session else ""
    apply = lambda text: app.record(f"note{filed}: {text}")  # noqa: E731
    heading = f"A note for session {session}" if filed else "A note"
    app.push_screen(AskDialog(heading, "[[Name]] links to anyone or anything.", apply))


def _unfolded(app: GmApp, moment: Moment) -> None:
    if moment.secret and not app.secrets:
        raise Refusal("That is a secret. Unfold the secrets first.")


def _retype(app: GmApp, moment: Moment, how: Literal["replace", "insert"]) -> None:
    if how == "replace":
        _unfolded(app, moment)
        if not moment.line:
            raise Refusal("That line may hold a secret. Unfold the secrets first.")

    def apply(line: str) -> None:
        dialog = CorrectionDialog(app.campaign, Order(how, moment.number, line))
        app.pop_screen()
        app.push_screen(dialog)

    heading = f"{'Replace' if how == 'replace' else 'Insert after'} entry {moment.number}"
    prompt = "Type the line as it should have been. You will see what changes before anything does."
    app.push_screen(AskDialog(heading, prompt, apply, moment.line if how == "replace" else ""))


def _preview(app: GmApp, order: Order) -> None:
    app.push_screen(CorrectionDialog(app.campaign, order))
