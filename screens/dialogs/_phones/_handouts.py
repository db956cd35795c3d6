"""Showing a picture or a text on every phone."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from campaign.document._long_texts import expanded
from campaign.document.blocks import Para, Picture
from campaign.formats.markdown import Markdown
from campaign.write import _pictures
from rules.base.refusal import Choice, Refusal
from rules.base.spans import one_line
from rules.model import _session_keys
from rules.model.state import Id
from screens.base.actions import key_name
from screens.base.app import GmApp
from screens.base.dialog import Dialog, confirm
from screens.dialogs._editor._writing import WritingDialog
from screens.dialogs._file_picker import FilePicker
from screens.dialogs._jobs import Jobs, JobsDialog
from screens.draw import page_text, styled
from screens.draw._pictures import drawn
from screens.widgets._pane import Pane
from screens.widgets._pictured import best_drawing

_NOTES = 200  # the latest are listed, and History has the rest


def offer(app: GmApp, who: Id = 0, entry: int = 0) -> None:
    """Someone's pictures, one entry, or else anything."""
    if entry:
        app.push_screen(_of_entry(app, entry))
    elif not who:
        app.push_screen(JobsDialog("Show on every phone", partial(_ways, app)))
    elif len(pictures := app.reader().pictures(who)) == 1:
        app.push_screen(_of_entry(app, pictures[0].sources[0]))
    elif pictures:
        _pick_picture(app, who)
    else:
        raise Refusal(f"{app.reader().name(who)} has no picture to show. Attach one first.")


def stop(app: GmApp) -> None:
    app._phones.change(lambda sharing: sharing.stop_showing())
    app.tell("The phones no longer show it.")


def _ways(app: GmApp) -> Jobs:
    def from_file(path: Path) -> None:
        app.push_screen(ShowDialog(path=path))

    def write() -> None:
        app.push_screen(WritingDialog("A handout. Saving shows it", "", partial(_show, app), draft="handout"))

    jobs: dict[Choice | str, Callable[[], object]] = {}
    if app._phones.summary.showing:
        jobs[Choice("Stop showing", "what the phones show now")] = partial(stop, app)
    notes = partial(_notes, app)
    return jobs | {
        Choice("Picture", "a portrait, a map or a photograph of this campaign"): partial(_pick_picture, app),
        Choice("File", "a picture on this computer"): lambda: app.push_screen(
            FilePicker("Show which picture?", from_file, _pictures.SUFFIXES)
        ),
        Choice("Write", "a letter, a clue or any other text"): write,
        Choice("Note", "one that is recorded already"): lambda: app.push_screen(JobsDialog("Show which note?", notes)),
    }


def _pick_picture(app: GmApp, who: Id = 0) -> None:
    def pictures() -> Jobs:
        found = reversed(app.reader().pictures(who))
        return _entries(app, [(each.sources[0], each.label, each.caption, each.secret) for each in found], "picture")

    app.push_screen(JobsDialog("Show which picture?", pictures))


def _notes(app: GmApp) -> Jobs:
    found = (each for each in reversed(app.reader().tagged("notes", limit=_NOTES)) if each.text and not each.struck)
    return _entries(
        app, [(each.number, _session_keys.called(each.session), each.text, each.secret) for each in found], "note"
    )


def _entries(app: GmApp, found: Iterable[tuple[int, str, str, bool]], kind: str) -> Jobs:
    """Each is an entry's number, its name, its words and whether it is secret."""
    jobs: dict[Choice | str, Callable[[], object] | None] = {}
    for number, name, words, secret in found:
        label = ("Secret: " if secret else "") + styled.cut(str(one_line(words)), 200)
        jobs[Choice(str(name), label, str(number))] = partial(offer, app, entry=number)
    jobs = jobs or {f"There is no {kind} to show yet.": None}
    return jobs if app.secrets else jobs | {f"{key_name(app.key_for('secrets'))} lists secret ones too.": None}


def _of_entry(app: GmApp, number: int) -> "ShowDialog":
    """Whatever the players can read is shown in their version."""
    reader, players = app.reader(), app.campaign.reader()
    if not (moment := reader.moment(number)):
        raise Refusal("That is a secret. Unfold the secrets first.")
    public = players.moment(number)
    if picture := reader.picture(moment):
        return ShowDialog(picture=replace(picture, caption=""), secret=not (public and players.picture(public)))
    if moment.struck or not moment.text:
        raise Refusal("That entry has no picture or text to show.")
    return ShowDialog(text=public.text) if public and public.text else ShowDialog(text=moment.text, secret=True)


def _show(app: GmApp, text: str, picture: Picture | _pictures.Stored | None = None, *, secret: bool = False) -> None:
    app._phones.change(lambda sharing: sharing.show(text, picture, even_if_secret=secret))
    on = app._phones.summary.status
    app.tell("Every phone shows it." if on else "Sharing is off. The phones will show it once you start Share.")


class ShowDialog(Dialog):
    """What everyone is about to see, since it can't be unseen."""

    DEFAULT_CLASSES = "large"
    DEFAULT_CSS = "ShowDialog Pane { height: 1fr; }"
    BINDINGS = [Binding("enter", "show", "Show everyone")]

    def __init__(
        self, *, text: str = "", picture: Picture | None = None, path: Path | None = None, secret: bool = False
    ) -> None:
        super().__init__()
        self.heading = "Show this secret on every phone?" if secret else "Show this on every phone?"
        self.text, self.picture, self.path, self.secret = text, picture, path, secret
        self.pane, self.busy = Pane(self._preview), "Reading" if path else ""
        self._from_file: _pictures.Stored | None = None

    def body(self) -> Iterable[Widget]:
        return self.pane, self.problem_line()

    def on_mount(self) -> None:
        if path := self.path:
            best_drawing(self.app)
            self.run_worker(partial(self._read, path), thread=True)

    def secrets_changed(self) -> None:
        self.pane.redraw()
        self.repaint()

    def action_show(self) -> None:
        text = "\n\n".join(Markdown().blocks(expanded([Para(self.text)]))) if self.text else ""
        show = partial(_show, self.app, text, self._from_file or self.picture, secret=self.secret)
        if self.secret:
            question = "The players haven't seen this. Show it to all of them?"
            asking = confirm(question, "Show the secret", "it stays a secret in the campaign", show)
            self.then(lambda: self.app.push_screen(asking))
        elif self.text or self.picture:
            self.finish(show)

    def _read(self, path: Path) -> None:
        try:
            self.app.call_later(self._ready, _pictures.prepare_file(path), "")
        except Refusal as refusal:
            self.app.call_later(self._ready, None, refusal.message)

    def _ready(self, read: _pictures.Stored | None, problem: str) -> None:
        self._from_file, self.problem, self.busy = read, problem, ""
        if read:
            self.picture = Picture("photograph", read.digest, read.width, read.height, lambda: read.data)
        if self in self.app.screen_stack:
            self.secrets_changed()

    def _preview(self, width: int) -> list[Content]:
        if self.secret and not self.app.secrets:
            return [styled.line(("A secret, folded.", "secret"))]
        if self.picture:
            return drawn(self.picture, width, self.pane.content_region.height - self.picture.secret)
        return page_text.blocks([Para(self.text)], width)
