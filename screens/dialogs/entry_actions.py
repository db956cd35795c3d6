"""What can be done to a past entry. Each choice ends in an ordinary line."""

from collections.abc import Callable
from typing import Literal

from rules.base.refusal import Choice, Refusal
from rules.common._pictures import attachment
from rules.common._ties.events import change_in
from rules.engine.turn import Order
from rules.model import _session_keys
from rules.model.moments import Moment
from rules.parse import _fence
from screens.base.app import GmApp
from screens.base.dialog import AskDialog, PickDialog
from screens.dialogs._editor import _write_line
from screens.dialogs.correction import CorrectionDialog


def offer(app: GmApp, moment: Moment) -> None:
    def line(verb: str) -> Callable[[], object]:
        return lambda: app.record(f"{verb} {moment.number}")

    actions: dict[Choice, Callable[[], object]] = {
        Choice("Board", "as it stood just after this"): lambda: app.show("past", place=moment.place)
    }
    if app.record_reader().source_text(moment.number) is not None:
        what = "the picture" if attachment(moment.events) else "it" if change_in(moment.events) else "its text"
        actions[Choice("Edit", "its caption" if attachment(moment.events) else "its text")] = lambda: edit(app, moment)
        reveal, hide = Choice("Reveal", f"{what} to the players"), Choice("Hide", f"make {what} secret")
        strike = Choice("Unstrike", f"bring {what} back") if moment.struck else Choice("Strike", f"{what} out")
        actions |= {choice: line(choice.word.lower()) for choice in (reveal if moment.secret else hide, strike)}
    recap = [Choice("Pin", "to its recap's opening"), Choice("Omit", "leave it out of its recap")]
    recap = [Choice("Unpin", "tell it as usual in its recap")] if moment.pinned or moment.omitted else recap
    actions |= {choice: line(choice.word.lower()) for choice in recap}
    actions[Choice("Replace", f"it, to correct {'a roll or ' if app._has_dice else ''}a slip")] = lambda: _retype(
        app, moment, "replace"
    )
    actions[Choice("Remove", "it from the past")] = lambda: _preview(app, Order("remove", moment.number))
    actions[Choice("Insert", "a forgotten line after it")] = lambda: _retype(app, moment, "insert")
    actions[Choice("Note", "add one to this session")] = lambda: add_note(app, moment.session)
    if moment.text or attachment(moment.events):
        actions[Choice("Show", "it on every phone")] = lambda: app.show("show", entry=moment.number)
    app.push_screen(PickDialog(f"Entry {moment.number}", list(actions), lambda choice: actions[choice]()))


def edit(app: GmApp, moment: Moment, *, at_length: bool = False) -> None:
    """Its text, or the line itself if it has none."""
    written = app.campaign.reader(gm=True).source_text(moment.number)
    if written is None:
        app.attempt(lambda: _retype(app, moment, "replace"))
    elif app.attempt(lambda: _unfolded(app, moment)):
        words = f"edit {moment.number}"
        if at_length or _fence.is_markdown(written):
            return _write_line.write(app, words)
        prompt = "The original stays in the log, and undo brings it back."
        apply = lambda text: app.record(f"{words}: {text}")  # noqa: E731
        dialog = AskDialog(f"Edit entry {moment.number}", prompt, apply, written)
        app.push_screen(dialog._or_at_length(_write_line.in_place_of(app, words)))


def add_note(app: GmApp, session: int) -> None:
    number = _session_keys.label(session)
    filed = f" in {number}" if 0 < session <= app.campaign.state.session or _session_keys.is_imported(session) else ""
    apply = lambda text: app.record(f"note{filed}: {text}")  # noqa: E731
    heading = f"A note for session {number}" if filed else "A note"
    dialog = AskDialog(heading, "[[Name]] links to anyone or anything.", apply)
    app.push_screen(dialog._or_at_length(_write_line.in_place_of(app, f"note{filed}")))


def _unfolded(app: GmApp, moment: Moment) -> None:
    if moment.secret and not app.secrets:
        raise Refusal("That is a secret. Unfold the secrets first.")


def _retype(app: GmApp, moment: Moment, how: Literal["replace", "insert"]) -> None:
    if how == "replace":
        _unfolded(app, moment)
        if not moment.line:
            raise Refusal("That line may hold a secret. Unfold the secrets first.")

    shown, long_text = _fence.parts(moment.line) or (moment.line, "")

    def apply(line: str) -> None:
        if long_text and how == "replace" and ":" not in line:  # only its words were shown, and its text stays
            line = _fence.fenced(line, long_text)
        else:
            line = app.campaign._line_after(moment.place - (how == "replace"), line)
        dialog = CorrectionDialog(app.campaign, Order(how, moment.number, line))
        app.pop_screen()
        app.push_screen(dialog)

    heading = f"{'Replace' if how == 'replace' else 'Insert after'} entry {moment.number}"
    prompt = "Type the line as it should have been. You will see what changes before anything does."
    app.push_screen(AskDialog(heading, prompt, apply, shown if how == "replace" else ""))


def _preview(app: GmApp, order: Order) -> None:
    app.push_screen(CorrectionDialog(app.campaign, order))
