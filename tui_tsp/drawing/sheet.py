"""The parts of a map that stand still while a method runs: terrain, cities and labels."""

from functools import cached_property

import numpy as np

from cities.arrays import Edges, Flags, Ints, Points, Tour
from cities.labels import place_labels
from tui_tsp.drawing import raster
from tui_tsp.drawing.canvas import Canvas, shortened, width_of
from tui_tsp.drawing.geography import Geography
from tui_tsp.drawing.glyphs import Glyphs
from tui_tsp.drawing.inks import Ink
from tui_tsp.drawing.terrain import draw_terrain
from tui_tsp.drawing.viewport import CELL, Viewport

# Cells of map for each city, below which markers shrink, and then give way to single dots.
ROOM_FOR_LARGE_MARKERS, ROOM_FOR_MARKERS = 18, 8
MOST_TOUCHING = 0.55  # of the markers; with more side by side, they give way too
CROSS = ((0, 0), (0, -1), (0, 1), (-1, 0), (1, 0))
ROOM_FOR_A_LABEL = 120
SMALLEST_LABELLED = 800  # cells; on a smaller map, names would hide the route
CANDIDATES_PER_LABEL, MOST_CANDIDATES = 6, 400
FEW = 40  # cities in view; so few keep their markers, and are numbered if they have no names
WIDEST_LABEL = 22
SNAP_REACH = 6  # dots
POINTING_REACH = 7  # dots


