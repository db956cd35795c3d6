"""Lines of styled text, and the canvas that shows them."""

import subprocess
import sys
from pathlib import Path

from textual.app import App

from campaign.document.blocks import Para
from rules.base.spans import named
from screens.draw import colours, page_text, styled
from screens.widgets.canvas import Canvas


def test_users_text_is_never_markup_or_a_control_code():
    made = styled.line("[/ [@click=app.quit]x\x1b", ("[b]", "dim"))
    assert made.plain == "[/ [@click=app.quit]x[b]"
    assert [span.style for span in made.spans] == ["dim"]


def test_a_name_is_clicked_by_its_columns_after_wide_characters():
    made = styled.prose("東京 " + named(7, "Ice") + ".")
    assert [column for column in range(12) if styled.action_at(made, column) == "dossier 7"] == [5, 6, 7]


def test_backticks_set_text_apart_only_in_the_app_s_own_wording():
    blocks = [Para("Type `undo` now")]
    assert page_text.blocks(blocks, 40)[0].plain == "Type `undo` now"
    (ours,) = page_text.blocks(page_text.ours(blocks), 40)
    assert (ours.plain, list(ours.spans)) == ("Type undo now", [(5, 9, "typed")])


def test_wrapped_lines_are_indented_under_their_lead_in():
    assert [row.plain for row in styled.wrap("one two three ", 9, "• ")] == ["• one two", "  three"]


async def test_a_canvas_repaints_a_row_whose_style_alone_has_changed():
    styles, app = [""], App()
    canvas = Canvas(lambda width, height: [styled.line(("3", styles[-1]))])
    app.register_theme(colours.theme(colours.LIBRARY, dark=True))
    app.theme = "library-dark"
    async with app.run_test() as pilot:
        await app.mount(canvas)
        await pilot.pause()
        assert not app.screen.get_style_at(0, 0).bold
        styles.append("strong")
        canvas.redraw()
        await pilot.pause()
        assert app.screen.get_style_at(0, 0).bold


def test_a_script_can_still_use_the_released_text():
    script = """
from screens import ink
made = ink.line("a ", ("bc", "dim")).styled("hit", 3)
assert made.pieces == (("a ", ()), ("b", ("dim",)), ("c", ("dim", "hit")))
assert (made.cell_len, made.part(2).plain, made.cropped(2).plain) == (4, "bc", "a…")
from screens.text import Text
assert isinstance(made, Text) and ink.fit(Text((("x", ("dim",)),), 1), 2).plain == "x "
"""
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", script], capture_output=True, cwd=Path(__file__).parents[3]
    )
    assert (done.returncode, done.stderr) == (0, b"")
