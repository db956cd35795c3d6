"""One session's recap with the GM's changes in it. Whatever no change is about stays as the log tells it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from campaign.document._markdown import blocks_of
from campaign.document.blocks import Block, Heading, Para, Picture
from campaign.pages._rewriting import _paragraphs
from campaign.pages._rewriting._paragraphs import TOLD, Generated, part_of
from campaign.read import _rewrites
from campaign.read._rewrites import Gate, Gated, Withheld
from campaign.store.log import SPACING
from rules.base.spans import Name, Plain, RichText, Span, Style, Styled, spans_of
from rules.common._rewriting import CLOSING, OPENING, Change


@dataclass(frozen=True, eq=False)
class Paragraph:
    """A paragraph, heading, list, table or picture, or the place of one that the players don't get."""

    block: Block | None  # None where it is removed or held back
    part: str
    homes: tuple[int, ...] = ()  # the generated paragraphs that it is, or stands for
    change: Change | None = None
    held: str = ""  # why it is held back
    repeats: tuple[Withheld, ...] = ()
    later: bool = False  # what a generated paragraph has gained since it was rewritten or removed

    @property
    def is_head(self) -> bool:
        return self.part in ("title", "subtitle")


class Layout:
    def __init__(self, gate: Gate, generate: Callable[[Collection[int]], list[Generated]], figures: int) -> None:
        """`generate` gives the players' recap without some entries. `figures` had been named by the session's end."""
        self.gate, self._generate, self._figures = gate, generate, figures
        self.generated = generate(())
        self._at = {each.key: at for at, each in enumerate(self.generated)}
        self.gated = _rewrites.held_together(list(map(self._checked, gate.changes())))
        self.paragraphs = list(self._arranged())

    def blocks(self, source: str) -> list[Block]:
        return blocks_of(source, lambda inside: self.gate.link(inside, self._figures))

    def wording(self, homes: Sequence[int]) -> str:
        closing = [self.generated[at].block for at in homes if self.generated[at].key.kind in CLOSING]
        return _rewrites.checksum(list(map(_paragraphs.facts_in, closing))) if closing else ""

    def held(self) -> list[list[Paragraph]]:
        """What waits for the GM. Paragraphs that stand for the same generated ones come together."""
        passages: dict[object, list[Paragraph]] = defaultdict(list)
        for each in self.paragraphs:
            if each.held and each.change:
                passages[each.change.of or each].append(each)
        return list(passages.values())

    def _homes(self, change: Change) -> tuple[int, ...]:
        homes = {self._at[key] for key in change.of if key in self._at}
        for key in set(change.of) - set(self._at):
            homes.update(_paragraphs.heirs(self.generated, key, change.about))
        between = range(min(homes, default=0), max(homes, default=0)) if change.text else ()
        return tuple(sorted(homes.union(at for at in between if self._has_an_insertion(at, change))))

    def _has_an_insertion(self, at: int, change: Change) -> bool:
        """Whether a paragraph tells a line that a correction has put into the past since the change was made."""
        new = map(self.gate.public.moment, set(self.generated[at].sources).difference(change.about))
        return self.generated[at].key.kind != "picture" and any(each and each.place % SPACING for each in new)

    def _checked(self, gated: Gated) -> Gated:
        change = gated.change
        if gated.held or not change.text:
            return gated
        homes = self._homes(change)
        if any(self._has_an_insertion(at, change) for at in homes) or change.wording not in ("", self.wording(homes)):
            return gated._replace(held=_rewrites.CHANGED)
        return gated

    def _arranged(self) -> Iterator[Paragraph]:
        instead, following = defaultdict[int, list[Paragraph]](list), defaultdict[int, list[Paragraph]](list)
        told: dict[int, set[int]] = {}  # the entries of each paragraph that the GM's changes account for
        moved, last = set[int](), None
        for change, held, repeats in self.gated:
            homes = self._homes(change)
            if change.verb == "move":
                homes = tuple(at for at in homes if self.generated[at].key in change.of)
                moved.update(homes)
            elif not held:
                told |= {at: told.get(at, set()).union(change.about) for at in homes}
            if homes or change.text:
                anchor = change.after or (None if homes else change.of[0])
                where = following[_paragraphs.nearest(self.generated, anchor)] if anchor else instead[homes[0]]
                shown = self._shown(change, homes, goes_on=bool(change.of) and change.of == last)
                where += [replace(shown[0], block=None, held=held, repeats=repeats)] if held else shown
                last = change.of or last
        part = TOLD
        for at, each in enumerate(self.generated):
            own = [] if at in told or at in moved else [Paragraph(each.block, part_of(each.key), (at,))]
            later = self._later(at, told[at]) if at in told else []
            for paragraph in (*instead[at], *own, *following[at], *later):
                if paragraph.part and paragraph.block:
                    part = "foreword" if paragraph.is_head else paragraph.part
                yield paragraph if paragraph.part else replace(paragraph, part=part)

    def _shown(self, change: Change, homes: tuple[int, ...], *, goes_on: bool) -> list[Paragraph]:
        """An added paragraph has no part until it is placed. A passage that covers the opening starts with it."""
        parts = [part_of(key) for key in change.of]
        part = TOLD if TOLD in parts else parts[-1] if parts else ""
        if not change.text:
            return [Paragraph(self.generated[homes[0]].block if change.verb == "move" else None, part, homes, change)]
        if "opening" in parts and not goes_on:
            part = "opening"
        was = self.generated[homes[0]].block if len(homes) == 1 else None
        blocks = [_set_like(block, was, part) for block in self.blocks(change.text)]
        return [Paragraph(block, part, homes, change) for block in blocks] or [Paragraph(None, part, homes, change)]

    def _later(self, at: int, told: set[int]) -> list[Paragraph]:
        now = self.generated[at]
        if now.key.kind not in ("opening", "text", "block") or not (new := set(now.sources) - told):
            return []
        alike = (each for each in self._generate(new) if each.key.kind == now.key.kind)
        before = [each.block for each in alike if each.key.kind in OPENING or not told.isdisjoint(each.sources)]
        block = _paragraphs.gained(now.block, before)
        return [Paragraph(block, part_of(now.key), (at,), later=True)] if block else []


def _set_like(block: Block, was: Block | None, part: str) -> Block:
    """Markdown has no tones and no pictures, so those come from the paragraph that it stands for."""
    match block, was:
        case Heading(text, 0), _ if part != "title":
            return Heading(text)
        case Para(text), Picture(label=label) as picture:
            caption = _upright(text)
            return replace(picture, caption=caption[len(label) + 1 :].strip() if caption.startswith(label) else caption)
        case Para(text), Para(tone="aside") if is_in_italics(text):
            return Para(_upright(text), "aside")
        case Para(text), _ if part == "opening":
            return Para(text, "lead")
    return block


def is_in_italics(text: str) -> bool:
    return all(isinstance(span, Name | Styled) and span.style.emphasis for span in spans_of(text))


def _upright(text: str) -> str:
    def upright(span: Span) -> Span:
        style = span.style._replace(emphasis=False) if isinstance(span, Name | Styled) else Style()
        if isinstance(span, Name):
            return Name(span.text, span.who, style)
        return Styled(span.text, style) if any(style) else Plain(span.text)

    return RichText(map(upright, spans_of(text))) if is_in_italics(text) else text
