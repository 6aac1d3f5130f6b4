"""What makes a Boltzmann machine, whichever way its units flip."""

import math
from typing import Protocol

from cities.arrays import Tour
from solvers.kernels.chance import Dice, uniform
from solvers.kernels.compiler import inlined
from solvers.snapshot import Scene

HOPELESS = 12.0  # a loss of this many temperatures passes 6 times in a million: not worth a throw


@inlined
def accepts(dice: Dice, gain: float, temperature: float) -> bool:
    """True with a chance of 1 / (1 + exp(-gain / temperature))."""
    if gain < -HOPELESS * temperature:
        return False
    return uniform(dice) * (1.0 + math.exp(-gain / temperature)) < 1.0


def verdict(proposal: str, gain: float, accepted: bool) -> str:
    change = "gains" if gain >= 0 else "loses"
    amount = f"{abs(gain):,.0f}" if 100 <= abs(gain) < 1e9 else f"{abs(gain):.3g}"
    return f"{proposal} {change} {amount} in consensus: {'accepted' if accepted else 'refused'}."


class Machine(Protocol):
    usual_trials: int  # for each city

    def usual_temperatures(self) -> tuple[float, float]:
        """The first and the last."""

    def run_trials(self, temperature: float, count: int) -> int:
        """Try this many times for a flip, and say how many were made."""

    def sound_tour(self) -> Tour | None:
        """The best that it can offer with no repair, if any."""

    def tour(self) -> Tour:
        """What the units spell out now, repaired if need be."""

    def consensus(self) -> float: ...

    def scene(self, caption: str, close_up: bool) -> Scene:
        """The units as they are. In close-up, with the last proposal in place of the caption."""
