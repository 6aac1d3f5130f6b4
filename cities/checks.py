"""What the numbers of a problem must satisfy, wherever they come from."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from cities.arrays import Flags, Floats, Ints, Points
from cities.errors import InputError

MOST_CITIES = 1_000_000
MOST_MATRIX_CITIES = 5_000
LARGEST_NUMBER = 1e100  # squares, and sums of a million of them, stay far from overflow


class EntryError(InputError):
    """A fault in one entry of a list, so that a reader can say where in its file that is."""

    def __init__(self, cause: str, index: int = 0) -> None:
        super().__init__(cause)
        self.index = index


@contextmanager
def locating(place_of: Callable[[int], str]) -> Iterator[None]:
    """Put the place of a faulty entry, such as "line 4", before the cause."""
    try:
        yield
    except EntryError as error:
        raise InputError(f"{place_of(error.index)}: {error}") from None


def first_false(flags: Flags) -> int | None:
    return None if flags.all() else int(flags.argmin())


def first_repeat(values: Floats | Ints) -> int | None:
    is_new = np.zeros(len(values), bool)
    is_new[np.unique(values, return_index=True)[1]] = True
    return first_false(is_new)


def check_count(cities: int) -> None:
    if cities < 1:
        raise InputError("there are no cities")
    if cities > MOST_CITIES:
        raise InputError(f"there are more than {MOST_CITIES:,} cities, which is the limit")


def check_matrix_count(cities: int) -> None:
    if cities > MOST_MATRIX_CITIES:
        raise InputError(
            f"a distance matrix may have {MOST_MATRIX_CITIES:,} cities, and this has {cities:,}"
        )
    check_count(cities)


def unusable(value: float) -> str:
    if np.isfinite(value):
        return f"{value:g}, which is beyond the limit of {LARGEST_NUMBER:g}"
    return f"{value}, which is not a finite number"


def checked_points(points: Points, axes: tuple[str, str] = ("x", "y")) -> Points:
    check_count(len(points))
    usable = np.abs(points) <= LARGEST_NUMBER
    if not usable.all():
        city, axis = divmod(int(usable.argmin()), 2)
        raise EntryError(f"{axes[axis]} is {unusable(points[city, axis])}", city)
    return np.ascontiguousarray(points)


def checked_places(lat_lon: Points) -> Points:
    lat_lon = checked_points(lat_lon, ("latitude", "longitude"))
    outside = np.abs(lat_lon) > (90, 180)
    if not outside.any():
        return lat_lon
    city, axis = divmod(int(outside.argmax()), 2)
    value = lat_lon[city, axis]
    cause = (
        f"longitude {value:.10g} is outside -180..180"
        if axis
        else f"latitude {value:.10g} is outside -90..90"
    )
    if (np.abs(lat_lon) <= (180, 90)).all():
        cause += "; are latitude and longitude swapped?"
    raise EntryError(cause, city)


def checked_matrix(matrix: Floats, name: Callable[[int], str]) -> Floats:
    """The same array with its diagonal cleared. A fault's index counts cells row by row."""
    np.fill_diagonal(matrix, 0)
    usable = (matrix >= 0) & (matrix <= LARGEST_NUMBER)
    if usable.all():
        return matrix
    cell = int(usable.argmin())
    origin, destination = divmod(cell, len(matrix))
    value = matrix[origin, destination]
    fault = f"{value:.10g}, which is negative" if value < 0 else unusable(value)
    raise EntryError(f"the distance from {name(origin)} to {name(destination)} is {fault}", cell)
