"""Part of the table of aliases."""

MOVED: dict[str, str] = {
    "rules.decide": "rules._released.decide",
    "rules.suggest:with_colon_mended": "rules.assist.repair:with_colon_mended",
}
