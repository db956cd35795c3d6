"""What must hold for any line and for any JSON file. Hypothesis and the fuzzer in the benchmarks both drive these."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from campaign.campaign import Campaign
from campaign.imports import json_copy
from campaign.store import log, search_index
from rules import games
from rules.base.refusal import Refusal
from rules.engine.decide import Names, decide
from rules.engine.game import Game
from rules.engine.turn import Context
from rules.model.patch import diff, evolve
from rules.model.sentences import tell
from tests.support.autoplay import START, Brisk

GAMES = [games.load(key) for key in games.GAMES]


@cache
def moments() -> list[tuple[Game[Any], Any, str]]:
    """States from the middle of play, each with the line that came next."""
    found = []
    for key in games.GAMES:
        play = Brisk(key, 1)
        state = play.state
        for line in play.lines(250):
            found.append((play.game, state, line))
            state = play.state
    return [each for each in found if each[1].name]


def try_line(game: Game[Any], state: Any, typed: str) -> None:
    """Whatever is accepted can be stored, told and shown, and means the same when it is written in full."""
    context = Context(1000, START, 999)
    try:
        outcome = decide(game, state, typed, context)
    except Refusal as refusal:
        assert refusal.message
        return
    assert evolve(state, log.decode_patch(log.encode(diff(state, outcome.state)))) == outcome.state
    facts = log.facts_of(game, state, outcome, context.number)
    assert log.facts_decoder(game).decode(log.encode(facts)) == facts
    tell(outcome.events, outcome.text, Names(outcome.state))
    search_index.indexed(outcome.events, outcome.text, outcome.links).encode()
    game.public(outcome.state)
    assert game.guide.now(outcome.state, Names(outcome.state))
    assert decide(game, state, outcome.line, context).state == outcome.state, (typed, outcome.line)


def export(folder: Path) -> tuple[bytes, str]:
    """A small export, and the digest of its log."""
    lines = [
        "game syndicate: Zoë",
        "seat Ana red",
        "note: [[Kyle]]",
        "undo",
        "redo",
        "hide 3",
        "replace 2: seat Al ice",
    ]
    Campaign.create(path := folder / "Seed.tablebook", lines, backup=False)
    with Campaign.open(path) as campaign:
        return "".join(json_copy.export_json(campaign)).encode(), campaign.digest


def try_import(folder: Path, data: bytes, digest: str) -> None:
    """Either the very log of the export, or nothing at all."""
    (file := folder / "fuzzed.json").write_bytes(data)
    before = set(folder.iterdir())
    with suppress(Refusal):
        path = json_copy.import_json(file, str(folder / "Imported.tablebook"))
        with Campaign.open(path) as campaign:
            assert campaign.digest == digest
        path.unlink()
    assert set(folder.iterdir()) == before
