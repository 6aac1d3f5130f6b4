"""A neuron for each city and position, with running totals that make its input a few look-ups."""

from typing import NamedTuple

import numpy as np

from cities.arrays import Floats, Ints
from solvers.kernels.compiler import inlined


class Grid(NamedTuple):
    """A city's neurons are a row of the picture, and a position's are a column."""

    outputs: Floats  # [position, city], from 0 to 1
    distances: Floats
    distances_to: Floats  # [position, city]: from the city to whatever the position holds
    row_sums: Floats
    column_sums: Floats
    row_multipliers: Floats
    column_multipliers: Floats
    turns: Ints  # every position and city, in the order in which the neurons update


def grid_for(outputs: Floats, distances: Floats, shuffler: np.random.Generator | None) -> Grid:
    """With no shuffler the neurons take turns row by row, which smears a large grid sideways."""
    size = len(outputs)
    order = np.arange(size * size) if shuffler is None else shuffler.permutation(size * size)
    cities, positions = np.divmod(order, size)
    return Grid(
        outputs,
        distances,
        distances_to=np.einsum("pj,ji->pi", outputs, distances, order="C"),
        row_sums=outputs.sum(axis=0),
        column_sums=outputs.sum(axis=1),
        row_multipliers=np.zeros(size),
        column_multipliers=np.zeros(size),
        turns=np.column_stack([positions, cities]).astype(np.int32),
    )


@inlined
def set_output(grid: Grid, position: int, city: int, output: float) -> None:
    change = output - grid.outputs[position, city]
    grid.outputs[position, city] = output
    grid.row_sums[city] += change
    grid.column_sums[position] += change
    for other in range(len(grid.outputs)):
        grid.distances_to[position, other] += change * grid.distances[city, other]


@inlined
def adjacent_distance(grid: Grid, position: int, city: int) -> float:
    """The two legs that the city would have in this position."""
    after = position + 1 if position + 1 < len(grid.outputs) else 0
    legs: float = grid.distances_to[position - 1, city] + grid.distances_to[after, city]
    return legs


@inlined
def vacancy(grid: Grid, position: int, city: int) -> float:
    """How far the neuron's row and column together fall short of holding one each."""
    shortfall: float = 2.0 - grid.row_sums[city] - grid.column_sums[position]
    return shortfall


@inlined
def multipliers(grid: Grid, position: int, city: int) -> float:
    total: float = grid.row_multipliers[city] + grid.column_multipliers[position]
    return total


@inlined
def adjust_multipliers(grid: Grid, rate: float) -> None:
    """Raise those of the rows and columns that hold less than one, and lower the others."""
    for line in range(len(grid.outputs)):
        grid.row_multipliers[line] += rate * (1.0 - grid.row_sums[line])
        grid.column_multipliers[line] += rate * (1.0 - grid.column_sums[line])


def imbalance(grid: Grid) -> float:
    """Zero when every row and every column holds one."""
    return float(((grid.row_sums - 1) ** 2 + (grid.column_sums - 1) ** 2).sum()) / 2


def violation(grid: Grid) -> float:
    """Zero when, besides, every neuron is fully on or off: that is, only for a tour."""
    indecision = float((grid.outputs * (1 - grid.outputs)).sum())
    return round(imbalance(grid) + indecision, 9)  # the running totals gather rounding errors


def believed_length(grid: Grid) -> float:
    """Every leg between adjacent positions, counted by the outputs at its two ends."""
    inner = np.einsum("pi,pi", grid.outputs[1:], grid.distances_to[:-1])
    return float(inner + np.einsum("i,i", grid.outputs[0], grid.distances_to[-1]))


def energy(grid: Grid, penalty: float, distance_weight: float) -> float:
    """For a tour, just its weighted length."""
    return penalty * imbalance(grid) + distance_weight * believed_length(grid)
