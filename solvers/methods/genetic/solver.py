"""Evolve tours, a generation a step, and keep the books that the charts and the map show."""

import math
from itertools import chain

import numpy as np

from cities.arrays import Tour
from solvers.evolution.loop import ANY_CROSSOVER, MUTATIONS, NONE, Evolution
from solvers.job import Job
from solvers.methods.genetic.description import CROSSOVERS, Settings
from solvers.methods.genetic.edges import commonest_edges, edges_only_in
from solvers.methods.genetic.tours import Tours, count_foreign_edges
from solvers.snapshot import Scene
from solvers.solver import Solver, Steps
from solvers.stopwatch import Stopwatch

USUAL_POPULATION = 200
MOST_GENES = 40_000  # past 200 cities the population shrinks, to keep a run to seconds
GENERATIONS_A_CITY = 150  # a limit seldom met: most runs converge in a third of it
RECORDS = 150  # one for each of the first generations; then as many again as their number trebles
PRELIMINARY_SHARE = 0.3  # of the progress

# Progress is read from the share of children who succeed, which falls alike at every size.
FIRST_SUCCESS = 0.6
SLOW_SUCCESS = 0.025
AGREEING = 0.25  # below this diversity, the end is near whatever the successes say
SMOOTHING = 0.1  # of each record, so that luck does not jolt the pace

OPERATORS = (*(f"{kind} crossover" for kind in CROSSOVERS[:ANY_CROSSOVER]), "inversion", "shift")
CAPTIONS = (  # each until the main run is this far on
    (0.12, "Random tours breed and mutate; a better child replaces its parent."),
    (0.55, "Short edges spread through the population as the tangles come out."),
    (0.8, "Families differ on parts of the map; crossover combines their best."),
    (math.inf, "The population is converging: few children beat their parents now."),
)


class GeneticSolver(Solver[Settings]):
    def __init__(self, job: Job, stopwatch: Stopwatch) -> None:
        super().__init__(job, stopwatch)
        settings, size = self.settings, len(self.problem)
        population = settings.population or min(USUAL_POPULATION, MOST_GENES // size)
        species = Tours(self.problem, settings.nearby, self.rng)
        self.evolution = Evolution(species, population, settings, self.rng)
        self.most_generations = settings.generations or GENERATIONS_A_CITY * size
        self.phase = "preliminary" if settings.preliminary_runs else "evolve"
        self.best: Tour = self.evolution.members.genes[0].copy()  # of all the runs
        self.best_length = self.problem.length(self.best)
        self.dethroned = self.best
        self.makers: list[int] = []  # the operators, if the last generation made a new best
        self.credits = np.zeros(ANY_CROSSOVER + MUTATIONS)
        self.success = FIRST_SUCCESS
        self.maturity = 0.0  # how far on the main run seems, from 0 to 1
        self._counted = 0, 0  # the successes and evaluations at the last record

    def run(self) -> Steps:
        evolution, taken, due = self.evolution, 0, 0
        for _ in chain(evolution.preliminaries(), evolution.evolve(self.most_generations)):
            taken += 1
            if evolution.generation == 0:
                self._begin_run()
                due = 0
            self.makers = []
            self._crown()
            on_target = self.job.target is not None and self.best_length <= self.job.target
            if evolution.generation == due or on_target or taken == self.allowance:
                yield taken
                taken = 0
            if evolution.generation == due or on_target:
                self._take_stock()
                due = evolution.generation + 1 + evolution.generation // RECORDS
            if self.done:
                return
        yield taken
        self._take_stock()

    def _begin_run(self) -> None:
        self.success = FIRST_SUCCESS
        self._counted = self.evolution.successes, self.evolution.evaluations
        if self.phase == "preliminary" and self.evolution.run == self.settings.preliminary_runs:
            self.end_phase()
            self.phase = "evolve"

    def _crown(self) -> None:
        """Take the run's best as the best of all, if it is, and credit the operators."""
        evolution = self.evolution
        genes, costs = evolution.members
        if costs[evolution.best] >= self.best_length:
            return
        self.dethroned, self.best = self.best, genes[evolution.best].copy()
        self.best_length = float(costs[evolution.best])
        if evolution.generation:
            crossover = evolution.births.crossovers[evolution.best]
            mutation = evolution.births.mutations[evolution.best]
            self.makers = [crossover] * int(crossover != NONE)
            self.makers += [ANY_CROSSOVER + mutation] * int(mutation != NONE)
            self.credits[self.makers] += 1

    def _take_stock(self) -> None:
        evolution = self.evolution
        genes, costs = evolution.members
        foreign = count_foreign_edges(genes, genes[evolution.best], np.empty_like(self.best))
        successes, evaluations = self._counted
        if children := evolution.evaluations - evaluations:
            latest = (evolution.successes - successes) / children
            self.success += SMOOTHING * (latest - self.success)
        self._counted = evolution.successes, evolution.evaluations
        self._estimate_progress(foreign / genes.size)
        self.record(
            best=costs[evolution.best],
            mean=costs.sum() / len(costs),
            worst=costs.max(),
            diversity=foreign / genes.size,
            success=self.success,
        )

    def _estimate_progress(self, diversity: float) -> None:
        evolution, settings = self.evolution, self.settings
        if self.phase == "preliminary":
            runs = evolution.run + evolution.generation / settings.preliminary_generations
            self.progress = PRELIMINARY_SHARE * runs / settings.preliminary_runs
            return
        left = math.log1p(self.success / SLOW_SUCCESS) / math.log1p(FIRST_SUCCESS / SLOW_SUCCESS)
        left *= min(1.0, math.sqrt(diversity / AGREEING))
        self.maturity += SMOOTHING * max(0.0, 1 - left - self.maturity)
        self.maturity = max(self.maturity, evolution.generation / self.most_generations)
        start = PRELIMINARY_SHARE if settings.preliminary_runs else 0.0
        self.progress = start + (1 - start) * self.maturity

    def tour(self) -> Tour:
        return self.best

    def length(self) -> float:
        return self.best_length

    def scene(self, close_up: bool) -> Scene:
        evolution, bars = self.evolution, {"operators": self.credits}
        if self.done:
            caption = f"The fittest of {evolution.evaluations:,} tours that were born and measured."
            return Scene(caption, tour=self.best, bars=bars)
        edges, weights = commonest_edges(evolution.members.genes)
        gained = lost = None
        caption = self._caption()
        if close_up and self.makers:
            caption = (
                "A new best tour, made by " + " and ".join(OPERATORS[i] for i in self.makers) + "."
            )
            gained = self.problem.plane[edges_only_in(self.best, self.dethroned)]
            lost = self.problem.plane[edges_only_in(self.dethroned, self.best)]
        return Scene(
            caption,
            edges=edges,
            edge_weights=weights,
            tour=evolution.members.genes[evolution.best],
            faded_segments=lost,
            marked_segments=gained,
            bars=bars,
        )

    def _caption(self) -> str:
        if self.phase == "preliminary":
            run, runs = self.evolution.run + 1, self.settings.preliminary_runs
            return f"Preliminary run {run} of {runs}: its winner will join the main run."
        return next(text for until, text in CAPTIONS if self.maturity < until)


SOLVER = GeneticSolver
