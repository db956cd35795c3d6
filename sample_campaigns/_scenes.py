"""The samples' maps and views."""

from math import cos, sin, tau
from random import Random

from sample_campaigns._sheet import Point, Sheet, points, smooth

_PAPER, _INK, _WATER, _RED = "#efe3c6", "#43362a", "#a4bfc0", "#9b2d24"


def river_map() -> bytes:
    sheet = Sheet(1050, 700, "#f4ead2", "#d9c69c")
    for left in range(-2, 100, 7):
        for top in range(-1, 36, 5):
            sheet.box(left, top, 5.8, 3.8, "#a98f6450")
    north, south = smooth(points("0,39 20,37 42,27 70,25 100,15")), smooth(points("100,45 76,51 52,57 26,58 0,64"))
    sheet.fill([*south, (0, 70), (100, 70)], "#c9c79c")
    sheet.fill(north + south, _WATER)
    for bank, out in ((north, 1), (south, -1)):
        sheet.line(bank, _INK, 0.25)
        for ripple in (0.8, 1.8, 3.1):
            sheet.line([(x, y + out * ripple) for x, y in bank], "#5c818360", 0.12)
    island = "48,43 53,38 66,35 74,36 70,41 58,45 50,45.5 48,43"
    sheet.shape(island, "#c9c79c")
    sheet.line(smooth(points(island)), _INK)
    for x, y in points("53,42 55.5,40.4 58,42 61,39 63.5,40.5 66,38 69,38"):
        sheet.disc(x, y, 0.85, "#667a4c")
    sheet.line(points("32.4,0 32.4,35.5"), _INK, 0.6)
    _track(sheet, "81.5,50.5 80,44 72,40")
    _track(sheet, "48,42 40,41 33,36")
    for x, y, name in ((32.4, 20.5, "Blue Heron"), (74, 21, "Border Patrol"), (82, 52, "The distillery")):
        sheet.disc(x, y, 0.9, _RED)
        sheet.label(x + (7.5 if x < 50 else 0), y + (0 if x < 50 else 3 if y > 50 else -3), name, _INK, 2.3, _PAPER)
    sheet.label(24, 9, "FERRY STREET", _INK, 2, _PAPER)
    sheet.label(62, 48, "Peach Island", _INK, 2.5)
    sheet.label(20, 49, "T H E   R I V E R", "#3f6466", 2.6)
    _finish(sheet)
    return sheet.file()


def marsh_map() -> bytes:
    sheet, scatter = Sheet(1050, 700, "#eee8cd", "#cfc9a0"), Random(1)
    for x, y in ((scatter.uniform(3, 97), scatter.uniform(3, 64)) for _ in range(230)):
        for lean in (-0.6, 0, 0.6):
            sheet.line([(x + lean / 2, y), (x + lean, y - 0.9)], "#66794f90", 0.12)
        sheet.line([(x - 1, y + 0.2), (x + 1, y + 0.2)], "#66794f90", 0.12)
    for pool in ("8,22 14,15 27,17 25,24 15,28 8,22", "60,55 68,48 80,50 78,58 66,61 60,55"):
        sheet.shape(pool, _WATER)
    sheet.line(smooth(points("36,-2 40,14 35,27 44,40 42,54 50,70")), _WATER, 3.2)
    for ring in (9, 7, 5, 3):
        hill = [(63 + x * ring, 15 + y * ring) for x, y in points("0,.8 -1.3,.6 -1,-.7 .5,-.9 1.4,-.1 .9,.8 0,.8")]
        sheet.fill(smooth(hill), "#d9c394c0")
        sheet.line(smooth(hill), "#8a6c42", 0.13)
    road = smooth(points("0,56 16,51 29,42 42,39 58,35 76,32 88,22 100,19"))
    sheet.line(road, _INK, 1.3)
    sheet.line(road, "#faf4e2", 0.8)
    _track(sheet, "61,33 59,27 63,21")
    for x, y, name in ((20, 48.2, "The culvert"), (39, 39.8, "Ansa"), (63, 15, "Saint Orla"), (87, 23.4, "Toll house")):
        sheet.box(x - 0.9, y - 0.9, 1.8, 1.8, _RED)
        sheet.label(x - 2, y - 3.4, name, _INK, 2.4, _PAPER)
    sheet.label(64, 39.5, "T H E   S A L T   R O A D", _INK, 2.2, _PAPER)
    _finish(sheet)
    return sheet.file()


