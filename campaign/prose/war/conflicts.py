"""A conflict in prose: the Gos that the table described or staked a life on, and how it ended."""

from collections.abc import Sequence

from campaign.prose.war.paragraphs import Phrasing
from rules.base.spans import fill
from rules.base.text import listing
from rules.war.state import FOE, TROOPERS, Go


def _lead(go: Go, voice: Phrasing) -> str:
    """Who it was and how it went, since the table's words usually start with "He"."""
    he, helpers = voice._short(go.who), listing(map(voice._short, dict.fromkeys(go.helpers)))
    helped = fill(", with {}'s help", helpers) if helpers else ""
    if go.death:
        return fill("{} risked his life{}{}.", he, " in vain" if go.winner == FOE else "", helped)
    wording = {TROOPERS: "It went well for {}{}.", FOE: "It went badly for {}{}."}.get(go.winner, "{} had his Go{}.")
    return fill(wording, he, ", even" + helped[1:] if helped and go.winner == FOE else helped)


def ending(winner: str, gos: Sequence[Go], brink: bool, voice: Phrasing, which: str = "") -> str:
    """`brink` is whether the losers were once a Go from winning. `which` names a conflict that had no goal."""
    it = f" {which}" if which else ""
    if winner != TROOPERS:
        return f"The squad nearly won{it}, but lost." if brink else f"The squad lost{it}."
    heroes = list(dict.fromkeys(go.who for go in gos if go.winner == TROOPERS))
    who = listing(map(voice._short, heroes)) if 0 < len(heroes) < 3 else ""
    if brink:
        return fill("The squad nearly lost{}, but {}.", it, fill("{} saved it", who) if who else "won")
    return fill("{} won {}.", who, which or "it for the squad") if who else f"The squad won{it}."
