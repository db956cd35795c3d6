import asyncio

from campaign.campaign import Campaign
from screens.apps.gm import Tablebook
from screens.views._importing import ImportScreen
from tests.screens.conftest import running
from tests.support.vaults import folder, run


def test_the_library_imports_notes_as_the_gm_changed_the_plan(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEBOOK_HOME", str(tmp_path / "home"))
    (vault := tmp_path / "Marsh").mkdir()
    for name in ("Session 1", "Session 2", "Session 7.5"):
        (vault / f"{name}.md").write_text(f"Rain in {name}.")

    async def play():
        async with (app := Tablebook()).run_test(size=(80, 24)) as pilot:

            async def press(*keys):
                await pilot.press(*keys)
                await app.workers.wait_for_complete()
                await pilot.pause()

            await press("i")
            app.screen._take(vault, whole=True)
            await pilot.pause()
            await press()
            assert isinstance(app.screen, ImportScreen)
            await press("s", "down", "x")
            assert "secret" in app.screen.rows.text and "skipped" in app.screen.rows.text
            await press("i")
            told = [str(each.text) for each in app.campaign.reader().tagged("notes")]
            assert (app.campaign.state.name, told) == ("Marsh", ["Rain in Session 7.5."])
            assert len(app.campaign.state.imported) == 2

    asyncio.run(play())


async def test_the_table_says_what_came_in_and_a_link_opens_its_session(tmp_path):
    notes = {
        "Session 1 - Mud.md": "Rain.",
        "Session 2.md": "Sun.",
        "NPCs/Oda.md": "Met in [[Session 1 - Mud|the mud]].",
    }
    run("import", folder(tmp_path / "Marsh", notes), path := tmp_path / "C.tablebook")
    with Campaign.open(path) as campaign:
        async with running(campaign) as gm:
            gm.sees("Your notes brought 2 sessions.")
            assert "comes from the notes" not in gm.screen
            await gm.press("escape")
            gm.sees("SESSION 1 · Mud", "F7 reads the sessions", "F3 has the dossiers", "opens session 3")
            gm.sees("The import of 3 notes: 2 sessions and 1 person.")
            await gm.press("f3")
            await gm.click("the mud")
            gm.sees("Recap", "Rain.")
