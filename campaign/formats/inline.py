"""One line of text as the writers need it: plain, or in runs with their links."""

from collections.abc import Mapping
from typing import NamedTuple

from campaign.document.blocks import Document, Page
from rules.base.spans import LineBreak, Name, Style, Styled, _ToSession, one_line, spans_of, unlinked
from rules.base.text import clean
from rules.model import _session_keys
from rules.model.state import Id

SECRET = "GM only"


def plain(text: str) -> str:
    """One line, with no links."""
    return clean(unlinked(one_line(text)))


class Run(NamedTuple):
    """Words that are all set alike. A line break is a run of its own, whose text is a newline."""

    text: str
    target: str = ""  # the page that they link to
    style: Style = Style()


class Links:
    """Links a name to its page, the first time that it comes up under each heading."""

    def __init__(self, targets: Mapping[Id, str]) -> None:
        self.targets = targets
        self._own: Id = 0
        self._seen: set[Id] = set()

    @classmethod
    def within(cls, document: Document) -> "Links":
        """Anchors go by a page's place. A figure's id would tell how many secret names came before it."""
        return cls({_subject(page): f"p{at}" for at, page in enumerate(document.pages, 1) if _subject(page)})

    def turn_to(self, who: Id) -> None:
        self._own, self._seen = who, {who}

    def afresh(self) -> None:
        self.turn_to(self._own)

    def pieces(self, text: str) -> list[tuple[str, str]]:
        """One line as runs of text, each with its target or none."""
        return [(clean(run.text), run.target) for run in self.runs(text)]

    def runs(self, text: str) -> list[Run]:
        """The same, with their styles and line breaks."""
        runs: list[Run] = []
        for span in spans_of(one_line(text)):
            who = span.who if isinstance(span, Name) else 0
            who = _of_session(span.session) if isinstance(span, _ToSession) else who
            run = Run(clean(span.text), self._target(who), span.style if isinstance(span, Name | Styled) else Style())
            if isinstance(span, LineBreak):
                runs.append(Run("\n"))
            elif runs and not run.target and runs[-1][1:] == run[1:] and runs[-1].text != "\n":
                runs[-1] = run._replace(text=runs[-1].text + run.text)
            else:
                runs.append(run)
        return runs

    def _target(self, who: Id) -> str:
        target = "" if who in self._seen else self.targets.get(who, "")
        self._seen.add(who)
        return target


def _subject(page: Page) -> Id:
    """What links lead to a page by: its figure, or else its session."""
    return page.who or _of_session(str(page.details.get("session", "")))


def _of_session(number: str) -> Id:
    """Negative, so that it is no figure's."""
    return _session_keys.read(number) or 0


def is_number(cell: str) -> bool:
    return not cell.strip("0123456789+−-–·%(). ")
