"""What a run ends with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cities import Problem

SAME_LENGTH = 1e-9  # relative; sums of floats in another order differ by far less


@dataclass(frozen=True)
class Result:
    problem: Problem = field(repr=False, compare=False)
    method: str
    seed: int
    length: float
    tour: list[int] = field(repr=False)  # positions in the source's order, from 0
    repaired: bool
    phases: Mapping[str, float]  # the length after each phase
    seconds: float = field(compare=False)
    optimum: float | None = None
    lower_bound: float | None = None
    trace: Sequence[Mapping[str, float]] = field(default=(), repr=False, compare=False)

    @property
    def names(self) -> list[str]:
        """The cities in visiting order."""
        return [self.problem.name(city) for city in self.tour]

    @property
    def gap(self) -> float | None:
        """The percentage above the optimum, where that is known."""
        return None if self.optimum is None else percent_above(self.length, self.optimum)

    def polished_by(self, polish: "Result") -> "Result":
        return replace(
            self,
            length=polish.length,
            tour=polish.tour,
            phases={**self.phases, "polish": polish.length},
            seconds=self.seconds + polish.seconds,
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "source": self.problem.source,
            "cities": len(self.problem),
            "method": self.method,
            "seed": self.seed,
            "length": whole_if_exact(self.length),
            "unit": self.problem.unit,
            "tour": self.tour,
            "names": self.names,
            "optimum": whole_if_exact(self.optimum),
            "lower_bound": whole_if_exact(self.lower_bound),
            "closed": self.problem.route.closed,
            "repaired": self.repaired,
            "phases": {phase: whole_if_exact(length) for phase, length in self.phases.items()},
            "seconds": round(self.seconds, 6),
        }


def percent_above(length: float, reference: float) -> float:
    if abs(length - reference) <= SAME_LENGTH * reference:
        return 0.0
    return 100 * (length / reference - 1) if reference else float("inf")


def whole_if_exact(length: float | None) -> float | None:
    return int(length) if length is not None and float(length).is_integer() else length
