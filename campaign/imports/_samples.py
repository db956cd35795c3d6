"""The sample campaigns, with their pictures and a rewritten recap."""

from importlib.resources import files

import sample_campaigns
from campaign.imports.scripts import numbered_lines
from campaign.write._pictures import Stored, line_for, prepare
from rules.parse._fence import fenced
from sample_campaigns._pictures import DRAWINGS


def sample(game: str) -> tuple[list[str], list[Stored]]:
    """Its lines and its pictures. They are attached before the last session, so that the Table opens on play."""
    lines = [line for _, line in numbered_lines(sample_campaigns.script(game))]
    drawings = DRAWINGS.get(game, [])
    pictures = [prepare(each.draw()) for each in drawings]
    last = max(at for at, line in enumerate(lines) if line.startswith("session "))
    # It names the first session's entries by number, so it must be made again if lines are added to that session.
    rewriting = files(sample_campaigns) / f"_{game}_recap.md"
    if rewriting.is_file():
        lines.insert(last, fenced("recap rewritten in 1", rewriting.read_text(encoding="utf-8")))
    lines[last:last] = (
        line_for(picture, to=each.to, caption=each.caption, session=each.session)
        for picture, each in zip(pictures, drawings, strict=True)
    )
    return lines, pictures
