"""The phones' pages. Each part is a macro in templates/phone/parts.html, so that it can be sent again by itself."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from campaign.document import _website as web
from campaign.document.blocks import Block, Document, Page
from campaign.formats._website import PICTURES, _SiteLayout
from campaign.formats.html import _templates
from campaign.formats.inline import SECRET, plain
from campaign.formats.template_data import Data
from rules.base.text import percent
from rules.model.state import Id

ASSETS = {f"assets/{name}": f"phone/{name}" for name in ("phone.css", "live.js", "phone.js", "write.js", "tv.js")}


class Look(NamedTuple):
    """All that a refusal's page needs of a campaign. By default it is of none."""

    name: str = "Tablebook"
    style: str = (
        ":root { color-scheme: light dark; } html { background: Canvas; } h1 { font-size: 1.4rem; } "
        "body { max-width: 30rem; margin: 0 auto; padding: 2rem 1.25rem; font: 1.15rem/1.5 system-ui, sans-serif; }"
    )


class Writer:
    """`document` has no pages. `look` names a style sheet in templates/phone/looks, which need not exist."""

    def __init__(self, document: Document, look: str, figures: Mapping[Id, str]) -> None:
        self._document, self._figures = document, figures
        self._shared = {"name": plain(document.title), "look": look, "paths": web, "site": True, "up": ""}
        self._shared |= {"secret": SECRET, "plain": plain, "percent": percent, "laid_out": self._laid_out}
        self._shared |= {"source": lambda picture: PICTURES + picture.file_name}
        self._macros = _templates().get_template("phone/parts.html").make_module(self._shared)

    def part(self, name: str, *data: Any) -> str:
        return str(getattr(self._macros, name)(*data)).strip()

    def page(self, template: str, parts: Mapping[str, str], **data: Any) -> str:
        return _templates().get_template(f"phone/{template}.html").render(self._shared, parts=parts, **data)

    def asset(self, path: str) -> str:
        return _templates().get_template(ASSETS[path]).render(self._shared)

    def _laid_out(self, blocks: Sequence[Block]) -> Data:
        return _SiteLayout(self._document, self._figures, {}).page(Page("", blocks=[*blocks]), "")


def problem(message: str, top: str, look: Look) -> str:
    return _templates().get_template("phone/problem.html").render(message=message, top=top, look=look)
