"""Putting counts and options right by hand."""

from typing import Any

from rules.base.refusal import Choice, Refusal, Want
from rules.base.text import key, stem
from rules.common._trackers import reading
from rules.engine.game import Holder
from rules.engine.moves import Moves, Option
from rules.engine.turn import Turn
from rules.model.events import Event, Words
from rules.parse import names
from rules.parse.names import Candidate

move = Moves("Counts and options")
_SWITCH = {"yes": "on", "true": "on", "no": "off", "false": "off"}


class SetByHand(Event, frozen=True):
    says = "Set by hand."
    topic = "corrections"
    quotes = True


class Ruled(Event, frozen=True):
    key: str
    value: str
    topic = "table"

    def say(self, words: Words) -> str:
        if self.key == "preset":
            return f"From here on, the table plays by {'our house rules' if self.value == 'house' else 'the book'}."
        return f"From here on, the {self.key} option is {'' if self.value in ('on', 'off') else 'set to '}{self.value}."


@move("set WHO FIELD N[: why]", "Corrects a count by hand. `+N` and `-N` adjust it.")
def set_count(turn: Turn[Any]) -> None:
    if turn.state.trackers:
        turn.args.offer(reading.want(turn, 0))
    holder = read_holder(turn)
    if turn.state.trackers and holder.who:
        turn.args.offer(reading.want(turn, holder.who))
    field = turn.args.keyword("one of its counts", holder.fields)
    turn.emit(SetByHand())
    turn.game.set_count(turn, holder, field)
    turn.maybe_text("the reason")


def read_holder(turn: Turn[Any]) -> Holder:
    holders = turn.game.holders(turn.state)
    among = holder_names(turn.state, holders)
    # A character may be called Story or Foe. Then the count that follows tells them apart.
    namesakes = names.matches(turn.args.peek(), among)
    if len(namesakes) > 1 and len(turn.args.words) > 1:
        field = stem(turn.args.words[1].raw)
        among = [each for each in namesakes if field in map(stem, holders[each.who].fields)] or among
    return holders[turn.args.name("someone or something with counts", among)]


def holder_names(state: Any, holders: list[Holder]) -> list[Candidate]:
    """Each holder as a candidate, whose `who` is its place in the list."""
    playing = {each.who: each.names for each in names.characters(state)}
    return [Candidate(at, playing.get(holder.who, (holder.of,))) for at, holder in enumerate(holders)]


@move("rule KEY VALUE", "Changes an option from here on. The past stays as played.", aliases=("option",))
def rule(turn: Turn[Any]) -> None:
    args, options = turn.args, turn.game.option_by_key
    for length in range(min(len(args.words), 4), 1, -1):  # a key typed with spaces for its hyphens
        joined = "-".join(word.raw for word in args.words[:length])
        if any(key(joined) == key(option) for option in options):
            args.words[:length] = [args.words[0]._replace(raw=joined)]
            break
    option = options[args.keyword("an option", {option.key: option.help for option in options.values()})]
    value = _value(turn, option)
    turn.state.options[option.key] = value
    turn.emit(Ruled(option.key, value))
    turn.game.option_changes(turn, option.key)


def _value(turn: Turn[Any], option: Option) -> str:
    args = turn.args
    if option.numbers is None:
        if "on" in option.values and key(args.peek()) in _SWITCH:
            args.words[0] = args.words[0]._replace(raw=_SWITCH[key(args.peek())])
        return args.keyword(f"a setting of {option.key}", option.values)
    low, high, most = option.numbers
    args.need(Want(f"a number for {option.key}", lambda: [Choice(value) for value in option.values], "number"))
    numbers = [args.number(option.key, low, high)]
    while args.more():
        numbers.append(args.number(option.key, low, high))
    if len(numbers) > most:
        raise Refusal(f"{option.key} takes at most {most} of them. Its default is {option.default}.")
    return " ".join(map(str, sorted(numbers)))
