"""Two ways to start, both of our own invention."""

PRESETS = (
    """preset freeform: A company at war
# Rations run down, the dead weigh on the living, and the big push draws nearer each session.
rule leader captain
counter Morale 0 to 10 start 6
counter Rations 0 to 10 start 5
countdown Offensive 8
counter Wounds each 0 to 3
whenever death: set Morale -1
whenever succession: set Morale +1
whenever session ends: set Rations -1
whenever session ends: set Offensive +1
whenever Wounds reaches 3: remind: A third wound. Say whether it is a stretcher or a grave.
whenever Offensive fills: remind: The orders have come. The big push begins.
""",
    """preset freeform: A crew of thieves
# Every slip gets talked about, every arrest feeds the inquiry, and the kitty is never enough.
rule leader boss
counter Kitty start 2
counter Gossip 0 to 6
countdown Inquiry 6
counter Debts each
whenever result lost: set Gossip +1
whenever death: set Gossip +2
whenever fate: set Inquiry +1
whenever session begins: set Gossip -1
whenever Gossip reaches 6: set Inquiry +2
whenever Inquiry fills: remind: They have names and an address. The knock comes tonight.
""",
)
