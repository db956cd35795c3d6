"""Released names that the GM's app and its screens have lost."""

from campaign.campaign import Campaign
from rules.base.refusal import Refusal

AFTER_A_KEY, AFTER_A_LINE = 0.05, 1.0


def reason(campaign: Campaign, refusal: Refusal) -> str:
    return campaign.game.explain(refusal)
