"""A conflict's Gos, as prose. The dice say only who tried, under which Strain, and how it went."""

from collections import Counter
from collections.abc import Sequence

from campaign.prose._own_words import quoted, with_quote
from campaign.prose.war.paragraphs import Phrasing
from rules.base.spans import fill, join
from rules.base.text import capital
from rules.war import wording
from rules.war.state import FOE, TROOPERS, Go

# fmt: off
_HOW_IT_WENT = {
    ("valour", TROOPERS): ("{he}'s nerve held", "{he}'s courage told", "{he} dared, and won by it",
                           "plain courage saw {he} through", "{he} was brave, and it counted"),
    ("valour", FOE): ("{he}'s courage was not enough", "daring did {he} no good", "{he} risked it and failed",
                      "nerve got {he} nowhere"),
    ("horror", TROOPERS): ("{he} came through the horror of it", "{he} faced the worst and gained by it",
                           "it was ugly, but {he} prevailed", "{he} got the better of a grim business"),
    ("horror", FOE): ("the horror of it was too much for {he}", "it turned ugly for {he}",
                      "{he} saw the worst of it and gained nothing", "it went grimly for {he}"),
    ("hubris", TROOPERS): ("{he}'s swagger paid off", "{he} pushed his luck and it held",
                           "{he} was sure of himself, and right", "{he} got away with sheer gall"),
    ("hubris", FOE): ("{he} overreached", "{he}'s pride cost him", "{he} presumed too much",
                      "{he} was too sure of himself"),
}
_AFTERWARDS = {
    TROOPERS: ("It worked.", "It was enough.", "It came off.", "It did the job."),
    FOE: ("It was not enough.", "It did no good.", "It went against him.", "Nothing came of it."),
}
_BARELY = {
    TROOPERS: ("It worked, by a hair.", "It was enough, just.", "It could have gone either way, and went his."),
    FOE: ("It very nearly worked.", "He lost by a hair.", "It could have gone either way, and went against him."),
}
# fmt: on
_TOLD_ONE_BY_ONE = 3


def is_remarkable(go: Go) -> bool:
    return bool(go.memory or go.death or go.blood or go.helpers)


def routine(gos: Sequence[Go], voice: Phrasing) -> list[str]:
    """A run of Gos that the table said nothing about. A long one is summed up."""
    gos = [go for go in gos if go.winner]
    if len(gos) > _TOLD_ONE_BY_ONE:
        return [_summary(gos[:-1], voice), fill("{} {}.", voice.pick("Then", "After that"), _clause(gos[-1], voice))]
    sentences = []
    for at in range(0, len(gos), 2):
        pair = gos[at : at + 2]
        first, *second = (_clause(go, voice) for go in pair)
        joiner = "; " if "," in first + "".join(second) else ", and " if pair[0].winner == pair[-1].winner else ", but "
        lead = voice.pick("Then ", "After that ") if at else ""
        sentences.append(capital(lead + join(joiner, (first, *second))) + ".")
    return sentences


def _clause(go: Go, voice: Phrasing) -> str:
    return voice.pick(*_HOW_IT_WENT[go.strain, go.winner], he=voice.name(go.who))


def _summary(gos: Sequence[Go], voice: Phrasing) -> str:
    wins = Counter(go.who for go in gos if go.winner == TROOPERS).most_common()
    if len({go.winner for go in gos}) == 1:
        return "One thing after another went right." if wins else "One thing after another went wrong."
    swing = voice.pick("It swung back and forth", "For a time neither side could finish it", "Ground was won and lost")
    if wins and wins[0][1] > max((count for _, count in wins[1:]), default=1):
        return fill("{}, and nobody did more than {}.", swing, voice.name(wins[0][0]))
    return f"{swing}."


def remarkable(go: Go, text: str, memory: str, voice: Phrasing) -> str:
    """A Go with the table's own words, or with something staked on it. `memory` is empty once it has been told."""
    he, sentences = voice.name(go.who), []
    if go.memory:
        tale = _tale(go, voice)
        if memory:
            lead = voice.pick("{he} remembered", "Something came back to {he}", he=he)
            sentences.append(with_quote(lead, memory) + (fill(" He went on{}.", tale) if tale else ""))
        else:
            wordings = ("{he} held on to his memory{tale}.", "{he} drew on what he remembered{tale}.")
            sentences.append(voice.pick(*wordings, he=he, tale=tale))
    if stakes := _stakes(go, voice):
        sentences.append(with_quote(fill("{} {}", "He" if sentences else he, stakes), text))
    elif text and sentences:
        sentences.append(quoted(text) if not memory else fill("And then: {}", quoted(text)))
    elif text and go.winner and not go.tiebreaks and voice.pick("", "first"):
        return with_quote(capital(_clause(go, voice)), text)
    elif text:
        lead = voice.pick("It fell to {he}", "It was up to {he}", "{he} made his move", he=he)
        sentences.append(with_quote(lead, text))
    result = _afterwards(go, voice)
    ours = not text and (stakes or not memory or go.tale)  # the table's own stop is never taken away
    if ours and result.startswith("It") and "," not in result and sentences[-1].endswith("."):
        sentences[-1] = sentences[-1][:-1] + (", and" if go.winner == TROOPERS else ", but")
        result = "it" + result[2:]
    return join(" ", [*sentences, result]).strip()


def _tale(go: Go, voice: Phrasing) -> str:
    if not go.tale:
        return ""
    state, kind = voice.record.state, "Story" if go.tale.startswith("S") else "Rumour"
    tales = (state.stories if kind == "Story" else state.rumours)[int(go.tale[1:]) - 1 :][:1]
    return join("", (fill(", with {}'s {} in mind", voice.record.name(tale.teller), kind) for tale in tales))


def _stakes(go: Go, voice: Phrasing) -> str:
    parts = [voice.pick("diced with death", "came within an inch of death", "risked his life")] if go.death else []
    if go.blood:
        parts.append(voice.pick("drew on what the squad had paid in blood", "had the squad's dead behind him"))
    if go.helpers:
        whom = join(" and ", map(voice.name, dict.fromkeys(go.helpers)))
        parts.append(voice.pick("had {whom} at his shoulder", "leaned on {whom}", whom=whom))
    return join(" and ", parts)


def _afterwards(go: Go, voice: Phrasing) -> str:
    if not go.winner:
        return ""
    if go.tiebreaks:
        return voice.pick(*_BARELY[go.winner])
    best = go.ally if go.winner == TROOPERS else go.foe
    if best and best.size >= 4 and go.why != "hand":
        dice = wording.match(best)
        return f"With {dice}, it was no contest." if go.winner == TROOPERS else f"Against {dice} it did no good."
    return voice.pick(*_AFTERWARDS[go.winner])


def ending(winner: str, gos: Sequence[Go], brink: bool, voice: Phrasing) -> str:
    """`brink` is whether the losers had once been a single Go from winning."""
    swept = len(gos) >= 3 and all(go.winner == winner for go in gos)
    if winner == TROOPERS:
        if brink:
            return voice.pick("One step from losing, the squad won.", "It had been all but lost, and they won it.")
        if swept:
            return voice.pick("The squad won without a setback.", "It was never in doubt: the squad had won.")
        return voice.pick(
            "The squad carried it.", "In the end they had their way.", "It went the squad's way.", "They had won."
        )
    if brink:
        return voice.pick("They had been one step from winning, and they lost.", "So near, and the squad lost it.")
    if swept:
        return voice.pick("Nothing had gone right, and the squad lost.", "They lost, and it was never close.")
    return voice.pick("The squad lost.", "In the end it went against them.", "It ended in defeat.", "They were beaten.")
