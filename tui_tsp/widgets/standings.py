"""A race's ranking and its shared chart."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cities.arrays import Floats
from solvers.result import percent_above
from tui_tsp import phrases
from tui_tsp.drawing import plot
from tui_tsp.drawing.canvas import Canvas
from tui_tsp.drawing.inks import Ink
from tui_tsp.playback.player import FIRST_SECONDS
from tui_tsp.widgets.drawn import Drawn

WORST_SHOWN = 1.6  # times the best length; the first tours are so long that they would flatten all
ONE_ROW_FROM = 36  # columns


@dataclass(frozen=True, eq=False)
class Standing:
    name: str
    ink: Ink
    length: float
    seconds: float
    course: Floats  # rows of progress, solver seconds and length, so far


def ranked(standings: Sequence[Standing]) -> list[Standing]:
    """Shortest first, and then quickest. Lengths that differ only by rounding are a tie."""
    return sorted(standings, key=lambda each: (float(f"{each.length:.10g}"), each.seconds))


class Ranking(Drawn):
    _showing: tuple[Sequence[Standing], float | None] = ((), None)

    def show(self, standings: Sequence[Standing], optimum: float | None) -> None:
        self._showing = standings, optimum
        self.redraw()

    def draw(self, columns: int, rows: int) -> Canvas:
        canvas, (standings, optimum) = Canvas(columns, rows), self._showing
        order, narrow = ranked(standings), columns < ONE_ROW_FROM
        length_stop, gap_stop = columns if narrow else columns - 16, columns - 9
        if not narrow:
            canvas.write_right(length_stop, 0, "length", Ink.DIM)
        canvas.write_right(gap_stop, 0, "gap" if optimum else "behind", Ink.DIM)
        canvas.write_right(columns, 0, "time", Ink.DIM)
        for place, each in enumerate(order):
            row, gap = (
                1 + place * (1 + narrow),
                percent_above(each.length, optimum or order[0].length),
            )
            canvas.write(canvas.write(0, row, f"{place + 1} ", Ink.DIM), row, each.name, each.ink)
            canvas.write_right(length_stop, row, f" {phrases.number(each.length)}", Ink.STRONG)
            canvas.write_right(gap_stop, row + narrow, phrases.percent(gap), Ink.TEXT)
            canvas.write_right(columns, row + narrow, phrases.duration(each.seconds), Ink.DIM)
        return canvas


class RaceChart(Drawn):
    _showing: tuple[Sequence[Standing], bool] = ((), False)

    def show(self, standings: Sequence[Standing], by_time: bool) -> None:
        self._showing = standings, by_time
        self.redraw()

    def draw(self, columns: int, rows: int) -> Canvas:
        canvas, (standings, by_time) = Canvas(columns, rows), self._showing
        canvas.write(0, 0, f"length by {'log solver time' if by_time else 'progress'}", Ink.DIM)
        if not (standings and plot.is_loaded() and rows > 2):
            return canvas
        everything = np.concatenate([each.course for each in standings])
        best = everything[:, 2].min()
        worst = max(WORST_SHOWN * best, *(each.length for each in standings))
        lengths = plot.Scale(np.minimum(everything[:, 2], worst), logarithmic=True)
        longest = max(everything[:, 1].max(), FIRST_SECONDS)
        times = plot.Scale(np.array([FIRST_SECONDS, longest]), logarithmic=True)
        series = []
        for each in ranked(standings):
            progress, seconds, length = each.course.T
            across = times.share(seconds) if by_time else progress
            points = np.column_stack([across, lengths.share(length)])
            series.append((points[max(int(np.argmax(length <= worst)) - 1, 0) :], each.ink))
        left = plot.draw_axis(canvas, 1, rows, lengths.labels())
        canvas.paste(plot.plot(columns - left, rows - 1, series, "line", self.glyphs), left, 1)
        return canvas
