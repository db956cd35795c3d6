"""One web page that holds all it needs: no script, and nothing fetched."""

from campaign.document.blocks import Document
from campaign.formats.template_data import laid_out


def write(document: Document) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader("campaign.formats"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return templates.get_template("page.html").render(laid_out(document, addresses=True))
