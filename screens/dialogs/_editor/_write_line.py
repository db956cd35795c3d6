"""The editor for a line's text, and the ways into it."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Label

from campaign.disk._drafts import Draft
from campaign.pages import dossiers
from campaign.read import _unveiled
from rules.base.refusal import Choice, Refusal
from rules.base.text import counted
from rules.model.state import Id
from rules.parse import _fence, names
from rules.parse.tokens import quote
from screens.base import _long_lines
from screens.base.actions import key_name
from screens.base.app import GmApp
from screens.base.dialog import PickDialog
from screens.dialogs._editor._writing import WritingDialog
from screens.widgets.field import Field


class LineDialog(WritingDialog):
    """The line's words stand above the text, and can still be changed: a note may turn out to be a secret."""

    def __init__(self, words: str, text: str = "", key: str = "") -> None:
        """With no text, it starts from a draft for the same line, or else from what the line would replace."""
        campaign = self.app.campaign
        was = _long_lines.replaced_text(campaign, self.app.reader(), words)
        key = key or _long_lines.draft_key(campaign, words, resumes=not text)
        super().__init__("Write", text or was, self._record, draft=key)
        self._was, self._first_words, self.words = _fence.markdown(was), words, Field(words)

    def body(self) -> Iterable[Widget]:
        return Horizontal(Label("Line"), self.words, id="words"), *super().body()

    def on_input_changed(self) -> None:
        self.on_text_area_selection_changed()

    def _record(self, text: str) -> None:
        if not text:
            raise Refusal("There is no text yet. Write some, or leave with Esc.")
        if text != self._was or self.words.value != self._first_words:
            self.app.record(_long_lines.line_for(self.words.value, text))

    def _draft(self) -> Draft:
        return Draft(self._key, self.editor.text, self.words.value.strip() or "note")

    def _kept_for_later(self) -> str:
        return f"The draft is kept, and is not recorded yet. {key_name(self.app.key_for('write'))} takes it up again."

    def _check(self) -> str:
        campaign = self.app.campaign
        self.heading = "Write"
        try:
            outcome = _long_lines.tried(campaign, self.words.value, self.editor.text)
        except Refusal as refusal:
            way = " A ! before the line, above, overrules this." if refusal.overrulable else ""
            raise Refusal(refusal.message + way) from refusal
        target = getattr(outcome.events[-1], "target", 0)
        edited = campaign.reader(gm=True).moment(target) if target else None
        secret = outcome.secret or (edited and edited.secret)
        self.heading = "Write, for the GM only" if secret else "Write, for the players to read"
        return _unveiled.warning(_unveiled.count(campaign.entries, campaign.state, outcome))


def write(app: GmApp, words: str, text: str = "", key: str = "") -> None:
    if words == "prep" and not text:
        app.show("prep")
    else:
        app.push_screen(LineDialog(words, text, key))


def carry_on(app: GmApp, typed: str) -> None:
    """Takes a line that is begun into the editor. What is no start of a line becomes the start of a note."""
    write(app, *_long_lines.begun(app.campaign, typed) or ("note", typed.strip()))


def in_place_of(app: GmApp, words: str) -> Callable[[str], None]:
    """For a dialog that holds a text on one line. The editor starts from that, and shows it as it read."""
    return lambda typed: write(app, words, _long_lines.source_of(typed))


def about(app: GmApp, who: Id, *, secret: bool = False) -> str:
    """The words of the line that describes someone."""
    state = app.campaign.state
    name = names._fixed_word_for(who, names.figures(state, state.everyone(*dossiers.PARTS)))
    return f"about {name}{' secret' if secret else ''}"


class WhatToWrite(PickDialog):
    def __init__(self) -> None:
        app = self.app
        jobs: dict[Choice, Callable[[], object]] = {}
        for draft in _long_lines.drafts_of(app.campaign).all():
            if draft.words:  # no word of its text shows, nor a name that may be a secret
                what = draft.words if app.secrets else draft.words.split()[0]
                choice = Choice("Draft", f"{what}, {counted(len(draft.text.split()), 'word')}", draft.key)
                jobs[choice] = partial(write, app, draft.words, "" if draft.key == "prep" else draft.text, draft.key)
        jobs |= {
            Choice("Note", "for the players to read"): partial(write, app, "note"),
            Choice("Secret", "for the GM only"): partial(write, app, "secret"),
            Choice("Story", "and whose it is"): partial(_pick_teller, app),
            Choice("Dossier", "of anyone or anything"): partial(_pick_figure, app),
            Choice("Foreword", "to open this session's recap"): partial(write, app, "foreword"),
            Choice("Prep", "for the next session"): partial(write, app, "prep"),
        }
        super().__init__("What will you write?", list(jobs), lambda choice: jobs[choice]())


def _pick_teller(app: GmApp) -> None:
    state = app.campaign.state
    if not state.seats:
        raise Refusal("Nobody is seated yet. Set-up, in the menu, seats the table.")
    people = [Choice(state.called(seat.person)) for seat in state.seats]
    app.push_screen(PickDialog("Whose story?", people, lambda person: write(app, f"story {quote(person.word)}")))


def _pick_figure(app: GmApp) -> None:
    reader = app.reader()
    known = [Choice(reader.name(who), dossiers.status(reader, who), str(who)) for who in dossiers.known(reader)]
    app.push_screen(PickDialog("Whose dossier?", known, lambda choice: write(app, about(app, int(choice.detail)))))
