"""What the half-typed line would do, and the chips that could carry it on. No widgets here."""

import re
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal, NamedTuple

from campaign.campaign import Campaign
from campaign.pages import dossiers
from campaign.read.reader import Reader
from campaign.store.entries import Wording
from campaign.write import corrections
from rules.assist import completion, repair
from rules.base.refusal import Choice, Incomplete, Misspelt, Refusal
from rules.base.text import key
from rules.common.amendments import Amended
from rules.engine.decide import Outcome
from rules.engine.moves import Step
from rules.model.sentences import tell
from rules.parse.tokens import split
from screens.draw import styled

MORE = "more…"
_LINK = re.compile(r"\[\[([^\[\]]*)$")


class Chip(NamedTuple):
    label: str
    line: str  # the whole line, once it is picked
    detail: str = ""
    then: Literal["pick", "type", "record", "verbs"] = "pick"


@dataclass
class Draft:
    asks: str = ""
    chips: list[Chip] = field(default_factory=list)
    preview: str = ""
    tone: Literal["does", "needs", "refused"] = "needs"
    outcome: Outcome | None = None
    refusal: Refusal | None = None
    instead: str = ""  # what Enter records, where the line is only near one that works
    final: bool = False  # the preview says more than the rules' own refusal would

    @property
    def needs_a_word(self) -> bool:
        """Whether the line must have one of the chips next, and none of them is a number."""
        want = self.refusal.want if isinstance(self.refusal, Incomplete) else None
        return bool(want and want.kind == "word") and not any(chip.label.isdigit() for chip in self.chips)


def now(campaign: Campaign, reader: Reader) -> Draft:
    chips = [_start(step.label, step.line, campaign) for step in _steps(campaign, reader)]
    return Draft("Now", [*chips, Chip(MORE, "", "Every line of this game.", "verbs")])


def verbs(campaign: Campaign, start: str = "") -> Draft:
    moves = (move for move in campaign.game.moves if key(move.verb).startswith(key(start)) and move.verb != "game")
    return Draft("Line", [_start(move.verb, move.verb, campaign) for move in moves])


def read(campaign: Campaign, reader: Reader, typed: str) -> Draft:
    if not typed.strip(" !"):
        return now(campaign, reader)
    trial = _try(campaign, typed)
    steps = _steps(campaign, reader) if trial.hopeless else []
    if meant := repair.from_label(steps, typed):
        typed, trial = meant, _try(campaign, meant)
    mended = _colon_mended(campaign, typed, trial)
    guessed = _loosely(campaign, steps, typed, trial) if trial.hopeless and not mended else None
    draft = guessed or _strictly(campaign, reader, typed, trial, mended)
    return replace(draft, instead=draft.instead or meant)


def _loosely(campaign: Campaign, steps: list[Step], typed: str, trial: completion.Trial) -> Draft | None:
    if meant := repair.in_other_words(campaign.game, campaign.state, typed, campaign.context(), trial):
        return replace(preview_of(campaign, meant), instead=meant)
    if " " in typed.lstrip() and (begun := repair.labels_begun(steps, typed)):
        chips = [_start(step.label, step.line, campaign) for step in begun]
        way = f"Tab makes it `{begun[0].line}`." if len(begun) == 1 else "Type on, or press ↓."
        return Draft("Now", chips, way, final=True)
    if texts := repair.as_text(campaign.game, campaign.state, steps, typed, campaign.context(), trial):
        refusal = Refusal("A line starts with its verb. To keep this as text, press ↓ and pick what it is.")
        chips = [Chip(step.label, step.line) for step in sorted(texts, key=lambda step: step.label != "note")]
        return Draft("As", chips, refusal.message, "refused", refusal=refusal, final=True)
    return None


def _steps(campaign: Campaign, reader: Reader) -> list[Step]:
    guide = campaign.game.guide
    return guide.now(campaign.state, reader) + guide.also(campaign.state, reader)


def _strictly(campaign: Campaign, reader: Reader, typed: str, trial: completion.Trial, instead: str) -> Draft:
    draft = replace(preview_of(campaign, instead), instead=instead) if instead else preview(campaign, trial)
    if link := _LINK.search(typed):
        draft.asks, draft.chips = "Link", _links(reader, typed[: link.start()], link[1])
    elif len(typed) < 300 and split(typed).text is None and not instead:
        _carry_on(campaign, typed, trial, draft)
    if draft.refusal and draft.refusal.mended and not draft.chips:
        draft.asks, draft.chips = "Tab makes it", [Chip(draft.refusal.mended.strip(), draft.refusal.mended)]
    whole = " " in typed and any(key(chip.label) == key(typed.rpartition(" ")[2]) for chip in draft.chips)
    if draft.outcome and (typed.endswith(" ") or whole or not draft.chips):
        draft.chips.insert(0, Chip("⏎ record", typed, then="record"))
    if draft.refusal and draft.refusal.overrulable:
        draft.chips.append(
            Chip("overrule", f"!{typed}", "The table has the last word. The line is marked as overruled.")
        )
    return draft


