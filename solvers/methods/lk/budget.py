"""How long the kicks go on: for a set number, for a time, or for a usual amount of work."""

import math

from solvers.job import Job
from solvers.methods.lk.description import Settings
from solvers.methods.lk.search import Search
from solvers.stopwatch import Stopwatch

ENDLESS = 2**62
LOOKS_A_KICK = 700  # a little over the usual; among ties and duplicates a kick can take far more


def usual_kicks(cities: int) -> int:
    """Enough to solve 100 cities nearly every time, then growing slowly enough to wait for."""
    return 200 + int(min(0.7 * cities, 400) * math.sqrt(cities))


class Budget:
    """Counted from when it is made. Only a time limit makes it depend on the machine."""

    def __init__(self, job: Job, settings: Settings, stopwatch: Stopwatch, search: Search) -> None:
        self.kicks, self._looks = ENDLESS, ENDLESS
        if settings.kicks is not None:
            self.kicks = settings.kicks
        elif job.time_limit is None:
            self.kicks = usual_kicks(len(job.problem))
            self._looks = LOOKS_A_KICK * self.kicks
        self._stopwatch, self._effort = stopwatch, search.chains.effort
        self._first_second, self._first_look = stopwatch.seconds, int(self._effort.looks)
        self._seconds = (job.time_limit or math.inf) - self._first_second

    def spent(self, kicks: float) -> float:
        """The share that has gone, of whichever runs out first."""
        seconds = self._stopwatch.seconds - self._first_second
        if seconds >= self._seconds:
            return 1.0
        looks = int(self._effort.looks) - self._first_look
        return min(max(kicks / self.kicks, looks / self._looks, seconds / self._seconds), 1.0)
