"""TSPLIB problems (Reinelt, 1991)."""

from dataclasses import replace

import numpy as np

from cities.arrays import Edges, Flags, Floats, Points
from cities.checks import (
    MOST_CITIES,
    EntryError,
    check_count,
    check_matrix_count,
    checked_matrix,
    checked_places,
    checked_points,
    first_false,
    first_repeat,
    locating,
)
from cities.distance import Rule
from cities.errors import InputError
from cities.formats.keywords import Outline, Section, outline
from cities.problem import Problem
from cities.region import WORLD
from cities.text import abridged

RULES = {
    "EUC_2D": Rule.EUC_2D,
    "CEIL_2D": Rule.CEIL_2D,
    "ATT": Rule.ATT,
    "GEO": Rule.GEO,
    "EXPLICIT": Rule.MATRIX,
}
# In a symmetric matrix, one triangle by columns is the other one by rows.
LOWER = ("LOWER_ROW", "LOWER_DIAG_ROW", "UPPER_COL", "UPPER_DIAG_COL")
UPPER = ("UPPER_ROW", "UPPER_DIAG_ROW", "LOWER_COL", "LOWER_DIAG_COL")
COORDINATES, DISPLAY = "NODE_COORD_SECTION", "DISPLAY_DATA_SECTION"
WEIGHTS, FIXED = "EDGE_WEIGHT_SECTION", "FIXED_EDGES_SECTION"
LARGEST_ID = 1e15  # a float holds every whole number up to here


def read(text: str) -> Problem:
    file = outline(text)
    rule = supported_rule(file)
    count = file.dimension()
    if count is not None:
        (check_matrix_count if rule is Rule.MATRIX else check_count)(count)
    if rule is Rule.MATRIX:
        if count is None:
            raise InputError("DIMENSION is missing")
        problem = Problem("", rule, matrix=weights(file, count))
        ids: Floats = np.arange(1, count + 1, dtype=float)
        if drawing := file.sections.get(DISPLAY) or file.sections.get(COORDINATES):
            ids, xy = nodes(drawing, count)
            problem = replace(problem, xy=xy[np.argsort(ids)])
            ids = np.sort(ids)
    else:
        ids, xy = nodes(file.section(COORDINATES), count)
        if rule is Rule.GEO:
            with locating(file.section(COORDINATES).line_of_row):
                lat_lon = checked_places(decimal_degrees(xy))
            problem = Problem("", rule, lat_lon=lat_lon, unit="km", region=WORLD)
        else:
            problem = Problem("", rule, xy=xy)
    if not np.array_equal(ids, np.arange(len(ids)) + 1):
        problem = replace(problem, names=[f"{number:.0f}" for number in ids.tolist()])
    if FIXED in file.sections:
        problem = replace(problem, fixed_edges=fixed_edges(file.sections[FIXED], ids))
    return problem


def supported_rule(file: Outline) -> Rule:
    if file.word("TYPE") == "TOUR" or "TOUR_SECTION" in file.sections:
        raise InputError("this is a tour, which has no cities of its own; open its problem instead")
    if file.word("TYPE") not in ("", "TSP", "ATSP"):
        raise file.unsupported("TYPE", "TSP or ATSP")
    for name in file.sections:
        if name not in (COORDINATES, DISPLAY, WEIGHTS, FIXED):
            raise file.fault(name, f"{abridged(name)} is not supported")
    if file.word("EDGE_WEIGHT_TYPE") not in RULES:
        raise file.unsupported("EDGE_WEIGHT_TYPE", "EUC_2D, CEIL_2D, ATT, GEO or EXPLICIT")
    return RULES[file.word("EDGE_WEIGHT_TYPE")]


def nodes(section: Section, count: int | None) -> tuple[Floats, Points]:
    """The nodes' own numbers, and their coordinates."""
    rows = section.nodes(MOST_CITIES)
    check_count(len(rows) or count or 0)
    if count not in (None, len(rows)):
        raise InputError(
            f"line {section.first_line}: DIMENSION is {count} but {len(rows)} nodes are listed"
        )
    ids = rows[:, 0]
    with locating(section.line_of_row):
        if (row := first_false((np.abs(ids) < LARGEST_ID) & (ids == np.floor(ids)))) is not None:
            raise EntryError("a node's number must be a whole number", row)
        if (row := first_repeat(ids)) is not None:
            raise EntryError(f"node {ids[row]:.15g} is listed twice", row)
        return ids, checked_points(rows[:, 1:])


def decimal_degrees(degrees_and_minutes: Points) -> Points:
    """From DDD.MM. The published optima need the degrees truncated, not rounded."""
    degrees = np.trunc(degrees_and_minutes)
    decimal: Points = degrees + 5 * (degrees_and_minutes - degrees) / 3
    return decimal


def listed_cells(file: Outline, count: int) -> Flags:
    """The cells that the stream of weights fills, row by row."""
    layout = file.word("EDGE_WEIGHT_FORMAT")
    if layout == "FULL_MATRIX":
        return np.ones((count, count), bool)
    if layout not in LOWER + UPPER:
        raise file.unsupported(
            "EDGE_WEIGHT_FORMAT", "FULL_MATRIX or a triangle such as UPPER_ROW or LOWER_DIAG_COL"
        )
    lower = np.tri(count, k=0 if "DIAG" in layout else -1, dtype=bool)
    return lower if layout in LOWER else lower.T


def weights(file: Outline, count: int) -> Floats:
    cells, section = listed_cells(file, count), file.section(WEIGHTS)
    needed = int(cells.sum())
    stream = section.numbers(needed)
    if len(stream) != needed:
        raise file.fault(
            WEIGHTS,
            f"{file.word('EDGE_WEIGHT_FORMAT')} with DIMENSION {count} needs {needed} weights,"
            f" but {'more' if len(stream) > needed else len(stream)} are listed",
        )
    if needed == count * count:
        matrix = stream.reshape(count, count)
    else:
        matrix = np.zeros((count, count))
        matrix[cells] = stream
    with locating(lambda cell: section.line_of_number(int(cells.ravel()[:cell].sum()))):
        checked_matrix(matrix, lambda city: str(city + 1))
    if needed < count * count:
        matrix.T[cells] = stream
        np.fill_diagonal(matrix, 0)
    return matrix


def fixed_edges(section: Section, ids: Floats) -> Edges:
    ends = section.numbers(2 * MOST_CITIES + 1).tolist()
    if ends[-1:] == [-1]:
        ends.pop()
    if len(ends) % 2:
        raise InputError(f"line {section.first_line}: {FIXED} must list pairs of nodes, then -1")
    cities = {number: city for city, number in enumerate(ids.tolist())}
    for index, end in enumerate(ends):
        if end not in cities:
            place = section.line_of_number(index)
            raise InputError(f"{place}: a fixed edge ends at node {end:.15g}, which does not exist")
    return np.array([cities[end] for end in ends], np.int32).reshape(-1, 2)
