"""Solving from Python."""

from collections.abc import Mapping

from cities import Problem
from solvers.job import Job
from solvers.method import Value
from solvers.registry import BEST_METHOD
from solvers.result import Result


def solve(
    problem: Problem,
    method: str = BEST_METHOD,
    seed: int = 1,
    *,
    parameters: Mapping[str, Value] | None = None,
    time_limit: float | None = None,
    target: float | None = None,
) -> Result:
    from solvers.run import Run

    run = Run(Job(problem, method, seed, parameters or {}, time_limit, target))
    run.advance()
    return run.result()
