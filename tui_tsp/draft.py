"""A problem with the edits that were made to it."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cities import InputError, Problem
from cities.arrays import Floats, Points
from cities.distance import Rule
from tui_tsp.source import Source

CSV_RULES = (Rule.EUCLIDEAN, Rule.GREAT_CIRCLE_KM, Rule.GREAT_CIRCLE_MI)
UNDO_CITIES = 5_000_000  # kept over all the versions that can be gone back to


class Draft:
    """Positions are latitude and longitude on the globe, and otherwise x and y."""

    def __init__(self, source: Source, problem: Problem) -> None:
        self.source = source
        self.problem = self.original = self._saved = problem
        self._earlier: deque[Problem] = deque(maxlen=max(UNDO_CITIES // len(problem), 5))

    @property
    def unsaved(self) -> bool:
        return self.problem is not self._saved

    @property
    def positions(self) -> Points:
        positions = self.problem.xy if self.problem.lat_lon is None else self.problem.lat_lon
        assert positions is not None
        return positions

    @property
    def fits_csv(self) -> bool:
        """A table has no place for TSPLIB's rounding, nor for fixed edges."""
        return self.problem.rule in CSV_RULES and not len(self.problem.fixed_edges)

    def saved_as(self, path: str) -> None:
        """From here on, the problem is the one that the file gives."""
        route = self.problem.route
        start, end = self._as_typed(route.start), self._as_typed(route.end)
        self.source = Source(path, self.source.unit, start, end, open=not route.closed)
        kept = replace(self.problem, source=path)
        self.problem = self._saved = kept if self.fits_csv else self.source.load()

    def _as_typed(self, city: int | None) -> str | None:
        if city is None:
            return None
        name = self.problem.name(city)
        return name if self.problem.names.count(name) == 1 else str(city + 1)

    def add(self, position: Floats, name: str | None = None) -> None:
        problem = self.problem
        names, importance = problem.names, problem.importance
        if names or name:
            names = [*map(problem.name, range(len(problem))), name or f"Stop {len(problem) + 1}"]
        self._change(
            np.vstack([self.positions, position]),
            names=names,
            importance=None if importance is None else np.append(importance, importance.max() + 1),
            columns={title: [*cells, ""] for title, cells in problem.columns.items()},
        )

    def move(self, city: int, position: Floats) -> None:
        positions = self.positions.copy()
        positions[city] = position
        self._change(positions)

    def remove(self, city: int) -> None:
        problem = self.problem
        if len(problem) == 1:
            raise InputError("A problem needs at least one city.")

        def without(cells: Sequence[str]) -> list[str]:
            return [*cells[:city], *cells[city + 1 :]]

        def renumbered(end: int | None) -> int | None:
            return None if end is None or end == city else end - (end > city)

        fixed, route = problem.fixed_edges[(problem.fixed_edges != city).all(axis=1)], problem.route
        self._change(
            np.delete(self.positions, city, axis=0),
            names=without(problem.names),
            importance=None if problem.importance is None else np.delete(problem.importance, city),
            columns={title: without(cells) for title, cells in problem.columns.items()},
            fixed_edges=fixed - (fixed > city),
            route=replace(route, start=renumbered(route.start), end=renumbered(route.end)),
        )

    def undo(self) -> None:
        if not self._earlier:
            raise InputError("There is nothing to undo.")
        self.problem = self._earlier.pop()

    def _change(self, positions: Points, **fields: object) -> None:
        self._earlier.append(self.problem)
        fields["xy" if self.problem.lat_lon is None else "lat_lon"] = positions
        self.problem = replace(self.problem, **fields)  # type: ignore[arg-type]
