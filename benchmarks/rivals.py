"""fast-tsp and LKH, each on one thread, timed from the coordinates to the tour."""

import math
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from cities import Problem
from solvers.kernels.compiler import kernel
from solvers.kernels.metric import Metric, apply_rule, distance, metric_of

LARGEST_ENTRY = 2**16 - 1  # of fast-tsp's matrix
RUNG = math.sqrt(2)  # between one budget and the next
FIRST_BUDGET = 0.01
TUNED_LKH = {
    "RUNS": 1,
    "MAX_TRIALS": 1,
    "CANDIDATE_SET_TYPE": "DELAUNAY",
    "INITIAL_PERIOD": 100,
    "INITIAL_TOUR_ALGORITHM": "GREEDY",
}


class Outcome(NamedTuple):
    seconds: float
    length: float


@kernel
def _fill(metric: Metric, scale: float, matrix: np.ndarray) -> None:
    for a in range(len(matrix)):
        for b in range(len(matrix)):
            matrix[a, b] = distance(metric, a, b) * scale + 0.5 if a != b else 0


def _matrix(problem: Problem) -> np.ndarray:
    """Filled by compiled code, so that fast-tsp is not charged for slow Python."""
    longest = apply_rule(problem.rule, (np.ptp(problem.points, axis=0) ** 2).sum())
    exact = longest <= LARGEST_ENTRY and problem.length(range(len(problem))).is_integer()
    matrix = np.empty((len(problem), len(problem)), np.uint16)
    _fill(metric_of(problem), 1.0 if exact else LARGEST_ENTRY / longest, matrix)
    return matrix


def fast_tsp(problem: Problem, budget: float) -> Outcome:
    """Its search gets the whole budget, and the matrix comes on top."""
    from fast_tsp import find_tour

    _fill(metric_of(problem), 1.0, np.empty((0, 0), np.uint16))  # compiled off the clock
    started = time.perf_counter()
    tour = find_tour(_matrix(problem), budget)
    return Outcome(time.perf_counter() - started, problem.length(tour))


def fast_tsp_until(problem: Problem, target: float, most: float) -> Outcome:
    """Try ever larger budgets. It is charged the mean of its first success and the run before.

    If it fails with `most` seconds, the outcome is that last run.
    """
    budget = FIRST_BUDGET * len(problem) / 1000
    before = outcome = fast_tsp(problem, budget)
    while outcome.length > target and (budget := budget * RUNG) <= most:
        before, outcome = outcome, fast_tsp(problem, budget)
    if outcome.length > target:
        return outcome
    return outcome._replace(seconds=(before.seconds + outcome.seconds) / 2)


def lkh(problem: Problem) -> Outcome | None:
    """LKH's first tour, with the settings that bring it soonest. On some input it aborts."""
    with ProcessPoolExecutor(1) as process, suppress(BrokenExecutor):
        return process.submit(_lkh, problem).result()
    return None


def _lkh(problem: Problem) -> Outcome:
    import LKHpy

    started = time.perf_counter()
    if problem.xy is None:
        order = LKHpy.geom(problem.lat_lon, TUNED_LKH)
    else:
        order = LKHpy.euclid(np.round(problem.xy).astype(np.int32), TUNED_LKH)
    seconds, tour = time.perf_counter() - started, np.ravel(order)[: len(problem)]
    return Outcome(seconds, problem.length(tour - tour.min()))
