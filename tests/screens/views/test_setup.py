"""Set-up reads answers as people give them."""

import pytest

from tests.screens.conftest import running

WAR = ("game war: Mud", "rule preset house")
SQUAD = (*WAR, "seat Dana", "seat Ann", "seat Ben", "war: 1917", "side: Canada", "front: Ypres", "unit: infantry")
OUTFIT = ("game syndicate: Cicero",)
CREW = ("game freeform: Drift",)


async def answered(campaign, step, *answers):
    """The lines that the answers record, the question that comes next, and any refusal."""
    before = len(campaign.reader(gm=True).latest(99))
    async with running(campaign) as gm:
        await gm.click(step)
        await gm.enter(*answers)
        lines = [each.line for each in campaign.reader(gm=True).latest(99)[before:]]
        return lines, gm.part("question"), gm.part("problem")


def table(campaign):
    state = campaign.state
    return {state.called(seat.person): seat.character and state.called(seat.character) for seat in state.seats}


@pytest.mark.parametrize(
    ("start", "answers", "seated"),
    [
        (WAR, ["Dana is the Foe", "Ann, Ben and Cleo"], {"Dana": 0, "Ann": 0, "Ben": 0, "Cleo": 0}),
        (WAR, ["Dana is the Foe, Ann and Ben are playing"], {"Dana": 0, "Ann": 0, "Ben": 0}),
        (WAR, ["Dana runs the game", "Ann plays Tom Reilly, 19"], {"Dana": 0, "Ann": "Tom Reilly"}),
        (WAR, ["Mary Ann", "Will", "will jones"], {"Mary Ann": 0, "Will": 0, "will jones": 0}),
        (WAR, ['"Al is Here"', "Kari As"], {"Al is Here": 0, "Kari As": 0}),
        (OUTFIT, ["Dana is the boss", "fin", "Ann plays Bruno"], {"Dana": "Fin", "Ann": "Bruno"}),
        (OUTFIT, ["Dana plays Fin, the boss", "Ann White", "joe"], {"Dana": "Fin", "Ann White": "Joe"}),
        (OUTFIT, ["Ann as Bruno, Ben and Cal plays Ice", "joe"], {"Ann": "Bruno", "Ben": "Joe", "Cal": "Ice"}),
        (OUTFIT, ["Ann", "Ann plays Dutch"], {"Ann": "Dutch"}),
        (CREW, ["Ann plays Mira, an elf thief, and Ben"], {"Ann": "Mira", "Ben": 0}),
    ],
)  # fmt: skip
async def test_seats_take_sentences_and_lists_and_a_name_stays_a_name(played, start, answers, seated):
    campaign = played(*start)
    await answered(campaign, "Seats", *answers)
    assert table(campaign) == seated


@pytest.mark.parametrize(
    ("start", "answer"),
    [(WAR, "I'm the Foe"), (CREW, "Dana is the GM"), (OUTFIT, "Ann plays Nobody"), (WAR, "Al plays Tom")],
)
async def test_a_sentence_that_seats_nobody_is_refused_and_never_a_name(played, start, answer):
    lines, _, problem = await answered(played(*start), "Seats", answer)
    assert not lines and "Type " in problem


@pytest.mark.parametrize(
    ("answer", "name", "background"),
    [
        ("Tom Reilly, 19, farm boy from Manitoba", "Tom Reilly", "19, farm boy from Manitoba"),
        ("Ann plays Tom Reilly - a farm boy", "Tom Reilly", "a farm boy"),
        ("His name is Tom Reilly (a farm boy)", "Tom Reilly", "a farm boy"),
        ("Tom Reilly is a farm boy", "Tom Reilly", "a farm boy"),
        ("Tom Reilly, Jr.", "Tom Reilly, Jr.", ""),
        ("Ben Hall", "Ben Hall", ""),
        ("Tom (Red) Reilly", "Tom (Red) Reilly", ""),
    ],
)
async def test_words_after_a_troopers_name_are_his_background(played, answer, name, background):
    campaign = played(*SQUAD)
    lines, question, _ = await answered(campaign, "Ann's Trooper", answer)
    assert table(campaign) == {"Dana": 0, "Ann": name, "Ben": 0} and "next of kin" in question
    assert lines[1:] == ([f'background "{name}": {background}'] if background else [])


async def test_a_trooper_named_out_of_turn_goes_to_his_own_player(played):
    campaign = played(*SQUAD)
    _, question, _ = await answered(campaign, "Ann's Trooper", "Ben plays Jack Moss")
    assert table(campaign) == {"Dana": 0, "Ann": 0, "Ben": "Jack Moss"} and question.startswith("Ann, ")


async def test_an_answer_may_repeat_the_question(played):
    campaign = played(*OUTFIT, "seat Ann bruno", "seat Dana fin")
    lines, _, _ = await answered(campaign, "Boss", "Dana is the boss", "The city is Chicago", "The city is dry.")
    assert lines == ["crown Fin", "city: Chicago", "newsflash: The city is dry."]


async def test_an_undo_asks_its_question_again(played):
    campaign = played(*SQUAD)
    async with running(campaign) as gm:
        await gm.click("Ann's Trooper")
        await gm.enter("Tim Riley")
        await gm.press("ctrl+z")
        await gm.enter("Tom Reilly")
        assert table(campaign) == {"Dana": 0, "Ann": "Tom Reilly", "Ben": 0}
        await gm.press("ctrl+z", "ctrl+z")
        assert "kind of unit" in gm.part("question") and not gm.app.screen.field.value


async def test_an_undo_takes_back_half_an_answer_first(played):
    campaign = played(*OUTFIT, "seat Dana fin")
    async with running(campaign) as gm:
        await gm.enter("Anm")
        await gm.press("ctrl+z")
        assert "Who sits next" in gm.part("question") and table(campaign) == {"Dana": "Fin"}


@pytest.mark.parametrize(
    ("start", "rows"),
    [
        (OUTFIT, ["Ugly face off A principal with more rap", "Can't beat the rap off A dead man's rap"]),
        (WAR, ["Who dies lowest Whether the lowest", "House: clearing on A new Mission clears"]),
    ],
)
async def test_each_option_has_a_title_its_value_and_what_it_does(played, start, rows):
    async with running(played(*start), (120, 40)) as gm:
        await gm.click("Options")
        gm.sees(*rows)
