"""Which of a table's columns hold the coordinates and the names."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from cities.errors import InputError
from cities.formats.headers import ACCEPTED, AXES, ROLES, axes_in, columns_for, is_called, words
from cities.formats.numerals import halves, is_coordinate, is_missing
from cities.formats.table import Table, cell_at
from cities.text import folded, quoted

SKIPPED = ("", "-", "_", "skip")
POSTCODE_AND_TOWN = re.compile(r"\d{4,5} [^\W\d]")
COLUMNS_HELP = "--columns is such as lat,lon or name,x,y or name,-,lat,lon or lat=North,lon=3"


@dataclass(frozen=True)
class Layout:
    start: int  # the first row of cities, among the table's head
    header: list[str]  # empty if there is none
    columns: tuple[int, int]  # the same one twice if the coordinates share a cell
    axes: tuple[str, str] | None  # what they hold, in the same order; None if nothing says
    name: int | None = None


def columns_where(holds: Callable[[str], object], sample: list[list[str]]) -> list[int]:
    """Those in which at least half of the rows pass the test."""
    return [
        column
        for column in range(max(map(len, sample), default=0))
        if 2 * sum(bool(holds(cell_at(cells, column))) for cells in sample) >= len(sample)
    ]


def is_pair(cell: str) -> bool:
    return not is_coordinate(cell) and halves(cell) is not None


def has_coordinates(cells: list[str]) -> bool:
    return sum(map(is_coordinate, cells)) > 1 or any(map(is_pair, cells))


def counts_up(cells: list[str]) -> bool:
    numbers = [cell.lstrip("0") or "0" for cell in cells]
    return any(numbers == [str(first + at) for at in range(len(cells))] for first in (0, 1))


def numeric_columns(sample: list[list[str]]) -> list[int]:
    """But for one that numbers the rows, before two others."""
    numeric = columns_where(is_coordinate, sample)
    numbered = len(numeric) == 3 and counts_up([cell_at(cells, numeric[0]) for cells in sample])
    return numeric[numbered:]


def from_header(table: Table, row: int) -> Layout:
    line, header = table.head[row]
    axes = axes_in(header)
    assert axes is not None
    firsts, seconds = (columns_for(axis, header) for axis in axes)
    for axis, found in zip(axes, (firsts, seconds), strict=True):
        if len(found) > 1:
            raise table.fault(
                line,
                f"both {quoted(header[found[0]])} and {quoted(header[found[1]])} could be {axis};"
                f" choose as in --columns {axes[0]}={firsts[0] + 1},{axes[1]}={seconds[0] + 1}",
            )
    if firsts == seconds:
        return shared_cell(table, row + 1, header, firsts[0])
    return checked(table, Layout(row + 1, header, (firsts[0], seconds[0]), axes))


def shared_cell(table: Table, start: int, header: list[str], column: int) -> Layout:
    """Latitude comes first, unless the header or the well-known text of a point has it second."""
    said = words(cell_at(header, column))
    first = next((role for word in said for role in ("lat", "lon") if word.startswith(role)), "")
    axes: tuple[str, str] | None = None
    if "".join(said) == "xy" or axes_in([cell_at(header, column)]) == ("x", "y"):
        axes = ("x", "y")
    elif any("point" in cell_at(cells, column).lower() for cells in table.sample(start)):
        axes = ("lon", "lat")
    elif first or set(said) & set(ROLES["pair"]):
        axes = ("lon", "lat") if first == "lon" else ("lat", "lon")
    return checked(table, Layout(start, header, (column, column), axes))


def checked(table: Table, layout: Layout) -> Layout:
    """The rows above the header must be a title, and not cities that would be lost."""
    for line, cells in table.head[: layout.start - bool(layout.header)]:
        first, second = (cell_at(cells, column) for column in layout.columns)
        if is_pair(first) or (is_coordinate(first) and is_coordinate(second)):
            raise table.fault(line, "these coordinates are above the header")
    return layout


def first_city(table: Table) -> tuple[int, list[str]]:
    """Where the cities start, and the row above them if that could be a header."""
    sample = table.sample()
    start = next((row for row, cells in enumerate(sample) if has_coordinates(cells)), None)
    if start is None:
        raise InputError("no row has two coordinates")
    numeric = columns_where(lambda cell: is_coordinate(cell) or is_pair(cell), sample[start:])
    nameless = sum(map(bool, sample[start])) == len(numeric)
    for row in reversed(range(start)):
        cells = [cell_at(sample[row], column) for column in numeric[-2:]]
        if cells and not any(is_missing(cell) or is_coordinate(cell) for cell in cells):
            return row + 1, sample[row]
        is_title = nameless and len(sample[row]) == 1 and not is_coordinate(sample[row][0])
        if is_title or sample[row][0].startswith("#"):
            break
        start = row  # a city whose coordinates are missing, to be reported as such
    return start, []


def from_content(table: Table) -> Layout:
    """For a table with no header that names two axes."""
    start, header = first_city(table)
    sample = table.sample(start)
    numeric, pairs = numeric_columns(sample), columns_where(is_pair, sample)
    headed = [column for column in columns_for("pair", header) if column in pairs]
    if len(headed) == 1 or (len(pairs) == 1 and len(numeric) < 2):
        return shared_cell(table, start, header, (headed or pairs)[0])
    if len(numeric) != 2 or header or are_addresses(sample, *numeric):
        raise table.fault(
            table.head[start - bool(header)][0],
            f"it is not clear which columns are the coordinates; head them {ACCEPTED},"
            " or name them in order, as in --columns name,lat,lon",
        )
    return checked(table, Layout(start, header, (numeric[0], numeric[1]), None))


def are_addresses(sample: list[list[str]], first: int, second: int) -> bool:
    """A house's number and a postcode stand apart, or between the street and the town."""
    before_town = all(
        first > 0 and POSTCODE_AND_TOWN.match(" ".join(cells[second:])) for cells in sample
    )
    return second - first > 1 or before_town


