"""Setting someone's standing, faction and ties from the Roster. Each choice ends in an ordinary line."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from campaign.pages import dossiers
from campaign.read import _ties, _unveiled
from campaign.read._ties import Held
from rules.base.refusal import Choice
from rules.base.spans import one_line
from rules.base.text import key
from rules.common._ties.events import Affiliated, Fact, StandingSet, Tied
from rules.common._ties.lines import USUAL, contradiction
from rules.engine.decide import decide
from rules.model.state import Id
from rules.parse import names
from rules.parse.tokens import quote
from screens.base.app import GmApp
from screens.base.dialog import AskDialog, Dialog, PickDialog, confirm
from screens.draw import styled
from screens.widgets.canvas import Canvas
from screens.widgets.choices import Choices, narrowed

_Jobs = dict[Choice, Callable[[], object]]


class _ChoicesOrTyped(Choices):
    """What is typed is a choice too, after those that hold it."""

    def __init__(self, label: str) -> None:
        super().__init__(one_click=True)
        self.label = label

    def narrow(self, typed: str) -> None:
        if (typed := typed.strip()) != self.typed:
            self.typed, found = typed, narrowed([each for each in self.offered if isinstance(each, Choice)], typed)
            own = [] if any(key(each.word) == key(typed) for each in found) else [Choice(typed, self.label)]
            self.column = max(self.column, *(len(each.word) for each in own), 0)
            self._list([*found, *own] if typed else self.offered, 0)


class _PickOrType(PickDialog):
    BINDINGS = [Binding("tab", "secrecy", "Public or secret", priority=True)]

    def __init__(self, heading: str, new: str, groups: dict[str, _Jobs], typed: Callable[[str], object]) -> None:
        jobs = {choice: job for group in groups.values() for choice, job in group.items()}
        listed: list[Choice | str] = []
        for title, group in groups.items():
            listed += [title, *group] if group else []
        super().__init__(heading, listed, lambda choice: jobs[choice]() if choice in jobs else typed(choice.word))
        self.rows, self.secret = _ChoicesOrTyped(new), False
        self.field.placeholder = f" {'Pick one, or type' if jobs else 'Type'} {new}"

    def body(self) -> Iterable[Widget]:
        return Canvas(self._audience, "prompt"), self.field, self.rows

    def on_resize(self) -> None:
        self.rows.styles.max_height = max(self.app.size.height - 10, 1)

    def _audience(self, width: int, height: int) -> list[Content]:
        return [styled.line((_audience(self.secret), "warn" if self.secret else "dim"))]

    def action_secrecy(self) -> None:
        self.secret = not self.secret
        self.repaint()


class TieEditor:
    """The dialogs for one figure. With the secrets folded, they list only what the players know."""

    def __init__(self, app: GmApp, who: Id) -> None:
        self.app, self.who, self.reader = app, who, app.reader()
        self.name, self.word = self.reader.name(who), self._word(who)
        self.held = [each for each in _ties.of(self.reader, who) if each.holds]

    def standing(self) -> None:
        def record(word: str) -> None:
            self._record(f"standing {self.word}", self.dialog.secret, word)

        used = (str(one_line(each.text)) for each in _ties.standings(self.reader).values())
        words = [
            word for word in dict.fromkeys((*USUAL, *used)) if not contradiction(self.reader.state, self.who, word)
        ]
        jobs: _Jobs = {Choice(word): partial(record, word) for word in words}
        self._show(
            f"{self.name}'s standing", "your own word", {"Set it to": jobs, "Now": self._now(StandingSet)}, record
        )

    def faction(self) -> None:
        def record(word: str) -> None:
            self._record(f"member {self.word} of {word}", self.dialog.secret)

        factions = (who for who in self.reader.state.everyone("faction") if who != self.who)
        jobs: _Jobs = {Choice(self.reader.name(who)): partial(record, self._word(who)) for who in factions}
        groups = {"Joins": jobs, "Now": self._now(Affiliated)}
        self._show(f"{self.name}'s faction", "a new faction", groups, lambda name: record(_exactly(name)))

    def ties(self) -> None:
        def ask(name: str, word: str) -> None:
            secret = self.dialog.secret
            self._ask(f"{self.name} to {name}", f"tie {self.word} {word}", secret)

        def ask_of(who: Id) -> None:
            ask(self.reader.name(who), self._word(who))

        others = (who for who in dossiers.known(self.reader) if who != self.who)
        jobs: _Jobs = {
            Choice(self.reader.name(who), dossiers.status(self.reader, who), str(who)): partial(ask_of, who)
            for who in others
        }
        groups = {"Now": self._now(Tied), "A new tie to": jobs}
        self._show(f"{self.name}'s ties", "a new name", groups, lambda name: ask(name, _exactly(name)))

    def _show(self, heading: str, new: str, groups: dict[str, _Jobs], typed: Callable[[str], object]) -> None:
        self.dialog = _PickOrType(heading, new, groups, typed)
        self.app.push_screen(self.dialog)

    def _now(self, kind: type[Fact]) -> _Jobs:
        return {self._row(each): partial(self._change, each) for each in self.held if isinstance(each.fact, kind)}

    def _row(self, held: Held) -> Choice:
        text, who, other = str(one_line(held.text)), self.reader.name(held.who), self.reader.name(held.other)
        mark, number = " (secret)" if held.secret else "", str(held.start.number)
        if isinstance(held.fact, StandingSet):
            return Choice(f"{who} is {text}{mark}", "make it public" if held.secret else "hide or remove it", number)
        joined = "in" if isinstance(held.fact, Affiliated) else "to"
        return Choice(f"{who} {joined} {other}{mark}", text or "end, hide or reveal it", number)

    def _change(self, held: Held) -> None:
        number, jobs = held.start.number, _Jobs()
        if not isinstance(held.fact, StandingSet):
            pair = f"{self._word(held.who)} {self._word(held.other)}"
            if isinstance(held.fact, Tied):
                text = self.reader.source_text(number) or ""
                reword = partial(self._ask, self._row(held).word, f"tie {pair}", held.secret, text)
                jobs[Choice("Change", "it, from now on")] = reword
            jobs[Choice("End", "it, from now on")] = partial(self._record, f"untie {pair}", held.secret)
        how = Choice("Reveal", "it to the players") if held.secret else Choice("Hide", "it from the players")
        jobs[how] = partial(self._record, f"{how.word.lower()} {number}")
        jobs[Choice("Strike", "it out, as a mistake")] = partial(self._record, f"strike {number}")
        self.app.push_screen(PickDialog(self._row(held).word, list(jobs), lambda choice: jobs[choice]()))

    def _ask(self, heading: str, words: str, secret: bool, value: str = "") -> None:
        prompt = f"What is the one to the other? Such as “owes him $500”. {_audience(secret)}"
        self.app.push_screen(AskDialog(heading, prompt, lambda text: self._record(words, secret, text), value))

    def _record(self, words: str, secret: bool = False, text: str | None = None) -> None:
        """Asks first if the line would make a secret name public."""
        line = words + (" secret" if secret else "") + ("" if text is None else f": {text}")
        campaign = self.app.campaign
        outcome = decide(campaign.game, campaign.state, line, campaign.recorder.context())
        if warning := _unveiled.warning(_unveiled.count(campaign.entries, campaign.state, outcome)):
            if isinstance(self.app.screen, Dialog):
                self.app.screen.action_close()
            self.app.push_screen(confirm(warning, "Record it", "the players will know", partial(self.app.record, line)))
        else:
            self.app.record(line)

    def _word(self, who: Id) -> str:
        state = self.app.campaign.state
        return _exactly(names._fixed_word_for(who, names.figures(state, state.everyone(*dossiers.PARTS))))


def _exactly(name: str) -> str:
    """In quotes, so that it is read whole."""
    return '"{}"'.format(quote(name).strip('"'))


def _audience(secret: bool) -> str:
    return "Secret: for the GM only." if secret else "Public: the players can read this."
