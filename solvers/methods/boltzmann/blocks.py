"""Block flips: many units change at once, so that the grid stays a tour.

The units that are on are then just the tour's order, and a gain in consensus is a fall in length.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cities import Problem
from cities.arrays import Floats, Ints, Tour
from solvers.grids.reading import grid_of
from solvers.kernels.chance import Dice, below, dice_from
from solvers.kernels.compiler import helper, inlined, kernel
from solvers.kernels.metric import Metric, distance, metric_of
from solvers.kernels.moves import ArrayTour, array_tour, predecessor, reverse, successor
from solvers.kernels.neighbours import quadrant_neighbours
from solvers.methods.boltzmann.machine import accepts, verdict
from solvers.snapshot import Scene

NEIGHBOURS = 8  # two a quadrant, so that some reach out of a cluster
SLACK = 1.0  # in temperatures: a block that is this far behind part-way is not worth proposing
# Trials for each city fall with the root of their number, so that large problems end in seconds.
MOST_TRIALS = 10_000
EFFORT = 100_000
# Temperatures, in mean distances to a city's three nearest neighbours. Hotter is all noise, and
# colder is frozen.
HOT = 1.3
COLD = 0.05


class Candidates(NamedTuple):
    """The only edges that a block sets out to make: a row a city, nearest first."""

    neighbours: Ints
    lengths: Floats


class Record(NamedTuple):
    """The shortest tour that the machine has passed through."""

    tour: Tour
    excess: Floats  # one number: how much longer the present tour is


class Block(NamedTuple):
    """Cut `city` from `beside` and `other` from `beyond`, and join `city` to `other`.

    A reversal then joins `beside` to `beyond`. A shift carries along the stretch from `city` back
    to `tail`, which it cuts from `behind` and joins to `beyond`; `beside` and `behind` close up.
    """

    city: int
    beside: int
    other: int
    beyond: int
    tail: int
    behind: int
    is_shift: bool
    gain: float


@inlined
def _next(tour: ArrayTour, city: int, forwards: bool) -> int:
    return successor(tour, city) if forwards else predecessor(tour, city)


@inlined
def _steps_back(tour: ArrayTour, city: int, other: int, forwards: bool) -> int:
    steps: int = (tour.position[city] - tour.position[other]) * (1 if forwards else -1)
    return steps if steps >= 0 else steps + len(tour.order)


@helper
def _turn(tour: ArrayTour, outside: int, near: int, far: int) -> None:
    """Reverse the stretch from `near` to `far`, so that `far` comes next to `outside`."""
    if successor(tour, outside) != near:
        near, far = far, near
    reverse(tour, near, far)


@inlined
def flip(tour: ArrayTour, block: Block) -> None:
    city, beside, other, beyond, tail, behind, is_shift, _ = block
    if not is_shift:
        _turn(tour, city, beside, other)
        return
    other_comes_first = (successor(tour, city) == beside) == (successor(tour, other) == beyond)
    first = other if other_comes_first else beyond
    _turn(tour, behind, tail, first)
    _turn(tour, behind, first, beside)
    if not other_comes_first:
        _turn(tour, beyond, city, tail)


@inlined
def trial(
    metric: Metric, candidates: Candidates, tour: ArrayTour, dice: Dice, temperature: float
) -> tuple[Block, bool]:
    """Cut a random edge, and propose blocks that follow from it until one is accepted.

    Gives the last one proposed, whose gain is minus infinity if there was none.
    """
    neighbours, lengths = candidates
    throw = below(dice, 2 * len(tour.order))
    city, forwards = tour.order[throw // 2], throw % 2 == 0
    beside, before = _next(tour, city, forwards), _next(tour, city, not forwards)
    cut = distance(metric, city, beside)
    block = Block(city, beside, city, beside, city, city, False, -math.inf)
    for rank, other in enumerate(neighbours[city]):
        joined = cut - lengths[city, rank]
        if joined < -SLACK * temperature:
            break
        if other == beside or other == before:  # noqa: SIM109 (a tuple is slower compiled)
            continue
        for side in range(2):
            beyond = _next(tour, other, forwards == (side == 0))
            opened = joined + distance(metric, other, beyond)
            if side == 0:
                gain = opened - distance(metric, beside, beyond)
                block = Block(city, beside, other, beyond, beyond, beyond, False, gain)
                if accepts(dice, gain, temperature):
                    return block, True
            room = _steps_back(tour, city, other if side == 1 else beyond, forwards)
            for tail_rank, tail in enumerate(neighbours[beyond]):
                gain = opened - lengths[beyond, tail_rank]
                if gain < -SLACK * temperature:
                    break
                if _steps_back(tour, city, tail, forwards) < room:
                    behind = _next(tour, tail, not forwards)
                    gain += distance(metric, tail, behind) - distance(metric, beside, behind)
                    block = Block(city, beside, other, beyond, tail, behind, True, gain)
                    if accepts(dice, gain, temperature):
                        return block, True
    return block, False


@inlined
def _keep_if_shortest(record: Record, tour: ArrayTour, gain: float) -> None:
    record.excess[0] -= gain
    if record.excess[0] < 0.0:
        record.excess[0] = 0.0
        for position in range(len(tour.order)):
            record.tour[position] = tour.order[position]


@kernel
def _run_trials(
    metric: Metric,
    candidates: Candidates,
    tour: ArrayTour,
    record: Record,
    dice: Dice,
    temperature: float,
    count: int,
) -> tuple[int, Block, bool]:
    """How many ended in a flip; the last block proposed, and whether that was accepted."""
    flips = 0
    while True:
        block, accepted = trial(metric, candidates, tour, dice, temperature)
        if accepted:
            flip(tour, block)
            flips += 1
            _keep_if_shortest(record, tour, block.gain)
        count -= 1
        if count == 0:
            return flips, block, accepted


class BlockMachine:
    def __init__(self, problem: Problem, rng: np.random.Generator) -> None:
        self.problem = problem
        self.usual_trials = min(MOST_TRIALS, round(EFFORT / math.sqrt(len(problem))))
        self._metric = metric_of(problem)
        self._tour = array_tour(rng.permutation(len(problem)).astype(np.int32))
        self._record = Record(self._tour.order.copy(), np.zeros(1))
        self._dice = dice_from(rng)
        # Every tour has as many units on, so any bias will do. This one starts the consensus at 0.
        self._biases = problem.length(self._tour.order)
        self._last: Block | None = None
        self._accepted = False

    @cached_property
    def _candidates(self) -> Candidates:
        neighbours = quadrant_neighbours(self.problem, NEIGHBOURS)
        everyone = np.arange(len(self.problem))[:, None]
        return Candidates(neighbours, self.problem.distances(everyone, neighbours))

    def usual_temperatures(self) -> tuple[float, float]:
        spacing = float(np.abs(self._candidates.lengths[:, :3]).mean()) or 1.0
        return HOT * spacing, COLD * spacing

    def run_trials(self, temperature: float, count: int) -> int:
        flips, self._last, self._accepted = _run_trials(
            self._metric, self._candidates, self._tour, self._record, self._dice, temperature, count
        )
        return flips

    def sound_tour(self) -> Tour | None:
        return self._record.tour

    def tour(self) -> Tour:
        return self._tour.order

    def consensus(self) -> float:
        return self._biases - self.problem.length(self._tour.order)

    def scene(self, caption: str, close_up: bool) -> Scene:
        tour, block = self._tour.order, self._last
        grid = grid_of(tour, self.problem)
        if not close_up or block is None:
            return Scene(caption, tour=tour, grid=grid)
        if block.gain == -math.inf:
            return Scene("No neighbour is near enough to be worth proposing.", tour=tour, grid=grid)
        cut = [(block.city, block.beside), (block.other, block.beyond)]
        joined = [(block.city, block.other), (block.beside, block.behind)]
        if block.is_shift:
            cut.append((block.tail, block.behind))
            joined.append((block.tail, block.beyond))
        plane = self.problem.plane
        return Scene(
            verdict("A shift" if block.is_shift else "A reversal", block.gain, self._accepted),
            tour=tour,
            faded_segments=plane[np.array(cut)] if self._accepted else None,
            marked_segments=plane[np.array(joined)],
            grid=grid,
        )
