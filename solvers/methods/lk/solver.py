"""Chained Lin-Kernighan from start to end: a greedy tour, a descent, and then kicks."""

import math
from functools import cached_property, partial

import numpy as np

from cities import InputError
from cities.arrays import Tour
from cities.route import route_fault
from solvers.kernels.chance import dice_from
from solvers.kernels.greedy import Matching
from solvers.kernels.moves import ROUNDING
from solvers.methods.lk.candidates import Candidates, choosing, proposing
from solvers.methods.lk.circuit import cycle_of
from solvers.methods.lk.description import Settings
from solvers.methods.lk.graph import Graph
from solvers.methods.lk.scenes import greedy_scene, search_scene
from solvers.methods.lk.search import DESCENDING, Search, search_from, take_steps
from solvers.snapshot import Scene
from solvers.solver import Solver, Steps

GREEDY_ENDS, DESCENT_ENDS = 0.15, 0.35  # as progress
RECORDS = 200  # in a phase, roughly
KICKS_A_ROUND = 100  # at most, between changes of temperature


def usual_kicks(cities: int) -> int:
    """Enough to solve 100 cities nearly every time, then growing slowly enough to wait for."""
    return int(min(500 + 15 * cities, 600 * math.sqrt(cities)))


class ChainedLinKernighan(Solver[Settings]):
    search: Search | None = None
    _charted = (0, 0, 0)  # attempts, successes and exchanges, at the last record

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.problem)

    @cached_property
    def matching(self) -> Matching:
        return self.graph.matching()

    def run(self) -> Steps:
        given = self.job.tour
        if given is not None and (fault := route_fault(self.problem, given)):
            raise InputError(f"cannot polish this tour: {fault}")
        self.phase = "greedy" if given is None else "descent"
        free = self.matching.ends()
        yield 0
        near = yield from choosing(self.graph, free, self.settings.neighbours)
        if given is None:
            yield from self._match(near)
        cycle = self.matching.tour() if given is None else self.graph.cycle(given)
        search = search_from(self.graph, near, cycle, self.settings.depth, dice_from(self.rng))
        self.search, self._first_length = search, float(search.tally.best)
        self._chart(search)
        if given is None:
            self.end_phase()
        yield 0
        yield from self._descend(search)
        self.end_phase()
        yield from self._kick(search)

    def _match(self, near: Candidates) -> Steps:
        propose = partial(proposing, self.graph, near)
        for taken in self.matching.joining(propose, lambda: self.allowance):
            self.progress = GREEDY_ENDS * len(self.matching.edges) / self.graph.size
            yield taken

    def _descend(self, search: Search) -> Steps:
        self.phase = "descent"
        start = self.progress
        while search.tally.state == DESCENDING:
            for batch in self.batches(self.graph.size // RECORDS + 1):
                taken = take_steps(search, len(batch), 0.0, self._target)
                seen = search.tally.attempts / (search.tally.attempts + search.awake.span.count)
                self.progress = max(self.progress, start + (DESCENT_ENDS - start) * seen)
                self.done = self.length() <= self._target
                yield taken
                if search.tally.state != DESCENDING:
                    break
            self._chart(search)

    def _kick(self, search: Search) -> Steps:
        """Kick and repair, keeping slightly longer tours less and less as the budget runs out."""
        self.phase = "kicks"
        limit, budget = self.job.time_limit, self.settings.kicks
        if budget is None:
            budget = usual_kicks(len(self.problem)) if limit is None else 2**62
        mean_edge = abs(search.tally.best) / len(self.problem)
        kicks, spent, started = 0, 0.0, self.stopwatch.seconds
        while kicks < budget:
            count = min(budget // RECORDS + 1, KICKS_A_ROUND, budget - kicks)
            temperature = self.settings.temperature * mean_edge * (1 - spent)
            for batch in self.batches(2 * count):
                taken = take_steps(search, len(batch), temperature, self._target)
                spent = (kicks + batch.stop / 2) / budget
                if limit is not None:
                    spent = max(spent, (self.stopwatch.seconds - started) / (limit - started))
                self.progress = DESCENT_ENDS + (1 - DESCENT_ENDS) * math.sqrt(spent)
                self.done = self.length() <= self._target
                yield taken
            kicks += count
            self._chart(search)

    @cached_property
    def _target(self) -> float:
        return -math.inf if self.job.target is None else self.job.target * (1 + ROUNDING)

    def _chart(self, search: Search) -> None:
        tally, length = search.tally, self.length()
        totals = (int(tally.attempts), int(tally.successes), int(tally.exchanges))
        attempts, successes, exchanges = (
            now - then for now, then in zip(totals, self._charted, strict=True)
        )
        self._charted = totals
        self.record(
            length=length,
            current=tally.length,
            saved=1 - length / self._first_length if self._first_length else 0.0,
            swapped=exchanges / max(attempts, 1),
            kept=successes / max(attempts, 1),
        )

    def length(self) -> float:
        return super().length() if self.search is None else float(self.search.tally.best)

    def tour(self) -> Tour:
        if self.search is not None:
            return self.graph.route(cycle_of(self.search.best_mates))
        if self.job.tour is not None:
            return np.asarray(self.job.tour, np.int32)
        return self.graph.route(self.matching.tour())

    def scene(self, close_up: bool) -> Scene:
        if self.search is not None:
            return search_scene(self.graph, self.search, close_up, self.done)
        if self.job.tour is not None:
            return Scene("Finding each city's near neighbours.", tour=self.tour())
        return greedy_scene(self.graph, self.matching, close_up)


SOLVER = ChainedLinKernighan
