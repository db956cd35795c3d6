"""From the entry line to the editor: a line that is begun, pasted paragraphs, and a long text that is recalled."""

from rules.parse import _fence
from screens.base.app import GmApp


def recalled(line: str) -> tuple[str, str]:
    """A stored line as the entry line can hold it, and its long text if it has one."""
    words, text = _fence.parts(line) or (line, "")
    return f"{words}: " if text else line, text


def recall_note(text: str) -> str:
    return f"Enter opens its long text in the editor: “{' '.join(text[:60].split())}…”"


def write(app: GmApp, typed: str) -> None:
    from screens.dialogs._editor._write_line import carry_on

    carry_on(app, typed)


def is_text(app: GmApp, typed: str, pasted: str) -> bool:
    """Whether pasted rows are the text of a line that was typed first, or that they start with."""
    from screens.base._long_lines import begun, is_prose

    if ":" in typed:
        return bool(begun(app.campaign, typed))
    return (
        ":" in pasted.strip().splitlines()[0] and bool(begun(app.campaign, pasted)) and is_prose(app.campaign, pasted)
    )
