"""Our house rules as options, so that a table can switch off any one of them."""

from rules.engine.moves import Option

# Each switch: the rule that it is part of, and what it does while it is on.
SWITCHES = {
    "clearing": ("N1", "A new Mission clears the bought and banked cards."),
    "hands": ("N1", "A hand is three cards, plus those bought or banked."),
    "dealing": ("N1", "The Red Dice are dealt afresh for each Mission and conflict."),
    "prompts": ("N2", "The six Mission Elements have prompts."),
    "order": ("N3", "A conflict, an endgame or a Mission must end before play moves on."),
    "boxes": ("N4", "Buying takes a Cost Box and its price in Strain, until a hand is shown."),
    "moments": ("G1", "A Trooper's next Go waits until all have had theirs."),
    "red-limit": ("G2", "A side may roll only so many Red Dice in a Go."),
    "crossing": ("G2", "Rolled Red Dice cross over to the other box."),
    "second-white": ("G3", "The highest stack gives a second White Die."),
    "death-die": ("G4", "The Death Die banks a set number of cards."),
    "mettle": ("G5", "Each point of Mettle lends one die in a Mission."),
    "blood": ("G6", "A spare die costs one Blood, and a Go may have only one."),
    "counting": ("G7", "Red Dice are counted from the faces. If off, only `red N` counts them."),
    "memories": ("G8", "A Memory works once in a Mission."),
    "matches": ("G9", "The best match wins a Go. If off, it is advice."),
    "ties": ("G10", "One more die each breaks a tie. If off, it is advice."),
    "tokens": ("G11", "The winner of a Go takes a Conflict Token."),
    "strain": ("G12", "Every Go adds a chip of Strain."),
    "lives": ("Q1", "The black cards decide who dies. If off, they are advice."),
    "citations": ("Q2", "The red cards decide who is cited. If off, they are advice."),
    "earned-mettle": ("Q2", "A citation earns 1 Mettle."),
    "home": ("Q3", "The best match decides who goes home. If off, it is advice."),
    "earned-blood": ("Q4", "A death earns 1 Blood."),
    "epitaphs": ("Q5", "Only a man on the honour roll has an epitaph."),
    "owed-stories": ("Q7", "Everyone present owes a Story for each Mission."),
}
# What may fill a segment of the dial, each with one of it in words.
FILLS = {
    "deaths": "death",
    "departures": "death or homecoming",
    "defeats": "lost conflict",
    "missions": "Mission",
    "nothing": "",
}


def option_key(switch: str) -> str:
    return f"house-{switch}"


# No key starts as an older option's does, since any start of a key stands for it: `rule clock 8`.
OPTIONS = (
    Option(
        "fills-clock",
        tuple(FILLS),
        "What fills a segment of the dial. Departures are deaths and homecomings.",
        title="What fills the clock",
    ),
    *(
        Option(option_key(switch), ("on", "off"), f"{rule}: {does}", title=f"House: {switch.replace('-', ' ')}")
        for switch, (rule, does) in SWITCHES.items()
    ),
)
