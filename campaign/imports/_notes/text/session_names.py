"""Reading a session's number, date and title from a file's name, a heading or the properties."""

import re
from typing import NamedTuple

from campaign.imports._notes.text import dates
from campaign.imports._notes.text.properties import Properties
from campaign.imports._notes.text.vocabulary import A_SESSION
from rules.base.text import fold
from rules.model import _session_keys

_COUNTING = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty",
)
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905
_ROMAN = [tens + ones for tens in ("", "x", "xx", "xxx") for ones in ",i,ii,iii,iv,v,vi,vii,viii,ix".split(",")]  # noqa: SIM905
_SPELLED = {word: number for words in (_COUNTING, _ORDINALS, _ROMAN) for number, word in enumerate(words) if word}
_NUMBER = r"(?P<number>(?:(?<![^\s_#-])-|−)?\d{1,4}(?:[.,]\d\d?)?)(?:(?P<letter>[a-z])(?![^\W_]))?(?![^\W_])"
_WORD = rf"(?<![^\W_])(?:{A_SESSION}|sesión|sessão|séance|episodes?|episodio|sess?|ep)"
_NAMED = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_WORD}(?:[ _-](?:notes?|recap|log|summary|report|prep))?(?:[ ._:#-]*?(?:no|nr|n[º°]|number))?"
        rf"[ ._:#–—-]*?{_NUMBER}",
        rf"{_WORD}[ _-]+(?P<number>{'|'.join(sorted(_SPELLED, key=len, reverse=True))})(?=\s*(?:$|[-–—:.,(]))",
        rf"^\W*(?:the )?(?P<number>\d{{1,4}}(?=st|nd|rd|th|[.ªºa])|{'|'.join(_ORDINALS)})\S{{0,2}} {_WORD}\b",
    )
]
_SHORT = re.compile(rf"^\W*s(?:\d+[ _]?e)?{_NUMBER}", re.IGNORECASE)
_BARE = re.compile(
    r"^[^\w−-]*(?:(?:chapter|part|game|night|day|week|log|entry|recap|cap[ií]tulo)[ _#-]*|[a-z]|[cs]\d+[ -]?[se])?"
    + _NUMBER,
    re.IGNORECASE,
)
_NUMBERING = r"(?:number|num|numero|nummer|no|nr|n|id|index|order|count)"
_SESSION_KEY = re.compile(
    rf"(?:(?:{_NUMBERING}|game|campaign|play) ?(?:de )?)?(?:{A_SESSION}|episode|sess?)(?: ?{_NUMBERING})?"
)
_OTHER_KEY = re.compile(rf"(?:\w+ )?{_NUMBERING}|chapter|part|game|ep|partida|capitulo|folge|#")
_IN_THE_STORY = re.compile(
    r"\b(?:in ?(?:game|world|story|universe|character)|world|fc|aat|ic|ig|fantasy|story|campaign|calendar|harptos|"
    r"stardate|juego)\b|^when$"
)
_DATE_KEY = re.compile(r"\b(?:\w*date|played|fecha|datum|data|day|irl)\b")
_FILE_KEY = re.compile(r"creat|modif|updat|edit|publish|next|prev|last")
_EDGES = " \t-–—:.,_|·#"


class Named(NamedTuple):
    number: float | None = None
    letter: str = ""
    date: dates.Written | None = None
    when: str = ""  # the date in the story
    title: str = ""
    leads: bool = False  # nothing but a date stands before the number


