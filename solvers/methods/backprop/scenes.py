"""The network's opinion of the edges, and the tour that grows from it, for the map."""

import numpy as np

from cities import Problem
from cities.arrays import Edges, Floats
from solvers.kernels.greedy import Matching
from solvers.snapshot import Scene

BINS = 5  # one for each of the chart's categories
UNTAKEN = 0.35  # the brightest that an edge may be while the tour is being built without it


def histogram(chances: Floats) -> dict[str, Floats]:
    return {"scores": np.histogram(chances, BINS, (0, 1))[0].astype(np.float64)}


def opinion(caption: str, edges: Edges, chances: Floats) -> Scene:
    return Scene(caption, edges=edges, edge_weights=chances, bars=histogram(chances))


def assembly(
    problem: Problem, matching: Matching, hub: int, edges: Edges, chances: Floats, close_up: bool
) -> Scene:
    """The edges taken, over those that still might be."""
    taken = matching.edges
    open_to = np.isin(edges, matching.ends()).all(axis=1)
    caption = f"Taking edges from the outskirts to the hub: {len(taken):,} of {len(problem):,}."
    latest = None
    if close_up and len(taken):
        latest = problem.plane[taken[-1:]]
        caption = _verdict(chances[(np.sort(edges) == np.sort(taken[-1])).all(axis=1)])
    return Scene(
        caption,
        edges=np.vstack([edges[open_to], taken]),
        edge_weights=np.concatenate([UNTAKEN * chances[open_to], np.ones(len(taken))]),
        marked_segments=latest,
        marked_cities=np.array([hub], np.int32),
        bars=histogram(chances),
    )


def _verdict(chance: Floats) -> str:
    if not len(chance):
        return "Took an edge for its saving alone: it has no score."
    return f"Took an edge that the network gave a chance of {chance[0]:.0%}."
