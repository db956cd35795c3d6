"""Kills Tablebook many times, and checks what is left: `uv run python -m benchmarks.kills --kills 1000`."""

import argparse
import time

from rules import games
from tests.support.kills import run

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--game", action="append", choices=list(games.GAMES))
    options, began = parser.parse_args(), time.perf_counter()
    for what, times in run(options.kills, options.seed, options.game or tuple(games.GAMES)).items():
        print(f"{what:<28}{times:>6,}")
    print(f"{options.kills:,} kills in {time.perf_counter() - began:.0f} s: nothing lost, and every check passed.")
