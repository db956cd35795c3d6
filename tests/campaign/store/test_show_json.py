"""`show --json` prints the state that the snapshots and the later patches make."""

import io
import json
from contextlib import redirect_stdout

from screens.cli.commands import tablebook
from tests.support.campaigns import cli, notes


def test_records_that_changed_after_the_last_snapshot(played):
    opening = ("game war: Winter", "seat Ana foe", "seat Ben", "trooper ben: Pike", "session", "!mission")
    campaign = played(*opening, *(f"past Man{number}x died" for number in range(70)), *notes(40))
    assert campaign.entries.db.execute("SELECT 1 FROM part").fetchall()
    campaign.record_all(["epitaph Man3x: He stood.", "distinguished Pike", "home Pike: A wound.", "rename Pike: Orr"])
    gone = json.loads(cli("show", campaign.path, "--json"))["gone"]
    assert [each["trooper"] for each in gone] == [*(f"Man{number}x" for number in range(70)), "Orr"]
    assert gone[-1] == {"trooper": "Orr", "fate": "home", "mission": 1}
    assert {each["fate"] for each in gone[:-1]} == {"died"}


def test_a_program_can_catch_the_json_as_text(played):
    campaign = played("game war: Zoë's war")
    with redirect_stdout(io.StringIO()) as printed:
        tablebook(["show", str(campaign.path), "--json"], standalone_mode=False)
    assert printed.getvalue().endswith("}\n")
    assert json.loads(printed.getvalue())["name"] == "Zoë's war"
