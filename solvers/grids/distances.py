"""Distances as a grid's weights want them: in a unit that suits its constants."""

import math

import numpy as np

from cities.arrays import Floats

PAPER_SPAN = 0.8407  # the longest among the ten cities for which both papers chose their constants
SELF_DISTANCE = 0.6  # in distances to a city's nearest two; at 0 or at 2, tours come out longer
LEAST_SPACING = 1e-4  # for cities that share their places


def as_published(distances: Floats) -> Floats:
    return PAPER_SPAN * _over_longest(distances)


def with_self_distances(distances: Floats) -> Floats:
    """The longest is 1, and each city is a little way from itself.

    That changes no tour's length. It stops a city from spreading over adjacent positions for free.
    """
    scaled = _over_longest(distances)
    np.fill_diagonal(scaled, SELF_DISTANCE * _to_nearest_two(scaled))
    return scaled


def spacing(distances: Floats) -> float:
    """About the length of one leg of a good tour."""
    return max(float(_to_nearest_two(distances).mean()), LEAST_SPACING)


def critical_feedback(distances: Floats) -> float:
    """The (negative) self-feedback above which a first loop grows out of an even grid."""
    centred = distances - distances.mean(axis=0)
    centred -= centred.mean(axis=1, keepdims=True)
    return 2 * math.cos(2 * math.pi / len(distances)) * float(np.linalg.eigvalsh(centred)[0])


def _over_longest(distances: Floats) -> Floats:
    return distances / (float(np.abs(distances).max()) or 1.0)


def _to_nearest_two(distances: Floats) -> Floats:
    to_others = distances + np.diag(np.full(len(distances), np.inf))
    means: Floats = np.sort(to_others, axis=1)[:, :2].mean(axis=1)
    return means
