"""The app's own words in the entry line: a second way in, for laptops without function keys."""

from screens.base.actions import BY_ID, Action
from screens.base.app import GmApp


def meant(typed: str) -> Action | None:
    typed = typed.strip().lower()
    if typed.startswith("/"):
        return BY_ID["search"]
    if typed.partition(" ")[0].rstrip("?") == "why":
        return BY_ID["why"]
    return BY_ID.get("help" if typed == "?" else typed) if typed != "overrule" else None


def run(app: GmApp, action: Action, typed: str) -> None:
    if typed.startswith("/"):
        app.show("search", words=typed[1:])
    elif action.id == "why":
        from screens.dialogs.why import WhyDialog

        app.push_screen(WhyDialog.about(app.campaign, typed.partition(" ")[2]))
    else:
        app.call_later(app.action_go, action.id)
