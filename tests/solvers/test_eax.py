"""Edge assembly crossover, against the same operations done plainly on sets of edges."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import solvers
from solvers.kernels.chance import dice_from
from solvers.kernels.metric import metric_of
from solvers.kernels.neighbours import nearest
from solvers.methods.eax.child import JOIN_NEIGHBOURS
from solvers.methods.eax.mating import Rules, mate, nursery_for
from solvers.methods.eax.population import edge_counts, empty_population, rewire, variety
from solvers.optimum import known_optimum
from solvers.run import Run
from tests.problems import flat, scattered

FIRST_WITH_SECOND = np.array([[0, 1]], np.int32)


def edges_of(cities):
    return [
        tuple(edge) for edge in np.sort(np.column_stack([cities, np.roll(cities, -1)])).tolist()
    ]


class Mating:
    """The first of some random tours, mated once with the second."""

    def __init__(self, problem, seed, rules, members=4):
        rng, count = np.random.default_rng(seed), len(problem)
        self.problem, metric = problem, metric_of(problem)
        self.population, self.room = empty_population(members, count), nursery_for(count)
        self.before = [set(edges_of(rng.permutation(count))) for _ in range(members)]
        for index, tour in enumerate(self.before):
            edges = np.array(sorted(tour), np.uint32)
            rewire(metric, self.population, index, edges[:0], edges)
        near = nearest(problem, JOIN_NEIGHBOURS).take(range(JOIN_NEIGHBOURS), axis=1, mode="clip")
        self.near = near.astype(np.uint32)
        mate(
            metric, self.near, self.population, FIRST_WITH_SECOND, rules, self.room, dice_from(rng)
        )
        self.after = [set(edges_of(order)) for order in self.population.orders]

    def cycles(self):
        cities, starts = self.room.cycles
        spans = zip(starts, np.trim_zeros(starts[1:], "b"), strict=False)
        return [edges_of(cities[first:stop]) for first, stop in spans]

    def length(self, edges):
        return self.problem.distances(*np.array(list(edges)).T).sum()

    def plain_child(self, cycle):
        edges, lengths = self.before[0] ^ set(cycle), self.problem.distance_matrix()
        while len(pieces := subtours(edges)) > 1:
            smallest = min(pieces, key=len)
            if sum(len(piece) == len(smallest) for piece in pieces) > 1 and len(pieces) > 2:
                return None  # either might be joined first
            both_ways = [*edges, *((b, a) for a, b in edges)]
            _, a, b, c, d = min(
                (lengths[a, c] + lengths[b, d] - lengths[a, b] - lengths[c, d], a, b, c, d)
                for (a, b), (c, d) in product(both_ways, repeat=2)
                if a in smallest and c not in smallest and c in self.near[a]
            )
            edges ^= set(edges_of([a, b, d, c]))
        return edges


def subtours(edges):
    pieces = []
    for edge in edges:
        met = [piece for piece in pieces if piece & set(edge)]
        pieces = [piece for piece in pieces if piece not in met] + [set(edge).union(*met)]
    return pieces


def entropy(tours):
    shares = np.array(list(Counter(edge for tour in tours for edge in tour).values())) / len(tours)
    return -(shares * np.log(shares)).sum()


@given(st.integers(4, 70), st.integers(0, 999))
def test_cycles_alternate_and_use_each_differing_edge_once(count, seed):
    mating = Mating(scattered(count, seed), seed, Rules(200, False, True))
    (a, b), cycles = mating.before[:2], mating.cycles()
    assert sorted(edge for cycle in cycles for edge in cycle[::2]) == sorted(a - b)
    assert sorted(edge for cycle in cycles for edge in cycle[1::2]) == sorted(b - a)


@given(st.integers(4, 140), st.integers(0, 999), st.booleans(), st.booleans())
def test_a_child_is_a_tour_and_the_census_follows(count, seed, in_blocks, clustered):
    points = np.random.default_rng(seed).random((count, 2))
    problem = flat(points + 100 * clustered * (np.arange(count)[:, None] % 3))
    mating = Mating(problem, seed, Rules(30, in_blocks, True))
    assert sorted(mating.population.orders[0]) == list(range(count))
    assert mating.after[1:] == mating.before[1:]
    assert mating.population.lengths[0] == pytest.approx(mating.length(mating.after[0]))
    assert mating.length(mating.after[0]) <= mating.length(mating.before[0]) + 1e-9
    edges, counts = edge_counts(mating.population.census)
    expected = Counter(edge for tour in mating.after for edge in tour)
    assert dict(zip(map(tuple, edges.tolist()), counts, strict=True)) == expected
    assert variety(mating.population.census)[0] == pytest.approx(entropy(mating.after) / count)


@pytest.mark.parametrize("keep_entropy", [False, True])
def test_the_child_chosen_is_the_best_of_those_made_plainly(keep_entropy):
    compared = 0
    for seed in range(40):
        mating = Mating(scattered(11, seed), seed, Rules(200, False, keep_entropy), members=9)
        parent, *others = mating.before
        children = [mating.plain_child(cycle) for cycle in mating.cycles()]
        if None not in children:
            gains = np.array([mating.length(parent) - mating.length(each) for each in children])
            losses = [entropy(mating.before) - entropy([each, *others]) for each in children]
            merits = gains / np.maximum(np.array(losses) * keep_entropy, 1e-8)
            assert mating.after[0] == (children[merits.argmax()] if gains.max() > 1e-9 else parent)
            compared += 1
    assert compared > 30


@pytest.mark.parametrize("seed", range(4))
def test_small_problems_are_solved_exactly(seed):
    problem = scattered(15, seed)
    assert solvers.solve(problem, "eax").length == pytest.approx(known_optimum(problem))


def test_blocks_shorten_tours_that_single_cycles_no_longer_do():
    run = Run(solvers.Job(scattered(1500), "eax", parameters={"population": 30}))
    while run.solver.phase != "block":
        assert not run.done
        run.advance(step=run.solver.step + 30)
    switch = run.solver.step - 30
    run.advance()
    means = {row["step"]: row["mean"] for row in run.result().trace}
    ten_generations = 300
    before = means[switch - ten_generations] - means[switch]
    assert means[switch] - min(means.values()) > 10 * before + 1e-6


def test_the_edges_on_show_converge():
    run, shown = Run(solvers.Job(scattered(60), "eax")), []
    for progress in (0.15, 0.5, 0.9):
        run.advance(progress=progress)
        scene = run.snapshot().scene
        assert scene.edge_weights.sum() == pytest.approx(60)
        shown.append(len(scene.edges))
    assert shown == sorted(set(shown), reverse=True)
