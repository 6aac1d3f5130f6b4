"""The network that learns edges: what it is told, what it learns, and the tour built from it."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import solvers
from solvers.kernels.greedy import Matching
from solvers.kernels.stages import at_once
from solvers.methods.backprop import savings as savings_module
from solvers.methods.backprop.features import FEATURES, surveying
from solvers.methods.backprop.practice import CITIES, Lesson, make_lesson
from solvers.methods.backprop.savings import Savings
from solvers.network import Network
from solvers.run import Run
from tests.problems import flat, from_matrix, scattered


def edges_of(tour):
    return {frozenset(pair) for pair in zip(tour, np.roll(tour, 1), strict=True)}


def built(problem, edges, bonuses):
    matching = Matching(len(problem))
    taken = sum(Savings(problem, edges).joining(matching, bonuses, lambda: 7))
    assert taken == len(problem) - 1
    return matching.tour()


def textbook_savings(problem, hub, bonuses):
    """Every pair in one sorted list, and a list for each path."""
    table = problem.distance_matrix()
    priorities = table[hub][:, None] + table[hub] - table + bonuses
    paths = {city: [city] for city in range(len(problem))}  # by either end
    for a, b in sorted(combinations(range(len(problem)), 2), key=lambda pair: -priorities[pair]):
        if a in paths and b in paths and paths[a] is not paths[b]:
            left, right = paths.pop(a), paths.pop(b)
            path = left[:: 1 if left[-1] == a else -1] + right[:: 1 if right[0] == b else -1]
            paths[path[0]] = paths[path[-1]] = path
    return path


@pytest.fixture(scope="module")
def watched():
    """A whole run, and a snapshot at each fiftieth of it."""
    run, snapshots = Run(solvers.Job(scattered(300), "backprop")), []
    while not run.done:
        run.advance(progress=run.progress + 0.02)
        snapshots.append(run.snapshot())
    return run, snapshots


@pytest.mark.parametrize("size", [5, 60, 200])
@pytest.mark.parametrize("most_bonus", [0, 0.1])
def test_working_in_bands_builds_the_textbook_savings_tour(size, most_bonus):
    problem = scattered(size, seed=size)
    edges = at_once(surveying(problem)).edges
    bonuses, table = np.random.default_rng(0).random(len(edges)) * most_bonus, np.zeros((size,) * 2)
    table[*edges.T] = bonuses
    expected = textbook_savings(problem, Savings(problem, edges).hub, table + table.T)
    assert edges_of(built(problem, edges, bonuses)) == edges_of(expected)


def test_a_circle_round_the_hub_is_joined_without_pairing_every_city(monkeypatch):
    monkeypatch.setattr(savings_module, "MOST_PAIRED", 50)
    angles = np.random.default_rng(0).permutation(300) * 2 * np.pi / 300
    problem = flat([[0, 0], *np.column_stack([np.cos(angles), np.sin(angles)])])
    tour = built(problem, np.empty((0, 2), np.int32), np.empty(0))
    assert problem.length(tour) == pytest.approx(2 * np.pi + 2, rel=0.01)


@given(st.integers(4, 40), st.integers(0, 99), st.sampled_from([1e-9, 3.0, 1e12]))
def test_features_do_not_depend_on_scale_or_place(size, seed, scale):
    problem = scattered(size, seed)
    here, there = at_once(surveying(problem)), at_once(surveying(flat((problem.xy + 2) * scale)))
    assert here.features.shape == (len(set(map(frozenset, here.edges))), FEATURES)
    np.testing.assert_allclose(here.features, there.features, atol=1e-6)


def test_a_lesson_marks_nearly_all_of_a_tour():
    rng = np.random.default_rng(0)
    for clustered in (False, True):
        assert 0.95 * CITIES <= make_lesson(clustered, rng).answers.sum() <= CITIES


def test_precision_is_the_share_of_the_top_scores_that_are_right():
    network = Network(1, [1])
    network.parameters[:] = 1, 0
    lesson = Lesson(np.array([[5.0], [4], [3], [2], [1]]), np.array([1.0, 0, 1, 0, 1]))
    assert lesson.precision(network) == pytest.approx(2 / 3)


def test_training_carries_over_to_the_problems_held_back(watched):
    series = watched[1][-1].series
    assert series["validation"][-1, 1] < 0.4 * series["validation"][0, 1]
    assert series["precision"][-1, 1] > 0.7 > series["precision"][0, 1]


def test_the_network_picks_out_the_edges_of_a_tour_that_it_never_saw(watched):
    run, snapshots = watched
    scene = [each.scene for each in snapshots if each.phase == "train"][-1]
    favourites = scene.edges[scene.edge_weights.argsort()[-300:]]
    good = edges_of(solvers.solve(run.job.problem, "lk").tour)
    assert len(good & set(map(frozenset, favourites))) > 0.7 * 300


def test_the_network_beats_the_same_rule_without_it(watched):
    result = watched[0].result()
    alone = solvers.solve(result.problem, "backprop", parameters={"network": False})
    assert result.phases["unaided"] == pytest.approx(alone.length)
    assert result.length < 0.99 * alone.length


def test_the_tour_that_is_seen_growing_is_the_result(watched):
    run, snapshots = watched
    scenes = [each.scene for each in snapshots[:-1] if each.phase == "build"]
    drawn = [set(map(frozenset, scene.edges[scene.edge_weights == 1])) for scene in scenes]
    assert len(drawn) > 10
    assert all(a <= b for a, b in pairwise([*drawn, edges_of(run.result().tour)]))


def test_distances_that_fit_no_map_still_give_a_tour():
    table = np.random.default_rng(0).random((120, 120))
    parameters = {"examples": 2, "batches": 1, "hidden": 2}
    result = solvers.solve(from_matrix(table + table.T), "backprop", parameters=parameters)
    assert sorted(result.tour) == list(range(120))
