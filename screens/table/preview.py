"""The text under the entry line: what Enter would do, why it can't, or the rule behind the step."""

from textual.content import Content

from rules.engine.moves import Step
from screens.base.actions import key_name
from screens.base.app import GmApp
from screens.draw import styled
from screens.table import draft
from screens.table.draft import Chip, Draft

_TONES = {"does": (" → ", "good"), "needs": (" … ", "dim"), "refused": (" ✗ ", "bad")}


def rows(app: GmApp, typed: Draft, picked: Chip | None, step: Step, width: int) -> list[Content]:
    shown, lead, describes = typed, Content(), False
    if picked and (picked.then != "record" or typed._answers):
        shown = draft.preview_of(app.campaign, picked.line) if picked.line else Draft()
        lead = styled.line((picked.line.strip(), "heading"), "  " if picked.line else "")
        describes = "." in picked.detail and typed.asks not in ("Now", "Line")  # a dope sheet, say
        shown.preview = (picked.detail if shown.tone == "needs" or describes else "") or shown.preview
    if not shown.preview and not lead.plain:
        return _rule(app, step, width)
    way = ""
    if shown.tone == "refused" and shown.refusal and shown.refusal.overrulable:
        way = f" {key_name(app.key_for('overrule'))} overrules."
    sign, style = _TONES[shown.tone]
    text = styled.cut(shown.preview, 900)
    theirs = shown.outcome and not shown.outcome.order  # it may hold the table's own words
    body = styled.line((text, style)) if theirs else styled.message(text, style)
    said = styled.wrap(styled.line(lead, body, (way, "strong")), width, (sign, style))
    return styled.clipped(said, 2, width) if shown.tone == "needs" and not describes else said


def _rule(app: GmApp, step: Step, width: int) -> list[Content]:
    """Help has all of a rule that is too long for two rows."""
    rows = styled.wrap(styled.message(app.campaign.game.wording(step.rule), "dim"), width - 1, "   ")
    if len(rows) > 2:
        rest = styled.line((" … ", "dim"), (key_name(app.key_for("help")), "heading"), (" for all", "dim"))
        rows = [rows[0], styled.line(styled.wrap(rows[1], width - rest.cell_length - 1)[0], rest)]
    return [row.stylize("!do app.go('help')") for row in rows]
