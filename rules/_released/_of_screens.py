"""Part of the table of aliases."""

MOVED: dict[str, str] = {
    "screens.app:AFTER_A_KEY": "screens._released.gm_app:AFTER_A_KEY",
    "screens.app:AFTER_A_LINE": "screens._released.gm_app:AFTER_A_LINE",
    "screens.table.draft:reason": "screens._released.gm_app:reason",
    "screens.dialogs.export:ExportDialog.on_chosen": "screens._released.gm_app:export_on_chosen",
    "screens.table.entry:EntryLine.OWN_KEYS": "screens._released.gm_app:OWN_KEYS",
    "screens.table.entry:EntryLine.take": "screens._released.gm_app:entry_take",
    "screens.widgets.field:Field.take": "screens._released.gm_app:field_take",
    "screens.dialogs.base:PickDialog.action_steer": "screens.base.dialog:PickDialog.action_move",
    "screens.dialogs.base:STEERING": "screens.base.dialog:LIST_KEYS",
    "screens.dialogs.correction:CorrectionDialog.action_leaf": (
        "screens.dialogs.correction:CorrectionDialog.action_scroll_page"
    ),
    "screens.dialogs.export:ExportDialog.action_steer": "screens.dialogs.export:ExportDialog.action_move",
    "screens.dialogs.search:SearchDialog.action_steer": "screens.dialogs.search:SearchDialog.action_move",
    "screens.frame:Sheet.retired": "screens._released.gm_app:retired",
    "screens.reading.browser:Browser.action_leaf": "screens.base.list_and_page:ListAndPage.action_scroll_page",
    "screens.reading.rules:RulesScreen.action_steer": "screens.views.rules:RulesScreen.action_move",
    "screens.routes:SHEETS": "screens.apps.routes:SCREENS",
    "screens.setup:SetupScreen.action_steer": "screens.views.setup:SetupScreen.action_move",
    "screens.shell:Shell.dress": "screens.base.app:BaseApp.use_palette",
    "screens.table.entry:EntryLine.steer": "screens._released.gm_app:steer",
    "screens.table.screen:TableScreen.action_steer": "screens.table.screen:TableScreen.action_take_key",
    "screens.table.screen:TableScreen.desk": "screens._released.gm_app:desk",
    "screens.table.screen:TableScreen.steer": "screens.table.screen:TableScreen.take_key",
}