def read(label: str, *, bare: bool = False) -> Named:
    """With `bare`, it is known to be a session's, so any number at its start will do."""
    label = label.replace("\\", "")[:300]
    date, when = dates.find(label), dates.in_the_story(label)
    rest = label.replace(date.text, " ", 1) if date else label
    rest = rest.replace(when, " ", 1) if when else rest
    rest = re.sub(r"[(\[]\s*[)\]]", "", rest).strip()
    rest = rest.lstrip(_EDGES) if (date or when) and not label.startswith("-") else rest
    for form in (*_NAMED, _SHORT, *([_BARE] if bare else [])):
        if (found := form.search(rest)) and (number := _number(found["number"])) is not None:
            before, after = rest[: found.start()].strip(_EDGES), rest[found.end() :].strip(_EDGES)
            if more := re.match(r"(?: ?[&+] ?| and |[-–])\d{1,4}(?=$|:| [-–—(])", rest[found.end() :]):
                both = rest[found.start() : found.end() + more.end()]  # two evenings in one note
                rest_of_it = rest[found.end() + more.end() :].strip(_EDGES)
                after = f"{rest_of_it} ({both})" if rest_of_it else both
            before = before if re.search(r"[^\W\d]", before) else ""
            letter = (found.groupdict().get("letter") or "").lower()
            title = _title(" · ".join(filter(None, (before, after))))
            return Named(number, letter if letter.isascii() else "", date, when, title, not before)
    rest = re.sub(rf"^\W*{_WORD}(?: notes?)?\s*(?:$|[-–—:_])", "", rest, flags=re.IGNORECASE)
    return Named(None, "", date, when, _title(rest))


def from_properties(properties: Properties, *, bare: bool) -> Named:
    number, date, when = None, None, ""
    for form in (_SESSION_KEY, *([_OTHER_KEY] if bare else [])):
        given = (each[0].strip("[]") for key, each in properties.items() if len(each) == 1 and form.fullmatch(key))
        numbered = (named for value in given if (named := read(value, bare=True)).number is not None)
        number = number or next(numbered, None)
    for key, values in properties.items():
        value = ", ".join(values).strip("[]")
        if value and _IN_THE_STORY.search(key):
            when = when or (value if re.search(r"date|day|time|start|when|fecha|^in ?\w+$", key) else "")
        elif value and _DATE_KEY.search(key) and not _FILE_KEY.search(key):
            if found := dates.find(value):
                real = re.search(r"real|irl|played|session", key)
                when = when or (date.text if date and real and date.read("") != found.read("") else "")
                date = found if real or not date else date
            elif re.search(r"\d{3}|\d.* of |\d [A-Z]{2}\b", value) and "{{" not in value and "<%" not in value:
                when = when or value
    return (number or Named())._replace(date=date, when=when, title="")


def stated_dates(properties: Properties) -> list[str]:
    """What the properties give as the day of play."""
    keys = (key for key in properties if _DATE_KEY.search(key) and not is_another_date(key))
    return [", ".join(properties[key]) for key in keys]


def figures(properties: Properties) -> dict[str, float]:
    written = ((key, values[0]) for key, values in properties.items() if len(values) == 1)
    numbers = ((key, _number(value)) for key, value in written if re.fullmatch(r"[-−]?\d{1,3}(?:\.\d\d?)?", value))
    return {key: number for key, number in numbers if number is not None}


def is_another_date(key: str) -> bool:
    """Whether a date under this key is the story's, the file's or another session's."""
    return bool(_IN_THE_STORY.search(key) or _FILE_KEY.search(key))


def created(properties: Properties) -> dates.Written | None:
    """When the note was made, which stands in for a date that nothing else gives."""
    return next((dates.find(values[0]) for key, values in properties.items() if values and "creat" in key), None)


def _number(written: str) -> float | None:
    spelled = _SPELLED.get(fold(written))
    number = float(written.replace("−", "-").replace(",", ".") if spelled is None else spelled)
    return number if _session_keys.LOWEST <= number <= _session_keys.HIGHEST else None


def _title(words: str) -> str:
    words = " ".join(words.strip(_EDGES.replace(".", "")).split())
    if re.fullmatch(r"\([^()]*\)", words):
        words = words[1:-1]
    if " " not in words and words == words.lower():  # from a name such as the-old-mill
        words = re.sub("[-_]+", " ", words).capitalize()
    return "" if fold(words) in ("notes", "note", "recap", "summary", "log", "index") else words
