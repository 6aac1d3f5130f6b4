import unicodedata
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

import cities
from solvers.snapshot import Scene
from tui_tsp import phrases
from tui_tsp.drawing import plot, raster
from tui_tsp.drawing.canvas import Canvas, patterns_of
from tui_tsp.drawing.geography import Geography
from tui_tsp.drawing.glyphs import glyphs_named
from tui_tsp.drawing.heat import resized
from tui_tsp.drawing.inks import Ink
from tui_tsp.drawing.scene import draw_scene
from tui_tsp.drawing.sheet import Sheet
from tui_tsp.drawing.viewport import Viewport

BRAILLE = glyphs_named("braille")
on_grid = st.tuples(st.integers(0, 39), st.integers(0, 23))
anywhere = st.tuples(st.integers(-(10**9), 10**9), st.integers(-100, 100)) | on_grid


def line(start, end):
    dots = Canvas(20, 6).blank_dots()
    raster.draw_lines(dots, np.array([start], float), np.array([end], float))
    return np.argwhere(dots)[:, ::-1]


def sheet_of(source, size=(90, 30), glyphs=BRAILLE, zoom=1):
    geography = Geography.of(cities.load(source))
    return Sheet(geography, Viewport(geography.frame, *size).zoomed(zoom), glyphs, False)


@given(on_grid, on_grid)
def test_a_line_has_both_ends_and_no_gap(start, end):
    dots = line(start, end).tolist()
    assert list(start) in dots and list(end) in dots
    assert len(dots) == 1 + np.abs(np.subtract(end, start)).max()


@given(anywhere, anywhere)
def test_a_clipped_line_keeps_to_its_course(start, end):
    across, down = np.subtract(end, start) * 1.0
    x, y = (line(start, end) - start).T
    assert (np.abs(x * down - y * across) <= np.hypot(across, down)).all()


def test_a_filled_square_has_its_hole():
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    rings = [1 + 8.0 * corners, 3 + 2.0 * corners]
    filled = raster.fill((10, 10), np.vstack(rings), np.vstack([np.roll(r, 1, 0) for r in rings]))
    assert filled.sum() == 64 - 4 and not filled[3:5, 3:5].any()


def test_dots_become_the_right_braille():
    for code in range(256):
        numbers = unicodedata.name(chr(0x2800 + code)).partition("DOTS-")[2]
        dots = np.isin([[1, 4], [2, 5], [3, 6], [7, 8]], [int(digit) for digit in numbers])
        assert patterns_of(dots) == code


@given(st.integers(0, 999))
def test_runs_keep_every_cells_paper_and_every_marks_ink(seed):
    rng, canvas = np.random.default_rng(seed), Canvas(9, 3)
    canvas.glyphs[:] = rng.choice([32, 32, 65], (3, 9))
    canvas.inks[:], canvas.papers[:] = rng.integers(1, 3, (2, 3, 9))
    texts, styles, firsts = canvas.runs([0, 1, 2])
    papers, inks = np.divmod(np.repeat(styles, list(map(len, texts))).reshape(3, 9), 256)
    assert ["".join(texts[a:b]) for a, b in pairwise(firsts)] == str(canvas).split("\n")
    assert (papers == canvas.papers).all() and (inks == canvas.inks)[canvas.glyphs != 32].all()


@given(st.lists(st.tuples(st.integers(-3, 14), st.text("a東京é\u0301\x1b\n[", max_size=8))))
def test_any_text_leaves_a_row_its_width_and_free_of_controls(writes):
    canvas = Canvas(12, 1)
    for column, text in writes:
        canvas.write(column, 0, text, Ink.TEXT)
    shown = "".join(canvas.runs([0]).texts)
    assert cell_len(shown) == 12 and shown.isprintable()


@given(st.tuples(st.integers(20, 60), st.integers(8, 16)), st.floats(1.1, 1000))
def test_zooming_leaves_the_point_under_the_mouse_in_place(cell, factor):
    view = Viewport((0, 0, 3, 2), 80, 24)
    assert view.zoomed(factor, cell).to_plane(*cell) == pytest.approx(view.to_plane(*cell))


@pytest.mark.parametrize("source", ["usa:50", "world:40", "de:30", "capitals"])
def test_labels_are_whole_and_hide_no_city(source):
    sheet = sheet_of(source)
    lettering = sheet.lettering(True, None)
    columns, rows = sheet.cells(sheet.visible).T
    assert len(sheet.visible) == len(sheet.geography.plane)
    assert (lettering.inks[rows, columns] == Ink.CITY).all()
    names = [sheet.geography.name(city) for city in sheet.visible]
    assert sum(name in str(lettering) for name in names) >= 8


def test_zooming_in_names_smaller_cities():
    def named(sheet):
        text = str(sheet.lettering(True, None))
        return {city for city in sheet.visible if sheet.geography.name(city) in text}

    assert len(named(sheet_of("usa:1000", zoom=6)) - named(sheet_of("usa:1000"))) > 10


@pytest.mark.parametrize("name", ["braille", "block", "ascii"])
def test_without_colour_the_route_still_differs_from_the_coast(name):
    sheet = sheet_of("usa:20", glyphs=glyphs_named(name, coloured=False))
    scene = Scene("", tour=np.arange(20, dtype=np.int32))
    canvas = draw_scene(sheet, sheet.lettering(False, None), scene, None, Ink.ROUTE)
    coast, route, marks = (
        canvas.glyphs[canvas.inks == i] for i in (Ink.COAST, Ink.ROUTE, Ink.CITY)
    )
    assert np.isin(route, coast).mean() < 0.3
    assert len(marks) == 20 and not np.isin(marks, [*coast, *route]).any()


def test_a_leg_across_the_pacific_leaves_by_the_edges_of_a_world_map():
    sheet = sheet_of("world:100")
    ends = [[sheet.geography.name(city) for city in range(100)].index(n) for n in ("Tokyo", "Lima")]
    columns = np.flatnonzero(sheet.leg_dots(np.array([ends])).any(axis=0))
    west, east = sorted(sheet.dots[ends, 0])
    assert len(columns) > 20 and not ((west + 1 < columns) & (columns < east - 1)).any()


def test_a_chart_runs_corner_to_corner_and_survives_nan():
    points = np.array([[0, 0], [np.nan, 1], [1, 1], [0.5, np.inf]])
    rows = str(plot.plot(10, 3, [(points, Ink.SERIES_1)], "line", BRAILLE)).split("\n")
    assert rows[-1][0] != " " and rows[0][-1] != " " and rows[0][0] == " "


@given(st.integers(4, 200), st.integers(2, 60))
def test_a_shrunken_heat_map_loses_no_unit_that_is_on(cities, side):
    picture = resized(np.eye(cities)[np.random.default_rng(cities).permutation(cities)], side)
    assert picture.any(axis=0).all() and picture.any(axis=1).all()


@given(st.floats(1e-6, 400))
def test_a_proven_gap_is_never_rounded_down(gap):
    words = phrases.quality(100 + gap, None, 100)
    assert float(words.split()[2].rstrip("%")) >= gap - 1e-9
