"""Charts. The only module that knows plotext, whose dots come back here to be inked."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

import numpy as np

from cities.arrays import Floats
from tui_tsp.drawing.canvas import Canvas
from tui_tsp.drawing.glyphs import BRAILLE, Glyphs
from tui_tsp.drawing.inks import Ink
from tui_tsp.phrases import short_number

Kind = Literal["line", "scatter", "bars"]

LABELS_FROM = 24  # columns; a narrower chart needs them all for its data
GUTTER = 6


@cache
def figure() -> Any:
    """plotext takes a quarter of a second to import, so the first frame does not wait for it."""
    import plotext

    plotext.terminal.limit(False, False)
    plotext.figure.axes(False)
    for axis in "xy":
        plotext.figure.ruler(axis).frequency(0).lim(0, 1).alignment(lim="edge")
    return plotext.figure


def is_loaded() -> bool:
    return figure.cache_info().currsize > 0


def draw_axis(canvas: Canvas, top: int, bottom: int, limits: tuple[str, str] | None) -> int:
    """Rule the rows from top up to bottom, and return the first column left for the data."""
    left = GUTTER if canvas.columns >= LABELS_FROM else 0
    for row in range(top, bottom):
        canvas.write(left, row, "│", Ink.RULE)
    if left and limits and bottom - top > 1:
        for row, label in zip((bottom - 1, top), limits, strict=True):
            canvas.write_right(left, row, label[:GUTTER], Ink.DIM)
            canvas.write(left, row, "┤", Ink.RULE)
    return left + 1


def plot(
    columns: int, rows: int, series: Sequence[tuple[Floats, Ink]], kind: Kind, glyphs: Glyphs
) -> Canvas:
    """Each series has rows of x and y, both from 0 to 1. The first ends up on top."""
    canvas = Canvas(columns, rows)
    for points, ink in reversed(series):
        points = np.clip(points[np.isfinite(points).all(axis=1)], 0, 1)  # NaN aborts plotext
        if not len(points):
            continue
        dots = np.rint(points * (2 * columns - 1, 4 * rows - 1))
        x, y = ((thinned(dots, kind) + 0.5) / (2 * columns, 4 * rows)).T.tolist()
        chart = figure()
        chart.clear.data()
        chart.plot_size(columns, rows)
        signal = chart.signal(x, y, marker="braille")
        chart.draw(signal.fillx() if kind == "bars" else signal.lines(kind == "line"))
        text = chart.build().string(colorless=True).replace("\n", "").ljust(columns * rows)
        codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)[: columns * rows]
        patterns = np.where(codes >= BRAILLE, codes - BRAILLE, 0).astype(np.uint8)
        table = glyphs.faint if kind == "scatter" else glyphs.line
        canvas.stamp_patterns(patterns.reshape(rows, columns), ink, table)
    return canvas


def thinned(dots: Floats, kind: Kind) -> Floats:
    """plotext's time goes by points, so it gets none that would not show."""
    if kind != "line":
        return np.unique(dots, axis=0)
    dots = dots[np.append(np.diff(dots[:, 0]) != 0, True) | (np.arange(len(dots)) == 0)]
    bends = np.ones(len(dots), np.bool_)
    bends[1:-1] = np.diff(dots, 2, axis=0).any(axis=1)
    return np.asarray(dots[bends])


class Scale:
    """The span of a chart's values, to map onto 0 to 1."""

    def __init__(self, values: Floats, logarithmic: bool = False, from_zero: bool = False) -> None:
        values = values[np.isfinite(values)]
        self._logarithmic = logarithmic and bool((values > 0).any())
        if self._logarithmic:
            values = values[values > 0]
        self.high = float(values.max()) if len(values) else 1.0
        self.low = float(values.min()) if len(values) and not from_zero else 0.0

    def share(self, values: Floats) -> Floats:
        low, high = self.low, self.high
        if self._logarithmic:
            values, low, high = np.log(np.maximum(values, low)), np.log(low), np.log(high)
        return (
            (values - low) / (high - low) if high > low else np.full(len(values), 0.5 * bool(high))
        )

    def labels(self, as_share: bool = False) -> tuple[str, str]:
        low, high = (
            f"{short_number(100 * end)}%" if as_share else short_number(end)
            for end in (self.low, self.high)
        )
        return low, high
