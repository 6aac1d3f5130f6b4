"""Random numbers for kernels: SplitMix64, whose whole state is one word that the solver owns."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cities.arrays import Ints
from solvers.kernels.compiler import inlined

Dice: TypeAlias = NDArray[np.uint64]

INCREMENT = np.uint64(0x9E3779B97F4A7C15)
FIRST_MIXER = np.uint64(0xBF58476D1CE4E5B9)
SECOND_MIXER = np.uint64(0x94D049BB133111EB)


def dice_from(rng: np.random.Generator) -> Dice:
    return rng.integers(2**64, size=1, dtype=np.uint64)


@inlined
def uniform(dice: Dice) -> float:
    """From 0 up to, but not including, 1."""
    dice[0] += INCREMENT
    bits = dice[0]
    bits = (bits ^ (bits >> np.uint64(30))) * FIRST_MIXER
    bits = (bits ^ (bits >> np.uint64(27))) * SECOND_MIXER
    return float(np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(11))) * 2.0**-53


@inlined
def below(dice: Dice, limit: int) -> int:
    return int(uniform(dice) * limit)


@inlined
def shuffle(dice: Dice, items: Ints) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = below(dice, last + 1)
        items[last], items[other] = items[other], items[last]
