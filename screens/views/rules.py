"""The rules, lines and options, searchable, with the GM's presets."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from campaign.campaign import Campaign
from campaign.document.blocks import Details, Items, Page, Para
from campaign.pages import rules_reference
from rules.base.refusal import Choice
from rules.base.text import fold
from rules.engine.moves import Move, Option, Rule
from rules.parse.names import checked
from screens.base.dialog import LIST_KEYS, AskDialog, PickDialog
from screens.base.list_and_page import ListAndPage
from screens.draw import page_text, styled
from screens.widgets.field import Field
from screens.widgets.rows import headed


class Preset(NamedTuple):
    name: str  # empty for the row that saves a new one


Topic = Rule | Move | Option | Preset


def preset_lines(campaign: Campaign, options: dict[str, str]) -> list[str]:
    """The `rule` lines that would bring a campaign to a preset."""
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

    def above(self) -> Iterable[Widget]:
        yield self.field

    def items(self) -> list[Topic | str]:
        game, words = self.app.campaign.game, fold(self.field.value).split()
        self.presets = self.app.shelf.presets(game.key)
        groups: dict[str, Iterable[Topic]] = {
            "Rules": game.rules,
            "Options": game.options,
            "Presets": [*map(Preset, self.presets), Preset("")],
            "Lines": game.moves,
        }
        found = {
            name: [each for each in group if all(word in fold(f"{name} {_searched(each)}") for word in words)]
            for name, group in groups.items()
        }
        return headed(found)

    def row(self, item: Topic, width: int) -> Content:
        match item:
            case Rule():
                return styled.line((f"{item.id:<4}", "dim"), item.title)
            case Option():
                value = self.app.campaign.game.option(self.app.campaign.state, item.key)
                style = "dim" if value == item.default else "heading"
                return styled.spread(styled.line(item.key), styled.line((f" {value}", style)), width)
            case Preset():
                return styled.line(item.name or ("Save these options…", "accent"))
        return styled.line(item.verb)

    def page(self, item: Topic) -> Page:
        page = self._page(item)
        return replace(page, blocks=page_text.ours(page.blocks))

    def _page(self, item: Topic) -> Page:
        campaign = self.app.campaign
        game = campaign.game
        match item:
            case Rule():
                blocks = [*rules_reference.rule_blocks(game, item), Para(game.preface, "aside")]
                return Page(f"{item.id} · {item.title}", "", blocks)
            case Option():
                rows = [("Now", game.option(campaign.state, item.key)), ("Default", item.default)]
                rows.append(("Whose", "the book's" if item.book else "ours"))
                rows.append(("Line", f"rule {item.key} {'|'.join(item.values)}"))
                aside = Para("A change counts from here on.", "aside")
                return Page(item.key, "", [Para(item.help), Details(rows), aside])
            case Preset(name=""):
                about = Para("Keeps this campaign's options on your shelf, for any other to take.")
                return Page("A new preset", "", [about])
            case Preset():
                lines = preset_lines(campaign, self.presets[item.name])
                changes = Items(lines) if lines else Para("This campaign has these options.")
                return Page(item.name, "A preset", [changes])
        return Page(item.form, item.group, [Para(item.help), *rules_reference.cited(game, item.rule)])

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
                app.push_screen(PickDialog(item.key, choices, lambda pick: app.record(f"rule {item.key} {pick.word}")))
            case Option():
                now = app.campaign.game.option(app.campaign.state, item.key)
                app.push_screen(AskDialog(item.key, item.help, lambda new: app.record(f"rule {item.key} {new}"), now))
            case Preset(name=""):
                app.push_screen(AskDialog("A new preset", "What is it called?", self._keep))
            case Preset() if lines := preset_lines(app.campaign, self.presets[item.name]):
                app.attempt(lambda: app.record(*lines))
            case Move():
                app.start_line(item.verb)

    def _keep(self, name: str) -> None:
        self.app.shelf.keep_preset(self.app.campaign.game.key, checked(name), self.app.campaign.state.options)


def _searched(topic: Topic) -> str:
    if isinstance(topic, Preset):
        return topic.name or "save these options"
    if isinstance(topic, Move):
        return f"{topic.form} {topic.help} {topic.rule}"
    return " ".join(part for part in topic if isinstance(part, str))


def _name(topic: Topic) -> str:
    return topic.verb if isinstance(topic, Move) else topic[0]
