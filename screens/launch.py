"""Starting the app."""

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from rules.base.text import clean

if TYPE_CHECKING:
    from screens.base.app import BaseApp


def launch(path: Path | None = None, *, public: bool = False) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        print("The app needs a terminal. For scripts, see `tablebook --help`.", file=sys.stderr)
        return 1
    gc.disable()  # start-up makes no garbage, and looking for some would take a tenth of its time
    campaign = None
    if path:
        from campaign.campaign import Campaign

        campaign = Campaign.open(path)
    if campaign and public:
        from screens.apps.players_board import PublicBoard

        return _run(PublicBoard(campaign))
    from screens.apps.gm import Tablebook

    app = Tablebook(campaign)
    status = _run(app)
    for notice in app.campaign.notices if app.is_open else ():  # what it found as it closed
        print(clean(notice), file=sys.stderr)
    return status


def _run(app: "BaseApp") -> int:
    gc.freeze()  # what start-up made stays for good, so a full collection needn't hold up a line to look through it
    gc.set_threshold(10_000)  # at the usual 700, one Enter in ten would wait for a collection
    gc.enable()
    app.run()
    return app.return_code or 0
