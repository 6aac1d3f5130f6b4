"""The series that a solver records for its charts."""

from collections.abc import Mapping

import numpy as np

from cities.arrays import Floats

MOST_ROWS = 4096  # past this, every other row goes, so a long run needs no more memory


class Series:
    """Rows of step, progress and value, evenly thinned but always ending with the latest."""

    def __init__(self) -> None:
        self._rows = np.empty((MOST_ROWS + 1, 3))
        self._kept = 0
        self._offered = 0
        self._stride = 1
        self._count = 0

    def append(self, step: int, progress: float, value: float) -> None:
        if self._kept == MOST_ROWS:
            self._kept //= 2
            self._rows[: self._kept] = self._rows[:MOST_ROWS:2]
            self._stride *= 2
        self._rows[self._kept] = step, progress, value
        self._count = self._kept + 1
        self._kept += self._offered % self._stride == 0
        self._offered += 1

    @property
    def rows(self) -> Floats:
        return self._rows[: self._count]

    def sample(self, most: int) -> Floats:
        """At most this many rows of progress and value, the first and the latest among them."""
        # A stride that only ever doubles keeps the points still from one frame to the next.
        stride = 1 << ((self._count - 1) // (most - 1)).bit_length()
        return np.concatenate([self.rows[:-1:stride, 1:], self.rows[-1:, 1:]])


class Trace:
    def __init__(self) -> None:
        self.series: dict[str, Series] = {}

    def record(self, step: int, progress: float, values: Mapping[str, float]) -> None:
        for name, value in values.items():
            if name not in self.series:
                self.series[name] = Series()
            self.series[name].append(step, progress, value)

    def table(self) -> list[dict[str, float]]:
        """A row for each recorded step, with the series that have a value there."""
        rows: dict[float, dict[str, float]] = {}
        for name, series in self.series.items():
            for step, progress, value in series.rows.tolist():
                rows.setdefault(step, {"step": int(step), "progress": progress})[name] = value
        return [rows[step] for step in sorted(rows)]
