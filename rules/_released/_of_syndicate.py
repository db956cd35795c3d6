"""Released names of the syndicate's screens."""

MOVED: dict[str, str] = {
    "screens.syndicate.board:NARROW": "screens._released.syndicate:NARROW",
    "screens.syndicate.board:TIGHT": "screens._released.syndicate:TIGHT",
    "screens.syndicate.board:WIDE": "screens._released.syndicate:WIDE",
    "screens.syndicate.story:story_panel": "screens._released.syndicate:story_panel",
}
