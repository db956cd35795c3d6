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
    gc.disable()  # garbage collections would take a tenth of start-up, and free almost nothing
    campaign = None
    if path:
        from campaign.campaign import Campaign

        campaign = Campaign._open(path, upgrade=not public)
    if campaign and public:
        from screens.apps.players_board import PublicBoard

        return _run(PublicBoard(campaign))
    from screens.apps.gm import Tablebook

    app = Tablebook(campaign)
    status = _run(app)
    for notice in app.campaign.notices if app.is_open else ():  # from closing the campaign
        print(clean(notice), file=sys.stderr)
    return status


def _run(app: "BaseApp") -> int:
    gc.freeze()  # start-up's objects live until the exit, so garbage collections can skip them
    gc.set_threshold(50_000)  # each Enter makes thousands of objects, and would often wait for a collection
    gc.enable()
    app.run()
    return app.return_code or 0
