"""Runs Typst, as a program of its own: a compile can't be stopped, but a process can.

It reads the laid-out document as JSON, and writes a line of JSON with the characters that no font has, then the PDF.
Its argument is a scratch folder that holds the pictures.
"""

import json
import shutil
import sys
import unicodedata
from pathlib import Path

import typst

_TEMPLATE = Path(__file__).parent / "templates" / "page.typ"
_IN_NO_FONT = "\U0010fffd"
# The usual fonts of Windows, macOS and Linux. Left to itself, Typst may mix several in one word.
_CHINESE = (
    *("Microsoft YaHei", "SimSun", "Microsoft JhengHei"),
    *("Songti SC", "PingFang SC", "Hiragino Sans GB", "Heiti SC"),
    *("Noto Serif CJK SC", "Noto Sans CJK SC", "Source Han Serif SC", "Source Han Sans SC", "WenQuanYi Micro Hei"),
)
_JAPANESE = (
    *("Yu Mincho", "Yu Gothic", "Meiryo", "MS Gothic"),
    *("Hiragino Mincho ProN", "Hiragino Sans"),
    *("Noto Serif CJK JP", "Noto Sans CJK JP", "Source Han Serif", "Source Han Sans", "IPAexMincho", "IPAGothic"),
)
_PROOF = b"""
#set page(width: 2em, height: 2em, margin: 0pt)
#set text(font: "Libertinus Serif")
#for char in json(bytes(sys.inputs.chars)) { page(char) }
"""


def missing(text: str, fonts: typst.Fonts) -> list[str]:
    """Typst draws a box for these without a word, so each character is set by itself and compared with the box."""
    doubtful = sorted(char for char in set(text) if char > "ſ" and unicodedata.category(char) not in ("Cf", "Mn", "Zs"))
    if not doubtful:
        return []
    inputs = {"chars": json.dumps([_IN_NO_FONT, *doubtful])}
    box, *proofs = typst.compile(_PROOF, format="svg", font_paths=fonts, sys_inputs=inputs)
    return [char for char, proof in zip(doubtful, proofs, strict=True) if proof == box]


def _fallbacks(installed: list[str], japanese: bool) -> list[str]:
    """The two languages draw some shared characters differently. Typst warns of a font that is named but absent."""
    return [name for name in (_JAPANESE + _CHINESE if japanese else _CHINESE + _JAPANESE) if name in installed]


def main() -> None:
    document, fonts = sys.stdin.buffer.read().decode(), typst.Fonts()
    fallbacks = json.dumps(_fallbacks(fonts.families(), json.loads(document)["japanese"]))
    folder = Path(sys.argv[1])
    for template in _TEMPLATE.parent.glob("*.typ"):  # Typst reads only from the template's own folder
        shutil.copyfile(template, folder / template.name)
    pdf = typst.compile(
        folder / _TEMPLATE.name, font_paths=fonts, sys_inputs={"document": document, "fallbacks": fallbacks}
    )
    sys.stdout.buffer.write(json.dumps(missing(document, fonts)).encode() + b"\n" + pdf)


if __name__ == "__main__":
    main()
