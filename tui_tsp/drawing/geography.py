"""What a map needs to know of a problem."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cities import Problem, Route
from cities.arrays import Edges, Floats, Ints, Points, Segments
from cities.basemap import Basemap, basemap
from cities.outline import great_circles, projected_lines
from cities.projection import EqualEarth, east_of

MOST_ARCS = 100  # only a tangle has more legs than this round the back of the globe


@dataclass(frozen=True, eq=False)
class Geography:
    plane: Points
    lat_lon: Points | None
    name: Callable[[int], str]
    named: bool
    by_importance: Ints
    basemap: Basemap | None
    route: Route
    inferred: bool

    @classmethod
    def of(cls, problem: Problem, on: Basemap | None = None) -> "Geography":
        """`on` keeps the map of an earlier version of the problem, so editing moves nothing."""
        kept = on and problem.lat_lon is not None and on.projection.forward(problem.lat_lon)
        order = np.arange(len(problem))
        if problem.importance is not None:
            order = np.argsort(-problem.importance, kind="stable")
        ends = [city for city in (problem.route.start, problem.route.end) if city is not None]
        return cls(
            kept if isinstance(kept, np.ndarray) else problem.plane,
            problem.lat_lon,
            problem.name,
            bool(problem.names),
            np.concatenate([ends, order[~np.isin(order, ends)]]).astype(np.int32),
            on or basemap(problem),
            problem.route,
            problem.plane_is_inferred,
        )

    @cached_property
    def frame(self) -> tuple[float, float, float, float]:
        inside = np.vstack([self.plane, self.basemap.frame]) if self.basemap else self.plane
        (left, bottom), (right, top) = inside.min(axis=0).tolist(), inside.max(axis=0).tolist()
        return left, bottom, right, top

    @cached_property
    def east(self) -> Floats | None:
        """Of the middle of a world map, in degrees, if a leg could be shorter round the back."""
        if self.basemap and isinstance(self.basemap.projection, EqualEarth):
            assert self.lat_lon is not None
            return east_of(self.basemap.projection.meridian, self.lat_lon[:, 1])
        return None

    def split(self, legs: Edges) -> tuple[Edges, Segments]:
        """The legs that stay on the map, and arcs for those that leave by its edge."""
        if self.east is None or self.basemap is None or self.lat_lon is None:
            return legs, np.empty((0, 2, 2))
        leaves = np.abs(self.east[legs[:, 0]] - self.east[legs[:, 1]]) > 180
        arcs = great_circles(self.lat_lon[legs[leaves][:MOST_ARCS]])
        return legs[~leaves], projected_lines(arcs, self.basemap.projection)