def floor_plan() -> bytes:
    sheet, chalk = Sheet(1050, 700, "#2f4f82", "#1d335a"), "#e8eefa"
    for wall in ("10,10 90,10 90,56 10,56 10,10", "34,10 34,26", "34,33 34,56", "10,38 22,38", "68,10 68,40 80,40"):
        sheet.line(points(wall), chalk, 0.6)
    for step in range(41, 56, 2):
        sheet.line([(10, step), (22, step)], chalk, 0.15)
    for cage in range(40):
        colour = "#e8c468" if cage in range(1, 28, 3) else "#e8eefa70"  # nine hold parrots
        sheet.box(38.5 + cage % 8 * 3.3, 14 + cage // 8 * 3.3, 2, 2, colour)
    sheet.line(smooth(points("16,50 27,46 27,30 36,29 42,35 52,32")), "#f08a7e", 0.4)
    for x, y, name in (
        (22, 18, "Watchmen"),
        (51, 38, "The cages"),
        (79, 24, "Lost hats"),
        (62, 49, "Unclaimed pianos"),
    ):
        sheet.label(x, y, name, chalk, 2.4)
    sheet.label(50, 61, "C U S T O M S   H O U S E ,   S I X T H   F L O O R", chalk, 2.2)
    sheet.frame(chalk, 2)
    return sheet.file()


def rooftops() -> bytes:
    sheet, scatter, dark = Sheet(1050, 560, "#141632", "#6f6a94", glow=False), Random(4), "#12131f"
    for x, y, size, colour in ((18, 13, 8, "#f0c868"), (42, 8, 5, "#f2a3c7"), (84, 12, 7, "#93d9cb")):
        for ray in range(28):
            across, down = cos(ray * tau / 28) * size, sin(ray * tau / 28) * size
            sheet.line([(x + across * 0.3, y + down * 0.3), (x + across, y + down)], colour + "a0", 0.12)
            sheet.disc(x + across, y + down, 0.22, colour)
    for left in range(-4, 100, 9):
        eaves = scatter.uniform(36, 42)
        sheet.fill([(left, 60), (left, eaves), (left + 4.5, eaves - 4), (left + 9, eaves), (left + 9, 60)], "#2b2c4a")
        sheet.box(left + 3.8, eaves + 1, 1.2, 1.6, "#e8c170")
    sheet.fill(points("44,60 44,38 51,30 73,30 80,38 80,60"), dark)
    sheet.box(53, 25, 2.6, 6, dark)
    sheet.shape("68,30.5 69,25 70,23.6 71,25 72.4,30.5 68,30.5", dark)
    sheet.disc(70, 23, 0.95, dark)
    sheet.box(0, 47, 100, 8, "#c8c8dc50")
    return sheet.file()


def crossing() -> bytes:
    sheet, scatter = Sheet(1050, 560, "#101a2e", "#7d93a8", glow=False), Random(2)
    for _ in range(70):
        sheet.disc(scatter.uniform(0, 100), scatter.uniform(0, 24), scatter.uniform(0.05, 0.14), "#f3ecd6")
    _moon(sheet, 78, 11, 4, "#f3ecd6")
    for left in range(0, 100, 3):
        height = scatter.uniform(1, 4) + scatter.uniform(0, 11) * (left < 42)
        sheet.box(left, 34 - height, 3, height, "#18202f")
        for floor in range(1, int(height)):
            if scatter.random() < 0.4:
                sheet.box(left + scatter.choice((0.6, 1.8)), 34 - floor, 0.4, 0.45, "#e8c170")
    sheet.box(0, 34, 100, 20, "#c6d4dc90")
    for crack in ("8,53 17,47 15,44 27,40", "17,47 30,46 38,49", "100,43 88,45 81,50 70,51", "88,45 84,40"):
        sheet.line(points(crack), "#55697c", 0.13)
    sheet.fill(points("48,42 16,39 16,47"), "#f7dc9250")
    sheet.fill(points("48,44 48,41 52,40.6 52.6,37.6 56.5,37.6 56.5,36 68,36 68,44"), "#14171d")
    sheet.box(53.4, 38.4, 2.2, 2, "#c9b27a")
    for x in (51, 64.5):
        sheet.disc(x, 44.4, 1.7, "#14171d")
        sheet.disc(x, 44.4, 0.6, "#7d93a8")
    return sheet.file()


def column() -> bytes:
    sheet, scatter = Sheet(1050, 560, "#56626b", "#ffd9a0", glow=False), Random(3)
    _moon(sheet, 68, 27, 6, "#fff1cf")
    sheet.shape("0,35 0,33 10,32 20,26 30,31 50,34 100,33 100,35", "#6d6f66")
    sheet.fill(points("18,28.5 18,25.5 21,25.5 21,23.5 21.7,21.5 22.4,23.5 22.4,28.5"), "#6d6f66")
    sheet.box(0, 38, 100, 16, "#77847f90")
    sheet.box(0, 34.5, 100, 4, "#26251f")
    for x in (34, 41, 46.5, 55, 63, 69, 79):
        for way, colour in ((-1, "#26251f"), (1, "#26251f50")):  # each man, and his reflection
            feet = 36.5 + 2 * way
            body = points("-1.3,0 -.3,2.7 -.6,3.2 -1.5,3.3 -1.4,5 0,5.4 .8,5 .6,2.8 1.4,0 .7,0 .1,1.9 -.6,0")
            sheet.fill([(x + dx, feet + way * dy) for dx, dy in body], colour)
            sheet.disc(x + 0.3, feet + way * 5.9, 0.65, colour)
            sheet.line([(x - 0.7, feet + way * 5.9), (x + 1.3, feet + way * 5.9)], colour)
            sheet.line([(x, feet + way * 4), (x - 1.2, feet + way * 7.4)], colour)
    for x in (scatter.triangular(-22, 22) % 100 for _ in range(90)):
        lean, height = scatter.uniform(-2, 2), scatter.uniform(4, 12)
        sheet.line(smooth([(x, 54), (x, 54 - height / 2), (x + lean, 54 - height)]), "#26251f", 0.16)
    return sheet.file()


def _moon(sheet: Sheet, x: float, y: float, radius: float, colour: str) -> None:
    for halo in (2.6, 1.9, 1.4):
        sheet.disc(x, y, radius * halo, f"{colour}16")
    sheet.disc(x, y, radius, colour)


def _track(sheet: Sheet, course: str) -> None:
    dots: list[Point] = []
    for x, y in smooth(points(course)):
        if not dots or abs(x - dots[-1][0]) + abs(y - dots[-1][1]) > 1.2:
            dots.append((x, y))
            sheet.disc(x, y, 0.25, _RED)


def _finish(sheet: Sheet) -> None:
    """A north arrow, and a border."""
    sheet.fill(points("93,55 94.4,62 93,60.6 91.6,62"), _INK)
    sheet.label(93, 53, "N", _INK, 2.2)
    sheet.frame(_INK, 1.2)
