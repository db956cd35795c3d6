"""How many lines in everyday words are read right at the first try."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.store import Figure
from tests.support import first_tries


def measure() -> Iterator[Figure]:
    """Only sets that the reader hasn't been fitted to say how it does with strangers, so their score comes first."""
    when_new = sum((Counter(first_tries.when_new(name)) for name in first_tries.LATEST), Counter[str]())
    today = Counter(each.verdict for name in first_tries.LATEST for each in first_tries.score(name))
    for when, verdicts in (("as recorded when they were new", when_new), ("today", today)):
        yield f"the latest sets, {when}: lines right, of {verdicts.total()}", verdicts["right"] / verdicts.total(), 0.9
        yield f"the latest sets, {when}: lines misread", verdicts["misread"], 0
