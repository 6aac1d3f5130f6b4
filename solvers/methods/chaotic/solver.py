"""Chaotic simulated annealing: the self-feedback decays until the grid freezes."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from cities.arrays import Floats
from solvers.grids.grid import energy, grid_for
from solvers.grids.reading import is_tour, searching_scene
from solvers.grids.solver import GridSolver, Network
from solvers.methods.chaotic.description import Settings
from solvers.methods.chaotic.neurons import sweep
from solvers.methods.chaotic.variants import VARIANTS
from solvers.snapshot import Scene

FROZEN = 0.017  # a self-feedback at which nearly every grid has come to rest
OVERWHELMING = 0.15  # above this self-feedback, no shape can be made out
OVERTIME = 150  # a grid that is no tour by then goes on until the feedback is this much weaker
OVERTIME_SHARE = 0.02  # of the progress
EASING = 0.98  # in overtime, each sweep weakens feedback and distance, to let the constraints win
LEAST_WEIGHT = 0.45  # two longest legs now cost less than an empty row and column
HOLD = 10  # sweeps for which the grid must stay a tour
MEMORY = 20  # sweeps over which the map averages the outputs, or it would only flicker


class ChaoticNetwork:
    def __init__(self, distances: Floats, settings: Settings, rng: np.random.Generator) -> None:
        size = len(distances)
        setup = VARIANTS[settings.variant](distances)
        self._constants, self._pace = setup.constants, setup.pace
        if settings.distance_weight is not None:
            self._constants = setup.constants._replace(distance_weight=settings.distance_weight)
        self.self_feedback = settings.feedback or setup.feedback
        self._beta = settings.beta or setup.beta
        states = rng.uniform(-1, 1, (size, size))
        outputs = (states > 0).astype(float)
        self.grid = grid_for(outputs, setup.distances, rng if setup.shuffled else None)
        self._states = states[tuple(self.grid.turns.T)]
        self._averages = np.full((size, size), 1 / size)

    def sweeps(self) -> Iterator[float]:
        first = self.self_feedback
        frozen = min(FROZEN, first / 2)
        while self.self_feedback > frozen:
            decay = math.log(first / self.self_feedback) / math.log(first / frozen)
            self._sweep()
            yield (1 - OVERTIME_SHARE) * decay**self._pace
        held = 0
        while held < HOLD and self.self_feedback > frozen / OVERTIME:
            decay = math.log(frozen / self.self_feedback) / math.log(OVERTIME)
            self._sweep()
            held = held + 1 if is_tour(self.grid.outputs) else 0
            if not held and self._constants.multiplier_rate:
                self._ease()
            yield 1 - OVERTIME_SHARE * (1 - decay)

    def _sweep(self) -> None:
        sweep(self.grid, self._states, self._constants, self.self_feedback)
        self.self_feedback *= 1 - self._beta
        self._averages += (self.grid.outputs - self._averages) / MEMORY

    def _ease(self) -> None:
        self.self_feedback *= EASING
        if (weight := self._constants.distance_weight) > LEAST_WEIGHT:
            self._constants = self._constants._replace(distance_weight=EASING * weight)

    def readings(self) -> dict[str, float]:
        favourite = self._averages[:, 0].argmax()
        return {
            "feedback": self.self_feedback,
            "energy": energy(self.grid, 1.0, self._constants.distance_weight),
            "neuron": float(self.grid.outputs[favourite, 0]),
        }

    def scene(self) -> Scene:
        return replace(searching_scene(self._averages, self._caption()), grid=self.grid.outputs.T)

    def _caption(self) -> str:
        strongest = float(self._averages.max(axis=0).mean())
        if self.self_feedback > OVERWHELMING:
            return "Chaos: strong self-feedback throws off each neuron that turns on."
        if strongest < 0.4:
            return "The feedback decays: each city flickers among ever fewer positions."
        if strongest < 0.8:
            return "The chaos gives way to cycles, and the cycles merge."
        return "The feedback is too weak to stir the neurons: the grid freezes."


class ChaoticSolver(GridSolver[Settings]):
    def build(self) -> Network:
        return ChaoticNetwork(self.problem.distance_matrix(), self.settings, self.rng)


SOLVER = ChaoticSolver
