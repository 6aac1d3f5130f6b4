"""One of a method's charts, with its title and its present value."""

import numpy as np

from cities.arrays import Floats
from solvers.method import Chart
from solvers.snapshot import Snapshot
from tui_tsp import phrases
from tui_tsp.drawing import plot
from tui_tsp.drawing.canvas import Canvas, shortened, width_of
from tui_tsp.drawing.glyphs import Glyphs
from tui_tsp.drawing.inks import SERIES, Ink


def draw_heading(
    canvas: Canvas, chart: Chart, frame: Snapshot | None, unit: str | None, in_a_row: bool
) -> None:
    """The value goes at the right, unless it would seem to belong to the next chart there."""
    value = present_value(chart, frame, unit) if frame else ""
    if width_of(chart.title + value) >= canvas.columns and frame:
        value = present_value(chart, frame, None)
    stop = min(width_of(f"{chart.title} {value}"), canvas.columns) if in_a_row else canvas.columns
    start = canvas.write_right(stop, 0, value, Ink.STRONG)
    canvas.write(0, 0, shortened(chart.title, start - bool(value)), Ink.DIM)


def draw_chart(canvas: Canvas, chart: Chart, frame: Snapshot | None, glyphs: Glyphs) -> None:
    bottom = canvas.rows
    if len(chart.series) > 1 and canvas.rows > 4:
        bottom -= 1
        draw_legend(canvas, chart.series, bottom)
    if frame is None or not plot.is_loaded() or bottom < 2:
        plot.draw_axis(canvas, 1, bottom, None)
    elif chart.kind != "bars":
        draw_series(canvas, chart, frame, bottom, glyphs)
    elif (heights := frame.scene.bars.get(chart.series[0])) is not None:
        if chart.categories:
            draw_categories(canvas, chart, heights, glyphs)
        else:
            draw_bars(canvas, heights, glyphs)


def present_value(chart: Chart, frame: Snapshot, unit: str | None) -> str:
    name = chart.series[0]
    if chart.kind == "bars":
        heights = frame.scene.bars.get(name, np.zeros(1))
        if chart.categories:
            return chart.categories[int(heights.argmax())] if heights.any() else ""
        return f"{heights.min():,.0f}-{heights.max():,.0f}"
    if name not in frame.series:
        return ""
    value = float(frame.series[name][-1, 1])
    if chart.measure == "length":
        return phrases.length(value, unit)
    if chart.measure == "share":
        return f"{phrases.short_number(100 * value)}%"
    return phrases.number(value, 3)


def draw_legend(canvas: Canvas, names: tuple[str, ...], row: int) -> None:
    column = max(canvas.columns - len(" ".join(names)), 0)
    for name, ink in zip(names, SERIES, strict=False):
        column = canvas.write(column, row, f"{name} ", ink)


def draw_series(canvas: Canvas, chart: Chart, frame: Snapshot, bottom: int, glyphs: Glyphs) -> None:
    named = zip(chart.series, SERIES, strict=False)
    series = [(frame.series[name], ink) for name, ink in named if name in frame.series]
    if not series:
        plot.draw_axis(canvas, 1, bottom, None)
        return
    values = np.concatenate([rows[:, 1] for rows, _ in series])
    from_zero = chart.measure != "length" and not chart.logarithmic and values.min() >= 0
    scale = plot.Scale(values, chart.logarithmic, from_zero)
    left = plot.draw_axis(canvas, 1, bottom, scale.labels(chart.measure == "share"))
    scaled = [(np.column_stack([rows[:, 0], scale.share(rows[:, 1])]), ink) for rows, ink in series]
    canvas.paste(plot.plot(canvas.columns - left, bottom - 1, scaled, chart.kind, glyphs), left, 1)


def draw_bars(canvas: Canvas, heights: Floats, glyphs: Glyphs) -> None:
    """A bar a city or, with more cities than columns, a bar for each of an even sample of them."""
    scale = plot.Scale(heights, from_zero=True)
    left = plot.draw_axis(canvas, 1, canvas.rows, scale.labels())
    columns = canvas.columns - left
    count = min(len(heights), columns)
    shown = heights[np.arange(count) * len(heights) // count]
    across = np.arange(count) * (2 * (columns // count)) / (2 * columns - 1)
    points = np.column_stack([across, scale.share(shown)])[shown > 0]
    canvas.paste(
        plot.plot(columns, canvas.rows - 1, [(points, SERIES[0])], "bars", glyphs), left, 1
    )


def draw_categories(canvas: Canvas, chart: Chart, heights: Floats, glyphs: Glyphs) -> None:
    if canvas.rows < 3:
        return
    slot, dots = max(canvas.columns // len(heights), 2), 2 * canvas.columns - 1
    shares, points = plot.Scale(heights, from_zero=True).share(heights), [np.empty((0, 2))]
    for index, (name, share) in enumerate(zip(chart.categories, shares, strict=True)):
        canvas.write(index * slot, canvas.rows - 1, name[: slot - 1], Ink.DIM)
        across = (2 * index * slot + np.arange(2 * min(slot - 1, 4))) / dots
        points.append(np.column_stack([across, np.full(len(across), share)]))
    bars = [(np.concatenate(points), SERIES[0])]
    canvas.paste(plot.plot(canvas.columns, canvas.rows - 2, bars, "bars", glyphs), 0, 1)
