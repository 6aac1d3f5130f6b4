"""Distance rules.

Every city is a point in space, on a plane or on the unit sphere, and every rule is a rising
function of the squared straight line between two such points. So one search tree finds neighbours
under any rule. The functions take a number or an array, and the solvers compile them as they are.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np

from cities.arrays import Points

EARTH_RADIUS_KM = 6371.0088
KM_PER_MILE = 1.609344
# TSPLIB's published optima depend on these two values.
TSPLIB_RADIUS_KM = 6378.388
TSPLIB_PI = 3.141592

Values: TypeAlias = Any  # a float, or an array of them


class Rule(IntEnum):
    """How a problem measures a leg."""

    EUCLIDEAN = 0
    EUC_2D = 1
    CEIL_2D = 2
    ATT = 3
    GEO = 4
    GREAT_CIRCLE_KM = 5
    GREAT_CIRCLE_MI = 6
    MATRIX = 7


def euclidean(squared: Values) -> Values:
    return np.sqrt(squared)


def euc_2d(squared: Values) -> Values:
    """Halves round up, unlike Python's `round`."""
    return np.floor(np.sqrt(squared) + 0.5)


def ceil_2d(squared: Values) -> Values:
    return np.ceil(np.sqrt(squared))


def att(squared: Values) -> Values:
    return np.ceil(np.sqrt(squared / 10.0))


def central_angle(squared: Values) -> Values:
    """The angle under a chord of the unit sphere; unlike arccos, exact for near neighbours."""
    return 2.0 * np.arcsin(np.minimum(0.5 * np.sqrt(squared), 1.0))


def geo(squared: Values) -> Values:
    return np.floor(TSPLIB_RADIUS_KM * central_angle(squared) + 1.0)


def great_circle_km(squared: Values) -> Values:
    return EARTH_RADIUS_KM * central_angle(squared)


def great_circle_mi(squared: Values) -> Values:
    return great_circle_km(squared) / KM_PER_MILE


FORMULAS: dict[Rule, Callable[[Values], Values]] = {
    Rule.EUCLIDEAN: euclidean,
    Rule.EUC_2D: euc_2d,
    Rule.CEIL_2D: ceil_2d,
    Rule.ATT: att,
    Rule.GEO: geo,
    Rule.GREAT_CIRCLE_KM: great_circle_km,
    Rule.GREAT_CIRCLE_MI: great_circle_mi,
}
SPHERICAL = frozenset({Rule.GEO, Rule.GREAT_CIRCLE_KM, Rule.GREAT_CIRCLE_MI})


def on_unit_sphere(lat_lon: Points, pi: float = np.pi) -> Points:
    """Rows of x, y, z for rows of latitude and longitude in degrees."""
    lat, lon = (lat_lon * pi / 180.0).T
    return np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
