"""How many lines in everyday words are read right at the first try."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.store import Figure
from tests.support import first_tries


def measure() -> Iterator[Figure]:
    """Only a set that the reader hasn't been fitted to says how it does with strangers, so that score comes first."""
    latest = max(name for name in first_tries.TUNED if name.startswith("set-"))
    today = Counter(each.verdict for each in first_tries.score(latest))
    for when, verdicts in (("as recorded when it was new", Counter(first_tries.when_new(latest))), ("today", today)):
        yield f"{latest}, {when}: lines right, of {verdicts.total()}", verdicts["right"] / verdicts.total(), 0.9
        yield f"{latest}, {when}: lines misread", verdicts["misread"], 0
