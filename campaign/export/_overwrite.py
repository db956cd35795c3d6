"""The files that no export may replace, even when forced."""

import os
from pathlib import Path

from campaign.disk.paths import SUFFIX
from campaign.errors import explained
from campaign.store.database import APPLICATION
from rules.base.refusal import Refusal

_APPLICATION_ID = slice(68, 72)  # in SQLite's header


def refuse_campaign(path: Path) -> None:
    """The name protects a campaign that is damaged, and the content one that was renamed."""
    with explained(path):
        names = (path.name.lower(), Path(os.path.realpath(path)).name.lower())
        named = any(name.removesuffix("-journal").endswith(SUFFIX) for name in names)
        if path.is_file() and (named or _holds_campaign(path)):
            raise Refusal(f"{path} is a campaign or a backup, which no export replaces. Pick another name.")
        if named and not path.is_dir():
            raise Refusal(f"{path} is a name for a campaign. Give the export one that doesn't end in {SUFFIX}.")


def _holds_campaign(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(_APPLICATION_ID.stop)[_APPLICATION_ID] == APPLICATION.to_bytes(4, "big")
