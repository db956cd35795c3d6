from campaign.read.history import LEVELS, Outline
from tests.support.outputs import TABLES


def test_a_sessions_end_stands_under_the_session_and_not_under_an_open_scene(played):
    campaign = played(*TABLES["war"], "session", "!mission", "scene: Fog.", "end session")
    outline = Outline(campaign.reader(gm=True), LEVELS.index("everything"))
    outline.unfold((1,))
    scene, end = outline.lines()[-2:]
    assert [(row.depth, row.moment.line) for row in (scene, end)] == [(3, "scene: Fog."), (1, "end session")]
