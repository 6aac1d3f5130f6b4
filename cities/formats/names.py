"""Lists of city names, which are looked up in the built-in data."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cities.construct import from_places
from cities.formats.delimited import unguarded
from cities.formats.headers import ACCEPTED, columns_for, is_called
from cities.formats.layout import counts_up
from cities.formats.numerals import is_number
from cities.formats.places import name_column, other_columns
from cities.formats.table import HEAD_ROWS, Table, unused_name
from cities.gazetteer import UnknownPlace, candidates, is_area, locate
from cities.problem import Problem

MOST_PARTS = 4  # of a name with commas: a town, its county, its state and its country
MARKER = re.compile(r"(?:[-*•·–]|(\d+)[.),]*) +(?=\S)")  # of an item in a typed list


class Entries(NamedTuple):
    lines: list[int]
    names: list[str]  # what each stop is called
    queries: list[str]  # what is looked up
    others: dict[str, list[str]]


def read(table: Table, header_row: int | None, towns_will_do: bool = False) -> Problem:
    """Street addresses are refused, unless the middle of each one's town will do."""
    header = [] if header_row is None else table.head[header_row][1]
    start = first_entry(table, header_row)
    if sum(map(bool, header)) > 1:
        lines, names, queries, others = tabled(table, start, header, towns_will_do)
    else:
        lines, names, queries, others = listed(table, start, len(header))
    try:
        places = locate(queries)
    except UnknownPlace as error:
        hint = advice(queries[error.index], error.index, header)
        raise table.fault(lines[error.index], f"{error}{hint}") from None
    if "matched" in others:
        others[unused_name("matched", others)] = others["matched"]
    others["matched"] = [place.label for place in places]
    problem = from_places([(place.lat, place.lon) for place in places], names, others)
    return replace(problem, importance=np.array([place.population for place in places], float))


def advice(query: str, index: int, header: list[str]) -> str:
    """A name that is no city's may mean that the file is not the list that it was taken for."""
    if not query or candidates(query):
        return ""
    if len(header) > 1:
        return f", and there are no coordinate columns; they are headed {ACCEPTED}"
    may_be_title = not header and index == 0 and re.fullmatch(r"\D+ \D+", query)
    return "; a list has one city a line, and a # before any title" if may_be_title else ""


def first_entry(table: Table, header_row: int | None) -> int:
    if header_row is None:
        return next((row for row, cells in enumerate(table.sample()) if cells[0][:1] != "#"), 0)
    for line, title in table.head[:header_row]:
        if candidates(joined(title)):
            raise table.fault(line, "this city is above the header")
    return header_row + 1


def listed(table: Table, start: int, width: int) -> Entries:
    """A comma here is part of a name, as in "Portland, ME"."""
    lines, cells = table.columns(start, max(MOST_PARTS, width, *map(len, table.sample(start))))
    names = unmarked(list(map(joined, zip(*cells, strict=True))))
    return Entries(lines, names, names, {})


def unmarked(items: list[str]) -> list[str]:
    """Without bullets, or numbers that count the items. Any other may be a house's."""
    markers = list(map(MARKER.match, items))
    if not counts_up([marker[1] for marker in markers if marker and marker[1]]):
        return items
    return [
        item[marker.end() :] if marker else item
        for item, marker in zip(items, markers, strict=True)
    ]


def tabled(table: Table, start: int, header: list[str], towns_will_do: bool) -> Entries:
    """One column names a stop, and others may say in which city, state and country it is."""
    lines, cells = table.columns(start, len(header))
    name = name_column(header, cells) or 0
    streets = [at for at, title in enumerate(header) if is_called("street", title)]
    headed = columns_for("city", header) + columns_for("place", header) + streets
    city = next((at for at in headed if not is_number(cells[at][0])), name)
    if not towns_will_do and any(any(cells[at]) for at in streets if at != city):
        raise table.fault(
            lines[0],
            f"a street address needs coordinates, headed {ACCEPTED};"
            " --columns city takes the middle of each town instead",
        )
    parts = [cells[city]]
    for role in ("state", "country"):
        parts += [
            cells[column]
            for column in columns_for(role, header)
            if column != city
            and (is_called(role, header[column]) or any(map(is_area, cells[column][:HEAD_ROWS])))
        ][:1]
    queries = [row[0] and joined(row) for row in zip(*parts, strict=True)]
    return Entries(lines, unguarded(cells[name]), queries, other_columns(header, cells, [name]))


def joined(parts: Iterable[str]) -> str:
    return ", ".join(filter(None, parts))
