"""A method's charts, and the heat map of a network's units."""

from cities.arrays import Floats
from solvers.method import Chart
from solvers.snapshot import Snapshot
from tui_tsp.drawing import plot
from tui_tsp.drawing.canvas import Canvas, shortened
from tui_tsp.drawing.chart import draw_chart, draw_heading
from tui_tsp.drawing.heat import draw_heat
from tui_tsp.drawing.inks import Ink
from tui_tsp.widgets.drawn import Drawn


class ChartView(Drawn):
    _showing: tuple[Chart, Snapshot | None, str | None] | None = None
    _plotted = False

    def show(self, chart: Chart, frame: Snapshot | None, unit: str | None) -> None:
        if (chart, frame, unit) != self._showing or not self._plotted:
            self._showing, self._plotted = (chart, frame, unit), plot.is_loaded()
            self.redraw()

    def draw(self, columns: int, rows: int) -> Canvas:
        canvas = Canvas(columns, rows)
        if self._showing:
            chart, frame, unit = self._showing
            draw_heading(
                canvas, chart, frame, unit, in_a_row=bool(frame and frame.scene.grid is not None)
            )
            draw_chart(canvas, chart, frame, self.glyphs)
        return canvas


class GridView(Drawn):
    _grid: Floats | None = None

    def show(self, grid: Floats | None) -> None:
        if grid is not self._grid:
            self._grid = grid
            self.redraw()

    def draw(self, columns: int, rows: int) -> Canvas:
        canvas = Canvas(columns, rows)
        if self._grid is not None:
            title = shortened("cities down, stops across", columns)
            canvas.write((columns - len(title)) // 2, 0, title, Ink.DIM)
            draw_heat(canvas, self._grid, self.glyphs, top=1)
        return canvas
