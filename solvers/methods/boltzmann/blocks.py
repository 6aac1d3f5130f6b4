"""Block flips: many units change at once, so that the grid stays a tour.

The units that are on are then just the tour's order, and a gain in consensus is a fall in length.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cities import Problem
from cities.arrays import Ints, Tour
from solvers.grids.reading import grid_of
from solvers.kernels.chance import Dice, below, dice_from, uniform
from solvers.kernels.compiler import helper, inlined, kernel
from solvers.kernels.metric import Metric, distance, metric_of
from solvers.kernels.moves import ArrayTour, array_tour, predecessor, reverse, successor
from solvers.kernels.neighbours import quadrant_neighbours
from solvers.methods.boltzmann.machine import accepts, verdict
from solvers.snapshot import Scene

NEIGHBOURS = 12  # three a quadrant, so that some reach out of a cluster
LONGEST_SHIFT = 3
PROPOSALS_A_CITY = 10_000
MOST_PROPOSALS = 30_000_000
# Temperatures, in mean distances to a city's three nearest neighbours.
HOT = 0.8
COLD = 0.04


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
def propose(metric: Metric, neighbours: Ints, tour: ArrayTour, dice: Dice) -> Block:
    """A block that would put a random city next to one of its neighbours, the nearer the likelier.

    One that would change nothing, or break the tour, has a gain of minus infinity.
    """
    city = tour.order[below(dice, len(tour.order))]
    other = neighbours[city, int(uniform(dice) ** 2 * neighbours.shape[1])]
    ways = below(dice, 8 * LONGEST_SHIFT)  # one throw for three coins and a length
    forwards, is_shift, same_way = ways & 1 == 0, ways & 2 == 0, ways & 4 == 0
    beside = _next(tour, city, forwards)
    beyond = _next(tour, other, forwards == (same_way or not is_shift))
    possible = other != beside and beyond != city
    tail = behind = beyond
    gain = 0.0
    if is_shift:
        behind = city
        for _ in range(1 + ways // 8):
            tail, behind = behind, _next(tour, behind, not forwards)
            possible = possible and tail != other and tail != beyond
        gain = distance(metric, tail, behind) - distance(metric, tail, beyond)
    gain += distance(metric, city, beside) + distance(metric, other, beyond)
    gain -= distance(metric, city, other) + distance(metric, beside, behind)
    gain = gain if possible else -math.inf
    return Block(city, beside, other, beyond, tail, behind, is_shift, gain)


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


@kernel
def _try_blocks(
    metric: Metric, neighbours: Ints, tour: ArrayTour, dice: Dice, temperature: float, count: int
) -> tuple[int, Block, bool]:
    """How many were accepted; the last one, and whether that was."""
    flips = 0
    while True:
        block = propose(metric, neighbours, tour, dice)
        accepted = accepts(dice, block.gain, temperature)
        if accepted:
            flip(tour, block)
            flips += 1
        count -= 1
        if count == 0:
            return flips, block, accepted


class BlockMachine:
    def __init__(self, problem: Problem, rng: np.random.Generator) -> None:
        self.problem = problem
        self.usual_proposals = min(PROPOSALS_A_CITY, MOST_PROPOSALS // len(problem))
        self._metric = metric_of(problem)
        self._tour = array_tour(rng.permutation(len(problem)).astype(np.int32))
        self._dice = dice_from(rng)
        # Every tour has as many units on, so any bias will do. This one starts the consensus at 0.
        self._biases = problem.length(self._tour.order)
        self._last: Block | None = None
        self._accepted = False

    @cached_property
    def _neighbours(self) -> Ints:
        return quadrant_neighbours(self.problem, NEIGHBOURS)

    def usual_temperatures(self) -> tuple[float, float]:
        everyone = np.arange(len(self.problem))[:, None]
        spacing = (
            float(np.abs(self.problem.distances(everyone, self._neighbours[:, :3])).mean()) or 1.0
        )
        return HOT * spacing, COLD * spacing

    def try_flips(self, temperature: float, count: int) -> int:
        flips, self._last, self._accepted = _try_blocks(
            self._metric, self._neighbours, self._tour, self._dice, temperature, count
        )
        return flips

    def is_tour(self) -> bool:
        return True

    def tour(self) -> Tour:
        return self._tour.order

    def consensus(self) -> float:
        return self._biases - self.problem.length(self._tour.order)

    def scene(self, caption: str, close_up: bool) -> Scene:
        tour, block = self._tour.order, self._last
        if not close_up or block is None:
            return Scene(caption, tour=tour, grid=grid_of(tour))
        if block.gain == -math.inf:
            return Scene(
                "This block would make no new tour: refused", tour=tour, grid=grid_of(tour)
            )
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
            grid=grid_of(tour),
        )
