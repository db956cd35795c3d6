"""Tables to start a test from."""

from tests.support.rules_only import Table

USUAL = "red bruno dutch gunsel"
PEOPLE = ("Ana", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus")


class Outfit(Table):
    def counts(self, name):
        """Whatever someone holds, without the zeros."""
        json = self.json
        holder = json["boss"] if json["boss"]["player"] == name else json["players"][name]
        return {field: count for field, count in holder.items() if isinstance(count, int) and count}

    @property
    def progress(self):
        return self.json["story"]["progress"]

    @property
    def gone(self):
        return [(each["player"], each["fate"]) for each in self.json["gone"]]


def seats(players=USUAL):
    return [f"seat {person} {player}" for person, player in zip(PEOPLE, players.split(), strict=False)]


def evening(*lines, players=USUAL):
    """A first session. With the usual four, Red is the boss with 2 wine, and Bruno has the turn."""
    return Outfit("syndicate", *seats(players), "session", *lines)


def lay(*lines, players=USUAL):
    """The same, with the first lay taken."""
    return evening("story", "lay", *lines, players=players)
