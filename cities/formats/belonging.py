"""Whether a saved route belongs to the problem that it is scored against."""

import numpy as np

from cities.arrays import Floats, Points, Tour
from cities.checks import EntryError, first_false
from cities.distance import Rule
from cities.problem import Problem
from cities.route import city_called
from cities.text import folded, quoted

ANOTHER_PROBLEM = "was this route saved for another problem?"
SAME_VALUE = 1e-6  # relative; a spreadsheet may have saved the file again with fewer digits


def in_saved_unit(problem: Problem, unit: object) -> Problem:
    convertible = problem.unit and problem.rule is not Rule.GEO
    return problem.in_unit(str(unit)) if convertible and unit in ("km", "mi") else problem


def check_positions(points: Points, saved: Points, names: list[str]) -> None:
    same = np.isclose(saved, points, rtol=SAME_VALUE, atol=0).all(axis=1)
    if (stop := first_false(np.asarray(same))) is not None:
        raise EntryError(f"{quoted(names[stop])} is somewhere else; {ANOTHER_PROBLEM}", stop)


def check_names(problem: Problem, tour: Tour, names: list[str]) -> None:
    for stop, (city, name) in enumerate(zip(tour.tolist(), names, strict=False)):
        if name != problem.name(city) and folded(name) != folded(problem.name(city)):
            cause = f"{quoted(name)} stands for {city_called(problem, city)}"
            raise EntryError(f"{cause}; {ANOTHER_PROBLEM}", stop)


def check_legs(problem: Problem, tour: Tour, order: Floats, saved: Floats) -> None:
    """Those between rows that still follow each other must be as long as they were."""
    same = np.isclose(saved[1:], problem.distances(tour[:-1], tour[1:]), rtol=SAME_VALUE, atol=0)
    if (leg := first_false(same | (order[1:] != order[:-1] + 1))) is not None:
        raise EntryError(f"this leg has another length; {ANOTHER_PROBLEM}", leg + 1)
