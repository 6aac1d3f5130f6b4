"""Names beside cities on a grid of characters, so that none collide."""

from collections.abc import Sequence

import numpy as np

from cities.arrays import Flags, Ints

# What a position costs, in cells of route hidden. A name that could be another city's misleads,
# which is worse than hiding a stretch of line.
RIVAL_CITY_COST = 6.0
STACKED_LABEL_COST = 1.5
PREFERENCE_COST = 0.2
MARGIN = 2  # the cells at each end of a label within which a city looks like its owner


def place_labels(
    anchors: Ints,
    widths: Sequence[int],
    occupied: Flags,
    most: int,
    avoid: Flags | None = None,
    strictly: bool = False,
) -> list[tuple[int, int, int]]:
    """The index, first column and row of up to `most` labels.

    `anchors` holds the column and row of each candidate, most important first. No label covers an
    `occupied` cell or a labelled city, and they cover as few cells of `avoid` as they can, or
    `strictly` none.
    """
    sheet = Sheet(anchors, occupied, avoid)
    if strictly:
        sheet.blocked = [
            taken | busy for taken, busy in zip(sheet.blocked, sheet.avoid, strict=True)
        ]
    placed: list[tuple[int, int, int]] = []
    for index, ((column, row), width) in enumerate(zip(anchors.tolist(), widths, strict=True)):
        if len(placed) >= most:
            break
        if width > 0 and (position := sheet.best_position(column, row, width)):
            sheet.write(column, row, *position, width)
            placed.append((index, *position))
    return placed


def positions(column: int, row: int, width: int) -> tuple[tuple[int, int], ...]:
    """Where a label may start, best first: beside its city, over or under it, then at a corner."""
    centred, ending = column - width // 2, column - width
    return (
        (column + 2, row),
        (ending - 1, row),
        (centred, row - 1),
        (centred, row + 1),
        (column + 1, row - 1),
        (column + 1, row + 1),
        (ending, row - 1),
        (ending, row + 1),
    )


def span(start: int, width: int) -> int:
    """The bits of a run of cells. It may start up to MARGIN cells off the grid."""
    return ((1 << width) - 1) << (start + MARGIN)


def bit_rows(cells: Flags) -> list[int]:
    """Each row as one integer, and an empty row that serves both above and below the grid."""
    packed = np.packbits(cells, axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") << MARGIN for row in packed] + [0]


class Sheet:
    """The grid as rows of bits, so that testing a whole label is one `&`."""

    def __init__(self, anchors: Ints, occupied: Flags, avoid: Flags | None) -> None:
        self.rows, self.columns = occupied.shape
        cities = occupied.copy()
        visible = anchors[((anchors >= 0) & (anchors < (self.columns, self.rows))).all(axis=1)]
        cities[visible[:, 1], visible[:, 0]] = True
        self.cities = bit_rows(cities)
        self.blocked = bit_rows(occupied)
        self.avoid = [0] * (self.rows + 1) if avoid is None else bit_rows(avoid)
        self.labels = [0] * (self.rows + 1)
        self.spoken_for = [0] * (self.rows + 1)  # a city here is hidden, or seems labelled already

    def best_position(self, column: int, row: int, width: int) -> tuple[int, int] | None:
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            return None
        if self.spoken_for[row] & span(column, 1):
            return None
        best, least = None, float("inf")
        for rank, (start, line) in enumerate(positions(column, row, width)):
            if rank * PREFERENCE_COST >= least:
                break
            if not (0 <= start <= self.columns - width and 0 <= line < self.rows):
                continue
            cells = span(start, width)
            if self.blocked[line] & cells or self.cities[line] & span(start - 1, width + 2):
                continue
            rivals = self.cities_near(cells, line) - 1
            if rivals and line != row:
                continue  # only a name right beside its own city is clear among others
            cost = rank * PREFERENCE_COST + RIVAL_CITY_COST * rivals + self.clutter(cells, line)
            if cost < least:
                best, least = (start, line), cost
        return best

    def cities_near(self, cells: int, line: int) -> int:
        """Those that a label here could be taken to name, its own among them."""
        beside = cells << 1 | cells | cells >> 1
        in_line = self.cities[line] & (beside << 1 | beside >> 1)
        above, below = self.cities[line - 1] & beside, self.cities[line + 1] & beside
        return in_line.bit_count() + above.bit_count() + below.bit_count()

    def clutter(self, cells: int, line: int) -> float:
        stacked = bool((self.labels[line - 1] | self.labels[line + 1]) & cells)
        return STACKED_LABEL_COST * stacked + (self.avoid[line] & cells).bit_count()

    def write(self, column: int, row: int, start: int, line: int, width: int) -> None:
        with_air = span(start - 1, width + 2)
        self.labels[line] |= span(start, width)
        self.blocked[line] |= with_air
        self.blocked[row] |= span(column - 1, 3)
        self.spoken_for[line] |= with_air
        self.spoken_for[row] |= span(column - 1, 3)
