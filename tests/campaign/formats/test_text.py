"""Awkward text is shown as typed in every format, and never acts."""

import csv
import io
import json
import re
from urllib.parse import unquote

import pytest
from pypdf import PdfReader
from rich.cells import cell_len

from campaign.document import blocks as pages
from campaign.document._paper import Form, Tallies, Tally
from campaign.document.blocks import Document, Page, Para
from campaign.export import jobs
from campaign.export.jobs import Job
from campaign.formats import discord, html, markdown, obsidian, pdf, plain_text
from campaign.progress import quietly
from rules.base.spans import named
from tests.support.outputs import TABLES, Shown, everything, pdf_text, rendered, text_of

AWKWARD = [
    *("[/", "[bold]x", "[@click=app.quit]x", "<script>", "*x*", "# x", "a | b", "{{ x }}", '#read("x")', "=1+1"),
    *("@everyone", "_x_", "`x`", "~~x~~", "[x](y)", "![x](y)", "&amp;", "1. x", "- x", "> x", "---", "x\\", "x #"),
    *("$x$", "<!-- x", "</style>", "{% x %}", "+x", "x!", "Łukasz", "Zoë", "Zoe\u0308", "O'Dell", "O’Dell"),
]
WIDE = ["李明", "🎲", "👩‍🚀"]
PLACES = 21  # where `every_block` puts its text, pictures aside


def every_block(words, *, book=False):
    blocks = [
        *(pages.Heading(words), Para(words + named(7, words)), Para(words, "lead"), Para(words, "aside")),
        *(Para(words, "secret"), pages.Quote(words, words), pages.Items([words]), pages.Facts([(words, words)])),
        pages.Table([words, "N"], [[words, "1"], ["b", words]]),
        pages.Plaque(words, words, [(words, words)], words, "✝"),
        pages.Chart(words, "story", 3, [pages.Series(words, [None, 2, -1, 0])]),
        pages.Chart("Many", "story", 1, [pages.Series(words, [1, None])] * 5),
        pages.Timeline(words, "story", [pages.Span(words, 1, 4, words)]),
        pages.Dial([words, None, None]),
        pages.Listing([pages.Item([Para(words), pages.Listing([pages.Item([Para(words)], True)])])], 3),
        *(pages.Quotation([Para(words)], words), pages.Quotation([Para(words)], secret=True)),
        *(pages.Code("a  b"), pages.Rule()),
        *(Tallies([Tally.of(words, 2)]), Form([(words, "")]), Form([[words, Tally.of("", 1)]], [words, "N"], 1)),
    ]
    both = [Page(words, words, blocks, part="Sessions"), Page(words, "", [Para("Here.")], who=7, part="People")]
    return Document(words, "", both[: 1 + book], "#8a5a12", "Credit.", book)


def test_the_sample_holds_every_kind_of_block():
    assert {type(block) for block in every_block("x").pages[0].blocks} == set(pages.Block.__args__) - {pages.Picture}


@pytest.mark.parametrize("book", [False, True])
@pytest.mark.parametrize("words", AWKWARD + WIDE)
@pytest.mark.parametrize("read", [lambda d: rendered(markdown.write(d)), lambda d: Shown(html.write(d))], ids="mh")
def test_markdown_and_html_show_it_as_they_would_a_plain_word(read, words, book):
    shown, plain = read(every_block(words, book=book)), read(every_block("Qwerty", book=book))
    assert shown.tags == plain.tags
    assert shown.text == plain.text.replace("Qwerty", words)
    assert plain.text.count("Qwerty") >= PLACES


@pytest.mark.parametrize("words", AWKWARD + WIDE)
def test_discord_shows_it_with_no_table_and_no_ping(words):
    shown, plain = (rendered(discord.write(every_block(each))) for each in (words, "Qwerty"))
    assert shown.tags == plain.tags and "table" not in shown.tags
    assert shown.text.replace("\u200b", "") == plain.text.replace("Qwerty", words)


def test_every_kind_of_mention_is_defused():
    part = "\n".join(discord.parts(every_block("@everyone x@here <@1> <@&2> <#3>")))
    assert not re.search(r"@[\w&]|<\\?#", part)


@pytest.mark.parametrize("words", AWKWARD + WIDE)
def test_plain_text_shows_it_in_aligned_columns(words):
    assert plain_text.write(every_block(words)).count(words) >= PLACES
    table = plain_text.page(Page("", blocks=[pages.Table(["Name", "N"], [[words, "1"], ["Someone else", "2"]])]))
    assert len({cell_len(line) for line in table.splitlines()}) == 1


