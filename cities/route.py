"""What makes an order of cities an answer to a problem."""

import numpy as np

from cities.arrays import Tour
from cities.problem import Problem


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
