"""Chaotic simulated annealing."""

import math
from collections.abc import Iterator

import numpy as np

from cities.arrays import Floats
from solvers.grids.grid import (
    PAPER_SPAN,
    Grid,
    adjacent_distance,
    adjust_multipliers,
    energy,
    grid_for,
    multipliers,
    scaled,
    set_output,
    vacancy,
)
from solvers.grids.reading import is_tour
from solvers.grids.solver import GridSolver, Network
from solvers.kernels.compiler import kernel
from solvers.methods.chaotic.description import Settings

DAMPING = 0.9
SOFTNESS = 0.004
INPUT_SCALE = 0.015


@kernel
def sweep(
    grid: Grid, states: Floats, feedback: float, bias: float, weight: float, rate: float
) -> None:
    for turn in range(len(grid.turns)):
        position, city = grid.turns[turn, 0], grid.turns[turn, 1]
        before = grid.outputs[position, city]
        drive = (
            vacancy(grid, position, city) - 1.0 + 2.0 * before + multipliers(grid, position, city)
        )
        drive -= weight * adjacent_distance(grid, position, city)
        state = DAMPING * states[position, city] - feedback * (before - bias) + INPUT_SCALE * drive
        states[position, city] = state
        output = 1.0 / (1.0 + math.exp(-state / SOFTNESS))
        if abs(output - before) > 1e-4:
            set_output(grid, position, city, output)
    adjust_multipliers(grid, rate)


class ChaoticNetwork:
    def __init__(self, distances: Floats, settings: Settings, rng: np.random.Generator) -> None:
        paper = settings.variant == "paper"
        self._states = rng.uniform(-1, 1, distances.shape)
        outputs = (1 + np.tanh(self._states / SOFTNESS / 2)) / 2
        self.grid = grid_for(outputs, scaled(distances, PAPER_SPAN if paper else 1), rng)
        self._feedback = settings.feedback or (0.08 if paper else max(0.1, 0.02 * len(outputs)))
        self._beta = settings.beta or 0.002
        self._weight = settings.distance_weight or (1.0 if paper else 2.0)
        self._bias, self._rate = (0.65, 0.0) if paper else (0.5, 0.5)

    def sweeps(self) -> Iterator[float]:
        first, held = self._feedback, 0
        while self._feedback > 1e-4 and held < 10:
            sweep(self.grid, self._states, self._feedback, self._bias, self._weight, self._rate)
            self._feedback *= 1 - self._beta
            if self._rate and self._feedback < 0.008:
                self._feedback *= 0.98
                self._weight = max(0.45, 0.98 * self._weight)
            held = held + 1 if self._feedback < 0.03 and is_tour(self.grid.outputs) else 0
            yield math.log(first / self._feedback) / math.log(first / 9e-5)

    def readings(self) -> dict[str, float]:
        return {
            "feedback": self._feedback,
            "energy": energy(self.grid, 1.0, self._weight),
            "neuron": float(self.grid.outputs[0, 0]),
        }

    def caption(self) -> str:
        return "The self-feedback decays, and the chaos dies down"


class ChaoticSolver(GridSolver[Settings]):
    def build(self) -> Network:
        return ChaoticNetwork(self.problem.distance_matrix(), self.settings, self.rng)


SOLVER = ChaoticSolver
