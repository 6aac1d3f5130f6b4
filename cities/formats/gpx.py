"""GPX 1.1, as GPS devices and hiking apps use it."""

from collections.abc import Iterator

from cities.formats.features import Feature, gathered
from cities.formats.markup import elements, texts
from cities.formats.stops import Stops
from cities.problem import Problem
from cities.text import as_xml

OPENING = """\
<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="tsp-tui" xmlns="http://www.topografix.com/GPX/1/1">"""


def read(text: str) -> Problem:
    return gathered(
        waypoints(text), "line {}".format, "there are no waypoints; a track has no stops"
    )


def waypoints(text: str) -> Iterator[Feature]:
    """The points of a route count only if there are no waypoints."""
    for tag in ("wpt", "rtept"):
        found = False
        for line, point in elements(text, [tag]):
            found = True
            data = texts(point, "name", "desc", "cmt", "type", "ele")
            yield Feature(
                line, data.pop("name", ""), point.get("lat", ""), point.get("lon", ""), data
            )
        if found:
            return


def degrees(angle: float) -> str:
    """GPX has no exponents."""
    return text if "e" not in (text := repr(angle)) else f"{angle:.20f}"


def write(stops: Stops) -> str:
    """Each stop as a waypoint, then the route through them."""
    problem = stops.problem
    assert problem.lat_lon is not None
    others = stops.other_columns([])
    points, notes = [], []
    for stop, (lat, lon) in enumerate(problem.lat_lon[stops.cities].tolist()):
        name = as_xml(stops.names[stop])
        points.append(f'lat="{degrees(lat)}" lon="{degrees(lon)}"><name>{name}</name>')
        note = "; ".join(
            cells[stop] if title == "desc" else f"{title}: {cells[stop]}"
            for title, cells in others.items()
            if cells[stop]
        )
        notes.append(note and f"<desc>{as_xml(note)}</desc>")
    lines = [
        OPENING,
        *(f" <wpt {points[stop]}{notes[stop]}</wpt>" for stop in range(len(problem))),
        f" <rte><name>Route, {problem.length(stops.tour):,.1f} {problem.unit or ''}</name>",
        *(f"  <rtept {point}</rtept>" for point in points),
        " </rte>",
        "</gpx>\n",
    ]
    return "\n".join(lines)
