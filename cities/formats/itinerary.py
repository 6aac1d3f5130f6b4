"""Our CSV files: an itinerary with a row for each stop, and a plain list of the cities."""

import re

import numpy as np

from cities.arrays import Points, Tour
from cities.checks import EntryError, first_false, locating
from cities.errors import InputError
from cities.formats import places
from cities.formats.delimited import csv_text, guarded, unguarded
from cities.formats.layout import Layout
from cities.formats.numerals import Notation
from cities.formats.stops import Stops
from cities.formats.table import Columns, Table, as_cell
from cities.problem import Problem
from cities.route import checked_tour, city_called
from cities.text import folded, quoted

NUMBER = "city_number"  # the city's place in its source, from 1
OUR_HEADER = re.compile(rf"order,name,(lat,lon,|x,y,)?leg(_km|_mi|),total\2,{NUMBER},")
ANOTHER_PROBLEM = "was this route saved for another problem?"
SAME_VALUE = 1e-6  # relative; a spreadsheet may have saved the file again with fewer digits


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


def is_itinerary(table: Table) -> bool:
    return bool(table.head and OUR_HEADER.match(",".join(table.head[0][1]) + ","))


def visits(table: Table) -> tuple[list[str], Columns, bool]:
    """The header, the rows but for the way home, and whether there is one."""
    header = table.head[0][1]
    found = table.columns(1, len(header))
    numbers = found.cells[header.index(NUMBER)]
    closed = len(numbers) > 1 and numbers[0] == numbers[-1] != ""
    closed = closed and all(
        cells[0] == cells[-1] for cells in found.cells[1 : header.index(NUMBER) - 2]
    )
    if closed:
        found.lines.pop()
        for column in found.cells:
            column.pop()
    return header, found, closed


def as_problem(table: Table) -> Problem:
    """The stops as a new set of cities. The old route's figures are dropped."""
    header, (lines, cells), _ = visits(table)
    if header[2] not in ("lat", "x"):
        raise InputError(
            "this itinerary has no coordinates; open the distance matrix that it is for"
        )
    kept = [1, 2, 3, *range(header.index(NUMBER) + 1, len(header))]
    layout = Layout(1, [header[at] for at in kept], (1, 2), (header[2], header[3]), name=0)
    problem = places.from_columns(table, layout, Columns(lines, [cells[at] for at in kept]))
    return problem.in_unit("mi") if header[4] == "leg_mi" else problem


def read(table: Table, problem: Problem) -> tuple[Tour, bool]:
    """The rows' order is the tour, so that it can be changed by moving them."""
    if not is_itinerary(table):
        raise InputError("this is not a saved route: an itinerary (.csv), a .tour or a .json")
    header, (lines, cells), closed = visits(table)
    columns = dict(zip(header[: header.index(NUMBER) + 1], cells, strict=False))
    axes, points = positions(problem)
    if header[2 : header.index(NUMBER) - 2] != axes:
        raise InputError(f"the coordinates are of another kind; {ANOTHER_PROBLEM}")
    notation = Notation(".,")
    with locating(lambda row: table.place(lines[row])):
        tour = checked_tour(problem, notation.numbers(columns[NUMBER], NUMBER), first=1)
        names = unguarded(columns["name"])
        if axes:
            saved = np.column_stack([notation.numbers(columns[axis], axis) for axis in axes])
            same = np.isclose(saved, points[tour], rtol=SAME_VALUE, atol=0).all(axis=1)
            if (stop := first_false(np.asarray(same))) is not None:
                raise EntryError(
                    f"{quoted(names[stop])} is somewhere else; {ANOTHER_PROBLEM}", stop
                )
        else:
            check_names(problem, tour, names)
            check_legs(problem, tour, columns, header[2])
    return tour, closed


def check_names(problem: Problem, tour: Tour, names: list[str]) -> None:
    for stop, (city, name) in enumerate(zip(tour.tolist(), names, strict=False)):
        if name != problem.name(city) and folded(name) != folded(problem.name(city)):
            cause = f"{quoted(name)} stands for {city_called(problem, city)}"
            raise EntryError(f"{cause}; {ANOTHER_PROBLEM}", stop)


def check_legs(problem: Problem, tour: Tour, columns: dict[str, list[str]], title: str) -> None:
    """Those between rows that still follow each other must be as long as they were."""
    order, saved = (Notation(".,").numbers(columns[name], name) for name in ("order", title))
    if problem.unit and title != "leg":
        problem = problem.in_unit(title.removeprefix("leg_"))
    same = np.isclose(saved[1:], problem.distances(tour[:-1], tour[1:]), rtol=SAME_VALUE, atol=0)
    if (leg := first_false(same | (np.diff(order) != 1))) is not None:
        raise EntryError(f"this leg has another length; {ANOTHER_PROBLEM}", leg + 1)
