"""The names that `campaign.export` imports from here. They are defined in `campaign.progress`."""

from campaign.progress import Progress, quietly, share

__all__ = ["Progress", "quietly", "share"]
