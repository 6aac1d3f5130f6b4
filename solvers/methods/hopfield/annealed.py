"""A Hopfield network that is kept undecided by negative self-feedback, and let go slowly."""

import math
from collections.abc import Iterator

import numpy as np

from cities.arrays import Floats
from solvers.grids.distances import critical_feedback, spacing, with_self_distances
from solvers.grids.grid import (
    Grid,
    adjacent_distance,
    adjust_multipliers,
    energy,
    grid_for,
    multipliers,
    set_output,
    vacancy,
    violation,
)
from solvers.grids.reading import decided_share, is_tour, searching_scene
from solvers.kernels.compiler import kernel
from solvers.methods.hopfield.description import Settings
from solvers.snapshot import Scene

SWEEPS = 3000  # twice as many gain only a few tenths of a percent
PENALTY = 1.0  # in longest distances: any stiffer, and a large grid is slow to move
PENALTY_IN_LEGS = 6.0  # the least: with few cities the legs are long, and would outweigh it
MULTIPLIER_RATE = 0.3  # in penalties a sweep; at 0.1 the multipliers lag, and tours are longer
# Any step below 2 goes downhill. A long one lets the whole tour slide round the positions, which
# halves the gap at 100 cities.
OVERSHOOT = 1.8
# Feedbacks, in spacings between cities.
KNEE = 2.0  # below this the feedback changes evenly, and above it by a constant factor
FIRM = 1.5  # by here nearly every network has decided
CLOSING_SHARE = 0.04  # of the sweeps: these drive the feedback up to 1, to break the last ties


@kernel
def sweep(grid: Grid, penalty: float, feedback: float) -> None:
    """Move each neuron in turn downhill, by a step that suits the energy's curvature."""
    step = OVERSHOOT / (2.0 * penalty + max(-feedback, 0.0))
    for turn in range(len(grid.turns)):
        position, city = grid.turns[turn, 0], grid.turns[turn, 1]
        before = grid.outputs[position, city]
        drive = penalty * vacancy(grid, position, city) + multipliers(grid, position, city)
        drive += feedback * before - adjacent_distance(grid, position, city)
        output = min(max(before + step * drive, 0.0), 1.0)
        if output != before:
            set_output(grid, position, city, output)
    adjust_multipliers(grid, MULTIPLIER_RATE * penalty)


def schedule(distances: Floats, sweeps: int) -> Floats:
    """The feedback for each sweep. Every scale of detail gets about as many."""
    leg, closing = spacing(distances), math.ceil(CLOSING_SHARE * sweeps)
    first = math.asinh(critical_feedback(distances) / (KNEE * leg))
    rising = KNEE * leg * np.sinh(np.linspace(first, math.asinh(FIRM / KNEE), sweeps - closing))
    return np.concatenate([rising, np.geomspace(rising[-1], max(rising[-1], 1.0), closing)])


class AnnealedNetwork:
    def __init__(self, distances: Floats, settings: Settings, rng: np.random.Generator) -> None:
        outputs = (1 + settings.noise * rng.uniform(-1, 1, distances.shape)) / len(distances)
        distances = with_self_distances(distances)
        self.grid = grid_for(outputs, distances, rng)
        self._penalty = settings.penalty or max(PENALTY, PENALTY_IN_LEGS * spacing(distances))
        self._schedule = schedule(distances, settings.sweeps or SWEEPS)

    def sweeps(self) -> Iterator[float]:
        for count, feedback in enumerate(self._schedule, 1):
            sweep(self.grid, self._penalty, feedback)
            yield count / len(self._schedule)

    def readings(self) -> dict[str, float]:
        return {
            "energy": energy(self.grid, self._penalty, 1.0),
            "violation": violation(self.grid),
            "decided": decided_share(self.grid.outputs),
        }

    def scene(self) -> Scene:
        return searching_scene(self.grid.outputs, self._caption())

    def _caption(self) -> str:
        outputs = self.grid.outputs
        if is_tour(outputs):
            return "Every city has a position; the feedback now locks them in."
        if decided_share(outputs) > 0.2:
            return "Neighbouring cities compete for positions, and winners emerge."
        if outputs.min() == 0:
            return "The broad shape has set: each city's band of positions narrows."
        return "Negative feedback keeps every neuron undecided, but it is fading."
