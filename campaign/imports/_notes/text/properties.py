"""A note's properties: its front matter, and the `Key: value` rows that Notion and many people put at its top."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaign.imports._notes.text import vocabulary
from rules.base.text import capital

Properties = dict[str, list[str]]  # by their key's words, folded

_FRONT = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_UNCLOSED = re.compile(r"\s*(---)[ \t]*\n((?:[\w -]+:.*\n)(?:.+\n)*)")
_ROW = re.compile(r"[-*>\s]*[*_\"]*([^\W\d][\w #.'’/()-]{0,40}?)[*_\"]*\s*(?:::?|=)[*_]*(?:\s+(.*))?")
_TAGS = re.compile(r"(?:#[^\s#]+[\s,]*)+")
_LONGEST = 20_000  # characters of front matter that are read as YAML
_TOP = 15  # rows
_YES, _NO = ("true", "yes", "y", "1", "on", "si"), ("false", "no", "n", "0", "off")
_SHARES = {"publish", "published", "share", "shared", "public", "visible", "revealed", "known", "discovered"}
_HIDES = {"draft", "unlisted", "locked", "hide", "hidden", "private", "secret"}
_AUDIENCE = {"visibility", "audience", "access", "permission", "permissions", "privacy", "status", "type", "category"}
# Any other key may hold what the players mustn't know.
_OPEN = re.compile(
    r"alias(es)?|aka|race|species|ancestry|class|gender|pronouns|age|occupation|profession|job|rank|player|players|"
    r"attendees|present|characters|locations?|region|home|population|ruler|leader|factions?|status|summary|description"
)


class FrontMatter(NamedTuple):
    properties: Properties
    public: str  # as Markdown
    secret: str


def key_of(label: str) -> str:
    return " ".join(vocabulary.words(label)) or label.strip()


def front_matter(text: str) -> tuple[FrontMatter, str]:
    """The front matter, and the rest of the note. All that isn't plainly public is kept for the GM as it was typed."""
    found = _FRONT.match(text) or _UNCLOSED.match(text)
    if not found or (
        found[2].strip() and not re.search(r"[:=]", found[2].strip().partition("\n")[0] + _keyed(found[2]))
    ):
        return FrontMatter({}, "", ""), text
    parsed = _parsed(found[2])
    properties = _rows(found[2].split("\n")) if parsed is None else parsed
    public, kept = [], []
    for chunk in re.split(r"\n(?=[^\s-])", found[2].strip("\n")):
        label = chunk.partition(":")[0].strip()
        is_plain = parsed and not re.search(r"[#{]|%%|<!--|\n.*:|(?i:secret|[gd]m only)", chunk)
        if is_plain and _OPEN.fullmatch(key_of(label)) and (values := properties.get(key_of(label))):
            public.append(f"- **{capital(label)}:** {' '.join(', '.join(values).split())}")
        else:
            kept.append(chunk)
    rest = "\n".join(kept).strip()
    fence = "~" * max([3, *(len(run) + 1 for run in re.findall("~{3,}", rest))])
    return FrontMatter(properties, "\n".join(public), rest and f"{fence}yaml\n{rest}\n{fence}"), text[found.end() :]


def _keyed(block: str) -> str:
    """Its first row that reads as a property. Without one, the dashes were a rule across the page."""
    found = re.search(r"^[\w-]+ ?[:=]", block, re.MULTILINE)
    return found[0] if found else ""


def at_the_top(rows: list[str]) -> Properties:
    top = [row[:500] for row in rows[: _TOP * 3] if row.strip()][:_TOP]
    found = _rows([part for row in top if not row.startswith("#") for part in re.split(r" [|·] ", row)])
    tags = [tag for row in rows if _TAGS.fullmatch(row.strip()[:300]) for tag in re.findall(r"#([^\s#,]+)", row)]
    return found | ({"tags": [*found.get("tags", ()), *tags]} if tags else {})


def tags(properties: Properties) -> list[str]:
    values = [*properties.get("tags", ()), *properties.get("tag", ())]
    return [tag.strip() for value in values for tag in re.split(r"[,#]", value) if tag.strip()]


def why_secret(properties: Properties) -> str:
    """What marks the whole note as the GM's. `gm: Ana` doesn't, and `secret: a spy` is only itself secret."""
    for key, values in properties.items():
        value, words = " ".join(values).casefold(), set(key.split())
        if (
            (words & {"password", "passphrase", "contrasena", "passwort", "encrypt"} and value not in ("", *_NO))
            or (value in _YES and (vocabulary.is_for_the_gm(key) or words & _HIDES))
            or (value in _NO and words & (_SHARES | {"players"}))
            or (words & (_AUDIENCE | {"visible"}) and any(map(vocabulary.is_only_a_mark, values)))
        ):
            return f"its property “{key}”"
    marks = (tag for tag in tags(properties) if any(map(vocabulary.is_only_a_mark, re.split(r"[/ ]", tag))))
    return next((f"its tag “{tag}”" for tag in marks), "")


def _parsed(block: str) -> Properties | None:
    """Every value stays text, and no YAML tag is obeyed. None if it is broken."""
    import yaml

    try:
        loaded = yaml.load(block, yaml.BaseLoader) if len(block) <= _LONGEST else None
    except (yaml.YAMLError, RecursionError, ValueError):
        return None
    if not isinstance(loaded, dict):
        return None
    nested = [item for value in loaded.values() if isinstance(value, dict) for item in value.items()][:200]
    found: Properties = {}
    for key, value in (*loaded.items(), *nested):
        found.setdefault(key_of(str(key)), list(_values(value)))
    return found


def _values(value: object) -> Iterator[str]:
    match value:
        case [[str(name)]]:  # a link without quotes
            yield f"[[{name}]]"
        case str() if value.strip() not in ("", "null", "~"):
            yield value.strip()
        case list():
            for each in value:
                match each:
                    case [[str(name)]]:
                        yield f"[[{name}]]"
                    case str() if each.strip():
                        yield each.strip()
        case {"year": str(year), "month": str(month), "day": str(day)}:
            yield f"{day} {month} {year}"


def _rows(rows: list[str]) -> Properties:
    found: Properties = {}
    last: list[str] = []
    for row in rows:
        if pair := _ROW.fullmatch(row.rstrip()[:500]):
            value = (pair[2] or "").strip(" *_\"',\\")
            last = found.setdefault(key_of(pair[1]), [value] if value else [])
        elif row.lstrip().startswith("- ") and row.startswith(" "):
            last.append(row.strip(" -\"'"))
    return found
