"""Rewriting a session's recap. Each method gives the line that records the result, or nothing if nothing changes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from campaign.campaign import Campaign
from campaign.document.blocks import Block, Heading, Para, Picture
from campaign.export import _recap_checks, _recap_matching
from campaign.export._recap_source import Linking, plain_source
from campaign.pages import recap
from campaign.pages._rewriting import _rewritten
from campaign.pages._rewriting._layout import Paragraph, is_in_italics
from campaign.pages._rewriting._paragraphs import TOLD
from campaign.read._rewrites import Gate
from rules.base.refusal import Refusal
from rules.base.spans import one_line
from rules.common import _rewriting
from rules.common._rewriting import CLOSING, Change, Key
from rules.model._session_keys import label
from rules.parse import _fence

_ELSEWHERE = Key("title")  # marks a paragraph as out of its place, until what it follows is worked out


class RecapDraft:
    """It is always made from the players' version, so it starts with no secret in it."""

    def __init__(self, campaign: Campaign, session: int = 0, length: str = "") -> None:
        reader = campaign.reader(links=True)
        chosen = recap.chosen(reader, session, length=length)
        self.session, self.is_in_a_range = chosen.last, chosen.first != chosen.last
        self._recap = recap.Recap(reader, self.session, self.session, short=chosen.short)
        self.layout = layout = self._recap._layout
        self._all, self._gate = layout.paragraphs, layout.gate
        self._cut = [TOLD] if self._recap._is_cut else []
        self.paragraphs = [each for each in self._all if each.held or not _rewritten.is_left_out(each, self._cut)]
        blocks = [each.block for each in layout.generated] + [each.block for each in self._all if each.block]
        self._linking = Linking(reader, blocks)
        # Read now, so that a correction made while an editor is open still counts as later.
        self._gate.stamp(number for each in layout.generated for number in each.sources)

    def source(self, paragraphs: Sequence[Paragraph] | None = None) -> str:
        """Some paragraphs as Markdown, or the whole recap as the players get it."""
        shown = [each for each in self.paragraphs if each.block] if paragraphs is None else paragraphs
        return plain_source([block for each in shown for block in self.blocks_of(each)])

    def blocks_of(self, paragraph: Paragraph) -> list[Block]:
        if paragraph.held and paragraph.change:
            return self.layout.blocks(paragraph.change.text)
        return [paragraph.block] if paragraph.block else []

    def generated_for(self, paragraph: Paragraph) -> list[Block]:
        return [self.layout.generated[at].block for at in paragraph.homes]

    def passage(self, paragraph: Paragraph) -> list[Paragraph]:
        """A paragraph of the GM's, with those that were written with it in place of the same generated ones."""
        of = paragraph.change.of if paragraph.change else ()
        return [each for each in self._all if each is paragraph or (of and each.change and each.change.of == of)]

    def rewrite(self, paragraph: Paragraph, source: str) -> str:
        blocks = self._read(source)
        if paragraph.part == "title":
            return self._swapped(paragraph, self._as_head(paragraph, blocks, Heading("", 0)))
        if paragraph.part == "subtitle" and blocks:
            return self._swapped(paragraph, self._as_head(paragraph, blocks, Para("", "aside")))
        if self._plain([paragraph]) in (plain_source([block]) for block in blocks):
            return self._line(self._matched([paragraph], blocks))
        return self._swapped(paragraph, self._in_place_of([paragraph], blocks) if blocks else [])

    def add(self, after: Paragraph, source: str) -> str:
        at = max(self._all.index(each) for each in self._all if each is after or (each.is_head and each.block))
        return self._line([*self._all[: at + 1], *self._written([], self._read(source)), *self._all[at + 1 :]])

    def remove(self, paragraph: Paragraph) -> str:
        if paragraph.part == "title":
            raise Refusal("A recap needs its title. You can rewrite it.")
        return self._swapped(paragraph, [])

    def move(self, paragraph: Paragraph, way: int) -> str:
        movable = [each for each in self.paragraphs if each.block and not each.is_head]
        if paragraph not in movable or not 0 <= (to := movable.index(paragraph) + way) < len(movable):
            return ""
        others = [each for each in self._all if each is not paragraph]
        others.insert(others.index(movable[to]) + (way > 0), self._moved(paragraph))
        return self._line(others)

    def put_back(self, paragraph: Paragraph | None = None) -> str:
        """The generated words, for a paragraph or for all."""
        gone = self.passage(paragraph) if paragraph else self._all
        return self._recorded([each.change for each in self._all if each.change and each not in gone])

    def keep(self, paragraph: Paragraph, source: str | None = None) -> str:
        """Lets the players have a passage that was held back, as it is or in new words."""
        passage, homes = self.passage(paragraph), paragraph.homes
        if source is not None and not self._read(source):
            return self.put_back(paragraph)
        kept: dict[Paragraph, list[Change]] = {each: [each.change] if each.change else [] for each in passage}
        if source is not None and source.strip() != self.source(passage):
            first, texts = kept[passage[0]][0], map(self._linking.source, self._read(source))
            kept = {each: [] for each in passage} | {passage[0]: [first._replace(text=text) for text in texts]}
            for change in kept[passage[0]]:
                _recap_checks.refuse_secrets(self._secrets, change.text, change.despite)
        changes = []
        for each in self._all:
            for change in kept.get(each, []):
                seen = {withheld.stamp for withheld in self._gate.repeated(change.text)}.union(change.despite)
                change = self._stamped(change._replace(about=self._sources(homes), despite=tuple(sorted(seen))), homes)
                changes.append(change)
            changes += [each.change] if each.change and each not in kept else []
        return self._recorded(changes)

    def replace_all(self, source: str, name: str = "The text") -> str:
        """A whole recap, as the GM has saved it."""
        blocks = self._read(source, name)
        if not blocks:
            raise Refusal(f"{name} is empty, so nothing was changed.")
        said = plain_source(blocks)
        lengths = ([each for each in self._all if not _rewritten.is_left_out(each, cut)] for cut in ([], [TOLD]))
        if "[[" not in source and said in (self._plain([e for e in shown if e.block]) for shown in lengths):
            return ""
        _recap_checks.refuse_another_session(self._recap, self.source(self._all[:2]), blocks, name)
        heads = self._heads(blocks)
        body = [each for each in self.paragraphs if each.block and not each.is_head]
        return self._line([new for each in self._matched(body, blocks) for new in heads.get(each, [each])])

    @cached_property
    def _secrets(self) -> Gate:
        """Words that the recap has already are no secret, whatever else holds them."""
        gate = Gate(self._gate.public, self.session)
        gate.count_as_public(self.source())
        return gate

    def _heads(self, blocks: list[Block]) -> dict[Paragraph, list[Paragraph]]:
        """Takes the title and the subtitle from the start of a whole recap. One with no title keeps both."""
        title, *subtitle = (each for each in self._all if each.is_head and each.block)
        heads: dict[Paragraph, list[Paragraph]] = {}
        if isinstance(blocks[0], Heading) and not blocks[0].level:
            heads[title] = self._as_head(title, [blocks.pop(0)], Heading("", 0))
            heads |= {each: [] for each in subtitle}
        if subtitle and blocks and isinstance(blocks[0], Para) and is_in_italics(blocks[0].text):
            same = [each for each in self._all if each.block and self._plain([each]) == plain_source(blocks[:1])]
            if same[:1] == subtitle or (heads and not same):
                heads[subtitle[0]] = self._as_head(subtitle[0], [blocks.pop(0)], Para("", "aside"))
        return heads

    def _as_head(self, was: Paragraph, blocks: Sequence[Block], like: Heading | Para) -> list[Paragraph]:
        if len(blocks) != 1 or not isinstance(blocks[0], Heading | Para):
            raise Refusal(f"The {was.part} is one line of words.")
        block = replace(like, text=str(one_line(blocks[0].text)))
        return [was] if plain_source([block]) == self._plain([was]) else self._written([was], [block])

    def _read(self, source: str, name: str = "The text") -> list[Block]:
        _fence.check_length(source)
        blocks = self.layout.blocks(source)
        _recap_checks.refuse_gm_version(plain_source(blocks), self.source(), name)
        return blocks

    def _plain(self, paragraphs: Sequence[Paragraph]) -> str:
        """As they would read after a trip through a file."""
        return plain_source(self.layout.blocks(self.source(paragraphs)))

    def _matched(self, olds: Sequence[Paragraph], blocks: Sequence[Block]) -> list[Paragraph]:
        """All the paragraphs, with these blocks in place of some of them."""
        sources = [self._plain([each]) for each in olds]
        found: list[Paragraph] = []
        others = [each for each in self._all if each not in olds]
        for step in _recap_matching.steps(sources, [plain_source([block]) for block in blocks]):
            was, now = [olds[at] for at in step.old], [blocks[at] for at in step.new]
            if (was and not step.moved) or not found:
                start = self._all.index(was[0] if was and not step.moved else olds[0]) if olds else len(self._all)
                while others and self._all.index(others[0]) < start:
                    found.append(others.pop(0))
            if step.same and self._linking.source(now[0]) == self._relinked(sources[step.old[0]]):
                found.append(self._moved(was[0]) if step.moved else was[0])
            elif now:
                found += self._in_place_of(was, now)
        return found + others

    def _relinked(self, source: str) -> str:
        return "\n\n".join(map(self._linking.source, self.layout.blocks(source)))

    def _in_place_of(self, olds: Sequence[Paragraph], blocks: Sequence[Block]) -> list[Paragraph]:
        """A passage leaves the pictures where they are, and the closing parts out, since those follow the state."""
        if len(olds) == 1 and (len(blocks) == 1 or not isinstance(olds[0].block, Picture)):
            return self._written(olds, blocks)
        pictures = [each for each in olds if isinstance(each.block, Picture)]
        told = [each for each in olds if each not in pictures and each.part not in CLOSING]
        return self._written(told, blocks) + pictures

    def _written(self, olds: Sequence[Paragraph], blocks: Sequence[Block]) -> list[Paragraph]:
        changes = [each.change for each in olds if each.change and each.change.text]
        homes = tuple(sorted({at for each in olds for at in each.homes}))
        fresh = self._sources([at for each in olds if not (each.change and each.change.text) for at in each.homes])
        about = tuple(dict.fromkeys([*(number for each in changes for number in each.about), *fresh]))
        despite = tuple(sorted({stamp for each in changes for stamp in each.despite}))
        away = _ELSEWHERE if not homes or (olds[0].change and olds[0].change.after) else None
        made = []
        for block in blocks:
            text = self._linking.source(block)
            _recap_checks.refuse_secrets(self._secrets, text, despite)
            change = Change("replace" if homes else "add", (), text, away, about, despite=despite)
            made.append(Paragraph(block, olds[0].part if olds else TOLD, homes, self._stamped(change, homes)))
        return made

    def _stamped(self, change: Change, homes: Sequence[int]) -> Change:
        if not homes:
            return Change("add", text=change.text, after=change.after or change.of[0], despite=change.despite)
        of = tuple(self.layout.generated[at].key for at in homes)
        return change._replace(of=of, stamp=self._gate.stamp(change.about), wording=self.layout.wording(homes))

    def _sources(self, homes: Sequence[int]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(number for at in homes for number in self.layout.generated[at].sources))

    def _moved(self, paragraph: Paragraph) -> Paragraph:
        paragraph = self._fixed(paragraph)
        change = paragraph.change or Change("move", (self.layout.generated[paragraph.homes[0]].key,))
        return replace(paragraph, change=change._replace(after=_ELSEWHERE))

    def _fixed(self, paragraph: Paragraph) -> Paragraph:
        """What a paragraph has gained has no name of its own, so it keeps a place only as the GM's words."""
        return self._written([paragraph], self.blocks_of(paragraph))[0] if paragraph.later else paragraph

    def _swapped(self, old: Paragraph, new: Sequence[Paragraph]) -> str:
        return self._line([kept for each in self._all for kept in (new if each is old else [each])])

    def _line(self, paragraphs: Sequence[Paragraph]) -> str:
        """Whatever generated words are not among these paragraphs, or stood for by one, are removed."""
        kept = {at for each in paragraphs if not each.held and not each.later for at in each.homes}
        removed = {at for each in self._all if each.block for at in each.homes} - kept
        ours = {at for each in paragraphs if each.block and each.change and each.change.text for at in each.homes}
        grown = {each.homes[0] for each in self._all if each.later and each not in paragraphs}
        removed |= grown - self._told(paragraphs)
        # A passage that is held back gives way once all that it stood for is written anew.
        left = [each for each in paragraphs if not (each.held and each.homes and ours.issuperset(each.homes))]
        generated = self.layout.generated
        gone = [Change("remove", (generated[at].key,), about=generated[at].sources) for at in sorted(removed)]
        return self._recorded([*self._placed(left), *gone])

    def _told(self, paragraphs: Sequence[Paragraph]) -> set[int]:
        """The generated paragraphs whose every entry a change accounts for."""
        changed = ((at, each.change) for each in paragraphs if each.change and not each.held for at in each.homes)
        return {at for at, change in changed if set(change.about).issuperset(self._sources([at]))}

    def _placed(self, paragraphs: Sequence[Paragraph]) -> Iterator[Change]:
        """Says what each paragraph follows, unless it stands where the generated one did."""

        def is_home(each: Paragraph) -> bool:
            return bool(each.block and each.homes and not (each.change and each.change.after))

        slot, passage = -1, None
        for at, each in enumerate(paragraphs):
            following = paragraphs[at + 1 :]
            if each.later and next((other.change for other in following if other.block), None):
                each = self._fixed(each)
            change = each.change
            if not each.block or each.later:
                yield from [change] if change else []
                continue
            limit = next((other.homes[0] for other in following if is_home(other)), len(self.layout.generated))
            goes_on = bool(change and change.of == passage)
            if each.homes and (slot < each.homes[0] <= limit or goes_on or not change):
                slot, passage = each.homes[0], change.of if change else None
                yield from [change._replace(after=None)] if change and change.text else []
            elif change:
                passage = None
                yield change._replace(after=self.layout.generated[slot].key)

    def _recorded(self, changes: Sequence[Change]) -> str:
        def in_order(these: Sequence[Change]) -> list[Change]:
            return sorted(these, key=lambda change: change.of if change.verb == "remove" else ())

        if in_order(changes) == in_order([each.change for each in self._all if each.change]):
            return ""
        if not changes:
            return f"recap generated in {label(self.session)}"
        return _fence.fenced(f"recap rewritten in {label(self.session)}", _rewriting.written(changes))
