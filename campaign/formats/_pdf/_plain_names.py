"""Finds the names that were typed without a link, for the book's index."""

import re
from collections import defaultdict
from collections.abc import Iterator

from campaign.document.blocks import Document
from campaign.formats.inline import plain

_WORD = re.compile(r"\w+")
_HAVE_SURNAMES = ("character", "extra")


class PlainNames:
    """A name counts as it is spelt in its dossier, or by its surname, unless it could be someone else's."""

    def __init__(self, document: Document) -> None:
        whole, surnames, users = (defaultdict[str, set[str]](set) for _ in range(3))
        for at, page in enumerate(document.pages, 1):
            if page.who and (name := plain(page.title)).split():
                whole[name].add(f"p{at}")
                for word in name.split():
                    users[word].add(f"p{at}")
                if page.details.get("kind") in _HAVE_SURNAMES and (last := name.split()[-1])[0].isupper():
                    surnames[last] = users[last]
        self._by_first_word = defaultdict[str, list[tuple[str, set[str]]]](list)
        for name, anchors in sorted((surnames | whole).items(), key=lambda each: -len(each[0])):
            if (first := _WORD.match(name)) and len(name) > 1:
                self._by_first_word[first[0]].append((name, anchors))

    def pieces(self, text: str) -> Iterator[tuple[str, str]]:
        """The text, cut after each name. A piece comes with the anchor of the name that ends it, or with none."""
        cut = seen = 0
        for word in _WORD.finditer(text):
            for name, anchors in self._by_first_word.get(word[0], ()) if word.start() >= seen else ():
                end = word.start() + len(name)
                if text.startswith(name, word.start()) and not _WORD.match(text, end):
                    seen = end
                    if len(anchors) == 1:
                        yield text[cut:end], min(anchors)
                        cut = end
                    break
        if text[cut:] or not cut:
            yield text[cut:], ""
