"""What the players have sent, until the GM accepts or declines it. Accepting records one ordinary line, once."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from campaign._sharing import limits, offers, player_lines
from campaign._sharing.records import Attempt, PictureFile, Records, Submission
from campaign._sharing.storage import Storage
from campaign.campaign import Campaign, Receipt
from campaign.document.blocks import Picture
from campaign.errors import Trouble, explained
from campaign.read.reader import Reader
from campaign.store import log
from campaign.write._pictures import Stored
from rules.base.refusal import Refusal
from rules.base.text import clean
from rules.engine.decide import decide
from rules.parse.tokens import _cleaned

_NOT_ASKED_FOR = "The game no longer asks for this, so it may add to or replace one that is recorded."
_LOST_PICTURE = "That photograph's file is lost or damaged. Decline it, and ask for it again."


class Item(NamedTuple):
    """Its texts hold no control codes, but are still a player's: never read them as markup."""

    id: str
    sender: str
    label: str
    text: str  # as it would be recorded; for a picture, its caption
    words: str  # of its line, before the colon
    picture: Picture | None = None
    warning: str = ""  # to show before it is accepted
    problem: str = ""  # why the rules would refuse it as it is. It can still be accepted as a note.
    file: Path | None = None  # where the picture lies until then


class Inbox:
    def __init__(self, campaign: Campaign, storage: Storage) -> None:
        self._campaign, self._storage = campaign, storage

    def __len__(self) -> int:
        return len(self._waiting())

    def items(self) -> list[Item]:
        """Oldest first. Each is tried against the rules, so `len` is the one to call often."""
        waiting = self._waiting()
        players = self._campaign.reader() if waiting else None
        return [self._item(each, players) for each in waiting if players]

    def accept(self, item_id: str, text: str | None = None, *, as_note: bool = False) -> Receipt | None:
        """Records it, with the GM's `text` if there is one. None if it was dealt with already."""
        receipt = None
        self._campaign.refresh()
        try:
            with self._storage.changing() as records:
                self._settle(records)
                if sent := next((each for each in records.waiting if each.id == item_id), None):
                    receipt = self._record(records, sent, text, as_note)
                    self._settle(records)
        except Trouble:
            if not receipt:  # with one, the line is in the log, and the next look will find it there
                raise
        return receipt

    def decline(self, item_id: str, reason: str = "") -> bool:
        """The player sees the reason. False if it was dealt with already."""
        with self._storage.changing() as records:
            self._settle(records)
            if sent := next((each for each in records.waiting if each.id == item_id), None):
                sent.status, sent.reason = "declined", clean(reason).strip()[: limits.CAPTION]
        return bool(sent)

    def _record(self, records: Records, sent: Submission, text: str | None, as_note: bool) -> Receipt:
        campaign = self._campaign
        item = self._item(sent, campaign.reader(), as_note=as_note)
        line = self._line(item.words, item.text if text is None else text, sent)
        pictures = [self._stored(sent.picture)] if sent.picture else []
        edited = line != self._line(item.words, item.text, sent)
        sent.attempt = Attempt(campaign.head, _cleaned(line).strip(), "edited" if edited else "accepted")
        self._storage.save(records)
        return campaign.record_all([line], pictures=pictures)[0]

    def _waiting(self) -> list[Submission]:
        if any(each.attempt for each in self._storage.read().waiting):
            with suppress(Trouble), self._storage.changing() as records:  # it is tried again at the next look
                self._settle(records)
        return self._storage.read().waiting

    def _settle(self, records: Records) -> None:
        """Whether an attempt was recorded is for the log to say."""
        for sent in records.waiting:
            if attempt := sent.attempt:
                with explained(self._campaign.path):
                    since = log.rows(self._campaign.entries.db, attempt.after)
                    if any(row.kind == log.LINE and row.typed == attempt.line for row in since):
                        sent.status = attempt.verdict
                sent.attempt = None

    def _item(self, sent: Submission, players: Reader, *, as_note: bool = False) -> Item:
        campaign, seat = self._campaign, sent.person.seat_in(players.state)
        offer = next((each for each in offers.open_to(players, seat) if each.key == sent.offer), None) if seat else None
        words, label = (offer.words, offer.label) if offer else (sent.words, sent.label)
        if sent.picture:
            words = f"attach {sent.picture.digest} {'' if as_note else words}".strip()
        elif as_note:
            words = "note"
        text, problem = player_lines.with_known_links(sent.text, players), ""
        try:
            outcome = decide(campaign.game, campaign.state, self._line(words, text, sent), campaign.context())
            if not all(who <= len(players.state.figures) and players.knows(who) for who in outcome.links):
                text = player_lines.without_links(text)  # a known name may have a secret namesake
        except Refusal as refusal:
            text, problem = player_lines.without_links(text), clean(campaign.game.explain(refusal))
        sender, warning = clean(sent.person.name_in(players.state)), "" if offer else _NOT_ASKED_FOR
        file = self._storage.folder / sent.picture.name if sent.picture else None
        return Item(sent.id, sender, clean(label), text, words, self._picture(sent.picture), warning, problem, file)

    def _line(self, words: str, text: str, sent: Submission) -> str:
        return player_lines.line_for(words, " ".join(text.split()) if sent.picture else text)

    def _picture(self, file: PictureFile | None) -> Picture | None:
        if not file:
            return None
        return Picture("photograph", file.name, file.width, file.height, lambda: self._stored(file).data)

    def _stored(self, file: PictureFile) -> Stored:
        with suppress(Trouble):
            if (
                kept := Stored(file.digest, file.format, file.width, file.height, self._storage.picture(file))
            ).is_whole:
                return kept
        raise Trouble(_LOST_PICTURE)
