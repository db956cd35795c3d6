"""Everything the app can be told to do. Keys, the key bar, the palette and the preferences all read this list."""

from typing import NamedTuple


class Action(NamedTuple):
    id: str
    key: str
    label: str
    help: str
    anywhere: bool = False  # it needs no open campaign


ACTIONS = (
    Action("help", "f1", "Help", "What happens now, by which rule, and the keys", anywhere=True),
    Action("table", "f2", "Table", "The live game"),
    Action("roster", "f3", "Roster", "Dossiers: characters, people and the world"),
    Action("roll", "f4", "Roll", "Who rose and who fell"),
    Action("stories", "f5", "Stories", "The stories told so far"),
    Action("history", "f6", "History", "The whole record, and putting it right"),
    Action("recap", "f7", "Recap", "Preview, rewrite, save or copy a recap"),
    Action("rules", "f8", "Rules", "Trackers, house rules, options, presets and the game's rules"),
    Action("pictures", "f9", "Charts", "Counts over time, and luck against the odds"),
    Action("search", "ctrl+f", "Search", "Find any name or moment"),
    Action("undo", "ctrl+z", "Undo", "Take back all that the last Enter recorded"),
    Action("redo", "ctrl+y", "Redo", "Bring back what was undone"),
    Action("overrule", "ctrl+o", "Overrule", "Record the line that a rule has just refused"),
    Action("why", "ctrl+g", "Why?", "The entries that made a number"),
    Action("odds", "ctrl+b", "Odds", "Exact odds for the choice at hand"),
    Action("secrets", "ctrl+t", "Secrets", "Unfold or fold the GM's secrets"),
    Action("write", "ctrl+e", "Write", "A long Story, note, secret, foreword or dossier, in an editor"),
    Action("prep", "ctrl+n", "Prep", "Write notes for the next session"),
    Action("share", "f10", "Share", "Put the campaign on the players' phones, and see who has joined"),
    Action("inbox", "f12", "Inbox", "Accept, edit or decline what the players sent"),
    Action("confirm", "ctrl+k", "Confirm a seat", "Let in the phone that is asking for one"),
    Action("show", "", "Show the players", "A picture or a handout, on every phone"),
    Action("whisper", "", "Pass a private note", "To one seat's phone"),
    Action("attach", "", "Attach a picture", "A portrait, a map or a photograph of the table"),
    Action("past", "", "The board as it stood", "Step back through the campaign"),
    Action("overview", "", "Where we left off", "Last time, open threads, setting the table"),
    Action("gaps", "", "Gaps in the recap", "Add a missing title, epitaph, Story or how a man died"),
    Action("setup", "", "Set-up", "Seats, characters, the setting and options"),
    Action("export", "", "Export", "The book, sheets, a crib, a vault, a full copy"),
    Action("import", "", "Import notes", "A vault, a Notion export or one long document", anywhere=True),
    Action("backups", "", "Backups", "Take and restore backups, and check the file"),
    Action("library", "ctrl+l", "Library", "Close this campaign, and see all of them"),
    Action("preferences", "", "Preferences", "Dark or light theme, odds, folders and keys", anywhere=True),
    Action("menu", "ctrl+p", "Menu", "Every action, by name", anywhere=True),
    Action("quit", "ctrl+q", "Quit", "Everything is saved already", anywhere=True),
)
BY_ID = {action.id: action for action in ACTIONS}
_WITHOUT_DICE = {"pictures": "Who lasted, and counts over time", "preferences": "Dark or light theme, folders and keys"}


def _offered(has_dice: bool) -> tuple[Action, ...]:
    if has_dice:
        return ACTIONS
    return tuple(each._replace(help=_WITHOUT_DICE.get(each.id, each.help)) for each in ACTIONS if each.id != "odds")


def key_name(key: str) -> str:
    names = {"enter": "⏎", "escape": "Esc", "slash": "/", "left": "←", "right": "→", "up": "↑", "down": "↓"}
    names |= {"pageup": "PgUp", "pagedown": "PgDn"}
    first = key.split(",")[0]
    return names.get(first) or (first if len(first) == 1 else first.title().replace("Ctrl+", "^"))
