"""What the Rules screen lists, and the page of each."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from campaign.document.blocks import Details, Items, Page, Para
from campaign.imports._presets import Preset
from campaign.pages import rules_reference
from rules.common._house_rules import consequence
from rules.common._house_rules.lines import line_for, wording
from rules.common._trackers import declaring
from rules.engine.moves import Move, Option, Rule
from rules.model import _house_rules as house
from rules.model._trackers import in_use, tallies
from screens.base.app import GmApp
from screens.dialogs._own_rules import _house_rule, _presets, _tracker
from screens.draw import page_text


class Job(NamedTuple):
    """A row that does something."""

    label: str
    about: str
    run: Callable[[GmApp], object]


class OwnRule(NamedTuple):
    label: str
    number: int


class OwnTracker(NamedTuple):
    name: str
    number: int


Topic = Rule | Move | Option | Preset | Job | OwnRule | OwnTracker

_FOLDED = " A secret one is listed only while the secrets are unfolded."
NEW_RULE = Job(
    "Add a house rule…",
    "Pick what sets it off, such as a death or a session's end, and then what follows: a count that moves, a note, "
    "a reminder in your own words, or any other line. The app then does it each time." + _FOLDED,
    _house_rule.build,
)
NEW_TRACKER = Job(
    "Add a tracker…",
    "A counter, a countdown or a condition of your own, for the campaign or for each character." + _FOLDED,
    _tracker.add,
)
PRESET_JOBS = (
    Job(
        "Save these to the shelf…",
        "Keeps these options, trackers and house rules for your other campaigns.",
        _presets.keep,
    ),
    Job("Save to a file…", "Writes these options, trackers and house rules for another GM to load.", _presets.share),
    Job("Load from a file…", "Shows what another GM's preset would add, before it adds anything.", _presets.pick_file),
)


def own_rules(app: GmApp) -> list[OwnRule]:
    state = app.campaign.state
    shown = (
        (number, rule) for number, rule in house.in_force(state) if app.secrets or not house.is_secret(state, rule)
    )
    return [OwnRule(wording(state, rule), number) for number, rule in shown]


def own_trackers(app: GmApp) -> list[OwnTracker]:
    return [OwnTracker(tracker.name, number) for number, tracker in in_use(app.reader().state)]


def page(app: GmApp, topic: Topic) -> Page:
    """Only our own texts are read for backticks. The table's stand as typed."""
    match topic:
        case Job():
            return Page(topic.label.rstrip("…"), "", [Para(topic.about)])
        case Preset():
            return Page(topic.name, "A preset", _presets.blocks(app, topic))
        case OwnRule():
            return _own_rule(app, topic.number)
        case OwnTracker():
            return _own_tracker(app, topic.number)
    ours = _the_games(app, topic)
    return replace(ours, blocks=page_text.ours(ours.blocks))


def _the_games(app: GmApp, topic: Rule | Option | Move) -> Page:
    game = app.campaign.game
    match topic:
        case Rule():
            blocks = [*rules_reference.rule_blocks(game, topic), Para(game.preface, "aside")]
            return Page(f"{topic.id} · {topic.title}", "", blocks)
        case Option():
            rows = [("Now", game.option(app.campaign.state, topic.key)), ("Default", topic.default)]
            rows.append(("Whose", "the book's" if topic.book else "ours"))
            rows.append(("Line", f"rule {topic.key} {'|'.join(topic.values)}"))
            aside = Para("A change counts from here on.", "aside")
            return Page(topic._called, "", [Para(topic.help), Details(rows), aside])
    return Page(topic.form, topic.group, [Para(topic.help), *rules_reference.cited(game, topic.rule)])


def _own_rule(app: GmApp, number: int) -> Page:
    state = app.campaign.state
    rule = state.house_rules[number - 1]
    retired = any(state.trackers[each - 1].retired for each in (rule.tracker, *(w.tracker for w in rule.words)) if each)
    rows = [
        ("Then", consequence.written(state, rule)),
        ("Now", "switched off" if rule.off else "idle, since its tracker is retired" if retired else "in use"),
        ("Seen by", "only the GM" if house.is_secret(state, rule) else "everyone"),
        ("Line", line_for(state, rule)),
    ]
    aside = Para("Enter changes it, switches it off or removes it. The past stays as played.", "aside")
    return Page(_house_rule.label(app, house.trigger_of(state, rule)), f"House rule H{number}", [Details(rows), aside])


def _own_tracker(app: GmApp, number: int) -> Page:
    reader = app.reader()
    state, tracker = app.campaign.state, app.campaign.state.trackers[number - 1]
    held = [each for each in tallies(reader.state) if each.number == number]
    rows = [(reader.name(each.who) if each.who else "Now", each.shown) for each in held]
    rows.append(("Seen by", "only the GM" if tracker.secret else "everyone"))
    rows += [] if tracker.on else [("Line", declaring.line_for(state, number))]
    rules = ((own, state.house_rules[own.number - 1]) for own in own_rules(app))
    using = [
        f"whenever {own.label}" for own, rule in rules if number in (rule.tracker, *(w.tracker for w in rule.words))
    ]
    aside = Para("Enter changes its limits, renames it or retires it.", "aside")
    return Page(tracker.name, f"A {tracker.kind}", [Details(rows), *([Items(using)] if using else []), aside])
