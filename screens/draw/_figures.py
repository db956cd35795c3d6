"""Numbers and capitals in solid figures of any size. Textual's Digits have one size, and thin strokes."""

from rules.base.text import fold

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
    " ": ". . . . .",
    "'": "# # . . .",
    ".": ". . . . #",
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "### #.. ### #.. ###",
    "F": "### #.. ### #.. #..",
    "G": ".### #... #.## #..# .###",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "### .#. .#. .#. .#.",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# .#.#. .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "#### ...# .##. #... ####",
}
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}  # a character is two dots, one above the other


def large(number: int, scale: int) -> list[str]:
    """Rows of one length. At scale 0 it is the plain number."""
    if not scale:
        return [str(number).replace("-", "−")]
    return capitals(str(number), scale)


def capitals(text: str, scale: int) -> list[str]:
    """Rows of one length, without accents. There are none for a text in another alphabet."""
    letters = "'".join(map(fold, text.replace("’", "'").split("'"))).upper()
    if not letters or not set(letters) <= set(_DOTS):
        return []
    glyphs = zip(*(_DOTS[char].split() for char in letters), strict=True)
    dots = [".".join("".join(dot * scale for dot in part) for part in row) for row in glyphs for _ in range(scale)]
    if len(dots) % 2:
        dots.insert(0, "." * len(dots[0]))
    pairs = zip(dots[::2], dots[1::2], strict=True)
    return ["".join(_BLOCKS[top + bottom] for top, bottom in zip(*pair, strict=True)) for pair in pairs]
