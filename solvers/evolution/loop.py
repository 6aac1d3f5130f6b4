"""The evolution loop, which knows nothing of what the genes mean.

Every member may have a child in each generation, and the child competes with that parent alone
(crowding). So the best is never lost, and one family cannot take over before the others are heard.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cities.arrays import Floats, Ints
from solvers.kernels.chance import Dice, below, dice_from, uniform
from solvers.kernels.compiler import kernel
from solvers.methods.genetic.description import CROSSOVERS, Settings

Genes: TypeAlias = NDArray[Any]  # a row a member

NONE = -1
ONE_POINT, TWO_POINT, UNIFORM, ANY_CROSSOVER = range(len(CROSSOVERS))
MUTATIONS = 2  # the kinds that each species has
PATIENCE = 20_000  # chances to breed with no success, after which nothing more is coming
ROUNDING = 1e-13  # a smaller share of the cost may be the same sum, taken in another order


class Members(NamedTuple):
    genes: Genes
    costs: Floats  # the lower the better; infinite for one that cannot live, and never NaN


class Births(NamedTuple):
    """How each member's child is to be made. With neither operator, there is no child."""

    mates: Ints
    crossovers: Ints  # the kind, or NONE
    mutations: Ints  # likewise


class Odds(NamedTuple):
    """The settings that decide the births, in a form that a kernel can take."""

    crossover: int
    crossover_probability: float
    mutation_probability: float
    random_parents: float


class Species(Protocol):
    def spawn(self, count: int) -> Genes:
        """Members made at random."""

    def measure(self, genes: Genes) -> Floats:
        """The cost of each."""

    def breed(self, adults: Members, births: Births, children: Members) -> int:
        """Fill in the children, and say how many were measured.

        A child that is not born, or is known to lose to its parent, needs only an infinite cost.
        """


class Evolution:
    def __init__(
        self, species: Species, population: int, settings: Settings, rng: np.random.Generator
    ) -> None:
        self.species = species
        self.settings = settings
        self.members = Members(species.spawn(population), np.full(population, np.inf))
        self.births = Births(*np.zeros((3, population), np.int32))  # of the last generation
        self.best = 0  # a member
        self.run = 0  # the preliminary runs come first
        self.generation = 0  # of this run
        self.evaluations = 0
        self.successes = 0  # children who beat their parent
        self._dice = dice_from(rng)
        self._odds = Odds(
            CROSSOVERS.index(settings.crossover),
            float(settings.crossover_probability),
            float(settings.mutation_probability),
            float(settings.random_parents),
        )

    def preliminaries(self) -> Iterator[None]:
        """Make the preliminary runs, and leave their winners among a new random population."""
        genes, costs = self.members
        winners = []
        for _ in range(self.settings.preliminary_runs):
            yield from self.evolve(self.settings.preliminary_generations)
            winners.append((costs[self.best], genes[self.best].copy()))
            self.run += 1
            genes[:] = self.species.spawn(len(genes))
        winners.sort(key=lambda winner: winner[0])
        for member, (_, winner) in enumerate(winners[: len(genes)]):
            genes[member] = winner

    def evolve(self, most: int) -> Iterator[None]:
        """Measure the members and breed from them, pausing after that and after each generation."""
        genes, costs = members = self.members
        children = Members(np.empty_like(genes), np.empty_like(costs))
        costs[:] = self.species.measure(genes)
        self.evaluations += len(costs)
        self.best, self.generation = int(costs.argmin()), 0
        yield
        spread, barren = np.inf, 0
        while self.generation < most and spread > self.settings.tolerance and barren < PATIENCE:
            _plan(costs, self.births, self._odds, self._dice)
            self.evaluations += self.species.breed(members, self.births, children)
            self.best, successes, spread = _compete(*members, *children, self.best)
            self.successes += successes
            self.generation += 1
            barren = 0 if successes else barren + len(costs)
            yield


@kernel
def _plan(costs: Floats, births: Births, odds: Odds, dice: Dice) -> None:
    """Choose the operators, and a mate: at random, or else the fitter of two."""
    mates, crossovers, mutations = births
    crossover, crossover_probability, mutation_probability, random_parents = odds
    for parent in range(len(costs)):
        crossovers[parent] = mutations[parent] = NONE
        if uniform(dice) < crossover_probability:
            mate, rival = below(dice, len(costs)), below(dice, len(costs))
            loses = uniform(dice) >= random_parents and costs[rival] < costs[mate]
            mates[parent] = rival if loses else mate
            any_kind = crossover == ANY_CROSSOVER
            crossovers[parent] = below(dice, ANY_CROSSOVER) if any_kind else crossover
        if uniform(dice) < mutation_probability:
            mutations[parent] = below(dice, MUTATIONS)


@kernel
def _compete(
    genes: Genes, costs: Floats, children: Genes, child_costs: Floats, best: int
) -> tuple[int, int, float]:
    """Let each child that is no worse replace its parent.

    Gives the best member, the successes, and the mean cost's lead over the best, as a share of it.
    """
    successes = 0
    for member in range(len(costs)):
        cost = child_costs[member]
        if cost <= costs[member] and cost < np.inf:
            best = member if cost < costs[best] else best
            successes += cost + ROUNDING * abs(cost) < costs[member]
            costs[member] = cost
            for gene in range(genes.shape[1]):
                genes[member, gene] = children[member, gene]
    excess = 0.0
    for cost in costs:
        excess += cost - costs[best] if cost < np.inf else np.inf
    spread = excess / len(costs) / abs(costs[best]) if 0.0 < excess < np.inf else excess
    return best, successes, spread
