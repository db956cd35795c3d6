"""`uv run python -m benchmarks [words] [keys] [app] [store] [pictures] [phones] [import]` prints figures and goals."""

import sys

from benchmarks import _import, _phones, _pictures, app, keys, store, words

PARTS = {
    "words": words,
    "keys": keys,
    "app": app,
    "store": store,
    "pictures": _pictures,
    "phones": _phones,
    "import": _import,
}

print("| What | Figure | Goal |\n|---|---|---|")
for name in sys.argv[1:] or PARTS:
    for what, figure, goal in PARTS[name].measure():
        shown = f"{figure:,.0f}" if figure >= 50 else f"{figure:.2f}"
        print(f"| {what} | {shown} | {'' if goal is None else f'{goal:,}'} |", flush=True)
