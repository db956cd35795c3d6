"""CSV: the log, and the standings after each session. No cell can start a formula."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from campaign.disk import folders
from campaign.document._long_texts import expanded
from campaign.document.blocks import Para
from campaign.errors import Exists
from campaign.formats import plain_text
from campaign.progress import Progress, share
from campaign.read.reader import Reader
from rules.base.spans import is_long, paragraphs
from rules.base.text import capital
from rules.model import _session_keys
from rules.model._trackers import CAMPAIGN, tallies
from rules.model.sentences import tell
from rules.model.state import Id, State

ENCODING = "utf-8-sig"  # without the mark, Excel reads the file in the local code page
_FIXED = ("session", "date", "name", "played by")  # the first columns of the standings
_FORMULA = tuple("=+-@＝＋－＠")


def log(reader: Reader, progress: Progress) -> Iterator[str]:
    return _lines(_log(reader, progress))


def standings(reader: Reader, progress: Progress) -> Iterator[str]:
    state = reader.state
    rows: list[dict[str, object]] = []
    for done, number in enumerate(filter(state._is_played, state.session_numbers)):
        progress(done, len(state.sessions))
        for (who, of), counts in _counts(reader, reader.state_after(number)).items():
            name = reader.name(who) if who else capital(of)
            person = who and state.figure(who).person
            row = {"session": number, "date": state.sitting(number).date, "name": name}
            row["played by"] = reader.name(person) if person else ""
            rows.append(row | counts)
    head = list(dict.fromkeys([*_FIXED, *(key for row in rows for key in row)]))
    return _lines([head, *([row.get(key) for key in head] for row in rows)])


def _counts(reader: Reader, state: State) -> dict[tuple[Id, str], dict[str, object]]:
    """Each holder's, with a column for each of the table's own trackers."""
    found = {(holder.who, holder.of): holder.values() for holder in reader.game.holders(state)}
    for each in tallies(state):
        name = each.tracker.name + (" (tracker)" if each.tracker.name in _FIXED else "")
        found.setdefault((each.who, "" if each.who else CAMPAIGN), {})[name] = each.value
    return found


def write_folder(reader: Reader, folder: Path, *, replace: bool, progress: Progress) -> None:
    tables = {"log.csv": (log, share(progress, 0, 70)), "standings.csv": (standings, share(progress, 70, 100))}
    with folders.staged(folder) as stage:
        for name in tables:
            if (folder / name).exists() and not replace:
                raise Exists(f"{folder / name} already exists. Pick another folder, or replace it with --force.")
        for name, (table, stage_progress) in tables.items():
            with (stage / name).open("w", encoding=ENCODING, newline="") as file:
                file.writelines(table(reader, stage_progress))
        progress(1, 1)


def _log(reader: Reader, progress: Progress) -> Iterator[list[object]]:
    """Rows are counted afresh, since a gap in the entry numbers would show where a secret is."""
    state, chapter = reader.state, reader.game.chapter.lower()
    head = ["row", "session", "date", chapter, "topic", "who", "what happened", "counts", "text", "overruled"]
    yield [*head, *(["secret", "entry", "line"] if reader.gm else [])]
    number = reached = 0
    sessions = set(state._all_sessions)
    for moment in reader.everything():
        told = tell(moment.events, moment.text, reader, as_typed=True)
        if not told.story and not told.counts:
            continue
        number, reached = number + 1, max(reached, moment.session - state.on_paper)
        if number % 200 == 1:
            progress(reached, len(state.sessions) + 1)
        date = state.sitting(moment.session).date if moment.session in sessions else ""
        topic = max(moment.events, key=lambda event: event.weight).topic
        who = "; ".join(dict.fromkeys(reader.name(each) for event in moment.events for each in event.figures()))
        story, text = _in_a_cell(told.story), _in_a_cell(moment.text)
        session = _session_keys.value(moment.session)
        row = [number, session, date, moment.chapter or None, topic, who, story, told.counts, text]
        secrets = [_yes(moment.secret), moment.number, moment.line] if reader.gm else []
        yield [*row, _yes(moment.overruled), *secrets]


def _in_a_cell(text: str) -> str:
    if is_long(text):
        return plain_text._blocks(expanded([Para(text)]), "\n")
    return "\n".join(map(plain_text._words, paragraphs(text)))


def _yes(flag: bool) -> str:
    return "yes" if flag else ""


def _lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    line = io.StringIO()
    # Quoted text stays one cell also where a spreadsheet splits at semicolons.
    writer = csv.writer(line, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(map(_cell, row))
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _cell(value: object) -> object:
    if isinstance(value, list | tuple):
        value = " ".join(map(str, value))
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(_FORMULA) else value
