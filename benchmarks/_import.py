"""How long a vault takes to import: `uv run python -m benchmarks import`."""

import os
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.store import Figure, _timed
from campaign.imports._notes import reading, record
from campaign.imports._notes.plan import Choices, Planner

NOTES = 2000
_FOLDERS = ("Sessions", "NPCs", "NPCs", "Places", "Factions")
_PROSE = "The rain kept on, and nobody at the ford would say who had paid for the last crossing or why. "


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch, patch.dict(os.environ, TABLEBOOK_HOME=scratch):
        vaults = [_vault(Path(scratch, f"vault {count}"), count) for count in (10, NOTES // 10, NOTES)]
        _, few, many = (_timed(_import, vault) for vault in vaults)  # the first loads the libraries
        yield "importing 2,000 notes, in seconds", many, 60
        yield "2,000 notes against 200", many / few, 12
        yield "importing the 2,000 again, unchanged, in seconds", _timed(_import, vaults[-1]), None


def _import(vault: Path) -> None:
    target = record.target(vault.name)
    record.record(Planner(reading.read(vault), record.held_by(target)), Choices(), target)


def _vault(root: Path, count: int) -> Path:
    """Each note has front matter, about 250 words, five links and a secret."""
    chance = Random(1)
    names = [f"Session {n // 5 + 1}" if n % 5 == 0 else f"Name {n}" for n in range(count)]
    for at, name in enumerate(names):
        body = "\n\n".join(f"{_PROSE * 2}Ask [[{other}]]." for other in chance.choices(names, k=5))
        (folder := root / _FOLDERS[at % 5]).mkdir(parents=True, exist_ok=True)
        text = f"---\ntags: [old]\n---\n# {name}\n\n{body}\n\n> [!secret]\n> {_PROSE}\n"
        (folder / f"{name}.md").write_text(text, encoding="utf-8")
    return root
