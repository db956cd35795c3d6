"""A list of choices that narrows as the GM types."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from rules.base.refusal import Choice
from rules.base.text import fold
from screens.draw import styled
from screens.widgets.rows import Chosen, Moved


def choice_row(choice: Choice, width: int, column: int = 22) -> Content:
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


class Choices(OptionList, can_focus=False):
    """Worked from a text field beside it. Its labels stand in one column, and plain strings are headings."""

    def __init__(self, *, one_click: bool = False) -> None:
        super().__init__(markup=False, compact=True)
        self.one_click = one_click
        self.offered: Sequence[Choice | str] = ()
        self.items: Sequence[Choice | str] = ()
        self.column, self.typed = 0, ""

    @property
    def current(self) -> Choice | None:
        item = None if self.highlighted is None else self.items[self.highlighted]
        return None if isinstance(item, str) else item

    def offer(self, choices: Sequence[Choice | str], cursor: int | None = 0) -> None:
        """With no `cursor`, it stays where it is."""
        self.offered, self.typed = choices, ""
        self.column = min(max((cell_len(c.word) for c in choices if not isinstance(c, str) and c.label), default=0), 36)
        self._list(choices, (self.highlighted or 0) if cursor is None else cursor)

    def narrow(self, typed: str) -> None:
        """Lists the choices that hold the typed words, with the best match first."""
        if typed != self.typed and self.offered:
            self.typed = typed
            found = narrowed([each for each in self.offered if not isinstance(each, str)], typed)
            self._list((found or ["Nothing matches"]) if typed else self.offered, 0)

    def action_move(self, step: int) -> None:
        self._go((self.highlighted or 0) + step, backwards=step < 0)

    def on_option_list_option_highlighted(self) -> None:
        self.post_message(Moved())

    def on_option_list_option_selected(self) -> None:
        if self.one_click:
            self.post_message(Chosen(self))

    def _list(self, items: Sequence[Choice | str], cursor: int) -> None:
        self.items = items
        self.set_options(
            Option(Content(item), disabled=True) if isinstance(item, str) else _prompt(item, self.column)
            for item in items
        )
        self._go(cursor)
        self.post_message(Moved())

    def _go(self, at: int, *, backwards: bool = False) -> None:
        """To the nearest choice. It stops at either end, where OptionList's own keys would wrap round."""
        places = [n for n, item in enumerate(self.items) if not isinstance(item, str)]
        self.highlighted = min(places, key=lambda n: (n > at if backwards else n < at, abs(n - at)), default=None)


def _prompt(choice: Choice, column: int) -> Content:
    word = Content(choice.word).stylize("bold")
    if not choice.label:
        return word
    return Content.assemble(word.truncate(column, ellipsis=True, pad=True), "  ", (choice.label, "dim"))
