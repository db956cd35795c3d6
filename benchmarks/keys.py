"""Key presses for the worked evenings: every line in full, against its shortest form. Free text is left out of both.

The short forms are found by trial against the real parser: a shorter line counts only if it does exactly the same.
"""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.store import Figure
from tests.support.short_lines import presses, shortened

EVENINGS = Path(__file__).parents[1] / "tests" / "evenings"


def measure() -> Iterator[Figure]:
    for path in sorted(EVENINGS.glob("*.txt")):
        pairs = list(shortened(path.read_text(encoding="utf-8")))
        full, short = (sum(presses(pair[side]) for pair in pairs) for side in (0, 1))
        yield f"key presses, {path.stem}: {short} against {full}", short / full, 0.5
