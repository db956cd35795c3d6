"""Every hit shows why it is one."""

import pytest

from campaign.pages import _hits, _library
from campaign.read._search import highlights
from tests.screens.conftest import running


def test_every_hit_on_a_name_holds_it(sample):
    reader = sample.reader()
    names = {reader.name(seat.character).split()[0] for seat in sample.state.seats if seat.character}
    found = [(name, _hits.entry(reader, hit, name)) for name in (*names, "rap", "red") for hit in reader.search(name)]
    assert len(found) > 10 and [each for each in found if not highlights(each[1], each[0])] == []


def test_a_hit_on_a_former_name_gives_both(outfit):
    outfit.record("rename gunsel: Lefty")
    dossier, *entries = (hit.text for hit in _library.hits(outfit.path, "gunsel") if hit.text)
    assert dossier == "Lefty, once Gunsel" and entries and all("Gunsel" in text for text in entries)


def test_a_hit_never_names_a_secret(outfit):
    outfit.record_all(["note: [[Quentin|The rat]] talked.", "secret: [[Vincenzo]] pays.", "note: [[Ma Bell]] sang."])
    outfit.record("merge Vincenzo into Ma Bell")
    reader = outfit.reader()
    said = [_hits.entry(reader, hit, word) for word in ("quen", "vinc") for hit in reader.search(word)]
    said += [_hits.name(reader, who, "vinc") for who in reader.names_matching("vinc")]
    assert not [text for text in said if "Quentin" in text or "Vincenzo" in text]


@pytest.mark.parametrize("in_library", [True, False])
async def test_a_match_deep_in_a_long_text_is_in_view(outfit, in_library):
    outfit.record("note: " + "It rained on and on.¶" * 30 + "Then a heron rose.")
    async with running(None if in_library else outfit) as gm:
        await gm.press("ctrl+f")
        await gm.type("heron")
        await gm.workers()
        gm.sees("a heron rose")
