"""Simulated annealing: propose flips at one temperature after another, each a little lower."""

import math

import numpy as np

from cities.arrays import Tour
from solvers.grids.reading import REPAIR, final_scene, grid_of, with_rows_by_bearing
from solvers.job import Job
from solvers.methods.boltzmann.blocks import BlockMachine
from solvers.methods.boltzmann.description import Settings
from solvers.methods.boltzmann.machine import Machine
from solvers.methods.boltzmann.units import UnitMachine
from solvers.snapshot import Scene
from solvers.solver import Solver, Steps
from solvers.stopwatch import Stopwatch

# How many temperatures each part of the schedule has.
OPENING = 40  # with few trials each, or the random start would vanish unseen
COOLING = 245
QUENCH = 15  # a quick plunge, to smooth out the smallest kinks
QUENCH_DEPTH = 20
CAPTIONS = (  # each until this progress
    (0.1, "From a random start, most flips that gain consensus are accepted."),
    (0.4, "Hot: flips that lose consensus often pass, so nothing is settled."),
    (0.75, "Cooling: the broad shape sets, while small losses still pass."),
    (math.inf, "Cold: hardly a flip passes unless it gains consensus."),
)


def schedule(hot: float, cold: float, trials: int, cities: int) -> list[tuple[float, int]]:
    """Each temperature, and how many trials it gets."""
    share = trials * cities / COOLING
    temperatures = [
        *[hot] * OPENING,
        *np.geomspace(hot, cold, COOLING),
        *np.geomspace(cold, cold / QUENCH_DEPTH, QUENCH),
    ]
    opening = np.minimum(np.geomspace(cities / 30, 3 * cities, OPENING), share)
    counts = [*opening, *[share] * COOLING, *[share / 4] * QUENCH]
    return list(zip(temperatures, map(math.ceil, counts), strict=True))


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
        trials = settings.trials or machine.usual_trials
        stages = schedule(settings.heat * hot, settings.chill * cold, trials, len(self.problem))
        for stage, (temperature, count) in enumerate(stages):
            flips = 0
            for batch in self.batches(count):
                flips += machine.run_trials(temperature, len(batch))
                self.progress = (stage + batch.stop / count) / len(stages)
                yield len(batch)
            self._take_stock(temperature, flips / count)
        if self.best is None:
            self.phase = REPAIR

    def _take_stock(self, temperature: float, acceptance: float) -> None:
        sound = self.machine.sound_tour()
        if sound is not None and (sound_length := self.problem.length(sound)) < self.best_length:
            self.best, self.best_length = sound.copy(), sound_length
        length = self.problem.length(self.machine.tour())
        self.record(
            length=length,
            best=length if self.best is None else self.best_length,
            temperature=temperature,
            consensus=self.machine.consensus(),
            acceptance=acceptance,
        )

    def tour(self) -> Tour:
        self.repaired = self.best is None and self.machine.sound_tour() is None
        return self.machine.tour().copy() if self.best is None else self.best

    def length(self) -> float:
        return super().length() if self.best is None else self.best_length

    def scene(self, close_up: bool) -> Scene:
        return with_rows_by_bearing(self._scene(close_up), self.problem)

    def _scene(self, close_up: bool) -> Scene:
        if not self.done:
            caption = next(text for until, text in CAPTIONS if self.progress < until)
            return self.machine.scene(caption, close_up)
        if self.best is None:
            assert isinstance(self.machine, UnitMachine)
            return final_scene(self.machine.units.states)
        caption = "The shortest tour that the units spelt out as they cooled."
        return Scene(caption, tour=self.best, grid=grid_of(self.best, self.problem))


SOLVER = BoltzmannSolver
