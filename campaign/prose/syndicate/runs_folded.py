"""The final result of each run and cameo of a story, after every meddle, stick and reroll."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.model.events import Counted
from rules.model.moments import Moment
from rules.syndicate.events import Appeared, Changed, FacedOff, Ran


@dataclass
class Effort:
    """One run or cameo, however many lines it took."""

    moments: list[Moment] = field(default_factory=list)
    progress: int = 0
    rolled: bool = False
    failed: bool = False
    specialty: bool = False
    daring: bool = False
    changed: bool = False
    face_off: Moment | None = None  # called in place of the fallout, and not headed off by a meddle
    fallout: list[Counted] = field(default_factory=list)

    @property
    def counts(self) -> list[Counted]:
        return [count for moment in self.moments for count in moment.each(Counted)]


def efforts(moments: Sequence[Moment]) -> dict[int, Effort]:
    """The effort that each line of dice belongs to, by the line's place."""
    found: dict[int, Effort] = {}
    cameos: dict[int, Effort] = {}
    run, angle = Effort(), ""
    for moment in moments:
        if ran := moment.first(Ran):
            if ran.angle != angle or run.failed:
                run, angle = Effort(), ran.angle
            effort = run
            run.rolled |= bool(ran.faces) or ran.given is not None
            run.specialty |= ran.specialty
            run.daring |= ran.daring
            run.failed = ran.failed
        elif changed := moment.first(Changed):
            effort, run.changed = run, True
            if "fails" in (changed.was, changed.now):
                run.failed = changed.now == "fails"
            if not run.failed:
                run.face_off, run.fallout = None, []
        elif moment.first(FacedOff):
            effort, run.face_off, run.fallout = run, moment, []
        elif cameo := moment.first(Appeared):
            if cameo.who not in cameos or cameos[cameo.who].failed:
                cameos[cameo.who] = Effort()
            effort = cameos[cameo.who]
            effort.rolled |= bool(cameo.faces)
            effort.failed = any(face < 5 for face in cameo.faces)
        else:
            continue
        counts = moment.each(Counted)
        effort.moments.append(moment)
        effort.progress += sum(count.by for count in counts if count.field == "progress")
        effort.fallout = [count for count in counts if count.cause.startswith("fallout from")] or effort.fallout
        found[moment.place] = effort
    return found
