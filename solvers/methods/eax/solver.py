"""The genetic algorithm around edge assembly crossover: single cycles first, then blocks."""

from dataclasses import replace

import numpy as np

from cities.arrays import Edges, Tour
from solvers.job import Job
from solvers.kernels.chance import dice_from
from solvers.kernels.metric import metric_of
from solvers.kernels.moves import two_opt
from solvers.kernels.neighbours import finding
from solvers.kernels.stages import Stages
from solvers.methods.eax.child import JOIN_NEIGHBOURS
from solvers.methods.eax.description import Settings
from solvers.methods.eax.mating import ROUNDING, Rules, mate, nursery_for
from solvers.methods.eax.population import Cities, edge_counts, empty_population, rewire, variety
from solvers.snapshot import Scene
from solvers.solver import Solver, Steps
from solvers.stopwatch import Stopwatch

TWO_OPT_NEIGHBOURS = 50  # the authors' value
LATE_PATIENCE = 0.1  # a long stage waits at least this share of its generations for a better tour
SEEDING_SHARE = 0.1  # of the time on screen
MOST_READINGS = 10  # of the charts in a generation: small problems end within a few
CITY_READINGS = 2000  # a generation has this many readings, divided by the cities
GENERATIONS_A_CITY = 0.5  # a generous guess at the length of a run
MOST_EDGES_SHOWN = 50_000  # the rarer ones would be lost in the crowd
CAPTIONS = {
    "2-opt": "Random tours, each untangled by 2-opt. Common edges are brighter.",
    "single": "Generation {}: each tour takes one cycle of edges from another.",
    "block": "Generation {}: single cycles no longer help, so tours swap blocks.",
}


class EdgeAssembly(Solver[Settings]):
    def __init__(self, job: Job, stopwatch: Stopwatch) -> None:
        super().__init__(job, stopwatch)
        self.phase = "2-opt"
        self._population = empty_population(self.settings.population, len(self.problem))
        self._nursery = nursery_for(len(self.problem))
        self._dice = dice_from(self.rng)
        self._metric = metric_of(self.problem)
        self._near: Cities = np.empty((0, JOIN_NEIGHBOURS), np.uint32)
        self._members = 0
        self._generations = 0
        self._changed = 0  # edges, by the last mating
        self._first_entropy = 0.0
        self._next_progress = SEEDING_SHARE

    def run(self) -> Steps:
        yield from self._seeding()
        self._first_entropy = self._take_reading()
        for stage in ("single", "block"):
            if not self._converged():
                self.end_phase()
                self.phase = stage
                yield from self._stage()

    def _seeding(self) -> Steps:
        everyone = np.arange(len(self.problem), dtype=np.int32)
        neighbours = yield from finding(self.problem, everyone, TWO_OPT_NEIGHBOURS)
        self._near = neighbours.take(range(JOIN_NEIGHBOURS), axis=1, mode="clip").astype(np.uint32)
        for index in range(self.settings.population):
            tour = two_opt(self._metric, neighbours, self.rng.permutation(everyone))
            edges = np.sort(np.column_stack([tour, np.roll(tour, -1)])).astype(np.uint32)
            rewire(self._metric, self._population, index, edges[:0], edges)
            self._members += 1
            self.progress = SEEDING_SHARE * self._members / self.settings.population
            self.record(best=self.length(), mean=self._mean_length())
            yield 1

    def _stage(self) -> Steps:
        """Breed until the tours agree, or the best has long stopped improving."""
        first, stagnant, patience = self._generations, 0, self.settings.patience
        while stagnant < patience and not self._converged():
            best = self.length()
            yield from self._generation()
            stagnant = 0 if self.length() < best * (1 - ROUNDING) else stagnant + 1
            patience = max(patience, int(LATE_PATIENCE * (self._generations - first)))

    def _generation(self) -> Steps:
        """In a random circle, each tour mates with the next."""
        settings = self.settings
        self._generations += 1
        rules = Rules(settings.children, self.phase == "block", settings.selection == "entropy")
        circle = self.rng.permutation(settings.population).astype(np.int32)
        readings = min(1 + CITY_READINGS // len(self.problem), MOST_READINGS, len(circle))
        for couples in np.array_split(np.column_stack([circle, np.roll(circle, -1)]), readings):
            replaced = yield from self._matings(couples, rules)
            entropy = self._take_reading(replaced=replaced / len(couples))
            self._aim(entropy, readings)

    def _matings(self, couples: Edges, rules: Rules) -> Stages[int]:
        first, replaced = self.progress, 0
        for batch in self.batches(len(couples)):
            some = couples[batch.start : batch.stop]
            count, self._changed = mate(
                self._metric, self._near, self._population, some, rules, self._nursery, self._dice
            )
            replaced += count
            self.progress = first + (self._next_progress - first) * batch.stop / len(couples)
            yield len(batch)
        return replaced

    def _take_reading(self, **others: float) -> float:
        """Add a point to the charts, and give the entropy."""
        entropy, agreed = variety(self._population.census)
        lengths = {"best": self.length(), "mean": self._mean_length()}
        self.record(**lengths, entropy=entropy, agreed=agreed, **others)
        return entropy

    def _aim(self, entropy: float, readings: int) -> None:
        """Progress follows the entropy down, and creeps on while that stands still."""
        left = (1 - SEEDING_SHARE) * entropy / self._first_entropy
        generations = max(self.settings.patience, GENERATIONS_A_CITY * len(self.problem))
        creep = (1 - self.progress) / (generations * readings)
        self._next_progress = max(1 - left, self.progress + creep)

    def _converged(self) -> bool:
        return self._mean_length() <= self.length() * (1 + ROUNDING)

    def _mean_length(self) -> float:
        return float(self._population.lengths[: self._members].mean())

    def length(self) -> float:
        return float(self._population.lengths.min()) if self._members else super().length()

    def tour(self) -> Tour:
        if not self._members:
            return np.arange(len(self.problem), dtype=np.int32)
        return np.array(self._population.orders[self._population.lengths.argmin()], np.int32)

    def scene(self, close_up: bool) -> Scene:
        if self.done:
            return Scene("Breeding has ended. This is the best tour.", tour=self.tour())
        edges, counts = edge_counts(self._population.census)
        if len(edges) > MOST_EDGES_SHOWN:
            common = np.argpartition(-counts, MOST_EDGES_SHOWN)[:MOST_EDGES_SHOWN]
            edges, counts = edges[common], counts[common]
        caption = CAPTIONS[self.phase].format(self._generations)
        scene = Scene(caption, edges, counts / max(self._members, 1))
        if not close_up or self.phase == "2-opt":
            return scene
        if not self._changed:
            return replace(scene, caption="No child was shorter, so the parent stays.")
        lost, won = (self.problem.plane[edges[: self._changed]] for edges in self._nursery.best)
        caption = f"A child with {self._changed} new edges takes its parent's place."
        return replace(scene, caption=caption, faded_segments=lost, marked_segments=won)


SOLVER = EdgeAssembly
