"""Proof of how good a tour is: how close the lower bound comes, and how soon."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from statistics import median

import numpy as np

import cities
from benchmarks.harness import Bench, Figure, reference, seconds, unseen
from cities import Problem, Route
from cities.distance import Rule
from solvers.bound import lower_bound
from solvers.exact import MOST_CITIES, shortest_length
from solvers.result import percent_above

SYMMETRIC = (
    *("att48", "eil51", "gr96", "kroA100", "gr120", "si175", "qa194", "lin318", "fl417", "pcb442"),
    *("att532", "gr666", "rat783", "dsj1000", "pr1002", "d1291", "fl1577", "rl1889", "pr2392"),
    *("fl3795", "fnl4461", "usa13509"),
)
ASYMMETRIC = ("br17", "ftv33", "ft53", "kro124p", "ftv170")


def measure(bench: Bench) -> Iterator[Figure]:
    lower_bound(cities.load("usa13"))  # loads the kernels
    thousands = [*unseen(1000, 2), cities.load("world:1000")]
    paths = [replace(each, route=Route(closed=False, start=0)) for each in unseen(300, 2)]
    groups = {
        "published symmetric problems": list(bench.public(*SYMMETRIC)),
        "published asymmetric problems": list(bench.public(*ASYMMETRIC)),
        "1,000 cities, against lk": thousands,
        "open paths, against lk": paths,
    }
    for name, problems in groups.items():
        if gaps := [percent_above(reference(each), lower_bound(each)) for each in problems]:
            note = f"{len(gaps)} problems, from {min(gaps):.2f}% to {max(gaps):.2f}%"
            yield Figure(f"bound, median gap, {name}", median(gaps), "%", 1.5, note=note)

    slowest = max(seconds(partial(lower_bound, each)) for each in thousands)
    yield Figure("bound, time, 1,000 cities", slowest, "s", 0.3, note="the slowest of 3 problems")
    one_way = _one_way(thousands[0])
    yield Figure("bound, time, 1,000 one-way", seconds(partial(lower_bound, one_way)), "s", 0.3)
    for problem in _large(100_000):
        spent = seconds(partial(lower_bound, problem), repeats=1)
        yield Figure(f"bound, time, {problem.source}", spent, "s")
    exact = seconds(partial(shortest_length, unseen(MOST_CITIES)[0]))
    yield Figure(f"exact optimum, time, {MOST_CITIES} cities", 1000 * exact, "ms")


def _one_way(problem: Problem) -> Problem:
    """Like road times: each direction has a detour of its own."""
    matrix = problem.distance_matrix()
    return cities.from_matrix(matrix * np.random.default_rng(0).uniform(1, 1.2, matrix.shape))


def _large(size: int) -> Iterator[Problem]:
    (problem,) = unseen(size)
    layouts = {
        "scattered": problem.plane,
        "on a line": problem.plane * [1, 0],
        "in 100 places": problem.plane[np.arange(size) % 100],
    }
    for name, xy in layouts.items():
        yield Problem(f"{size:,} cities {name}", Rule.EUC_2D, xy=xy)
