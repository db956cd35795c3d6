"""Fuzzes the line parser or the JSON import, which may only ever refuse cleanly.

    uv run --with atheris python -m benchmarks.fuzz lines|json -max_total_time=60

The tests drive the same two targets with hypothesis.
"""

import os
import sys
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

if __name__ == "__main__":
    import atheris

with atheris.instrument_imports(include=["rules", "campaign"]) if __name__ == "__main__" else nullcontext():
    from tests.support.fuzzing import GAMES, export, moments, try_import, try_line


def main(target: str, scratch: Path) -> None:
    os.environ["TABLEBOOK_HOME"] = str(scratch)
    (corpus := scratch / "corpus").mkdir()
    seed, digest = export(scratch)
    states = moments()

    def lines(data: bytes) -> None:
        game, state, _ = states[int.from_bytes(data[:2]) % len(states)]
        try_line(game, state, data[2:].decode(errors="replace"))

    seeds = [at.to_bytes(2) + line.encode() for at, (_, _, line) in enumerate(states)]
    seeds += [(at * 7).to_bytes(2) + move.form.encode() for at, move in enumerate(m for g in GAMES for m in g.moves)]
    for at, each in enumerate(seeds if target == "lines" else [seed]):
        (corpus / str(at)).write_bytes(each)
    work = lines if target == "lines" else lambda data: try_import(scratch, data, digest)
    atheris.Setup([sys.argv[0], str(corpus), *sys.argv[2:]], work)
    atheris.Fuzz()


if __name__ == "__main__":
    if sys.argv[1:2] not in (["lines"], ["json"]):
        sys.exit(__doc__)
    with TemporaryDirectory() as temporary:
        main(sys.argv[1], Path(temporary))
