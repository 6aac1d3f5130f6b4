"""A Hopfield network that is kept undecided by negative self-feedback, and let go slowly."""

from collections.abc import Iterator

import numpy as np

from cities.arrays import Floats
from solvers.grids.grid import (
    Grid,
    adjacent_distance,
    adjust_multipliers,
    energy,
    grid_for,
    multipliers,
    scaled,
    set_output,
    vacancy,
    violation,
)
from solvers.grids.reading import decided_share
from solvers.kernels.compiler import kernel
from solvers.methods.hopfield.description import Settings

PENALTY = 1.5
MULTIPLIER_RATE = 0.3
SWEEPS = 2000


@kernel
def sweep(grid: Grid, penalty: float, feedback: float) -> None:
    step = 1.0 / (2.0 * penalty + max(-feedback, 0.0))
    for turn in range(len(grid.turns)):
        position, city = grid.turns[turn, 0], grid.turns[turn, 1]
        before = grid.outputs[position, city]
        drive = penalty * vacancy(grid, position, city) + multipliers(grid, position, city)
        drive += feedback * before - adjacent_distance(grid, position, city)
        output = min(max(before + step * drive, 0.0), 1.0)
        if output != before:
            set_output(grid, position, city, output)
    adjust_multipliers(grid, MULTIPLIER_RATE * penalty)


def critical_feedback(distances: Floats) -> float:
    centred = distances - distances.mean(axis=0)
    centred -= centred.mean(axis=1, keepdims=True)
    return 2 * float(np.linalg.eigvalsh(centred)[0])


class AnnealedNetwork:
    def __init__(self, distances: Floats, settings: Settings, rng: np.random.Generator) -> None:
        self._penalty = settings.penalty or PENALTY
        self._sweeps = settings.sweeps or SWEEPS
        outputs = (1 + settings.noise * rng.uniform(-1, 1, distances.shape)) / len(distances)
        self.grid = grid_for(outputs, scaled(distances), rng)

    def sweeps(self) -> Iterator[float]:
        first = critical_feedback(self.grid.distances)
        for count in range(1, self._sweeps + 1):
            time = 2 * count / self._sweeps - 1
            sweep(self.grid, self._penalty, first * time**2 if time < 0 else time)
            yield count / self._sweeps

    def readings(self) -> dict[str, float]:
        return {
            "energy": energy(self.grid, self._penalty),
            "violation": violation(self.grid),
            "decided": decided_share(self.grid.outputs),
        }

    def caption(self) -> str:
        return "The self-feedback fades, and the neurons make up their minds"
