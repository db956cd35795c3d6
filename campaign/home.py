"""Where things are kept."""

import os
from pathlib import Path

SUFFIX = ".tablebook"


def home() -> Path:
    if chosen := os.environ.get("TABLEBOOK_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("Tablebook", appauthor=False)


def archive() -> Path:
    return home() / "archive"
