"""The two ways to set the network up: with the paper's constants, or with multipliers."""

from typing import NamedTuple

import numpy as np

from cities.arrays import Floats
from solvers.grids.distances import as_published, critical_feedback, spacing, with_self_distances
from solvers.methods.chaotic.neurons import INPUT_SCALE, Constants

# These four depend on the number of cities, and are interpolated between these sizes.
SIZES = 30, 100, 200
DAMPINGS = 0.85, 0.75, 0.75  # with a shorter memory, a large grid finds its broad shape sooner
MULTIPLIER_RATES = 0.6, 0.9, 0.9  # at 0.2 a large grid can end as no tour; at 1.3 tours are longer
DISTANCE_WEIGHTS = 2.2, 3.0, 3.0  # the multipliers keep the grid near a tour, so distance can lead
BETAS = 0.0006, 0.002, 0.003  # so that large grids still end in seconds

HEAVIEST_LEG = 0.26  # with few cities the legs are long, and at full weight the grid would not set
LOOSENESS = 4.0  # the first feedback, in critical ones; with less, more tours wind round twice
LEAST_FEEDBACK = 0.1  # enough for chaos, however small the problem


class Setup(NamedTuple):
    distances: Floats
    constants: Constants
    feedback: float  # at the start
    beta: float
    shuffled: bool  # whether the neurons take their turns in a random order, fixed at the start
    pace: float  # progress is the decay to this power, so that the end of chaos comes mid-run


def paper(distances: Floats) -> Setup:
    constants = Constants(damping=0.9, bias=0.65, distance_weight=1.0, multiplier_rate=0.0)
    return Setup(
        as_published(distances), constants, feedback=0.08, beta=0.003, shuffled=False, pace=0.7
    )


def with_multipliers(distances: Floats) -> Setup:
    damping, rate, weight, beta = (
        float(np.interp(len(distances), SIZES, values))
        for values in (DAMPINGS, MULTIPLIER_RATES, DISTANCE_WEIGHTS, BETAS)
    )
    distances = with_self_distances(distances)
    weight = min(weight, HEAVIEST_LEG / spacing(distances))
    critical = -INPUT_SCALE * weight * critical_feedback(distances)
    return Setup(
        distances,
        Constants(damping, bias=0.5, distance_weight=weight, multiplier_rate=rate),
        feedback=max(LEAST_FEEDBACK, LOOSENESS * critical),
        beta=beta,
        shuffled=True,
        pace=1.6,
    )


VARIANTS = {"paper": paper, "multipliers": with_multipliers}
