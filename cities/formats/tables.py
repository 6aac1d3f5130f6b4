"""What a table holds: places, distances or the names of cities. Headers decide first."""

from dataclasses import replace

from cities.formats import itinerary, layout, matrix, places
from cities.formats.frame import named_frame, plain_frame
from cities.formats.headers import (
    TITLE_ROWS,
    columns_for,
    coordinate_header,
    is_called,
    name_header,
)
from cities.formats.numerals import is_coordinate
from cities.formats.table import Table, cell_at
from cities.problem import Problem


def read(table: Table, columns: str | None) -> Problem:
    if not columns and (row := itinerary.header_row(table)) is not None:
        return itinerary.as_problem(table, row)
    if not starts_with_count(table):
        return by_kind(table, columns)
    line, (count,) = table.head[0]
    problem = by_kind(replace(table, head=table.head[1:]), columns)
    if len(problem) != int(count):
        raise table.fault(line, f"this announces {count} cities, but {len(problem)} follow")
    return problem


def starts_with_count(table: Table) -> bool:
    """As in the files of many courses and contests."""
    rows = table.sample()
    if len(rows) < 3 or len(rows[0]) > 1 or not 1 < len(rows[1]) == len(rows[2]):
        return False
    return rows[0][0].isdecimal() and len(rows[0][0]) < 10


def by_kind(table: Table, columns: str | None) -> Problem:
    header = coordinate_header(table)
    if columns and is_called("name", columns):
        return by_name(table, towns_will_do=True)
    if columns:
        return places.read(table, layout.from_option(table, columns, header))
    if frame := named_frame(table):
        return matrix.read(table, frame)
    if header is not None:
        return places.read(table, layout.from_header(table, header))
    if frame := plain_frame(table):
        return matrix.read(table, frame)
    check_no_lone_axis(table)
    check_not_legs(table)
    if has_positions(table, name_header(table)):
        return places.read(table, layout.from_content(table))
    return by_name(table)


def by_name(table: Table, towns_will_do: bool = False) -> Problem:
    from cities.formats import names

    return names.read(table, name_header(table), towns_will_do)


def check_not_legs(table: Table) -> None:
    for line, cells in table.head[:TITLE_ROWS]:
        if all(any(is_called(end, cell) for cell in cells) for end in ("from", "to")):
            raise table.fault(
                line, "this lists legs; give a row for each stop, or a square table of distances"
            )


def check_no_lone_axis(table: Table) -> None:
    for (line, cells), below in zip(table.head, table.sample(1), strict=False):
        if any(map(is_coordinate, cells)):
            return
        for axis, other in (("lat", "longitude"), ("lon", "latitude")):
            if any(is_coordinate(cell_at(below, column)) for column in columns_for(axis, cells)):
                raise table.fault(line, f"no column is headed {other}; add that, or use --columns")


def has_positions(table: Table, header: int | None) -> bool:
    """Under a header such as "city", whole numbers are rather populations or days."""
    if header is None:
        return any(map(layout.has_coordinates, table.sample()))
    sample = table.sample(header + 1)
    fractions = layout.columns_where(
        lambda cell: is_coordinate(cell) and not cell.isdecimal(), sample
    )
    return len(fractions) > 1 or bool(layout.columns_where(layout.is_pair, sample))
