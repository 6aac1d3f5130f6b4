"""What the suites share: problems to measure on, reference lengths and a row of results."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean, median

import numpy as np

import cities
import solvers
from cities import Problem
from cities.distance import Rule
from solvers.result import percent_above

UNSEEN = 9000  # generator seeds from here on are never used for tuning


@dataclass(frozen=True)
class Figure:
    """One measurement, beside its target if it has one."""

    what: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None
    note: str = ""


@dataclass(frozen=True)
class Bench:
    instances: Path | None

    def public(self, *names: str) -> Iterator[Problem]:
        """Those of the named TSPLIB instances that are in the --instances folder."""
        for name in names:
            paths = sorted(self.instances.glob(f"{name}.*tsp")) if self.instances else []
            yield from (cities.load(path) for path in paths[:1])


def unseen(size: int, count: int = 1) -> list[Problem]:
    """Generated problems: uniform and clustered by turns."""
    problems = []
    for index in range(count):
        rng = np.random.default_rng([UNSEEN + index, size])
        xy = rng.random((size, 2))
        if index % 2:
            centres = rng.random((max(3, size // 50), 2))
            xy = rng.choice(centres, size) + rng.normal(0, 0.2 / len(centres) ** 0.5, (size, 2))
        kind = "clustered" if index % 2 else "uniform"
        problems.append(Problem(f"{kind}{size}-{index}", Rule.EUC_2D, xy=np.round(xy * 1e6)))
    return problems


@cache
def reference(problem: Problem) -> float:
    """The optimum if it is known, or else the best of two runs of lk."""
    first = solvers.solve(problem, "lk", seed=UNSEEN)
    if first.optimum is not None:
        return first.optimum
    return min(first.length, solvers.solve(problem, "lk", time_limit=len(problem) / 1000).length)


def runs(method: str, problems: Iterable[Problem], seeds: int = 3, **parameters) -> list:
    return [
        solvers.solve(problem, method, seed, parameters=parameters)
        for problem in problems
        for seed in range(1, seeds + 1)
    ]


def mean_gap(results: Iterable[solvers.Result]) -> float:
    return fmean(percent_above(result.length, reference(result.problem)) for result in results)


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The median wall time."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return median(times)
