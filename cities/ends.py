"""Choosing where a route starts and ends, and whether its fixed edges allow it."""

import re
from collections import Counter
from dataclasses import replace
from difflib import get_close_matches

from cities.errors import InputError
from cities.problem import Problem, Route
from cities.route import city_called
from cities.text import folded, quoted

MOST_LISTED = 4
MOST_COMPARED = 20_000  # names searched for a suggestion, which takes 20 microseconds each


def with_route(
    problem: Problem,
    *,
    start: str | int | None = None,
    end: str | int | None = None,
    open: bool = False,
) -> Problem:
    """The problem with its ends given by name, or by number from 1.

    An end makes the route an open path, unless it is also the start.
    """
    first, last = (None if city is None else find_city(problem, city) for city in (start, end))
    if first is not None and first == last:
        if open and len(problem) > 1:
            raise InputError("an open path cannot end where it starts")
        route = Route(start=first)
    else:
        route = Route(closed=not open and last is None, start=first, end=last)
    if route != problem.route:
        problem = replace(problem, route=route)
    check_fixed_edges(problem)
    return problem


def find_city(problem: Problem, wanted: str | int) -> int:
    """A name counts before a number, and the very spelling before a loose one."""
    found = named(problem, wanted) if isinstance(wanted, str) else []
    if len(found) == 1:
        return found[0]
    text = str(wanted).strip()
    if found:
        numbers = " or ".join(str(city + 1) for city in found[:MOST_LISTED])
        raise InputError(f"{len(found)} cities are called {quoted(text)}; use a number: {numbers}")
    if re.fullmatch("[0-9]{1,9}", text) and 1 <= int(text) <= len(problem):
        return int(text) - 1
    names = {folded(name): name for name in problem.names[:MOST_COMPARED]}
    key = folded(text)[:100]
    close = [name for name in names if key and name.startswith(key)] or get_close_matches(
        key, names
    )
    hint = " or ".join(quoted(names[name]) for name in close[:MOST_LISTED])
    hint = f"did you mean {hint}?" if hint else f"their numbers are 1 to {len(problem)}"
    raise InputError(f"{quoted(text)} is not one of the cities; {hint}")


def named(problem: Problem, wanted: str) -> list[int]:
    """The cities called this, perhaps with their state or country, as in "Portland, ME"."""
    if exact := [city for city, name in enumerate(problem.names) if name == wanted]:
        return exact
    key, names = folded(wanted), list(map(folded, problem.names))
    if loose := [city for city, name in enumerate(names) if name == key]:
        return loose
    name, _, area = (part.strip() for part in key.rpartition(","))
    return [
        city
        for city, own in enumerate(names)
        if own.partition(",")[0] == key
        or (own == name and any(folded(cells[city]) == area for cells in problem.columns.values()))
    ]


def check_fixed_edges(problem: Problem) -> None:
    """They must form paths that one route can join up."""
    pairs = problem.fixed_edges.tolist()
    if any(not 0 <= city < len(problem) for pair in pairs for city in pair):
        raise InputError("a fixed edge ends at a city that does not exist")
    edges = sorted({tuple(sorted(pair) if problem.symmetric else pair) for pair in pairs})
    leaving, arriving = (Counter(edge[side] for edge in edges) for side in (0, 1))
    route = problem.route
    start, end = (None, None) if route.closed else (route.start, route.end)
    for city, count in (leaving + arriving).items():
        if problem.symmetric:
            fits = count <= 2 - (city in (start, end))
        else:
            fits = leaving[city] <= (city != end) and arriving[city] <= (city != start)
        if not fits:
            role = {start: "the start, ", end: "the end, "}.get(city, "")
            raise InputError(
                f"no route can use the fixed edges at {role}{city_called(problem, city)}"
            )
    far_end: dict[int, int] = {}  # of the path that ends at each city
    for a, b in edges:
        beyond_a, beyond_b = far_end.pop(a, a), far_end.pop(b, b)
        if beyond_a == b and not (route.closed and len(edges) == len(problem) and not far_end):
            raise InputError(f"the fixed edges close a loop at {city_called(problem, a)}")
        far_end[beyond_a], far_end[beyond_b] = beyond_b, beyond_a
    covers_all = len(edges) == len(problem) - 1
    if start is not None and end is not None and far_end.get(start) == end and not covers_all:
        raise InputError("the fixed edges lead from the start to the end, missing other cities")
