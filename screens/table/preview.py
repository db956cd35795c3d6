"""The text under the entry line: what Enter would do, why it can't, or the answers to pick from."""

from textual.content import Content

from rules.base.text import key
from rules.engine.moves import Step
from screens.base.actions import key_name
from screens.base.app import GmApp
from screens.draw import styled
from screens.table import draft
from screens.table.draft import Chip, Draft, _Effect

_TONES = {"does": ("→ ", "good"), "needs": ("… ", "dim"), "refused": ("✗ ", "bad")}
_MOST_OPTIONS = 9  # each has a digit


def rows(app: GmApp, typed: Draft, picked: Chip | None, step: Step, width: int) -> list[Content]:
    shown, lead, describes = typed, Content(), False
    if picked and (picked.then != "record" or typed._answers):
        shown = draft.preview_of(app.campaign, picked.line) if picked.line else Draft()
        lead = styled.line((picked.line.strip(), "heading"), "  " if picked.line else "")
        describes = "." in picked.detail and typed.offers not in ("steps", "verbs")  # a dope sheet, say
        shown.preview = (picked.detail if shown.tone == "needs" or describes else "") or shown.preview
    if not shown.preview and not lead.plain:
        return []
    way = ""
    if shown.overruled or (shown.tone == "refused" and shown.refusal and shown.refusal.overrulable):
        way = f" {key_name(app.key_for('overrule'))} overrules."
    elif shown.note and shown.refusal:
        way = f" ^S{_keeps(shown)}"
    sign, style = _TONES[shown.tone]
    text = styled.cut(shown.preview, 900)
    theirs = shown.outcome and not shown.outcome.order  # it may hold the table's own words
    body = styled.prose(text) if theirs else styled.message(text, style)
    said = styled.wrap(styled.line(lead, body, (way, "strong")), width, (sign, style))
    return styled.clipped(said, 2, width) if shown.tone == "needs" and not describes else said


def _effects(app: GmApp, read: Draft, typed: str, width: int) -> list[Content]:
    """Each line that Enter would record, with what it does. A line that was typed in full is not repeated."""
    folded = read.outcome and read.outcome.secret and not app.secrets  # in full, it may name what was only hinted at
    alone = len(read.effects) == 1 and (folded or key(read.effects[0].line) == key(typed.strip()))
    order = bool(read.outcome and read.outcome.order)
    effects = read.effects
    if order and len(effects) == 1 and (whole_step := app._steps.preview(effects[0].line)):
        effects = [effects[0]._replace(story=whole_step)]
    return [row for effect in effects for row in _effect(effect, width, with_line=not alone, order=order)]


def _effect(effect: _Effect, width: int, *, with_line: bool, order: bool) -> list[Content]:
    story = styled.cut(effect.story, 900)
    if with_line and story and story.rstrip(".") in effect.line:
        story = ""
    parts = (
        styled.line((styled.cut(effect.line, 160) if with_line else "", "heading")),
        styled.line(("(implied)" if effect.implied else "", "aside")),
        styled.message(story) if order else styled.prose(story),
        styled.prose(effect.counts, "good"),
        styled.prose(effect.warning, "warn"),
    )
    sign = ("+ ", "dim") if effect.implied else _TONES["does"]
    return styled.wrap(Content("  ").join(part for part in parts if part.plain), width, sign)


def _keeps(read: Draft) -> str:
    return f" keeps it as a {read.note.partition(':')[0] or 'note'}."


def _not_understood(read: Draft, keep: str, width: int, *, entered: bool) -> list[Content]:
    """`keep` is the key that makes it a note."""
    why = styled.cut(read.preview, 300) if read.refusal and not read.options else ""
    quiet = "" if entered else "dim"
    said = styled.line(
        ("Not understood. ", "warn" if entered else "dim"),
        styled.message(why and f"{why} ", quiet),
        styled.line((keep, "heading"), (_keeps(read), quiet)).stylize("!note"),
        (" Or did you mean:" if read.options else "", quiet),
    )
    return styled.wrap(said, width, ("? ", "warn" if entered else "dim"))


def _options(read: Draft, marked: int | None, width: int) -> list[Content]:
    """One row for each, so that the list keeps still while the mark moves."""
    options = read.options[:_MOST_OPTIONS]
    labels = [styled.prose(styled.cut(option.label, width * 2 // 3)) for option in options]
    column = max((label.cell_length for label in labels), default=0)
    made = []
    for at, (option, label) in enumerate(zip(options, labels, strict=True)):
        number = (f"▸{at + 1} ", "cursor") if at == marked else (f" {at + 1} ", "dim" if marked is None else "heading")
        effect = styled.prose(option.effect or (option.start and f"{option.start}…"), "dim")
        row = styled.line(number, " ", styled.fit(label.stylize("strong"), column), "  ", effect)
        made.append(styled.fit(row, width).stylize(f"!option {at}"))
    return made
