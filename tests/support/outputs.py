"""Every output of a campaign, and each read back as its reader would see it."""

import io
from html.parser import HTMLParser

from click.testing import CliRunner
from markdown_it import MarkdownIt
from pypdf import PdfReader

from campaign.export import jobs as export
from campaign.export.jobs import Job
from rules.games import GAMES
from screens.cli.commands import tablebook

TABLES = {
    "syndicate": ["game syndicate: The Outfit", "seat Ana red", "seat Ben bruno", "seat Cleo ice"],
    "war": ["game war: The Winter", "seat Ana foe", "seat Ben", "seat Cleo", "trooper Ben: Roy Pike"],
    "freeform": ["game freeform: The Company", "seat Ana Wren leader", "seat Ben", "seat Cleo", "character Ben: Roy"],
}
EVENINGS = {"syndicate": "syndicate-succession", "war": "war-two-missions", "freeform": "freeform-two-evenings"}
assert set(TABLES) == set(EVENINGS) == set(GAMES)


def run(*words):
    return CliRunner().invoke(tablebook, list(map(str, words)))


def text_of(campaign, what="recap", form="markdown", **fields):
    return export.render_text(campaign, Job(what, form, **fields))


def contents(folder):
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in folder.rglob("*") if each.is_file()}


def everything(campaign, folder, *, gm=False):
    """All that can be exported for one audience, under the names that it gets by default."""
    folder.mkdir()
    jobs = [Job("book", form, gm) for form in export.FORMATS["book"] if form not in export.COMPLETE]
    jobs += [Job(what, "html", gm) for what in ("roll", "sheets") if any(s.character for s in campaign.state.seats)]
    jobs += [Job("recap", "pdf", gm), Job("recap", "text", gm, first=1, length="short")]
    for number in campaign.state.session_numbers:
        jobs += [Job("recap", form, gm, number) for form in ("markdown", "discord", "html")]
    for job in jobs:
        export.write(campaign, job, folder / export.default_name(campaign, job))
    return contents(folder)


def pdf_text(data):
    return "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)


def searchable(name, data):
    """A file's name and all that it holds, with a PDF's text, bookmarks and metadata unpacked."""
    if not name.endswith(".pdf"):
        return f"{name}\n{data.decode()}"
    pdf = PdfReader(io.BytesIO(data))
    xmp = pdf.root_object["/Metadata"].get_data().decode()
    held = "\n".join([name, pdf_text(data), repr(pdf.metadata), repr(pdf.outline), xmp, data.decode("latin-1")])
    return held.replace(str(pdf.trailer["/ID"][0]), "")  # a hash in base64, which can spell anything


class Shown(HTMLParser):
    """The tags of a web page, and the text that it shows."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [value for key, value in self.attributes if key == name]


def rendered(markdown):
    return Shown(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown))
