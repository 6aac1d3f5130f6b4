"""Tables with a row for each place: its coordinates, its name and whatever else."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from cities.arrays import Points
from cities.checks import EntryError, locating
from cities.construct import from_places, from_points
from cities.errors import InputError
from cities.formats.delimited import unguarded
from cities.formats.headers import columns_for, is_called, words
from cities.formats.layout import Layout, counts_up
from cities.formats.numerals import Notation, halves, hemisphere, is_number, unreadable
from cities.formats.table import HEAD_ROWS, Columns, Table, cell_at, unused_name
from cities.problem import Problem

AXIS_NAMES = {"lat": "latitude", "lon": "longitude", "x": "x", "y": "y"}
LETTERS = {"lat": {"N", "S"}, "lon": {"E", "W"}}
TOTALS = {"total", "totals", "sum", "summe", "gesamt", "totale", "average", "mean"}
COMPASS = {word: word[0].upper() for word in ("n", "s", "e", "w", "north", "south", "east", "west")}


def read(table: Table, layout: Layout) -> Problem:
    width = len(layout.header) or max(map(len, table.sample(layout.start)), default=0)
    width = max(width, max(*layout.columns, layout.name or 0) + 1)
    return from_columns(table, layout, table.columns(layout.start, width))


def from_columns(table: Table, layout: Layout, columns: Columns) -> Problem:
    lines, cells = columns
    name = name_column(layout.header, cells, layout.columns) if layout.name is None else layout.name
    names = [] if name is None else unguarded(cells[name])
    others = other_columns(layout.header, cells, used=[*layout.columns, name])
    with locating(lambda row: table.place(lines[row])):
        axes, points = coordinates(layout, cells, table.delimiter)
        check_no_total(points, names)
        if "x" in axes:
            return from_points(points if axes[0] == "x" else points[:, ::-1], names, others)
        return from_places(points if axes[0] == "lat" else points[:, ::-1], names, others)


def coordinates(
    layout: Layout, cells: list[list[str]], delimiter: str
) -> tuple[tuple[str, str], Points]:
    first, second = layout.columns
    texts = split(cells[first]) if first == second else [cells[first], cells[second]]
    axes = layout.axes or axes_by_letters(texts[0][0], texts[1][0])
    if axes and "lat" in axes:
        notation = Notation()
        if first != second:
            texts = [
                signed(axis, layout, cells, column)
                for axis, column in zip(axes, layout.columns, strict=True)
            ]
    else:
        notation = Notation.of(texts[0] + texts[1], delimiter)
    values, faults = [], []
    for axis, text in zip(axes or "xy", texts, strict=True):
        try:
            values.append(notation.numbers(text, AXIS_NAMES[axis]))
        except EntryError as fault:
            faults.append(fault)
    if faults:
        raise min(faults, key=lambda fault: fault.index)
    points = np.column_stack(values)
    if axes is None and could_be_places(points):
        raise InputError(
            "these numbers could be latitude and longitude, or x and y; add a header, or say which"
            " with --columns lat,lon or --columns lon,lat or --columns x,y"
        )
    return axes or ("x", "y"), points


def check_no_total(points: Points, names: list[str]) -> None:
    """A filling station may be called Total, but it does not lie at the sum of the other stops."""
    if len(points) < 3 or not names or not np.isfinite(points).all():
        return
    said = set(words(names[-1]))
    with np.errstate(over="ignore"):
        total = points[:-1].sum(axis=0)
    if said & TOTALS or (names[0] and not names[-1] and len(points) > 3):
        summaries = [total, total / (len(points) - 1)][: 1 + bool(said)]
        if any(np.allclose(points[-1], summary, rtol=1e-3, atol=0) for summary in summaries):
            raise EntryError("this row sums up the others; remove it", len(points) - 1)


def split(cells: list[str]) -> list[list[str]]:
    firsts, seconds = [], []
    for row, cell in enumerate(cells):
        if (pair := halves(cell)) is None:
            raise EntryError(unreadable(cell, "the position", "two coordinates"), row)
        firsts.append(pair[0])
        seconds.append(pair[1])
    return [firsts, seconds]


def axes_by_letters(first: str, second: str) -> tuple[str, str] | None:
    if hemisphere(first) in LETTERS["lon"]:
        return "lon", "lat"
    return ("lat", "lon") if hemisphere(first) or "°" in first + second else None


def signed(axis: str, layout: Layout, cells: list[list[str]], column: int) -> list[str]:
    """With its hemisphere, if that is in another column or in the header, as in "lon (°W)"."""
    angles = cells[column]
    if (sides := hemisphere_column(axis, layout, cells, column)) is not None:
        pairs = zip(angles, cells[sides], strict=True)
        return [f"{angle} {COMPASS.get(side.lower(), side)}" for angle, side in pairs]
    said = {COMPASS[word] for word in words(cell_at(layout.header, column)) if word in COMPASS}
    if said == LETTERS[axis] & {"S", "W"} and not any(cell[:1] == "-" for cell in angles):
        (letter,) = said
        return [cell if not cell or hemisphere(cell) else f"{cell} {letter}" for cell in angles]
    return angles


def hemisphere_column(axis: str, layout: Layout, cells: list[list[str]], column: int) -> int | None:
    """One that is headed as such, or that follows the angle. A lone one may be a street's."""
    letters = {at: COMPASS.get(values[0].lower()) for at, values in enumerate(cells)}
    headed = columns_for("hemisphere", layout.header)
    following = [column + 1] if all(letters.get(at + 1) for at in layout.columns) else []
    return next((at for at in headed + following if letters[at] in LETTERS[axis]), None)


def could_be_places(points: Points) -> bool:
    reach = np.sort(np.abs(points).max(axis=0))
    in_unit_square = ((points >= 0) & (points <= 1)).all()
    return bool((reach <= (90, 180)).all() and (points % 1).any() and not in_unit_square)


def name_column(header: list[str], cells: list[list[str]], used: Sequence[int] = ()) -> int | None:
    """One that is headed as such, or else the first of distinct words, or else an id.

    A "city" that most of the stops share makes a poor name, and so does a "stop" that is a number.
    """
    header = ["" if at in used else cell for at, cell in enumerate(header)]
    headed = columns_for("name", header)
    wordy = [at for at, values in enumerate(cells) if at not in used and is_wordy(values)]
    vague = columns_for("city", header) + columns_for("place", header)
    telling = [at for at in headed if at in wordy or at not in vague]
    ids = [at for at, cell in enumerate(header) if is_called("id", cell)]
    return next(chain(telling, wordy, headed, ids), None)


def is_wordy(cells: list[str]) -> bool:
    first = cells[:HEAD_ROWS]
    return 2 * sum(bool(cell) and not is_number(cell) for cell in set(first)) > len(first)


def other_columns(
    header: list[str], cells: list[list[str]], used: Iterable[int | None]
) -> dict[str, list[str]]:
    """The user's own data. A column with no header is left out if it is empty or numbers rows."""
    others: dict[str, list[str]] = {}
    for column in sorted(set(range(len(cells))).difference(used)):
        (title,) = unguarded([cell_at(header, column)])
        if title in ("", "Unnamed: 0") and (
            not any(cells[column]) or counts_up(cells[column][:HEAD_ROWS])
        ):
            continue
        title = title or f"column {column + 1}"
        others[unused_name(title, others) if title in others else title] = unguarded(cells[column])
    return others
