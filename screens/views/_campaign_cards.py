"""A campaign in the library: its card in the list, and the longer account beside it."""

from typing import TYPE_CHECKING, Any

from textual import events
from textual.content import Content
from textual.geometry import Region

from rules.base.text import capital, counted
from rules.games import GAMES
from screens.draw import styled
from screens.draw.styled import fit, line, wrap
from screens.widgets.rows import Rows

if TYPE_CHECKING:
    from campaign.manage.library import Card
    from campaign.pages._library import Glance

_LABEL = 11


class Continued(str):
    """A further row of the item above it. As a string, it is passed over by the cursor."""

    row: int

    @classmethod
    def rows(cls, height: int) -> list["Continued"]:
        made = [cls() for _ in range(1, height)]
        for row, each in enumerate(made, 1):
            each.row = row
        return made


class CardRows(Rows[Any]):
    """Items of several rows. `draw` gives an item's rows joined by line breaks, and a bar marks the cursor's."""

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        at = offset.y + self.scroll_offset.y if offset else len(self.items)
        if at < len(self.items) and (first := self._first(at)) != at:
            event.prevent_default()
            self.action_choose() if first == self.cursor else self.fill(self.items, first)

    def _first(self, at: int) -> int:
        item = self.items[at]
        return at - item.row if isinstance(item, Continued) else at

    def _row(self, at: int, width: int) -> Content:
        first = self._first(at)
        if isinstance(self.items[first], str):
            return super()._row(at, width)
        text = self.draw(self.items[first], width - 5).split("\n", allow_blank=True)[at - first]
        if first != self.cursor:
            return line("   ", text)
        return line(" ", line(("▌ ", "accent"), fit(text, width - 4)).stylize_before("chip"))

    def _follow(self) -> None:
        self.scroll_to_region(Region(0, max(self.cursor - 2, 0), 1, 7), animate=False, force=True, immediate=True)


def card_height(card: "Card") -> int:
    return 1 if card.archived or card.problem else 4


def card_rows(card: "Card", glance: "Glance | str | None", width: int) -> list[Content]:
    """`glance` is None until it has been read, and the reason if it can't be."""
    from rules.parse.dates import short_date

    name = line((card.name, "heading"))
    if card.problem:
        return [styled.spread(name, line(("  ✗ can't be opened", "bad")), width)]
    facts = [GAMES[card.game], short_date(card.last) if card.last else "undated" if card.sessions else "not begun"]
    title = styled.spread(name, line(("  " + " · ".join(facts), "dim")), width)
    standing = line((capital(card.standing), "dim"))
    if glance is None:
        return [title, standing, line(), line()]
    if isinstance(glance, str):
        return [title, standing, line(("✗ Part of this campaign can't be read.", "bad")), line()]
    people = line(", ".join(person for person, _ in glance.seats))
    both = people.plain and people.cell_length + standing.cell_length + 2 <= width
    evening = line(glance.evening[0]) if glance.evening else line(("Nothing to tell yet.", "aside"))
    return [
        title,
        styled.spread(people, standing, width) if both else fit(people if people.plain else standing, width),
        fit(line(fit(("Last time", "dim"), _LABEL), evening), width),
        fit(line(fit(("Next", "dim"), _LABEL), glance.next), width),
    ]


def account(card: "Card", glance: "Glance", width: int) -> list[Content]:
    """All that the card cuts short, and more."""
    column = min(max((line(person).cell_length for person, _ in glance.seats), default=0), width // 2)
    sections = {
        "At the table": [line(fit(person, column), "  ", (character, "dim")) for person, character in glance.seats],
        glance.session: wrap(" ".join(glance.evening), width) if glance.evening else [],
        "Next": wrap(glance.next, width),
        "Open threads": [row for thread in glance.threads for row in wrap(thread, width, ("• ", "accent"))],
    }
    rows = wrap((card.name, "heading"), width) + wrap((filing(card), "dim"), width)
    for title, section in sections.items():
        rows += [line(), styled.rule(title, width, "strong"), *section] if section else []
    return rows


def filing(card: "Card") -> str:
    return f"{counted(card.sessions, 'session')}, kept as {card.path.name}"
