"""The app's own words in the entry line: a second way in, for laptops without function keys."""

from typing import TYPE_CHECKING

from screens.apps import routes
from screens.base.actions import BY_ID, Action

if TYPE_CHECKING:
    from screens.apps.gm import Tablebook


def meant(typed: str) -> Action | None:
    typed = typed.strip().lower()
    if typed.startswith("/"):
        return BY_ID["search"]
    if typed.partition(" ")[0].rstrip("?") == "why":
        return BY_ID["why"]
    return BY_ID.get("help" if typed == "?" else typed) if typed != "overrule" else None


def run(app: "Tablebook", action: Action, typed: str) -> None:
    if typed.startswith("/"):
        from screens.dialogs.search import SearchDialog

        app.push_screen(SearchDialog(typed[1:]))
    elif action.id == "why":
        from screens.dialogs.why import WhyDialog

        app.push_screen(WhyDialog.about(app.campaign, typed.partition(" ")[2]))
    else:
        app.call_later(routes.go, app, action.id)
