"""What a rewritten session gives to each kind of recap: short, long, of a range, in the book, and the GM's."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from campaign.document.blocks import Block, Heading, Para, Picture, Quotation
from campaign.pages._rewriting import _paragraphs
from campaign.pages._rewriting._layout import Layout, Paragraph
from rules.base.spans import one_line, unlinked
from rules.common._rewriting import CLOSING


def head(layout: Layout, part: str, generated: str) -> str:
    """The title or the subtitle."""
    own = [each for each in layout.paragraphs if each.part == part and each.change and not each.held]
    words = (each.block.text for each in own if isinstance(each.block, Heading | Para))
    return unlinked(one_line(next(words, ""))) if own else generated


def has_own_opening(layout: Layout) -> bool:
    return any(each.part == "opening" and each.homes and each.change and not each.held for each in layout.paragraphs)


def is_left_out(paragraph: Paragraph, parts: Collection[str]) -> bool:
    """A picture always stays, and so does what the GM added under the opening or among the closing parts."""
    added = paragraph.change is not None and paragraph.change.verb == "add"
    stays = isinstance(paragraph.block, Picture) or (added and paragraph.part in ("opening", *CLOSING))
    return paragraph.part in parts and not stays


def blocks(layout: Layout, left_out: Collection[str], for_the_gm: Sequence[Block] | None = None) -> list[Block]:
    """`for_the_gm` is the GM's generated version, whose secrets are laid in where they stood."""
    secrets = _secrets(layout, for_the_gm or ())
    found: list[Block] = []
    for each in layout.paragraphs:
        if each.homes and not (each.change and each.change.after):
            found += [block for at in sorted(secrets) if at < each.homes[0] for block in secrets.pop(at)]
        if each.held and each.change and for_the_gm is not None and not is_left_out(each, left_out):
            why = Para(f"Your version is held back from the players. {each.held}", "aside")
            found.append(Quotation([why, *layout.blocks(each.change.text)], secret=True))
        elif each.block and not each.is_head and not is_left_out(each, left_out):
            found.append(each.block)
    return found + [block for at in sorted(secrets) for block in secrets[at]]


def part(layout: Layout, name: str) -> list[Block]:
    shown = (each for each in layout.paragraphs if each.part == name and is_left_out(each, [name]))
    return [each.block for each in shown if each.block]


def with_own_pictures(shown: Sequence[Block], layouts: Iterable[Layout]) -> list[Block]:
    """Each picture as the GM's rewriting has it: with its new caption, or not at all."""
    own = {
        each.block.sources: [it.block for it in layout.paragraphs if at in it.homes and isinstance(it.block, Picture)]
        for layout in layouts
        for at, each in enumerate(layout.generated)
        if isinstance(each.block, Picture)
    }
    found: list[Block] = []
    for block in shown:
        found += own.get(block.sources, [block]) if isinstance(block, Picture) else [block]
    return found


def lowered(shown: Sequence[Block]) -> list[Block]:
    return [replace(block, level=block.level + 1) if isinstance(block, Heading) else block for block in shown]


def _secrets(layout: Layout, for_the_gm: Sequence[Block]) -> dict[int, list[Block]]:
    """What only the GM's version has, by the generated paragraph that it follows."""
    public = [each.block for each in layout.generated]
    found, reached = defaultdict[int, list[Block]](list), 0
    for block, is_secret in _marked(list(_paragraphs.one_by_one(for_the_gm))):
        if block in public[reached:]:
            reached = public.index(block, reached) + 1
        elif is_secret:
            found[reached - 1].append(block)
    return found


def _marked(shown: Sequence[Block]) -> Iterator[tuple[Block, bool]]:
    """A heading counts as secret where a secret comes next."""
    secret = [getattr(block, "secret", False) or getattr(block, "tone", "") == "secret" for block in shown]
    for at, block in enumerate(shown):
        yield block, secret[at] or (isinstance(block, Heading) and any(secret[at + 1 : at + 2]))
