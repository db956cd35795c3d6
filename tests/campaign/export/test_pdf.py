"""PDFs in parts, their links and fonts, and a lack of memory."""

import re
import sys

import pytest
from pypdf import PdfReader

from campaign.document.blocks import Document, Grid, Items, Page, Para
from campaign.errors import Trouble
from campaign.export import jobs
from campaign.export.jobs import Job
from campaign.formats import pdf, pdf_worker
from campaign.formats._pdf import _parts
from campaign.progress import quietly
from tests.conftest import evening
from tests.support.outputs import TABLES
from tests.support.printed import squeezed


def test_a_book_in_parts_has_the_right_contents_numbers_links_and_bookmarks(played, tmp_path, monkeypatch):
    monkeypatch.setattr(_parts, "LIMIT", 30_000)
    campaign, job = played(evening("syndicate-succession")), Job("book", "pdf")
    document = jobs.document(campaign, job)
    assert len(list(_parts.parts(document))) > 2
    jobs.write(campaign, job, tmp_path / "a.pdf")
    book = PdfReader(tmp_path / "a.pdf", strict=True)
    pages = [page.extract_text() for page in book.pages]
    assert all(re.search(rf"{number}\s*$", text) for number, text in enumerate(pages[1:], 2))
    marks = [mark for level in book.outline if isinstance(level, list) for mark in level]
    assert [mark.title for mark in marks] == [page.title for page in document.pages]
    links = [each.get_object()["/A"] for each in book.pages[1]["/Annots"]]
    linked = {book.get_page_number(link["/D"][0].get_object()) for link in links}
    assert linked == set(map(book.get_destination_page_number, [*marks, book.outline[-1]]))
    for mark in marks:
        at = book.get_destination_page_number(mark)
        assert squeezed(mark.title) in squeezed(pages[at])
        assert re.search(rf"{re.escape(mark.title)}\W+{at + 1}\b", pages[1])
    assert b"tablebook:" not in (tmp_path / "a.pdf").read_bytes()


def test_a_page_too_long_for_one_part_is_cut_and_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(_parts, "LIMIT", 12_000)
    words = [f"w{number}" for number in range(200)]
    blocks = [Items(words[:100]), Grid(["Name"], [[word] for word in words[100:]])]
    document = Document("Title", "", [Page("Long", blocks=blocks)], "#000000", "Credit.")
    assert len(list(_parts.parts(document))) > 2
    pdf.write(document, tmp_path / "a.pdf", "a4", quietly)
    text = "\n".join(page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages)
    assert re.findall(r"w\d+", text) == words
    assert text.count("Credit.") == 1
    assert text.count("Long") == len(PdfReader(tmp_path / "a.pdf").pages)  # its title, and then the running heads


@pytest.mark.parametrize("failure", ["raise MemoryError", "raise SystemExit('memory allocation of 8 bytes failed')"])
def test_a_lack_of_memory_is_called_that(tmp_path, monkeypatch, failure):
    monkeypatch.setattr(pdf, "TYPESETTER", [sys.executable, "-c", failure])
    document = Document("Title", "", [Page("Page", blocks=[Para("Words.")])], "#000000", "")
    with pytest.raises(Trouble, match="ran out of memory"):
        pdf.write(document, tmp_path / "a.pdf", "a4", quietly)


def test_only_installed_fonts_are_named_and_kana_puts_japanese_first():
    installed = ["Arial", "Microsoft YaHei", "Yu Gothic"]
    assert pdf_worker._fallbacks(installed, japanese=False) == ["Microsoft YaHei", "Yu Gothic"]
    assert pdf_worker._fallbacks(installed, japanese=True) == ["Yu Gothic", "Microsoft YaHei"]


def test_an_address_is_a_whole_link_in_a_pdf_and_in_a_vault(played, tmp_path):
    address = "https://example.org/@ana/old_mill/" + "a1" * 60 + "?x=1&y=_2"
    campaign = played(*TABLES["syndicate"], "session", f"note: See {address} tonight.")
    jobs.write(campaign, Job(format="pdf"), tmp_path / "a.pdf")
    [page] = PdfReader(tmp_path / "a.pdf").pages
    assert {each.get_object()["/A"]["/URI"] for each in page["/Annots"]} == {address}
    assert address in page.extract_text().replace("\n", "")
    jobs.write(campaign, Job("book", "obsidian"), tmp_path / "vault")
    assert address in (tmp_path / "vault/Sessions/Session 1.md").read_text(encoding="utf-8")
