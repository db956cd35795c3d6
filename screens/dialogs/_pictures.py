"""Attaching pictures, and looking at one."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from campaign.document.blocks import Picture
from campaign.pages import dossiers, overview
from campaign.write import _pictures
from rules.base.refusal import Choice, Refusal
from rules.base.text import clean, counted
from rules.model import _session_keys
from rules.model.state import Id
from rules.parse import names
from screens.base.app import GmApp
from screens.base.dialog import Dialog, PickDialog
from screens.base.screen import BaseScreen
from screens.dialogs import entry_actions
from screens.dialogs._file_picker import FilePicker
from screens.draw import styled
from screens.draw._pictures import drawn
from screens.widgets._pane import Pane
from screens.widgets._pictured import best_drawing
from screens.widgets.canvas import Canvas
from screens.widgets.field import Field


def offer(app: GmApp, paths: Sequence[Path] = ()) -> None:
    """For whom or what the screen shows. With no files, one is picked first."""
    who, session = app.screen._subject() if isinstance(app.screen, BaseScreen) else (0, 0)

    def attach(*files: Path) -> None:
        app.push_screen(AttachDialog(files, who, session))

    if paths:
        attach(*paths)
    else:
        app.push_screen(
            FilePicker("Attach a picture. You can also drop one on the window.", attach, _pictures.SUFFIXES)
        )


class AttachDialog(Dialog):
    """The files are read in the background, while the caption is typed."""

    AUTO_FOCUS = "Field"
    DEFAULT_CSS = "AttachDialog Pane { height: 40vh; max-height: 18; } AttachDialog #place { height: 4; }"
    BINDINGS = [
        Binding("enter", "attach", "Attach"),
        Binding("tab", "subject", "Whose it is", priority=True),
        Binding("ctrl+s", "secret", "Secret or public"),
    ]

    def __init__(self, paths: Sequence[Path], who: Id = 0, session: int = 0) -> None:
        super().__init__()
        self.heading = f"Attach {clean(paths[0].name) if len(paths) == 1 else counted(len(paths), 'picture')}"
        self.paths, self.who, self.session, self.secret = paths, who, session, False
        self.pictures: list[_pictures.Stored] = []
        self.field, self.preview = Field(placeholder="A caption, if you like"), Pane(self._preview)
        self.preview.can_focus, self.busy = False, "Reading"
        self._entered, self._warned = False, ""  # whether Enter came before the files were read; the warning given

    def body(self) -> Iterable[Widget]:
        return self.preview, Canvas(self._place, "place"), self.field, self.problem_line()

    def on_mount(self) -> None:
        best_drawing(self.app)  # now, before the caption is being typed
        self.run_worker(self._read, thread=True)

    def action_subject(self) -> None:
        reader = self.app.reader()
        sessions = [(overview.session_title(reader, n), "", (0, n)) for n in reversed(reader.state._all_sessions)]
        figures = [(reader.name(who), dossiers.status(reader, who), (who, 0)) for who in dossiers.known(reader)]
        listed = sessions[:1] + figures + sessions[1:]
        subjects = {Choice(name, label, str(subject)): subject for name, label, subject in listed}

        def take(choice: Choice) -> None:
            self.who, self.session = subjects[choice]
            self.repaint()

        self.app.push_screen(PickDialog("Whose picture is it?", list(subjects), take))

    def action_secret(self) -> None:
        self.secret = not self.secret
        self.secrets_changed()

    def secrets_changed(self) -> None:
        self.preview.redraw()
        self.repaint()

    def action_attach(self) -> None:
        self._entered = True
        if self.pictures:
            self.finish(self._record)

    def _read(self) -> None:
        try:
            self.app.call_later(self._ready, [_pictures.prepare_file(path) for path in self.paths])
        except Refusal as refusal:
            self.app.call_later(self._refused, refusal.message)

    def _ready(self, pictures: list[_pictures.Stored]) -> None:
        self.pictures, self.busy = pictures, ""
        if self._entered:
            self.action_attach()
        if self in self.app.screen_stack:
            self.secrets_changed()

    def _refused(self, message: str) -> None:
        self.app.tell(f"{message} Nothing was attached.", trouble=True)
        self.action_close()

    def _record(self) -> None:
        app, state = self.app, self.app.campaign.state
        to = self.who and names._fixed_word_for(self.who, names.figures(state, state.everyone(*dossiers.PARTS)))
        lines = [
            _pictures.line_for(each, to=to or "", caption=self.field.value, secret=self.secret, session=self.session)
            for each in self.pictures
        ]
        if (warning := app.campaign._rehearse(lines, pictures=self.pictures)[1]) not in ("", self._warned):
            self._warned = warning
            raise Refusal(f"{warning} Press Enter again to attach it all the same.")
        number = app.campaign.record_all(lines, pictures=self.pictures)[0].facts.number
        app.flash = ""
        app.redraw()
        unseen = not self.secret and not app.campaign.reader().moment(number)
        if unseen:
            app.tell(f"Attached. {_pictures.UNHEARD}")
        elif self.secret or self.session:  # otherwise the screen shows it
            app.tell(
                "Attached, for the GM only."
                if self.secret
                else f"Attached to session {_session_keys.label(self.session)}."
            )

    def _preview(self, width: int) -> list[Content]:
        if not self.pictures:
            return []
        if self.secret and not self.app.secrets:
            return [styled.line(("A secret, folded.", "secret"))]
        first = self.pictures[0]
        picture = Picture("photograph", first.digest, first.width, first.height, lambda: first.data)
        return drawn(picture, width, self.preview.content_region.height)

    def _place(self, width: int, height: int) -> list[Content]:
        reader = self.app.reader()
        subject = (
            reader.name(self.who) if self.who else overview.session_title(reader, self.session or reader.state.session)
        )
        audience = ("The GM only", "secret") if self.secret else ("Everyone", "strong")
        return [
            Content(),
            styled.fit(styled.line(("Belongs to  ", "dim"), (subject, "strong", "!do subject")), width),
            styled.line(("Seen by     ", "dim"), (*audience, "!do secret")),
        ]


class PictureDialog(Dialog):
    """One picture, as large as the window allows."""

    DEFAULT_CLASSES = "large"
    DEFAULT_CSS = "PictureDialog Pane { height: 1fr; }"
    BINDINGS = [Binding("enter", "change", "Caption, hide or strike"), Binding("v", "show", "Show on phones")]

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number, self.pane = number, Pane(self._whole)
        self._name_it()

    def _name_it(self) -> None:
        picture = self._picture()
        self.heading = f"{picture.label} · entry {self.number}" if picture else f"Entry {self.number}"

    def _picture(self) -> Picture | None:
        reader = self.app.reader()
        return reader.picture(moment) if (moment := reader.moment(self.number)) else None

    def body(self) -> Iterable[Widget]:
        return (self.pane,)

    def secrets_changed(self) -> None:
        self._name_it()
        self.repaint()
        self.pane.redraw()

    def action_change(self) -> None:
        if moment := self.app.record_reader().moment(self.number):
            self.then(lambda: entry_actions.offer(self.app, moment))

    def action_show(self) -> None:
        self.then(lambda: self.app.show("show", entry=self.number))

    def _whole(self, width: int) -> list[Content]:
        if not (picture := self._picture()):
            return [styled.line(("It is folded away.", "aside"))]
        return drawn(picture, width, self.pane.content_region.height - 2)
