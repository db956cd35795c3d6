"""The examples in docs/api.md, and the members of `Campaign` that earlier releases offered."""

import doctest

from campaign.campaign import Campaign
from campaign.store import database
from rules.engine.decide import decide
from tests.support.campaigns import ROOT, START, texts


def test_the_documented_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)


def test_the_released_members_of_a_campaign_work(played):
    campaign = played(*START)
    with database.transaction(campaign.db):
        campaign.write("note: Written.")
        campaign.settle(1)
    campaign.load()
    assert campaign.timeline.latest(1)[0].facts.text == "Written."
    assert campaign.timeline.snapshots.since_last() == 0
    outcome = decide(campaign.game, campaign.state, "note: Coming.", campaign.context())
    assert [each.text for each in campaign.reader_after(outcome).latest(2)] == ["Written.", "Coming."]
    campaign.pause = lambda: None
    campaign.record("session")
    assert (texts(campaign.path), campaign.notices) == (["Written."], [])


def test_a_released_ledger_works(played):
    from campaign.ledger import Ledger

    with Campaign.peek(played(*START, "note: Kept.").path) as campaign:
        ledger = Ledger(campaign.db, campaign.game)
        ledger.load()
        assert (ledger.public()["name"], ledger.reader().latest(1)[0].text) == ("Outfit", "Kept.")
        assert ledger.timeline.numbered(6).facts.text == "Kept."
