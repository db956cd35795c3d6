"""Freezes a campaign of each game in the current format: `uv run python -m tests.frozen.make`.

A frozen file stands for its users' campaigns, so one that exists is never made again.
"""

import json
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from campaign.campaign import Campaign
from campaign.imports.scripts import numbered_lines
from campaign.store import database
from tests.support.pictures import drawn
from tests.support.vaults import folder, run

HERE = Path(__file__).parent
EVENINGS = {"syndicate": "syndicate-succession", "war": "war-two-missions", "freeform": "freeform-two-evenings"}
OWN_RULES = [
    *("preset war", "counter Noise", "counter Scars each 0 to 3", "countdown Flood 4", "counter Treason secret"),
    *("whenever scene begins: set noise +1", "whenever result lost: set who scars +1"),
    *("whenever result lost: note: [[who]] pays for it.", "whenever noise reaches 1: set treason +2"),
    *("scene: The weir", "result Sam lost", "tick flood", "tracker rename Noise: Racket"),
    *("tie Marta Sam: owes him a mule", "tie Marta Odile secret: her sister", "standing Marta: missing"),
    *("member Marta of Ferrymen", "end session"),
]
OLD_NOTES = {
    "Sessions/Session -1 - Before.md": "*2 January 2026*\n\nWe met **[[Old Wen]]**. %%She lied.%%\n\n"
    "- a rope\n- a mule",
    "NPCs/Old Wen.md": "---\naliases: [Wen]\n---\nKeeps bees.",
    "Lore/Tides.md": "Twice a day.",
}


def contents(campaign):
    """What every later version must still find in the file."""
    texts = {
        audience: [each.text for each in campaign.reader(gm=audience == "gm").everything() if each.text]
        for audience in ("players", "gm")
    }
    pictures = {
        audience: [
            [each.of, each.caption, crc32(each.read())] for each in campaign.reader(gm=audience == "gm").pictures()
        ]
        for audience in texts
    }
    return {"entries": campaign.head, "state": campaign.public(), "texts": texts, "pictures": pictures}


def _add_the_tables_own(campaign):
    """Trackers, house rules, ties, imported notes and a rewritten recap."""
    campaign.record_all(["session 2026-03-27: The Weir", *OWN_RULES])
    with TemporaryDirectory() as scratch:
        run("import", folder(Path(scratch, "notes"), OLD_NOTES), campaign.path, "--yes")
        (recap := Path(scratch, "recap.md")).write_text("The ford was *much* wider than that.\n", encoding="utf-8")
        run("recap", campaign.path, "--session", "1", "--from", recap)


def freeze(game, path):
    script = (HERE.parent / "evenings" / f"{EVENINGS[game]}.txt").read_text(encoding="utf-8")
    Campaign.create(path, [line for _, line in numbered_lines(script)], backup=False)
    with Campaign.open(path) as campaign:
        campaign.backs_up = False
        if game == "freeform":
            _add_the_tables_own(campaign)
        campaign.record("session 2026-02-06: Loose Ends")
        campaign.attach(drawn("teal"), caption="The table.")
        campaign.attach(drawn("maroon", "PNG"), to=campaign.state.called(campaign.state.seats[0].person), secret=True)
        first = campaign.record("note: [[Zoë]] kept the key.").facts.number
        campaign.record_all(["edit: [[Zoë]] kept both keys.", "pin", "note: Only the GM knows.", "hide"])
        campaign.record_all(["note: A slip.", "strike", "secret: [[Łukasz]] is watching.", "rename Zoë: Zoë 李"])
        campaign.record_all([f"insert after {first}: note: [[O’Dell]] saw it.", "undo", "redo", "note in 1: Late."])
        campaign.record_all(["note: Undone, and waiting for a redo.", "undo"])
        campaign.entries.db.execute("VACUUM")
        expected = json.dumps(contents(campaign), indent=1, ensure_ascii=False)
    path.with_suffix(".json").write_text(expected + "\n", encoding="utf-8")


if __name__ == "__main__":
    Campaign.clock = staticmethod(lambda: datetime(2026, 2, 6, 19, tzinfo=UTC))
    for key in EVENINGS:
        if not (file := HERE / f"format-{database.FORMAT}-{key}.tablebook").exists():
            freeze(key, file)
