"""A problem's distances, for kernels."""

from typing import NamedTuple

import numpy as np

from cities import Problem
from cities.arrays import Floats, Points
from cities.distance import (
    FORMULAS,
    Rule,
    att,
    ceil_2d,
    central_angle,
    euc_2d,
    euclidean,
    geo,
    great_circle_km,
    great_circle_mi,
)
from solvers.kernels.compiler import inlined

for formula in (central_angle, *FORMULAS.values()):
    inlined(formula)


class Metric(NamedTuple):
    """One type for every rule, so that each kernel is compiled once."""

    rule: int
    points: Points  # rows of x, y, z; empty for a matrix
    matrix: Floats  # empty for coordinates


def metric_of(problem: Problem) -> Metric:
    matrix = np.empty((0, 0)) if problem.matrix is None else problem.matrix
    return Metric(int(problem.rule), plain(problem.points), plain(matrix))


def plain(values: Floats) -> Floats:
    """The one array layout that kernels are compiled for."""
    return np.require(values, np.float64, ["C", "W"])


@inlined
def squared_separation(points: Points, a: int, b: int) -> float:
    x, y, z = points[a, 0] - points[b, 0], points[a, 1] - points[b, 1], points[a, 2] - points[b, 2]
    squared: float = x * x + y * y + z * z
    return squared


@inlined
def apply_rule(rule: int, squared: float) -> float:
    length: float
    if rule == Rule.EUC_2D:
        length = euc_2d(squared)
    elif rule == Rule.EUCLIDEAN:
        length = euclidean(squared)
    elif rule == Rule.CEIL_2D:
        length = ceil_2d(squared)
    elif rule == Rule.GREAT_CIRCLE_KM:
        length = great_circle_km(squared)
    elif rule == Rule.GREAT_CIRCLE_MI:
        length = great_circle_mi(squared)
    elif rule == Rule.ATT:
        length = att(squared)
    else:
        length = geo(squared)
    return float(length)


@inlined
def distance(metric: Metric, a: int, b: int) -> float:
    if metric.rule == Rule.MATRIX:
        return float(metric.matrix[a, b])
    return apply_rule(metric.rule, squared_separation(metric.points, a, b))
