"""Our CSV files: an itinerary with a row for each stop, and a plain list of the cities."""

from typing import NamedTuple

import numpy as np

from cities.arrays import Floats, Points, Tour
from cities.checks import locating
from cities.errors import InputError
from cities.formats import places
from cities.formats.belonging import (
    ANOTHER_PROBLEM,
    check_legs,
    check_names,
    check_positions,
    in_saved_unit,
)
from cities.formats.delimited import csv_text, guarded, unguarded
from cities.formats.headers import AXES, TITLE_ROWS
from cities.formats.layout import Layout
from cities.formats.numerals import Notation
from cities.formats.stops import Stops
from cities.formats.table import Columns, Table, as_cell
from cities.problem import Problem
from cities.route import checked_tour

NUMBER = "city_number"  # the city's place in its source, from 1
LEGS = {"leg", "leg_km", "leg_mi"}


class Saved(NamedTuple):
    """An itinerary as it was read, without the row for the way home."""

    header: list[str]
    columns: Columns
    ours: dict[str, int]  # where each of the columns that we write is
    axes: list[str]
    leg: str  # that column's title, which has the unit
    closed: bool


def positions(problem: Problem) -> tuple[list[str], Points]:
    """The names of the axes, and a row for each city. A bare matrix has no axes."""
    if problem.lat_lon is not None:
        return ["lat", "lon"], problem.lat_lon
    if problem.xy is not None:
        return ["x", "y"], problem.xy
    return [], np.empty((len(problem), 0))


def coordinate_cells(points: Points) -> list[list[str]]:
    return [list(map(as_cell, axis)) for axis in points.T.tolist()]


def write(stops: Stops) -> str:
    axes, points = positions(stops.problem)
    figures = stops.figures()
    ours = ["order", "name", *axes, *figures, NUMBER]
    others = stops.other_columns(ours)
    columns = zip(
        range(1, len(stops.cities) + 1),
        guarded(stops.names),
        *coordinate_cells(points[stops.cities]),
        *figures.values(),
        (city + 1 for city in stops.cities),
        *map(guarded, others.values()),
        strict=True,
    )
    return csv_text([*ours, *others], columns)


def write_cities(problem: Problem) -> str:
    axes, points = positions(problem)
    others = Stops(problem, np.arange(len(problem), dtype=np.int32)).other_columns(["name", *axes])
    names = guarded(problem.names or [""] * len(problem))
    columns = zip(names, *coordinate_cells(points), *map(guarded, others.values()), strict=False)
    return csv_text(["name", *axes, *others], columns)


def header_row(table: Table) -> int | None:
    """Our columns may have been moved, or given a title, in a spreadsheet."""
    for row, cells in enumerate(table.sample()[:TITLE_ROWS]):
        titles = set(map(str.lower, cells))
        if titles >= {"order", "name", NUMBER} and titles & LEGS:
            return row
    return None


def saved_rows(table: Table, row: int) -> Saved:
    header = table.head[row][1]
    lines, cells = table.columns(row + 1, len(header))
    titles = list(map(str.lower, header))
    # Ours come before any columns of the user's that have such names.
    leg = next(title for title in titles if title in LEGS)
    found = [list(axes) for axes in AXES if set(axes) <= set(titles)]
    axes = min(found, key=lambda axes: titles.index(axes[0]), default=[])
    wanted = ["order", "name", *axes, leg, leg.replace("leg", "total"), NUMBER]
    ours = {title: titles.index(title) for title in wanted if title in titles}
    identity = [cells[ours[title]] for title in ("name", *axes, NUMBER)]
    returns = all(column[0] == column[-1] for column in identity)
    if closed := len(lines) > 1 and returns and cells[ours[NUMBER]][0] != "":
        lines.pop()
        for column in cells:
            column.pop()
    return Saved(header, Columns(lines, cells), ours, axes, leg, closed)


def as_problem(table: Table, row: int) -> Problem:
    """The stops as a new set of cities. The old route's figures are dropped."""
    header, (lines, cells), ours, axes, leg, _ = saved_rows(table, row)
    if not axes:
        raise InputError("this itinerary has no coordinates; open the matrix that it is for")
    kept = [ours[title] for title in ("name", *axes)]
    kept += [at for at in range(len(header)) if at not in ours.values()]
    layout = Layout(row + 1, [header[at] for at in kept], (1, 2), (axes[0], axes[1]), name=0)
    problem = places.from_columns(table, layout, Columns(lines, [cells[at] for at in kept]))
    return problem.in_unit("mi") if leg == "leg_mi" and problem.unit else problem


def read(table: Table, problem: Problem) -> tuple[Tour, bool]:
    """The rows' order is the tour, so that it can be changed by moving them."""
    if (row := header_row(table)) is None:
        raise InputError("this is not a saved route: an itinerary (.csv), a .tour or a .json")
    _, (lines, cells), ours, saved_axes, leg, closed = saved_rows(table, row)
    axes, points = positions(problem)
    if saved_axes != axes:
        raise InputError(f"the coordinates are of another kind; {ANOTHER_PROBLEM}")

    def numbers(title: str) -> Floats:
        return Notation(".,").numbers(cells[ours[title]], title)

    with locating(lambda row: table.place(lines[row])):
        tour = checked_tour(problem, numbers(NUMBER), first=1)
        names = unguarded(cells[ours["name"]])
        if axes:
            check_positions(points[tour], np.column_stack(list(map(numbers, axes))), names)
        else:
            check_names(problem, tour, names)
            measured = in_saved_unit(problem, leg.removeprefix("leg_"))
            check_legs(measured, tour, numbers("order"), numbers(leg))
    return tour, closed
