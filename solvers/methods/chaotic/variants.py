"""The two ways to set the network up: with the paper's constants, or with multipliers."""

from typing import NamedTuple

import numpy as np

from cities.arrays import Floats
from solvers.grids.distances import as_published, critical_feedback, spacing, with_self_distances
from solvers.methods.chaotic.neurons import INPUT_SCALE, Constants

DAMPING = 0.8  # below the paper's, which shortens tours from 30 cities on
MULTIPLIER_RATE = 0.6  # at 0.2 a large grid can end as no tour, and at 1.3 tours are longer
DISTANCE_WEIGHT = 2.2  # the multipliers keep the grid near a tour, so distance can count for more
HEAVIEST_LEG = 0.26  # with few cities the legs are long, and at that weight the grid would not set
LOOSENESS = 4.0  # the first feedback, in critical ones; at 2 the tour may wind round twice
LEAST_FEEDBACK = 0.1  # enough for chaos, however small the problem
# Beta grows with the cities, between these limits, so that large grids still end in seconds.
BETA_A_CITY = 2e-5
BETAS = 0.0006, 0.003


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
    distances = with_self_distances(distances)
    weight = min(DISTANCE_WEIGHT, HEAVIEST_LEG / spacing(distances))
    critical = -INPUT_SCALE * weight * critical_feedback(distances)
    return Setup(
        distances,
        Constants(DAMPING, bias=0.5, distance_weight=weight, multiplier_rate=MULTIPLIER_RATE),
        feedback=max(LEAST_FEEDBACK, LOOSENESS * critical),
        beta=float(np.clip(BETA_A_CITY * len(distances), *BETAS)),
        shuffled=True,
        pace=1.6,
    )


VARIANTS = {"paper": paper, "multipliers": with_multipliers}
