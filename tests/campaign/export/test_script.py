"""Playing a campaign's script makes the same campaign."""

from contextlib import suppress
from datetime import UTC, datetime
from random import Random

import pytest

from campaign.campaign import Campaign
from rules.base.refusal import Refusal
from rules.common.amendments import Amended, Corrected
from rules.common.sessions import SessionOpened
from tests.conftest import evening
from tests.support.autoplay import Autoplay
from tests.support.outputs import EVENINGS, TABLES, text_of

MISHAPS = [
    *(["undo"], ["undo", "undo", "redo"], ["end session"], ["note: [[Kyle]] at 10:30: late."], ["secret in 1: Hush."]),
    *([f"{how} {{entry}}"] for how in ("hide", "reveal", "strike", "unstrike", "pin", "omit", "unpin")),
    *(["edit {entry}: New [[words]]."], ["note: Draft.", "edit: Final.", "hide"], ["prep: A¶B"], ["recap short"]),
    *(["remove {entry} drop"], ["remove {entry} adjust"], ["replace {entry} drop: note: Instead."]),
    *(["insert after {entry}: note: Forgotten.", "undo", "redo"], ["rename Kyle: Kyle O'Dell"]),
]


def a_year_later(monkeypatch):
    monkeypatch.setattr(Campaign, "clock", staticmethod(lambda: datetime(2027, 2, 2, 12, tzinfo=UTC)))


def essence(campaign):
    """The state, the dates, and every text with what was done to it."""
    moments = [m for m in campaign.reader(gm=True).everything() if not m.first(Amended) and not m.first(Corrected)]
    texts = [(m.session, m.text, m.secret, m.struck, m.pinned, m.omitted, m.overruled) for m in moments if m.text]
    return campaign.public(), [each.date for each in campaign.state.sessions], texts


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("game", TABLES)
def test_the_script_of_a_messy_campaign_plays_back_the_same(played, monkeypatch, game, seed):
    auto, random = Autoplay(game, seed), Random(seed)
    campaign = played(*auto.lines(12))
    campaign.backs_up = False
    for _ in range(130):
        if random.random() < 0.3 or campaign.state.over:
            entry = random.choice([m.number for m in campaign.reader(gm=True).latest(12) if m.number > 8] or [0])
            with suppress(Refusal):
                campaign.record_all([line.format(entry=entry) for line in random.choice(MISHAPS)])
        else:
            auto.state, auto.number = campaign.state, campaign.head
            campaign.record(auto.next().line)
    script = text_of(campaign, "book", "script")
    a_year_later(monkeypatch)
    again = played(script)
    assert essence(again) == essence(campaign)
    assert text_of(again, "book", "script") == script


@pytest.mark.parametrize("game", TABLES)
def test_an_evening_plays_back_to_the_same_book(played, game):
    campaign = played(evening(EVENINGS[game]))
    again = played(text_of(campaign, "book", "script"))
    assert text_of(again, "book", gm=True) == text_of(campaign, "book", gm=True)


def test_amendments_follow_their_entries_and_a_session_keeps_its_day(played):
    lines = [
        "note: Oops.",
        "undo",
        "story: A job.",
        "note: Typo.",
        "remove 8",
        "note: Hush.",
        "hide 10",
        "edit 7: Big.",
    ]
    campaign = played(*TABLES["syndicate"], *lines)
    assert campaign.reader().moment(7).first(SessionOpened)
    script = [line for line in text_of(campaign, "book", "script").splitlines() if line and line[0] != "#"]
    assert script[4:] == ["session 2026-01-09", "story: A job.", "note: Hush.", "hide 7", "edit 6: Big."]
