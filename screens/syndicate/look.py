"""The syndicate game's colours and legend, and what draws each of its parts."""

from rules.model.events import Reminded
from rules.syndicate import events as ev
from screens.board.look import Look
from screens.draw.colours import Colours, Palette
from screens.syndicate import _ask, _matter, _people, _results, _succession, story
from screens.syndicate.board import _up, board, caption

LOOK = Look(
    Palette(
        "syndicate",
        Colours("#12131c", "#20222f", "#e6e0d0", "#9a98a6", "#54506a", "#e3b95a"),
        Colours("#fbf6e9", "#ede4cc", "#26222b", "#69626b", "#bdb190", "#855408"),
    ),
    board,
    caption,
    legend=(
        ("▸", "Whose story or turn it is, and the angle being worked."),
        ("●● ●×7", "A pip for each card or count, and the number when there are many."),
        ("+1 −1", "What the last line changed. Click a count to see why."),
        ("● ⊘ ○", "Progress made, progress that a hardship cancels, and what the next bulge, rap or mitt needs."),
        ("✓ ✗", "A die that succeeded, and one that failed. 7−1 is a 7 with a stick taken."),
        ("○─◆─○", "The rope of a face off. Whoever pulls the knot to his end wins."),
        ("P1", "An open promise, or a lie once it is broken."),
        ("† # →", "In the line of succession: whacked, jailed, stepped down."),
    ),
    undrawn=(Reminded, ev.Spotlit, ev.Declared, ev.Shared, ev.Fell, ev.Rose, ev.Won),
    people=_people.people,
    matter=_matter.matter,
    focus=story._focus,
    result=_results.result,
    row=_results.row,
    summary=_results.summary,
    ask=_ask.ask,
    set_piece=_succession.set_piece,
    drawn_threads=("Nobody has taken this job", "The next turn is"),
    drawn_endings=(" waiting.", " on him.", " needs a new player.", " is away."),
    up=_up,
    summed_up=(ev.Settled,),
)
