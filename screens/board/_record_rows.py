"""How one heading or one entry of the record is drawn, on the Table and in History."""

from collections.abc import Sequence

from msgspec import structs
from rich.cells import cell_len
from textual.content import Content

from campaign.pages import overview
from campaign.prose.chronicle import chronicle_of
from campaign.read.reader import Reader
from rules.base.spans import join, one_line
from rules.common.counts import SetByHand
from rules.model._house_rules import RuleSkipped, apart
from rules.model.events import HIGHLIGHT, NOTABLE, Event
from rules.model.moments import Moment, Words
from rules.model.sentences import quoting, tell
from screens.board._parts import Row
from screens.board.look import Look
from screens.draw import styled

GRAVE = "■ "
_BOOKKEEPING = ("corrections", "counts", "recap", "table", "prep")


def session_name(reader: Reader, number: int) -> Content:
    name, _, title = one_line(overview.session_title(reader, number)).partition(": ")
    return styled.line((name.upper(), "heading"), (f" · {title}" if title else "", "strong"))


def session_date(reader: Reader, number: int) -> str:
    """The day it was played, without the date in the story."""
    return overview.session_dates(reader, number).partition(" · ")[0]


def session_heading(reader: Reader, number: int) -> Content:
    date = session_date(reader, number)
    return styled.line(session_name(reader, number), (f" · {date}" if date else "", "dim"))


def chapter_heading(reader: Reader, moments: Sequence[Moment]) -> Content:
    said = chronicle_of(reader.game).chapter_title(moments[-1].chapter, moments, reader)
    name, _, title = one_line(said).partition(": ")
    return styled.line((name, "heading"), (f"  {title}" if title else "", "strong"))


def scene_heading(reader: Reader, moments: Sequence[Moment], *, bare: bool = False) -> Content:
    name, first = f"Scene {moments[0].scene}", moments[0]
    speaker = quoting(first.events)
    title = one_line(first.text) if speaker and not bare and speaker.say(reader).startswith(name) else ""
    return styled.line((name, "accent"), f"  {title}" if title else "")


def is_in_heading(reader: Reader, moment: Moment, title: str, *, opens: bool) -> bool:
    """Whether a heading tells all that an entry did, its text apart. `opens` is for the first entry under it."""
    events = [event for event in moment.events if event.weight]
    if len(events) != 1 or not (opens or events[0].topic == "stories") or marks(moment).plain or moment.secret:
        return False
    said = events[0].say(reader).removesuffix(".")
    deed = title.partition("  ")[2]
    goes_on = bool(deed) and events[0].topic == "stories" and said.startswith(f"{deed} ")
    return bool(said) and (said in title or goes_on or (opens and said.split()[:2] == title.split()[:2]))


def is_summed_up(look: Look, moment: Moment) -> bool:
    return not set(look.summed_up).isdisjoint(map(type, moment.events))


def heading(title: Content, opened: bool, margin: str, width: int) -> Content:
    return with_margin(styled.line(("▾ " if opened else "▸ ", "dim"), title), margin, width)


def summary(reader: Reader, look: Look, moments: Sequence[Moment]) -> str:
    """How a chapter or a scene came out. A grave event in it shows even when it is folded."""
    grave = any(is_grave(event) for moment in moments for event in moment.events)
    return ((GRAVE if grave else "") + look.summary(reader, moments)).strip()


