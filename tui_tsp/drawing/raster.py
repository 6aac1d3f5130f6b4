"""Points, lines and filled shapes on a grid of dots. Dot (x, y) covers up to x + 1 and y + 1."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cities.arrays import Flags, Floats, Points

Indices: TypeAlias = NDArray[np.intp]

MOST_DOTS = 300_000  # in one call; lines that long together have filled the picture anyway


def plot(dots: Flags, points: Points) -> None:
    x, y = points.T
    inside = (x >= 0) & (x < dots.shape[1]) & (y >= 0) & (y < dots.shape[0])
    dots[y[inside].astype(np.intp), x[inside].astype(np.intp)] = True


def draw_path(dots: Flags, points: Points, closed: bool) -> None:
    x, y = np.floor(points.T)
    moved = np.ones(len(x), np.bool_)
    moved[1:] = (x[1:] != x[:-1]) | (y[1:] != y[:-1])
    x, y = x[moved], y[moved]
    x, y = (np.append(axis, axis[0 if closed else -1]) for axis in (x, y))
    _draw(dots, x[:-1], y[:-1], x[1:], y[1:])


def draw_lines(dots: Flags, starts: Points, ends: Points) -> None:
    _draw(dots, *np.floor(starts.T), *np.floor(ends.T))


def _draw(dots: Flags, x: Floats, y: Floats, to_x: Floats, to_y: Floats) -> None:
    height, width = dots.shape
    x, y, to_x, to_y = _clip(x, y, to_x, to_y, width - 1, height - 1)
    steps = np.rint(np.maximum(np.abs(to_x - x), np.abs(to_y - y))).astype(np.intp)
    if (skip := int(steps.sum()) // MOST_DOTS + 1) > 1:
        x, y, to_x, to_y, steps = x[::skip], y[::skip], to_x[::skip], to_y[::skip], steps[::skip]
    line, along = _count_up(steps + 1)
    share = along / np.maximum(steps, 1)[line]
    columns = (x[line] + share * (to_x - x)[line] + 0.5).astype(np.intp)
    rows = (y[line] + share * (to_y - y)[line] + 0.5).astype(np.intp)
    dots[rows, columns] = True


def _count_up(counts: Indices) -> tuple[Indices, Indices]:
    """For counts 2, 3: the owners 0 0 1 1 1, and each one's own 0 1 0 1 2."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]


def _clip(
    x: Floats, y: Floats, to_x: Floats, to_y: Floats, right: int, bottom: int
) -> tuple[Floats, ...]:
    """The parts of the lines that lie on the grid (Liang and Barsky)."""
    low_x, high_x = np.minimum(x, to_x), np.maximum(x, to_x)
    low_y, high_y = np.minimum(y, to_y), np.maximum(y, to_y)
    if ((low_x >= 0) & (high_x <= right) & (low_y >= 0) & (high_y <= bottom)).all():
        return x, y, to_x, to_y
    near = (high_x >= 0) & (low_x <= right) & (high_y >= 0) & (low_y <= bottom)
    x, y, across, down = x[near], y[near], (to_x - x)[near], (to_y - y)[near]
    enter, leave = np.zeros(len(x)), np.ones(len(x))
    for start, run, limit in ((x, across, right), (y, down, bottom)):
        moving = run != 0
        at_zero, at_limit = ((edge - start[moving]) / run[moving] for edge in (0, limit))
        enter[moving] = np.maximum(enter[moving], np.minimum(at_zero, at_limit))
        leave[moving] = np.minimum(leave[moving], np.maximum(at_zero, at_limit))
    seen = enter <= leave
    return tuple(
        np.clip(start + share * run, 0, limit)[seen]
        for share in (enter, leave)
        for start, run, limit in ((x, across, right), (y, down, bottom))
    )


def fill(shape: tuple[int, ...], starts: Points, ends: Points) -> Flags:
    """The dots inside some closed rings, by the even-odd rule."""
    height, width = shape
    first, stop = np.clip(np.ceil(np.sort([starts[:, 1], ends[:, 1]], axis=0) - 0.5), 0, height)
    side, along = _count_up((stop - first).astype(np.intp))
    rows = first[side].astype(np.intp) + along
    (x, y), (across, down) = starts[side].T, (ends - starts)[side].T
    columns = np.clip(np.ceil(x + (rows + 0.5 - y) / down * across - 0.5), 0, width).astype(np.intp)
    crossings = np.bincount(rows * (width + 1) + columns, minlength=height * (width + 1))
    return np.asarray(crossings.reshape(height, -1).cumsum(axis=1)[:, :width] % 2 == 1)


def smoothed(mask: Flags) -> Flags:
    """Each dot goes with the majority around it, so that narrow bays do not become blobs."""
    padded = np.pad(mask, 1, "edge").astype(np.uint8)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return np.asarray(rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] >= 5)


def interior(mask: Flags) -> Flags:
    padded = np.pad(mask, 1, "edge")
    return mask & padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]