class Sheet:
    """One geography seen through one viewport."""

    def __init__(
        self, geography: Geography, viewport: Viewport, glyphs: Glyphs, backdrop: bool
    ) -> None:
        self.geography, self.viewport, self.glyphs = geography, viewport, glyphs
        self.exact = viewport.to_dots(geography.plane)
        in_view = (self.exact >= 0) & (self.exact < viewport.dots)
        order = geography.by_importance
        self.visible: Ints = order[(in_view[:, 0] & in_view[:, 1])[order]]
        self.marker = self._fitting_marker()
        # A marker sits in the middle of its cell, so that is where lines must go to meet it.
        self.dots = (self.exact // CELL + 0.49) * CELL if self.marker else self.exact
        self.ground = Canvas(viewport.columns, viewport.rows)
        if geography.basemap:
            draw_terrain(self.ground, geography.basemap, viewport, glyphs, backdrop)
        if not self.marker:
            crowd = self.ground.blank_dots()
            raster.plot(crowd, self.dots)
            self.ground.stamp(crowd, Ink.CROWD, glyphs.faint)

    def _fitting_marker(self) -> str:
        """A marker takes its whole cell, so a crowd of them would leave no route to be seen."""
        count = len(self.visible)
        room = self.viewport.columns * self.viewport.rows / max(count, 1)
        if room < ROOM_FOR_MARKERS:
            return ""
        columns, rows = self.cells(self.visible).T + 1
        held = np.zeros((self.viewport.rows + 2, self.viewport.columns + 2), np.int32)
        np.add.at(held, (rows, columns), 1)
        around = sum(held[rows + down, columns + across] for down, across in CROSS)
        if count > FEW and np.mean(around > 1) > MOST_TOUCHING:
            return ""
        return self.glyphs.cities[room < ROOM_FOR_LARGE_MARKERS]

    def cells(self, cities: Ints) -> Ints:
        """The column and row of each."""
        return np.array(np.clip(self.exact[cities] // CELL, -1, 2**20), np.int32)

    def cell(self, city: int) -> tuple[int, int]:
        ((column, row),) = self.cells(np.array([city], np.int32)).tolist()
        return column, row

    def city_near(self, column: int, row: int, reach: float = POINTING_REACH) -> int | None:
        apart = np.hypot(*(self.dots[self.visible] - CELL * (column + 0.5, row + 0.5)).T)
        return int(self.visible[apart.argmin()]) if len(apart) and apart.min() <= reach else None

    def leg_dots(self, legs: Edges) -> Flags:
        dots, (direct, arcs) = self.ground.blank_dots(), self.geography.split(legs)
        raster.draw_lines(dots, *self.dots.take(direct.T, axis=0))
        if len(arcs):
            raster.draw_lines(dots, *self.viewport.to_dots(arcs).swapaxes(0, 1))
        return dots

    def tour_dots(self, tour: Tour) -> Flags:
        closed = self.geography.route.closed
        if self.geography.east is not None:
            return self.leg_dots(
                np.column_stack([tour, np.roll(tour, -1)])[: None if closed else -1]
            )
        dots = self.ground.blank_dots()  # as a path, which is quicker where cities share dots
        raster.draw_path(dots, self.dots.take(tour, axis=0), closed)
        return dots

    def curve_dots(self, points: Points) -> Points:
        """Free points on the screen, drawn aside a little as the markers near them were."""
        dots = self.viewport.to_dots(points)
        if not (self.marker and len(self.visible)):
            return dots
        x, y = np.clip(dots, 0, self.viewport.dots - 1).astype(np.intp).T
        city = self._nearest_city[y, x]
        pull = np.clip(1.2 - np.hypot(*(dots - self.exact[city]).T) / SNAP_REACH, 0, 1)
        return np.asarray(dots + pull[:, None] * (self.dots[city] - self.exact[city]))

    @cached_property
    def _nearest_city(self) -> Ints:
        """For each dot that has a city within reach; any city for the rest."""
        nearest = np.full(self.ground.blank_dots().shape, self.visible[0], np.int32)
        offsets = np.indices((2 * SNAP_REACH + 1,) * 2).reshape(2, -1).T - SNAP_REACH
        farthest_first = offsets[np.argsort(-np.hypot(*offsets.T))]
        spots = self.exact[self.visible] + farthest_first[:, None]
        x, y = np.clip(spots, 0, self.viewport.dots - 1).astype(np.intp).reshape(-1, 2).T
        nearest[y, x] = np.tile(self.visible, len(offsets))
        return nearest

    def lettering(self, labels: bool, route: Tour | None) -> Canvas:
        """Markers and labels. Labels keep off the route or, until there is one, its likely legs."""
        top = Canvas(self.viewport.columns, self.viewport.rows)
        if self.marker:
            columns, rows = self.cells(self.visible).T
            top.glyphs[rows, columns], top.inks[rows, columns] = ord(self.marker), Ink.CITY
        if labels and (self.geography.named or len(self.visible) <= FEW):
            self._label(top, route)
        for city, letter in ((self.geography.route.start, "A"), (self.geography.route.end, "B")):
            if city is not None:
                top.write(*self.cell(city), letter, Ink.MARK)
        if self.geography.inferred:
            top.write(1, top.rows - 1, "positions inferred from the distances", Ink.DIM)
        return top

    def _label(self, top: Canvas, route: Tour | None) -> None:
        most = int(top.columns * top.rows / ROOM_FOR_A_LABEL * min(self.viewport.zoom, 2))
        if len(self.visible) <= 1.5 * most:
            most = len(self.visible)
        elif top.inks.size * self.viewport.zoom < SMALLEST_LABELLED:
            return
        candidates = self._spread_out(
            self.visible[: min(CANDIDATES_PER_LABEL * most, MOST_CANDIDATES)]
        )
        names = [shortened(self.geography.name(city), WIDEST_LABEL) for city in candidates.tolist()]
        anchors, widths = self.cells(candidates), list(map(width_of, names))
        taken = top.inks != 0
        busy = self._busy_cells(route) if self.marker else np.zeros_like(taken)
        choosy = route is not None and most < len(self.visible)  # others can be named instead
        for index, column, row in place_labels(anchors, widths, taken, most, busy, choosy):
            top.write(column, row, names[index], Ink.LABEL)
            column, row = anchors[index].tolist()
            top.write(column, row, self.marker or self.glyphs.cities[0], Ink.CITY)

    def _spread_out(self, cities: Ints) -> Ints:
        """A city far from any greater one moves up the list, so that labels cover the map."""
        ranks, here = np.arange(len(cities)), self.dots[cities]
        apart = np.where(ranks[:, None] > ranks, np.hypot(*(here[:, None] - here).T), np.inf)
        return cities[
            np.argsort((ranks + 2) / (apart.min(axis=1, initial=np.inf) + 1), kind="stable")
        ]

    def _busy_cells(self, route: Tour | None) -> Flags:
        lines = self.ground.blank_dots()
        if route is not None:
            lines = self.tour_dots(route)
        elif len(here := self.dots[self.visible[:500]]) > 2:
            apart = ((here[:, None] - here) ** 2).sum(axis=2)
            for neighbours in np.argpartition(apart, 2, axis=1)[:, :3].T:
                raster.draw_lines(lines, here, here[neighbours])
        return np.asarray(lines.reshape(self.ground.rows, 4, -1, 2).any(axis=(1, 3)))
