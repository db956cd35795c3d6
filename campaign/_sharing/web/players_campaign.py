"""The server's only way to the campaign: it opens the file read-only, and hands out the players' reader alone."""

from pathlib import Path

from campaign.campaign import Campaign
from campaign.errors import Trouble, explained
from campaign.read.reader import Reader
from campaign.safety import sync_conflict


class PlayersCampaign:
    """For one thread."""

    def __init__(self, path: Path, identity: str) -> None:
        self._path, self._identity = path, identity
        self._open: tuple[Campaign, Reader, tuple[int, ...]] | None = None

    def reader(self) -> Reader:
        """The same one until the file changes. Raises `Trouble` while it can't be read."""
        try:
            with explained(self._path):
                return self._latest()
        except Trouble:
            self._close()
            raise

    def _latest(self) -> Reader:
        stamp = sync_conflict.stamp(self._path)
        if self._open and self._open[2] == stamp and self._open[0].recorder.is_current():
            return self._open[1]
        self._close()
        campaign = Campaign.peek(self._path)
        try:
            if campaign.entries.row(1).digest != self._identity:  # the key was given out for this campaign alone
                raise Trouble(f"{self._path.name} now holds another campaign. Put the file back, or share again.")
            self._open = (campaign, campaign.reader(links=True), stamp)
        finally:
            if not self._open:
                campaign.close()
        return self._open[1]

    def _close(self) -> None:
        if self._open:
            self._open[0].close()
        self._open = None
