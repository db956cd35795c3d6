"""A list of choices that narrows as the GM types."""

from collections.abc import Sequence

from rich.cells import cell_len

from rules.base.refusal import Choice
from rules.base.text import fold
from screens.draw import styled
from screens.draw.text import Text
from screens.widgets.rows import Rows, headed


def choice_row(choice: Choice, width: int, column: int = 22) -> Text:
    if not choice.label:
        return styled.line((choice.word, "strong"))
    return styled.line(styled.fit((choice.word, "strong"), min(column, width // 2)), "  ", (choice.label, "dim"))


def narrowed(choices: Sequence[Choice], typed: str) -> list[Choice]:
    """Those that hold every typed word. One that is just what was typed comes first, then those that start with it."""
    words, whole = fold(typed).split(), fold(typed).strip()

    def remoteness(choice: Choice) -> tuple[bool, bool]:
        word = fold(choice.word).strip('"')
        return word != whole, not word.startswith(whole)

    kept = [each for each in choices if all(word in fold(f"{each.word} {each.label}") for word in words)]
    return sorted(kept, key=remoteness)


class Choices(Rows[Choice]):
    """Its labels stand in one column. Plain strings among the choices are headings."""

    def __init__(self, *, one_click: bool = False) -> None:
        super().__init__(lambda choice, width: choice_row(choice, width, self.column), one_click=one_click)
        self.offered: Sequence[Choice | str] = ()
        self.column, self.typed = 0, ""

    def offer(self, choices: Sequence[Choice | str], cursor: int | None = 0) -> None:
        self.offered, self.typed = choices, ""
        self.column = max((cell_len(c.word) for c in choices if not isinstance(c, str) and c.label), default=0)
        self.fill(choices, cursor)

    def narrow(self, typed: str) -> None:
        """Keeps the headings that still have something under them, and puts the cursor on the best match."""
        if typed == self.typed:
            return
        self.typed, heading = typed, ""
        groups: dict[str, list[Choice]] = {}
        for item in self.offered:
            if isinstance(item, str):
                heading = item
            else:
                groups.setdefault(heading, []).append(item)
        groups = {name: narrowed(group, typed) for name, group in groups.items()}
        best = narrowed([group[0] for group in groups.values() if group], typed)
        items = headed(groups)
        self.fill(items or ["Nothing matches"] * bool(self.offered), items.index(best[0]) if best else 0)
