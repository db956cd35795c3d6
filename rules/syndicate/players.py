"""The eighteen known players, and the book's clichés."""

import re

from msgspec import structs

from rules.base.refusal import Choice
from rules.base.text import key
from rules.model.state import CHARACTER, Id
from rules.syndicate.state import Dope, Syndicate

JOE, BUTTONS, MAC, ICE, EYE_GLASS = "Joe", "Buttons", "Mac", "Ice", "Eye-glass"
TASTES = ("hooch", "dames", "jack")

# fmt: off
KNOWN = (
    Dope("Bruno", "Malcom Sage", "hooch", "muscle",
         "The bald heavy in the good dark suit. Close to Dutch; Nevada admires his methods."),
    Dope(BUTTONS, "Oscar Sail", "dames", "frame-jobs",
         "A police captain on the payroll. An old feud runs between him and Nevada.",
         "A d12 where others get a d20, and d12s in finger tests."),
    Dope("Derrick", "Sanders", "jack", "petty crime", "A shabby, tight-fisted burglar who made his name overseas."),
    Dope("Dutch", "John Singer", "hooch", "lucky breaks",
         "Forever in a jam, and forever out of it. Close to Bruno; Hype can't stand him."),
    Dope("Fin", "Derek Scarfe", "dames", "schemes",
         "Finely tailored, with a plan for every dollar. Close to Hype; keeps trying to have Red killed."),
    Dope("Gunsel", "Edward Miles", "jack", "guns", "Nothing to look at, until he opens the wagon with the arsenal."),
    Dope("Hype", "Otto Swift", "hooch", "streetwise",
         "An errand boy who rose, and dresses like it. Close to Fin; despises Dutch and his luck."),
    Dope(ICE, "Reynold Times", "dames", "commodities",
         "Rich in goods and short of cash. Plant is his friend.",
         "No advantage dice. As principal he can press a player whose taste is jack."),
    Dope("Jasper", "Burt McKee", "jack", "goons",
         "Counts only for the mob at his back. At odds with nearly everyone, with a quiet liking for Hype and Dutch."),
    Dope(MAC, "Alfred Domine", "hooch", "transport",
         "Moves anything, quietly, and never loses his head. A pupil of Red's.",
         "No advantage dice. May roll a d12 against his taste."),
    Dope("Nevada", "Patrick Oreilly", "dames", "poison, killing",
         "A pale, lanky killer in white who enjoys the job. Feuds with Buttons; likes how Bruno works."),
    Dope("Plant", "William Rekken", "jack", "stealth",
         "The man nobody remembers seeing. Ice's friend and Red's pupil; out to show Hype up."),
    Dope("Red", "Nicholas Tremaine", "hooch", "politics, wisdom",
         "The old fixer at City Hall. He taught Mac and Plant, and has outlived all of Fin's attempts."),
    Dope("White", "Terry Roth", "dames", "brewers",
         "A newspaperman who brokers moonshine after dark. He brought Joe in."),
    Dope("Snow-bird", "Billy Korg", "jack", "taking the heat",
         "Young, worn out by his habit, and laughed at by the rest. Useful when someone has to take the blame."),
    Dope(JOE, "Frank Baldwin", "hooch", "",
         "So ordinary that everyone trusts him. He owes his place to White.",
         "Rolls a d8 for a d6, and a d12 for a d8."),
    Dope("Dick", "Ron Markoff", "dames", "gumshoe", "Once a police detective, now the outfit's own. Misses nothing."),
    Dope(EYE_GLASS, "Oxford Nells Kealing", "unknown", "",
         "Nobody has met him. He may own the city already.",
         "Gets a rap for every berry, rolls d12s in finger tests, and is whacked if fingered."),
)
# fmt: on
_NAMED = re.compile(rf"\b(?:{'|'.join(sheet.name for sheet in KNOWN)})\b")

CLICHES = {
    "chase": "a car chase",
    "carny": "a singer who stops the room",
    "bar": "a low dive",
    "fuzz": "a cop on the take",
    "brawl": "a drunken fight",
    "squares": "some upright spoilsports",
    "untouchables": "a man no dirt sticks to",
    "hollywood": "the picture business",
    "government": "a bought politician",
    "technology": "a newfangled machine",
    "superstition": "an omen",
    "girl": "a woman's double-cross",
    "family": "the Mafia's long arm",
    "dicks": "a troublesome detective",
    "timing": "timing too good to be true",
    "tipped": "a tip-off to the police",
    "shoot": "police marksmanship",
    "green": "the pull of money",
    "home": "the wife at home",
    "oneliners": "a wisecrack that backfires",
}


def sheets(state: Syndicate) -> tuple[Dope, ...]:
    return KNOWN + state.own_players


def sheet_of(state: Syndicate, who: Id) -> Dope:
    """A player's sheet as it was written, for the rules to read. Use `dope` to show it."""
    role = state.role(who)
    return next((sheet for sheet in sheets(state) if sheet.name == role), Dope(role, "", "unknown", ""))


def dope(state: Syndicate, who: Id) -> Dope:
    return as_known(state, [sheet_of(state, who)])[0]


def as_known(state: Syndicate, written: list[Dope]) -> list[Dope]:
    """The same sheets, with notes that call the other players what the table calls them."""
    renamed = {each.role: each.name for each in state.figures if each.role and each.name != each.role}
    return [
        structs.replace(sheet, note=_NAMED.sub(lambda found: renamed.get(found[0], found[0]), sheet.note))
        for sheet in written
    ]


def figure_of(state: Syndicate, sheet: Dope) -> Id:
    """Who has been played from this sheet, if anyone has."""
    played = (who for who, each in enumerate(state.figures, 1) if each.role == sheet.name and each.kind == CHARACTER)
    return next(played, 0)


def unused(state: Syndicate) -> list[Dope]:
    return as_known(state, free_sheets(state))


def free_sheets(state: Syndicate) -> list[Dope]:
    taken = {state.role(each.who) for each in state.gone} | {
        state.role(s.character) for s in state.seats if s.character
    }
    return [sheet for sheet in sheets(state) if sheet.name not in taken]


def next_released(state: Syndicate) -> Id:
    return next((each.who for each in state.gone if each.fate == "jailed"), 0)


def describe(sheet: Dope) -> str:
    rows = (
        f"{sheet.name} is {sheet.real_name}." if sheet.real_name else f"{sheet.name} is the table's own.",
        f"Taste: {sheet.taste}. Specialty: {sheet.specialty or 'none'}.",
        sheet.note,
        sheet.special,
    )
    return "\n".join(filter(None, rows))


def as_choice(sheet: Dope, word: str) -> Choice:
    return Choice(word, f"{sheet.taste}, {sheet.specialty or 'no specialty'}", describe(sheet))


def cliches(state: Syndicate) -> dict[str, str]:
    return CLICHES | {own: "the table's own" for own in state.own_cliches if key(own) not in CLICHES}
