import re
import subprocess
import sys

import pytest

from campaign.document.blocks import Chart, Series, Span, Timeline
from screens.draw import charts, page_text


def drawn(*series, first=1, width=60):
    return [row.plain for row in charts.chart(Chart("Title", "story", first, series), width)]


def readings(rows, marker):
    """Each of a marker's points, as the tick under it and the tick beside it."""
    axis = next(at for at, row in enumerate(rows) if "└" in row)
    ticks = dict(zip((at for at, char in enumerate(rows[axis]) if char == "┬"), rows[axis + 1].split(), strict=True))
    points = ((at, row) for row in rows[:axis] for at, char in enumerate(row) if char == marker)
    return {int(ticks[min(ticks, key=lambda tick: abs(tick - at))]): int(row.partition("┤")[0]) for at, row in points}


def test_each_value_stands_at_its_ticks_even_where_two_are_equal():
    rows = drawn(Series("Bulge", [0, 2, 4, 3]), Series("Rap", [0, 2, None, 1]), first=7)
    assert readings(rows, "●") == {7: 0, 8: 2, 9: 4, 10: 3}
    assert readings(rows, "▲") == {7: 0, 8: 2, 10: 1}
    assert rows[-1].split() == ["●", "Bulge", "3", "▲", "Rap", "1"]


@pytest.mark.parametrize("values", [[0], [1, 1], [0, 7], [-3, 9], [13, 999], list(range(60)), [None, 5]])
@pytest.mark.parametrize("width", [30, 76, 150])
def test_ticks_are_whole_and_take_in_every_value(values, width):
    rows = drawn(Series("Wine", values), width=width)
    scale = [int(row.partition("┤")[0].replace("−", "-")) for row in rows if "┤" in row]
    held = [value for value in values if value is not None]
    assert scale[-1] <= min(held) and max(held) <= scale[0]
    assert re.fullmatch(r"[\d ]*\d[\d ]*", rows[-3]) and max(map(len, rows)) <= width


def test_a_series_that_would_flatten_the_rest_has_its_own_scale():
    rows = drawn(Series("Bulge", [1, 3]), Series("Wine", [10, 40]))
    assert readings(rows, "●") == {1: 1, 2: 3}
    assert re.search(r"▲ *├40", rows[1]) and "Wine 40 (right scale)" in rows[-1]


def test_a_series_to_compare_with_shares_the_scale():
    rows = drawn(Series("Bulge", [4, 8]), Series("Wine", [8, 32], "aside"))
    assert (readings(rows[:-1], "○"), "right scale" in rows[-1]) == ({1: 8, 2: 32}, False)


def test_three_series_differ_by_marker_and_by_colour_and_names_stay_text():
    series = [Series(f"[b]李\x1b[31m{n}", [n]) for n in range(3)]
    rows = charts.chart(Chart("[/", "Mission", 1, series), 200)
    legend = rows[-1]
    assert len(set(re.findall(r"(\S) \[b\]李", legend.plain))) == 3
    assert len({span.style for span in legend.spans if span.style.startswith("hue.")}) == 3
    assert not any("\x1b" in row.plain for row in rows)


def test_many_series_have_a_row_each_so_that_none_hides_another():
    late = [Series(name, [None, 2, 2]) for name in ("Sam", "Walt", "[/Ira")]
    _, ticks, roy, *others = drawn(*late, Series("Roy", [0, 3, None]), first=4)
    assert ticks.split() == ["story", "4", "5", "6"] and roy.split() == ["Roy", "0", "3", "■■■"]
    assert [row.split() for row in others] == [[each.label, "2", "■■", "2", "■■"] for each in late]
    assert roy.index("3") == others[0].index("2") == ticks.index("5")


@pytest.mark.parametrize("points", [1, 9, 30, 60, 200])
@pytest.mark.parametrize("width", [30, 76, 150])
def test_rows_of_any_length_fit_and_end_with_their_last_value(points, width):
    rows = drawn(
        *(Series("A long name " * n, [*[-1, 7][: points - 1], *[5] * (points - 3), 12]) for n in range(8)), width=width
    )
    assert max(map(len, rows)) <= width and all(row.strip(" ■").endswith("12") for row in rows[2:])


def test_a_series_takes_the_colour_of_what_it_means():
    series = [Series("Home", [1], "good"), Series("Dead", [2], "bad"), Series("Wine", [3], "aside")]
    legend = charts.chart(Chart("Losses", "Mission", 1, series), 70)[-1]
    marks = [span.style for span in legend.spans if legend.plain[span.start : span.end] in ("●", "▲", "○")]
    assert marks == ["hue.green", "hue.red", "dim"]


def test_a_timeline_has_a_bar_as_long_as_each_span():
    spans = [Span("Roy", 1, 1, "died"), Span("Sam", 1, 4, "serving"), Span("Walt", 3, 4, "home")]
    _, roy, sam, walt, _, ticks, _ = (row.plain for row in charts.timeline(Timeline("Who", "Mission", spans), 70))
    under = [[n for n in "1234" if row[ticks.index(n)] == "■"] for row in (roy, sam, walt)]
    assert under == [["1"], ["1", "2", "3", "4"], ["3", "4"]]
    assert (roy.split()[0], roy.split()[-1]) == ("Roy", "died")


@pytest.mark.parametrize(("width", "titles"), [(76, ["One"]), (156, ["One", "Two"])])
def test_charts_stand_side_by_side_where_there_is_room(width, titles):
    shown = [Chart(title, "story", 1, [Series("Rap", [1, 2])]) for title in ("One", "Two")]
    assert page_text.blocks(shown, width)[0].plain.split() == titles


def test_the_plotting_library_is_not_imported_until_a_chart_is_drawn():
    code = "import sys, screens.draw.page_text; sys.exit('plotext' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
