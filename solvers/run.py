"""The one loop that drives a solver, for the dashboard, the commands and the API."""

import math
import time
from dataclasses import replace

import numpy as np

from cities.route import in_standard_form, route_fault
from solvers.job import Job
from solvers.registry import solver_class
from solvers.result import Result
from solvers.snapshot import Scene, Snapshot
from solvers.solver import FEWEST_CITIES
from solvers.stopwatch import Stopwatch
from solvers.tiny import TinySolver

STRIDE_SECONDS = 0.004  # long enough to hide Python's overhead, short enough to stop promptly
CHART_POINTS = 400  # a few for each column of dots in the widest chart


class Run:
    def __init__(self, job: Job) -> None:
        self.job = job
        self._stopwatch = Stopwatch()
        kind = solver_class(job.method) if len(job.problem) >= FEWEST_CITIES else TinySolver
        with self._stopwatch:
            self.solver = kind(job, self._stopwatch)
        self._stride = 1
        self._progress_per_step = 0.0

    @property
    def seconds(self) -> float:
        return self._stopwatch.seconds

    @property
    def done(self) -> bool:
        return self.solver.done or self.seconds >= (self.job.time_limit or math.inf)

    @property
    def progress(self) -> float:
        return 1.0 if self.done else min(self.solver.progress, 1.0)

    def advance(
        self,
        *,
        step: float = math.inf,
        progress: float = math.inf,
        seconds: float = math.inf,
        patience: float = math.inf,
    ) -> None:
        """Go on until a step, a progress or a solver time, but for `patience` seconds at most."""
        solver, deadline = self.solver, time.perf_counter() + patience
        while solver.step < step and solver.progress < progress and self.seconds < seconds:
            if self.done:
                return
            most = min(self._stride, step - solver.step)
            if self._progress_per_step:
                most = min(most, 1 + (progress - solver.progress) / self._progress_per_step)
            self._take_stride(int(most))
            if time.perf_counter() >= deadline:
                return

    def _take_stride(self, most: int) -> None:
        """Advance once, and size the next stride by what this one cost."""
        seconds, progress = self.seconds, self.solver.progress
        with self._stopwatch:
            taken = self.solver.advance(most)
        spent = self.seconds - seconds
        if taken:
            self._progress_per_step = (self.solver.progress - progress) / taken
        if spent > 2 * STRIDE_SECONDS:
            self._stride = max(1, int(taken * STRIDE_SECONDS / spent))
        elif taken == self._stride and spent < STRIDE_SECONDS:
            self._stride *= 2

    def snapshot(self, close_up: bool = False) -> Snapshot:
        solver = self.solver
        series = {name: each.sample(CHART_POINTS) for name, each in solver.trace.series.items()}
        scene = _detached(solver.scene(close_up))
        return Snapshot(
            solver.step, self.progress, solver.phase, self.seconds, solver.length(), scene, series
        )

    def result(self) -> Result:
        """The best tour so far, checked."""
        problem, solver = self.job.problem, self.solver
        with self._stopwatch:
            tour = solver.tour()
        assert len(tour) == len(problem), "the tour has the wrong number of cities"
        assert np.bincount(tour, minlength=len(problem)).all(), "the tour leaves out a city"
        assert (fault := route_fault(problem, tour)) is None, fault
        tour = in_standard_form(problem, tour)
        length = problem.length(tour)
        return Result(
            problem,
            self.job.method,
            self.job.seed,
            length,
            tour.tolist(),
            solver.repaired,
            solver.phases | {solver.phase: length},
            self.seconds,
            trace=solver.trace.table(),
        )


def _detached(scene: Scene) -> Scene:
    """A copy that the solver's next step cannot change."""
    arrays = {
        name: each.copy() for name, each in vars(scene).items() if isinstance(each, np.ndarray)
    }
    bars = {name: heights.astype(np.float64) for name, heights in scene.bars.items()}
    return replace(scene, **arrays, bars=bars)  # type: ignore[arg-type]
