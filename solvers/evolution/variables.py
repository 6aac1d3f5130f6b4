"""Evolving a point: a few real variables, each between its bounds."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from numbers import Integral

import numpy as np

from cities import InputError
from cities.arrays import Flags, Floats, Ints
from solvers.evolution.goal import Constraint, Function, Goal, Penalty, Solution
from solvers.evolution.loop import NONE, ONE_POINT, UNIFORM, Births, Evolution, Members
from solvers.method import Value
from solvers.methods.genetic.description import METHOD, Settings

# Beside tours, points gain more from crossover, converge sooner and are wanted more exactly.
USUAL: dict[str, Value] = {
    "crossover_probability": 0.3,
    "tolerance": 1e-12,
    "preliminary_generations": 50,
}
POPULATION = 50  # enough for ten variables or so
GENERATIONS = 1000  # under a second of a cheap objective
NARROWING_SHARE = 0.8  # of the generations, if there are equalities
STAGE = 10  # generations between narrowings, each of which has the adults measured again
LEADERS = 0.2  # the share of the members that others are drawn towards; fewer would be hasty
MOST_DECIMALS = 15  # a float holds no more
STRIDES = 0.4, 0.9  # as shares of the difference between two members
SHORTEST_JUMP = 1e-6  # as a share of a variable's range

EVERY_VARIABLE = 0  # the other kind of mutation changes one


def optimise(
    objective: Function,
    bounds: Sequence[tuple[float, float]],
    constraints: Sequence[Constraint] = (),
    *,
    maximise: bool = False,
    penalty: Penalty = "linear",
    penalty_weight: float | None = None,
    constraint_tolerance: float = 1e-6,
    precision: int | None = None,
    seed: int = 1,
    parameters: Mapping[str, Value] | None = None,
) -> Solution:
    """Find the x at which `objective(x)` is least, or greatest, by a genetic algorithm.

    `x` is a tuple with a number for each (low, high) in `bounds`, rounded to `precision` decimal
    places if that is given. A constraint that is missed by more than `constraint_tolerance` costs
    `penalty_weight` times 1, the excess, or exp(excess) - 1, as `penalty` chooses; the usual
    weight follows the objective's scale. A point where the objective is NaN or infinite never
    survives. `parameters` are those of the method `genetic`.
    """
    goal = Goal(objective, constraints, maximise, penalty, penalty_weight, constraint_tolerance)
    settings: Settings = METHOD.configure({**USUAL, **(parameters or {})})
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"the seed must be a whole number, 0 or more, not {seed!r}")
    rng = np.random.default_rng(seed)
    species = Variables(goal, _checked(bounds, precision), precision, settings.nearby, rng)
    evolution = Evolution(species, settings.population or POPULATION, settings, rng)
    for _ in _runs(evolution, goal, settings.generations or GENERATIONS):
        pass
    return goal.solution()


def _runs(evolution: Evolution, goal: Goal, generations: int) -> Iterator[None]:
    sample = [tuple(point) for point in evolution.members.genes.tolist()]
    goal.calibrate(sample)
    yield from evolution.preliminaries()
    for _ in goal.narrowing(sample, int(NARROWING_SHARE * generations / STAGE)):
        yield from evolution.evolve(STAGE)
        generations -= STAGE
    yield from evolution.evolve(generations)


def _checked(bounds: Sequence[tuple[float, float]], precision: int | None) -> Floats:
    """The bounds as rows, drawn in to the nearest values that the precision allows."""
    try:
        rows = np.array(bounds, np.float64)
    except (TypeError, ValueError):
        rows = np.empty(0)
    if rows.ndim != 2 or rows.shape[1] != 2 or not len(rows):
        raise InputError(
            "bounds must be a list with a (low, high) pair of numbers for each variable"
        )
    if precision is not None and precision not in range(MOST_DECIMALS + 1):
        raise InputError(
            f"precision must be 0 to {MOST_DECIMALS} decimal places, not {precision!r}"
        )
    for index, (low, high) in enumerate(rows.tolist()):
        if not 0 <= high - low < np.inf:
            raise InputError(
                f"the bounds of x[{index}] must be finite and in order, not {low:g}, {high:g}"
            )
        if precision is not None:
            rows[index] = (
                _rounded(low, precision, ROUND_CEILING),
                _rounded(high, precision, ROUND_FLOOR),
            )
            if rows[index, 0] > rows[index, 1]:
                raise InputError(
                    f"x[{index}] has no value of {precision} decimals from {low:g} to {high:g}"
                )
    return rows


def _rounded(number: float, places: int, direction: str) -> float:
    """In decimal, because in binary 0.07 * 100 is a little over 7."""
    scale = 10 ** int(places)
    return float((Decimal(repr(number)) * scale).to_integral_value(direction) / scale)


class Variables:
    def __init__(
        self,
        goal: Goal,
        bounds: Floats,
        precision: int | None,
        nearby: float,
        rng: np.random.Generator,
    ) -> None:
        self.goal = goal
        self.low, self.high = bounds.T
        self.precision = precision
        self.nearby = nearby
        self._rng = rng

    def spawn(self, count: int) -> Floats:
        return self._allowed(self._rng.uniform(self.low, self.high, (count, len(self.low))))

    def measure(self, genes: Floats) -> Floats:
        return np.array([self.goal.cost(tuple(point)) for point in genes.tolist()])

    def breed(self, adults: Members, births: Births, children: Members) -> int:
        from_mate = self._crossed(births.crossovers)
        genes = np.where(from_mate, adults.genes[births.mates], adults.genes)
        children.genes[:] = self._allowed(self._mutated(genes, adults, births.mutations))
        born = (children.genes != adults.genes).any(axis=1)
        children.costs[:] = np.inf
        children.costs[born] = self.measure(children.genes[born])
        return int(born.sum())

    def _crossed(self, kinds: Ints) -> Flags:
        """For each child, the variables that come from the mate: never all, so it is no copy."""
        count, size, kinds = len(kinds), len(self.low), kinds[:, None]
        places = np.arange(size)
        lengths = np.minimum(self._rng.integers(1, max(size, 2), (count, 1)), size - 1)
        starts = np.where(
            kinds == ONE_POINT, size - lengths, self._rng.integers(size, size=(count, 1))
        )
        stretch = (places - starts) % size < lengths
        by_coin = (self._rng.random((count, size)) < 0.5) & (places != starts)
        from_mate: Flags = np.where(kinds == UNIFORM, by_coin, stretch) & (kinds != NONE)
        return from_mate

    def _mutated(self, genes: Floats, adults: Members, kinds: Ints) -> Floats:
        """Step by the difference of two members, as in differential evolution, or else jump.

        Such steps shrink as the population agrees, and lie along any ridge that it has found.
        """
        rng, (count, size) = self._rng, genes.shape
        one, other = adults.genes[rng.integers(count, size=(2, count))]
        ranks = rng.integers(1 + int(LEADERS * count), size=count)
        to_leader = adults.genes[adults.costs.argsort(kind="stable")[ranks]] - genes
        chosen = np.arange(size) == rng.integers(size, size=(count, 1))
        everywhere = kinds[:, None] == EVERY_VARIABLE
        steps = np.where(everywhere, to_leader + one - other, chosen * (one - other))
        steps *= rng.uniform(*STRIDES, (count, 1))
        reach = (self.high - self.low) * SHORTEST_JUMP ** rng.random((count, 1)) ** 2
        jumps = chosen * reach * rng.uniform(-1, 1, (count, 1))
        changes = np.where(rng.random((count, 1)) < self.nearby, steps, jumps)
        mutants: Floats = genes + changes * (kinds[:, None] != NONE)
        return mutants

    def _allowed(self, genes: Floats) -> Floats:
        rounded = genes if self.precision is None else genes.round(int(self.precision))
        allowed: Floats = rounded.clip(self.low, self.high)
        return allowed + 0.0  # which turns -0.0 into 0.0
