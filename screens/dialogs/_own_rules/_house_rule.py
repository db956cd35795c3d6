"""Building a house rule: pick a trigger, then pick or type what follows, and see it before it is made."""

from collections.abc import Callable, Iterable

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from rules.assist import completion
from rules.assist._loose.reader import understand
from rules.base.refusal import Choice, Refusal
from rules.base.text import capital, plural
from rules.common._house_rules import consequence, trigger_words
from rules.engine._causes import trigger_named
from rules.model import _house_rules as house
from rules.model._trackers import in_use
from rules.model.state import CHARACTER, Tracker
from rules.parse.args import whole_number
from rules.parse.tokens import quote
from screens.base.app import GmApp
from screens.base.dialog import LIST_KEYS, AskDialog, Dialog, PickDialog, confirm, problem_rows
from screens.draw import styled
from screens.widgets.canvas import Canvas
from screens.widgets.choices import Choices, narrowed
from screens.widgets.field import Field


def build(app: GmApp, number: int = 0) -> None:
    """A new rule, or a new trigger for the one of this number."""
    offered = trigger_words.choices(app.campaign.game, app.campaign.state, secrets=app.secrets)
    words = {each.label: each.word for each in offered}

    def picked(choice: Choice) -> None:
        def at(typed: str) -> None:
            if whole_number(typed) is None:
                raise Refusal("Give a whole number, such as 5.")
            app.call_later(app.push_screen, ConsequenceDialog(f"{words[choice.word]} {typed}", number))

        if choice.word.endswith((house.REACHES, house.FALLS)):
            app.push_screen(AskDialog(f"Whenever {choice.word}…", "Which number?", at))
        else:
            app.push_screen(ConsequenceDialog(words[choice.word], number))

    # With its short name beside it, "death" finds "a character dies".
    choices = [Choice(label, "" if word == label else word) for label, word in words.items()]
    app.push_screen(PickDialog("Whenever…", choices, picked))


def change(app: GmApp, number: int) -> None:
    state = app.campaign.state
    rule, start = state.house_rules[number - 1], f"house-rule H{number}"
    switch = "on" if rule.off else "off"
    sure = confirm(f"Remove H{number}?", "Remove it", "what it has done stays", lambda: app.record(f"{start} remove"))
    jobs: dict[Choice, Callable[[], object]] = {
        Choice("Change what follows"): lambda: app.push_screen(ConsequenceDialog("", number)),
        Choice("Change the trigger"): lambda: build(app, number),
        Choice(f"Switch it {switch}"): lambda: app.record(f"{start} {switch}"),
        Choice("Remove it"): lambda: app.push_screen(sure),
    }
    app.push_screen(PickDialog(f"House rule H{number}", list(jobs), lambda choice: jobs[choice]()))


def label(app: GmApp, words: str) -> str:
    trigger = trigger_named(app.campaign.game, words)
    return f"Whenever {trigger.label if trigger else words}"


