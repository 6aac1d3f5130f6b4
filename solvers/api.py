"""Solving with nobody watching: for Python callers and the commands."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from cities import Problem
from solvers.job import Job
from solvers.method import Value
from solvers.optimum import known_optimum
from solvers.registry import BEST_METHOD
from solvers.result import Result

if TYPE_CHECKING:
    from solvers.run import Run

Watcher: TypeAlias = Callable[["Run"], bool]  # called as a run goes; False stops it there

WATCH_SECONDS = 0.05
LEAST_POLISH_SHARE = 0.05  # of a time limit that the method has used up


def solve(
    problem: Problem,
    method: str = BEST_METHOD,
    seed: int = 1,
    *,
    parameters: Mapping[str, Value] | None = None,
    time_limit: float | None = None,
    target: float | None = None,
    polish: bool = False,
    bound: bool = False,
    watcher: Watcher = lambda _: True,
) -> Result:
    """Run a method to its end. `polish` hands the tour on to lk; `bound` proves how good it is."""
    job = Job(problem, method, seed, parameters or {}, time_limit, target)
    result, finished = carry_out(job, watcher)
    if polish and finished:
        polishing = replace(job.polishing(np.array(result.tour, np.int32)), target=target)
        if time_limit is not None:
            left = max(time_limit - result.seconds, LEAST_POLISH_SHARE * time_limit)
            polishing = replace(polishing, time_limit=left)
        polished, finished = carry_out(polishing, watcher)
        result = result.polished_by(polished)
    result = replace(result, optimum=known_optimum(problem))
    if bound and finished:
        from solvers.bound import lower_bound

        result = replace(result, lower_bound=lower_bound(problem))
    return result


def carry_out(job: Job, watcher: Watcher) -> tuple[Result, bool]:
    """The result, and whether the watcher let the run finish."""
    from solvers.run import Run  # here, so that importing `solvers` does not import numba

    run = Run(job)
    while not run.done and watcher(run):
        run.advance(patience=WATCH_SECONDS)
    return run.result(), run.done
