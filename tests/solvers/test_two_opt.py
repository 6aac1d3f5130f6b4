"""Nearest neighbour and 2-opt, against their definitions on a full matrix."""

import numpy as np
import pytest

import solvers
from solvers.run import Run
from tests.problems import flat, from_matrix, scattered

RANDOM = np.random.default_rng(1).random((120, 120))
PROBLEMS = {
    "scattered": scattered(120),
    "clusters larger than the lists": flat(np.round(RANDOM[:, :2]) * 50 + RANDOM[:, 2:4]),
    "duplicates": flat(np.round(RANDOM[:, :2] * 3)),
    "a matrix": from_matrix(RANDOM + RANDOM.T),
}
pytestmark = pytest.mark.parametrize("case", PROBLEMS)


def test_each_step_of_the_first_tour_goes_to_the_nearest_city_left(case):
    problem = PROBLEMS[case]
    run = Run(solvers.Job(problem, "two-opt"))
    run.advance(step=len(problem) - 1)
    tour = run.solver.tour()
    for place in range(1, len(tour)):
        choices = problem.distances(tour[place - 1], tour[place:])
        assert choices[0] == pytest.approx(choices.min())


@pytest.mark.parametrize("start", ["nearest", "random"])
def test_no_exchange_shortens_the_last_tour(case, start):
    problem = PROBLEMS[case]
    tour = np.array(solvers.solve(problem, "two-opt", parameters={"start": start}).tour)
    after, legs = np.roll(tour, -1), problem.legs(tour)
    added = problem.distances(tour[:, None], tour) + problem.distances(after[:, None], after)
    assert np.triu(legs[:, None] + legs - added, 1).max() < 1e-9


def test_each_exchange_gains_what_it_shows(case):
    problem = PROBLEMS[case]
    run = Run(solvers.Job(problem, "two-opt", parameters={"start": "random"}))
    for step in range(len(problem) - 1, len(problem) + 20):
        run.advance(step=step)
        before = run.solver.length()
        run.advance(step=step + 1)
        cut = run.solver.cut
        shown = problem.distances(*cut.T).sum() - problem.distances(*cut).sum()
        assert before - run.solver.length() == pytest.approx(shown)
        assert shown > 0
