"""What the Table keeps from one line to the next never shows."""

from contextlib import suppress
from random import Random
from types import SimpleNamespace

import pytest
from textual.geometry import Region

from campaign.campaign import Campaign
from rules.base.refusal import Refusal
from screens.draw import styled
from screens.table import _stage
from screens.widgets.canvas import strip_of
from tests.screens.conftest import running
from tests.support.autoplay import Paced
from tests.support.campaigns import START

NAMES = ("Oda", "Bran", "Weir")
LINES = (
    "note: [[{a}]] came.",
    "note: [[{a}|someone]] came.",
    "secret: [[{a}]] and [[{b}]].",
    "tie {a} {b} secret: owes",
    "untie {a} {b}",
    "rename {a}: {a} {new}",
    "rename {who}: {new}",
    "merge {a} into {b}",
    "tick heat",
    "tracker rename heat: Heat {new}",
    "hide {entry}",
    "hide {note}",
    "reveal {note}",
    "strike {note}",
    "edit {note}: It was [[{a}]].",
    "replace {note}: note: Not so.",
    "remove {note}",
    "insert after {entry}: note: Forgotten.",
    "undo",
    "undo",
    "redo",
)


def _any_line(campaign, chance, player):
    if chance.random() < 0.5:
        player.state, player.number = campaign.state, campaign.head
        return player.next().line
    (a, b), latest = chance.sample(NAMES, 2), campaign.reader(gm=True).latest(12)
    notes = [each for each in latest if each.text] or latest
    who = campaign.state.called(chance.choice(campaign.state.seats).person)
    entry, note = chance.choice(latest).number, chance.choice(notes).number
    return chance.choice(LINES).format(a=a, b=b, who=who, new=player.name(), entry=entry, note=note)


def _drawn_afresh(app, width, height):
    """By readers that remember nothing, of a file that is opened again."""
    with Campaign.peek(app.campaign.path) as fresh:
        words = fresh.reader(gm=app.secrets)
        fresh._live_readers = lambda gm: (words, words if gm else fresh.folded_view())
        same = {name: getattr(app, name) for name in ("secrets", "preferences", "look", "flash", "key_for")}
        rows = _stage.draw(SimpleNamespace(campaign=fresh, reader=lambda: words, **same), width, height)
    return [styled._whole(row) for row in rows]


def _runs(strip):
    return [(segment.text, segment.style) for segment in strip.simplify()]


@pytest.mark.parametrize(
    ("game", "size"), [("war", (160, 45)), ("syndicate", (160, 45)), ("freeform", (120, 40)), ("war", (80, 24))]
)
async def test_after_any_play_the_table_is_what_a_fresh_reading_draws(played, game, size):
    chance, player, recorded = Random(size[0]), Paced(game, 1), 0
    campaign = played(*player.lines(30), "counter Heat")
    campaign.backs_up = False
    with Campaign.open(campaign.path) as other:
        other.backs_up = False
        async with running(campaign, size) as gm:
            app, stage = gm.app, gm.app.screen.stage
            for _ in range(120):
                line, luck = _any_line(campaign, chance, player), chance.random()
                with suppress(Refusal):
                    if luck < 0.06:
                        app.action_go("secrets")
                    elif luck < 0.2:
                        other.record(line)
                        app.poll()
                    else:
                        app.record(line)
                    recorded += 1
                width, height = stage.outer_size
                fresh = _drawn_afresh(app, width, height)
                assert [(row.plain, row.spans) for row in stage.lines] == [(row.plain, row.spans) for row in fresh], (
                    line
                )
                painted = stage.render_lines(Region(0, 0, width, len(fresh)))
                assert [*map(_runs, painted)] == [_runs(strip_of(stage, row, width)) for row in fresh], line
    assert recorded > 80


def test_a_line_of_play_leaves_the_earlier_entries_read(played):
    campaign = played(*START, "note: One.")
    (first,) = campaign._live_readers(gm=False).record.latest(1)
    campaign.record("note: Two, with [[Oda]].")
    assert campaign._live_readers(gm=False).record.latest(2)[0] is first


def test_an_entry_that_was_asked_for_before_it_came_is_read_once_it_has(played):
    campaign = played(*START)
    coming = campaign.head + 1
    assert campaign._live_readers(gm=False).words.text(coming) == ""
    campaign.record("note: Here now.")
    assert campaign._live_readers(gm=False).words.text(coming) == "Here now."


async def test_the_entry_line_follows_a_long_text_and_is_itself_again_after_enter(played):
    async with running(played(*START)) as gm:
        await gm.type("note: " + "far " * 30 + "away")
        assert next(row for row in gm.screen.split("\n") if "❯" in row).rstrip().endswith("far away")
        await gm.press("enter")
        gm.sees("❯ Type what happened")
        await gm.type("note: near")
        gm.sees("❯ note: near")
