"""The genetic algorithm: its operators against plain lists, and what each parameter does."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cities
import solvers
from solvers.evolution.loop import NONE, Evolution
from solvers.methods.genetic.description import CROSSOVERS, Settings
from solvers.methods.genetic.edges import commonest_edges
from solvers.methods.genetic.operators import (
    Scratch,
    changes_nothing,
    cross_stretch,
    inversion,
    mutate,
    shift,
)
from solvers.methods.genetic.tours import Tours, _lengthening, count_foreign_edges
from solvers.run import Run
from tests.problems import brute_force, scattered

SIZE = 9
tours = st.permutations(range(SIZE)).map(lambda order: np.array(order, np.int32))
positions = st.integers(0, SIZE - 1)
inversions = st.builds(inversion, positions, positions, st.integers(0, 1))
shifts = st.builds(
    shift, st.just(SIZE), positions, positions, st.integers(1, 3), st.booleans(), st.booleans()
)


def edges_of(tour):
    return {frozenset(pair) for pair in zip(tour, np.roll(tour, 1), strict=True)}


def finished(problem, target=None, **parameters):
    run = Run(solvers.Job(problem, "genetic", parameters=parameters, target=target))
    run.advance()
    return run.solver


def evolution_of(size, population, **settings):
    rng = np.random.default_rng(0)
    species = Tours(scattered(size), 0.9, rng)
    return Evolution(species, population, replace(Settings(), **settings), rng)


@given(tours, tours, positions, st.integers(2, SIZE - 2))
def test_order_crossover_takes_a_stretch_and_keeps_the_others_in_order(parent, mate, first, count):
    child = np.empty_like(parent)
    cross_stretch(parent, mate, first, count, child, Scratch.for_cities(SIZE))
    stretch = np.roll(mate, -first)[:count].tolist()
    assert child[:count].tolist() == stretch
    assert edges_of(child[count:]) == edges_of([city for city in parent if city not in stretch])


@given(tours, inversions | shifts)
def test_a_mutation_does_what_it_says_and_costs_what_was_foretold(tour, mutation):
    first, stop, gap, turned = mutation
    order, problem = tour.tolist(), scattered(SIZE)
    stretch, rest = order[first:stop][:: -1 if turned else 1], order[:first] + order[stop:]
    place = gap if gap <= first else gap - len(stretch)
    child = tour.copy()
    mutate(child, mutation)
    assert child.tolist() == rest[:place] + stretch + rest[place:]
    if not changes_nothing(SIZE, mutation):
        foretold = _lengthening(Tours(problem, 0, np.random.default_rng(0))._ruler, tour, mutation)
        assert foretold == pytest.approx(problem.length(child) - problem.length(tour))
    else:
        assert edges_of(child) == edges_of(tour)


@pytest.mark.parametrize("size", [4, 33, 300])
@pytest.mark.parametrize("crossover", CROSSOVERS)
def test_members_stay_true_tours_and_never_lengthen(crossover, size):
    evolution = evolution_of(size, 10, crossover=crossover, crossover_probability=0.6)
    (genes, costs), before = evolution.members, np.inf
    for _ in evolution.evolve(30):
        assert (costs <= before).all()
        assert costs[evolution.best] == costs.min()
        before = costs.copy()
    assert (np.sort(genes) == np.arange(size)).all()
    assert costs == pytest.approx([evolution.species.problem.length(tour) for tour in genes])


@pytest.mark.parametrize(("random_parents", "mean_rank"), [(1, 1 / 2), (0, 1 / 3)])
def test_births_follow_the_probabilities(random_parents, mean_rank):
    odds = {"crossover_probability": 0.6, "mutation_probability": 0.2}
    evolution = evolution_of(10, 4000, random_parents=random_parents, **odds)
    generations = evolution.evolve(1)
    next(generations)
    ranks = evolution.members.costs.argsort().argsort() / 4000
    next(generations)
    mates, crossovers, mutations = evolution.births
    assert np.bincount(crossovers - NONE) / 4000 == pytest.approx([0.4, 0.2, 0.2, 0.2], abs=0.03)
    assert np.bincount(mutations - NONE) / 4000 == pytest.approx([0.8, 0.1, 0.1], abs=0.03)
    assert ranks[mates[crossovers != NONE]].mean() == pytest.approx(mean_rank, abs=0.03)


def test_the_winners_of_preliminary_runs_seed_the_main_run():
    evolution = evolution_of(30, 12, preliminary_runs=3, preliminary_generations=40)
    winners = {}
    for _ in evolution.preliminaries():
        winners[evolution.run] = evolution.members.costs.min()
    next(evolution.evolve(1))
    assert sorted(evolution.members.costs)[:3] == pytest.approx(sorted(winners.values()))
    solver = finished(scattered(30), preliminary_runs=3, preliminary_generations=40)
    assert solver.length() < solver.phases["preliminary"]


def test_small_problems_are_solved_exactly():
    assert finished(scattered(8)).length() == pytest.approx(brute_force(scattered(8)))
    assert finished(cities.load("usa13")).length() == 7293


def test_a_hundred_cities_come_within_three_per_cent():
    problem = scattered(100)
    assert finished(problem).length() < 1.03 * solvers.solve(problem, "lk").length


def test_a_run_ends_at_the_most_generations():
    assert finished(scattered(30), generations=17).evolution.generation == 17


def test_a_run_ends_as_soon_as_the_mean_is_within_the_tolerance():
    *_, before, last = finished(scattered(12), tolerance=0.2).trace.table()
    assert last["mean"] / last["best"] <= 1.2 < before["mean"] / before["best"]


def test_a_run_ends_in_the_generation_that_meets_the_target():
    problem = scattered(40)
    target = 1.05 * finished(problem).length()
    solver = finished(problem, target)
    sooner = finished(problem, generations=solver.evolution.generation - 1)
    assert solver.length() <= target < sooner.length()


def test_only_the_operators_in_use_are_credited():
    solver = finished(scattered(20), crossover="uniform", mutation_probability=0, generations=200)
    assert (solver.scene(False).bars["operators"] > 0).tolist() == [0, 0, 1, 0, 0]


@given(st.lists(tours, min_size=1, max_size=4))
def test_the_map_and_the_diversity_count_the_members_edges(members):
    genes, sets = np.array(members), [edges_of(tour) for tour in members]
    foreign = count_foreign_edges(genes, genes[0], np.empty(SIZE, np.int32))
    assert foreign == sum(len(each - sets[0]) for each in sets)
    edges, weights = commonest_edges(genes)
    assert set(map(frozenset, edges)) == set().union(*sets)
    holders = [sum(frozenset(edge) in each for each in sets) for edge in edges[weights.argsort()]]
    assert holders == sorted(holders)
