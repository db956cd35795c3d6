"""A plan as lines of the entry language, which `rules/common/_importing.py` decides."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from campaign.imports._notes.links import Embed
from campaign.imports._notes.note import digest
from campaign.imports._notes.plan import FIGURES, Item, Plan
from campaign.imports._notes.text import markup
from campaign.imports._notes.text.secrets import plain
from campaign.progress import Progress
from campaign.write._pictures import Stored
from rules.base import limits
from rules.base.text import _is_blank, clean, key
from rules.model import _session_keys, name_index
from rules.parse import _fence
from rules.parse.tokens import quote

_MOST_ALIASES = 20
_SHORT = 500  # characters of a title, a date or a caption


class Lines:
    def __init__(self, plan: Plan, keep: Callable[[Stored], object]) -> None:
        """`keep` stores a picture, before the line that names it."""
        self.plan, self.keep, self.links, self.pictures = plan, keep, plan.linker(), plan.planner.pictures
        self._digests: dict[str, str] = {}

    def all(self, progress: Progress) -> Iterator[str]:
        yield from self._names()
        items = sorted(self.plan.written, key=lambda item: (bool(item.slot), not _owns(item)))
        for done, item in enumerate(items):
            progress(done, len(items))
            yield from (f"strike {number}" for number in (item.before.entries if item.before else ()))
            for at, (words, text) in enumerate(self._parts(item)):
                yield _fence.written(f"imported {words} {'and' if at else 'from'} {_mark(item)}", text)

    def _names(self) -> Iterator[str]:
        """Many to a line, since each line that adds a name copies the list of them all."""
        state, pages = self.plan.state, [item for item in self.plan.written if item.name]
        taken = {key(item.name) for item in self.plan.items}
        by_kind: dict[str, list[str]] = defaultdict(list)
        for item in pages:
            # A secret page's alias may be the very secret, so it gets no life of its own.
            aliases = [] if item.why_secret else item.note.aliases[:_MOST_ALIASES]
            aliases = [
                each for each in aliases if key(each) not in taken and not name_index.ever_called(state, key(each))
            ]
            taken.update(map(key, aliases))
            known = [state.figure(who) for who in name_index.called(state, item.name)]
            is_filed = item.note.path in self.plan.choices.kinds or all(
                each.kind == "extra" and not each.about and item.kind != "lore" for each in known
            )
            kind = FIGURES[item.kind] if is_filed else "known"
            if is_filed or aliases:
                by_kind[kind].append(" aka ".join(_quoted(each) for each in (item.name, *aliases)))
        for kind, names in by_kind.items():
            line = ""
            for name in names:
                if len(line) + len(name) > limits.LINE - 100:
                    yield f"imported names {kind}{line}"
                    line = ""
                line += f" {name}"
            yield f"imported names {kind}{line}"

    def _parts(self, item: Item) -> Iterator[tuple[str, str]]:
        note, slot, secret = item.note, item.slot, " secret" if item.why_secret else ""
        where = f"in {_session_keys.label(slot.key)}" if slot else f"to {_quoted(item.name)}"
        public, private = note.public, markup.unquoted_secrets(note.secret)
        if slot and _owns(item):
            yield f"session {_session_keys.label(slot.key)} {slot.date or 'undated'}", ""
            for what, words in (("title", note.session.title), ("when", note.session.when)):
                if words := _short(words):
                    yield f"{what} {where}{secret}", words
        elif slot and (heading := note.heading or note.session.title):
            public = f"# {heading}\n\n{public}"
        elif key(note.heading) not in key(item.name):
            public = f"# {note.heading}\n\n{public}"
        embeds = [(Embed(address, ""), secret) for address in note.portraits]
        unshown: list[str] = []
        said = False
        for text, mark in ((public, secret), (private, " secret")):
            for part in markup.parts(markup.tidied(text).expandtabs(4)):
                made = self.links.rewrite(part, note.file, item.name)
                embeds += [(each, mark) for each in made.embeds]
                unshown += made.unshown
                if not _is_blank(made.text):
                    said = True
                    yield f"text {where}{mark}", made.text
        for part in markup.parts(", ".join(dict.fromkeys(unshown))) if unshown else ():
            yield f"text {where} secret", _fence.markdown(f"Links to pages that aren't here: {_unlinked(part)}.")
        if not said:
            yield f"nothing {where}{secret}", ""
        yield from self._pictures(item, where, embeds)

    def _pictures(self, item: Item, where: str, embeds: list[tuple[Embed, str]]) -> Iterator[tuple[str, str]]:
        """A dossier's latest picture heads it, so there the first goes last."""
        seen: set[tuple[str, str, str]] = set()
        captioned = {(self.pictures.find(each.address, item.note.file), mark) for each, mark in embeds if each.caption}
        for embed, mark in embeds if item.slot else reversed(embeds):
            path, caption = self.pictures.find(embed.address, item.note.file), _short(embed.caption)
            if not path or (path, mark, caption) in seen or (not caption and (path, mark) in captioned):
                continue
            seen.add((path, mark, caption))
            mark = " secret" if self.pictures.is_secret(path) else mark
            if stored := self._stored(path):
                yield f"{stored} {where}{mark}", caption
            elif caption:
                yield f"text {where}{mark}", caption

    def _stored(self, path: str) -> str:
        if path not in self._digests:
            picture = self.pictures.prepared(path)
            self._digests[path] = picture.digest if picture else ""
            if picture:
                self.keep(picture)
        return self._digests[path]


def _owns(item: Item) -> bool:
    return bool(item.slot and item.slot.owner is item.note and item.slot.key < 0)


def _mark(item: Item) -> str:
    return f"{digest(item.note.path)}.{item.stamp}"


def _quoted(name: str) -> str:
    return '"' + quote(name).strip('"') + '"'


def _unlinked(words: str) -> str:
    return words.replace("[[", "[").replace("]]", "]")


def _short(words: str) -> str:
    words = _unlinked(clean(plain(words))).replace("¶", "")[:_SHORT].strip()
    return "" if _is_blank(words) else words
