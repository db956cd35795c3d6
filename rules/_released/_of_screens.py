"""Part of the table of aliases."""

MOVED: dict[str, str] = {
    "screens.app:AFTER_A_KEY": "screens._released.gm_app:AFTER_A_KEY",
    "screens.app:AFTER_A_LINE": "screens._released.gm_app:AFTER_A_LINE",
    "screens.table.draft:reason": "screens._released.gm_app:reason",
}
