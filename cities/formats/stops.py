"""A route as the list of stops that the writers share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cities.arrays import Floats, Tour
from cities.formats.table import unused_name
from cities.problem import Problem


@dataclass(frozen=True)
class Stops:
    problem: Problem
    tour: Tour

    @cached_property
    def cities(self) -> list[int]:
        """In visiting order. A round trip ends with its first city again."""
        cities: list[int] = self.tour.tolist()
        return cities + cities[:1] * self.problem.route.closed

    @cached_property
    def names(self) -> list[str]:
        return list(map(self.problem.name, self.cities))

    @cached_property
    def legs(self) -> Floats:
        """How far each stop is from the one before."""
        return np.concatenate([[0.0], self.problem.legs(self.tour)])

    def figures(self) -> dict[str, list[str]]:
        """The legs and the running total, to more digits than anyone can travel by."""
        unit = f"_{self.problem.unit}" if self.problem.unit else ""
        return {
            name + unit: [f"{value:.12g}" for value in values.tolist()]
            for name, values in (("leg", self.legs), ("total", self.legs.cumsum()))
        }

    def other_columns(self, ours: list[str]) -> dict[str, list[str]]:
        """The user's data in visiting order, under headers that differ from ours."""
        columns: dict[str, list[str]] = {}
        taken = {title.casefold() for title in ours}
        for title, cells in self.problem.columns.items():
            if title.casefold() in taken:
                title = unused_name(title, [*ours, *self.problem.columns, *columns])
            columns[title] = [cells[city] for city in self.cities]
        return columns
