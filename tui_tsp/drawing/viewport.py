"""Which part of the plane is on screen. Dots are square: a cell is two wide and four tall."""

from dataclasses import dataclass, replace

import numpy as np

from cities.arrays import Floats, Points

CELL: Floats = np.array([2.0, 4.0])
MARGIN = 5  # dots, on both sides together
MOST_ZOOM = 2.0**20


@dataclass(frozen=True)
class Viewport:
    frame: tuple[float, float, float, float]  # left, bottom, right, top of what fits at zoom 1
    columns: int = 1
    rows: int = 1
    zoom: float = 1.0
    centre: tuple[float, float] | None = None  # None is the frame's

    @property
    def dots(self) -> Floats:
        return CELL * (self.columns, self.rows)

    @property
    def scale(self) -> Floats:
        """Dots to a unit of the plane, across and down."""
        left, bottom, right, top = self.frame
        room = np.maximum(self.dots - MARGIN, 1)
        units_per_dot = max((right - left) / room[0], (top - bottom) / room[1]) or 1 / room.min()
        return np.array([self.zoom / units_per_dot, -self.zoom / units_per_dot])

    @property
    def middle(self) -> Floats:
        return np.array(self.centre) if self.centre else np.reshape(self.frame, (2, 2)).mean(axis=0)

    def to_dots(self, points: Points) -> Points:
        return (points - self.middle) * self.scale + self.dots / 2

    def to_plane(self, column: float, row: float) -> Floats:
        """The point at the middle of a cell."""
        offset: Floats = CELL * (column + 0.5, row + 0.5) - self.dots / 2
        return offset / self.scale + self.middle

    def centred_on(self, point: Floats) -> "Viewport":
        low, high = np.reshape(self.frame, (2, 2))
        slack = (self.dots / 2 / np.abs(self.scale)) * 0.8  # some of the frame always stays in view
        x, y = np.clip(point, low - slack, high + slack).tolist()
        return replace(self, centre=(x, y))

    def panned(self, columns: float, rows: float) -> "Viewport":
        return self.centred_on(self.middle + CELL * (columns, rows) / self.scale)

    def zoomed(self, factor: float, cell: tuple[int, int] | None = None) -> "Viewport":
        """Zoom about the middle, or about a cell, which then stays where it is."""
        zoom = min(self.zoom * factor, MOST_ZOOM)
        if zoom < 1.001:
            return self.fitted()
        pivot = self.to_plane(*cell) if cell else self.middle
        return replace(self, zoom=zoom).centred_on(pivot + (self.middle - pivot) * self.zoom / zoom)

    def fitted(self) -> "Viewport":
        return replace(self, zoom=1.0, centre=None)
