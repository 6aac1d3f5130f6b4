"""Coasts and borders from TopoJSON, with each vertex marked by how much it matters."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cities.arrays import Floats, Points
from cities.atlas import DETAIL_STEPS, OUTLINE_STEPS, SEA, pack

FINEST_DETAIL = 0.008  # degrees, a little under a kilometre: finer doubles the file
ALWAYS = 360.0  # the detail of a vertex where arcs meet

Shape = dict[str, Any]  # a TopoJSON geometry


class Arc(NamedTuple):
    lat_lon: Points
    sides: tuple[int, int]

    @property
    def closed(self) -> bool:
        return bool((self.lat_lon[0] == self.lat_lon[-1]).all())


def read_arcs(path: Path, layer: str, number: Callable[[Shape], int | None]) -> list[Arc]:
    """The arcs of one layer. `number` says whose a shape is, or None to leave it out."""
    topology = json.loads(path.read_bytes())
    owners = defaultdict(list)
    for shape in topology["objects"][layer]["geometries"]:
        if (owner := number(shape)) is not None:
            for index in arc_indices(shape["arcs"]):
                owners[index].append(owner)
    transform = topology["transform"]
    arcs = []
    for index, users in sorted(owners.items()):
        # An arc used twice by one owner lies inside it.
        sides = [owner for owner in sorted(set(users)) if users.count(owner) % 2]
        steps = np.cumsum(topology["arcs"][index], axis=0)
        lat_lon = (steps * transform["scale"] + transform["translate"])[:, ::-1]
        lat_lon = np.round(lat_lon * OUTLINE_STEPS) / OUTLINE_STEPS
        lat_lon[lat_lon[:, 1] == 180, 1] = -180
        arcs += [
            Arc(lat_lon, (side, other))
            for side, other in zip(sides[::2], [*sides[1::2], SEA], strict=False)
        ]
    return arcs


def arc_indices(nested: list[Any]) -> Iterator[int]:
    for item in nested:
        if isinstance(item, list):
            yield from arc_indices(item)
        else:
            yield item if item >= 0 else ~item


def vertex_detail(arc: Arc) -> Floats:
    """The tolerance at which Douglas and Peucker's simplification would drop each vertex."""
    lat, lon = arc.lat_lon.T
    line = np.unwrap(lon, period=360) * np.cos(np.radians(lat.mean())) + 1j * lat
    detail = np.zeros(len(line))
    stretches = [(0, len(line) - 1, ALWAYS)]
    while stretches:
        first, last, limit = stretches.pop()
        if last - first < 2:
            continue
        offsets, chord = line[first + 1 : last] - line[first], line[last] - line[first]
        along = np.clip((offsets / chord).real, 0, 1) if chord else 0
        errors = np.abs(offsets - along * chord)
        farthest, error = first + 1 + int(errors.argmax()), min(errors.max(), limit)
        if error >= FINEST_DETAIL:
            detail[farthest] = error
            stretches += [(first, farthest, error), (farthest, last, error)]
    detail[[0, -1]] = ALWAYS
    if arc.closed:
        # An island comes and goes as a triangle, never as a line.
        np.minimum(detail, np.sort(detail)[-min(4, len(detail))], out=detail)
    return detail


def packed_outlines(name: str, arcs: list[Arc]) -> dict[str, bytes]:
    """The two members that `atlas.outlines` reads."""
    rows, vertices, details = [], [], []
    for arc in arcs:
        detail = vertex_detail(arc)
        if (kept := detail > 0).any():
            rows.append((kept.sum(), *arc.sides))
            vertices.append(arc.lat_lon[kept])
            details.append(detail[kept])
    grid = np.round(np.concatenate(vertices) * OUTLINE_STEPS).astype(np.int32)
    steps = np.diff(grid, axis=0, prepend=0).T
    levels = np.round(np.log2(np.concatenate(details) * OUTLINE_STEPS) * DETAIL_STEPS)
    return {
        f"{name}.arcs": pack(list(np.transpose(rows))),
        f"{name}.vertices": pack([*(2 * np.abs(steps) - (steps < 0)), levels]),
    }
