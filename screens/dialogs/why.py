"""Why a number is what it is."""

from collections.abc import Iterable, Iterator

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from campaign.campaign import Campaign
from campaign.read import count_history
from campaign.read.count_history import Reason
from rules.base.text import capital, key, stem
from rules.common._trackers import reading
from rules.common.counts import holder_names
from rules.model import _trackers
from rules.model.state import State
from rules.parse import names
from rules.parse.tokens import split
from screens.base.dialog import Dialog
from screens.draw import styled
from screens.widgets.canvas import Canvas
from screens.widgets.rows import Rows


class WhyDialog(Dialog):
    """For one count, for all of one holder's, or for the whole board."""

    DEFAULT_CLASSES = "large"
    heading = "Why?"
    BINDINGS = [Binding("enter", "jump", "See it in History")]

    def __init__(self, holder: str = "", field: str = "", until: int = 0) -> None:
        super().__init__()
        self.holder, self.field, self.until = holder, field, until
        self.rows: Rows[Reason] = Rows(self._row)

    @classmethod
    def about(cls, campaign: Campaign, typed: str) -> "WhyDialog":
        """From words such as "bruno rap"."""
        if stem(typed) == stem(_trackers.TOPIC):
            return cls(_trackers.TOPIC)
        if tracker := _tracker_in(campaign, typed):
            return cls(*tracker)
        holders, words = campaign.game.holders(campaign.state), [*typed.split(), "", ""]
        found = names.matches(words[0], holder_names(campaign.state, holders))
        if len(found) != 1:
            return cls()
        holder = holders[found[0].who]
        fields = [field for field in holder.fields if words[1] and field.startswith(key(words[1])[:4])]
        return cls(holder.key, fields[0] if len(fields) == 1 else "")

    def body(self) -> Iterable[Widget]:
        return self.rows, Canvas(self._detail, "detail")

    def on_mount(self) -> None:
        self.words = self.app.reader()
        game = self.words.game
        state = self.words.state_at(self.until) if self.until else self.words.state
        holders = {each.key: each for each in game.holders(state) if self.holder in ("", each.key)}
        items: list[Reason | str] = []
        for name in [] if _trackers.number_of(self.field) else holders or [self.holder]:
            holder = holders.get(name)  # none for someone who has left play: then his counts as they last stood
            for field in [self.field] if self.field else holder.fields if holder else game.nouns:
                held = holder.get(field) if holder else None
                wanted = held or self.field or not holder
                reasons = count_history.reasons(self.words, name, field, until=self.until) if wanted else []
                if self.field or held or (reasons and reasons[-1].now != "0"):
                    value = reasons[-1].now if held is None and reasons else held
                    who = styled.cut(self.words.name(int(name)), 30) if name.isdigit() else capital(name)
                    shown = " ".join(map(str, value)) if isinstance(value, list | tuple) else value or 0
                    heading = f"{who}: {field} {shown}"
                    items += [heading, *reasons] if reasons else [f"{heading}, and it has never moved"]
        items += self._trackers(state)
        is_a_tracker = self.holder == _trackers.TOPIC or _trackers.number_of(self.field)
        nothing = "No tracker to show. ^T unfolds the secret ones" if is_a_tracker else "Every count is at zero"
        self.rows.fill(items or [nothing], 0)

    def _trackers(self, state: State) -> Iterator[Reason | str]:
        held = _trackers.held_by(state, int(self.holder)) if self.holder.isdigit() else _trackers.tallies(state)
        wanted = self.field or self.holder == _trackers.TOPIC  # also where it has never moved
        for each in held:
            if self.holder in ("", _trackers.TOPIC, each.key) and self.field in ("", each.field):
                reasons = count_history.reasons(self.words, each.key, each.field, until=self.until)
                if reasons or wanted or not each.who:
                    heading = f"{styled.cut(each.label(self.words), 60)}: {each.shown}"
                    yield heading if reasons else f"{heading}, and it has never moved"
                    yield from reasons

    def on_moved(self) -> None:
        self.repaint()

    def on_chosen(self) -> None:
        self.action_jump()

    def action_jump(self) -> None:
        if reason := self.rows.current:
            self.then(lambda: self.app.show("entry", number=reason.moment.number))

    def _row(self, reason: Reason, width: int) -> Content:
        change = styled.line((reason.change, "strong"), ": " if reason.change else "", reason.cause)
        where = styled.session(reason.moment.session, self.words.state.session)
        end = styled.line((f" {self.words.game.mark(reason.rule)} ", "dim"), styled.right((reason.now, "heading"), 3))
        return styled.spread(styled.line(where, change), end, width)

    def _detail(self, width: int, height: int) -> list[Content]:
        reason = self.rows.current
        if not reason:
            return []
        rows = styled.wrap(self.words.told(reason.moment).story, width)[:2]
        if text := self.words.game.wording(reason.rule):
            rows += styled.wrap(styled.message(text, "aside"), width)
        return [styled.rule(f"Entry {reason.moment.number}", width, "dim"), *styled.clipped(rows, height - 1, width)]


def _tracker_in(campaign: Campaign, typed: str) -> tuple[str, str] | None:
    """The holder and the field, from words such as "heat" or "roy wounds"."""
    state = campaign.state
    if not (found := reading.phrase(state, split(typed).words)):
        return None
    held = [each.who for each in _trackers.tallies(state) if each.number == found.number and each.who]
    named = names.matches(found.holder, names.characters(state, held) or names.figures(state, held))
    return str(named[0].who) if len(named) == 1 else "", _trackers.field_of(found.number)
