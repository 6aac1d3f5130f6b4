"""A method's description: plain data, from which its options, charts and help are all made."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import Enum
from typing import Any, Literal, TypeAlias, TypeVar, cast, get_args

from cities import InputError, Problem

Value: TypeAlias = bool | int | float | str | None
T = TypeVar("T")

AUTOMATIC = "auto"
SWITCH_WORDS = {"1": True, "true": True, "yes": True, "on": True} | {
    "0": False, "false": False, "no": False, "off": False,
}  # fmt: skip


def parameter(
    default: T, meaning: str, low: float = 0, high: float = math.inf, choices: tuple[str, ...] = ()
) -> T:
    """Declare a field of a method's settings. A default of None lets the method choose."""
    details = {"meaning": meaning, "low": low, "high": high, "choices": choices}
    return field(default=default, metadata=details)


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: type
    default: Value
    meaning: str
    low: float
    high: float
    choices: tuple[str, ...]

    @property
    def allowed(self) -> str:
        """The values that it takes, in words."""
        if self.kind is bool:
            return "0 or 1"
        if self.choices:
            return " | ".join(self.choices)
        low, high = (f"{end:.0f}" if end >= 1000 else f"{end:g}" for end in (self.low, self.high))
        span = f"{low} to {high}" if self.high < math.inf else f"{low} or more"
        return span + (f", or {AUTOMATIC}" if self.default is None else "")

    def parse(self, given: Value) -> Value:
        """The value meant by something typed, or passed from Python."""
        text = self.show(given).strip().lower()
        if text == AUTOMATIC and self.default is None:
            return None
        if self.kind is bool and text in SWITCH_WORDS:
            return SWITCH_WORDS[text]
        if text in self.choices:
            return text
        if self.kind in (int, float):
            number = _as_number(text)
            if self.low <= number <= self.high and math.isfinite(number):
                if self.kind is float:
                    return number
                if number.is_integer():
                    return int(number)
        whole = "a whole number, " if self.kind is int else ""
        raise InputError(f"{self.name} must be {whole}{self.allowed}, not {text!r}")

    @staticmethod
    def show(value: Value) -> str:
        """A value as one would type it."""
        if value is None:
            return AUTOMATIC
        return str(int(value) if isinstance(value, bool) else value)


def _as_number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


@dataclass(frozen=True)
class Chart:
    """Series of the solver's trace, or its bars. The first series gives the value on show."""

    title: str
    series: tuple[str, ...]
    meaning: str
    kind: Literal["line", "scatter", "bars"] = "line"
    measure: Literal["number", "length", "share"] = "number"  # a share runs from 0 to 1
    logarithmic: bool = False
    categories: tuple[str, ...] = ()  # the bars' names; none means a bar a city


class Shape(Enum):
    """What a problem may ask for beyond a symmetric round trip."""

    OPEN = "an open path"
    FIXED_EDGES = "fixed edges"
    ASYMMETRIC = "asymmetric distances"


def shapes_of(problem: Problem) -> list[Shape]:
    asked = {
        Shape.OPEN: not problem.route.closed,
        Shape.FIXED_EDGES: len(problem.fixed_edges) > 0,
        Shape.ASYMMETRIC: not problem.symmetric,
    }
    return [shape for shape, wanted in asked.items() if wanted]


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    summary: str  # one line
    explanation: str  # plain paragraphs, parted by blank lines
    rule: str  # the update rule, in lines of at most 64 characters
    citation: str
    experiment: str  # one thing to try, and what to watch for
    step: str  # what one step is called: "pull", "sweep"
    settings: type  # a frozen dataclass whose fields are made by `parameter`
    charts: tuple[Chart, ...]
    most_cities: int
    shapes: frozenset[Shape] = frozenset()

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {
            each.name: Parameter(
                each.name,
                cast(type, (get_args(each.type) or [each.type])[0]),
                cast(Value, each.default),
                **each.metadata,
            )
            for each in fields(self.settings)
        }

    def configure(self, given: Mapping[str, Value]) -> Any:
        """The settings, with checked values in place of the defaults."""
        known = self.parameters
        for name in given:
            if name not in known:
                offer = ", ".join(known) or "none"
                raise InputError(f"{self.name} has no parameter {name!r}; it has {offer}")
        return self.settings(**{name: known[name].parse(value) for name, value in given.items()})

    def objection(self, problem: Problem) -> str | None:
        """Why the method cannot take this problem, if it cannot."""
        for shape in shapes_of(problem):
            if shape not in self.shapes:
                return f"{self.name} cannot solve a problem with {shape.value}"
        if len(problem) > self.most_cities:
            return f"{self.name} takes at most {self.most_cities:,} cities, not {len(problem):,}"
        return None
