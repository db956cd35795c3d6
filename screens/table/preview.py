"""The text under the entry line: what Enter would do, why it can't, or the rule behind the step."""

from typing import TYPE_CHECKING

from rules.moves import Step
from screens import ink
from screens.actions import key_name
from screens.table import draft
from screens.table.draft import Chip, Draft
from screens.text import Text

if TYPE_CHECKING:
    from screens.app import Tablebook

_TONES = {"does": (" → ", "good"), "needs": (" … ", "dim"), "refused": (" ✗ ", "bad")}


def rows(app: "Tablebook", typed: Draft, picked: Chip | None, step: Step, width: int) -> list[Text]:
    shown, lead, describes = typed, ink.line(), False
    if picked and picked.then != "record":
        shown = draft.preview_of(app.campaign, picked.line) if picked.line else Draft()
        lead = ink.line((picked.line.strip(), "heading"), "  " * bool(picked.line))
        describes = "." in picked.detail and typed.asks not in ("Now", "Line")  # a dope sheet, say
        shown.preview = (picked.detail if shown.tone == "needs" or describes else "") or shown.preview
    if not shown.preview and not lead.plain:
        return _rule(app, step, width)
    way = ""
    if shown.tone == "refused" and shown.refusal and shown.refusal.overrulable:
        way = f" {key_name(app.key_for('overrule'))} overrules."
    sign, style = _TONES[shown.tone]
    text = ink.cut(shown.preview, 900)
    theirs = shown.outcome and not shown.outcome.order  # it may hold the table's own words
    body = ink.line((text, style)) if theirs else ink.message(text, style)
    said = ink.wrap(ink.line(lead, body, (way, "strong")), width, (sign, style))
    return ink.clipped(said, 2, width) if shown.tone == "needs" and not describes else said


def _rule(app: "Tablebook", step: Step, width: int) -> list[Text]:
    """Help has all of a rule that is too long for two rows."""
    rows = ink.wrap(ink.message(app.campaign.game.wording(step.rule), "dim"), width - 1, "   ")
    if len(rows) > 2:
        rest = ink.line((" … ", "dim"), (key_name(app.key_for("help")), "heading"), (" for all", "dim"))
        rows = [rows[0], ink.line(ink.wrap(rows[1], width - rest.cell_len - 1)[0], rest)]
    return [row.styled("!do app.go('help')") for row in rows]
