"""One-way distances less a price for each row and column, so that good legs cost next to nothing.

Every tour leaves and enters each city once, so taking a number from a row or a column of the matrix
changes all tours alike. But it changes which legs look cheap: without prices, a few cities that are
quick to reach would fill every candidate list. Sinkhorn's balancing finds prices at which every
city is wanted equally. Exact duals of the assignment problem are less even, and did worse.
"""

import numpy as np

from cities.arrays import Floats, Ints
from solvers.kernels.stages import Stages

SAMPLED_ROWS, SAMPLED_LEGS = 32, 8  # enough to tell the scale of the choices
SOFTNESSES = (256, 64, 16, 4, 1)  # in gaps; soft rounds move prices far, and hard ones finely
SWEEPS = 12  # in a round: rough prices serve as well, and any prices are correct
FAINTEST = 40.0  # a leg weighs at least exp(-this), so that no sum is 0


def reducing(matrix: Floats, rows: Ints, columns: Ints) -> Stages[None]:
    """Reduce the matrix in place, for the legs from these rows to as many columns."""
    if len(rows) <= 2:
        return
    legs = matrix[np.ix_(rows, columns)]
    staying = rows[:, None] == columns
    legs[staying] = np.inf
    yield 0
    gap = _usual_gap(legs)
    legs -= legs.min(axis=1, keepdims=True)
    legs -= legs.min(axis=0)
    for softness in SOFTNESSES:
        yield from _balancing(legs, softness * gap)
    legs -= legs.min()
    legs[staying] = 0.0
    matrix[np.ix_(rows, columns)] = legs


def _usual_gap(legs: Floats) -> float:
    """Between one of a row's cheapest legs and the next. Ties and huge entries do not sway it."""
    rows = legs[:: len(legs) // SAMPLED_ROWS + 1]
    gaps = np.concatenate([np.diff(np.unique(row[row < np.inf])[:SAMPLED_LEGS]) for row in rows])
    return float(np.median(gaps)) if len(gaps) else 1.0


def _balancing(legs: Floats, softness: float) -> Stages[None]:
    """Shift the rows and the columns until exp(-leg / softness) sums to 1 along each."""
    yield 0
    weights = np.minimum(legs, FAINTEST * softness)
    weights /= -softness
    np.exp(weights, out=weights)
    column_scales = np.ones(len(legs))
    for _ in range(SWEEPS):
        yield 0
        # Not `@`, whose threads would make the last digits, and so the tour, vary by machine.
        row_scales = 1 / np.einsum("ij,j->i", weights, column_scales)
        column_scales = 1 / np.einsum("ij,i->j", weights, row_scales)
    legs -= softness * np.log(row_scales)[:, None]
    legs -= softness * np.log(column_scales)
