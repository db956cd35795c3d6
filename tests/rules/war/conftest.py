import pytest

from tests.support.rules_only import Table

SEATS = ("seat Ana", "seat Ben", "seat Cleo", "seat Dev")
TROOPERS = ("trooper Ben: Roy Pike", "trooper Cleo: Sam Ash", "trooper Dev: Ira Bloom")


class WarTable(Table):
    def __init__(self, *lines):
        super().__init__("war", *lines)

    def of(self, name):
        return next(counts for full, counts in self.json["troopers"].items() if name in full)

    def both(self, field):
        return self.json["squad"][field], self.json["foe"][field]

    @property
    def gone(self):
        return [(each["trooper"].split()[0], each["fate"]) for each in self.json["gone"]]

    def hands(self, roy, sam, ira, foe):
        return self.play("endgame", f"hand roy {roy}", f"hand sam {sam}", f"hand ira {ira}", f"hand foe {foe}")


@pytest.fixture
def empty():
    return WarTable()


@pytest.fixture
def squad():
    return WarTable(*SEATS, *TROOPERS)


@pytest.fixture
def table(squad):
    return squad.play("mission")


@pytest.fixture
def book(squad):
    return squad.play("rule preset book", "mission")
