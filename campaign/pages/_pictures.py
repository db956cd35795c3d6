"""Where pictures stand on a page."""

from collections.abc import Sequence

from campaign.document.blocks import Block, Heading, section
from campaign.read.reader import Reader
from rules.common._pictures import TOPIC, attachment
from rules.model.moments import Moment
from rules.model.state import Id


def is_picture(moment: Moment) -> bool:
    return attachment(moment.events) is not None


def in_dossier(reader: Reader, who: Id, blocks: Sequence[Block]) -> list[Block]:
    """The latest picture heads the page, and the others end it. One that the players know goes before a secret one."""
    pictures = sorted(reader.pictures(who), key=lambda picture: not picture.secret)
    return [*pictures[-1:], *blocks, *section("More pictures", pictures[:-1])]


def in_recap(reader: Reader, first: int, last: int, blocks: Sequence[Block]) -> list[Block]:
    """A session's picture ends the part in which it was attached. A pinned one comes before every part."""
    placed = list(blocks)
    earliest = 0 if first == reader.state.on_paper + 1 else first  # the first session takes in the set-up
    wanted = reader.sessions_tagged(TOPIC).intersection(range(earliest, last + 1) if first >= 0 else [first])
    for moment in (moment for session in sorted(wanted) for moment in reader.session(session)):
        if not moment.omitted and (picture := reader.picture(moment)) and picture.kind == "photograph":
            later = (at for at, block in enumerate(placed) if _starts_after(block, moment))
            placed.insert(next(later, len(placed)), picture)
    return placed


def _starts_after(block: Block, moment: Moment) -> bool:
    return isinstance(block, Heading) and (moment.pinned or min(block.sources, default=0) > moment.number)