def with_margin(start: Content, margin: str, width: int) -> Content:
    if not margin:
        return start.truncate(width, ellipsis=True)
    room = max(width - start.cell_length - 2, width * 2 // 5)
    margin = one_line(margin)
    while cell_len(margin) > room and " · " in margin:  # whole parts go, and not half a name
        margin = margin.rpartition(" · ")[0] + " …"
    return styled.spread(start, styled.line((f"  {styled.cut(margin, room)}", "dim")), width)


def is_grave(event: Event) -> bool:
    return event.weight == HIGHLIGHT and event.topic == "fates"


def quoted(text: str) -> str:
    said = str(one_line(text))
    return said if not said or said.startswith(("“", '"')) else f"“{said}”"


def sentence(reader: Words, moment: Moment, events: Sequence[Event], text: str) -> Content:
    """Some of an entry's events, as loud as they matter, with the table's own words set apart."""
    words = quoted(text)
    told = tell(events, words, reader, as_typed=True)
    weight = max((event.weight for event in events), default=0)
    small = weight < NOTABLE and all(event.topic in _BOOKKEEPING for event in events)
    style = "strong" if weight == HIGHLIGHT else "aside" if small else "" if weight == NOTABLE else "dim"
    if moment.secret:
        style = "secret"
    story = str(one_line(told.story))
    counts = told.counts if not story or moment.each(SetByHand) else ""
    if counts and moment.each(SetByHand):
        story, counts, style = by_hand(story, counts), "", "secret" if moment.secret else "dim"
    before, found, after = story.partition(words) if words else (story, "", "")
    said = (found, style if small or moment.secret else "quote")
    return styled.line((before, style), said, (after, style), " " if story and counts else "", (counts, "dim"))


def by_hand(story: str, counts: str) -> str:
    """The change comes first, since "Set by hand" alone says nothing."""
    return join(" ", (f"{counts}.", story))


def columns(row: Row, width: int) -> Content:
    """The name and the word may each use what the other leaves. Past that they are cut, so that the dice line up."""
    who, what = (14, 11) if width >= 66 else (12, 9) if width >= 48 else (9, 8)
    both = who + what
    word = styled.cut(row.what, max(what, both - cell_len(row.who)))
    name = styled.fit(row.who, min(max(who, cell_len(row.who)), both - cell_len(word)))
    start = styled.line(name, " ", styled.fit((word, "dim"), both - name.cell_length), " ", row.dice)
    return with_margin(start, row.outcome, width)


def text_of(moment: Moment, event: Event) -> str:
    """The entry's text, if it belongs to this event."""
    return moment.text if event is quoting(moment.events) else ""


def marks(moment: Moment) -> Content:
    flags = {"★ ": moment.pinned, "Overruled: ": moment.overruled, "(struck) ": moment.struck}
    flags |= {"(left out) ": moment.omitted, "(secret) ": moment.secret and bool(moment.text)}
    return styled.line(("".join(flag for flag, on in flags.items() if on), "warn"))


def entry(reader: Words, look: Look, moment: Moment, width: int, most: int, summary: str = "") -> list[Content]:
    """Its rows, after two cells for the mark of a grave event. No sentence takes more than `most` of them.

    `summary` is that of the heading above, where it tells this entry's result.
    """
    own, followed = without_house_rules(moment)
    said = styled.prose(one_line(tell(followed, "", reader).story), "accent") if followed else Content()
    rows = [row for part in _passages(look, own) for row in _own_rows(reader, look, part, width, most, summary)]
    return rows + wrapped(said, width, "  ", most)


def _passages(look: Look, moment: Moment) -> list[Moment]:
    """An entry that answers several questions is told in a passage for each. The first has its marks."""
    starts = [at for at, event in enumerate(moment.events) if at and isinstance(event, look.told_apart)]
    if not starts:
        return [moment]
    speaker = quoting(moment.events)
    unmarked = structs.replace(moment, pinned=False, overruled=False, struck=False, omitted=False)
    parts = [moment.events[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)]
    spoken = next((at for at, events in enumerate(parts) if any(event is speaker for event in events)), 0)
    return [
        structs.replace(unmarked if at else moment, events=events, text=moment.text if at == spoken else "")
        for at, events in enumerate(parts)
    ]


def without_house_rules(moment: Moment) -> tuple[Moment, list[Event]]:
    """An entry as the line itself made it, and what its house rules did or were skipped for."""
    own, consequences = apart(moment.events)
    followed = [event for each in consequences for event in (each.cause, *each.events)]
    followed += (event for event in own if isinstance(event, RuleSkipped))
    kept = tuple(event for event in own if not isinstance(event, RuleSkipped))
    return structs.replace(moment, events=kept) if followed else moment, followed


def _own_rows(reader: Words, look: Look, moment: Moment, width: int, most: int, summary: str) -> list[Content]:
    grave = [event for event in moment.events if is_grave(event)]
    told_above = look.summed_up if summary else ()
    rest = [event for event in moment.events if not is_grave(event) and not isinstance(event, told_above)]
    if moment.weight and not moment.each(SetByHand):
        rest = [event for event in rest if event.weight or event.quotes]
    text = "" if quoting(moment.events) in grave else moment.text
    rows = []
    if (row := look.row(reader, moment)) and not (
        summary and row.dice.plain in summary.removeprefix(GRAVE).split(" · ")
    ):
        flags = marks(moment)
        rows.append(styled.line("  ", flags, columns(row, width - 2 - flags.cell_length)))
        if text:
            rows += wrapped(styled.line((quoted(text), "secret" if moment.secret else "quote")), width, "    ", most)
        if any(event.topic == "dice" for event in rest):  # a roll's row leaves out what the roll brought to an end
            ended = [event for event in rest if event.weight >= NOTABLE]
            rows += wrapped(sentence(reader, moment, ended, ""), width, "  ", most)
    else:
        said = sentence(reader, moment, rest, text)
        if not said.plain and not grave and (text or not summary):
            said = sentence(reader, moment, moment.events, text)
        rows += wrapped(styled.line(marks(moment), said), width, "  ", most)
    for event in grave:
        said = sentence(reader, moment, [event], text_of(moment, event))
        rows += wrapped(said if rows else styled.line(marks(moment), said), width, GRAVE, most)
    return rows


def words_alone(moment: Moment, width: int, most: int) -> list[Content]:
    return wrapped(styled.line((quoted(moment.text), "quote")), width, "  ", most)


def wrapped(text: Content, width: int, lead: str, most: int) -> list[Content]:
    """Later rows hang, so that the eye finds where each entry starts."""
    if not text.plain:
        return []
    rows = styled.wrap(text, width if text.cell_length + len(lead) <= width else width - 2, (lead, "heading"))
    return styled.clipped([rows[0], *(styled.line("  ", row) for row in rows[1:])], most, width)
