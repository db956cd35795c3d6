"""Attaching a picture. The line names it by the digest of its bytes, which the campaign's file keeps."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rules.base.refusal import Refusal
from rules.base.spans import fill
from rules.common import _naming, notes
from rules.engine.moves import Moves
from rules.engine.turn import Turn
from rules.model.events import NOTABLE, Event, Words
from rules.model.state import CHARACTER, PERSON, WORLD, Id

DIGITS = 24  # of a digest, in hex
TOPIC = "pictures"
HOW = "To attach a picture, drop its file on this window, type `attach` alone to pick one, or run `tablebook attach`."

move = Moves("Notes", aside=True, shortest=len("attach"), _yields=True)


class Attached(Event, frozen=True):
    picture: str
    who: Id = 0  # whom or what it shows; 0 for a picture of the session
    weight = NOTABLE
    topic = TOPIC
    quotes = True

    def say(self, words: Words) -> str:
        return fill("A picture of {}.", words.name(self.who)) if self.who else "A picture."

    def tags(self) -> Iterator[str]:
        yield self.topic
        if self.who:
            yield from (f"@{self.who}", tag_of(self.who))


def tag_of(who: Id) -> str:
    return f"picture:{who}"


def attachment(events: Sequence[Event]) -> Attached | None:
    return next((event for event in events if isinstance(event, Attached)), None)


@move(
    "attach PICTURE [secret] [in SESSION|to NAME][: caption]",
    "Adds a picture to a session, or to anyone or anything. Dropping its file on the window writes this line.",
)
def attach(turn: Turn[Any]) -> None:
    args, who = turn.args, 0
    if not re.fullmatch(f"[0-9a-f]{{{DIGITS}}}", args.peek()):
        raise Refusal(HOW)
    digest = args.take()
    turn.secret = bool(args.maybe(["secret"], whole=True))
    if args.maybe(["to"], whole=True):
        everyone = turn.state.everyone(PERSON, CHARACTER, *WORLD)
        who = _naming.read_figure(turn, "anyone or anything named so far", everyone, len(args.words))
    else:
        notes._filed(turn)
    turn.maybe_text("a caption")
    turn.emit(Attached(digest, who))
