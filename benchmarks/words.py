"""How many lines in everyday words are read right at the first try, on a set that the reader was not fitted to."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.store import Figure
from tests.support import first_tries


def measure() -> Iterator[Figure]:
    verdicts = Counter(each.verdict for each in first_tries.score(first_tries.UNSEEN))
    yield f"lines right at the first try, of {verdicts.total()}", verdicts["right"] / verdicts.total(), 0.9
    yield "lines misread", verdicts["misread"], 0
