"""A user's objective and constraints, as the one cost that evolution lowers."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Real
from statistics import median
from typing import Literal, TypeAlias

from cities import InputError

Point: TypeAlias = tuple[float, ...]
Function: TypeAlias = Callable[[Point], float]
Penalty: TypeAlias = Literal["fixed", "linear", "exponential"]

STEEPEST = 100.0  # past this the exponential goes on as a straight line, or it would overflow
SEVERITY = 1e4  # the usual weight, in spreads of the objective: a violation then seldom pays
THINNEST = 1e-12  # of a band's first width; any less is lost in rounding


def _exponential(violation: float) -> float:
    return math.expm1(min(violation, STEEPEST)) * max(1.0, violation / STEEPEST)


PENALTIES: dict[str, Callable[[float], float]] = {
    "fixed": lambda _: 1.0,
    "linear": lambda violation: violation,
    "exponential": _exponential,
}


def is_finite(number: object) -> bool:
    return isinstance(number, Real) and math.isfinite(number)


def _value_of(function: Function, point: Point, role: str) -> float:
    value = function(point)
    if not isinstance(value, float | Real):
        raise InputError(f"{role} must return a real number, not {type(value).__name__}")
    return float(value)


@dataclass(frozen=True)
class Constraint:
    """Asks that `function(x)` be at most, equal to, or at least the limit."""

    function: Function
    relation: Literal["<=", "=", ">="]
    limit: float = 0.0

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise InputError(f"a constraint needs a function, not {self.function!r}")
        if self.relation not in ("<=", "=", ">="):
            raise InputError(f"a constraint's relation must be <=, = or >=, not {self.relation!r}")
        if not is_finite(self.limit):
            raise InputError(f"a constraint's limit must be a finite number, not {self.limit!r}")

    def violation(self, point: Point) -> float:
        """How far the point is from meeting it: infinitely, where the function is NaN."""
        excess = _value_of(self.function, point, "a constraint") - self.limit
        if math.isnan(excess):
            return math.inf
        if self.relation == "=":
            return abs(excess)
        return max(0.0, excess if self.relation == "<=" else -excess)


@dataclass(frozen=True)
class Solution:
    """The best feasible point that was met or, if there was none, the one that came closest."""

    x: Point
    value: float  # of the objective, with no penalty
    feasible: bool  # every constraint is met to within the tolerance
    violation: float  # the most by which a constraint is missed
    evaluations: int


@dataclass
class Goal:
    """Puts a cost on points, and remembers the best, which a mild penalty might let die out."""

    objective: Function
    constraints: Sequence[Constraint]
    maximise: bool
    penalty: Penalty
    weight: float | None
    tolerance: float

    def __post_init__(self) -> None:
        if not callable(self.objective):
            raise InputError(f"the objective must be a function, not {self.objective!r}")
        if not isinstance(self.constraints, Sequence) or not all(
            isinstance(each, Constraint) for each in self.constraints
        ):
            raise InputError("constraints must be a list of Constraint(function, relation, limit)")
        if self.penalty not in PENALTIES:
            raise InputError(f"penalty must be {' | '.join(PENALTIES)}, not {self.penalty!r}")
        if self.weight is not None and not (is_finite(self.weight) and self.weight > 0):
            raise InputError(f"penalty_weight must be a number above 0, not {self.weight!r}")
        if not is_finite(self.tolerance) or self.tolerance < 0:
            raise InputError(f"constraint_tolerance must be 0 or more, not {self.tolerance!r}")
        self.slacks = [self.tolerance] * len(self.constraints)  # violations that go unpunished
        self._weight = self.weight or SEVERITY
        self._evaluations = 0
        self._best: tuple[Point, float, float] | None = None
        self._best_rank = math.inf, math.inf

    def calibrate(self, sample: Sequence[Point]) -> None:
        """Unless a weight was given, scale it to the objective, whose unit could be anything."""
        if self.weight is None and self.constraints:
            self._evaluations += len(sample)
            values = [_value_of(self.objective, point, "the objective") for point in sample]
            finite = [value for value in values if math.isfinite(value)] or [0.0]
            self._weight = SEVERITY * (max(finite) - min(finite) or 1.0)

    def cost(self, point: Point) -> float:
        """Infinite where the objective is not finite or a constraint is NaN."""
        self._evaluations += 1
        value = _value_of(self.objective, point, "the objective")
        violations = [constraint.violation(point) for constraint in self.constraints]
        worst = max(violations, default=0.0)
        if not math.isfinite(value) or worst == math.inf:
            return math.inf
        cost = -value if self.maximise else value
        if (rank := (max(worst, self.tolerance), cost)) < self._best_rank:
            self._best, self._best_rank = (point, value, worst), rank
        penalty = PENALTIES[self.penalty]
        return cost + sum(
            self._weight * penalty(violation - slack)
            for violation, slack in zip(violations, self.slacks, strict=True)
            if violation > slack
        )

    def narrowing(self, sample: Sequence[Point], stages: int) -> Iterator[None]:
        """Give each equality a wide band, which closes in stages to the tolerance.

        On a thin curve nearly every child falls off, so a population that began there would stick.
        """
        bands = {}
        for index, constraint in enumerate(self.constraints):
            if constraint.relation == "=":
                usual = median(constraint.violation(point) for point in sample)
                if self.tolerance < usual < math.inf:
                    bands[index] = usual, max(self.tolerance, THINNEST * usual)
        for stage in range(stages if bands else 0):
            for index, (first, last) in bands.items():
                self.slacks[index] = first * (last / first) ** (stage / stages)
            yield
        self.slacks = [self.tolerance] * len(self.constraints)

    def solution(self) -> Solution:
        if self._best is None:
            culprit = "the objective or a constraint" if self.constraints else "the objective"
            raise InputError(
                f"{culprit} was NaN or infinite at all {self._evaluations:,} points tried"
            )
        point, value, worst = self._best
        return Solution(point, value, worst <= self.tolerance, worst, self._evaluations)
