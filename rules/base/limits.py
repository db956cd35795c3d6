"""The sizes beyond which input is refused."""

LINE = 20_000
TEXT = 200_000  # written as Markdown
NAME = 200
DICE = 100
COUNT = 9_999
SEATS = 30
HOUSE_RULES = 100
RULE_DEPTH = 8  # house rules that set each other off
CONSEQUENCES = 200  # of one line
PRESET_LINES = 500
PRESET_BYTES = 200_000
SCRIPT_BYTES = 50_000_000
JSON_BYTES = 500_000_000
JSON_DEPTH = 100
