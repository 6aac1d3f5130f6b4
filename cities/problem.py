"""A travelling salesman problem: how it is measured and, apart from that, how it is drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cities.arrays import Edges, Floats, Points
from cities.distance import FORMULAS, KM_PER_MILE, SPHERICAL, TSPLIB_PI, Rule, on_unit_sphere
from cities.errors import InputError
from cities.projection import Projection
from cities.region import projection_for
from cities.scaling import inferred_plane


@dataclass(frozen=True)
class Route:
    """The shape of the answer: a round trip or a path, and the cities at its ends."""

    closed: bool = True
    start: int | None = None
    end: int | None = None


@dataclass(frozen=True, eq=False)
class Problem:
    """Cities, numbered from 0 in the source's order.

    Lengths come from `rule` and the data that it names: `xy` for the flat rules, `lat_lon` for the
    spherical ones, `matrix` for Rule.MATRIX. Beside a matrix, coordinates are only for drawing.
    """

    source: str
    rule: Rule
    xy: Points | None = None
    lat_lon: Points | None = None  # decimal degrees
    matrix: Floats | None = None  # [from, to], with a zero diagonal
    names: Sequence[str] = ()  # empty when the cities only have numbers
    unit: str | None = None
    region: str | None = None  # the map: a country code or "world"; None chooses by position
    importance: Floats | None = None  # the higher, the sooner a city is labelled
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the user's other data
    fixed_edges: Edges = field(default_factory=lambda: np.empty((0, 2), np.int32))
    route: Route = Route()

    def __len__(self) -> int:
        return next(len(rows) for rows in (self.matrix, self.xy, self.lat_lon) if rows is not None)

    def __getstate__(self) -> dict[str, Any]:
        """The points are quicker to work out again than to send to another process."""
        return {name: value for name, value in vars(self).items() if name != "points"}

    def name(self, city: int) -> str:
        return self.names[city] if self.names else str(city + 1)

    @cached_property
    def points(self) -> Points:
        """Rows of x, y, z, from which the rule measures. A matrix has none."""
        if self.rule is Rule.MATRIX:
            return np.empty((0, 3))
        if self.rule in SPHERICAL:
            assert self.lat_lon is not None
            return on_unit_sphere(self.lat_lon, TSPLIB_PI if self.rule is Rule.GEO else np.pi)
        assert self.xy is not None
        return np.column_stack([self.xy, np.zeros(len(self.xy))])

    @cached_property
    def symmetric(self) -> bool:
        return self.matrix is None or np.array_equal(self.matrix, self.matrix.T)

    @cached_property
    def projection(self) -> Projection | None:
        """From latitude and longitude to the plane and back, for a problem on the globe."""
        return None if self.lat_lon is None else projection_for(self.lat_lon, self.region)

    @cached_property
    def plane(self) -> Points:
        """Where each city is drawn: x to the right, y up, one scale for both."""
        if self.projection is not None and self.lat_lon is not None:
            return self.projection.forward(self.lat_lon)
        if self.xy is not None:
            return self.xy
        assert self.matrix is not None
        return inferred_plane(self.matrix)

    @property
    def plane_is_inferred(self) -> bool:
        return self.xy is None and self.lat_lon is None

    def distances(self, origins: ArrayLike, destinations: ArrayLike) -> Floats:
        """The legs between two arrays of cities, which broadcast against each other."""
        origins, destinations = np.asarray(origins), np.asarray(destinations)
        lengths: Floats
        if self.matrix is not None:
            lengths = self.matrix[origins, destinations]
        else:
            offsets = self.points.take(origins, axis=0) - self.points.take(destinations, axis=0)
            lengths = FORMULAS[self.rule](np.einsum("...i,...i", offsets, offsets))
        return np.where(origins == destinations, 0.0, lengths)

    def distance_matrix(self) -> Floats:
        """Every leg. Only for work that is n x n anyway."""
        everyone = np.arange(len(self))
        return self.distances(everyone[:, None], everyone)

    def legs(self, tour: ArrayLike) -> Floats:
        """The length of each leg in turn, with the way home if the route is closed."""
        legs = self.distances(tour, np.roll(tour, -1))
        return legs if self.route.closed else legs[:-1]

    def length(self, tour: ArrayLike) -> float:
        return float(self.legs(tour).sum())

    def in_unit(self, unit: str) -> "Problem":
        """The same problem measured in "km" or "mi"."""
        if unit == self.unit:
            return self
        if unit not in ("km", "mi"):
            raise InputError(f"the unit must be km or mi, not {unit}")
        if self.rule in (Rule.GREAT_CIRCLE_KM, Rule.GREAT_CIRCLE_MI):
            rule = Rule.GREAT_CIRCLE_KM if unit == "km" else Rule.GREAT_CIRCLE_MI
            return replace(self, rule=rule, unit=unit)
        if self.matrix is not None and self.unit is not None:
            factor = KM_PER_MILE if unit == "km" else 1 / KM_PER_MILE
            return replace(self, matrix=self.matrix * factor, unit=unit)
        raise InputError(f"{self.source} has its own measure, which cannot be turned into {unit}")
