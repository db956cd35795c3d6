"""Rewriting a note's links as Tablebook's, and taking out its pictures."""

import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import unquote

from campaign.imports._notes import files
from campaign.imports._notes.text import markup, vocabulary
from campaign.write._pictures import SUFFIXES as PICTURES
from rules.base.text import fold, key
from rules.parse import _fence, _links

T = TypeVar("T")
_ADDRESS = r"<[^<>\n]{1,1000}>|(?:[^()\n]|\([^()\n]{0,200}\)){1,1000}?"
_INLINE = re.compile(rf"(!?)\[((?:\\.|[^\[\]\\\n]){{0,500}})\]\(({_ADDRESS})(?: +\"([^\"\n]*)\")?\)")
_RELATION = re.compile(r"(?<=[:,] )([^:,()\n]{1,200}) \(([^\s()]{1,1000}[0-9a-f]{32}\.md)\)")  # Notion's
_ELSEWHERE = re.compile(r"[a-z][a-z+.-]+:(?! )|//", re.IGNORECASE)
_LAYOUT = re.compile(
    r"[\d x%]*|(?:left|right|center|banner|cover|portrait|small|"
    r"[wh][ms]?-\w+|[wh](?:tiny|small|med|tall|full)| )+|untitled|image\S*"
)


class Index(Generic[T]):
    """Finds a file as Obsidian does: from the note's own folder, or else by the end of its path."""

    def __init__(self, items: Iterable[tuple[str, T]]) -> None:
        self._whole: dict[str, T] = {}
        self._by_end: dict[str, T] = {}
        for path, item in items:
            parts = _parts(path)
            self._whole.setdefault("/".join(parts), item)
            for at in range(len(parts)):
                self._by_end.setdefault("/".join(parts[at:]), item)

    def find(self, address: str, origin: str) -> T | None:
        near = posixpath.normpath(posixpath.join(posixpath.dirname(origin), address.replace("\\", "/")))
        if (found := self._whole.get("/".join(_parts(near)))) is not None:
            return found
        parts = _parts(address)
        ends = ("/".join(parts[at:]) for at in range(len(parts)))
        return next((self._whole.get(end, self._by_end[end]) for end in ends if end in self._by_end), None)


class Embed(NamedTuple):
    address: str
    caption: str


class Rewritten(NamedTuple):
    text: str
    embeds: list[Embed]
    unshown: list[str]  # what links to nothing were aimed at, where they show other words


class Links:
    """`pages` gives each note's dossier, or nothing for a note that has none. `names` gives one by a name's key."""

    def __init__(self, pages: Index[str], names: Mapping[str, str], has_picture: Callable[[str, str], bool]) -> None:
        self.pages, self.names, self.has_picture = pages, names, has_picture
        self.known_as: dict[str, set[str]] = {}  # for each public page, the keys of what the players may call it
        self.sessions: Index[str] = Index(())  # each session's number, by its note's file and by "Session 3"

    def rewrite(self, text: str, origin: str, own: str) -> Rewritten:
        """`own` is the dossier that the text is for, which needs no link to itself."""
        text = markup.outside_code(text, lambda part: _INLINE.sub(_as_wiki, _RELATION.sub(r"[\1](\2)", part)))
        made = Rewritten("", [], [])
        parts = _links.split(_fence.markdown(text))
        for at in range(1, len(parts), 2):
            embedded = parts[at - 1].endswith("!") and not re.search(r"\w!$", parts[at - 1][-2:])
            before = parts[at - 1].removesuffix("!") if embedded or _is_picture(parts[at]) else parts[at - 1]
            parts[at - 1] = before[:-1] + "\\[" if before.endswith("[") and not before.endswith("\\[") else before
            parts[at] = self._link(parts[at], origin, own, made)
            if parts[at - 1].endswith("!") and f"]({_links.SESSION}" in parts[at]:  # or it would be an image
                parts[at - 1] = parts[at - 1][:-1].removesuffix("\\") + "\\!"
        return made._replace(text=_fence.markdown("".join(parts)))

    def _link(self, inside: str, origin: str, own: str, made: Rewritten) -> str:
        target, _, shown = (each.strip() for each in inside.replace("\\|", "|").partition("|"))
        address, _, heading = target.partition("#")
        if key(target) in self.names:  # such as "Pier #4"
            address, heading = target, ""
        if _is_picture(address):
            is_a_name = files.suffix_of(shown) in PICTURES
            said = (each for each in shown.split("|") if not is_a_name and not _LAYOUT.fullmatch(fold(each)))
            caption = re.sub(r"\\(?=\W)", "", " ".join(said))
            if self.has_picture(address, origin):
                made.embeds.append(Embed(address, caption))
                return ""
            return f"*(Picture: {' · '.join(filter(None, (caption, posixpath.basename(address))))})*"
        last = vocabulary.without_id(_without_suffix(address.rstrip("/").rpartition("/")[2]))
        name = self.pages.find(address, origin) if address else ""
        if name is None:
            name = self.names.get(key(address)) or self.names.get(key(last))
        session = self.sessions.find(address, origin) if address and not name else None
        if name is None and not session and shown and key(last) not in key(shown):
            made.unshown.append(last)
        words = shown or last
        section = "" if shown or heading.startswith("^") else " › ".join(filter(None, heading.rstrip("^").split("#")))
        if name and name != own and words:
            words = re.sub(r"\\(?=\W)|[*`|]", "", words).strip() or name
            is_its_name = key(words) == key(name) or (not shown and key(name) in key(last))
            is_open = key(re.sub(r"['’]s$", "", words)) in self.known_as.get(name, ())
            words = f"[[{name}]]" if is_its_name else f"[[{_links.OPEN * is_open}{name}|{words}]]"
        elif session and words:
            words = f"[{words}]({_links.SESSION}{session})"
        return " › ".join(filter(None, (words, section))) or inside


def pictures_in(text: str) -> list[str]:
    """The address of each picture that a text shows."""
    if not re.search(r"\.(?:png|jpe?g|gif|webp|hei[cf])", text, re.IGNORECASE):
        return []
    links = Links(Index(()), {}, lambda address, origin: True)
    return [embed.address for embed in links.rewrite(markup.tidied(text), "", "").embeds]


def _as_wiki(found: re.Match[str]) -> str:
    """A Markdown link to a file of the vault."""
    mark, label, address, title = found[1], found[2], found[3].strip("<> "), found[4] or ""
    if _ELSEWHERE.match(address):
        return f"{mark}[{label}]({found[3]}) ({title})" if title else found[0]
    address = unquote(re.sub(r"\\(?=[()_ ])", "", address))
    if re.search(r"[\[\]|\n]", address) or not address:
        return f"{label} ({address})"
    label = " ".join(filter(None, (re.sub(r"\\?\[", "(", re.sub(r"\\?\]", ")", label)), title)))
    return f"{mark}[[{address}|{label}]]"


def _is_picture(inside: str) -> bool:
    return files.suffix_of(re.split(r"\\?\||#", inside)[0].strip()) in (*PICTURES, ".svg", ".bmp", ".avif")


def _without_suffix(name: str) -> str:
    return name[: -len(suffix)] if (suffix := files.suffix_of(name)) in files.NOTES else name


def _parts(path: str) -> list[str]:
    return [key(part) for part in _without_suffix(path).replace("\\", "/").split("/") if part not in ("", ".", "..")]
