"""GeoJSON (RFC 7946). Longitude comes first."""

import json
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any

from cities.checks import EntryError, locating
from cities.errors import InputError
from cities.formats.features import Feature, gathered
from cities.formats.headers import columns_for
from cities.formats.records import as_text, flattened
from cities.formats.stops import Stops
from cities.problem import Problem
from cities.text import quoted

SHAPES = ("LineString", "MultiLineString", "Polygon", "MultiPolygon")
POINTS = ("Point", "MultiPoint", "GeometryCollection")
DEGREES = re.compile("CRS:?84|4326|4269|4258|4283|4979")  # WGS 84, or within a few metres of it
ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)


def is_geojson(document: Any) -> bool:
    first = document[0] if isinstance(document, list) and document else document
    return isinstance(first, dict) and first.get("type") in (
        "FeatureCollection",
        "Feature",
        *POINTS,
        *SHAPES,
    )


def read(document: Any, text: str) -> Problem:
    if isinstance(document, dict):
        crs = as_text(document.get("crs"))
        if crs and not DEGREES.search(crs):
            raise InputError("the coordinates are projected; save the file as WGS 84 (EPSG:4326)")
        document = (
            document.get("features") if document["type"] == "FeatureCollection" else [document]
        )
    if not isinstance(document, list):
        raise InputError('a FeatureCollection needs a list of "features"')

    def place_of(index: int) -> str:
        starts = [match.start() for match in re.finditer(r'"type"\s*:\s*"Feature"', text)]
        line = text.count("\n", 0, starts[index]) + 1 if len(starts) == len(document) else None
        return f"line {line}, " * bool(line) + f"feature {index + 1}"

    with locating(place_of):
        return gathered(features(document), place_of, "there are no points; lines are not stops")


def features(entries: list[Any]) -> Iterator[Feature]:
    for index, entry in enumerate(entries):
        is_feature = isinstance(entry, dict) and "geometry" in entry
        properties = entry.get("properties") if is_feature else None
        data = flattened(properties) if isinstance(properties, dict) else {}
        name = data.pop(name_key(tuple(data)), "")
        for position in positions(entry["geometry"] if is_feature else entry, index):
            if not isinstance(position, list) or len(position) < 2:
                raise EntryError("a point needs a longitude and a latitude", index)
            yield Feature(index, name, as_text(position[1]), as_text(position[0]), data)


@lru_cache(maxsize=100)
def name_key(keys: tuple[str, ...]) -> str:
    return next((keys[at] for at in columns_for("name", list(keys))), "name")


def positions(geometry: Any, index: int) -> Iterator[Any]:
    waiting = [geometry]
    while waiting:
        match waiting.pop():
            case {"type": "Point", "coordinates": position}:
                yield position
            case {"type": "MultiPoint", "coordinates": list(several)}:
                yield from several
            case {"type": "GeometryCollection", "geometries": list(parts)}:
                waiting.extend(reversed(parts))
            case {"type": str(kind)} if kind in SHAPES:
                pass
            case {"type": str(kind)} if kind not in (*POINTS, "Feature"):
                raise EntryError(f"{quoted(kind)} is not a kind of geometry", index)
            case _:
                raise EntryError("the coordinates are missing", index)


def write(stops: Stops) -> str:
    """A point for each stop, then the route as a line."""
    problem = stops.problem
    assert problem.lat_lon is not None
    track = problem.lat_lon[stops.cities, ::-1].tolist()
    figures = {title: list(map(float, cells)) for title, cells in stops.figures().items()}
    ours: dict[str, Any] = {"order": range(1, len(track) + 1), "name": stops.names, **figures}
    columns = ours | stops.other_columns(list(ours))
    entries = [
        feature(dict(zip(columns, row, strict=True)), "Point", position)
        for position, *row in zip(track[: len(problem)], *columns.values(), strict=False)
    ]
    if len(track) > 1:
        lines = cut_at_date_line(track)
        about = {"name": "Route", "length": problem.length(stops.tour), "unit": problem.unit}
        shape = ("LineString", lines[0]) if len(lines) == 1 else ("MultiLineString", lines)
        entries.append(feature(about, *shape))
    return '{"type": "FeatureCollection", "features": [\n' + ",\n".join(entries) + "\n]}\n"


def feature(properties: dict[str, Any], kind: str, coordinates: object) -> str:
    geometry = {"type": kind, "coordinates": coordinates}
    return ENCODER.encode({"type": "Feature", "properties": properties, "geometry": geometry})


def cut_at_date_line(track: list[list[float]]) -> list[list[list[float]]]:
    """Or else a map would draw a leg across the Pacific the long way round."""
    lines = [[track[0]]]
    for (lon, lat), (next_lon, next_lat) in pairwise(track):
        if abs(next_lon - lon) > 180:
            edge = math.copysign(180, lon)
            share = (edge - lon) / (next_lon + 2 * edge - lon or 1)
            crossing = lat + share * (next_lat - lat)
            lines[-1].append([edge, crossing])
            lines.append([[-edge, crossing]])
        lines[-1].append([next_lon, next_lat])
    return lines
