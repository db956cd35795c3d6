"""The words by which people name folders, headings and properties: for the GM, for a session, for a kind of page."""

import re

from rules.base.text import fold

SESSION, PERSON, PLACE, FACTION, LORE = KINDS = ("session", "person", "place", "faction", "lore")

# Folded, so without accents.
A_SESSION = r"sessions?|sesion(?:es)?|sessao|sessoes|session[ei]|sessie|sitzung(?:en)?|seances?|sesj[ae]|сесси[яи]|sesh"
_NOTION_ID = re.compile(r"[ _-]?\b[0-9a-f]{32}\b")


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FOLDERS = {
    SESSION: _set("recaps journal journals log logs diary episodes chronicle chronicles summaries partidas diario"),
    PERSON: _set(
        "people persons characters npcs pcs cast party players villains allies enemies contacts companions extras "
        "personae folk heroes crew personajes personagens personnages personaggi personen charaktere pnjs pjs nscs"
    ),
    PLACE: _set(
        "places locations locales atlas geography gazetteer regions cities towns villages settlements districts "
        "dungeons landmarks shops taverns inns planets countries continents kingdoms nations realms sites buildings "
        "lugares ubicaciones localizaciones locais lieux luoghi orte"
    ),
    FACTION: _set(
        "factions organizations organisations orgs groups guilds gangs cults clans families houses orders societies "
        "corporations facciones organizaciones faccoes fazioni fraktionen organisationen"
    ),
    LORE: _set(
        "lore items objects artifacts artefacts loot spells quests rules history events deities gods religions "
        "monsters bestiary handouts races species classes mechanics glossary objetos"
    ),
}
_TYPES = {
    SESSION: _set("recap episode log"),
    PERSON: _set("person character npc pc player villain extra personaje personagem personnage pnj pj nsc"),
    PLACE: _set(
        "place location locale region city town village settlement district dungeon landmark shop tavern inn planet "
        "country continent kingdom nation realm building poi lugar lieu ort"
    ),
    FACTION: _set("faction organization organisation org group guild gang cult clan family faccion fraktion"),
    LORE: _set("item object artifact artefact spell quest rule event deity religion monster handout"),
}
_THE_GM = re.compile(
    r"\b(?:[gd]ms?|[gd]m(?:only|notes?|stuff)|(?:game|dungeon) ?masters?|spoilers?|spielleiter\w*|behind the screens?|"
    r"(?:keeper|referee|warden|storyteller|mc|mj|sl)s? (?:notes?|only|eyes|info\w*)|not? (?:for )?players|"
    r"(?:notas?|solo) (?:del? |para (?:el )?)?(?:master|dj|director)|(?:do not|dont) (?:share|read|reveal|show)|"
    r"(?:do not|dont) tell (?:the )?(?:players|party|pcs)|not (?:yet )?revealed|"
    r"players (?:dont|do not) know|(?:hidden|secret) from|unknown to (?:the )?(?:players|party|pcs))\b"
)
# These mark a heading or a callout, but may as well be a session's title.
_THE_TRUTH = re.compile(
    r"behind the scenes|\b(?:really|actually) (?:going on|happen)|^(?:the )?(?:real )?(?:truth|(?:plot )?twists?)$|"
    r"^running (?:this|the (?:scene|encounter|session))|^(?:how to )?(?:role ?play(?:ing)?|portraying)\b|"
    r"^playing (?!(?:with|the|it|an?|for|at|to|in|on|dead|cards)\b)\w+(?: \w+)?$"
)
_TO_COME = re.compile(
    r"(?:(?:notes|ideas|plans?|prep|to ?do) )?(?:for )?(?:the )?(?:next|upcoming|future) (?:sessions?|time|week|game)"
    r"(?: (?:notes|ideas|plans?))?"
)
_SECRET = _set(
    "secret secrets hidden hide private prep preps preparation planning confidential unrevealed unpublished restricted "
    "secreto secretos secreta segredo segredos segreti privado geheim geheimnis geheimnisse"
)
_PREP = _set("prep preps preparation plan plans planning upcoming future outline ideas")
_UNPLAYED = _set("plot plots draft drafts encounters hooks unused keeper referee")
_GENERAL = _set(
    "a the and for of my his her their its only note notes info information stuff session sessions next clue clues "
    "plot plots hook hooks detail details element elements agenda motive motives motivation motivations identity "
    "truth truths goal goals plan plans lore knowledge background backstory history dark big top true begin start z"
)


def without_id(name: str) -> str:
    """Notion ends every name with 32 hex digits."""
    return _NOTION_ID.sub("", name).strip() or name


def words(label: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", without_id(label[:300]))))


def is_for_the_gm(label: str, *, title: bool = False) -> bool:
    """ "The Secret Door" and "Private Dunn" are not. Nor is "Secrets of the Deep", where that is a `title`."""
    found = words(label)
    if _THE_GM.search(" ".join(found)) or is_only_a_mark(label) or (not title and _is_to_come(found)):
        return True
    if any(map(is_only_a_mark, re.findall(r"[(\[]([^()\[\]]*)[)\]]", label[:300]))):
        return True
    if title or not found:
        return False
    return "secrets" in found or found[-1] in ("secret", "prep") or bool(_THE_TRUTH.search(" ".join(found)))


def is_the_gms_folder(folder: str) -> bool:
    """Also one for what hasn't been played yet."""
    found = words(folder)
    is_unplayed = not _UNPLAYED.isdisjoint(found) and _is_general(found, _UNPLAYED)
    return is_for_the_gm(folder, title=True) or is_prep(folder) or is_unplayed or found[-1:] == ["secrets"]


def is_only_a_mark(label: str) -> bool:
    """Whether it says "secret" or "GM only", and no more."""
    found = _THE_GM.sub("secret", " ".join(words(label))).split()
    return not _SECRET.isdisjoint(found) and (_SECRET | _GENERAL).issuperset(found)


def is_prep(label: str) -> bool:
    found = words(label)
    is_a_plan = not _PREP.isdisjoint(found) and _is_general(found, _PREP)
    return found[-1:] == ["prep"] or is_a_plan or _is_to_come(found)


def _is_to_come(found: list[str]) -> bool:
    return bool(_TO_COME.fullmatch(" ".join(found)))


def _is_general(found: list[str], also: frozenset[str]) -> bool:
    return all(word in _GENERAL or word in also or word in ("gm", "dm") for word in found)


def is_templates(folder: str) -> bool:
    return not {"template", "templates", "templater", "plantillas", "vorlagen"}.isdisjoint(words(folder))


def names_sessions(label: str) -> bool:
    return any(re.fullmatch(A_SESSION, word) for word in words(label))


def kind_of_folder(folder: str) -> str:
    """By its last telling word: "Notable NPCs". "Thieves Guild" has none, since it may hold its members."""
    found = words(folder)
    kinds = [kind for word in found for kind, known in _FOLDERS.items() if word in known]
    if names_sessions(folder):
        return SESSION
    return kinds[-1] if kinds else kind_of_type(folder) if len(found) == 1 else ""


def kind_of_type(value: str) -> str:
    """From a property or a tag, such as `npc` or `location/city`."""
    for word in words(value):
        if re.fullmatch(A_SESSION, word):
            return SESSION
        if kinds := [kind for kind in KINDS if word in _TYPES[kind] or word in _FOLDERS[kind]]:
            return kinds[0]
    return ""


def is_possessive_secret(name: str) -> bool:
    """Such as "Mara's secret", or "Mara - Secrets"."""
    return bool(re.search(r"(?:['’]s| [-–—]) (?:secrets?|private)$", name, re.IGNORECASE))
