"""A scene on the map, layer by layer."""

import numpy as np

from cities.arrays import Edges, Floats, Tour
from solvers.snapshot import Scene
from tui_tsp.drawing import raster
from tui_tsp.drawing.canvas import Canvas, shortened, width_of
from tui_tsp.drawing.inks import EDGES, Ink
from tui_tsp.drawing.sheet import Sheet
from tui_tsp.drawing.viewport import CELL

EDGE_LEVELS = (0.04, 0.2, 0.45, 0.75)  # the least weight for each of the inks


def draw_scene(
    sheet: Sheet, lettering: Canvas, scene: Scene, best: Tour | None, route_ink: Ink
) -> Canvas:
    canvas, glyphs = sheet.ground.copy(), sheet.glyphs
    if scene.edges is not None:
        brightest = route_ink if scene.tour is None else None
        draw_edges(canvas, sheet, scene.edges, scene.edge_weights, brightest)
    if best is not None:
        canvas.stamp(sheet.tour_dots(best), Ink.BEST, glyphs.line)
    if scene.faded_segments is not None:
        draw_segments(canvas, sheet, scene.faded_segments, Ink.FADED)
    if scene.curve is not None:
        dots = canvas.blank_dots()
        raster.draw_path(dots, sheet.curve_dots(scene.curve), closed=True)
        canvas.stamp(dots, route_ink, glyphs.line)
    if scene.tour is not None:
        canvas.stamp(sheet.tour_dots(scene.tour), route_ink, glyphs.line)
    if scene.marked_segments is not None:
        draw_segments(canvas, sheet, scene.marked_segments, Ink.MARK)
    canvas.paste(lettering)
    if scene.marked_points is not None:
        for column, row in (sheet.curve_dots(scene.marked_points) // CELL).astype(int).tolist():
            canvas.write(column, row, "o", Ink.STRONG)
    if scene.marked_cities is not None:
        for column, row in sheet.cells(scene.marked_cities).tolist():
            canvas.write(column, row, sheet.marker or glyphs.cities[1], Ink.MARK)
        if len(scene.marked_cities) == 1:
            name_city(canvas, sheet, int(scene.marked_cities[0]))
    return canvas


def draw_edges(
    canvas: Canvas, sheet: Sheet, edges: Edges, weights: Floats | None, route_ink: Ink | None
) -> None:
    """Brighter over fainter. With no tour to outshine, the brightest take the route's ink."""
    levels = (
        np.full(len(edges), len(EDGES)) if weights is None else np.digitize(weights, EDGE_LEVELS)
    )
    inks = (*EDGES[1:], route_ink) if route_ink else (EDGES[0], EDGES[0], EDGES[1], EDGES[2])
    for level, ink in enumerate(inks, 1):
        if len(chosen := edges[levels == level]):
            table = sheet.glyphs.line if route_ink and level > 2 else sheet.glyphs.faint
            canvas.stamp(sheet.leg_dots(chosen), ink, table)


def draw_segments(canvas: Canvas, sheet: Sheet, segments: Floats, ink: Ink) -> None:
    if len(segments):
        dots, ends = canvas.blank_dots(), sheet.curve_dots(segments.reshape(-1, 2))
        raster.draw_lines(dots, ends[::2], ends[1::2])
        canvas.stamp(dots, ink, sheet.glyphs.faint if ink is Ink.FADED else sheet.glyphs.line)


def name_city(canvas: Canvas, sheet: Sheet, city: int) -> None:
    column, row = sheet.cell(city)
    if 0 <= column < canvas.columns:
        canvas.write(column, row, sheet.glyphs.cities[0], Ink.MARK)
        draw_tag(canvas, column, row, sheet.geography.name(city))


def draw_tag(canvas: Canvas, column: int, row: int, name: str) -> None:
    """Beside a cell, over whatever else is there."""
    tag = f" {shortened(name, canvas.columns // 2 - 4)} "
    fits = column + 2 + width_of(tag) <= canvas.columns
    start = column + 2 if fits else column - 1 - width_of(tag)
    canvas.write(start, row, tag, Ink.ON_BADGE, Ink.MARK)
