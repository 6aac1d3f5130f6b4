"""Chen and Aihara's neuron."""

import math
from typing import NamedTuple

from cities.arrays import Floats
from solvers.grids.grid import (
    Grid,
    adjacent_distance,
    adjust_multipliers,
    multipliers,
    set_output,
    vacancy,
)
from solvers.kernels.compiler import inlined, kernel

SOFTNESS = 0.004  # epsilon: the width of the sigmoid
INPUT_SCALE = 0.015  # alpha
# Most neurons are off and stay off. Not passing on so small a change makes a sweep cost n^2.
UNNOTICED = 1e-4
SURELY_OFF = SOFTNESS * math.log(UNNOTICED)


class Constants(NamedTuple):
    damping: float  # k: how much of its state a neuron keeps
    bias: float  # I0: the output towards which the self-feedback pushes
    distance_weight: float  # W2, with the constraints' W1 at 1
    multiplier_rate: float  # 0 for none


@inlined
def sigmoid(state: float) -> float:
    return 0.0 if state < SURELY_OFF else 1.0 / (1.0 + math.exp(-state / SOFTNESS))


@kernel
def sweep(grid: Grid, states: Floats, constants: Constants, self_feedback: float) -> None:
    """Update each neuron in turn. `states` (y) is in the order of the turns; the feedback is z."""
    damping, bias, distance_weight, multiplier_rate = constants
    for turn in range(len(grid.turns)):
        position, city = grid.turns[turn, 0], grid.turns[turn, 1]
        before = grid.outputs[position, city]
        rivals = 2.0 - vacancy(grid, position, city) - 2.0 * before
        drive = 1.0 - rivals + multipliers(grid, position, city)
        drive -= distance_weight * adjacent_distance(grid, position, city)
        states[turn] = (
            damping * states[turn] - self_feedback * (before - bias) + INPUT_SCALE * drive
        )
        output = sigmoid(states[turn])
        if abs(output - before) > UNNOTICED:
            set_output(grid, position, city, output)
    adjust_multipliers(grid, multiplier_rate)
