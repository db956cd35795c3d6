"""What the half-typed line would do, and the chips that could continue it. No widgets here."""

import re
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal, NamedTuple

from campaign.campaign import Campaign
from campaign.pages import dossiers
from campaign.read.reader import Reader
from rules.assist import completion, repair
from rules.assist._loose.readings import Reading as _Meant
from rules.assist._loose.readings import Understood as _Understood
from rules.base.refusal import Choice, Incomplete, Refusal
from rules.base.text import key, stem
from rules.common.counts import SetByHand
from rules.engine.decide import Outcome
from rules.model._trackers import in_use
from rules.parse.tokens import split
from screens.draw import styled

MORE = "more…"
_LINK = re.compile(r"\[\[([^\[\]]*)$")


class Chip(NamedTuple):
    label: str
    line: str  # the whole line, once it is picked
    detail: str = ""
    then: Literal["pick", "type", "record", "verbs"] = "pick"
    overrules: bool = False


class _Effect(NamedTuple):
    """What one line would do."""

    line: str  # in full
    story: str
    counts: str
    implied: bool = False  # a step that the typed words leave out
    warning: str = ""


class _Option(NamedTuple):
    """One answer to a question."""

    label: str
    lines: tuple[str, ...]  # picking it records these
    effect: str = ""
    start: str = ""  # or, if it has no lines yet, puts this in the field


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
    lines: tuple[str, ...] = ()  # Enter records these together, and records nothing if there are none
    effects: list[_Effect] = field(default_factory=list)  # one for each of them
    question: str = ""  # the line has several readings, or lacks one thing
    options: list[_Option] = field(default_factory=list)  # its answers, or the nearest readings
    start: str = ""  # the line so far in full, for Enter to put in the field when dice or text are still to be typed
    note: str = ""  # the line that keeps the typed words as a note
    is_clear: bool = False  # the line was understood, and is refused
    overruled: tuple[str, ...] = ()  # what overruling records
    offers: Literal["steps", "verbs", "words", "rewrites"] = "words"  # what the chips are

    @property
    def _answers(self) -> bool:
        """Whether each chip is a whole line, to be recorded in place of the typed one."""
        return self.final and any(chip.then == "record" for chip in self.chips)

    @property
    def needs_a_word(self) -> bool:
        """Whether the line must have one of the chips next, and none of them is a number."""
        want = self.refusal.want if isinstance(self.refusal, Incomplete) else None
        return bool(want and want.kind == "word") and not any(chip.label.isdigit() for chip in self.chips)


def now(campaign: Campaign, reader: Reader) -> Draft:
    guide, state = campaign.game.guide, campaign.state
    chips = [_start(step.label, step.line, campaign) for step in guide.now(state, reader) + guide.also(state, reader)]
    if in_use(reader.state):
        chips.append(_start("a tracker", "track", campaign))
    return Draft("Now", [*chips, Chip(MORE, "", "Every line of this game.", "verbs")], offers="steps")


def verbs(campaign: Campaign, start: str = "") -> Draft:
    moves = (move for move in campaign.game.moves if key(move.verb).startswith(key(start)) and move.verb != "game")
    return Draft("Line", [_start(move.verb, move.verb, campaign) for move in moves], offers="verbs")


def read(campaign: Campaign, reader: Reader, typed: str) -> Draft:
    if not typed.strip(" !"):
        return now(campaign, reader)
    found = campaign._understand(typed)
    reading = _strictly(campaign, typed, found)
    if found.meant:
        return _meant(campaign, reader, reading, found.meant)
    picking = typed.endswith(" ") and not reading.trial.hopeless and not reading.trial.outcome  # the chips go on
    options = [] if picking else [_option(campaign, each) for each in found.options]
    if reading.trial.outcome and not reading.instead and options:
        chips = [Chip(option.label, option.lines[0], then="record") for option in options]
        return Draft("Pick", chips, found.question, final=True, question=found.question, options=options)
    wordless = _is_a_sentence(campaign, reading.typed, reading.trial) and not _LINK.search(typed)
    made = _suggestions(campaign, reading) or (Draft() if wordless else _with_chips(campaign, reader, reading))
    if reading.trial.hopeless and not reading.labels and not _begins_a_word(made, typed):
        refused = preview(campaign, completion.Trial(None, found.refusal, [])) if found.refusal else Draft()
        chips = made.chips if reading.texts else [chip for chip in made.chips if found.overruled and chip.overrules]
        made = replace(refused, asks=made.asks if chips else "", chips=chips, offers=made.offers)
    if (names := _names_begun(reader, typed)) and not made.chips:
        return Draft("Who", names, "Go on: what happened?", start=found.start, note=found.note, is_clear=True)
    made.is_clear = found.is_clear
    begun = reading.typed if reading.mend == "label" and not reading.trial.hopeless else ""
    note = "" if reading.labels or begun or found.start or found.question else found.note
    return replace(
        made, question=found.question, options=options, start=begun or found.start, note=note, overruled=found.overruled
    )


