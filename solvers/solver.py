"""What every method's solver is: a paper's algorithm that can be put down after any step."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic, TypeAlias, TypeVar

import numpy as np

from cities.arrays import Tour
from solvers.job import Job
from solvers.registry import describe
from solvers.snapshot import Scene
from solvers.stopwatch import Stopwatch
from solvers.trace import Trace

Settings = TypeVar("Settings")
Steps: TypeAlias = Iterator[int]

FEWEST_CITIES = 4  # with fewer there is nothing to search, so no solver sees them


class Solver(ABC, Generic[Settings]):
    """Subclasses write `run`, `tour` and `scene`. The last two work from the moment it is made.

    The result must not depend on how the steps are grouped, nor on who looks in between.
    """

    def __init__(self, job: Job, stopwatch: Stopwatch) -> None:
        self.job = job
        self.problem = job.problem
        self.settings: Settings = describe(job.method).configure(job.parameters)
        self.rng = np.random.default_rng(job.seed)
        self.stopwatch = stopwatch
        self.step = 0
        self.progress = 0.0  # never falls; weighted so that every phase gets time on screen
        self.phase = "start"
        self.phases: dict[str, float] = {}  # the tour's length after each phase
        self.repaired = False
        self.done = False
        self.trace = Trace()
        self.allowance = 0
        self._steps = self.run()

    @abstractmethod
    def run(self) -> Steps:
        """The method from start to end. Yield the steps just taken, never over `allowance`."""

    @abstractmethod
    def tour(self) -> Tour:
        """The best valid tour so far."""

    @abstractmethod
    def scene(self, close_up: bool) -> Scene:
        """What to draw. In close-up the viewer goes slowly enough to follow the last step."""

    def length(self) -> float:
        """The length of `tour`. A solver that keeps count can answer sooner."""
        return self.problem.length(self.tour())

    def advance(self, most: int) -> int:
        """Take up to this many steps, stopping early where the method draws breath."""
        self.allowance = most
        taken = next(self._steps, None)
        self.done = self.done or taken is None
        self.step += taken or 0
        return taken or 0

    def batches(self, steps: int) -> Iterator[range]:
        """Split a stretch of steps into the pieces that the caller has time for."""
        start = 0
        while start < steps:
            batch = range(start, min(steps, start + self.allowance))
            yield batch
            start = batch.stop

    def record(self, **values: float) -> None:
        """Add a point to the charts. This is also where a target ends the run."""
        self.trace.record(self.step, self.progress, values)
        if self.job.target is not None and self.length() <= self.job.target:
            self.done = True

    def end_phase(self) -> None:
        self.phases[self.phase] = self.problem.length(self.tour())