def preview(campaign: Campaign, trial: completion.Trial) -> Draft:
    outcome, refusal = trial.outcome, trial.refusal
    if outcome:
        return Draft(preview=_effect(campaign, outcome), tone="does", outcome=outcome)
    assert refusal
    if isinstance(refusal, Incomplete):
        return Draft(preview=refusal.message, refusal=refusal)
    return Draft(preview=campaign.game.explain(refusal), tone="refused", refusal=refusal)


def preview_of(campaign: Campaign, line: str) -> Draft:
    return preview(campaign, _try(campaign, line))


def _try(campaign: Campaign, line: str) -> completion.Trial:
    trial = completion.attempt(campaign.game, campaign.state, line, campaign.context())
    try:
        if trial.outcome and trial.outcome.order and trial.outcome.order.target:
            corrections.check_target(campaign.timeline, trial.outcome.order)
        for event in trial.outcome.events if trial.outcome else ():
            if isinstance(event, Amended):  # whether it can be done depends on the log, which the rules don't see
                corrections.check_amendment(campaign.timeline, event)
    except Refusal as refusal:
        return trial._replace(outcome=None, refusal=refusal)
    return trial


def _colon_mended(campaign: Campaign, typed: str, trial: completion.Trial) -> str:
    refusal = trial.refusal
    unfinished = isinstance(refusal, Incomplete) and not typed.rstrip().endswith(":")
    if not refusal or refusal.rule or unfinished or (isinstance(refusal, Misspelt) and refusal.nearest):
        return ""
    return completion.with_colon_mended(campaign.game, campaign.state, typed, campaign.context())


def _effect(campaign: Campaign, outcome: Outcome) -> str:
    if outcome.order:
        return outcome.move.help
    if outcome.secret:
        return "A secret, for the GM only."
    words = Reader(campaign.timeline, outcome.state)
    text = styled.cut(words.linked(Wording(outcome.text, tuple(outcome.links))), 120)
    return f"{tell(outcome.events, text, words)} {outcome.move.caution}".rstrip()


def _start(label: str, line: str, campaign: Campaign) -> Chip:
    move = campaign.game.move_of(line)
    mark = campaign.game.mark(move.rule)
    return Chip(
        label,
        f"{line} ",
        f"{move.form} — {move.help}" + f" ({mark})" * bool(mark),
        "type" if line.endswith(":") else "pick",
    )


def _carry_on(campaign: Campaign, typed: str, trial: completion.Trial, draft: Draft) -> None:
    """Chips for the next word, or for finishing the one being typed."""
    head, _, partial = typed.rpartition(" ")
    if partial and not head.strip(" !"):
        found = verbs(campaign, partial.lstrip("!"))
        draft.asks, draft.chips = (
            found.asks,
            [c._replace(line="!" * typed.startswith("!") + c.line) for c in found.chips],
        )
        if draft.chips and not draft.outcome and not (draft.refusal and draft.refusal.rule):
            draft.tone = "needs"
        return
    if partial:
        trial = _try(campaign, head)
    wanted = [each for each in completion.choices(trial) if _starts(each, partial)][:120]
    draft.chips = [
        Chip(each.word.strip('"'), f"{head} {each.word} ", " ".join((each.detail or each.label).split("\n")))
        for each in wanted
        if not _try(campaign, f"{head} {each.word}").hopeless
    ]
    asking = trial.wants and not trial.outcome and (draft.chips or not draft.outcome)
    draft.asks = trial.wants[0].prompt if asking else "Then" * bool(draft.chips)
    if not partial and any(want.kind == "text" for want in trial.wants):
        at = 0 if not trial.outcome and trial.wants[0].kind == "text" else len(draft.chips)
        draft.chips.insert(at, Chip(": text", f"{head}: ", "Free text, stored as you type it.", "type"))


def _starts(choice: Choice, partial: str) -> bool:
    return any(key(word).startswith(key(partial)) for word in (choice.word, *choice.word.split())) if partial else True


def _links(reader: Reader, before: str, partial: str) -> list[Chip]:
    state = reader.state
    found = (who for who in reversed(state.everyone(*dossiers.PARTS)) if _starts(Choice(state.called(who)), partial))
    known = islice(filter(reader.knows, found), 30)
    return [Chip(name, f"{before}[[{name}]] ", then="type") for name in map(reader.name, known) if "]" not in name]
