"""Lists of city names, which are looked up in the built-in data."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from cities.construct import from_places
from cities.formats.delimited import unguarded
from cities.formats.headers import ACCEPTED, ROLES, columns_for, words
from cities.formats.places import other_columns
from cities.formats.table import Table, unused_name
from cities.problem import Problem

CITY_WORDS = {"city", "cities", "town", "towns", "ort", "stadt", "ville", "ciudad", "cityname"}


def read(table: Table, header_row: int | None) -> Problem:
    from cities.gazetteer import UnknownPlace, candidates, locate

    header = [] if header_row is None else table.head[header_row][1]
    if header_row is None:
        start = next((row for row, (_, cells) in enumerate(table.head) if cells[0][:1] != "#"), 0)
    else:
        start = header_row + 1
        for line, title in table.head[:header_row]:
            if candidates(joined(title)):
                raise table.fault(line, "this city is above the header")
    if sum(map(bool, header)) > 1:
        lines, cells = table.columns(start, len(header))
        name, parts = name_columns(header)
        names, others = unguarded(cells[name]), other_columns(header, cells, used=[name])
        rows = zip(*(cells[column] for column in parts), strict=True)
        queries = [row[0] and joined(row) for row in rows]
    else:
        # A comma here is part of a name, as in "Portland, ME".
        lines, cells = table.columns(start, max(4, len(header), *map(len, table.sample(start))))
        names = queries = list(map(joined, zip(*cells, strict=True)))
        others = {}
    if "" in queries:
        raise table.fault(lines[queries.index("")], "the city's name is missing")
    try:
        places = locate(queries)
    except UnknownPlace as error:
        cause = str(error)
        if len(header) > 1 and not candidates(queries[error.index]):
            cause += f", and there are no coordinate columns; they are headed {ACCEPTED}"
        raise table.fault(lines[error.index], cause) from None
    if "matched" in others:
        others[unused_name("matched", others)] = others["matched"]
    others["matched"] = [place.label for place in places]
    problem = from_places([(place.lat, place.lon) for place in places], names, others)
    return replace(problem, importance=np.array([place.population for place in places], float))


def joined(parts: Iterable[str]) -> str:
    return ", ".join(filter(None, parts))


def name_columns(header: list[str]) -> tuple[int, list[int]]:
    """The column that names a stop, and those that say in which city, state and country it is."""
    keys = ["".join(words(cell)) for cell in header]
    name = (columns_for("name", header) or [0])[0]
    city = next((column for column, key in enumerate(keys) if key in CITY_WORDS), name)
    regions = [
        column
        for role in ("state", "country")
        for column in columns_for(role, header)[:1]
        if keys[column].removesuffix("code").removesuffix("name") in ROLES[role]
        or keys[column] == "stateprovince"
    ]
    return name, [city, *regions]