def _names_begun(reader: Reader, typed: str) -> list[Chip]:
    """Those at the table, and the trackers, whose name is all that has been typed so far."""
    names = [reader.name(who) for seat in reader.state.seats for who in (seat.character, seat.person) if who]
    names += [tracker.name for _, tracker in in_use(reader.state)]
    return [Chip(name, f"{name} ", then="type") for name in names if _starts(Choice(name), typed.strip())]


def _is_a_sentence(campaign: Campaign, typed: str, trial: completion.Trial) -> bool:
    """Whether the entry language has nothing to say about the line, which starts with none of its verbs."""
    first, *rest = typed.lstrip("! ").replace(":", " ").split() or [""]
    return trial.hopeless and bool(rest) and stem(first) not in campaign.game.verbs


def _strictly(campaign: Campaign, typed: str, found: _Understood) -> repair.Reading:
    """The line as the entry language reads it, which is what the chips continue."""
    game, state, trial, steps = campaign.game, campaign.state, found.strict, found.steps
    assert trial
    if not trial.hopeless:
        return repair.Reading(typed, trial)
    if meant := found.labelled:
        return repair.Reading(meant, _try(campaign, meant), meant, "label")
    if " " in typed.lstrip() and (begun := repair.labels_begun(steps, typed)):
        return repair.Reading(typed, trial, labels=begun)
    if not _is_a_sentence(campaign, typed, trial):
        return repair.Reading(typed, _try(campaign, typed))
    if found.meant:
        return repair.Reading(typed, trial)
    steps = [step for step in steps if _is_mostly_text(campaign, step.line)]
    return repair.Reading(typed, trial, texts=repair.as_text(game, state, steps, typed, campaign.context(), trial))


def _begins_a_word(made: Draft, typed: str) -> bool:
    """Whether a chip finishes what is being typed, so that the line is not yet wrong."""
    link = _LINK.search(typed)
    partial = link[1] if link else typed.rpartition(" ")[2].lstrip("!")
    return made.offers != "rewrites" and any(_starts(Choice(chip.label), partial) for chip in made.chips)


def _meant(campaign: Campaign, reader: Reader, reading: repair.Reading, meant: _Meant) -> Draft:
    try:
        campaign.check_line(meant.outcomes[0])
    except Refusal as refusal:
        return preview(campaign, completion.Trial(None, refusal, []))
    effects = [_told(campaign, each)._replace(implied=at in meant.implied) for at, each in enumerate(meant.outcomes)]
    if len(effects) > 1 and effects[0].line == "undo":
        effects[0] = effects[0]._replace(story="Puts this in place of the last line:")
    made = _doing(meant.outcomes[-1], effects[-1])
    if meant.as_typed or (reading.mend == "label" and reading.trial.outcome):
        made = _with_chips(campaign, reader, reading, made)
    else:
        made.instead = "; ".join(meant.lines)
        if " " not in reading.typed:
            made.chips = verbs(campaign, reading.typed).chips
            made.asks, made.offers = "Line" if made.chips else "", "verbs"
        elif not reading.trial.hopeless or _LINK.search(reading.typed):
            going_on = _with_chips(campaign, reader, reading)
            made.asks, made.chips, made.offers = going_on.asks, going_on.chips, going_on.offers
        elif len(meant.lines) == 1 and not meant.outcomes[0].secret:
            made.asks, made.chips = "Tab", [Chip("write it in full", meant.lines[0], then="type")]
    made.lines, made.instead, made.effects = meant.lines, made.instead or reading.instead, effects
    return made


def _told(campaign: Campaign, outcome: Outcome) -> _Effect:
    if outcome.order:
        return _Effect(outcome.line, outcome.move.help, "")
    tracks = campaign.recorder.unfolded and any(event.is_secret for event in outcome.events)
    if outcome.secret and not tracks:
        return _Effect(outcome.line, "A secret, for the GM only.", "")
    told = campaign.reader(gm=tracks).told_ahead(replace(outcome, text=styled.cut(outcome.text, 120)))
    story = "" if told.counts and told.story == SetByHand.says else told.story  # the change says it all
    return _Effect(outcome.line, story, told.counts, warning=outcome.move.caution)


def _option(campaign: Campaign, reading: _Meant) -> _Option:
    if not reading.outcomes:
        return _Option(reading.label, (), start=reading.start)
    told = _told(campaign, reading.outcomes[-1])
    return _Option(reading.label, reading.lines, " ".join(filter(None, (told.story, told.counts))))


