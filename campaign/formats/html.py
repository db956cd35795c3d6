"""One web page that holds all it needs: no script, and nothing fetched."""

from functools import cache
from typing import TYPE_CHECKING

from campaign.document.blocks import Document
from campaign.formats.template_data import laid_out

if TYPE_CHECKING:
    from jinja2 import Environment


def write(document: Document) -> str:
    return _templates().get_template("page.html").render(laid_out(document, addresses=True), site=False)


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader("campaign.formats"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
