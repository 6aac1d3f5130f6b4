"""From a tour to a file, in the format that its extension names."""

import os
from collections.abc import Mapping
from os import PathLike
from pathlib import PurePath
from typing import Any

from numpy.typing import ArrayLike

from cities.arrays import Tour
from cities.errors import InputError
from cities.formats.destination import check_writable, write_text
from cities.problem import Problem
from cities.route import checked_tour
from cities.text import printable

OUTPUT_FORMATS = {
    ".csv": "itinerary for a spreadsheet",
    ".svg": "picture of the map",
    ".gpx": "route for a GPS",
    ".geojson": "points and route for a map",
    ".json": "result for a program",
    ".tour": "TSPLIB tour",
}
ON_THE_GLOBE = (".gpx", ".geojson")


def extension_of(path: str | PathLike[str]) -> str:
    return PurePath(path).suffix.lower()


def check_destination(path: str | PathLike[str], problem: Problem) -> None:
    """Refuse now, before any solving, what `save` would refuse afterwards."""
    name, extension = printable(os.fspath(path)), extension_of(path)
    if extension not in OUTPUT_FORMATS:
        raise InputError(f"{name}: the name must end in one of {', '.join(OUTPUT_FORMATS)}")
    if extension in ON_THE_GLOBE and problem.lat_lon is None:
        raise InputError(f"{name}: {extension} needs latitudes and longitudes; try .csv or .svg")
    check_writable(path, problem)


def save(
    path: str | PathLike[str],
    problem: Problem,
    tour: ArrayLike,
    details: Mapping[str, Any] | None = None,
) -> None:
    """Write the tour. A .json file also gets the `details`, such as the method and its seed."""
    check_destination(path, problem)
    write_text(
        path, as_text(extension_of(path), problem, checked_tour(problem, tour), details or {})
    )


def as_text(extension: str, problem: Problem, order: Tour, details: Mapping[str, Any]) -> str:
    from cities.formats import geojson, itinerary, records, tour
    from cities.formats.stops import Stops

    stops = Stops(problem, order)
    match extension:
        case ".csv":
            return itinerary.write(stops)
        case ".tour":
            return tour.write(stops)
        case ".json":
            return records.write(stops, details)
        case ".geojson":
            return geojson.write(stops)
        case ".gpx":
            from cities.formats import gpx

            return gpx.write(stops)
        case _:
            from cities.picture import svg

            return svg(problem, order)


def save_cities(path: str | PathLike[str], problem: Problem) -> None:
    """Write the cities, or the matrix that measures them, as a CSV file for `load`."""
    from cities.formats import itinerary, matrix

    if extension_of(path) != ".csv":
        raise InputError(f"{printable(os.fspath(path))}: the name must end in .csv")
    check_writable(path, problem)
    write = itinerary.write_cities if problem.matrix is None else matrix.write
    write_text(path, write(problem))
