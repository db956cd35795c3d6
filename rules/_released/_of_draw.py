"""Part of the table of aliases."""

MOVED: dict[str, str] = {
    "screens.text": "screens._released.text",
}
