"""Attaching a picture from the shell."""

from pathlib import Path

import click

from campaign.campaign import Campaign
from campaign.disk.paths import _expanded
from campaign.manage import library
from campaign.write import _pictures
from screens.cli.shared import as_typed, campaign_argument, say, warn


@click.command()
@campaign_argument
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@click.option("--to", metavar="NAME", default="", help="Whom or what it shows. Without it, it is a session's.")
@click.option("--session", type=click.IntRange(1), help="The session that it belongs to. The latest by default.")
@click.option("--caption", metavar="TEXT", default="", help="Words to go under it.")
@click.option("--secret", is_flag=True, help="Keep it from the players.")
def attach(campaign: str, file: Path, to: str, session: int | None, caption: str, secret: bool) -> None:
    """Add a picture: a portrait, a map, or a photograph of the table."""
    if to and session:
        raise click.UsageError("A picture belongs to a name or to a session. Give --to or --session, not both.")
    path, picture = library.find(campaign), _pictures.prepare_file(_expanded(file))
    line = _pictures.line_for(picture, to=as_typed(to), caption=as_typed(caption), secret=secret, session=session or 0)
    with Campaign.open(path) as opened:
        opened.recorder.unfolded = True  # the shell is the GM's own
        unveiled = opened._rehearse([line], pictures=[picture])[1]
        receipt = opened.record_all([line], pictures=[picture])[0]
        say(f"{receipt.facts.number:>4}  {receipt}")
        unseen = not secret and not opened.reader().moment(receipt.facts.number)
    for notice in filter(None, (unveiled, _pictures.UNHEARD if unseen else "", *opened.notices)):
        warn(notice)
