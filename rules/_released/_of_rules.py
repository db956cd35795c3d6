"""More rows for the table of aliases."""

MOVED: dict[str, str] = {"rules.suggest:legal_choices": "rules._released.suggest:legal_choices"}
