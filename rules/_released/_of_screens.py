"""Part of the table of aliases."""

MOVED: dict[str, str] = {}
