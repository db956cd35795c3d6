"""The released helpers that told single rolls still give sentences."""

from importlib import import_module

from rules.syndicate.events import Ran
from rules.war.state import Answer, Go
from tests.support.outputs import TABLES


def test_a_run_can_still_be_told_by_itself(played):
    reader = played(*TABLES["syndicate"], "story", "lay", "streets 2").reader()
    moment = reader.latest(1)[0]
    effort = import_module("rules.syndicate.efforts").efforts([moment])[moment.place]
    pen = import_module("rules.syndicate.pen").Pen(reader)
    import_module("rules.syndicate.runprose").tell_run(pen, moment.first(Ran), effort, whole=True)
    pen.pause()
    pen.close()
    assert [block.text for block in pen.blocks] == ["Bruno took it to the streets. It ended in trouble."]


def test_a_go_and_an_answer_can_still_be_told_by_themselves(played):
    reader = played(*TABLES["war"]).reader()
    roy = reader.state.troopers[0].who
    voice = import_module("rules.war.prose.voice").Voice([], reader)
    fighting, reckoning = (import_module(f"rules.war.prose.{name}") for name in ("fighting", "reckoning"))
    assert (
        fighting.remarkable(Go(roy, "valour", winner="foe"), "He ran.", "", voice) == "It went badly for Pike. He ran."
    )
    answer = Answer("lives", (), (), (roy,), (roy,))
    assert reckoning.answered(answer, {roy: "A mine."}, voice) == ["Roy Pike died: “A mine.”"]
    assert [voice.pick("a", "b") for _ in range(3)] == ["a", "b", "a"]


def test_a_pen_still_has_the_phrases_that_recaps_have_dropped(played):
    from rules.syndicate.pen import Pen
    from rules.syndicate.wordings import WORDINGS

    reader = played("game syndicate: Outfit", "seat Ana red").reader()
    pen, red = Pen(reader), reader.state.seats[0].character
    pen.say("job", red, lay="Move the barrels.")
    pen.say("pass", red)
    assert pen.sentences[0] == "Red had a job: Move the barrels."
    assert {"job", "lay paid", "pass"} <= WORDINGS.keys()
