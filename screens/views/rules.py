"""The table's house rules, trackers, options and presets, and the game's rules and lines, in one searchable list."""

from collections.abc import Iterable

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from campaign.campaign import Campaign
from campaign.document.blocks import Page
from campaign.imports import _presets
from campaign.imports._presets import Preset
from rules.base.refusal import Choice
from rules.base.text import fold
from rules.engine.moves import Move, Option, Rule
from screens.base.dialog import LIST_KEYS, AskDialog, PickDialog
from screens.base.list_and_page import ListAndPage
from screens.dialogs._own_rules import _house_rule, _tracker
from screens.dialogs._own_rules._presets import load
from screens.draw import styled
from screens.views import _rules_pages as pages
from screens.views._rules_pages import Job, OwnRule, OwnTracker
from screens.views._rules_pages import Topic as Topic
from screens.widgets.field import Field
from screens.widgets.rows import headed


def preset_lines(campaign: Campaign, options: dict[str, str]) -> list[str]:
    """The `rule` lines that would bring a campaign to these options."""
    wanted = {option.key: options.get(option.key, option.default) for option in campaign.game.options}
    game, state = campaign.game, campaign.state
    return [f"rule {key} {value}" for key, value in wanted.items() if value != game.option(state, key)]


class RulesScreen(ListAndPage[Topic]):
    heading = "Rules"
    empty = "No rule, line or option holds those words."
    AUTO_FOCUS = "Field"
    BINDINGS = [Binding("enter", "use", "Use or change"), *LIST_KEYS[:2]]

    def __init__(self) -> None:
        super().__init__()
        self.field = Field(placeholder="Search the rules")
        self.rows.can_focus = False
        self._counted: tuple[int, int] | None = None  # the house rules and trackers, at the last fill

    def above(self) -> Iterable[Widget]:
        yield self.field

    def items(self) -> list[Topic | str]:
        app, game, words = self.app, self.app.campaign.game, fold(self.field.value).split()
        groups: dict[str, Iterable[Topic]] = {
            "Your house rules": [*pages.own_rules(app), pages.NEW_RULE],
            "Trackers": [*pages.own_trackers(app), pages.NEW_TRACKER],
            "Presets": [*_presets.offered(app.shelf, game).values(), *pages.PRESET_JOBS],
            "Options": game.options,
            "Rules": game.rules,
            "Lines": game.moves,
        }
        found = {
            name: [each for each in group if all(word in fold(f"{name} {_searched(each)}") for word in words)]
            for name, group in groups.items()
        }
        return headed(found)

    def fill(self, to: Topic | None = None) -> None:
        """A house rule or a tracker that was just made is shown, also if a search would leave it out."""
        state, before = self.app.campaign.state, self._counted
        self._counted = len(state.house_rules), len(state.trackers)
        if before:
            made: list[Topic] = [each for each in pages.own_rules(self.app) if each.number > before[0]]
            made += (each for each in pages.own_trackers(self.app) if each.number > before[1])
            if made:
                self.field.value, to = "", made[0]
        super().fill(to)

    def row(self, item: Topic, width: int) -> Content:
        state = self.app.campaign.state
        match item:
            case Rule():
                return styled.line((f"{item.id:<4}", "dim"), item.title)
            case Option():
                value = self.app.campaign.game.option(state, item.key)
                style = "dim" if value == item.default else "heading"
                return styled.spread(styled.line(item._called), styled.line((f" {value}", style)), width)
            case OwnRule():
                off = any(rule.off for rule in state.house_rules[item.number - 1 : item.number])
                said = styled.line((f"H{item.number} ", "dim"), (item.label, "dim" if off else ""))
                return styled.spread(said, styled.line((" off" * off, "warn")), width)
            case Job():
                return styled.line((item.label, "accent"))
        return styled.line(_name(item))

    def page(self, item: Topic) -> Page:
        return pages.page(self.app, item)

    def on_input_changed(self) -> None:
        if (found := self.items()) != self.rows.items:
            typed = fold(self.field.value).strip()
            named = (at for at, each in enumerate(found) if not isinstance(each, str) and fold(_name(each)) == typed)
            self.rows.fill(found, next(named, 0))

    def on_chosen(self) -> None:
        self.action_use()

    def action_move(self, step: int) -> None:
        self.rows.action_move(step)

    def action_use(self) -> None:
        self.on_input_changed()
        app, item = self.app, self.rows.current
        match item:
            case Option(numbers=None):
                choices = [Choice(value) for value in item.values]
                app.push_screen(
                    PickDialog(item._called, choices, lambda pick: app.record(f"rule {item.key} {pick.word}"))
                )
            case Option():
                now = app.campaign.game.option(app.campaign.state, item.key)
                app.push_screen(
                    AskDialog(item._called, item.help, lambda new: app.record(f"rule {item.key} {new}"), now)
                )
            case Job():
                app.attempt(lambda: item.run(app))
            case OwnRule():
                _house_rule.change(app, item.number)
            case OwnTracker():
                _tracker.change(app, app.campaign.state.trackers[item.number - 1])
            case Preset():
                app.attempt(lambda: load(app, item))
            case Move():
                app.start_line(item.verb)


def _searched(topic: Topic) -> str:
    if isinstance(topic, Move):
        return f"{topic.form} {topic.help} {topic.rule}"
    if isinstance(topic, Job | Preset):
        return _name(topic)
    return " ".join(part for part in topic if isinstance(part, str))


def _name(topic: Topic) -> str:
    return topic.verb if isinstance(topic, Move) else topic.name if isinstance(topic, Preset) else topic[0]
