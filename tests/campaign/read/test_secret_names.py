import pytest

from rules.base.refusal import Refusal
from screens.table import draft
from tests.support.campaigns import START

PUBLIC = (*START, "note: [[Vera Lane]] and [[Kyle]] at the [[Docks]].")
RAT = "secret: The rat is [[Vincenzo Moretti]]"
WARNING = "A secret name becomes public."


def shown(campaign, typed):
    made = draft.read(campaign, campaign.reader(), typed)
    return made.preview, made.chips, made.asks, made.instead


def things(campaign, gm=True):
    state = campaign.reader(gm=gm).state
    return [state.called(who) for who in state.everyone("extra", "place", "faction")]


def test_choices_previews_and_refusals_are_the_same_without_the_secrets(played):
    plain = played(*START, "note: [[Vera Lane]] and [[Kyle]] at the [[Docks]].")
    secrets = ("secret: [[Verity Cole]]", "rename Verity: Vera Lane", "secret: [[Kyle's Boss]]", RAT)
    secret = played(*START, *secrets, PUBLIC[-1])
    for verb in ("about", "rename", "merge", "merge Kyle into", "place", "extra"):
        for word in ("", "V", "Vin", "Vincenzo", "Vincenso", "Vincenzo Mor", "Moretti", "Verit", "Ky", "Qqq", "V#2"):
            for end in ("", " ", ": x", " into Kyle"):
                typed = f"{verb} {word}{end}"
                assert shown(secret, typed) == shown(plain, typed), typed


def test_a_public_line_needs_the_whole_name_and_warns(played):
    campaign = played(*PUBLIC, RAT)
    with pytest.raises(Refusal) as refused:
        campaign.record("about Vincenzo: a barman")
    assert "Moretti" not in refused.value.message
    name = "Vincenzo Moretti"
    for line in (f"about {name}: x", f"note: [[{name}]]", f"extra {name}: x", f"rename red: {name}", "reveal"):
        assert WARNING in shown(campaign, line)[0], line
    assert WARNING in shown(campaign, f"edit 6: [[{name}]]")[0]
    for line in (f"edit 7: [[{name}]]", f"note: [[{name}|he]]", f"merge {name} into Kyle", "note: [[New]]"):
        assert WARNING not in shown(campaign, line)[0], line


def test_a_secret_line_and_the_unfolded_gm_may_use_a_part(played):
    campaign = played(*PUBLIC, RAT)
    assert campaign.record("about Vinc secret: x").facts.line == 'about "Vincenzo Moretti" secret: x'
    assert campaign.record("rename Vinc: Enzo Bell").facts.line == 'rename "Vincenzo Moretti": Enzo Bell'
    campaign.record("note: [[Vincenzo Moretti]] waves.")
    campaign.record("insert after 6: note: [[Earlier]]")
    assert campaign.reader().search("waves")[0].text == "Vincenzo Moretti waves."
    assert "Enzo Bell" not in things(campaign, gm=False)
    campaign.recorder.unfolded = True
    assert WARNING in shown(campaign, "about Enz: x")[0]


def test_a_secret_namesake_is_not_numbered_and_the_stored_line_replays(played):
    lines = (*START, "secret: [[Smith]]", "rename ben: Smith")
    campaign = played(*lines)
    line = campaign.record("about Smith: x").facts.line
    assert played(*lines, line).state == campaign.state
    campaign.record("insert after 5: note: y")
    assert [each.kind for each in campaign.state.figures if each.about] == ["person"]


@pytest.mark.parametrize("line", ["place red: x", "extra Ana", "faction bruno", "rename Kyle: Red"])
def test_nothing_takes_the_name_of_someone_at_the_table(played, line):
    with pytest.raises(Refusal, match="has that name already"):
        played(*PUBLIC).record(line)


def test_names_of_several_words_need_no_quotes(played):
    campaign = played(
        *START, "place Blue Moon: a speakeasy", "extra Old Man Carver", "place Red Hook", "about old man: Deaf.",
        "faction Sons of the River Rats: x", "rename Blue Moon: Half Moon", "merge Red Hook into Half Moon",
    )  # fmt: skip
    assert things(campaign) == ["Half Moon", "Old Man Carver", "Sons of the River Rats"]
    with pytest.raises(Refusal, match="would be public"):
        campaign.record("extra Kyle secret: x")


def test_numbers_keep_names_apart(played):
    names = ["Room 1-12", "Room 11-2", "Room 112", "Level -1", "Level 1", "Snow-bird", "Pier #4", "24/7 Diner"]
    assert things(played(*START, *(f"note: [[{name}]]" for name in (*names, "snowbird")))) == names


def test_links_are_read_as_in_obsidian(played):
    campaign = played(*PUBLIC, "note: [[Kyle#Past]], [[NPCs/Kyle]]", "note: [[Kyle|the rat]] met [[Docks]] [[Zed|him]]")
    kyle = next(who for who, each in enumerate(campaign.state.figures, 1) if each.name == "Kyle")
    gm, players = (campaign.reader(gm=each, links=True) for each in (True, False))
    assert things(campaign) == ["Vera Lane", "Kyle", "Docks", "Zed"]
    assert "Zed" not in things(campaign, gm=False)
    assert [players.text(7), players.text(8)] == ["Kyle, Kyle", "the rat met Docks him"]
    for reader, numbers in ((gm, [6, 7, 8]), (players, [6, 7])):
        assert [each.number for each in reader.tagged(f"link:{kyle}")] == numbers
        assert sorted(each.number for each in reader.search("kyle")) == numbers
        assert any(getattr(span, "who", 0) == kyle for span in reader.text(8).spans) == reader.gm
    assert "Kyle" not in campaign.folded_view().moment(8).line + players.source_text(8)


@pytest.mark.parametrize("line", ["note: ¶", "rename red: ¶ ¶", "about red: ¶", "place Pier: ¶", "prep: ¶", "edit: ¶"])
def test_paragraph_marks_alone_are_empty(played, line):
    with pytest.raises(Refusal, match="still needs"):
        played(*PUBLIC).record(line)
