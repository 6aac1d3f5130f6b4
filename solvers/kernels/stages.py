"""Long set-up that a solver can put down part-way, to keep to a time limit or show a frame."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")

# Yields 0, the steps taken, at each pause: in a solver, write `result = yield from stages`.
Stages: TypeAlias = Generator[int, None, T]


def at_once(stages: Stages[T]) -> T:
    while True:
        try:
            next(stages)
        except StopIteration as end:
            result: T = end.value
            return result
