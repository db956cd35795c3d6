"""Part of the table of aliases."""

MOVED: dict[str, str] = {
    "screens.colours:pen": "screens._released.drawing:pen",
    "screens.table.drawings": "screens._released.drawings",
    "screens.table.stage:feed": "screens.board.layout:latest_results",
    "screens.table.stage:stage": "screens.board.layout:board_and_results",
    "screens.widgets.canvas:Canvas.prepare": "screens._released.drawing:prepare",
    "screens.widgets.canvas:filtered": "screens._released.drawing:filtered",
}
MOVED |= {f"screens.{old}": "screens._released.text" for old in ("charts", "ink", "look", "text", "typeset")}
