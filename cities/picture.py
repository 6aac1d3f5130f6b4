"""A picture of the map and the route, as SVG."""

import unicodedata
from collections.abc import Iterator
from pathlib import PurePath

import numpy as np

from cities.arrays import Edges, Flags, Ints, Points, Segments, Tour
from cities.basemap import Basemap, basemap, corners
from cities.labels import place_labels
from cities.outline import great_circles, projected_lines
from cities.problem import Problem
from cities.projection import EqualEarth
from cities.svg_paths import chained
from cities.text import abridged, as_xml

# Lengths are in units of a tenth of a pixel, so that they can all be whole numbers.
UNITS_PER_PIXEL = 10
WIDEST, TALLEST, NARROWEST, LOWEST = 12000, 9000, 7000, 2000  # of the map within its margin
MARGIN, HEADING = 700, 800
OUT_OF_SIGHT = 10**7  # far-off land is drawn no farther than this, which renderers can bear
CELL = np.array([72, 150])  # a character of a label
MOST_LABELS, MOST_CANDIDATES, MOST_NUMBERED = 90, 500, 100
MOST_MARKED = 3000  # beyond this many cities, the line alone shows where they are

SEA, ABROAD, LAND, BORDER, COAST = "#0d1420", "#151d29", "#1b2a3b", "#3a506a", "#55799f"
ROUTE, START, END = "#ffb02e", "#5fdcc8", "#ff7a85"
CITY, TEXT, DIM = "#ffffff", "#d9e1ea", "#8b9bb0"


class Page:
    """The size of the picture, and where the plane falls on it."""

    def __init__(self, frame: Points) -> None:
        extent = frame[1] - frame[0]
        self.scale = 1 / (float((extent / (WIDEST, TALLEST)).max()) or 1.0)
        inner = np.maximum(extent * self.scale, (NARROWEST, LOWEST))
        pixels = np.round((inner + 2 * MARGIN + (0, HEADING)) / UNITS_PER_PIXEL)
        self.size: Ints = pixels.astype(np.int32) * UNITS_PER_PIXEL
        self._middle = frame[0] + extent / 2

    def place(self, points: Points) -> Ints:
        spots = (points - self._middle) * (self.scale, -self.scale) + self.size / 2
        spots[..., 1] += HEADING / 2
        placed: Ints = np.clip(np.round(spots), -OUT_OF_SIGHT, OUT_OF_SIGHT).astype(np.int32)
        return placed


def svg(problem: Problem, tour: Tour) -> str:
    legs = np.column_stack([tour, np.roll(tour, -1)])[: None if problem.route.closed else -1]
    land, lines = basemap(problem), route_lines(problem, legs)
    shown = [problem.plane, lines.reshape(-1, 2), *([land.frame] if land else [])]
    page = Page(corners(np.concatenate(shown)))
    spots, route = page.place(problem.plane), page.place(lines)
    width, height = page.size.tolist()
    title, summary = heading(problem, tour)
    line = round(np.clip(220 / len(problem) ** 0.5, 4, 22))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
            f' width="{width // UNITS_PER_PIXEL}" height="{height // UNITS_PER_PIXEL}"'
            ' font-family="Inter, Helvetica, Arial, DejaVu Sans, sans-serif"'
            ' stroke-linejoin="round" stroke-linecap="round">',
            f"<title>{title}: {summary}</title>",
            f'<rect width="{width}" height="{height}" fill="{SEA}"/>',
            *(terrain(land, page) if land else ()),
            f'<path id="route" fill="none" stroke="{ROUTE}" stroke-width="{line}"'
            f' d="{chained(route)}"/>',
            *arrow(problem, legs, page),
            *markers(problem, tour, spots),
            *labels(problem, tour, spots, crossed_cells(route, page)),
            f'<rect width="{width}" height="{HEADING}" fill="{SEA}"/>',
            f'<text x="300" y="370" font-size="240" font-weight="600" fill="{CITY}">{title}</text>',
            f'<text x="300" y="630" font-size="150" fill="{DIM}">{summary}</text>',
            "</svg>\n",
        ]
    )


def caption(text: str) -> str:
    return as_xml(abridged(text))


def heading(problem: Problem, tour: Tour) -> tuple[str, str]:
    length = problem.length(tour)
    figure = f"{length:,.0f}" if 1000 <= length < 1e15 else f"{length:.5g}"
    notes = [
        f"{figure} {problem.unit or ''}".strip(),
        f"{len(problem):,} {'city' if len(problem) == 1 else 'cities'}",
        "round trip" if problem.route.closed else "one way",
    ]
    if problem.plane_is_inferred:
        notes.append("positions inferred from the distances")
    elif problem.lat_lon is not None and problem.matrix is None:
        notes.append("straight lines, not roads")
    return caption(PurePath(problem.source).name), " · ".join(notes)


def route_lines(problem: Problem, legs: Edges) -> Segments:
    """On a map of the world, legs bend and may leave by one edge to return by the other."""
    if isinstance(problem.projection, EqualEarth) and problem.lat_lon is not None:
        return projected_lines(great_circles(problem.lat_lon[legs]), problem.projection)
    return problem.plane[legs]


