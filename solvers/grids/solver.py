"""Running a grid of neurons a sweep at a time, and reading a tour from it at any moment."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Protocol

from cities.arrays import Tour
from solvers.grids.grid import Grid
from solvers.grids.reading import REPAIR, final_scene, is_tour, read_tour, with_rows_by_bearing
from solvers.job import Job
from solvers.snapshot import Scene
from solvers.solver import Settings, Solver, Steps
from solvers.stopwatch import Stopwatch

CHART_POINTS = 390  # reading the grid costs as much as a sweep, so not every sweep is charted
UNCHARTED = 8  # the first sweeps only shed the random start, and would dwarf the rest


class Network(Protocol):
    grid: Grid

    def sweeps(self) -> Iterator[float]:
        """Update every neuron, again and again until the end. Yield the progress each time."""

    def readings(self) -> dict[str, float]:
        """Values for the charts."""

    def scene(self) -> Scene: ...


class GridSolver(Solver[Settings]):
    def __init__(self, job: Job, stopwatch: Stopwatch) -> None:
        super().__init__(job, stopwatch)
        self.phase = "network"
        self.network = self.build()

    @abstractmethod
    def build(self) -> Network: ...

    def run(self) -> Steps:
        point = 0
        for progress in self.network.sweeps():
            self.progress = progress
            yield 1
            # Odd and even sweeps by turns, or a chart could show one branch of a two-sweep cycle.
            in_turn = self.step % 2 == point % 2
            if in_turn and self.step >= UNCHARTED and point < progress * CHART_POINTS:
                point += 1
                self._chart()
                yield 0
        self.progress = 1.0
        self._chart()
        if not is_tour(self.network.grid.outputs):
            self.phase = REPAIR

    def _chart(self) -> None:
        self.record(length=self.length(), **self.network.readings())

    def tour(self) -> Tour:
        self.repaired = not is_tour(self.network.grid.outputs)
        return read_tour(self.network.grid.outputs)

    def scene(self, close_up: bool) -> Scene:
        scene = final_scene(self.network.grid.outputs) if self.done else self.network.scene()
        return with_rows_by_bearing(scene, self.problem)
