import os
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from campaign.campaign import Campaign
from campaign.imports import scripts

os.environ.pop("NO_COLOR", None)
settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")

EVENINGS = Path(__file__).parent / "evenings"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty library and a frozen clock."""
    monkeypatch.setenv("TABLEBOOK_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(Campaign, "clock", staticmethod(lambda: datetime(2026, 1, 9, 19, 0, tzinfo=UTC)))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """So that sharing listens on loopback only."""
    monkeypatch.setattr("campaign._sharing.network.interfaces", list)


@pytest.fixture
def played():
    """Makes a campaign in the library from a script's text, and opens it."""
    opened, numbers = [], count(1)

    def play(*lines):
        path = scripts.play(f"Campaign {next(numbers)}", "\n".join(lines).encode()).path
        opened.append(Campaign.open(path))
        return opened[-1]

    yield play
    for campaign in opened:
        campaign.close()


def evening(name):
    return (EVENINGS / f"{name}.txt").read_text(encoding="utf-8")
