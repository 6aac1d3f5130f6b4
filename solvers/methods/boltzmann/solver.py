"""Simulated annealing: propose flips at one temperature after another, each a little lower."""

import math

import numpy as np

from cities.arrays import Tour
from solvers.grids.reading import REPAIR, final_scene, grid_of
from solvers.job import Job
from solvers.methods.boltzmann.blocks import BlockMachine
from solvers.methods.boltzmann.description import Settings
from solvers.methods.boltzmann.machine import Machine
from solvers.methods.boltzmann.units import UnitMachine
from solvers.snapshot import Scene
from solvers.solver import Solver, Steps
from solvers.stopwatch import Stopwatch

TEMPERATURES = 300
OPENING = 45  # the first temperatures get few proposals, or the random start would vanish unseen
CAPTIONS = (  # each until this progress
    (0.1, "From a random start, most flips that gain consensus are accepted"),
    (0.4, "Hot: flips that lose consensus often pass, so nothing is settled"),
    (0.75, "Cooling: the broad shape sets, while small losses still pass"),
    (math.inf, "Cold: hardly a flip passes unless it gains consensus"),
)


def schedule(proposals: int, cities: int) -> list[int]:
    """How many proposals each temperature gets."""
    full = max(1.0, proposals * cities / (TEMPERATURES - OPENING))
    opening = np.geomspace(min(full, max(1.0, cities / 20)), min(full, 20.0 * cities), OPENING)
    return [round(count) for count in opening] + [round(full)] * (TEMPERATURES - OPENING)


class BoltzmannSolver(Solver[Settings]):
    def __init__(self, job: Job, stopwatch: Stopwatch) -> None:
        super().__init__(job, stopwatch)
        kind = BlockMachine if self.settings.flips == "block" else UnitMachine
        self.machine: Machine = kind(self.problem, self.rng)
        self.phase = "anneal"
        self.best: Tour | None = None  # of the tours that the units spelt out unaided
        self.best_length = math.inf

    def run(self) -> Steps:
        settings, machine = self.settings, self.machine
        hot, cold = machine.usual_temperatures()
        temperatures = np.geomspace(settings.heat * hot, settings.chill * cold, TEMPERATURES)
        counts = schedule(settings.proposals or machine.usual_proposals, len(self.problem))
        for stage, (temperature, count) in enumerate(zip(temperatures, counts, strict=True)):
            flips = 0
            for batch in self.batches(count):
                flips += machine.try_flips(temperature, len(batch))
                self.progress = (stage + batch.stop / count) / TEMPERATURES
                yield len(batch)
            self._take_stock(temperature, flips / count)
        if self.best is None:
            self.phase = REPAIR

    def _take_stock(self, temperature: float, acceptance: float) -> None:
        tour = self.machine.tour()
        length = self.problem.length(tour)
        if length < self.best_length and self.machine.is_tour():
            self.best, self.best_length = tour.copy(), length
        self.record(
            length=length,
            best=length if self.best is None else self.best_length,
            temperature=temperature,
            consensus=self.machine.consensus(),
            acceptance=acceptance,
        )

    def tour(self) -> Tour:
        self.repaired = self.best is None and not self.machine.is_tour()
        return self.machine.tour().copy() if self.best is None else self.best

    def length(self) -> float:
        return super().length() if self.best is None else self.best_length

    def scene(self, close_up: bool) -> Scene:
        if not self.done:
            caption = next(text for until, text in CAPTIONS if self.progress < until)
            return self.machine.scene(caption, close_up)
        if self.best is None:
            assert isinstance(self.machine, UnitMachine)
            return final_scene(self.machine.units.states)
        caption = "The shortest tour that the units spelt out as they cooled"
        return Scene(caption, tour=self.best, grid=grid_of(self.best))


SOLVER = BoltzmannSolver
