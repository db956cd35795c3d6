"""The dice of a story that the table gave no words, folded into a sentence or two."""

from collections.abc import Mapping, Sequence

from campaign.prose._writer import numbers
from campaign.prose.syndicate.paragraphs import ParagraphWriter
from campaign.prose.syndicate.phrases import _ANGLES
from campaign.prose.syndicate.runs_folded import Effort
from rules.base.text import listing, spelled
from rules.model.moments import Moment
from rules.model.state import Id
from rules.syndicate.events import Appeared, Changed, Ran, names_of

_NAMED = 3  # angles, beyond which they are only counted


class Routine:
    def __init__(self, moments: Sequence[Moment], efforts: Mapping[int, Effort]) -> None:
        self.failed: dict[str, bool] = {}  # by angle
        self.sides: dict[bool, dict[Id, None]] = {True: {}, False: {}}  # who helped, and who hindered
        self.moments: list[Moment] = []
        worded = any(_has_words(moment, Ran) for moment in moments)
        for moment in (each for each in moments if each.place in efforts):
            effort = efforts[moment.place]
            bare = not any(_has_words(each, Ran) or _has_words(each, Appeared) for each in effort.moments)
            # Beside runs that the table described, a bare one is news only if it failed.
            if (ran := moment.first(Ran)) and bare and (effort.failed or not worded):
                self.failed[ran.angle] = effort.failed
            elif (cameo := moment.first(Appeared)) and bare and effort.progress:
                self.sides[cameo.helps][cameo.who] = None
            elif (meddle := moment.first(Changed)) and _mattered(meddle) and not _has_words(moment, Changed):
                self.sides[meddle.how == "for"][meddle.who] = None
            else:
                continue
            self.moments.append(moment)

    def tell(self, pen: ParagraphWriter, principal: Id) -> None:
        if self.failed:
            pen.add(pen.word("run", principal, did=self._runs()), *numbers(self.moments))
            pen.subject = principal
        for helps, key in ((True, "helpers"), (False, "hinderers")):
            if whom := tuple(self.sides[helps]):
                pen.add(pen.word(key, principal, list=names_of(pen.words, whom)), *numbers(self.moments))
        if any(self.sides.values()):
            pen.subject = 0

    def _runs(self) -> str:
        good = [_ANGLES[angle][0] for angle, failed in self.failed.items() if not failed]
        bad = [_ANGLES[angle][1] for angle, failed in self.failed.items() if failed]
        if len(self.failed) > _NAMED:
            tried = f"tried {spelled(len(self.failed), 'angle')}"
            where = "on all of them" if not good else listing(bad) if len(bad) < _NAMED else f"on {spelled(len(bad))}"
            return f"{tried}, and ran into trouble {where}" if bad else tried
        return ", but ".join(filter(None, (listing(good), f"ran into trouble {listing(bad)}" if bad else "")))


def _has_words(moment: Moment, kind: type) -> bool:
    return bool(moment.text and not moment.secret and moment.first(kind))


def _mattered(meddle: Changed) -> bool:
    return meddle.how in ("for", "against") and meddle.was != meddle.now
