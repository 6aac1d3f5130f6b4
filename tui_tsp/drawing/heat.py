"""A grid of unit outputs as a heat map."""

import numpy as np

from cities.arrays import Floats
from tui_tsp.drawing.canvas import Canvas
from tui_tsp.drawing.glyphs import Glyphs
from tui_tsp.drawing.inks import HEAT, Ink

CONTRAST = 0.45  # an exponent: the faint outputs of an undecided network should still show


def draw_heat(canvas: Canvas, grid: Floats, glyphs: Glyphs, top: int) -> None:
    """The largest square that fits below a row. Half a cell is a square pixel."""
    side = min(canvas.columns, 2 * (canvas.rows - top))
    if side >= 2 * len(grid):
        side -= side % len(grid)  # so that every unit is the same size
    if side < 2:
        return
    levels = np.rint(np.clip(resized(grid, side), 0, 1) ** CONTRAST * (len(HEAT) - 1)).astype(int)
    upper, lower = levels[::2], np.vstack([levels, np.full(side, -1)])[1::2][: (side + 1) // 2]
    left = (canvas.columns - side) // 2
    window = np.s_[top : top + len(upper), left : left + side]
    inks = np.array([*HEAT, Ink.NONE], np.uint8)
    if glyphs.shades:
        strongest = np.maximum(upper, lower)
        canvas.glyphs[window] = np.array(list(map(ord, glyphs.shades)))[strongest]
        canvas.inks[window], canvas.papers[window] = inks[strongest], Ink.LAND
    else:
        # The brighter half is the ink, since a terminal's own background cannot be one.
        canvas.glyphs[window] = np.select([upper > lower, upper < lower], [ord("▀"), ord("▄")], 32)
        canvas.inks[window] = inks[np.maximum(upper, lower)]
        canvas.papers[window] = inks[np.minimum(upper, lower)]


def resized(grid: Floats, side: int) -> Floats:
    """Where units share a pixel the strongest shows, so that none that is on goes missing."""
    for axis in (0, 1):
        grid = np.maximum.reduceat(grid, np.arange(side) * grid.shape[axis] // side, axis)
    return grid
