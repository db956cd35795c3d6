"""Writing in the GM's own editor, $VISUAL or $EDITOR."""

import click

from campaign.disk import files
from campaign.errors import Trouble
from rules.parse._fence import markdown


def edit(text: str) -> str | None:
    """The text as it was saved, or None if it is unchanged."""
    try:
        saved = click.edit(markdown(text).encode(), extension=".md", require_save=False)
    except (click.ClickException, OSError, ValueError) as error:
        raise Trouble(
            f"Your editor gave no text back ({error}). Nothing was changed. "
            "Set VISUAL or EDITOR to a command that waits until the file is closed."
        ) from error
    edited = markdown(files.decode(saved, "What your editor saved")) if saved else ""
    return None if edited == markdown(text) else edited
