"""Land, coast and borders."""

import numpy as np

from cities.arrays import Flags, Segments
from cities.basemap import Basemap
from tui_tsp.drawing import raster
from tui_tsp.drawing.canvas import Canvas
from tui_tsp.drawing.glyphs import Glyphs
from tui_tsp.drawing.inks import Ink
from tui_tsp.drawing.viewport import Viewport

BORDERS_FROM = 150  # dots across the whole frame; on a smaller map they are only clutter


def draw_terrain(
    canvas: Canvas, basemap: Basemap, viewport: Viewport, glyphs: Glyphs, backdrop: bool
) -> None:
    def mask_of(rings: Segments) -> Flags:
        ends = viewport.to_dots(rings)
        return raster.smoothed(raster.fill(canvas.blank_dots().shape, ends[:, 0], ends[:, 1]))

    def stamp(dots: Flags, ink: Ink) -> None:
        canvas.stamp(thinned(dots) if glyphs.sparse else dots, ink, glyphs.faint)

    land, abroad = mask_of(basemap.land), mask_of(basemap.surroundings)
    inland = raster.interior(land)
    canvas.papers[land.reshape(canvas.rows, 4, canvas.columns, 2).sum(axis=(1, 3)) > 4] = Ink.LAND
    lines = (land | abroad) & ~raster.interior(land | abroad)
    if viewport.zoom * viewport.dots[0] >= BORDERS_FROM and glyphs.borders:
        borders, ends = canvas.blank_dots(), viewport.to_dots(basemap.borders)
        raster.draw_lines(borders, ends[:, 0], ends[:, 1])
        lines |= borders & (raster.interior(inland) | raster.interior(abroad))
    stamp(lines, Ink.BORDER)
    if backdrop:
        towns = canvas.blank_dots()
        raster.plot(towns, viewport.to_dots(basemap.backdrop))
        stamp(towns, Ink.BACKDROP)
    stamp(land & ~inland, Ink.COAST)


def thinned(dots: Flags) -> Flags:
    """At most one dot in each cell: a dotted line, for when there is no colour to tell lines by."""
    cells = dots.reshape(len(dots) // 4, 4, -1, 2).transpose(0, 2, 1, 3)
    flat = cells.reshape(*cells.shape[:2], 8)
    first = flat & (flat.cumsum(axis=2) == 1)
    return np.ascontiguousarray(
        first.reshape(cells.shape).transpose(0, 2, 1, 3).reshape(dots.shape)
    )
