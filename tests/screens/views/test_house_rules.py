from rules.model._trackers import as_json
from tests.screens.conftest import running


async def test_a_tracker_and_a_rule_are_built_with_no_syntax(squad):
    async with running(squad) as gm:
        await gm.press("f8")
        await gm.enter("add a tracker", "counter", "campaign", "everyone", "Heat")
        await gm.press("ctrl+u")
        await gm.enter("add a house rule", "trooper dies", "heat one more")
        await gm.press("enter")
        await gm.press("ctrl+u")
        assert "death: set Heat +1" in gm.app.screen.rows.text
        gm.app.record("!mission", "dies roy")
        assert as_json(squad.state) == {"Heat": 1}
