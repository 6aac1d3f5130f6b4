"""What is known of a problem's best tour, against which a run is measured."""

from dataclasses import replace

import numpy as np

from cities import Problem
from cities.arrays import Tour
from solvers import Job, Result
from tui_tsp import phrases
from tui_tsp.host.process import SolverProcess
from tui_tsp.host.stage import Stage, without_problem


class Yardstick:
    def __init__(self, host: SolverProcess, problem: Problem) -> None:
        self.problem = problem
        self.optimum: float | None = None
        self.bound: float | None = None
        self.best: Result | None = None
        self.best_tour: Tour | None = None
        self._host = host
        self._asked_lk = False

    @property
    def measured(self) -> bool:
        return self.optimum is not None or self.bound is not None

    async def measure(self) -> None:
        self.optimum = await self._host.call(self.problem, Stage.optimum)
        if self.optimum is None:
            self.bound = await self._host.call(self.problem, Stage.bound)

    def quality(self, length: float) -> str:
        return phrases.quality(length, self.optimum, self.bound)

    def annotate(self, result: Result) -> Result:
        return replace(result, optimum=self.optimum, lower_bound=self.bound)

    def offer(self, result: Result) -> None:
        if self.best is None or result.length < self.best.length:
            self.best, self.best_tour = result, np.array(result.tour, np.int32)

    async def solve(self, job: Job) -> Result:
        """Run a job out of sight."""
        result = await self._host.call(self.problem, Stage.solve, without_problem(job))
        result = replace(result, problem=self.problem)
        self.offer(result)
        return result

    async def find_best(self) -> None:
        if not self._asked_lk:
            await self.solve(Job(self.problem))
            self._asked_lk = True
