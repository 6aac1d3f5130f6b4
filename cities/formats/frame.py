"""Whether a table is one of distances, and where in it they lie."""

import re
from dataclasses import dataclass
from itertools import chain, pairwise

from cities.formats.headers import axes_in
from cities.formats.layout import counts_up
from cities.formats.numerals import is_missing, is_number
from cities.formats.table import Table, cell_at, first_filled
from cities.text import folded

NARROW = 3  # a square no wider may as well be a few points, perhaps numbered
WIDE = 50  # a matrix any wider may have more rows than the head of its table


@dataclass(frozen=True)
class Frame:
    start: int  # the first row of distances, among the table's head
    margin: int  # the empty columns on the left
    top: list[str]  # the columns' names, if any
    named_rows: bool
    corner: str = ""


def named_frame(table: Table) -> Frame | None:
    """Where the same names run along the top and down the side."""
    sample = table.sample()
    for row, cells in enumerate(sample[:-1]):
        if frame := frame_under(cells, sample[row + 1 :], row + 1):
            return frame
        if axes_in(cells) or sum(map(is_number, cells)) > 1:
            break
    return None


def frame_under(header: list[str], body: list[list[str]], start: int) -> Frame | None:
    margin = min(map(first_filled, body))
    side = [folded(cell_at(cells, margin)) for cells in body]
    grid = [cells[margin + 1 :] for cells in body]
    corner, top = cell_at(header, margin), header[margin + 1 :]
    numbered = any(map(is_number, top))
    if corner and folded(corner) == side[0] and not numbered:
        corner, top = "", header[margin:]
    above = list(map(folded, top))
    if is_number(corner) or not re.search(r"\d", "".join(chain(*grid))):
        return None
    # Numbers along the top may be the distances of a first city, whose own cell is empty.
    if numbered and not counts_up(top) and all(map(is_missing, [corner, *diagonal(grid)])):
        return None
    shared = len(set(above) & set(side) - {""})
    staggered = len(above) == len(side) == 2 and shared == 1 and not corner
    mostly_shared = shared > 1 and 2 * shared >= min(len(above), len(side))
    if above == side or ((mostly_shared or staggered) and not axes_in(header)):
        return Frame(start, margin, top, True, corner)
    return None


def plain_frame(table: Table) -> Frame | None:
    """Where the numbers make a square or a triangle, with names on one side at most."""
    sample = table.sample()
    start = next((row for row, cells in enumerate(sample) if any(map(is_number, cells))), None)
    if start is None:
        return None
    margin = min(map(first_filled, sample[start:]))
    above = sample[start - 1][margin:] if start else []
    named_rows = not any(is_distance(cell_at(cells, margin)) for cells in sample[start:])
    # The first city of a lower triangle has no distances, only a name or a dash.
    if len(above) == 1 and len(sample[start]) == margin + named_rows + 1:
        start -= named_rows or is_missing(above[0])
    top = above if len(above) > 1 else []
    grid = [cells[margin + named_rows :] for cells in sample[start:]]
    if not all(map(is_distance, grid[0] + grid[-1])):
        return None
    if is_triangle(grid) or is_square(grid, bool(top) or named_rows):
        return Frame(start, margin, [] if named_rows else top, named_rows)
    return None


def is_distance(cell: str) -> bool:
    return is_number(cell) or is_missing(cell)


def diagonal(grid: list[list[str]]) -> list[str]:
    return [cell_at(cells, at) for at, cells in enumerate(grid)]


def is_triangle(grid: list[list[str]]) -> bool:
    counts = [sum(map(is_number, cells)) for cells in grid]
    return len(grid) > 2 and {b - a for a, b in pairwise(counts)} in ({1}, {-1})


def is_square(grid: list[list[str]], named: bool) -> bool:
    """Or meant to be. In doubt, the sign of a matrix is one value all down the diagonal."""
    width = max(map(len, grid))
    fits = width == len(grid) or width > max(len(grid), WIDE)
    even = len(set(diagonal(grid))) == 1
    if even:
        return (fits and width > 1) or (width > NARROW and len(grid) > 2)
    numbered = counts_up([cell_at(cells, 0) for cells in grid])
    return fits and width >= NARROW and not named and not numbered