def from_option(table: Table, option: str, header_row: int | None) -> Layout:
    """As --columns has it: every column's role in order, or some roles and where they are."""
    if header_row is None:
        start, header = first_city(table)
    else:
        start, header = header_row + 1, table.head[header_row][1]
    roles = chosen_roles(option, header, table.sample(start))
    axes = next(axes for axes in AXES if axes[0] in roles)
    if roles[axes[0]] == roles[axes[1]]:
        first, second = sorted(axes, key=list(roles).index)
        axes = first, second
    columns = roles[axes[0]], roles[axes[1]]
    return checked(table, Layout(start, header, columns, axes, roles.get("name")))


def role_of(word: str) -> str:
    for role in ("lat", "lon", "x", "y", "name"):
        if is_called(role, word):
            return role
    if word.strip().lower() in (*SKIPPED, "id"):
        return ""
    raise InputError(f"{quoted(word)} is not name, lat, lon, x, y or -; {COLUMNS_HELP}")


def chosen_roles(option: str, header: list[str], sample: list[list[str]]) -> dict[str, int]:
    entries = [entry.partition("=") for entry in option.split(",")]
    order = [role_of(word) for word, _, _ in entries]
    wanted = sorted(role for role in order if role)
    if [role for role in wanted if role != "name"] not in map(list, AXES) or len(wanted) > 3:
        raise InputError(f"--columns needs lat and lon, or x and y, once each; {COLUMNS_HELP}")
    width = max(map(len, [header, *sample]))
    if "=" in option:
        return {
            role: column_called(where if equals else word, header, width)
            for role, (word, equals, where) in zip(order, entries, strict=True)
            if role
        }
    in_order = {role: column for column, role in enumerate(order) if role}
    pairs, numeric = columns_where(is_pair, sample), numeric_columns(sample)
    axes = [role for role in order if role not in ("", "name")]
    if len(pairs) == 1 and len(numeric) < 2:
        return dict.fromkeys(axes, pairs[0])
    if len(order) > width:
        raise InputError(f"--columns names {len(order)} columns, but there are only {width}")
    if len(order) == width or "" in order:
        return in_order
    if all(len(columns_for(axis, header)) == 1 for axis in axes):
        return {axis: columns_for(axis, header)[0] for axis in axes}
    if len(numeric) == 2:
        return dict(zip(axes, numeric, strict=True))
    if "name" in order:
        return in_order
    raise InputError(f"there are {width} columns, so say where the two are; {COLUMNS_HELP}")


def column_called(name: str, header: list[str], width: int) -> int:
    headers = [folded(cell) for cell in header]
    if folded(name) in headers:
        return headers.index(folded(name))
    if re.fullmatch("[0-9]{1,9}", name.strip()) and 1 <= int(name) <= width:
        return int(name) - 1
    raise InputError(f"there is no column {quoted(name)}; give a header, or 1 to {width}")
