"""The edges that a population's tours have, for the map."""

import math

import numpy as np

from cities.arrays import Edges, Floats, Tour
from solvers.evolution.loop import Genes

FAINTEST, BRIGHTEST = 0.1, 0.6  # the population's edges stay well below the best tour
EDGES_SHOWN_A_CITY = 4  # the commonest; all of a random population's would be a blank wall
MEMBERS_POLLED = 200  # more would slow each frame and not change the picture


def _edge_keys(tours: Genes) -> Genes:
    """A number for each edge, the same in either direction."""
    following = np.roll(tours, -1, axis=-1)
    keys: Genes = np.minimum(tours, following) * tours.shape[-1] + np.maximum(tours, following)
    return keys


def _edges_from(keys: Genes, size: int) -> Edges:
    return np.column_stack(np.divmod(keys, size))


def edges_only_in(tour: Tour, other: Tour) -> Edges:
    return _edges_from(np.setdiff1d(_edge_keys(tour), _edge_keys(other)), len(tour))


def commonest_edges(tours: Genes) -> tuple[Edges, Floats]:
    """The edges that most members have, the brighter the more of them do."""
    tours = tours[:MEMBERS_POLLED]
    population, size = tours.shape
    keys, counts = np.unique(_edge_keys(tours), return_counts=True)
    # Ties go by a scramble of the key, or the first few cities would get all the edges.
    ranking = counts + keys * math.pi % 1
    shown = np.argsort(ranking)[-EDGES_SHOWN_A_CITY * size :]
    weights = FAINTEST + (BRIGHTEST - FAINTEST) * np.sqrt(counts[shown] / population)
    return _edges_from(keys[shown], size), weights
