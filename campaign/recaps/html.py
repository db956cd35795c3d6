"""One web page that holds all it needs: no script, and nothing fetched."""

from campaign.recaps.layout import laid_out
from rules.pages import Document


def write(document: Document) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader("campaign.recaps"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return templates.get_template("page.html").render(laid_out(document))
