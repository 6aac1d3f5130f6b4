"""Tables of distances: full or one triangle, with or without names."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cities.arrays import Floats
from cities.checks import MOST_MATRIX_CITIES, EntryError, check_matrix_count, locating
from cities.construct import from_matrix
from cities.formats.delimited import csv_text, guarded, unguarded
from cities.formats.frame import Frame
from cities.formats.headers import ACCEPTED, words
from cities.formats.numerals import Notation
from cities.formats.table import Table, as_cell, cell_at, first_filled, trimmed
from cities.problem import Problem
from cities.text import abridged, folded, quoted

UNITS = {"km": "km", "kilometres": "km", "kilometers": "km", "mi": "mi", "miles": "mi"}


class Square(NamedTuple):
    """The cities, and those of the table's first row and column: a triangle may leave one out."""

    names: list[str]
    cities: int
    first_row: int = 0
    first_column: int = 0


def read(table: Table, frame: Frame) -> Problem:
    lines, side, rows = distance_rows(table, frame)
    top = unguarded(frame.top)
    with locating(lambda row: table.place(lines[min(row, len(lines) - 1)])):
        square = square_for(rows, top, side)
        order = column_order(top, side) if top and side and square.names is side else None
        grid = filled(square, rows)
    rows.clear()
    if order is not None and order != sorted(order):
        grid = grid[:, order]

    def place(cell: int) -> str:
        row = cell // square.cities - square.first_row
        return table.place(lines[min(max(row, 0), len(lines) - 1)])

    with locating(place):
        return from_matrix(completed(grid, square.names), square.names, unit_of(table, frame))


def unit_of(table: Table, frame: Frame) -> str | None:
    """As the corner or a title has it."""
    titles = [cells[-1] for cells in table.sample()[: frame.start] if sum(map(bool, cells)) == 1]
    in_titles = {word for title in titles for word in words(title)} - {"mi"}  # which is Michigan
    said = {UNITS[word] for word in (*words(frame.corner), *in_titles) if word in UNITS}
    return said.pop() if len(said) == 1 else None


def distance_rows(table: Table, frame: Frame) -> tuple[list[int], list[str], list[Floats]]:
    """Each row's line, name and distances. Not-a-number stands for a gap."""
    left = frame.margin + frame.named_rows
    sample = [cell for cells in table.sample(frame.start) for cell in cells[left:]]
    notation = Notation.of(sample, table.delimiter)
    lines: list[int] = []
    side, rows = [], []
    with locating(lambda _: table.place(lines[-1])):
        for line, cells in table.rows(frame.start):
            lines.append(line)
            if frame.named_rows:
                side.append(cell_at(cells, frame.margin).strip())
            values = trimmed(cells)[left:]
            if max(len(lines), len(values)) > MOST_MATRIX_CITIES:
                raise EntryError(
                    f"a distance matrix may have {MOST_MATRIX_CITIES:,} cities at most"
                )
            gap = first_filled(values)
            known = notation.numbers(values[gap:], "a distance", missing=np.nan)
            rows.append(np.concatenate([np.full(gap, np.nan), known]))
    return lines, unguarded(side), rows


def square_for(rows: list[Floats], top: list[str], side: list[str]) -> Square:
    above, beside = list(map(folded, top)), list(map(folded, side))
    if top and side:
        # As in a road atlas, which has no row for the first city and no column for the last.
        if above[1:] == beside[:-1] and beside[-1] not in above:
            return Square(top[:1] + side, len(side) + 1, first_row=1)
        if above[:-1] == beside[1:] and above[-1] not in beside:
            return Square(side[:1] + top, len(top) + 1, first_column=1)
        if above[1:] == beside and len(rows[0]) <= 2:
            return Square(top, len(top), first_row=1)
        if above[:-1] == beside and lacks_diagonal(rows):
            return Square(top, len(top))
    if side:
        return Square(side, len(side))
    if lacks_diagonal(rows) and len(top) in (0, len(rows) + 1):
        lower = len(rows[0]) == 1
        return Square(top, len(rows) + 1, lower, not lower and len(rows[0]) == len(rows))
    if top and len(top) != len(rows):
        raise EntryError(f"there are {len(top)} names but {len(rows)} rows of distances", len(rows))
    return Square(top, len(rows))


def lacks_diagonal(rows: list[Floats]) -> bool:
    """Whether this is a triangle whose long edge holds distances, not one filler such as 0."""
    counts = [np.count_nonzero(~np.isnan(row)) for row in rows]
    rising = list(range(1, len(rows) + 1))
    if counts not in (rising, rising[::-1]):
        return False
    return len({row[~np.isnan(row)][-1 if counts == rising else 0] for row in rows}) > 1


def column_order(top: list[str], side: list[str]) -> list[int]:
    """The column for each row, which is usually the one in the same place."""
    columns: dict[str, list[int]] = {}
    for column, name in enumerate(top):
        columns.setdefault(folded(name), []).append(column)
    order = []
    for row, name in enumerate(side):
        if not columns.get(folded(name)):
            raise EntryError(f"the row {quoted(name)} has no column of its own", row)
        order.append(columns[folded(name)].pop(0))
    if spare := set(range(len(top))) - set(order):
        cause = f"the column {quoted(top[min(spare)])} has no row; is the file cut off?"
        raise EntryError(cause, len(side))
    return order


def filled(square: Square, rows: list[Floats]) -> Floats:
    """Rows that get shorter one by one are an upper triangle, and belong on the right."""
    check_matrix_count(square.cities)
    shrinking = len(rows) > 1 and all(len(a) - 1 == len(b) for a, b in pairwise(rows))
    grid = np.full((square.cities, square.cities), np.nan)
    for index, row in enumerate(rows):
        if square.first_column + len(row) > square.cities:
            raise EntryError(
                f"a distance matrix is square, but this has {len(rows)} rows and {len(row)}"
                f" columns; coordinates need the headers {ACCEPTED}",
                index,
            )
        left = square.cities - len(row) if shrinking else square.first_column
        grid[square.first_row + index, left : left + len(row)] = row
    return grid


def completed(grid: Floats, names: list[str]) -> Floats:
    """A triangle that is empty, or all zeros, mirrors the other one. No other gap is allowed."""
    np.fill_diagonal(grid, 0)
    lower = np.tri(len(grid), k=-1, dtype=bool)
    gaps = np.isnan(grid)
    blank = gaps | (grid == 0) if len(grid) > 2 else gaps
    half = next((half for half in (lower.T, lower) if blank[half].all()), None)
    if half is not None:
        gaps &= ~half
    if gaps.any():
        cell = int(gaps.argmax())
        ends = (abridged(names[city]) if names else city + 1 for city in divmod(cell, len(grid)))
        raise EntryError("the distance from {} to {} is missing".format(*ends), cell)
    if half is not None:
        grid[half] = grid.T[half]
    return grid


def write(problem: Problem) -> str:
    assert problem.matrix is not None
    names = [problem.name(city) for city in range(len(problem))]

    def rows(matrix: Floats) -> Iterator[list[str]]:
        for name, row in zip(guarded(names), matrix, strict=True):
            yield [name, *map(as_cell, row.tolist())]

    return csv_text([problem.unit or "", *names], rows(problem.matrix))
