"""TSPLIB tours."""

import math
import re
from pathlib import PurePath

import numpy as np

from cities.arrays import Tour
from cities.checks import MOST_CITIES, locating
from cities.errors import InputError
from cities.formats.belonging import ANOTHER_PROBLEM, SAME_VALUE, in_saved_unit
from cities.formats.keywords import outline
from cities.formats.stops import Stops
from cities.formats.tsplib import RULES
from cities.problem import Problem
from cities.route import checked_tour
from cities.text import printable

OPEN_PATH = "Open path"
FILE_ORDER = "Length of a round trip in file order"
STATED_FILE_ORDER = re.compile(rf"{FILE_ORDER} = (\d+(?:\.\d+)?(?:e[-+]\d+)?)(?: (km|mi))?")


def file_order_length(problem: Problem) -> float:
    """Tells one problem from another, as a name cannot."""
    cities = np.arange(len(problem))
    return float(problem.distances(cities, np.roll(cities, -1)).sum())


def node_numbers(problem: Problem) -> list[int]:
    """From 1, unless a TSPLIB file numbers its nodes in its own way."""
    own = problem.rule in RULES.values() and len(set(problem.names)) == len(problem)
    if own and all(re.fullmatch("0|[1-9][0-9]{0,14}", name) for name in problem.names):
        return list(map(int, problem.names))
    return list(range(1, len(problem) + 1))


def write(stops: Stops) -> str:
    problem = stops.problem
    numbers = node_numbers(problem)
    unit = f" {problem.unit}" if problem.unit else ""
    lines = [
        f"NAME : {printable(PurePath(problem.source).name)}.tour",
        f"COMMENT : Length = {problem.length(stops.tour):.12g}{unit}",
        f"COMMENT : {FILE_ORDER} = {file_order_length(problem):.12g}{unit}",
        *([] if problem.route.closed else [f"COMMENT : {OPEN_PATH}"]),
        "TYPE : TOUR",
        f"DIMENSION : {len(problem)}",
        "TOUR_SECTION",
        *(str(numbers[city]) for city in stops.tour.tolist()),
        "-1",
        "EOF\n",
    ]
    return "\n".join(lines)


def read(text: str, problem: Problem) -> tuple[Tour, bool]:
    file = outline(text)
    if file.word("TYPE") not in ("", "TOUR"):
        raise file.fault("TYPE", "this is a problem, not a tour; the tour's file comes second")
    if (count := file.dimension()) not in (None, len(problem)):
        raise file.fault(
            "DIMENSION", f"the tour has {count} cities but the problem has {len(problem)}"
        )
    for stated in filter(None, map(STATED_FILE_ORDER.fullmatch, file.comments)):
        length = file_order_length(in_saved_unit(problem, stated[2]))
        if not math.isclose(float(stated[1]), length, rel_tol=SAME_VALUE):
            raise InputError(f"the distances have changed; {ANOTHER_PROBLEM}")
    section = file.section("TOUR_SECTION")
    order = section.numbers(MOST_CITIES + 2).tolist()
    if -1 in order:
        order, after = order[: order.index(-1)], order[order.index(-1) :]
        if set(after) != {-1}:
            raise file.fault("TOUR_SECTION", "there is more than one tour")
    if len(order) == len(problem) + 1 and order[0] == order[-1]:
        order.pop()
    cities = {number: city for city, number in enumerate(node_numbers(problem))}
    with locating(section.line_of_number):
        if all(number in cities for number in order):
            tour = checked_tour(problem, [cities[number] for number in order])
        else:
            tour = checked_tour(problem, order, first=int(0 not in order or len(problem) in order))
    return tour, OPEN_PATH not in file.comments
