"""The players' view answers the same with the secrets as without."""

import inspect
from base64 import b64encode
from random import Random

import pytest
from msgspec import to_builtins

from campaign.pages import dossiers
from campaign.read.reader import PlayersView
from campaign.read.secrecy import FoldedView
from campaign.store._pictures import digest_of
from rules.base.text import LINK
from tests.support.autoplay import Brisk
from tests.support.pictures import drawn

FILE = drawn()
ATTACH, HELD = f"attach {digest_of(FILE)}", f"# picture {digest_of(FILE)} {b64encode(FILE).decode()}"
# Each leaves nothing public behind. A word that starts with zq stands only in secrets.
SECRETS = [
    ["secret: zqrat meets [[Zqrat{n} Moretti]] and [[Kyle]] by the river."],
    ["secret in 1: The lantern is zqlate."],
    ["prep: zqprep for [[Ana]] at the river"],
    ["about Ana secret: zqcharacter"],
    ["note: zqhidden [[Zqveiled{n}]] by the lantern", "hide"],
    ["note: zqstruck [[Zqstruck{n}]] river", "strike"],
    ["note: zqundone [[Zqundone{n}]]", "undo"],
    ["secret: river", "edit: zqrewritten [[Zqlinked{n}]]", "pin"],
    ["secret: [[Zqplain{n}]]", "rename Zqplain{n}: Zqrenamed{n}", "place Zqrenamed{n}"],
    ["secret: [[Zqalias{n}]]", "merge Zqalias{n} into Ben"],
    ["extra Zqextra{n}: zqdescribed", "hide"],
    [f"{ATTACH} secret to Ana: zqportrait", HELD],
    [f"{ATTACH}: zqphotograph of [[Zqsitter{{n}}]]", "strike"],
    ["secret: [[Zqface{n}]]", f"{ATTACH} to Zqface{{n}}: zqcaption by the river, with [[Zqfriend{{n}}]]"],
]
WORDS = ("zq", "zqrat", "moretti", "river", "lantern", "the", "ana", "kyle", "secret", "prep", "entry", "filed")
TAGS = ("notes", "prep", "world", "corrections", "notable", "dice", "table", "pictures")
# These take a value that the caller already holds, and look nothing up for it.
TRANSFORMS = {"linked", "seen", "told_ahead"}


def answers(view):
    """Every answer, with names for ids and without entry numbers, since secrets take up some of both."""
    state, moments = view.state, list(view.everything())
    everyone = sorted((who for who in range(1, len(state.figures) + 1) if view.knows(who)), key=view.name)
    rank = {moment.place: at for at, moment in enumerate(moments)}

    def told(found):
        return [(rank[m.place], m.session, m.text, m.line, m.secret, m.edited, str(view.told(m))) for m in found]

    def tags(who):
        return f"@{who}", f"link:{who}"

    def seen(state):
        return view.game.public(state), sorted(
            (each.name, each.kind, each.former) for each in state.figures if each.name
        )

    every_tags = [*([tag] for tag in TAGS), *map(tags, everyone)]
    return {
        "everything": told(moments),
        "told": [view.told(moment) for moment in moments],
        "knows": [(view.name(who), dossiers.page(view, who, full=True).blocks) for who in everyone],
        "aliases": [sorted(map(view.name, view.aliases(who))) for who in everyone],
        "moment": told(filter(None, map(view.moment, range(1, 400)))),
        "text": list(filter(None, map(view.text, range(1, 400)))),
        "source_text": list(filter(None, map(view.source_text, range(1, 400)))),
        "session": [told(view.session(number)) for number in range(state.session + 1)],
        "chapter": [told(view.chapter(number)) for number in range(4)],
        "latest": [told(view.latest(5, moment.place)) for moment in moments],
        "following": [told(view.following(moment.place, 2)) for moment in moments[::9]],
        "tagged": [told(view.tagged(*each, limit=limit)) for each in every_tags for limit in (0, 2)],
        "places_tagged": [sorted(map(rank.get, view.places_tagged(each, 0, 1 << 60))) for each in every_tags],
        "sessions_tagged": [view.sessions_tagged(*each) for each in every_tags],
        "search": [told(view.search(words, 3)) for words in WORDS],
        "hits": [told(view.hits(words)) for words in WORDS],
        "names_matching": [sorted(map(view.name, view.names_matching(words))) for words in WORDS],
        "state_at": [seen(view.state_at(moment.place)) for moment in moments[-1:]],
        "state_after": [seen(view.state_after(number)) for number in range(state.session + 1)][-1:],
        "picture": [view.picture(moment) for moment in moments],
        "pictures": [view.pictures(who) for who in (0, *everyone)],
        "recap_choice": view.recap_choice(1),
        "undone": view.undone(moments[0], 1 << 60),
        "for_players": told(view.for_players().everything()),
        "name": sorted(filter(None, map(view.name, range(1, len(state.figures) + 1)))),
    }


def with_secrets(lines, seed):
    random, mixed = Random(seed), list(lines)
    for n, group in enumerate(SECRETS * 2):
        at = random.randrange(8, len(mixed))
        mixed[at] += "".join("\n" + line.format(n=n) for line in group)
    return mixed


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["syndicate", "war", "freeform"])
def test_every_answer_is_the_same_with_the_secrets_as_without(played, game, seed):
    lines = [line for line in Brisk(game, seed).lines(70) if not line.startswith("secret")]
    lines.insert(1, "note: [[Kyle]] rows up the river.")  # a name is spelt as it was first typed, also in a secret
    lines += ["session 2026-02-01", "note: A lantern.", f"{ATTACH} to Kyle: Rowing.", HELD]
    plain, secretive = played(*lines), played(*with_secrets(lines, seed))
    ours, theirs = answers(secretive.reader()), answers(plain.reader())
    for question in ours:
        assert ours[question] == theirs[question], question
    assert len(secretive.reader(gm=True).search("zq")) >= len(SECRETS)


def test_the_property_asks_every_question_that_a_view_answers(played):
    methods = {name for name, _ in inspect.getmembers(PlayersView, inspect.isfunction) if not name.startswith("_")}
    assert methods - TRANSFORMS == set(answers(played("game war: W", "session").reader()))


def test_a_hidden_text_is_not_found_but_the_rest_of_its_entry_is(played):
    campaign = played("game syndicate: S", "seat Ana red", "seat Ben bruno", "seat Cleo ice", "session")
    number = campaign.record("promise bruno ice: zqterms with [[Zqwitness]]").facts.number
    campaign.record("hide")
    view = campaign.reader()
    assert view.search("zqterms") == view.search("zqwitness") == []
    assert [hit.number for hit in view.search("promise")] == [number]
    assert "zq" not in str([to_builtins(view.state), list(view.timeline.walk())]).lower()


@pytest.mark.parametrize("game", ["syndicate", "war", "freeform"])
def test_the_folded_view_has_a_row_for_every_entry_and_no_secret_word(played, game):
    campaign = played(*with_secrets([LINK.sub("", line) for line in Brisk(game, 1).lines(40)], 1))
    folded, gm = FoldedView(campaign.entries, campaign.state), campaign.reader(gm=True)
    moments = list(folded.everything())
    assert [moment.number for moment in moments] == [moment.number for moment in gm.everything()]
    shown = [*moments, *map(folded.told, moments), *folded.undone(moments[0], 1 << 60), folded.search("zq")]
    assert "zq" not in str(shown).lower().replace("zqundone", "")  # that line was public until it was undone
    assert "A secret, folded." in {folded.told(moment).story for moment in moments}
