"""Part of the table of aliases."""

MOVED: dict[str, str] = {
    "screens.app:AFTER_A_KEY": "screens._released.gm_app:AFTER_A_KEY",
    "screens.app:AFTER_A_LINE": "screens._released.gm_app:AFTER_A_LINE",
    "screens.table.draft:reason": "screens._released.gm_app:reason",
    "screens.dialogs.export:ExportDialog.on_chosen": "screens._released.gm_app:export_on_chosen",
    "screens.table.entry:EntryLine.OWN_KEYS": "screens._released.gm_app:OWN_KEYS",
    "screens.table.entry:EntryLine.take": "screens._released.gm_app:entry_take",
    "screens.widgets.field:Field.take": "screens._released.gm_app:field_take",
}
