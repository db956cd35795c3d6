"""A Go, drawn as the two rolls that were compared."""

from textual.content import Content

from campaign.prose.war import _dice
from rules.base.text import capital
from rules.war import wording
from rules.war.state import FOE, TROOPERS, Go, Roll, War
from screens.board.look import View
from screens.draw import _pieces as pieces
from screens.draw._pieces import Die
from screens.draw.styled import centred, fit, line, right, spread

_LABEL = 14  # the room for his name
_ROOMY = 12  # rows, from which it also says how his dice were counted


def thrown(roll: Roll, style: str = "") -> list[Die]:
    return [Die(*die, style) for die in _dice.thrown(roll)]


def death_die(went: Go) -> Content:
    """It is named beside the dice, since a line doesn't say which face was the Death Die's."""
    return line(("☠ Death Die" if went.death and not went.tiebreaks else "", "bad"))


def go(view: View[War], went: Go) -> list[Content]:
    """Boxed dice where there is room, and otherwise a row for each side. Nothing, if no dice were entered."""
    if not (both := _dice.rolls(went)):
        return []
    tones = ("good" if went.winner == TROOPERS else "", "bad" if went.winner == FOE else "")
    ours, theirs = (thrown(roll, tone) for roll, tone in zip(both, tones, strict=True))
    matches = [_dice.match(went, roll) for roll in both]
    verb, decided = _verb(went), _decided(view, went)
    first, second = (max(5 * len(roll.faces), len(match) + 1) for roll, match in zip(both, matches, strict=True))
    between = verb.cell_length + 4
    what = ("tie-break" if went.tiebreaks else capital(went.strain), "dim")
    if view.height < 4 or _LABEL + first + between + second > view.width:
        dice = max(pieces.dice_row(each).cell_length for each in (ours, theirs)) + 2
        name = view.name(went.who, _LABEL - 1)
        rows = [
            line(fit(name, _LABEL), fit(pieces.dice_row(ours), dice), matches[0], " ", verb, "  ", death_die(went)),
            line(fit("The Foe", _LABEL), fit(pieces.dice_row(theirs), dice), matches[1]),
        ]
    else:
        label = min(max(line(view.words.name(went.who)).cell_length + 2, _LABEL), view.width - first - between - second)
        top, middle, bottom = pieces.dice(theirs)
        named = label + first + between + middle.cell_length + 9 <= view.width
        columns = zip(
            (line(), view.name(went.who, label - 1), line(what), death_die(went)),
            (*pieces.dice(ours), line(" ", (matches[0], "strong" if tones[0] else "dim"))),
            (line(), verb, line(), line()),
            (
                top,
                line(middle, ("  the Foe" if named else "", "dim")),
                bottom,
                line(" ", (matches[1], "strong" if tones[1] else "dim")),
            ),
            strict=True,
        )
        rows = [line(fit(who, label), fit(his, first), centred(said, between), foe) for who, his, said, foe in columns]
    if view.height >= _ROOMY and went.house and went.white and not went.tiebreaks:
        rows.append(line(" " * (_LABEL + 1), (wording.dice_counted(went, view.words), "dim")))
    if rows[-1].rstrip().cell_length + decided.cell_length + 2 <= view.width:
        rows[-1] = spread(rows[-1].rstrip(), decided, view.width)
    else:
        rows.append(right(decided, view.width))
    return [fit(row, view.width) for row in rows[: view.height]]


def _verb(went: Go) -> Content:
    if went.winner:
        return line(("beats", "good", "strong") if went.winner == TROOPERS else ("loses to", "bad", "strong"))
    return line(({TROOPERS: "would beat", FOE: "would lose to"}.get(went.reading, "ties with"), "warn", "strong"))


def _decided(view: View[War], went: Go) -> Content:
    rule = view.game.mark("G10*" if went.tiebreaks else "G9*")
    said = "the table's call" if went.why == "hand" else f"advice from {rule}" if went._is_advice else rule
    return line((said, "dim", "!do app.go('rules')"))
