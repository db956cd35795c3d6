"""Where things are kept."""

import os
import re
from pathlib import Path

SUFFIX = ".tablebook"


def _expanded(typed: str | Path) -> Path:
    """With a leading ~ as the home folder. `Path.expanduser` would raise on a name such as "~notes.md"."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def home() -> Path:
    if chosen := os.environ.get("TABLEBOOK_HOME"):
        return _expanded(chosen)
    from platformdirs import user_data_path

    return user_data_path("Tablebook", appauthor=False)


def archive() -> Path:
    return home() / "archive"


def shelf_file() -> Path:
    return home() / "shelf.json"


def looks_light() -> bool:
    """The theme for the first frame, read without loading the rest of the preferences."""
    try:
        return b'"light"' in re.findall(rb'"theme"\s*:\s*("\w+")', shelf_file().read_bytes())
    except OSError:
        return False
