"""`tablebook serve`, and the commands that answer the phones from a shell. They work beside the app too."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from campaign.campaign import Campaign
from campaign.manage import library
from rules.base.refusal import Refusal
from rules.base.text import key, listing
from rules.parse import names
from screens.cli.shared import as_typed, campaign_argument, json_option, say, say_json, warn

if TYPE_CHECKING:
    from campaign._sharing.gm import SeatedPhone, Sharing


@click.command()
@campaign_argument
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on. 0.0.0.0 is all.")
@click.option("--port", type=click.IntRange(0, 65535), help="By default the last one used. 0 is any that is free.")
def serve(campaign: str, host: str, port: int | None) -> None:
    """Share a campaign with the players' phones, without the app.

    The first line of output is the table's address. Only this computer can open it unless you give --host.
    It is unencrypted, so share only on a network that you trust.
    """
    from screens.cli._phones_console import Console

    if not host.strip("[] "):
        raise click.BadParameter("Give an address, or 0.0.0.0 for all of them.", param_hint="--host")
    Console(library.find(campaign)).serve(host.strip("[] "), port)


@click.command()
@campaign_argument
@click.option("--confirm", metavar="WHO", help="Give a seat to the phone that asks, by a name or by its number.")
@click.option("--withdraw", metavar="WHO", help="Take back a seat's key, or turn down a request.")
@click.option("--new-key", is_flag=True, help="Give the table a new address, which shuts everyone out.")
@json_option
def seats(campaign: str, confirm: str | None, withdraw: str | None, new_key: bool, as_json: bool) -> None:
    """List the players' phones, and confirm or withdraw their seats."""
    with Campaign.peek(library.find(campaign)) as opened:
        sharing = _sharing(opened)
        if confirm is not None:
            sharing.confirm(_phone(confirm, sharing.requests(), "is asking for a seat").id)
        if withdraw is not None:
            sharing.withdraw(_phone(withdraw, [*sharing.seated(), *sharing.requests()], "has or wants a seat").id)
        if new_key:
            sharing.new_key()
            warn("The table has a new address, which the app or `tablebook serve` shows.")
        rows = [(each, "confirmed") for each in sharing.seated()] + [(each, "waiting") for each in sharing.requests()]
    if as_json:
        return say_json([{"name": each.name, "number": each.code, "status": status} for each, status in rows])
    for each, status in rows:
        say(f"{each.code}  {each.name}: {status}")
    if not rows:
        warn("No phone has a seat, or is asking for one.")


@click.command()
@campaign_argument
@click.option("--accept", metavar="ID", help="Record one.")
@click.option("--edit", metavar="ID", help="Change one in $VISUAL or $EDITOR, and record it.")
@click.option("--as-note", is_flag=True, help="Record it as a note, whatever it was sent as.")
@click.option("--decline", metavar="ID", help="Turn one down.")
@click.option("--reason", default="", help="What its writer is told, with --decline.")
@json_option
def inbox(
    campaign: str, accept: str | None, edit: str | None, as_note: bool, decline: str | None, reason: str, as_json: bool
) -> None:
    """List what the players have sent, and accept, edit or decline it."""
    from screens.cli import _phones_inbox as items

    path, wanted = library.find(campaign), [each for each in (accept, edit, decline) if each is not None]
    if len(wanted) > 1:
        raise click.UsageError("Give only one of --accept, --edit and --decline.")
    with Campaign.peek(path) as opened:
        waiting = _sharing(opened).inbox.items()
    if wanted:
        item = items.find(wanted[0], waiting)
        if decline is not None:
            return say(items.decline(path, item, as_typed(reason)))
        return say(items.accept(path, item, edit=edit is not None, as_note=as_note))
    if as_json:
        return say_json(list(map(items.as_data, waiting)))
    if waiting:
        return say("\n\n".join(map(items.described, waiting)))
    warn("Nothing is waiting.")


@click.command()
@campaign_argument
@click.argument("text", nargs=-1)
@click.option("--picture", type=click.Path(path_type=Path), help="Show this picture's file.")
@click.option("--to", metavar="NAME", help="Pass the text privately to one seat.")
@click.option("--clear", is_flag=True, help="Stop showing the last one.")
def handout(campaign: str, text: tuple[str, ...], picture: Path | None, to: str | None, clear: bool) -> None:
    """Show every phone a text or a picture, or pass a note to one seat."""
    from campaign.write._pictures import prepare_file

    words = " ".join(map(as_typed, text))
    if to is not None and picture:
        raise click.UsageError("A private note is only text. Leave out --picture or --to.")
    if clear and (words or picture or to):
        raise click.UsageError("--clear takes nothing else.")
    with Campaign.peek(library.find(campaign)) as opened:
        sharing = _sharing(opened)
        if clear:
            sharing.stop_showing()
            say("The phones show no handout.")
        elif to is not None:
            person = names.find(as_typed(to), names.people(opened.state), "someone at the table")
            sharing.pass_note(person.who, words)
            say(f"Passed to {person.names[0]}.")
        else:
            sharing.show(words, prepare_file(picture) if picture else None)
            say("Shown to everyone.")


def _sharing(campaign: Campaign) -> "Sharing":
    from campaign._sharing.gm import Sharing

    return Sharing(campaign)


def _phone(wanted: str, among: Sequence["SeatedPhone"], doing: str) -> "SeatedPhone":
    wanted = as_typed(wanted)
    found = [each for each in among if wanted == str(each.code)]
    found = found or [each for each in among if key(wanted) == key(each.name)]
    if len(found) > 1:
        numbers = listing((str(each.code) for each in found), "or")
        raise Refusal(f"That could be several phones. Give the number on the right one's screen: {numbers}.")
    if not found:
        raise Refusal(f"No phone by the name or number {wanted} {doing}. `tablebook seats` lists them.")
    return found[0]


COMMANDS = (serve, seats, inbox, handout)
