"""Setting standings, factions and ties from the Roster."""

from tests.screens.conftest import running
from tests.support.outputs import TABLES, text_of

CREW = (*TABLES["syndicate"], "session", "note: [[Kyle]] waits.")


def open_dossier(gm, name):
    figures = gm.app.campaign.state.figures
    gm.app.show("dossier", who=next(who for who, each in enumerate(figures, 1) if each.name == name))


async def test_all_three_are_set_with_no_syntax(played):
    async with running(played(*CREW)) as gm:
        open_dossier(gm, "Kyle")
        await gm.press("g")
        await gm.enter("miss")
        await gm.press("f")
        await gm.enter("North Side")
        await gm.press("t")
        await gm.enter("bruno", "owes him $500")
        gm.sees("Extra · missing · North Side", "Kyle to Bruno: owes him $500")
        await gm.press("t", "enter")
        await gm.enter("end")
        gm.sees("Earlier ties", "owes him $500 (began and ended", "in session 1)")


async def test_a_secret_standing_is_folded_and_can_be_revealed(played):
    async with running(campaign := played(*CREW)) as gm:
        open_dossier(gm, "Kyle")
        await gm.press("g", "tab")
        await gm.enter("in Cuba")
        assert "Cuba" not in gm.screen + text_of(campaign, "book")
        await gm.press("ctrl+t", "g")
        await gm.enter("Kyle is", "reveal")
        assert "in Cuba" in text_of(campaign, "book")


async def test_a_public_tie_to_a_secret_name_asks_first(played):
    async with running(campaign := played(*CREW, "secret: [[Vince]] watches.")) as gm:
        open_dossier(gm, "Kyle")
        await gm.press("t")
        assert "Vince" not in gm.screen
        await gm.enter("Vince", "his uncle")
        gm.sees("A secret name becomes public.")
        assert "Vince" not in text_of(campaign, "book")
        await gm.enter("record")
        assert "Kyle to Vince: his uncle" in text_of(campaign, "book", "text")
