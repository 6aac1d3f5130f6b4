"""Hopfield and Tank's circuit with their constants, integrated by Euler's method."""

from collections.abc import Iterator

import numpy as np

from cities.arrays import Floats
from solvers.grids.distances import as_published
from solvers.grids.grid import (
    Grid,
    adjacent_distance,
    believed_length,
    grid_for,
    set_output,
    violation,
)
from solvers.grids.reading import decided_share, searching_scene
from solvers.kernels.compiler import kernel
from solvers.methods.hopfield.description import Settings
from solvers.snapshot import Scene

PENALTY = 500.0  # A and B: between two neurons of one row, or of one column
CROWDING = 200.0  # C: between any two neurons
DISTANCE_WEIGHT = 500.0  # D
SURPLUS = 1.5  # n'/n: the bias asks for more neurons on than a tour has, to offset the distances
SOFTNESS = 0.02  # u0: the width of the sigmoid
TIME_STEP = 1e-6  # the paper's time is continuous; with 1e-5 the steps overshoot and energy rises
SWEEPS = 1000  # ten cities have settled by about 700


@kernel
def euler_step(grid: Grid, potentials: Floats, penalty: float) -> None:
    """Every potential moves by the outputs as they stood; only then do the outputs follow."""
    size = len(potentials)
    excess = -SURPLUS * size
    for city in range(size):
        excess += grid.row_sums[city]
    for position in range(size):
        for city in range(size):
            rivals = grid.row_sums[city] + grid.column_sums[position]
            rivals -= 2.0 * grid.outputs[position, city]
            inhibition = penalty * rivals + CROWDING * excess
            inhibition += DISTANCE_WEIGHT * adjacent_distance(grid, position, city)
            potentials[position, city] -= TIME_STEP * (potentials[position, city] + inhibition)
    for position in range(size):
        for city in range(size):
            output = (1.0 + np.tanh(potentials[position, city] / SOFTNESS)) / 2.0
            if output != grid.outputs[position, city]:
                set_output(grid, position, city, output)


class PaperNetwork:
    def __init__(self, distances: Floats, settings: Settings, rng: np.random.Generator) -> None:
        self._penalty = settings.penalty or PENALTY
        self._sweeps = settings.sweeps or SWEEPS
        even = np.arctanh(2 / len(distances) - 1)  # gives every neuron an output of 1/n
        self._potentials = SOFTNESS * (even + settings.noise * rng.uniform(-1, 1, distances.shape))
        outputs = (1 + np.tanh(self._potentials / SOFTNESS)) / 2
        self.grid = grid_for(outputs, as_published(distances), shuffler=None)

    def sweeps(self) -> Iterator[float]:
        for sweep in range(1, self._sweeps + 1):
            euler_step(self.grid, self._potentials, self._penalty)
            yield sweep / self._sweeps

    def energy(self) -> float:
        grid = self.grid
        squares = (grid.row_sums**2).sum() + (grid.column_sums**2).sum()
        rivalry = squares / 2 - (grid.outputs**2).sum()
        excess = grid.row_sums.sum() - SURPLUS * len(grid.outputs)
        penalties = float(self._penalty * rivalry + CROWDING * excess**2 / 2)
        return penalties + DISTANCE_WEIGHT * believed_length(grid)

    def readings(self) -> dict[str, float]:
        decided = decided_share(self.grid.outputs)
        return {"energy": self.energy(), "violation": violation(self.grid), "decided": decided}

    def scene(self) -> Scene:
        caption = "All neurons slide downhill at once, each holding down its rivals."
        if decided_share(self.grid.outputs) > 0.5:
            caption = "The winners saturate, whether or not they make a tour."
        return searching_scene(self.grid.outputs, caption)
