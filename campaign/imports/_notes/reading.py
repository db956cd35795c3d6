"""Reading a folder, an archive or a document into notes. It needs no campaign."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from campaign.errors import Trouble
from campaign.imports._notes import documents, files, long_documents, note, own_vault, years
from campaign.imports._notes.files import File
from campaign.imports._notes.note import Note
from campaign.imports._notes.text import dates, properties, secrets, vocabulary
from campaign.imports._notes.text.vocabulary import SESSION
from campaign.progress import Progress, quietly
from campaign.write._pictures import SUFFIXES as PICTURES

MOST_TEXT = 100_000_000  # bytes, of all the notes' files together
_MEASURE = re.compile(r"level|lvl|tier|xp|exp|gold|rating|duration|length|hours|players|year|month|version|arc|season")


@dataclass
class Source:
    path: Path
    name: str
    single: bool
    notes: list[Note] = field(default_factory=list)
    pictures: dict[str, File] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)  # a path, and why


def read(path: Path, progress: Progress = quietly) -> Source:
    found = files.gather(path)
    source = Source(path, vocabulary.without_id(found.name), found.single, skipped=found.skipped)
    texts = {}
    for name, file in sorted(found.by_path.items()):
        if files.suffix_of(name) in PICTURES:
            source.pictures[name] = file
        elif why := _why_skipped(name):
            source.skipped[name] = why
        else:
            texts[name] = file
    if sum(file.size for name, file in texts.items() if files.suffix_of(name) != ".docx") > MOST_TEXT:
        raise Trouble(f"{path.name} holds more than {MOST_TEXT // 1_000_000} MB of text. Import a part at a time.")
    uncut: list[tuple[Note, list[Note]]] = []
    for done, (name, file) in enumerate(texts.items()):
        progress(done, len(texts))
        if (text := _text(source, name, file)) is not None:
            uncut.append(_notes(name, note.labels_of(found.folder, name), text, alone=len(texts) == 1))
    # A page with a heading for each session is the sessions' notes only if it says so, or if there are no others.
    has_sessions = any(whole.kind == SESSION and not parts for whole, parts in uncut)
    for whole, parts in uncut:
        is_a_log = any(vocabulary.kind_of_folder(label) == SESSION for label in whole.path.split("/"))
        is_a_log |= whole.kind == SESSION and not dates.find(whole.name)  # it opens with a session's heading
        source.notes += parts if parts and (is_a_log or not has_sessions) else [whole]
    if source.single and not any(each.public.strip() or each.secret.strip() or each.heading for each in source.notes):
        raise Trouble(f"{path.name} is empty. Export or save it again.")
    if not source.notes:
        raise Trouble(f"{path.name} holds no notes that can be read. Give Markdown, text, HTML or .docx files.")
    _number_by_any_key([each for each in source.notes if each.kind == SESSION and each.session.number is None])
    years.supply([each for each in source.notes if each.kind == SESSION])
    return source


def _number_by_any_key(sessions: list[Note]) -> None:
    """A property of any name numbers them if it counts up: no number twice, and with few gaps."""
    by_key: dict[str, list[Note]] = defaultdict(list)
    for each in sessions:
        for key in each.figures:
            by_key[key].append(each)
    for key, notes in sorted(by_key.items(), key=lambda each: -len(each[1])):
        numbers = {each.figures[key] for each in notes}
        is_a_count = len(numbers) == len(notes) > len(sessions) / 2 and max(numbers) - min(numbers) <= 3 * len(notes)
        if is_a_count and not _MEASURE.search(key):
            for each in notes:
                each.session = each.session._replace(number=each.figures[key])
            return


def _why_skipped(path: str) -> str:
    *folders, name = path.split("/")
    suffix = files.suffix_of(name)
    if suffix not in files.NOTES:
        known = {".zip": "an archive: import it by itself", ".csv": "a table, not a note"}
        return known.get(suffix, "not a note, nor a picture that Tablebook reads")
    if any(map(vocabulary.is_templates, folders)) or (folders and "template" in vocabulary.words(name)):
        return "a template"
    return "a drawing" if name.endswith(".excalidraw.md") else ""


def _text(source: Source, name: str, file: File) -> str | None:
    """One file that can't be read is skipped, unless it is all that was given. A damaged archive is refused."""
    try:
        data = file.read()
    except OSError as error:
        if source.single:
            raise Trouble(f"{name} can't be read: {error.strerror}. Check its permissions.") from error
        source.skipped[name] = f"it can't be read: {error.strerror}"
        return None
    try:
        text, pictures = documents.markdown_of(name, data)
    except Trouble:
        if source.single:
            raise
        source.skipped[name] = "it can't be read as text"
        return None
    source.pictures |= pictures
    return text


def _notes(path: str, labels: list[str], text: str, *, alone: bool) -> tuple[Note, list[Note]]:
    """The file as one note, and as a note for each of its sessions if it can be read so."""
    front, body = properties.front_matter(text)
    rows = secrets.parted(body)
    if own_vault.is_ours(front):
        for_the_gm = own_vault.is_the_gms(front)
        rows = own_vault.with_unmarked_secrets(rows) if for_the_gm else rows
        made = note.make(
            path, path, labels[-2:] if "/" in path else labels[-1:], own_vault.without_audience(front), rows
        )
        made.why_secret = own_vault.why_secret(made, front) if for_the_gm else ""
        made.kind = made.kind if {"session", "kind"} & set(front.properties) else vocabulary.LORE
        return made, []
    whole = note.make(path, path, labels, front, rows)
    is_one_session = whole.kind == SESSION and note.is_named_as_one(labels[-1], front)
    if is_one_session or whole.kind not in ("", SESSION, vocabulary.LORE):
        return whole, []
    rows = secrets.parted(body, is_long=True)
    return whole, long_documents.cut(whole, front, rows, alone=alone)
