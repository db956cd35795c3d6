"""Runs Typst, as a program of its own: a compile can't be stopped, but a process can.

It reads the laid-out document as JSON, and writes a line of JSON, then the PDF. That line has the characters that no
font has, and for one part of a long book the pages on which each name stands.
Its argument is a scratch folder that holds the pictures.
"""

import json
import shutil
import sys
import unicodedata
from operator import itemgetter
from pathlib import Path
from typing import cast

import typst

_TEMPLATES = Path(__file__).parent / "templates" / "pdf"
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
    japanese, whole = itemgetter("japanese", "whole")(json.loads(document))
    inputs = {"document": document, "fallbacks": json.dumps(_fallbacks(fonts.families(), japanese))}
    folder = Path(sys.argv[1])
    for template in _TEMPLATES.rglob("*.typ"):  # Typst reads only from under the template's own folder
        copy = folder / template.relative_to(_TEMPLATES)
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(template, copy)
    compiler = typst.Compiler(folder / "main.typ", font_paths=fonts, sys_inputs=inputs)
    pdf = cast(bytes, compiler.compile())
    mentions = {} if whole else json.loads(compiler.query("<mentions>", field="value", one=True))
    report = {"missing": missing(document, fonts), "mentions": mentions}
    sys.stdout.buffer.write(json.dumps(report).encode() + b"\n" + pdf)


if __name__ == "__main__":
    main()
