"""Compact SVG path data, in whole units and relative steps."""

from collections import defaultdict

import numpy as np

from cities.arrays import Ints


def polyline(points: Ints) -> str:
    steps = np.diff(points, axis=0)
    steps = steps[steps.any(axis=1)]
    moves = " ".join(map(str, steps.ravel().tolist())).replace(" -", "-")
    return f"M{points[0, 0]} {points[0, 1]}" + (f"l{moves}" if moves else "")


def chained(segments: Ints) -> str:
    """Segments in any order and direction, joined up. Those that make rings come out as rings."""
    segments = segments[(segments[:, 0] != segments[:, 1]).any(axis=1)]
    breaks = np.flatnonzero((segments[1:, 0] != segments[:-1, 1]).any(axis=1)) + 1
    runs = [
        np.concatenate([run[:1, 0], run[:, 1]]) for run in np.split(segments, breaks) if len(run)
    ]
    leaving: dict[bytes, list[tuple[int, Ints]]] = defaultdict(list)
    for number, run in enumerate(runs):
        for way in (run, run[::-1]):
            leaving[way[0].tobytes()].append((number, way))

    used, paths = set(), []
    for first, run in enumerate(runs):
        chain, exits = [], [(first, run)]
        while exits:
            number, way = exits.pop()
            if number not in used:
                used.add(number)
                chain.append(way)
                exits = leaving[way[-1].tobytes()]
        if chain:
            paths.append(polyline(np.concatenate(chain)))
    return "".join(paths)
