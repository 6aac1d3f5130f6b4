"""How fast a run is played."""

import math
from dataclasses import dataclass

from cities import InputError


@dataclass(frozen=True, order=True)
class Speed:
    paced: bool  # a multiple of the usual pace, rather than steps a second
    rate: float

    @classmethod
    def parse(cls, text: str) -> "Speed":
        """From "2" or "2x" (twice the usual pace), "5/s" (steps a second) or "max"."""
        if text == "max":
            return cls(True, math.inf)
        try:
            rate = float(text.removesuffix("/s").removesuffix("x"))
        except ValueError:
            rate = 0
        if not 0 < rate < 1e9:
            raise InputError(f"the speed must be like 0.5, 2x, 5/s or max, not {text!r}")
        return cls(not text.endswith("/s"), rate)

    def __str__(self) -> str:
        return "max" if self.rate == math.inf else f"{self.rate:g}{'x' if self.paced else '/s'}"

    def faster(self) -> "Speed":
        return next((rung for rung in LADDER if rung > self), self)

    def slower(self) -> "Speed":
        return next((rung for rung in reversed(LADDER) if rung < self), self)


LADDER = [
    Speed.parse(rung) for rung in ("1/s", "4/s", "12/s", "0.1", "0.25", "0.5", "1", "2", "4", "max")
]
USUAL = Speed(True, 1)
