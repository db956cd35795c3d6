"""The commands. A heavy module that only one of them needs is imported inside it."""

import sys
from pathlib import Path

import click

from campaign.campaign import Campaign
from campaign.manage import library
from campaign.write._past import changes_the_past
from rules.base import limits
from rules.base.spans import is_long
from rules.games import GAMES
from rules.model import _session_keys
from screens.cli import _attach, _phones, _preset, _write, backups, exports
from screens.cli.shared import Commands, as_typed, campaign_argument, json_option, say, say_json, warn
from screens.launch import launch


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tablebook", message="tablebook %(version)s")
def tablebook() -> None:
    """Keeps the books for a tabletop campaign. With no command it opens the app; with a campaign's name, that campaign.

    CAMPAIGN is a name in the library, or the path of a .tablebook file.
    """


@tablebook.command("open")
@campaign_argument
def open_app(campaign: str) -> None:
    """Open a campaign in the app."""
    sys.exit(launch(library.find(campaign)))


@tablebook.command()
@campaign_argument
def board(campaign: str) -> None:
    """Show the public board, large and read-only, as play goes on."""
    sys.exit(launch(library.find(campaign), public=True))


@tablebook.command("sample")
@click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False))
def _sample(game: str) -> None:
    """Put a made-up campaign in the library, pictures and all, and print its name."""
    from campaign.imports import _samples

    say(library.card(library.from_lines(*_samples.sample(game))).name)


@tablebook.command("list")
@json_option
def list_campaigns(as_json: bool) -> None:
    """List the campaigns in the library."""
    cards = library.cards()
    if as_json:
        return say_json([card._asdict() | {"path": str(card.path), "archived": card.archived} for card in cards])
    for card in cards:
        filed = f" [{card.path.stem}]" if card.path.stem != card.name else ""
        archived = " (archived)" if card.archived else ""
        about = (
            card.problem
            or f"{card.game}, {card.last or ('undated' if card.sessions else 'not begun')}, {card.standing}"
        )
        say(f"{card.name}{filed}{archived}: {about}")
    if not cards:
        warn("The library is empty. Run `tablebook` to start a campaign.")


@tablebook.command()
@campaign_argument
@click.argument("script")
@json_option
@click.option("--loose", is_flag=True, help="Read the lines as the entry line does, in everyday words.")
def play(campaign: str, script: str, as_json: bool, loose: bool = False) -> None:
    """Record the lines of a text file (- for standard input), all or none."""
    from campaign.imports import scripts

    data = sys.stdin.buffer.read(limits.SCRIPT_BYTES + 1) if script == "-" else scripts.read(Path(script))
    played = scripts.play(campaign, data, "The script" if script == "-" else script, loose=loose)
    for notice in played.notices:
        warn(notice)
    if changes_the_past(played.receipts):
        from screens.cli._rewriting import warn_of_outdated

        with Campaign.open(played.path) as opened:
            warn_of_outdated(opened)
    if as_json:
        with Campaign.open(played.path) as opened:
            say_json(opened.public())
    elif played.receipts:
        say("\n".join(f"{each.facts.number:>4}  {each}" for each in played.receipts))


@tablebook.command()
@campaign_argument
@json_option
def show(campaign: str, as_json: bool) -> None:
    """Print the state now."""
    if as_json:
        return say_json(Campaign.public_of(library.find(campaign)))
    with Campaign.peek(library.find(campaign)) as opened:
        from campaign.formats import plain_text
        from campaign.pages import overview

        say(plain_text.page(overview.state_now(opened.reader())).rstrip())


@tablebook.command()
@campaign_argument
@click.argument("words", nargs=-1, required=True)
@json_option
def search(campaign: str, words: tuple[str, ...], as_json: bool) -> None:
    """Find the entries that hold every word. Secrets are included, and marked."""
    from campaign.read._rewritten_words import passages

    with Campaign.open(library.find(campaign)) as opened:
        reader, wanted = opened.reader(gm=True), " ".join(map(as_typed, words))
        found = reader.search(wanted)
        long = {hit.number for hit in found if is_long(hit.text)}
        hits = [
            {
                "entry": hit.number,
                "session": _session_keys.value(hit.session),
                "text": str(reader._told_in_full(hit)),
                "secret": hit.secret,
            }
            for hit in reversed(found)
        ]
        for each in reversed(list(passages(reader, wanted))):
            long.add(each.entry)
            hits.append({**each._asdict(), "text": f"In the recap: {each.text}", "secret": False})
    if as_json:
        return say_json(hits)
    for hit in hits:
        text = _near(str(hit["text"]), words) if hit["entry"] in long else hit["text"]
        where = "page" if hit["session"] == "" else f"session {hit['session']}"
        say(f"{hit['entry']:>5}  {where}  {'(secret) ' if hit['secret'] else ''}{text}")


def _near(text: str, words: tuple[str, ...]) -> str:
    """Of a long text, the part around the first match."""
    from campaign.read._search import highlights

    start = max(min(highlights(text, " ".join(words)), default=(0, 0))[0] - 80, 0)
    return ("… " if start else "") + text[start : start + 300].strip() + (" …" if start + 300 < len(text) else "")


for _command in (_write.write, _attach.attach, _preset.preset, *exports.COMMANDS, *backups.COMMANDS, *_phones.COMMANDS):
    tablebook.add_command(_command)
