"""Vaults put together at random, in which every word is unique and says who may read it."""

import re
from itertools import count
from random import Random

import pytest

from tests.support.pictures import drawn
from tests.support.vaults import folder, run, zipped

# @ is a word that the players must get, $ one that they must not, and ? one that only has to be kept.
PASSAGES = (
    "@ @, and **@** or _@_ ==@== ~~@~~ `@`.",
    "- [ ] @\n- [x] @\n\t- @\n\t\t1. @",
    "| @ | @ |\n|---|:-:|\n| @ | [[Oda\\|@]] | @ |",
    "> [!tip]- @\n> @\n> > @",
    "```\n@ [[@]]\n```",
    "```ad-note\ntitle: @\n@\n```",
    "[[Oda]] [[People/Oda#Past|@]] [[@]] [[?|@]] [[Oda#@]] [@](../People/Oda.md) [@](?.md)",
    '[@](https://example.com "@") <b>@</b><br>@ <span style="color: red">@</span> <@>',
    "![@](map.png) ![[map.png|@]] ![@](gone.png) ![[@]]",
    "@[^1]\n\n[^1]: @",
    "[@]: @",
    '@: @ ¶ @ \\ @ " @ {@} # @',
    "@\n\n    @ @",
    "@\n\n---\n\n@",
    "## @\n@\n#### @\n@",
    "@ %%$%% @ <!-- $ --> @ ||$||",
    "%%\n$\n\n# $\n%%",
    "<!--\n$\n\n$ -->",
    "> [!secret]- $\n> $\n>\n> - $",
    "> [!info] For the DM\n> $\n$",
    "> [!quote] @\n> @\n> > [!secret]\n> > $",
    "- @\n  > [!gm]\n  > $",
    "## GM Notes\n$\n### $\n$ ![[hush.png|$]]\n## @",
    "### Secrets 🤫\n- $\n## @",
    "**DM only:**\n$\n\n$\n## @",
    "**Secret:** $ [[$]]",
    "- @\n- (GM) $\n  - $",
    "| ? | Secret |\n|---|---|\n| ? | $ |",
    '<div class="secret">\n\n$\n\n</div>',
    "```ad-secret\n$\n```",
    "`%%` @ %%$%%",
)
FRONTS = ("", "", "---\nrace: @\ntwist: $\n---\n", "---\ntags:\n  - ?\nnested:\n  key: $\n---\n", "---\nbad: [$\n---\n")
HIDING = ("---\npassword: $\n---\n", "---\npublish: false\n---\n", "---\ntags: [dm-only]\n---\n")
FOLDERS = ("01 - Sessions", "People", "World/Places", "Factions", "Misc", "DM Notes", "GM/prep")


def vault_of(chance):
    numbers = count(100)

    def worded(text, *, secret):
        kinds = {"@": "hush" if secret else "open", "$": "hush", "?": "hush" if secret else "kept"}
        return re.sub(r"[@$?]", lambda mark: f"{kinds[mark[0]]}{next(numbers)}x", text)

    notes = {"People/Oda.md": "A smith.", "map.png": drawn("red", "PNG"), "hush.png": drawn("blue", "PNG")}
    for number in range(12):
        place, front = chance.choice(FOLDERS), chance.choice(HIDING if chance.random() < 0.15 else FRONTS)
        text = front + "\n\n".join(["?", *chance.choices(PASSAGES, k=chance.randint(1, 6))])
        text = worded(text, secret=front in HIDING or place in FOLDERS[-2:])
        name = f"Session {number / 2 - 1:g}" if place.endswith(("Sessions", "prep")) else f"Page {chr(65 + number)}"
        notes[f"{place}/{name}.md"] = chance.choice((text, "\ufeff" + text.replace("\n", "\r\n")))
    return notes


def words(text, kind="open|hush|kept"):
    return set(re.findall(rf"(?:{kind})\d+x", text.lower()))


def contents(path):
    return {each: each.read_bytes() for each in path.rglob("*") if each.is_file()}


@pytest.mark.parametrize("seed", range(6))
def test_every_word_is_kept_and_no_secret_is_told(seed, tmp_path):
    notes = vault_of(Random(seed))
    written = " ".join(text for text in notes.values() if isinstance(text, str))
    before = contents(source := folder(tmp_path / "in", {"v.zip": zipped(notes)} if seed % 2 else notes))
    given = source / "v.zip" if seed % 2 else source
    run("import", given, "C", "--game", ("freeform", "war", "syndicate")[seed % 3])
    assert contents(source) == before
    assert words(written) - words(whole := run("export", "C", "--gm")) == set()
    assert words(written, "open") - words(run("export", "C")) == set()

    (out := tmp_path / "out").mkdir()
    for form in ("site", "obsidian", "csv", "html", "text", "markdown"):
        run("export", "C", "--format", form, "-o", out / form)
    public = b" ".join(contents(out).values()).decode(errors="ignore") + run("show", "C", "--json")
    assert words(public, "hush") == set()
    assert len(list(out.glob("site/pictures/*"))) <= 1

    assert "Nothing was recorded" in run("import", given, "C")
    run("export", "C", "--format", "script", "-o", script := tmp_path / "script.txt")
    run("play", copy := tmp_path / "copy.tablebook", script)
    assert run("export", copy, "--gm") == whole

    run("export", "C", "--format", "obsidian", "--gm", "-o", tmp_path / "ours")
    run("import", tmp_path / "ours", "D")
    assert words(written) - words(run("export", "D", "--gm")) == set()
    assert words(run("export", "D"), "hush") == set()
