"""What every registered method promises."""

import numpy as np
import pytest

import solvers
from cities import InputError, Problem, Route
from cities.distance import Rule
from solvers.method import Shape
from solvers.registry import METHOD_NAMES
from solvers.run import Run
from tests.problems import brute_force, flat, from_matrix, scattered

pytestmark = pytest.mark.parametrize("method", METHOD_NAMES)

RANDOM = np.random.default_rng(5).random((9, 9))
AWKWARD = {
    "one city": flat([[1, 1]]),
    "two": scattered(2),
    "three": scattered(3),
    "four": scattered(4),
    "five": scattered(5),
    "one spot": flat([[2, 2]] * 6),
    "duplicates": flat([[0, 0], [0, 0], [1, 0], [1, 1], [1, 1], [0, 1], [0, 0]]),
    "a line": flat([[x, 3] for x in (4, 1, 7, 2, 9, 3, 8)]),
    "a far outlier": flat([*RANDOM[:, :2], [1e7, 1e7]]),
    "tiny numbers": flat(RANDOM[:, :2] * 1e-9),
    "grid ties": Problem("test", Rule.EUC_2D, xy=np.indices((4, 4)).reshape(2, -1).T * 1.0),
    "the globe": Problem("test", Rule.GREAT_CIRCLE_KM, lat_lon=(RANDOM[:, :2] - 0.5) * [170, 360]),
    "a matrix": from_matrix((RANDOM + RANDOM.T) * 1e10),
}
SHAPED = {
    Shape.OPEN: scattered(7, route=Route(closed=False, start=3)),
    Shape.FIXED_EDGES: scattered(7, fixed_edges=np.array([[0, 4]], np.int32)),
    Shape.ASYMMETRIC: from_matrix(RANDOM[:7, :7]),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_problems_get_a_true_tour(method, case):
    problem = AWKWARD[case]
    result = solvers.solve(problem, method)
    assert sorted(result.tour) == list(range(len(problem)))
    assert result.length == pytest.approx(problem.length(result.tour))


def test_watching_does_not_change_the_result(method):
    problem = scattered(20, seed=3)
    run, rng = Run(solvers.Job(problem, method, seed=7)), np.random.default_rng(0)
    snapshots = [run.snapshot()]
    while not run.done:
        goal = run.solver.step + int(rng.integers(1, 4))
        run.advance(step=goal)
        assert run.done or run.solver.step == goal
        snapshots.append(run.snapshot(close_up=True))
        run.advance(progress=run.progress + 0.03)
        snapshots.append(run.snapshot())
        assert sorted(run.solver.tour()) == list(range(20))
        assert snapshots[-1].length == pytest.approx(problem.length(run.solver.tour()))
    unwatched = solvers.solve(problem, method, seed=7)
    assert (run.result().tour, run.result().phases) == (unwatched.tour, unwatched.phases)
    assert run.solver.trace.table() == list(unwatched.trace)
    progress = [snapshot.progress for snapshot in snapshots]
    assert progress == sorted(progress)
    for caption in {snapshot.scene.caption for snapshot in snapshots}:
        assert len(caption) <= 72 and caption.endswith(".")


def test_every_chart_gets_its_data(method):
    run = Run(solvers.Job(scattered(20), method))
    run.advance()
    last = run.snapshot()
    charts = solvers.describe(method).charts
    assert len(charts) == 4
    for chart in charts:
        for name in chart.series:
            values = last.scene.bars[name] if chart.kind == "bars" else last.series[name]
            assert len(values) and np.isfinite(values).all()


def test_a_target_ends_the_run_early(method):
    problem = scattered(30)
    whole, early = Run(solvers.Job(problem, method)), Run(solvers.Job(problem, method, target=1e3))
    whole.advance()
    early.advance()
    assert early.solver.step < whole.solver.step


def test_a_round_trip_begins_at_the_chosen_start(method):
    assert solvers.solve(scattered(8, route=Route(start=5)), method).tour[0] == 5


@pytest.mark.parametrize("shape", Shape)
def test_other_shapes_are_solved_or_refused_by_name(method, shape):
    problem = SHAPED[shape]
    if shape in solvers.describe(method).shapes:
        assert solvers.solve(problem, method).length == pytest.approx(brute_force(problem))
    else:
        with pytest.raises(InputError, match=f"{method} .*{shape.value}; use lk"):
            solvers.solve(problem, method)


def test_too_many_cities_are_refused(method):
    most = solvers.describe(method).most_cities
    with pytest.raises(InputError, match=f"at most {most:,} cities"):
        solvers.Job(flat(np.zeros((most + 1, 2))), method)
