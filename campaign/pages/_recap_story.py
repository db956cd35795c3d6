"""A recap's body: a session told chapter by chapter, with the GM's secrets beside it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from campaign.document.blocks import Block, Heading, Para, section
from campaign.pages import _trackers
from campaign.prose.chronicle import chronicle_of
from campaign.read.reader import Reader
from rules.base.spans import Break, RichText, join, without_outer_breaks
from rules.common._ties.events import change_in
from rules.common.notes import Noted, Prefaced, Prepared
from rules.model.moments import Moment, happenings
from rules.model.sentences import tell


def chapters(
    reader: Reader, public: Reader, session: int, known: Sequence[Moment], hidden: Sequence[Moment], level: int
) -> Iterator[Block]:
    """`known` is told as `public` reads it, and `hidden` as `reader` does."""
    chronicle = chronicle_of(reader.game)
    entries = [(moment, False) for moment in known] + [(moment, True) for moment in hidden]
    entries.sort(key=lambda entry: (entry[0].late and entry[0].session < session, entry[0].place))
    runs = [(key, list(run)) for key, run in groupby(entries, lambda entry: (entry[0].late, entry[0].chapter))]
    for at, ((late, chapter), run) in enumerate(runs):
        moments = [moment for moment, secret in run if not secret]
        blocks = _trackers.with_margin(chronicle.narrate(moments, public), moments, public) if moments else []
        blocks = [replace(b, level=b.level + level - 1) if isinstance(b, Heading) else b for b in blocks]
        blocks += secrets(reader, [moment for moment, secret in run if secret])
        if late and run[0][0].session <= reader.state.on_paper:
            yield from section("From the sessions on paper", blocks, level)
        elif late:
            yield from section("Added afterwards", blocks, level)
        elif chapter and moments:
            heading = chronicle._heading(chapter, moments, public)
            yield from [replace(heading, level=level), *blocks] if blocks else []
        elif at == 0 and any(key[1] for key, _ in runs):
            yield from section("Setting the scene", blocks, level)
        else:
            yield from blocks


def secrets(reader: Reader, hidden: Iterable[Moment]) -> list[Block]:
    return [
        Para(moment.text if moment.first(Noted) else sentence(moment, reader), "secret")
        for moment in hidden
        if not moment.first(Prepared)
    ]


def prep(hidden: Sequence[Moment]) -> list[Block]:
    written: dict[int, list[Moment]] = {}
    for moment, event in happenings(hidden, Prepared):
        written.setdefault(event.session, []).append(moment)
    latest = {number: together(standing_prep(moments)) for number, moments in written.items()}
    return [
        block
        for number, text in latest.items()
        for block in section(f"Prep for session {number}", [Para(without_outer_breaks(text), "secret")])
    ]


def standing_prep(written: Sequence[Moment]) -> list[Moment]:
    """The GM's own replaces all before it. A house rule's, which has no line even for the GM, adds to it."""
    return list(written[max((at for at, each in enumerate(written) if each.line), default=0) :])


def together(moments: Sequence[Moment]) -> str:
    return join(RichText([Break()]), (moment.text for moment in moments)) if len(moments) > 1 else moments[0].text


def sentence(moment: Moment, reader: Reader) -> str:
    return tell(moment.events, moment.text, reader, as_typed=True).story


def is_foreword(moment: Moment) -> bool:
    return moment.first(Prefaced) is not None


def is_hidden(moment: Moment) -> bool:
    if moment.secret and not moment.struck and change_in(moment.events):
        return True
    return bool(moment.text) and (moment.secret or moment.first(Prepared) is not None)
