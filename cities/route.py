"""What makes an order of cities an answer to a problem."""

import numpy as np
from numpy.typing import ArrayLike

from cities.arrays import Tour
from cities.checks import EntryError, first_false, first_repeat
from cities.errors import InputError
from cities.problem import Problem
from cities.text import abridged


def city_called(problem: Problem, city: int) -> str:
    """For a message."""
    return abridged(problem.name(city)) if problem.names else f"city {city + 1}"


def checked_tour(problem: Problem, order: ArrayLike, first: int = 0) -> Tour:
    """Every city once, given an order in which the cities are numbered from `first`."""
    cities, count = np.asarray(order, float) - first, len(problem)
    known = (cities >= 0) & (cities < count) & (cities == np.floor(cities))
    if (stop := first_false(known)) is not None:
        numbers = f"they are numbered {first} to {first + count - 1}"
        raise EntryError(f"there is no city {cities[stop] + first:.15g}; {numbers}", stop)
    tour: Tour = cities.astype(np.int32)
    if (stop := first_repeat(tour)) is not None:
        raise EntryError(f"{city_called(problem, tour[stop])} is visited twice", stop)
    if len(tour) < count:
        missing = city_called(problem, np.setdiff1d(np.arange(count), tour)[0])
        raise InputError(f"the tour has {len(tour)} of the {count} cities; {missing} is missing")
    return tour


def route_fault(problem: Problem, tour: Tour) -> str | None:
    """How this order of all the cities breaks the problem's ends or fixed edges, if it does."""
    route = problem.route
    if not route.closed:
        for verb, wanted, found in (("start", route.start, tour[0]), ("end", route.end, tour[-1])):
            if wanted is not None and wanted != found:
                return f"the route does not {verb} at {problem.name(wanted)}"
    position = np.empty(len(tour), np.int64)
    position[tour] = np.arange(len(tour))
    for a, b in problem.fixed_edges.tolist():
        gaps = [position[b] - position[a]] + [position[a] - position[b]] * problem.symmetric
        if not any(gap == 1 or (route.closed and gap == 1 - len(tour)) for gap in gaps):
            return f"the fixed edge from {problem.name(a)} to {problem.name(b)} is not in the route"
    return None


def in_standard_form(problem: Problem, tour: Tour) -> Tour:
    """The same route from its proper start and, where either will do, in a settled direction."""
    route = problem.route
    if route.closed:
        tour = np.roll(tour, -int(np.argmax(tour == (route.start or 0))))
        if problem.symmetric and len(tour) > 2 and tour[1] > tour[-1]:
            return np.roll(tour[::-1], 1)
    elif problem.symmetric and route.start is None and route.end is None and tour[0] > tour[-1]:
        return tour[::-1].copy()
    return tour
