"""Problems from numbers in memory, with the same checks as those from files."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from cities.arrays import Floats, Points
from cities.checks import check_matrix_count, checked_matrix, checked_places, checked_points
from cities.distance import Rule
from cities.errors import InputError
from cities.problem import Problem
from cities.text import abridged

Names = Sequence[str] | None
OtherColumns = Mapping[str, Sequence[str]] | None


def from_points(xy: ArrayLike, names: Names = None, columns: OtherColumns = None) -> Problem:
    """Rows of x and y, measured by straight lines and never rounded."""
    points = checked_points(pairs(xy))
    return Problem(
        "points",
        Rule.EUCLIDEAN,
        xy=points,
        names=filled_names(names, len(points)),
        columns=checked_columns(columns, len(points)),
    )


def from_places(lat_lon: ArrayLike, names: Names = None, columns: OtherColumns = None) -> Problem:
    """Rows of latitude and longitude in degrees, measured in great-circle kilometres."""
    places = checked_places(pairs(lat_lon))
    return Problem(
        "places",
        Rule.GREAT_CIRCLE_KM,
        lat_lon=places,
        names=filled_names(names, len(places)),
        unit="km",
        columns=checked_columns(columns, len(places)),
    )


def from_matrix(matrix: ArrayLike, names: Names = None, unit: str | None = None) -> Problem:
    """Distances from each row's city to each column's. The diagonal is ignored."""
    table = floats(matrix)
    if table.ndim != 2 or table.shape[0] != table.shape[1]:
        raise InputError(f"a distance matrix must be square, and this has shape {table.shape}")
    if unit not in (None, "km", "mi"):
        raise InputError(f"the unit must be km or mi, not {unit}")
    check_matrix_count(len(table))
    names = filled_names(names, len(table))
    problem = Problem("matrix", Rule.MATRIX, matrix=table, names=names, unit=unit)
    checked_matrix(table, lambda city: abridged(problem.name(city)))
    return problem


def floats(values: ArrayLike) -> Floats:
    """A copy, since a problem must not change."""
    try:
        return np.array(values, float, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError("expected rows of numbers, all of one length") from None


def pairs(values: ArrayLike) -> Points:
    points = floats(values)
    if points.size and points.shape[1:] != (2,):
        raise InputError(f"expected two coordinates a city, not an array of shape {points.shape}")
    return points.reshape(-1, 2)


def filled_names(names: Names, count: int) -> Sequence[str]:
    """A city with no name goes by its number."""
    texts = [] if names is None else list(map(str, names))
    if texts and len(texts) != count:
        raise InputError(f"there are {count} cities but {len(texts)} names")
    if all(name in ("", str(number)) for number, name in enumerate(texts, 1)):
        return ()
    return texts if all(texts) else [name or str(number) for number, name in enumerate(texts, 1)]


def checked_columns(columns: OtherColumns, count: int) -> dict[str, list[str]]:
    found = {str(title): list(map(str, cells)) for title, cells in (columns or {}).items()}
    for title, cells in found.items():
        if len(cells) != count:
            raise InputError(f"there are {count} cities but {len(cells)} values of {title}")
    return found
