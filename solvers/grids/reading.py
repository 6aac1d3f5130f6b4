"""What a grid of outputs says: a tour, and a belief in each edge.

Outputs are stored as [position, city], so that a kernel finds each position's cities side by side.
"""

from dataclasses import replace

import numpy as np

from cities import Problem
from cities.arrays import Edges, Floats, Ints, Tour
from solvers.kernels.compiler import kernel
from solvers.snapshot import Scene

ON = 0.5  # an output above this counts as on
MOST_SHOWN = 60  # with more cities, a tour's grid is only specks
EDGES_A_CITY = 3  # any more than the likeliest few only fog the map
VACANT = -1
REPAIR = "repair"  # the last phase of a run that ends without a tour


def is_tour(outputs: Floats) -> bool:
    """Whether exactly one unit is on for each city and each position."""
    on = outputs > ON
    return bool(np.count_nonzero(on) == len(on) and on.any(axis=0).all() and on.any(axis=1).all())


def decided_share(outputs: Floats) -> float:
    """The share of cities that have a unit on."""
    return float((outputs.max(axis=0) > ON).mean())


def read_tour(outputs: Floats) -> Tour:
    """The tour that the grid spells out, repaired if it spells none.

    The surest city goes first, and each takes its strongest position that is still free. Distances
    play no part, so the repair cannot do the network's work for it.
    """
    surest_first = np.argsort(-outputs.max(axis=0), kind="stable").astype(np.int32)
    tour = np.full(len(outputs), VACANT, np.int32)
    _seat(outputs, surest_first, tour)
    return tour


@kernel
def _seat(outputs: Floats, cities: Ints, tour: Tour) -> None:
    for city in cities:
        seat, strongest = 0, -1.0
        for position in range(len(tour)):
            if tour[position] == VACANT and outputs[position, city] > strongest:
                seat, strongest = position, outputs[position, city]
        tour[seat] = city


def grid_of(tour: Tour, problem: Problem) -> Floats | None:
    """The scene's grid for a tour, if it is small enough to make out.

    It runs anticlockwise from the westernmost city, or the picture would jump with every move.
    """
    if len(tour) > MOST_SHOWN:
        return None
    east, north = problem.plane[tour].T
    direction = 1 if east @ (np.roll(north, -1) - np.roll(north, 1)) >= 0 else -1
    stops = east.argmin() + direction * np.arange(len(tour))
    return np.eye(len(tour))[:, tour.take(stops, mode="wrap")]


def with_rows_by_bearing(scene: Scene, problem: Problem) -> Scene:
    """Sort the grid's cities round the map, so that a good tour shows as a diagonal band."""
    if scene.grid is None:
        return scene
    east, north = (problem.plane - problem.plane.mean(axis=0)).T
    return replace(scene, grid=scene.grid[np.argsort(np.arctan2(north, east), kind="stable")])


def believed_edges(outputs: Floats) -> tuple[Edges, Floats]:
    """The likeliest edges, and for each the belief that its cities are in adjacent positions."""
    follows = np.einsum("pi,pj->ij", outputs, np.roll(outputs, -1, axis=0))
    beliefs = np.triu(follows + follows.T, 1).ravel()
    most = EDGES_A_CITY * len(outputs)
    likeliest = np.argpartition(-beliefs, most - 1)[:most]
    likeliest = likeliest[beliefs[likeliest] > 0]
    edges = np.column_stack(np.divmod(likeliest, len(outputs))).astype(np.int32)
    return edges, np.minimum(beliefs[likeliest], 1.0)


def searching_scene(outputs: Floats, caption: str) -> Scene:
    edges, beliefs = believed_edges(outputs)
    return Scene(caption, edges=edges, edge_weights=beliefs, grid=outputs.T)


def final_scene(outputs: Floats) -> Scene:
    """The tour, with a mark on each city that the repair had to place."""
    tour = read_tour(outputs)
    if is_tour(outputs):
        caption = "One unit is on in each row and column: the grid spells out a tour."
        return Scene(caption, tour=tour, grid=outputs.T)
    on = outputs > ON
    sound = on[np.arange(len(tour)), tour] & (on.sum(axis=1) == 1) & (on.sum(axis=0)[tour] == 1)
    caption = "The network ended without a valid tour; the marked cities were repaired."
    return Scene(caption, tour=tour, marked_cities=tour[~sound], grid=outputs.T)
