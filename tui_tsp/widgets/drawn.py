"""A widget that shows a canvas, and repaints only the rows that changed."""

from itertools import pairwise, repeat
from typing import TYPE_CHECKING, cast

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui_tsp.drawing.canvas import Canvas
from tui_tsp.drawing.glyphs import Glyphs
from tui_tsp.themes import Palette

if TYPE_CHECKING:
    from tui_tsp.app import TspApp


class Drawn(Widget):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.canvas = Canvas(0, 0)
        self._strips: list[Strip] = []
        self._palette: Palette | None = None

    @property
    def glyphs(self) -> Glyphs:
        return cast("TspApp", self.app).glyphs

    def draw(self, columns: int, rows: int) -> Canvas:
        raise NotImplementedError

    def redraw(self) -> None:
        if self.size.area and (rows := self._update_strips()):
            self.refresh(*(Region(0, row, self.canvas.columns, 1) for row in rows))

    def render_lines(self, crop: Region) -> list[Strip]:
        """The strips go out as they are: Textual's styling of each line would double the cost."""
        stale = (self.canvas.columns, self.canvas.rows) != self.size
        if stale or self._palette is not cast("TspApp", self.app).palette:
            self._update_strips()
        strips = self._strips[crop.y : crop.bottom]
        if crop.width == self.canvas.columns:
            return strips
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def _update_strips(self) -> list[int]:
        palette, canvas = cast("TspApp", self.app).palette, self.draw(*self.size)
        rows = canvas.rows_unlike(self.canvas if palette is self._palette else Canvas(0, 0))
        self.canvas, self._palette = canvas, palette
        self._strips = (self._strips + [Strip([])] * canvas.rows)[: canvas.rows]
        for row, strip in zip(rows, strips_of(canvas, rows, palette), strict=True):
            self._strips[row] = strip
        return rows


def strips_of(canvas: Canvas, rows: list[int], palette: Palette) -> list[Strip]:
    if not rows:
        return []
    texts, styles, firsts = canvas.runs(rows)
    fields = zip(texts, map(palette.__getitem__, styles), repeat(None))
    segments = list(map(tuple.__new__, repeat(Segment), fields))  # a third of Segment()'s cost
    return [Strip(segments[first:stop], canvas.columns) for first, stop in pairwise(firsts)]
