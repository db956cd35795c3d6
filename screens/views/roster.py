"""The roster: a dossier for every character, person, extra, place and faction."""

from collections.abc import Callable

from textual.binding import Binding
from textual.content import Content

from campaign.document.blocks import Page
from campaign.pages import dossiers
from campaign.prose.chronicle import chronicle_of
from campaign.read import _ties
from rules.base.refusal import Choice
from rules.base.spans import one_line
from rules.model._trackers import held_by
from rules.model.state import CHARACTER, PERSON, WORLD, Id
from rules.parse import _fence, names
from rules.parse.tokens import quote
from screens.base.dialog import AskDialog, PickDialog
from screens.base.list_and_page import ListAndPage
from screens.dialogs._editor import _write_line
from screens.dialogs._ties import TieEditor
from screens.draw import styled
from screens.widgets.rows import headed


class RosterScreen(ListAndPage[int]):
    """A row is a figure's id or, below zero, a ready-made character that nobody plays."""

    heading = "Roster"
    empty = "Nobody is seated yet. Set-up, in the menu, seats the table."
    BINDINGS = [
        Binding("w", "why", "Why?"),
        Binding("h", "history", "History"),
        Binding("d", "describe(False)", "Describe"),
        Binding("g", "ties('standing')", "Standing"),
        Binding("t", "ties('ties')", "Ties"),
        Binding("f", "ties('faction')", "Faction"),
        Binding("r", "rename", "Rename"),
        Binding("s", "describe(True)", "Secret"),
        Binding("a", "attach", "Picture"),
        Binding("v", "show", "Show on phones"),
        Binding("ctrl+e", "app.go('write')", "Write"),
        Binding("m", "merge", "Merge"),
        Binding("k", "kind", "Kind"),
    ]

    def __init__(self, who: Id = 0) -> None:
        super().__init__()
        self.wanted = who

    @property
    def who(self) -> Id:
        return max(self.rows.current or 0, 0)

    def turn_to(self, who: Id) -> None:
        self.fill(who)

    def fill(self, to: int | None = None) -> None:
        self.reader = self.app.reader(links=True)
        self.standings = _ties.standings(self.reader)
        to, self.wanted = to or self.wanted or None, 0
        super().fill(to)

    def items(self) -> list[int | str]:
        state = self.reader.state
        self.spares = chronicle_of(self.reader.game).spares(state)
        playing = [seat.character for seat in state.seats if seat.character]
        spare = {page.title for page in self.spares}
        out = [who for who in reversed(state.everyone(CHARACTER)) if who not in playing]
        groups = {
            "In play": playing,
            "People": state.everyone(PERSON),
            **{dossiers.PARTS[kind]: list(filter(self.reader.knows, state.everyone(kind))) for kind in WORLD},
            "Out of play": [who for who in out if state.figure(who).role not in spare or state.sessions],
            "Free": list(range(-1, -len(self.spares) - 1, -1)),
        }
        return headed(groups)

    def row(self, item: int, width: int) -> Content:
        if item < 0:
            return styled.line(self.spares[-item - 1].title)
        figure = self.reader.state.figure(item)
        standing = dossiers.status(self.reader, item) if figure.kind == CHARACTER else ""
        held = self.standings.get(item)
        shown = styled.cut(str(one_line(held.text)), width // 2) if held else standing
        style = "dim" if not held else "secret" if held.secret else "warn"
        return styled.spread(styled.line(figure.name), styled.line((f" {shown}", style)), width)

    def page(self, item: int) -> Page:
        return self.spares[-item - 1] if item < 0 else dossiers.page(self.reader, item)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        kind = self.reader.state.figure(self.who).kind if self.who else ""
        needs = {"why": (CHARACTER,), "merge": WORLD, "kind": WORLD}
        if action == "why" and self.who and held_by(self.reader.state, self.who):
            return True
        if action in needs:
            return kind in needs[action]
        return bool(kind) or action not in ("history", "rename", "describe", "attach", "show", "ties")

    def intercept(self, action: str) -> bool:
        if action == "write" and self.who:
            _write_line.write(self.app, _write_line.about(self.app, self.who))
            return True
        if asked := action == "why" and self.check_action("why", ()):
            self.action_why()
        return asked

    def on_chosen(self) -> None:
        self.view.focus()

    def action_why(self) -> None:
        self.explain(str(self.who))

    def _subject(self) -> tuple[int, int]:
        return self.who, 0

    def action_attach(self) -> None:
        self.app.show("attach")

    def action_show(self) -> None:
        self.app.show("show", who=self.who)

    def action_ties(self, what: str) -> None:
        getattr(TieEditor(self.app, self.who), what)()

    def action_history(self) -> None:
        self.app.show("history", who=self.who)

    def action_rename(self) -> None:
        name = self.reader.state.called(self.who)
        self._ask(f"Rename {name}", "History, links and search follow.", f"rename {self._word(self.who)}", name)

    def action_describe(self, secret: bool) -> None:
        figure = self.reader.state.figure(self.who)
        moment = self.reader.moment(figure.hidden if secret else figure.about)
        text = self.reader.source_text(moment.number) if moment and not moment.struck else ""
        prompt = "For the GM only." if secret else "The players can read this."
        line = _write_line.about(self.app, self.who, secret=secret)
        if _fence.is_markdown(text or ""):
            return _write_line.write(self.app, line)
        dialog = AskDialog(f"About {figure.name}", prompt, lambda said: self.app.record(f"{line}: {said}"), text or "")
        self.app.push_screen(dialog._or_at_length(_write_line.in_place_of(self.app, line)))

    def action_merge(self) -> None:
        state, lost = self.reader.state, self._word(self.who)
        others = (who for who in dossiers.known(self.reader) if who != self.who)
        choices = [Choice(state.called(who), dossiers.status(self.reader, who), str(who)) for who in others]
        heading = f"{state.called(self.who)} is really…"
        self._pick(heading, choices, lambda kept: f"merge {lost} into {self._word(int(kept.detail))}")

    def action_kind(self) -> None:
        name = quote(self.reader.state.called(self.who))
        self._pick("File it under", [Choice(kind) for kind in WORLD], lambda kind: f"{kind.word} {name}")

    def _word(self, who: Id) -> str:
        state = self.app.campaign.state
        return names._fixed_word_for(who, names.figures(state, state.everyone(*dossiers.PARTS)))

    def _ask(self, heading: str, prompt: str, line: str, value: str) -> None:
        self.app.push_screen(AskDialog(heading, prompt, lambda text: self.app.record(f"{line}: {text}"), value))

    def _pick(self, heading: str, choices: list[Choice], line: Callable[[Choice], str]) -> None:
        self.app.push_screen(PickDialog(heading, choices, lambda choice: self.app.record(line(choice))))