class ConsequenceDialog(Dialog):
    """Picking a choice puts its line in the field, to be changed. Enter on a line that works makes the rule."""

    DEFAULT_CLASSES = "large"
    BINDINGS = [Binding("enter", "submit", "Pick or save"), Binding("ctrl+s", "secret", "Secret or not"), *LIST_KEYS]

    def __init__(self, trigger: str, number: int = 0) -> None:
        """With no trigger, the rule of this number keeps its own."""
        super().__init__()
        self.trigger, self.number, self.secret = trigger, number, False
        self.field, self.rows = (
            Field(placeholder="Pick with ↑ ↓, or type a line or a reminder"),
            Choices(one_click=True),
        )
        self._picking = True  # Enter takes the choice, and not the field
        self._tried, self._trial = "", completion.Trial(None, None, [])

    def body(self) -> Iterable[Widget]:
        return self.field, self.rows, Canvas(self._preview, "detail")

    def on_mount(self) -> None:
        state = self.app.campaign.state
        if self.number:
            rule = state.house_rules[self.number - 1]
            self.trigger, self.secret = self.trigger or house.trigger_of(state, rule), rule.secret
            self.field.put(consequence.written(state, rule))
        self.heading = f"{label(self.app, self.trigger)}…"
        self._lines = {text: line for text, line in dict(self._suggestions()).items() if self._may_follow(line)}
        self.on_input_changed()

    def on_input_changed(self) -> None:
        typed = self.field.value.strip()
        self._tried, self._trial, self.problem = typed, self._try(typed), ""
        choices = [Choice(text, line) for text, line in self._lines.items()]
        if typed and not self._trial.outcome:
            choices = narrowed(choices, typed)
            if not choices and ":" not in typed:
                choices = [*self._meant(typed), Choice("Keep these words as a reminder", f"{house.REMIND}: {typed}")]
        self._picking = not self._trial.outcome
        self.rows.offer(choices)
        if self._trial.outcome:  # Enter now saves, so only the choice that was picked stays marked
            self.rows.highlighted = next((at for at, each in enumerate(choices) if each.label == typed), None)
        self.repaint()

    def action_move(self, step: int) -> None:
        self._picking = True
        self.rows.action_move(step)
        self.repaint()

    def action_secret(self) -> None:
        self.secret = not self.secret
        self.on_input_changed()

    def on_chosen(self) -> None:
        if choice := self.rows.current:
            self.field.put(choice.label + " " * choice.label.endswith(":"))
            self.on_input_changed()

    def action_submit(self) -> None:
        if self.field.value.strip() != self._tried:  # Enter came before the field's own message
            self.on_input_changed()
        if self._picking and self.rows.current:
            self.on_chosen()
        else:
            self.finish(self._record)

    def _record(self) -> None:
        if self.app.record(self._line(self.field.value.strip()))[0].secret and not self.app.secrets:
            self.app.tell("The rule is made. It is secret, so it is listed once the secrets are unfolded.")

    def _line(self, follows: str) -> str:
        start = f"house-rule H{self.number}" if self.number else "whenever"
        return f"{start} {self.trigger}{' secret' * self.secret}: {follows}"

    def _try(self, follows: str) -> completion.Trial:
        campaign = self.app.campaign
        return completion.attempt(campaign.game, campaign.state, self._line(follows), campaign.context())

    def _meant(self, typed: str) -> list[Choice]:
        """The line that everyday words stand for."""
        campaign = self.app.campaign
        meant = understand(campaign.game, campaign.state, f"whenever {self.trigger}: {typed}", campaign.context()).meant
        if not meant or len(meant.outcomes) > 1:
            return []
        state = meant.outcomes[0].state
        return [Choice("Read these words as", consequence.written(state, state.house_rules[-1]))]

    def _may_follow(self, line: str) -> bool:
        return line.endswith(":") or bool(self._try(line).outcome)

    def _suggestions(self) -> Iterable[tuple[str, str]]:
        game, state = self.app.campaign.game, self.app.campaign.state
        yield "Remind the table, in your own words", f"{house.REMIND}:"
        yield "Write a note in the record", "note:"
        yield "Write a secret in the record", "secret:"
        for tracker in (tracker for _, tracker in in_use(state) if self.app.secrets or not tracker.secret):
            yield from _for_tracker(tracker, "Their " if tracker.is_held else "", "who " * tracker.is_held)
            if tracker.each == CHARACTER:
                yield from _for_tracker(tracker, "Everyone's ", "everyone ")
        for holder in game.holders(state):
            for field in (each for each in holder.fields if isinstance(holder.get(each), int)):
                whose = f"The {holder.of}'s" if holder.of else "Their"
                yield from _up_and_down(f"{whose} {plural(game.nouns[field])}", f"set {holder.of or 'who'} {field}")
                if not holder.of:
                    yield from _up_and_down(f"Everyone's {plural(game.nouns[field])}", f"set everyone {field}")

    def _preview(self, width: int, height: int) -> list[Content]:
        outcome, refusal, typed = self._trial.outcome, self._trial.refusal, self.field.value.strip()
        if self.problem:
            rows = problem_rows(self.problem, width)
        elif outcome:
            rule = outcome.state.house_rules[self.number - 1]
            said = f"{label(self.app, self.trigger)}, {consequence.written(outcome.state, rule)}"
            rows = styled.wrap(
                styled.line(said, ("  (secret)" if outcome.secret else "", "warn")), width, ("→ ", "good")
            )
            rows += [] if self._picking else [styled.line(("  Enter saves it.", "dim"))]
        elif refusal and typed and not typed.endswith(":") and (":" in typed or len(self.rows.items) < 2):
            rows = styled.wrap(styled.message(refusal.message, "dim"), width, ("… ", "dim"))
        else:
            hint = "Pick what follows, or type it. `who` is whoever it was about, and `everyone` is each character."
            if typed.endswith(":"):
                hint = "Now type the words. `[[who]]` in them is whoever it was about."
            rows = styled.wrap(styled.message(hint, "dim"), width, ("… ", "dim"))
        return [styled.rule("The rule", width, "dim"), *styled.clipped(rows, height - 1, width)]


def _for_tracker(tracker: Tracker, whose: str, holder: str) -> list[tuple[str, str]]:
    name, start = whose + tracker.name, f"set {holder}{quote(tracker.name)}"
    if tracker.kind == "condition":
        return [(f"{name} goes {way}", f"{start} {way}") for way in ("on", "off")]
    return [*_up_and_down(name, start), (f"{name}: back to {tracker.start}", f"{start} {tracker.start}")]


def _up_and_down(name: str, start: str) -> list[tuple[str, str]]:
    return [(f"{capital(name)}: one more", f"{start} +1"), (f"{capital(name)}: one less", f"{start} -1")]