def terrain(land: Basemap, page: Page) -> Iterator[str]:
    borders = page.place(land.borders)
    borders = borders[((borders.max(axis=1) > 0) & (borders.min(axis=1) < page.size)).all(axis=1)]
    coast, abroad = chained(page.place(land.land)), chained(page.place(land.surroundings))
    yield f'<path fill="{ABROAD}" fill-rule="evenodd" d="{abroad}"/>'
    yield f'<path fill="{LAND}" fill-rule="evenodd" stroke="{COAST}" stroke-width="8" d="{coast}"/>'
    yield f'<path fill="none" stroke="{BORDER}" stroke-width="6" d="{chained(borders)}"/>'


def markers(problem: Problem, tour: Tour, spots: Ints) -> Iterator[str]:
    """A dot for each city, and rings at the ends."""
    if len(problem) <= MOST_MARKED:
        radius = round(np.clip(400 / len(problem) ** 0.5, 10, 42))
        yield f'<g id="cities" fill="{CITY}">'
        for stop, city in enumerate(tour.tolist(), 1):
            (x, y), name = spots[city], caption(problem.name(city))
            yield f'<circle cx="{x}" cy="{y}" r="{radius}"><title>{stop}. {name}</title></circle>'
        yield "</g>"
    ends = {START: tour[0]} if problem.route.closed else {START: tour[0], END: tour[-1]}
    for colour, (x, y) in zip(ends, spots[list(ends.values())].tolist(), strict=True):
        yield f'<circle cx="{x}" cy="{y}" r="66" fill="none" stroke="{colour}" stroke-width="20"/>'


def arrow(problem: Problem, legs: Edges, page: Page) -> Iterator[str]:
    """Shows the way to go, on the first leg that has room for it."""
    ends = problem.plane[legs[:MOST_NUMBERED]]
    roomy = np.hypot(*(ends[:, 1] - ends[:, 0]).T) * page.scale > 5 * CELL[0]
    for leg in np.flatnonzero(roomy)[:1]:
        lines = route_lines(problem, legs[[leg]])
        start, end = lines[len(lines) // 2]
        (x, y), angle = page.place((start + end) / 2), np.angle((end - start) @ (1, -1j), deg=True)
        turn = f"translate({x} {y}) rotate({angle:.0f})"
        yield f'<path fill="{ROUTE}" transform="{turn}" d="M80 0l-140 60 30-60-30-60z"/>'


def crossed_cells(route: Ints, page: Page) -> Flags:
    """Where a label would hide the route, from points along each leg."""
    crossed = np.zeros(page.size[::-1] // CELL[::-1] + 1, bool)
    for share in np.linspace(0, 1, np.clip(200_000 // (len(route) + 1), 1, 200)):
        points = route[:, 0] * (1 - share) + route[:, 1] * share
        for shift in (-0.3, 0.3):  # labels are not exactly on the grid's rows
            columns, rows = (points / CELL + (0, shift)).astype(int).T
            crossed[rows, columns] = True
    return crossed


def labels(problem: Problem, tour: Tour, spots: Ints, crossed: Flags) -> Iterator[str]:
    if not problem.names and len(problem) > MOST_NUMBERED:
        return
    rank = np.zeros(len(problem)) if problem.importance is None else problem.importance.copy()
    rank[tour[[0] if problem.route.closed else [0, -1]]] = np.inf
    cities = np.argsort(-rank, kind="stable")[:MOST_CANDIDATES]
    names = [abridged(problem.name(city)) for city in cities.tolist()]
    anchors, widths = spots[cities] // CELL, list(map(width_in_cells, names))
    occupied = np.zeros_like(crossed)
    occupied[: HEADING // CELL[1] + 1] = True
    if len(problem) <= MOST_CANDIDATES:
        occupied[anchors[:, 1], anchors[:, 0]] = True

    yield f'<g id="labels" font-size="120" fill="{TEXT}" stroke="{SEA}" stroke-width="30"'
    yield ' stroke-opacity="0.7" paint-order="stroke">'
    boxes = np.empty((0, 4))
    for index, column, row in place_labels(anchors, widths, occupied, MOST_LABELS, crossed):
        # A label keeps its place beside the city, which is off the grid, so two may yet touch.
        across, down = (column, row) - anchors[index]
        left, y = spots[cities[index]] + CELL * (across - 0.5, down)
        right = left + CELL[0] * widths[index]
        box = np.array([left, y - 0.45 * CELL[1], right, y + 0.45 * CELL[1]])
        if ((boxes[:, :2] < box[2:]) & (boxes[:, 2:] > box[:2])).all(axis=1).any():
            continue
        boxes = np.vstack([boxes, box])
        x, anchor = ((left + right) / 2, "middle")
        if across > 0 or across + widths[index] <= 0:
            x, anchor = (left, "start") if across > 0 else (right, "end")
        text = caption(names[index])
        yield f'<text x="{x:.0f}" y="{y + 42:.0f}" text-anchor="{anchor}">{text}</text>'
    yield "</g>"


def width_in_cells(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
