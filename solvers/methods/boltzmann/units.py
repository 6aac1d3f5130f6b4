"""Single flips, as Aarts and Korst have them: the weights alone must make the grid a tour."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cities import InputError, Problem
from cities.arrays import Floats, Tour
from solvers.grids.reading import is_tour, read_tour, searching_scene
from solvers.kernels.chance import Dice, below, dice_from
from solvers.kernels.compiler import inlined, kernel
from solvers.methods.boltzmann.machine import accepts, verdict
from solvers.snapshot import Scene

MOST_CITIES = 200  # the units, and the trials that they need, grow with the square of this
MARGIN = 1.01  # just enough that every tour, and nothing else, is a local peak of consensus
TRIALS_A_UNIT = 2000  # enough for the grid to end as a tour
# Temperatures, in mean biases: from many units astray to none moving.
HOT = 0.15
COLD = 0.07


class Units(NamedTuple):
    states: Floats  # [position, city], each 0 or 1
    inputs: Floats  # [position, city]: the bias, plus the weights to the units that are on
    biases: Floats  # by city
    distances: Floats


def units_for(problem: Problem) -> Units:
    """All off. A bias outweighs its city's two longest legs, so an empty place is worth filling."""
    distances = problem.distance_matrix()
    biases = MARGIN * np.sort(np.abs(distances), axis=1)[:, -2:].sum(axis=1)
    biases[biases == 0] = 1.0
    return Units(np.zeros_like(distances), np.tile(biases, (len(biases), 1)), biases, distances)


@inlined
def flip(units: Units, position: int, city: int) -> None:
    """Turn one unit on or off, and tell the units that it is joined to."""
    states, inputs, biases, distances = units
    change = 1.0 - 2.0 * states[position, city]
    states[position, city] += change
    after = (position + 1) % len(states)
    for other in range(len(states)):
        if other != position:
            inputs[other, city] -= change * MARGIN * biases[city]
        if other != city:
            inputs[position, other] -= change * MARGIN * min(biases[city], biases[other])
            inputs[position - 1, other] -= change * distances[city, other]
            inputs[after, other] -= change * distances[city, other]


@kernel
def _run_trials(
    units: Units, dice: Dice, temperature: float, count: int
) -> tuple[int, int, float, bool]:
    """How many were accepted; and of the last, its city, its gain and whether it was."""
    flips, city, gain, accepted = 0, 0, 0.0, False
    for _ in range(count):
        position, city = below(dice, len(units.states)), below(dice, len(units.states))
        gain = (1.0 - 2.0 * units.states[position, city]) * units.inputs[position, city]
        accepted = accepts(dice, gain, temperature)
        if accepted:
            flip(units, position, city)
            flips += 1
    return flips, city, gain, accepted


class UnitMachine:
    def __init__(self, problem: Problem, rng: np.random.Generator) -> None:
        if len(problem) > MOST_CITIES:
            raise InputError(
                f"flips=single takes at most {MOST_CITIES} cities, not {len(problem):,}; "
                "use flips=block"
            )
        self.usual_trials = TRIALS_A_UNIT * len(problem)
        self.units = units_for(problem)
        self._dice = dice_from(rng)
        self._last: tuple[int, float, bool] | None = None

    def usual_temperatures(self) -> tuple[float, float]:
        bias = float(self.units.biases.mean())
        return HOT * bias, COLD * bias

    def run_trials(self, temperature: float, count: int) -> int:
        flips, city, gain, accepted = _run_trials(self.units, self._dice, temperature, count)
        self._last = city, gain, accepted
        return flips

    def sound_tour(self) -> Tour | None:
        return self.tour() if is_tour(self.units.states) else None

    def tour(self) -> Tour:
        return read_tour(self.units.states)

    def consensus(self) -> float:
        """The inputs count each weight at both of its ends, and each bias once."""
        states, inputs, biases, _ = self.units
        return float((states * (inputs + biases)).sum()) / 2

    def scene(self, caption: str, close_up: bool) -> Scene:
        scene = searching_scene(self.units.states, caption)
        if not close_up or self._last is None:
            return scene
        city, gain, accepted = self._last
        caption = verdict("Flipping a unit of the marked city", gain, accepted)
        return replace(scene, caption=caption, marked_cities=np.array([city], np.int32))
