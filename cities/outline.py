"""Geometry of coasts and borders: thinning them, and laying them on a map that is cut open."""

import numpy as np

from cities.arrays import Floats, Ints, Points, Segments
from cities.atlas import SEA, Outlines
from cities.distance import on_unit_sphere
from cities.projection import Box, Projection, east_of

FINEST_SHARE = 1 / 4000  # of the view's size: finer detail than this is never seen
BLUR_WITH_DISTANCE = 30.0  # a view's width away, outlines are this many times coarser
SHARP_SURROUND = 0.5  # of the view's size: a wide screen shows this much on either side
LONGEST_DEGREES = 1.0  # parallels and meridians curve, so longer segments are divided
MOST_PARTS = 200_000  # a tangle of a route is not worth more


def simplified(outlines: Outlines, view: Box, most: int) -> tuple[Segments, Ints]:
    """About `most` segments in degrees, finest in and near the view, and the two sides of each."""
    size = max(2 * view.half_height, 2 * view.half_width * np.cos(np.radians(view.lat)), 0.1)
    away = np.maximum(view.degrees_outside(outlines.lat_lon) / size - SHARP_SURROUND, 0.0)
    worth = outlines.detail / (size * (1 + BLUR_WITH_DISTANCE * away))
    spare = max(len(worth) - most, 0)
    kept = worth >= max(np.partition(worth, spare)[spare], FINEST_SHARE)

    # Rings stay closed only if arcs keep their ends. Whole islands may go.
    firsts = np.flatnonzero(np.diff(outlines.arc, prepend=-1))
    lasts = np.append(firsts[1:], len(kept)) - 1
    is_open = (outlines.lat_lon[firsts] != outlines.lat_lon[lasts]).any(axis=1)
    kept[firsts] = kept[lasts] = is_open | np.logical_or.reduceat(kept, firsts)

    vertices = np.flatnonzero(kept)
    pairs = np.column_stack([vertices[:-1], vertices[1:]])
    pairs = pairs[outlines.arc[pairs[:, 0]] == outlines.arc[pairs[:, 1]]]
    return outlines.lat_lon[pairs], outlines.sides[outlines.arc[pairs[:, 0]]]


def enclosing(outlines: Outlines, places: Points) -> set[int]:
    """The owners of the land under the places, by counting crossings on the way to the pole."""
    box = Box.around(places)
    east = east_of(box.lon, outlines.lat_lon[:, 1])
    left, right = np.minimum(east[:-1], east[1:]), np.maximum(east[:-1], east[1:])
    near = (left <= box.half_width + 1) & (right >= -box.half_width - 1) & (right - left < 180)
    starts = np.flatnonzero(near & (outlines.arc[:-1] == outlines.arc[1:]))
    lat, start, end = outlines.lat_lon[:, 0], east[starts], east[starts + 1]
    owners = set()
    for place_lat, place_east in zip(places[:, 0], east_of(box.lon, places[:, 1]), strict=True):
        across = starts[(start > place_east) != (end > place_east)]
        share = (place_east - east[across]) / (east[across + 1] - east[across])
        above = across[lat[across] + share * (lat[across + 1] - lat[across]) > place_lat]
        crossings = np.bincount(outlines.sides[outlines.arc[above]].ravel() - SEA)
        owners |= set((np.flatnonzero(crossings % 2) + SEA).tolist())
    return owners - {SEA}


def projected_lines(segments: Segments, projection: Projection) -> Segments:
    return flattened(cut_open(segments, projection.meridian)[0], projection)


def projected_rings(segments: Segments, projection: Projection) -> Segments:
    """Rings that cross the cut are closed again along both edges of the map."""
    pieces, crossings = cut_open(segments, projection.meridian)
    seams = []
    if len(crossings) % 2:  # only Antarctica goes all the way round
        crossings = np.append(crossings, -90.0)
        seams.append([(-90.0, -180.0), (-90.0, 180.0)])
    for south, north in np.sort(crossings).reshape(-1, 2).tolist():
        seams += [[(south, edge), (north, edge)] for edge in (-180.0, 180.0)]
    return flattened(np.concatenate([pieces, np.reshape(seams, (-1, 2, 2))]), projection)


def cut_open(segments: Segments, meridian: float) -> tuple[Segments, Floats]:
    """Segments in degrees east of the meridian, split at the cut, and the latitudes of the cuts."""
    lat, east = segments[..., 0], east_of(meridian, segments[..., 1])
    pieces = np.stack([lat, east], axis=-1)
    crossing = np.abs(east[:, 1] - east[:, 0]) > 180
    before, after = pieces[crossing], pieces[crossing]
    edge = np.copysign(180.0, before[:, 0, 1])
    to_edge, from_edge = np.abs(edge - before[:, 0, 1]), np.abs(edge + after[:, 1, 1])
    cuts = before[:, 0, 0] + np.diff(lat[crossing])[:, 0] * to_edge / (to_edge + from_edge)
    before[:, 1], after[:, 0] = np.column_stack([cuts, edge]), np.column_stack([cuts, -edge])
    return np.concatenate([pieces[~crossing], before, after]), cuts


def flattened(segments: Segments, projection: Projection) -> Segments:
    """From latitude and degrees east to the plane, following the curves of the projection."""
    degrees = np.abs(segments[:, 1] - segments[:, 0])
    points = divided(segments, np.maximum(degrees[:, 0], degrees[:, 1]))
    return projection.place(points[..., 0], points[..., 1])


def great_circles(legs: Segments) -> Segments:
    """The shortest way over the globe for each leg, in short pieces. Both are in degrees."""
    chords = on_unit_sphere(legs.reshape(-1, 2)).reshape(-1, 2, 3)
    degrees = np.degrees(np.linalg.norm(chords[:, 1] - chords[:, 0], axis=1))
    x, y, z = np.moveaxis(divided(chords, degrees), -1, 0)
    lat, lon = np.degrees([np.arctan2(z, np.hypot(x, y)), np.arctan2(y, x)])
    return np.stack([lat, lon], axis=-1)


def divided(segments: Segments, degrees: Floats) -> Segments:
    """Each segment in equal parts, given its length."""
    longest = max(LONGEST_DEGREES, degrees.sum() / MOST_PARTS)
    parts = np.ceil(degrees / longest).astype(int)
    whole = np.repeat(np.arange(len(segments)), parts)
    part = np.arange(len(whole)) - (np.cumsum(parts) - parts)[whole]
    share = (np.column_stack([part, part + 1]) / parts[whole, None])[..., None]
    pieces: Segments = segments[whole, :1] * (1 - share) + segments[whole, 1:] * share
    return pieces
