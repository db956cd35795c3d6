"""The app's own words in the entry line: a second way in, for laptops without function keys."""

import re
from pathlib import Path

from campaign.disk import _dropped
from screens.base.actions import BY_ID, Action
from screens.base.app import GmApp

_ATTACH = re.compile(r"(?:(?:add|attach) (?:an? )?)?(?:picture|photo|photograph|image|portrait|map)")
_OTHER_WORDS = {"?": "help", "charts": "pictures", "handout": "show"}
_OTHER_WORDS |= dict.fromkeys(("phone", "phones", "qr", "qr code", "sharing"), "share")


def meant(typed: str) -> Action | None:
    if _files(typed) or _ATTACH.fullmatch(typed := typed.strip().lower()):
        return BY_ID["attach"]
    if typed.startswith("/"):
        return BY_ID["search"]
    if typed.partition(" ")[0].rstrip("?") == "why":
        return BY_ID["why"]
    return BY_ID.get(_OTHER_WORDS.get(typed, typed)) if typed != "overrule" else None


def run(app: GmApp, action: Action, typed: str) -> None:
    if action.id == "attach":
        app.show("attach", paths=_files(typed))
    elif typed.startswith("/"):
        app.show("search", words=typed[1:])
    elif action.id == "why":
        from screens.dialogs.why import WhyDialog

        app.push_screen(WhyDialog.about(app.campaign, typed.partition(" ")[2]))
    else:
        app.call_later(app.action_go, action.id)


def _files(typed: str) -> list[Path]:
    """Some terminals type the path of a dropped file, and don't paste it."""
    return [path for path in _dropped.paths(typed.strip().removeprefix("attach ")) if path.is_file()]