def _suggestions(campaign: Campaign, reading: repair.Reading) -> Draft | None:
    """For text that is no line yet, but begins a label or could be kept as a note."""
    if begun := reading.labels:
        way = f"Tab makes it `{begun[0].line}`." if len(begun) == 1 else "Type on, or press ↓."
        return Draft(
            "Now", [_start(step.label, step.line, campaign) for step in begun], way, final=True, offers="steps"
        )
    if reading.texts:
        texts = sorted(reading.texts, key=lambda step: step.label != "note")
        chips = [Chip(step.label, step.line) for step in texts]
        return Draft("As", chips, final=True, offers="rewrites")
    return None


def _is_mostly_text(campaign: Campaign, line: str) -> bool:
    said = campaign.game._speech.moves.get(campaign.game.move_of(line).verb)
    return bool(said and said.tells)


def _with_chips(campaign: Campaign, reader: Reader, reading: repair.Reading, told: Draft | None = None) -> Draft:
    typed, draft = reading.typed, told or preview(campaign, reading.trial)
    if link := _LINK.search(typed):
        draft.asks, draft.chips = "Link", _links(reader, typed[: link.start()], link[1])
    elif len(typed) < 300 and split(typed).text is None:
        _add_next_words(campaign, typed, reading.trial, draft)
    if draft.refusal and draft.refusal.mended and not draft.chips:
        draft.asks, draft.chips = "Tab makes it", [Chip(draft.refusal.mended.strip(), draft.refusal.mended)]
        draft.offers = "rewrites"
    whole = " " in typed and any(key(chip.label) == key(typed.rpartition(" ")[2]) for chip in draft.chips)
    if draft.outcome and (typed.endswith(" ") or whole or not draft.chips):
        draft.chips.insert(0, Chip("⏎ record", typed, then="record"))
    if draft.refusal and draft.refusal.overrulable:
        detail = "The table has the last word. The line is marked as overruled."
        draft.chips.append(Chip("overrule", f"!{typed}", detail, overrules=True))
    return draft


def preview(campaign: Campaign, trial: completion.Trial) -> Draft:
    outcome, refusal = trial.outcome, trial.refusal
    if outcome:
        return _doing(outcome, _told(campaign, outcome))
    assert refusal
    if isinstance(refusal, Incomplete):
        return Draft(preview=refusal.message, refusal=refusal)
    return Draft(preview=campaign.game.explain(refusal), tone="refused", refusal=refusal)


def preview_of(campaign: Campaign, line: str) -> Draft:
    return preview(campaign, _try(campaign, line))


def _try(campaign: Campaign, line: str) -> completion.Trial:
    trial = completion.attempt(campaign.game, campaign.state, line, campaign.context())
    try:
        if trial.outcome:
            campaign.check_line(trial.outcome)
    except Refusal as refusal:
        return trial._replace(outcome=None, refusal=refusal)
    return trial


def _doing(outcome: Outcome, told: _Effect) -> Draft:
    return Draft(preview=" ".join(filter(None, (told.story, told.counts, told.warning))), tone="does", outcome=outcome)


def _start(label: str, line: str, campaign: Campaign) -> Chip:
    move = campaign.game.move_of(line)
    mark = campaign.game.mark(move.rule)
    detail = f"{move.form} — {move.help} ({mark})" if mark else f"{move.form} — {move.help}"
    return Chip(label, f"{line} ", detail, "type" if line.endswith(":") else "pick")


def _add_next_words(campaign: Campaign, typed: str, trial: completion.Trial, draft: Draft) -> None:
    """Chips for the next word, or for finishing the one being typed."""
    head, _, partial = typed.rpartition(" ")
    if partial and not head.strip(" !"):
        found = verbs(campaign, partial.lstrip("!"))
        overrule = "!" if typed.startswith("!") else ""
        draft.asks, draft.chips = found.asks, [chip._replace(line=overrule + chip.line) for chip in found.chips]
        draft.offers = found.offers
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
    draft.asks = trial.wants[0].prompt if asking else "Then" if draft.chips else ""
    if not partial and any(want.kind == "text" for want in trial.wants):
        at = 0 if not trial.outcome and trial.wants[0].kind == "text" else len(draft.chips)
        draft.chips.insert(at, Chip(": text", f"{head}: ", "Free text, stored as you type it.", "type"))


def _starts(choice: Choice, partial: str) -> bool:
    return any(key(word).startswith(key(partial)) for word in (choice.word, *choice.word.split())) if partial else True


def _links(reader: Reader, before: str, partial: str) -> list[Chip]:
    state = reader.state
    found = (who for who in reversed(state.everyone(*dossiers.PARTS)) if _starts(Choice(state.called(who)), partial))
    known = islice(found, 30)
    return [Chip(name, f"{before}[[{name}]] ", then="type") for name in map(reader.name, known) if "]" not in name]
