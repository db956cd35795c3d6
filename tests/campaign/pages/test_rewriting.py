"""The GM's rewriting of a recap: from a file, a paragraph at a time, and when the past changes under it."""

import io
import random
import sys

import pytest
from click.testing import CliRunner
from PIL import Image

from campaign.campaign import Campaign
from campaign.export import jobs
from campaign.export._recap_draft import RecapDraft
from campaign.export._site import Site
from campaign.imports._samples import sample
from campaign.pages import _outdated, recap
from rules.parse._fence import fenced
from screens.cli.commands import tablebook
from tests.conftest import evening
from tests.support.campaigns import START
from tests.support.outputs import run, text_of
from tests.support.pictures import drawn

FERRY = "The ferryman sold us to the harbour police."
NIGHT = [*START, f"note: {FERRY}", "story: Barrels", "lay", "inside 6", "roll 7", "note: [[Bruno]] bought a hat."]
SCRATCH = "# A Night on the Ice\n\nWe crossed, *barely*.\n\n## After\n\n- one hat\n- no regrets\n\n> Never again.\n"


@pytest.fixture
def night(played, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return played(*NIGHT)


def number(campaign, words):
    return campaign.reader(gm=True).search(words)[-1].number


def find(campaign, words, session=0):
    draft = RecapDraft(campaign, session)
    return draft, next(each for each in draft.paragraphs if words in draft.source([each]))


def rewrite(campaign, words, new, session=0):
    draft, paragraph = find(campaign, words, session)
    campaign.record(draft.rewrite(paragraph, new))


def take(campaign, text, *more, encoding="utf-8"):
    file = campaign.path.with_name("recap.md")
    file.write_bytes(text.encode(encoding))
    result = run("recap", campaign.path, "--from", file, *more)
    campaign.refresh()
    return result


def typed(text, *words):
    return CliRunner().invoke(tablebook, list(map(str, words)), input=text)


def waiting(campaign):
    return list(_outdated.layouts(campaign.reader()))


def again(campaign, played):
    return played(text_of(campaign, what="book", form="script"))


@pytest.mark.parametrize("name", ["syndicate-succession", "war-two-missions"])
def test_a_saved_recap_changes_only_where_it_was_edited(played, name):
    campaign = played(evening(name))
    saved, head = text_of(campaign), campaign.head
    assert "unchanged" in take(campaign, saved.replace("\n", "\r\n"), encoding="utf-8-sig").stderr
    assert campaign.head == head
    rows = saved.rstrip().split("\n\n")
    rows[2] = "What a **night**."
    rows[5], rows[6] = rows[6], rows[5]
    rows.insert(8, "| a | b |\n| --- | --- |\n| 1 | 2 |")
    del rows[10]
    edited = "\n\n".join([*rows, "See you on Friday."]) + "\n"
    assert take(campaign, edited).exit_code == 0
    assert (text_of(campaign), campaign.head) == (edited, head + 1)
    assert sum(bool(each.change and each.change.text) for each in RecapDraft(campaign).paragraphs) == 3
    assert run("recap", campaign.path, "--generated").stdout == saved
    assert "unchanged" in take(campaign, edited).stderr
    assert text_of(again(campaign, played)) == edited
    campaign.record("undo")
    assert text_of(campaign) == saved


@pytest.mark.parametrize("name", ["syndicate-succession", "war-two-missions"])
def test_edits_in_any_order_give_what_they_would_in_a_text(played, name):
    campaign, chance = played(evening(name)), random.Random(1)
    draft = RecapDraft(campaign)
    wanted = [draft.source([each]) for each in draft.paragraphs]
    for turn in range(40):
        at, new = chance.randrange(3, 14), [f"Mine {turn} {n}." for n in range(chance.randint(1, 2))]
        paragraph = [each for each in draft.paragraphs if each.block][at]
        match chance.randrange(5):
            case 0:
                line, wanted[at : at + 1] = draft.rewrite(paragraph, "\n\n".join(new)), new
            case 1:
                line, wanted[at + 1 : at + 1] = draft.add(paragraph, "\n\n".join(new)), new
            case 2:
                line, wanted[at : at + 1] = draft.remove(paragraph), []
            case 3:
                line = draft.move(paragraph, way := chance.choice((-1, 1)))
                wanted.insert(at + way, wanted.pop(at))
            case 4:
                wanted.insert(chance.randrange(3, 14), wanted.pop(at))
                wanted[at : at + 2] = new
                line = draft.replace_all("\n\n".join(wanted))
        campaign.record(line)
        draft = RecapDraft(campaign)
        assert [draft.source([each]) for each in draft.paragraphs if each.block] == wanted, turn
    assert text_of(again(campaign, played)) == text_of(campaign)


def test_a_picture_outlasts_a_rewriting_and_takes_a_new_caption(night):
    Image.new("RGB", (8, 8)).save(data := io.BytesIO(), "PNG")
    night.attach(data.getvalue(), caption="The table")

    def captions():
        return [each.caption for each in jobs.document(night, jobs.Job()).pictures()]

    take(night, text_of(night).replace("Picture: The table", "Picture: The whole table"))
    assert captions() == ["The whole table"]
    take(night, SCRATCH)
    assert captions() == ["The whole table"]
    night.record(f"hide {number(night, 'picture table')}")
    assert captions() == [] and "whole table" not in text_of(night)


@pytest.mark.parametrize(("game", "words"), [("war", "to blow up a drain"), ("syndicate", "had three errands")])
def test_each_sample_has_a_rewritten_recap(tmp_path, game, words):
    lines, pictures = sample(game)
    Campaign.create(tmp_path / "sample.tablebook", lines, pictures=pictures, backup=False)
    with Campaign.open(tmp_path / "sample.tablebook") as campaign:
        assert words in text_of(campaign, session=1) and not waiting(campaign)
        assert words not in text_of(campaign, session=1, generated=True)


def test_a_json_copy_and_a_correction_elsewhere_keep_the_rewriting(night, tmp_path):
    rewrite(night, "bought a hat", "A bowler, no less.")
    night.record(f"remove {number(night, 'ferryman')}")
    (copy := tmp_path / "copy.json").write_text(text_of(night, what="book", form="json"), encoding="utf-8")
    assert run("import", copy, "Copy").exit_code == 0
    assert run("recap", "Copy").stdout == text_of(night) and "A bowler" in text_of(night)


def test_a_recap_from_scratch_is_in_every_output_and_takes_what_comes_later(night):
    take(night, SCRATCH)
    assert text_of(night) == SCRATCH
    assert recap.opening(night.reader()) == ["We crossed, barely."]
    assert "no regrets" not in text_of(night, length="short") and "We crossed" in text_of(night, length="short")
    night.record_all(["note: The thaw came.", "session", "note: Spring.", "note in 1: A postscript."])
    for job in (
        {"session": 1, "form": "html"},
        {"what": "book"},
        {"first": 1, "session": 2},
        {"session": 1, "gm": True},
    ):
        told = text_of(night, **job)
        assert all(words in told for words in ("A Night on the Ice", "no regrets", "The thaw came.", "A postscript."))
    assert "ferryman" not in text_of(night, session=1)
    assert "regrets" not in text_of(night, what="book", form="csv") and not night.reader().search("regrets")


def test_play_that_goes_on_in_a_rewritten_paragraph_is_still_told(played):
    campaign = played(*START, "story: Barrels", "lay", "inside 6: He knew a man.", "roll 7")
    rewrite(campaign, "He knew a man", "Bruno had *friends*.")
    campaign.record("political 6 7: The alderman owed him.")
    told = text_of(campaign)
    assert "Bruno had *friends*." in told and "The alderman owed him." in told and "knew a man" not in told


def test_names_stay_linked_and_follow_a_rename(night):
    take(night, text_of(night).replace("Bruno bought a hat.", "Bruno bought a fine hat, said [[Nobody Known]]."))
    night.record("rename Bruno: Otto")
    assert "Otto bought a fine hat, said Nobody Known." in text_of(night)
    page = recap.session_page(night.reader(links=True))
    assert any(
        getattr(span, "who", 0) for b in page.blocks if "fine hat" in getattr(b, "text", "") for span in b.text.spans
    )


def test_moving_removing_adding_and_putting_back(night):
    generated = text_of(night)
    draft, note = find(night, "ferryman")
    night.record(draft.move(note, 1))
    rows = generated.split("\n\n")
    rows.insert((at := rows.index(FERRY)) + 1, rows.pop(at))
    assert text_of(night).split("\n\n") == rows
    draft, note = find(night, "ferryman")
    night.record(draft.move(note, -1))
    assert text_of(night) == generated and not any(each.change for each in RecapDraft(night).paragraphs)
    draft, note = find(night, "ferryman")
    night.record(draft.add(note, "@@ One.\n\nTwo."))
    draft, note = find(night, "ferryman")
    night.record(draft.remove(note))
    assert text_of(night) == generated.replace(FERRY, "\\@\\@ One.\n\nTwo.")
    night.record(RecapDraft(night).put_back())
    assert text_of(night) == generated


@pytest.mark.parametrize("line", ["hide {}", "strike {}", "remove {}", "edit {}: Fog.", "replace {}: secret: " + FERRY])
@pytest.mark.parametrize("copied", [False, True])
def test_withdrawn_words_are_held_back_until_the_gm_has_looked(night, played, line, copied):
    entry = number(night, "ferryman")
    if copied:
        night.record_all(["session", "note: Spring."])
    rewrite(night, "Spring" if copied else "ferryman", f"Listen: {FERRY}" if copied else "Listen: we were betrayed.")
    result = typed(line.format(entry), "play", night.path, "-")
    night.refresh()
    assert "out of date" in result.stderr and "Listen" in result.stderr
    assert line.startswith("edit") or "harbour" not in result.stderr
    for campaign in (night, again(night, played)):
        assert "Listen" not in text_of(campaign, what="book") + text_of(campaign, what="book", form="csv")
        assert "Listen" in text_of(campaign, gm=True) and waiting(campaign) == [1 + copied]
    assert typed("mine\n", "recap", night.path, "--review").exit_code == 0
    night.refresh()
    assert "Listen" in text_of(night) and "Listen" in text_of(again(night, played)) and not waiting(night)
    night.record_all(["undo", "undo"])
    assert "Listen" in text_of(night) and not waiting(night)


@pytest.mark.parametrize("retold", ["Everyone feared Zebedee.", "Gold changed hands, and a monk was paid."])
def test_words_from_a_hidden_note_hold_back_a_new_paragraph(night, retold):
    night.record("note: We paid [[Zebedee]] off in gold.")
    draft, hat = find(night, "hat")
    night.record(draft.add(hat, f"{retold}\n\nWe went home."))
    night.record(f"hide {number(night, 'paid')}")
    assert retold not in text_of(night, what="book") and "We went home." in text_of(night)


def test_both_halves_of_a_split_paragraph_still_tell_its_entry(night):
    night.record("note: Snow fell on every truck in the yard that evening. Red swore.")
    take(night, text_of(night).replace("evening. Red", "evening.\n\nRed"))
    night.record(f"edit {number(night, 'snow')}: It was mild.")
    assert "swore" not in text_of(night) and "It was mild." in text_of(night)


def test_a_line_inserted_under_a_rewritten_passage_is_noticed(night):
    take(night, SCRATCH)
    night.record(f"insert after {number(night, 'ferryman')}: note: A shot rang out.")
    assert waiting(night) == [1] and "A shot rang out." in text_of(night)


def test_secret_notes_change_nothing_for_the_players(played):
    told = []
    for secrets in ([], ["secret: [[Zed]] bought a hat for the mayor."]):
        campaign = played(*NIGHT[:5], *secrets, *NIGHT[5:])
        rewrite(campaign, "ferryman", "The river froze hard overnight.")
        campaign.record_all([*secrets, *(["secret: The river froze hard overnight."] if secrets else []), "note: End."])
        told.append([text_of(campaign, what="book", form=form) for form in ("markdown", "html", "csv")])
    assert told[0] == told[1] and "froze hard" in told[0][0]


@pytest.mark.parametrize("taken_out", [[], [recap.FOR_THE_GM], [recap.FOR_THE_GM, "> ", "**GM only:** "]])
def test_the_gms_version_cannot_become_the_players(night, taken_out):
    night.record("secret: The barber talks to the Treasury.")
    text, head = text_of(night, gm=True), night.head
    for words in taken_out:
        text = text.replace(words, "")
    result = take(night, text)
    assert (result.exit_code, night.head) == (1, head) and "barber" not in result.stderr
    assert run("recap", night.path, "--edit", "--gm").exit_code == 1


def test_a_file_of_something_else_is_noticed(night):
    night.record_all(["session 2026-02-01", "note: Spring."])
    first = text_of(night, session=1)
    assert "--session 1" in take(night, first).stderr
    assert "--session 1" in take(night, first.replace("# Session 1", "# Ice")).stderr
    assert "several sessions" in take(night, text_of(night, first=1, session=2)).stderr
    assert "empty" in take(night, " \n").stderr
    assert "isn't Markdown" in take(night, text_of(night, form="html")).stderr
    assert take(night, first + "\nMine.", "--session", "1").exit_code == 0
    assert text_of(night, session=1).endswith("Mine.\n") and "Mine." in jobs.render_text(night, jobs.Job("book"))


def test_the_gms_own_editor(night, tmp_path, monkeypatch):
    editor = tmp_path / "editor.py"
    editor.write_text("import sys, pathlib\np = pathlib.Path(sys.argv[1])\np.write_bytes(p.read_bytes() + b'\\nPS.')")
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{editor}"')
    before = text_of(night)
    assert run("recap", night.path, "--edit").exit_code == 0
    night.refresh()
    assert text_of(night) == before + "\nPS.\n"


@pytest.mark.parametrize(("new", "captions"), [("", []), ("*Picture: All of us*", ["All of us"])])
def test_a_short_range_shows_a_picture_as_it_was_rewritten(night, new, captions):
    Image.new("RGB", (8, 8)).save(data := io.BytesIO(), "PNG")
    night.attach(data.getvalue(), caption="The table")
    take(night, text_of(night).replace("*Picture: The table*", new))
    night.record("session")
    for gm in (False, True):
        document = jobs.document(night, jobs.Job(gm=gm, first=1, session=2, length="short"))
        assert [each.caption for each in document.pictures()] == captions


def test_search_finds_rewritten_words_until_they_are_held_back(night):
    rewrite(night, "ferryman", "A *Zéppelin* saw the ferryman sell [[Bruno]].")
    assert (
        "session 1  In the recap: A Zéppelin saw the ferryman sell Bruno." in run("search", night.path, "zepp").stdout
    )
    assert run("search", night.path, "stamp").stdout == ""
    night.record(f"hide {number(night, 'ferryman')}")
    assert run("search", night.path, "zepp").stdout == ""


def test_a_long_description_is_set_out_and_survives_a_saved_recap(night):
    night.record("place Docks")
    night.record(fenced("about Docks", "A **port**.\n\n- cranes\n- rubble\n"))
    saved = text_of(night)
    assert "Docks:\n\nA **port**.\n\n- cranes\n- rubble\n" in saved
    assert "unchanged" in take(night, saved).stderr


def test_the_shell_gives_a_whole_sample():
    assert [run("sample", "war").stdout for _ in range(2)] == ["The Salt Road\n", "The Salt Road 2\n"]
    told, generated = (run("recap", "The Salt Road", "--session", 1, *more).stdout for more in ([], ["--generated"]))
    assert "*Picture: " in told and told != generated


@pytest.mark.parametrize("how", ["rewriting", "omit"])
def test_a_photograph_left_out_of_its_recap_is_on_no_cover(night, how):
    night.attach(drawn("red"), caption="Kept")
    night.attach(drawn("blue"), caption="Blurred")
    night.record("omit") if how == "omit" else take(night, text_of(night).replace("*Picture: Blurred*", ""))
    assert jobs.document(night, jobs.Job("book", "pdf")).cover.caption == "Kept"
    assert "Blurred" not in Site(night.reader(links=True)).file("").content.decode()
