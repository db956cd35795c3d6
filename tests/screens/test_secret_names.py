"""The dialogs that record lines warn, as the entry line does, before a secret name becomes public."""

import pytest

from screens.dialogs.paste import PasteDialog
from tests.screens.conftest import running
from tests.support.campaigns import START

LINES = (*START, "note: [[Kyle]] waits.", "secret: The rat is [[Moretti]]")
WARNING = "A secret name becomes public."


@pytest.mark.parametrize(
    ("pasted", "warns"),
    [
        ("note: Rain\nnote: [[Moretti]] waves", True),
        ("secret: [[Vera]] did it\nnote: [[Vera]] waves", True),
        ("note: [[Vera]] waves\nsecret: [[Vera]] did it", False),
        ("note: [[Moretti|A man]] waves\nsecret: [[Moretti]] runs", False),
    ],
)
async def test_a_paste(played, pasted, warns):
    campaign = played(*LINES)
    async with running(campaign) as gm:
        gm.app.push_screen(PasteDialog(pasted))
        await gm.settle()
        gm.sees("2 pasted lines")
        assert (WARNING in gm.screen, campaign.head) == (warns, len(LINES))


@pytest.mark.parametrize(("line", "warns"), [("note: [[Moretti]] waits", True), ("secret: [[Moretti]] waits", False)])
async def test_a_correction(played, line, warns):
    campaign = played(*LINES)
    async with running(campaign) as gm:
        await gm.enter(f"replace {len(LINES) - 1}: {line}")
        assert (gm.at, WARNING in gm.screen, campaign.head) == ("CorrectionDialog", warns, len(LINES))
