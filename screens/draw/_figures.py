"""Numbers in solid figures of any size. Textual's Digits have one size, and thin strokes."""

_DOTS = {
    "0": "### #.# #.# #.# ###",
    "1": "##. .#. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "-": ".. .. ## .. ..",
}
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}  # a character is two dots, one above the other


def large(number: int, scale: int) -> list[str]:
    """Rows of one length. At scale 0 it is the plain number."""
    if not scale:
        return [str(number).replace("-", "−")]
    glyphs = zip(*(_DOTS[char].split() for char in str(number)), strict=True)
    dots = [".".join("".join(dot * scale for dot in part) for part in row) for row in glyphs for _ in range(scale)]
    if len(dots) % 2:
        dots.insert(0, "." * len(dots[0]))
    pairs = zip(dots[::2], dots[1::2], strict=True)
    return ["".join(_BLOCKS[top + bottom] for top, bottom in zip(*pair, strict=True)) for pair in pairs]
