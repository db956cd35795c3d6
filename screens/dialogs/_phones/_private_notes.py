"""Passing a private note to one seat's phone, and taking one back."""

from collections.abc import Callable
from functools import partial

from rules.base.refusal import Choice
from rules.model.state import Id
from screens.base.app import GmApp
from screens.base.dialog import AskDialog, confirm
from screens.dialogs._editor._writing import WritingDialog
from screens.dialogs._jobs import Jobs, JobsDialog
from screens.draw import styled


def offer(app: GmApp) -> None:
    app.push_screen(JobsDialog("Pass a private note to whom?", partial(_seats_and_notes, app)))


def write(app: GmApp, person: Id) -> None:
    name = app.campaign.state.called(person)
    title = f"A private note to {name}"

    def send(text: str) -> None:
        app._phones.change(lambda sharing: sharing.pass_note(person, text))
        app.tell(f"Passed to {name}." if _has_phone(app, person) else f"The note waits until {name}'s phone joins.")

    def at_length(typed: str) -> None:
        app.push_screen(WritingDialog(title, typed, send, draft=f"private note {name}"))

    prompt = "Only that seat's phone shows it, and it is not recorded in the campaign."
    app.push_screen(AskDialog(title, prompt, send)._or_at_length(at_length))


def _has_phone(app: GmApp, person: Id) -> bool:
    summary = app._phones.summary
    return bool(summary.status) and any(each.person == person for each in summary.seated)


def _seats_and_notes(app: GmApp) -> Jobs:
    state = app.reader().state
    jobs: dict[Choice | str, Callable[[], object] | None] = {}
    for person in (seat.person for seat in state.seats):
        phone = "has joined" if _has_phone(app, person) else "has no phone yet, so it will wait"
        jobs[Choice(state.called(person), phone)] = partial(write, app, person)
    if not jobs:
        jobs["Nobody is seated yet. Set-up, in the menu, seats the table."] = None
    for note in reversed(app._phones.use(lambda sharing: sharing.notes())):
        jobs["Passed already. Pick one to take it back."] = None
        words = styled.cut(" ".join(note.text.split()), 200) if app.secrets else "A private note, folded."
        jobs[Choice(f"To {note.person.name_in(state)}", words, note.id)] = partial(_take_back, app, note.id)
    return jobs


def _take_back(app: GmApp, note_id: str) -> None:
    def take_back() -> None:
        app._phones.change(lambda sharing: sharing.take_back_note(note_id))
        app.tell("The note is taken back.")

    app.push_screen(confirm("Take this note back?", "Take it back", "it leaves the phone", take_back))
