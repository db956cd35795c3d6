"""Starting the app."""

import gc
import sys
from pathlib import Path

from rules.text import clean


def launch(path: Path | None = None, *, public: bool = False) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        print("The app needs a terminal. For scripts, see `tablebook --help`.", file=sys.stderr)
        return 1
    campaign = None
    if path:
        from campaign.campaign import Campaign

        campaign = Campaign.open(path)
    if campaign and public:
        from screens.public import PublicBoard

        (board := PublicBoard(campaign)).run()
        return board.return_code or 0
    from screens.app import Tablebook

    app = Tablebook(campaign)
    gc.freeze()  # what start-up made stays for good, so a full collection needn't hold up a line to look through it
    app.run()
    for notice in app.campaign.notices if app.is_open else ():  # what it found as it closed
        print(clean(notice), file=sys.stderr)
    return app.return_code or 0
