from campaign.campaign import Campaign
from rules.common._house_rules.lines import wording
from rules.model._house_rules import in_force
from rules.model._trackers import as_json
from screens.apps.players_board import PublicBoard
from tests.screens.conftest import running
from tests.support.outputs import TABLES

WAR = [*TABLES["war"], "trooper Cleo: Sam Ash"]


def rules(campaign):
    return [wording(campaign.state, rule) + " (off)" * rule.off for _, rule in in_force(campaign.state)]


async def test_a_tracker_and_a_rule_are_built_with_no_syntax(squad):
    async with running(squad) as gm:
        await gm.press("f8")
        await gm.enter("add a tracker", "counter", "campaign", "everyone", "Heat")
        gm.sees("A counter", "Seen by")
        await gm.enter("add a house rule", "trooper dies", "heat one more")
        gm.sees("Whenever a Trooper dies, set Heat +1", "Enter saves it.")
        await gm.press("enter")
        gm.sees("House rule H1", "death: set Heat +1")
        gm.app.record("!mission", "dies roy")
        assert as_json(squad.state) == {"Heat": 1}


async def test_each_kind_of_tracker_and_a_rule_on_a_value(played):
    async with running(campaign := played(*WAR)) as gm:
        await gm.press("f8")
        await gm.enter("add a tracker", "condition", "character", "everyone", "Shaken")
        await gm.enter("add a tracker", "countdown", "campaign", "everyone")
        await gm.type("Big Push", "tab", "ctrl+u")
        await gm.enter("3")
        await gm.enter("add a house rule", "push reaches", "2", "everyone shaken goes on", "")
        await gm.enter("add a house rule", "push fills", "Blow the whistle", "")
        await gm.enter("add a house rule", "go is lost", "he gains 2 horror", "")
        assert rules(campaign) == [
            "Big Push reaches 2: set everyone Shaken on",
            "Big Push fills: remind: Blow the whistle",
            "go lost: set who horror +2",
        ]
        await gm.press("escape")
        await gm.enter("tick big push 3")
        assert as_json(campaign.state) == {"Shaken": {"Roy Pike": True, "Sam Ash": True}, "Big Push": 3}
        gm.sees("Blow the whistle")


async def test_a_rule_is_changed_switched_off_and_removed_and_an_option_is_set(played):
    async with running(campaign := played(*WAR, "counter Heat", "whenever death: set heat +1")) as gm:
        await gm.press("f8")
        await gm.enter("", "what follows")
        await gm.type("", "backspace", "3", "enter")
        assert rules(campaign) == ["death: set Heat +3"]
        await gm.enter("", "trigger", "mission ends", "", "", "off")
        assert rules(campaign) == ["mission ends: set Heat +3 (off)"]
        await gm.enter("", "remove", "remove")
        assert rules(campaign) == []
        await gm.enter("fills-clock", "missions")
        assert campaign.state.options == {"fills-clock": "missions"}


async def test_a_preset_goes_to_a_file_and_the_shelf_and_into_another_campaign(played, tmp_path):
    mine = played(*WAR, "rule deaths all", "counter Heat", "counter Doom secret", "whenever death: set heat +1")
    path = tmp_path / "ours.txt"
    async with running(mine) as gm:
        await gm.press("f8")
        await gm.enter("to the shelf", "Ours")
        await gm.press("ctrl+u")
        await gm.enter("save to a file", "leave")
        await gm.press("ctrl+u")
        await gm.enter(str(path))
    assert "Doom" not in path.read_text(encoding="utf-8")
    async with running(theirs := played(*WAR)) as gm:
        await gm.press("f8")
        await gm.enter("load from a file", str(path))
        gm.sees("counter Heat", "rule deaths all")
        await gm.press("enter")
        assert (rules(theirs), theirs.state.options) == (["death: set Heat +1"], {"deaths": "all"})
        await gm.enter("Ours")
        assert [each.name for each in theirs.state.trackers] == ["Heat", "Doom"] and "Doom" not in gm.screen


async def test_a_bad_preset_is_refused_before_it_is_offered(played, tmp_path):
    (path := tmp_path / "bad.txt").write_text("preset war: Bad\ncounter Heat\ndies roy\n")
    async with running(campaign := played(*WAR)) as gm:
        await gm.press("f8")
        await gm.enter("load from a file", str(path))
        gm.sees("“dies roy” can't be loaded.")
        assert (gm.at, campaign.state.trackers) == ("RulesScreen", ())


async def test_prep_that_a_rule_wrote_is_what_the_editor_starts_from(played):
    lines = "whenever death: prep: Bury [[who]].", "mission", "prep: The bridge.", "dies roy: a sniper"
    async with running(played(*WAR, *lines)) as gm:
        await gm.app.run_action("go('prep')")
        await gm.settle()
        assert gm.app.screen.editor.text.strip() == "The bridge.\n\nBury Roy Pike."


async def test_a_consequence_shows_before_and_after_a_roll_and_a_secret_one_on_no_open_screen(played):
    secret = "counter Doom secret", "whenever go lost: set doom +1", "whenever doom reaches 1: remind: Doom comes"
    campaign = played(*WAR, *secret, "whenever go lost: remind: Duck, [[who]].", "mission")
    seen = []
    async with running(campaign) as gm:
        await gm.type("go roy valour 2245 v 3336")
        gm.sees("House rule (go lost): Duck, Roy Pike.")
        seen.append(gm.screen)
        await gm.press("enter")
        gm.sees("Duck, Roy Pike.", "Unfold it soon.")
        for key in ("f6", "escape", "f8", "escape", "f7"):
            seen.append(gm.screen)
            await gm.press(key)
        seen.append(gm.screen)
    async with running(PublicBoard(Campaign.open(campaign.path))) as table:
        assert "secret" not in table.screen
        seen.append(table.screen)
    assert as_json(campaign.state) == {"Doom": 1} and "doom" not in "".join(seen).lower()


async def test_a_trigger_is_found_by_its_short_name(squad):
    async with running(squad) as gm:
        await gm.press("f8")
        await gm.enter("add a house rule", "death")
        gm.sees("Whenever a Trooper dies")
