"""Every recap and export, from a job to its text or its file. The writers that are slow to load come late."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from campaign.campaign import Campaign
from campaign.disk import files
from campaign.document.blocks import Document, Para
from campaign.errors import Trouble, explained
from campaign.export import _gm_files, csv_tables, script, vault
from campaign.export._overwrite import refuse_campaign
from campaign.formats import discord, markdown, obsidian
from campaign.imports import json_copy
from campaign.pages import book, recap, rules_reference
from campaign.progress import Progress, quietly, share
from campaign.read.reader import Reader, reader_for
from campaign.store import database
from campaign.store.entries import Entries
from rules.base.refusal import Refusal
from rules.base.text import listing
from rules.model import _session_keys

_PRINTED = ("pdf", "html", "markdown", "text")
FORMATS: dict[str, tuple[str, ...]] = {
    "recap": ("markdown", "text", "discord", "html", "pdf"),
    "book": ("markdown", "html", "pdf", "text", "site", "obsidian", "csv", "script", "json"),
    "roll": _PRINTED,
    "sheet": _PRINTED,
    "sheets": _PRINTED,
    "crib": _PRINTED,
    "standings": ("csv",),
}
SUFFIXES = {"markdown": ".md", "text": ".txt", "discord": ".txt", "html": ".html", "pdf": ".pdf"}
SUFFIXES |= {"script": ".txt", "json": ".json", "csv": ".csv"}
COMPLETE = ("script", "json")  # copies of everything, whoever asks
FILES_ONLY = ("pdf", "obsidian", "site")
PAPERS = ("a4", "letter")
_FOLDERS = {"obsidian": "vault", "csv": "tables", "site": "site"}  # what each is called in its name
_TABLES = ("log.csv", "standings.csv")


class Cancelled(Exception):
    """Raised by a `progress` callback to stop an export, which then leaves nothing behind."""


@dataclass(frozen=True)
class Job:
    what: str = "recap"
    format: str = "markdown"
    gm: bool = False
    session: int = 0
    first: int = 0
    length: str = ""
    paper: str = "a4"
    generated: bool = False  # a recap without the GM's rewriting


def makes_folder(job: Job) -> bool:
    return job.what == "book" and job.format in _FOLDERS


def default_name(campaign: Campaign, job: Job) -> str:
    """A file's name, or a folder's for a vault, a site and the two CSV files."""
    what = {"book": "", "sheets": "character sheets"}.get(job.what, job.what)
    if job.what == "recap":
        chosen = recap.chosen(campaign.reader(), job.session, job.first, job.length)
        first, last = map(_session_keys.label, (chosen.first, chosen.last))
        what = f"session {last}" if first == last else f"sessions {first}-{last}"
    folder = makes_folder(job)
    kind = _FOLDERS[job.format] if folder else ""
    kind = job.format if job.format in ("discord", "script") else kind
    audience = "GM" if job.gm and job.format not in COMPLETE else ""
    name = " - ".join(filter(None, (files.safe_name(campaign.state.name), what, kind, audience)))
    return name if folder else name + SUFFIXES[job.format]


def _sessions_told(campaign: Campaign, job: Job) -> list[int]:
    """Those whose rewritten recaps a job would show."""
    if job.what == "recap" and not job.generated:
        chosen = recap.chosen(campaign.reader(), job.session, job.first, job.length)
        return list(chosen.sessions)
    told = job.what == "book" and job.format not in ("csv", *COMPLETE)
    return [0, *campaign.state._all_sessions] if told else []


def render_text(campaign: Campaign, job: Job) -> str:
    return "".join(chunks(campaign, job))


def discord_parts(campaign: Campaign, job: Job) -> list[str]:
    return discord.parts(document(campaign, job))


def write(
    campaign: Campaign, job: Job, path: Path, *, replace: bool = False, progress: Progress | None = None
) -> list[str]:
    """Writes the whole file or folder, or nothing. Gives what the GM should be warned of."""
    _check(job)
    with explained(path):
        if path.exists() and campaign.path.exists() and path.samefile(campaign.path):
            raise Refusal(f"{path} is the campaign itself. Pick another name for the export.")
    refuse_campaign(path)
    try:
        return _write(campaign, job, path, replace, progress or quietly)
    except MemoryError:
        raise Trouble("The computer ran out of memory for the export. Close other programs, and try again.") from None


def _write(campaign: Campaign, job: Job, path: Path, replace: bool, progress: Progress) -> list[str]:
    if job.format in ("obsidian", "site"):
        notes = _linked_files(campaign, job, share(progress, 0, 80))
        with explained(campaign.path):
            lineage = campaign.entries.row(1).digest
        rest, site = share(progress, 80, 100), job.format == "site"
        return vault.write(notes, path, gm=job.gm, replace=replace, progress=rest, lineage=lineage, site=site)
    if job.format == "csv" and job.what == "book" and path.suffix.lower() != ".csv":
        for name in _TABLES:
            refuse_campaign(path / name)
        with _reader(campaign, job) as reader:
            csv_tables.write_folder(reader, path, replace=replace, progress=progress)
        # Any folder may be given, even the home folder, so only a vault is searched to its depths.
        return [] if job.gm else _gm_files.warnings(path, deep=(path / vault.MANIFEST).exists(), ours=_TABLES)
    with files.staged(path, replace=replace) as temporary:
        if job.format == "pdf":
            from campaign.formats import pdf

            whole = document(campaign, job, share(progress, 0, 40))
            return pdf.write(whole, temporary, job.paper, share(progress, 40, 100), one_page=job.what == "crib")
        with temporary.open("w", encoding=csv_tables.ENCODING if job.format == "csv" else "utf-8", newline="") as file:
            file.writelines(chunks(campaign, job, progress))
        progress(1, 1)
    return []


def _linked_files(campaign: Campaign, job: Job, progress: Progress) -> dict[str, vault._Content]:
    if job.format == "site":
        from campaign.export._site import Site

        with _reader(campaign, job, links=True) as reader:
            return Site(reader).files(progress)
    whole = document(campaign, job, progress)
    pictures = {name: picture.read for name, picture in obsidian._pictures(whole).items()}
    return {**obsidian.notes(whole, gm=job.gm), **pictures}


def chunks(campaign: Campaign, job: Job, progress: Progress = quietly) -> Iterator[str]:
    """The text of a job, in pieces."""
    _check(job)
    if job.format in FILES_ONLY:
        raise Refusal(f"The {job.format} format isn't text. Give it a place to go, with -o.")
    if job.format == "json":
        yield from json_copy.export_json(campaign, progress)
    elif job.format == "script":
        with _private_copy(campaign) as entries:
            yield from script.script_lines(entries, progress)
    elif job.format == "csv":
        with _reader(campaign, job) as reader:
            yield from (csv_tables.standings if job.what == "standings" else csv_tables.log)(reader, progress)
    else:
        yield _written(document(campaign, job, progress), job.format)


def document(campaign: Campaign, job: Job, progress: Progress = quietly) -> Document:
    progress(0, 1)
    with _reader(campaign, job, links=True) as reader:
        if job.what == "recap":
            page = recap.session_page(reader, job.session, first=job.first, length=job.length, generated=job.generated)
            return book.bound(reader, [page])
        return book.book(reader, progress) if job.what == "book" else _single(reader, job.what)


@contextmanager
def _reader(campaign: Campaign, job: Job, *, links: bool = False) -> Iterator[Reader]:
    if job.what in ("recap", "crib", "sheets"):
        with explained(campaign.path):
            yield campaign.reader(gm=job.gm, links=links)
    else:
        with _private_copy(campaign) as entries:
            yield reader_for(entries, entries.state_at(), gm=job.gm, links=links)


@contextmanager
def _private_copy(campaign: Campaign) -> Iterator[Entries]:
    """A long export reads a copy, so that play can go on meanwhile and neither holds up the other."""
    with explained(campaign.path), closing(database.scratch_copy(campaign.entries.db)) as copy:
        entries = Entries(copy, campaign.game)
        entries._pictures = campaign.entries._pictures  # their bytes are fetched after the copy is closed
        yield entries


def _single(reader: Reader, what: str) -> Document:
    if what == "crib":
        return book.bound(reader, [rules_reference.crib(reader.game)])
    pages = {"roll": book.roll, "sheet": book.sheet, "sheets": book.sheets}[what](reader)
    if reader.gm:
        pages = [replace(page, blocks=[Para(recap.FOR_THE_GM, "secret"), *page.blocks]) for page in pages]
    return book.bound(reader, pages)


def _written(document: Document, form: str) -> str:
    from campaign.formats import html, plain_text

    writers = {"markdown": markdown.write, "text": plain_text.write, "discord": discord.write, "html": html.write}
    return writers[form](document)


def _check(job: Job) -> None:
    if job.format not in FORMATS[job.what]:
        raise Refusal(f"The {job.what} can't be written as {job.format}. Use {listing(FORMATS[job.what], 'or')}.")