@pytest.mark.parametrize("words", AWKWARD + WIDE)
def test_a_vault_shows_it_and_links_it(words):
    notes = obsidian.notes(every_block(words, book=True))
    [session] = (note for path, note in notes.items() if path.startswith("Sessions/"))
    matter, body = session.removeprefix("---\n").split("\n---\n", 1)
    assert json.loads(matter.splitlines()[0].removeprefix("title: ")) == words
    assert rendered(body).text.count(words) >= PLACES
    [person] = (path for path in notes if path.startswith("People/"))
    assert f"[[../{person[:-3]}" in body or f"../{person}" in map(unquote, rendered(body).values("href"))


def test_obsidians_own_marks_do_not_act():
    [note, _] = obsidian.notes(every_block("#tag ==lit== %%gone%% [[Link]] $a$")).values()
    assert not re.search(r"(?<!\\)(#tag|==|%%|\[\[Link|\$a)", note.split("\n---\n")[1])


def test_a_pdf_shows_it_and_runs_none_of_it(tmp_path):
    document = every_block("Title")
    document.pages += [every_block(words).pages[0] for words in AWKWARD]
    pdf.write(document, tmp_path / "a.pdf", "a4", quietly)
    shown = re.sub(r"\s", "", pdf_text((tmp_path / "a.pdf").read_bytes())).casefold()
    for words in set(AWKWARD) - {"Zoe\u0308"}:
        assert shown.count(words.replace(" ", "").casefold()) >= PLACES, words


def test_a_pdf_names_the_characters_that_no_font_has(tmp_path):
    [warning] = pdf.write(every_block("Łukasz − \U0010fff0"), tmp_path / "a.pdf", "a4", quietly)
    assert "has \U0010fff0, so" in warning


def test_the_longest_line_and_name_stay_on_the_page(played, tmp_path):
    campaign = played(*TABLES["syndicate"], "session", f"note: {'m' * 19_000}", f"rename red: {'W' * 200}")
    jobs.write(campaign, Job("book", "pdf"), tmp_path / "a.pdf")
    lines = [line for page in PdfReader(tmp_path / "a.pdf").pages for line in page.extract_text().splitlines()]
    assert sum(line.count("m") for line in lines) >= 19_000 and max(line.count("m") for line in lines) < 80


@pytest.mark.parametrize("filler", ["A sentence. ", "word ", "x", "🎲", "\\", "*"])
@pytest.mark.parametrize("tone", ["plain", "secret"])
def test_discord_parts_fit_and_lose_nothing(filler, tone):
    long = (filler * 5000)[:5000].strip()
    blocks = [
        each for n in range(30) for each in (pages.Heading(f"Story {n}"), Para(f"Tale {n} " + "la " * 60 + "end"))
    ]
    parts = discord.parts(Document("", "", [Page("T", blocks=[*blocks, Para(long, tone)])], "", ""))
    assert all(0 < len(part.encode("utf-16-le")) <= 4000 for part in parts)
    assert all(any(f"## Story {n}\nTale {n} {'la ' * 60}end" in part for part in parts) for n in range(30))
    shown = "".join("".join(rendered(part).text.split()) for part in parts)
    assert shown.endswith("".join(long.split()))


@pytest.mark.parametrize("game", TABLES)
def test_awkward_names_and_notes_from_the_table_to_every_file(played, game, tmp_path):
    notes = [f"note: {words}" for words in AWKWARD + WIDE]
    name = "=1+1 <script> *x* @everyone | {{ x }}"
    lines = ["session: <b>", "note: \x1b[2J\x07\x01" + "1\x02x\x03\x9b", f"rename Ben: {name}", f"title: {name}"]
    campaign = played(*TABLES[game], *lines, *notes)
    outputs = everything(campaign, tmp_path / "out")
    for path, data in outputs.items():
        if not path.endswith(".pdf"):
            assert not re.search("[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f]", data.decode()), path
    for shown in (rendered(text_of(campaign, "book")), Shown(text_of(campaign, "book", "html"))):
        assert "script" not in shown.tags and all(words in shown.text for words in [name, *AWKWARD, *WIDE])
    tables = [list(csv.reader(io.StringIO(text_of(campaign, what, "csv")))) for what in ("book", "standings")]
    cells = {cell for table in tables for row in table for cell in row}
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert {f"'{name}", "'=1+1", "'@everyone", "a | b", '#read("x")', "李明"} <= cells
    again = played(text_of(campaign, "book", "script"))
    assert text_of(again, "book") == text_of(campaign, "book")
