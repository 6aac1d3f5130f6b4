"""Everything that decides a run."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cities import InputError, Problem
from cities.arrays import Tour
from solvers.method import Value
from solvers.registry import BEST_METHOD, describe


@dataclass(frozen=True, eq=False)
class Job:
    """A run waiting to happen. Making one checks it, without loading any solver."""

    problem: Problem
    method: str = BEST_METHOD
    seed: int = 1
    parameters: Mapping[str, Value] = field(default_factory=dict)
    time_limit: float | None = None  # seconds of solver time
    target: float | None = None  # stop at a tour this short
    tour: Tour | None = None  # a tour to polish

    def __post_init__(self) -> None:
        method = describe(self.method)
        if objection := method.objection(self.problem):
            instead = "" if self.method == BEST_METHOD else f"; use {BEST_METHOD}"
            raise InputError(objection + instead)
        method.configure(self.parameters)
        if self.seed < 0:
            raise InputError(f"the seed must be 0 or more, not {self.seed}")
        if self.time_limit is not None and not 0 < self.time_limit < float("inf"):
            raise InputError(f"the time limit must be above 0 seconds, not {self.time_limit:g}")
        if self.target is not None and not self.target >= 0:
            raise InputError(f"the target must be a length of 0 or more, not {self.target:g}")

    def polishing(self, tour: Tour) -> "Job":
        return Job(self.problem, BEST_METHOD, self.seed, tour=tour)
