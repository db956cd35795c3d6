"""A plan in words, for the shell and the app alike."""

from campaign.imports._notes.plan import CHANGED, SKIPPED, UNCHANGED, Item, Plan
from campaign.imports._notes.text.vocabulary import KINDS, LORE
from rules.base.text import counted, listing
from rules.model import _session_keys
from rules.parse.dates import short_date


def becomes(item: Item) -> str:
    """Such as "Session 7.5: The Mill, 3 Feb 2024", or a dossier's name."""
    if not item.slot:
        return item.name or item.note.name
    title = f": {item.note.session.title}" if item.note.session.title else ""
    return f"Session {_session_keys.label(item.slot.key)}{title}, {short_date(item.slot.date) or 'undated'}"


def secrecy(item: Item) -> str:
    return "secret" if item.why_secret else "part secret" if item.note.has_secrets else "public"


def details(plan: Plan, item: Item) -> list[str]:
    if item.status == SKIPPED:
        return ["skipped by your choice"]
    pictures = len(set(plan.planner.pictures_of(item.note.path)))
    found = [
        {CHANGED: "changed, so it replaces its old text", UNCHANGED: "imported before, and unchanged"}.get(item.status),
        f"secret: {item.why_secret}" if item.why_secret else "",
        "the parts marked for the GM stay secret" if item.note.has_secrets and not item.why_secret else "",
        f"in the story it is {item.note.session.when}" if item.slot and item.note.session.when else "",
        "added to a session that was played here" if item.slot and item.slot.key > 0 else "",
        counted(pictures, "picture") if pictures else "",
    ]
    return list(filter(None, found))


def made(plan: Plan) -> str:
    counts = plan.counts()
    return (
        listing(counted(counts[kind], "lore page" if kind == LORE else kind) for kind in KINDS if counts[kind])
        or "nothing new"
    )


def left(plan: Plan) -> str:
    """What is kept from the players, and what is not brought in."""
    counts = {
        "secret": sum(bool(item.why_secret) for item in plan.written),
        "unchanged": sum(item.status == UNCHANGED for item in plan.items),
        "skipped": sum(item.status == SKIPPED for item in plan.items) + len(plan.skipped),
    }
    return ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
