"""A recap's paragraphs as Markdown: plain for the GM to edit, and with its names as [[links]] to keep in the log."""

import re
from collections.abc import Sequence

from campaign.document.blocks import Block
from campaign.formats.inline import Links, Run
from campaign.formats.markdown import Markdown
from campaign.read.reader import Reader
from rules.base.spans import LineBreak, Name, Style, Styled, one_line, spans_of
from rules.model.state import Id


def plain_source(blocks: Sequence[Block]) -> str:
    return "\n\n".join(Markdown().blocks(blocks))


class _EveryName(Links):
    """Links each name every time, and also where it stands as plain words."""

    def __init__(self) -> None:
        super().__init__({})
        self.met: dict[str, Id] = {}
        self.known: dict[str, Id] = {}

    def runs(self, text: str) -> list[Run]:
        names = "|".join(map(re.escape, sorted(self.known, key=len, reverse=True))) or "(?!)"
        runs = []
        for span in spans_of(one_line(text)):
            style, at = span.style if isinstance(span, Name | Styled) else Style(), 0
            if isinstance(span, Name):
                self.met.setdefault(span.text, span.who)
                runs.append(Run(span.text, str(span.who), style))
                continue
            words = "\n" if isinstance(span, LineBreak) else span.text
            for found in (
                () if style.code or style.address else re.finditer(rf"\S*://\S*|(?<!\w)({names})(?!\w)", words)
            ):
                if found[1]:
                    runs += [Run(words[at : found.start()], "", style), Run(found[1], str(self.known[found[1]]), style)]
                    at = found.end()
            runs.append(Run(words[at:], "", style))
        return [run for run in runs if run.text]


class Linking(Markdown):
    """Links the names that some blocks link, wherever they come, so that the GM needn't type brackets."""

    def __init__(self, reader: Reader, blocks: Sequence[Block]) -> None:
        names = _EveryName()
        super().__init__(names)
        self._reader = reader
        self.blocks(blocks)
        names.known = dict(names.met)

    def source(self, block: Block) -> str:
        return "\n\n".join(self.blocks([block]))

    def heading(self, text: str, level: int) -> str:
        return f"{'#' * min(level + 1, 6)} {self.inline(text)}"

    def link(self, text: str, target: str) -> str:
        name = str(self._reader.name(int(target)))
        if re.search(r"[\[\]]", name + text) or (name != text and re.search("[|#/]", name)):
            return self.escape(text)
        return f"[[{name}]]" if name == text else f"[[{name}|{text}]]"
