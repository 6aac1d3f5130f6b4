"""What to draw of the greedy start and of the search."""

import numpy as np

from cities.arrays import Edges, Segments
from solvers.kernels.greedy import Matching
from solvers.methods.lk.circuit import Circuit, cycle_of
from solvers.methods.lk.graph import Graph
from solvers.methods.lk.search import CANCELLED, KICKED, REJECTED, Search
from solvers.snapshot import Scene

MOST_EDGES = 50_000  # more than any terminal has dots for


def greedy_scene(graph: Graph, matching: Matching, close_up: bool) -> Scene:
    edges = matching.edges
    return Scene(
        "Greedy start: take the cheapest edge that makes no fork and no loop.",
        edges=_legs(graph, edges[:: len(edges) // MOST_EDGES + 1]),
        marked_segments=_segments(graph, edges[-1:]) if close_up else None,
    )


def search_scene(graph: Graph, search: Search, phase: str, close_up: bool, done: bool) -> Scene:
    """From afar, the best tour and where the search is at work. In close-up, the tour in hand."""
    best = search.best.mates
    if done:
        return Scene("The shortest tour that the search found.", tour=graph.route(cycle_of(best)))
    cut, added = _changes(search.circuit, search.tally.shown)
    return Scene(
        _descent_caption(len(added), close_up)
        if phase == "descent"
        else _kick_caption(search, close_up),
        tour=graph.route(cycle_of(search.circuit.mates if close_up else best)),
        faded_segments=_segments(graph, cut),
        marked_segments=_segments(graph, added),
    )


def _descent_caption(swapped: int, close_up: bool) -> str:
    if close_up and swapped:
        return f"A chain of moves swapped {swapped} edges, and the tour is shorter."
    return "Descent: swap chains of edges for as long as the tour gets shorter."


def _kick_caption(search: Search, close_up: bool) -> str:
    tally = search.tally
    if not close_up:
        return "Kick the tour, repair it, and undo it all if it came out worse."
    if tally.state == KICKED:
        return "A kick: a few edges are cut, and the pieces joined in another order."
    if tally.state == REJECTED:
        return "Repaired, but longer than before the kick, so it will be undone."
    if tally.state == CANCELLED:
        return "The repair led back to the tour as it was before the kick."
    if tally.rise < -tally.noise:
        return "Repaired, and shorter than before the kick: it stays."
    return "Repaired, and little or no longer: it stays, as a way out of a rut."


def _changes(circuit: Circuit, since: int) -> tuple[Edges, Edges]:
    """The edges cut and the edges added since an entry of the journal, as pairs of nodes."""
    entries = slice(since, circuit.used.entries)
    ports, earliest = np.unique(circuit.journal.ports[entries], return_index=True)
    before, after = (
        {
            (port // 2, mate // 2)
            for port, mate in zip(ports.tolist(), mates.tolist(), strict=True)
            if port < mate
        }
        for mates in (circuit.journal.mates[entries][earliest], circuit.mates[ports])
    )
    cut, added = (
        np.array(sorted(edges), np.int32).reshape(-1, 2)
        for edges in (before - after, after - before)
    )
    return cut, added


def _legs(graph: Graph, edges: Edges) -> Edges:
    """Edges between nodes as edges between cities, without those that are no journey."""
    legs = graph.cities(edges)
    return legs.compress((legs[:, 0] != legs[:, 1]) & (legs.max(axis=1) != graph.dummy), axis=0)


def _segments(graph: Graph, edges: Edges) -> Segments:
    return graph.problem.plane[_legs(graph, edges)]
