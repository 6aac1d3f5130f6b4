"""Chained Lin-Kernighan from start to end: a greedy tour, a descent, and then kicks."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from itertools import takewhile

import numpy as np

from cities import InputError
from cities.arrays import Floats, Tour
from cities.route import route_fault
from solvers.job import Job
from solvers.kernels.chance import dice_from
from solvers.kernels.greedy import Matching
from solvers.kernels.moves import ROUNDING
from solvers.kernels.stages import Stages
from solvers.methods.lk.budget import Budget
from solvers.methods.lk.candidates import (
    Candidates,
    choosing,
    edge_lengths,
    proposing,
    widening,
    with_room,
)
from solvers.methods.lk.circuit import cycle_of
from solvers.methods.lk.description import Settings
from solvers.methods.lk.graph import Graph
from solvers.methods.lk.kick import BRIDGE_EDGES
from solvers.methods.lk.prices import pricing
from solvers.methods.lk.scenes import greedy_scene, search_scene
from solvers.methods.lk.search import DESCENDING, Search, search_from, take_steps
from solvers.snapshot import Scene
from solvers.solver import Solver, Steps

GREEDY_ENDS, DESCENT_ENDS = 0.2, 0.5  # as progress
RECORDS = 150  # in a phase, at most
KICKS_A_ROUND = 100  # at most, between changes of temperature
SAMPLED_NODES = 5000  # plenty for a median
REDUCING_SHARE, TWO_WAY_SHARE = 0.25, 0.75  # of a time limit, after which each is given up
WARMING_KICKS = 1  # a city; until then there is more to gain by going straight downhill


class ChainedLinKernighan(Solver[Settings]):
    search: Search | None = None
    _first_length = 0.0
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
        if not self.problem.symmetric:
            stages = self.graph.reducing(free)
            yield from takewhile(lambda _: self._is_within(REDUCING_SHARE), stages)
            stages.close()  # frees its copies of the matrix
        near = yield from choosing(self.graph, free, self.settings.neighbours)
        if self.problem.symmetric:
            yield from pricing(self.graph, near)
        first = given if given is not None else (yield from self._construct(near))
        cycle, wide = self.graph.cycle(first), with_room(near)
        yield 0
        search = search_from(self.graph, wide, cycle, self.settings.depth, dice_from(self.rng))
        self.search = search
        self._first_length = self.length()
        self._chart(search)
        widen = partial(widening, self.graph, near, wide, search.circuit)
        yield 0
        yield from widen()
        yield from self._descend(search)
        self.end_phase()
        if self.graph.size - len(self.graph.locked) >= BRIDGE_EDGES:
            yield from self._kick(search, widen)

    def _construct(self, near: Candidates) -> Stages[Tour]:
        propose = partial(proposing, self.graph, near)
        for taken in self.matching.joining(propose, lambda: self.allowance):
            self.progress = GREEDY_ENDS * len(self.matching.edges) / self.graph.size
            yield taken
        first = self.tour()
        self.phases[self.phase] = self.problem.length(first)
        if self.problem.symmetric:
            return first
        self.phase = "two-way"
        two_way = yield from self._solve_two_way()
        allowed = [tour for tour in (two_way, two_way[::-1]) if not route_fault(self.problem, tour)]
        first = min([first, *allowed], key=self.problem.length)
        self.phases[self.phase] = self.problem.length(first)
        return first

    def _solve_two_way(self) -> Stages[Tour]:
        """A quick tour for the mean of the two directions, which on roads is a far better start.

        With one-way distances the search cannot turn a stretch round, and here it can.
        """
        matrix = self.graph.measure.metric.matrix
        problem = replace(self.problem, matrix=(matrix + matrix.T) / 2)
        job = Job(problem, seed=self.job.seed, parameters={"kicks": len(problem)})
        twin = ChainedLinKernighan(job, self.stopwatch)
        while not twin.done and self._is_within(TWO_WAY_SHARE):
            twin.advance(KICKS_A_ROUND)
            yield 0
        return twin.tour()

    def _is_within(self, share: float) -> bool:
        return self.stopwatch.seconds < share * (self.job.time_limit or math.inf)

    def _descend(self, search: Search) -> Steps:
        self.phase = "descent"
        start, tally = self.progress, search.tally
        while tally.state == DESCENDING:
            for batch in self.batches(self.graph.size // RECORDS + 1):
                taken = self._take(search, len(batch), temperature=0.0)
                seen = tally.attempts / (tally.attempts + search.awake.span.count)
                self.progress = max(self.progress, start + (DESCENT_ENDS - start) * seen)
                yield taken
                if tally.state != DESCENDING:
                    break
            self._chart(search)

    def _kick(self, search: Search, widen: Callable[[], Stages[None]]) -> Steps:
        """Kick and repair. The temperature rises at first, and falls to 0 as the budget ends."""
        self.phase = "kicks"
        size, budget = len(self.problem), Budget(self.job, self.settings, self.stopwatch, search)
        hottest = self.settings.temperature * _typical(edge_lengths(self.graph, search.circuit))
        kicks, next_widening, spent = 0, 0, 0.0
        while spent < 1.0 and kicks < budget.kicks:
            if kicks >= next_widening:  # the long edges change, but less and less
                yield from widen()
                next_widening = 2 * kicks + size // 4
            count = min(budget.kicks // RECORDS + 1, KICKS_A_ROUND, budget.kicks - kicks)
            temperature = hottest * min(kicks / (WARMING_KICKS * size), 1.0) * (1.0 - spent)
            for batch in self.batches(2 * count):
                taken = self._take(search, len(batch), temperature)
                spent = budget.spent(kicks + batch.stop / 2)
                self.progress = DESCENT_ENDS + (1 - DESCENT_ENDS) * math.sqrt(spent)
                yield taken
            kicks += count
            self._chart(search)

    def _take(self, search: Search, steps: int, temperature: float) -> int:
        """Take steps, and end the run at the very one that reaches the target."""
        target = -math.inf if self.job.target is None else self.job.target * (1 + ROUNDING)
        taken = take_steps(search, steps, temperature, target)
        self.done = self.length() <= target
        return taken

    def _chart(self, search: Search) -> None:
        tally, length = search.tally, self.length()
        totals = (int(tally.attempts), int(tally.successes), int(tally.exchanges))
        attempts, successes, exchanges = (
            now - then for now, then in zip(totals, self._charted, strict=True)
        )
        self._charted = totals
        self.record(
            length=length,
            current=length + tally.excess,
            saved=1 - length / self._first_length if self._first_length else 0.0,
            swapped=exchanges / max(attempts, 1),
            kept=successes / max(attempts, 1),
        )

    def length(self) -> float:
        return super().length() if self.search is None else float(self.search.tally.best)

    def tour(self) -> Tour:
        if self.search is not None:
            return self.graph.route(cycle_of(self.search.best.mates))
        if self.job.tour is not None:
            return np.asarray(self.job.tour, np.int32)
        return self.graph.route(self.matching.tour())

    def scene(self, close_up: bool) -> Scene:
        if self.search is not None:
            return search_scene(self.graph, self.search, self.phase, close_up, self.done)
        if self.job.tour is not None:
            return Scene("Finding each city's near neighbours.", tour=self.tour())
        return greedy_scene(self.graph, self.matching, close_up)


def _typical(lengths: Floats) -> float:
    """The median, which the few edges between far clusters cannot inflate."""
    sample = lengths[:: len(lengths) // SAMPLED_NODES + 1]
    sample = np.sort(sample[sample > 0])
    return float(sample[len(sample) // 2]) if len(sample) else 0.0


SOLVER = ChainedLinKernighan
