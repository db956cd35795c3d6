"""What happens when the app itself goes wrong."""

import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from tempfile import gettempdir

from campaign.disk.paths import home
from campaign.errors import Trouble, explained


def report(error: BaseException) -> str:
    """Writes the details down, and returns what to tell the GM. No variable is written, so no secret is."""
    name, details = f"fault {datetime.now():%Y-%m-%d %H%M%S}.txt", "".join(traceback.format_exception(error))
    where = "could not be saved"
    for folder in (home() / "faults", Path(gettempdir())):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(details, encoding="utf-8", errors="replace")
            where = f"are in {folder / name}"
            break
    if _is_from_the_file(error):
        return f"The campaign file could not be read ({error}). Run `tablebook check` on it. The details {where}."
    return f"Tablebook hit a fault of its own. Every line that it showed is saved. The details {where}."


def _is_from_the_file(error: BaseException) -> bool:
    """Whether the store blames the campaign's file for this error, and not our own code."""
    try:
        with explained(Path()):
            raise error
    except BaseException as raised:
        return isinstance(raised, Trouble) and not isinstance(error, OSError)
