"""The library function, on textbook problems whose optima are known."""

import math

import pytest

from cities import InputError
from solvers.evolution import Constraint, optimise
from solvers.evolution.goal import Goal

SQUARE = [(-2, 2)] * 2
BRIEF = {"generations": 200}


def rosenbrock(x):
    return 100 * (x[1] - x[0] ** 2) ** 2 + (1 - x[0]) ** 2


def rastrigin(x):
    return sum(each**2 + 10 - 10 * math.cos(2 * math.pi * each) for each in x)


def wyndor_glass(scale=1, **options):
    """A linear programme whose best is 36, at (2, 6)."""
    plant = Constraint(lambda x: 3 * x[0] + 2 * x[1], "<=", 18)
    return optimise(
        lambda x: scale * (3 * x[0] + 5 * x[1]), [(0, 4), (0, 6)], [plant], maximise=True, **options
    )


@pytest.mark.parametrize("crossover", ["one-point", "two-point", "uniform", "random"])
def test_rastrigin_is_solved_past_its_many_local_minima(crossover):
    parameters = {"crossover": crossover, "generations": 300}
    found = optimise(rastrigin, [(-5.12, 5.12)] * 4, parameters=parameters)
    assert found.x == pytest.approx([0] * 4, abs=1e-4)


def test_rosenbrocks_valley_is_followed_to_its_end():
    assert optimise(rosenbrock, SQUARE, parameters=BRIEF).x == pytest.approx((1, 1), abs=1e-4)


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
@pytest.mark.parametrize("penalty", ["fixed", "linear", "exponential"])
def test_each_penalty_finds_a_linear_programmes_corner_in_any_unit(penalty, scale):
    found = wyndor_glass(scale, penalty=penalty)
    assert found.feasible
    assert (*found.x, found.value / scale) == pytest.approx((2, 6, 36), abs=1e-4)


def test_hock_and_schittkowskis_problem_71_with_an_equality_and_an_inequality():
    constraints = [
        Constraint(math.prod, ">=", 25),
        Constraint(lambda x: sum(each**2 for each in x), "=", 40),
    ]
    found = optimise(lambda x: x[0] * x[3] * sum(x[:3]) + x[2], [(1, 5)] * 4, constraints)
    assert found.feasible
    assert found.value == pytest.approx(17.0140173, abs=1e-4)


@pytest.mark.parametrize(
    ("penalty", "charge"), [("fixed", 1), ("linear", 2), ("exponential", math.e**2 - 1)]
)
def test_a_penalty_charges_for_the_excess_over_the_tolerance(penalty, charge):
    goal = Goal(sum, [Constraint(sum, "<=", 1)], False, penalty, weight=10, tolerance=0.5)
    assert goal.cost((1.5,)) == 1.5
    assert goal.cost((3.5,)) == pytest.approx(3.5 + 10 * charge)
    assert math.isfinite(goal.cost((1e6,)))


def test_the_tolerance_moves_the_boundary():
    found = wyndor_glass(constraint_tolerance=0.3)
    assert found.feasible
    assert (found.value, found.violation) == pytest.approx((36.3, 0.3))


def test_too_mild_a_penalty_still_gives_a_feasible_answer():
    found = wyndor_glass(penalty_weight=1e-3)
    assert found.feasible
    assert found.value <= 36.001


def test_an_impossible_constraint_is_reported_with_the_nearest_miss():
    found = optimise(sum, [(0, 1)], [Constraint(sum, ">=", 3)], parameters=BRIEF)
    assert (found.feasible, found.x, found.violation) == (False, (1,), 2)


def test_every_point_tried_is_within_bounds_rounded_and_counted():
    tried = []

    def objective(x):
        tried.append(x)
        return x[0] + (x[1] - math.pi) ** 2

    constraints = [Constraint(sum, "<=", 9)]
    found = optimise(objective, [(0.07, 1), (-0.004, 4.996)], constraints, precision=2)
    assert (found.x, found.evaluations) == ((0.07, 3.14), len(tried))
    assert all(0.07 <= a <= 1 and 0 <= b <= 4.99 for a, b in tried)
    assert all(each == round(each, 2) for x in tried for each in x)


def test_no_decimal_places_make_an_integer_programme():
    limits = [Constraint(sum, "<=", 6), Constraint(lambda x: 9 * x[0] + 5 * x[1], "<=", 45)]
    found = optimise(
        lambda x: 8 * x[0] + 5 * x[1], [(0, 6)] * 2, limits, maximise=True, precision=0
    )
    assert (found.x, found.value) == ((5, 0), 40)  # rounding the real optimum gives 34 at best


def test_points_where_the_objective_is_undefined_are_avoided():
    found = optimise(lambda x: x[0] if x[0] >= 1 else math.nan, [(-3, 3)], parameters=BRIEF)
    assert found.value == pytest.approx(1)


def test_the_seed_decides_the_answer():
    parameters = {"generations": 5, "preliminary_runs": 2, "preliminary_generations": 3}
    first, again, other = (
        optimise(rosenbrock, SQUARE, seed=seed, parameters=parameters) for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"objective": 3}, "must be a function"),
        ({"objective": str}, "must return a real number, not str"),
        ({"objective": lambda _: math.nan}, "NaN or infinite at all"),
        ({"bounds": []}, "pair of numbers"),
        ({"bounds": (0, 1)}, "pair of numbers"),
        ({"bounds": [(0, 1), (2, 1)]}, r"x\[1\] must be finite and in order"),
        ({"bounds": [(0, math.inf)]}, "must be finite"),
        ({"bounds": [(0.2, 0.8)], "precision": 0}, "no value of 0 decimals"),
        ({"precision": 0.01}, "0 to 15 decimal places"),
        ({"constraints": [sum]}, "list of Constraint"),
        ({"penalty": "square"}, "not 'square'"),
        ({"penalty_weight": 0}, "above 0"),
        ({"constraint_tolerance": -1}, "0 or more"),
        ({"seed": -1}, "seed"),
        ({"parameters": {"population": 1}}, "population must be"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(InputError, match=message):
        optimise(**{"objective": sum, "bounds": SQUARE, "parameters": BRIEF} | mistake)


@pytest.mark.parametrize("parts", [(3, "<=", 0), (sum, "<", 0), (sum, "=", math.nan)])
def test_a_malformed_constraint_is_refused(parts):
    with pytest.raises(InputError, match="a constraint"):
        Constraint(*parts)
