"""Runs, cameos and meddles in prose: what the dice were for, and what they came to."""

from campaign.prose.syndicate.paragraphs import ParagraphWriter, some
from campaign.prose.syndicate.runs_folded import Effort
from rules.base.spans import fill
from rules.base.text import listing
from rules.model.sentences import vary
from rules.syndicate.events import Appeared, Changed, Ran


def tell_run(pen: ParagraphWriter, ran: Ran, effort: Effort, *, whole: bool) -> None:
    """With `whole`, a failure is told in the same sentence."""
    lead = "specialty" if effort.specialty else "next run" if pen.uses["first run"] else "first run"
    said = pen.word(lead, ran.who, did=pen.word(ran.angle))
    pen.uses["first run"] = 1
    gain = max(effort.progress, 0)
    if effort.failed and whole:
        said += ", " + pen.word(f"soured {min(gain, 2)}" if gain else "flop", cost=_cost(pen, effort))
    elif effort.failed and gain:
        said += ", " + pen.word("at first")
    elif effort.rolled and not effort.failed:
        said += ", " + pen.word(f"gain {4 if gain >= 4 else min(gain, 2)}")
    pen.add(said + ".")


def tell_failure(pen: ParagraphWriter, effort: Effort) -> None:
    pen.say("failed" if effort.progress > 0 else "failed flat", cost=_cost(pen, effort))
    pen.subject = 0


def _cost(pen: ParagraphWriter, effort: Effort) -> str:
    moved = {count.field: count.by for count in effort.fallout}
    if moved.get("rap", 0) < 0:
        return ": an old rap surfaced, and drew a tail"
    if "bulge" in moved:
        return "; it cost him a bulge"
    got = listing(f"a {noun}" for field, noun in (("tails", "tail"), ("rap", "rap")) if field in moved)
    if not got:
        return ""
    pen.uses["cost"] += 1
    cost = vary(
        pen.story + pen.uses["cost"], "; it left him with {}", "; he came away with {}", "; he had {} to show for it"
    )
    return fill(cost, got) + (". It cost the boss a wine as well" if "wine" in moved else "")


def tell_change(pen: ParagraphWriter, change: Changed) -> None:
    moved = change.was != change.now
    if change.how == "for":
        pen.say("saved" if moved else "helped", change.who)
    elif change.how == "against":
        pen.say("spoiled" if moved else "unspoiled", change.who)
    elif change.how == "reroll":
        pen.say("rerolled in vain" if change.now == "fails" else "rerolled", change.who)
    elif moved:
        pen.say("stick cost", change.who)


def tell_cameo(pen: ParagraphWriter, cameo: Appeared, effort: Effort) -> None:
    side = "for" if cameo.helps else "against"
    said = pen.word("cameo pressed" if cameo.pressed else f"cameo {side}", cameo.who)
    if effort.rolled:
        said += " " + pen.word(f"{side} {min(abs(effort.progress), 2)}")
    if (rap := sum(count.by for count in effort.counts if (count.who, count.field) == (cameo.who, "rap"))) > 0:
        said += pen.word("cameo rap" if effort.progress else "cameo flop", rap=some(rap, "rap"))
    pen.add(said + ".")
    pen.subject = 0
