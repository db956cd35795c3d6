"""The system's clipboard."""

import pyperclip

WAY_OUT = "No clipboard was found (pbcopy, wl-copy, xclip, xsel or clip). Write a file with -o FILE, and copy from it."


def copy(text: str) -> bool:
    """Whether there was a clipboard to take the text."""
    try:
        copy_text, _ = pyperclip.determine_clipboard()
        copy_text(text)
    except (pyperclip.PyperclipException, OSError):
        return False
    return True
