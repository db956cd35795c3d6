"""The book's index, and the sheets that print as one page."""

import re

import pytest
from pypdf import PdfReader

from campaign.document._paper import Tally
from campaign.document.blocks import Document, Page, Para
from campaign.export import jobs
from campaign.export.jobs import Job
from campaign.formats import pdf
from campaign.formats._pdf import _layout, _parts
from campaign.progress import quietly
from rules.base.spans import named
from tests.support.outputs import TABLES, text_of
from tests.support.printed import squeezed

LONG = "It went on and on. " * 300


@pytest.mark.parametrize("limit", [_parts.LIMIT, 15_000], ids=["whole", "in parts"])
def test_the_index_gives_every_page_that_a_name_is_on(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(_parts, "LIMIT", limit)
    told = [Para(LONG), Para("Here came " + named(1, "Kyle") + "."), Para(LONG)]
    pages = [Page(f"Session {n}", blocks=told * 2, part="Sessions") for n in (1, 2)]
    pages += [Page("Kyle", blocks=[Para("An informer.")], who=1, part="Extras")]
    pdf.write(Document("Title", "", pages, "#234567", "Credit.", book=True), tmp_path / "a.pdf", "a4", quietly)
    book = PdfReader(tmp_path / "a.pdf")
    texts = [page.extract_text() for page in book.pages]
    expected = {at for at, text in enumerate(texts, 1) if re.search(r"came\s+Kyle|An informer", text)}
    listed = re.findall(r"(\d+)(?:\s*–\s*(\d+))?", re.search(r"Kyle\s*,([\d\s,–]+)", texts[-1])[1])
    assert {page for first, last in listed for page in range(int(first), int(last or first) + 1)} == expected
    assert len(expected) == 5
    assert book.outline[-1].title == "Index of names"
    assert book.get_destination_page_number(book.outline[-1]) == len(texts) - 1


def test_a_name_known_only_in_secret_is_in_the_gms_index_alone(played):
    campaign = played(*TABLES["syndicate"], "session", "secret: [[Zed]] is a rat.")
    for gm in (False, True):
        names = _layout.names(jobs.document(campaign, Job("book", "pdf", gm)))
        assert ("Zed" in [name["title"] for name in names]) == gm


@pytest.mark.parametrize("paper", jobs.PAPERS)
def test_a_crowded_war_still_has_sheets_of_one_page(played, tmp_path, paper):
    people = ["Ben", "Cleo", "Dev", "Eli", "Fay", "Gus"]
    lines = ["game war: Long", "seat Ana foe", *(f"!seat {each}" for each in people), "rule clock-segments 24"]
    lines += [f"{part}: {LONG}" for part in ("war", "side", "front", "unit")]
    lines += [f"trooper {each}: Private {each}son" for each in people] + ["session", "mission"]
    lines += [f"element {number}: {LONG}" for number in range(1, 7)] + [f"background Benson: {LONG}"]
    for number in range(30):
        lines += [f"trooper Gus: Man {number}"] if number else []
        lines += [f"died Gus: {LONG}"]
    campaign = played(*lines, "trooper Gus: Last Man")
    for what, count in (("sheet", 1), ("sheets", 6)):
        jobs.write(campaign, Job(what, "pdf", paper=paper), tmp_path / f"{what}.pdf")
        assert len(PdfReader(tmp_path / f"{what}.pdf").pages) == count
    sheet = squeezed(PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text())
    assert "man29" in sheet and "lastman" in sheet and "morefrombeforethese" in sheet
    assert "| Private Gusson | Died" in text_of(campaign, "sheet")


def test_a_count_is_ticked_and_has_room_to_grow(played):
    assert Tally.of("Rap", 2, room=5).in_words() == "☒☒☐☐☐ (2)"
    assert Tally.of("Clock", 3, limit=4).in_words() == "☒☒☒☐ (3 of 4)"
    assert [len(Tally.of("Rap", count).boxes) for count in (9, 10, 999)] == [10, 15, 20]
    assert "☐1 ☐2 ☐3 (3 open)" in text_of(played(*TABLES["war"], "session"), "sheets")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("We paid Old Kesh, and Kesh's son.", ["Old Kesh", "Old Kesh"]),
        ("Down the Salt Road.", ["Salt Road"]),
        ("The North Road, a salt road, Keshan, and Old Nick.", []),
        ("Voss came, and then Ida Voss.", ["Ida Voss"]),
    ],
)
def test_a_name_typed_without_a_link_is_marked_for_the_index(played, text, found):
    names = ["extra Old Kesh", "place Salt Road", "extra Ida Voss", "extra Max Voss"]
    document = jobs.document(played(*TABLES["syndicate"], "session", *names), Job("book", "pdf", gm=True))
    runs = _layout._Paper(document).runs(text)
    assert "".join(words for words, *_ in runs) == text
    assert [document.pages[int(anchor[1:]) - 1].title for _, anchor, _ in runs if anchor] == found
