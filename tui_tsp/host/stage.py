"""What the solver process can be asked to do, and the messages that ask it.

The dashboard imports this file only to name those things, so solvers are imported where they run.
"""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast

from cities import Problem
from solvers import Job, Result
from solvers.optimum import known_optimum
from solvers.snapshot import Snapshot

if TYPE_CHECKING:
    from solvers.run import Run

COMPILING = -1  # in place of a request's number, on a reply that nobody asked for


class Request(NamedTuple):
    number: int
    problem: Problem | None  # sent only when it changes
    action: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


@dataclass(frozen=True)
class Moment:
    """A place in a run, on one of the three scales that a snapshot has."""

    scale: Literal["step", "progress", "seconds"]
    value: float

    def of(self, snapshot: Snapshot) -> float:
        return float(getattr(snapshot, self.scale))

    def is_after(self, snapshot: Snapshot) -> bool:
        return self.value > self.of(snapshot)


def without_problem(job: Job) -> dict[str, Any]:
    return {name: value for name, value in vars(job).items() if name != "problem"}


class Stage:
    """The runs on one problem, by key."""

    def __init__(self, problem: Problem, wait_for_compiler: Callable[[], object]) -> None:
        self.problem = problem
        self.abandoned = False
        self._wait_for_compiler = wait_for_compiler
        self._runs: dict[str, Run] = {}
        self._snapshot_seconds = 0.0

    def go(
        self, key: str, job: dict[str, Any], goal: Moment, seconds: float
    ) -> tuple[Snapshot, bool]:
        """Work towards a moment for so long. Gives a snapshot, and whether the run is over."""
        from solvers.run import Run

        if key not in self._runs:
            self._runs[key] = Run(Job(self.problem, **job))
        run = self._runs[key]
        # However dear a snapshot is, the solver gets at least half of the time.
        patience = max(seconds - self._snapshot_seconds, min(self._snapshot_seconds, 0.1))
        run.advance(**{goal.scale: goal.value}, patience=patience)
        started = time.perf_counter()
        snapshot = run.snapshot(close_up=goal.scale == "step" and goal.value > 0)
        self._snapshot_seconds = time.perf_counter() - started
        return snapshot, run.done

    def result(self, key: str | None, job: dict[str, Any], step: int) -> Result:
        """Without the run itself, as after a rewind or a restart, it is replayed up to the step."""
        from solvers.run import Run

        run = self._runs[key] if key in self._runs else Run(Job(self.problem, **job))
        run.advance(step=step)
        return _portable(run.result())

    def forget(self, keys: Collection[str]) -> None:
        for key in keys:
            self._runs.pop(key, None)

    def optimum(self) -> float | None:
        return known_optimum(self.problem)

    def bound(self) -> float:
        from solvers.bound import lower_bounds

        self._wait_for_compiler()
        bound = 0.0
        for bound in lower_bounds(self.problem):  # noqa: B007
            if self.abandoned:
                break
        return bound

    def solve(self, job: dict[str, Any]) -> Result:
        from solvers.api import carry_out

        return _portable(carry_out(Job(self.problem, **job), lambda _: not self.abandoned)[0])


# These take long, so they run beside the frames rather than between them.
ERRANDS = (Stage.optimum, Stage.bound, Stage.solve)


def _portable(result: Result) -> Result:
    """The dashboard has the problem already, and no use for the trace."""
    return replace(result, problem=cast(Problem, None), trace=())
