"""A session's recap: previewed, shaped, rewritten, and saved or copied."""

from textual.binding import Binding
from textual.content import Content

from campaign.document.blocks import Page
from campaign.export import jobs
from campaign.pages import overview, recap
from rules.base.refusal import Choice
from rules.model import _session_keys
from screens.base.dialog import AskDialog, PickDialog
from screens.dialogs.export import ExportDialog, copy_out
from screens.draw import styled
from screens.views._recap._gaps import GapsScreen
from screens.views._recap._rewriting import RewritingScreen


class RecapScreen(RewritingScreen):
    heading = "Recap"
    empty = "A recap is ready as soon as the first session opens."
    BINDINGS = [
        Binding("s", "save", "Save"),
        Binding("c", "copy", "Copy"),
        Binding("l", "length", "Length"),
        Binding("f", "foreword", "Foreword"),
        Binding("a", "app.go('attach')", "Picture"),
        Binding("m", "gaps", "Gaps"),
        Binding("r", "reach", "Range"),
        Binding("p", "moments", "Pin"),
        Binding("g", "app.go('secrets')", "GM"),
    ]

    def __init__(self, session: int | None = None) -> None:
        super().__init__()
        self._start, self._digits = session, 2

    @property
    def session(self) -> int:
        return recap._ZERO if self.rows.current == 0 else self.rows.current or 0

    def fill(self, to: int | None = None) -> None:
        """A session that has only just opened has nothing to tell, so this starts at the one before."""
        state = self.app.campaign.state
        if not self.filled and self._start is not None:
            to = self._start
        elif not self.filled and len(state.sessions) > 1 and len(self.app.reader().session(state.session)) < 2:
            to = state.session - 1
        super().fill(to)

    def items(self) -> list[int]:
        self.words = self.app.reader()
        numbers = list(reversed(self.words.state._all_sessions))
        self._digits = max([2, *(len(_session_keys.label(each)) for each in numbers)])
        return [*numbers, 0] if self.words.state.zero else numbers

    def row(self, item: int, width: int) -> Content:
        title = self.words.text(self.words.state.sitting(item).title) if not self.campaign_closed else ""
        return styled.line(
            (_session_keys.label(item).rjust(self._digits), "dim"),
            self.mark(item),
            " ",
            title or overview.session_dates(self.words, item) or "undated",
        )

    def page(self, item: int) -> Page:
        return recap.session_page(self.app.reader(links=True), item or recap._ZERO)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("length", "foreword", "gaps", "reach", "moments"):
            return self.session > 0
        return bool(self.session) or action not in ("save", "copy")

    def on_chosen(self) -> None:
        self.view.focus()

    def _subject(self) -> tuple[int, int]:
        return 0, 0 if self.session == recap._ZERO else self.session

    def action_save(self) -> None:
        self.app.push_screen(ExportDialog("recap", self.session))

    def action_copy(self) -> None:
        def copy(choice: Choice) -> None:
            campaign, job = self.app.campaign, jobs.Job("recap", choice.word, self.app.secrets, self.session)
            in_parts = choice.word == "discord"
            copy_out(self.app, jobs.discord_parts(campaign, job) if in_parts else [jobs.render_text(campaign, job)])

        formats = [Choice("markdown"), Choice("text"), Choice("discord", "in parts that fit a message")]
        whose = "GM's" if self.app.secrets else "players'"
        self.app.push_screen(PickDialog(f"Copy the {whose} recap as", formats, copy))

    def action_length(self) -> None:
        chosen = recap.chosen(self.words, self.session)
        self.app.attempt(lambda: self._choose("full" if chosen.short else "short", chosen.first))

    def action_reach(self) -> None:
        length = "short" if recap.chosen(self.words, self.session).short else "full"
        sessions = filter(self.words.state._is_played, range(self.session, 0, -1))
        choices = [Choice(overview.session_title(self.words, n), detail=str(n)) for n in sessions]
        dialog = PickDialog("Start this recap with", choices, lambda each: self._choose(length, int(each.detail)))
        self.app.push_screen(dialog)

    def action_foreword(self) -> None:
        def write(text: str) -> None:
            self.app.record(f"foreword in {self.session}: {text}")

        prompt = "It opens the recap, in place of any earlier one. ¶ starts a paragraph."
        self.app.push_screen(AskDialog("Foreword", prompt, write))

    def action_gaps(self) -> None:
        self.app.push_screen(GapsScreen(self.session))

    def action_moments(self) -> None:
        self.app.show("history", session=self.session)
        self.app.tell("Move to a moment. Then p pins it to the opening, and Enter can leave it out.")

    def _choose(self, length: str, first: int) -> None:
        self.app.record(f"recap {length} from {first} in {self.session}")
