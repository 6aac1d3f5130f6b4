"""From a source to a problem, or to a saved tour. A format is known by its content."""

import os
import re
from dataclasses import replace
from os import PathLike

from cities.arrays import Tour
from cities.ends import check_fixed_edges, with_route
from cities.errors import InputError
from cities.formats.source import STANDARD_INPUT, about, decoded, read_bytes
from cities.problem import Problem
from cities.route import route_fault
from cities.text import printable

# Each reader is imported when its format turns up, to keep start-up short.

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
OPENING_CHARACTERS = 20_000
SIGNS = {
    "XML": r"\A\s*<(?:\?xml|!--|!DOCTYPE|(?:\w+:)?(?:gpx|kml|html)\b)",
    "JSON": r'\A\s*(?://.*\n\s*)?(?:\{\s*(?:["}/]|\Z)|\[\s*(?:[\[{"\]]|//|\d+\s*[,\]]|\Z))',
    "TSPLIB": r"^[ \t]*(?:(?:DIMENSION|EDGE_WEIGHT_TYPE)[ \t]*:|TYPE[ \t]*:[ \t]*(?:A?TSP|TOUR)\b"
    r"|(?:NODE_COORD|EDGE_WEIGHT|TOUR)_SECTION\b)|\A(?-i:NAME) ?:.*\s*(?:\Z|(?-i:COMMENT|TYPE))",
}
SETS = "the built-in sets are such as usa:50, world:100, de:30, capitals and random:200"


def load(
    source: str | PathLike[str],
    *,
    sheet: str | int | None = None,
    columns: str | None = None,
    encoding: str | None = None,
    unit: str | None = None,
    start: str | int | None = None,
    end: str | int | None = None,
    open: bool = False,
) -> Problem:
    """A file, "-" for standard input, or a built-in set such as "usa:50".

    A file hides a set of the same name. `columns` says what a table's columns hold, as in
    "name,lat,lon". `start`, `end` and `open` are as for `with_route`.
    """
    name = os.fspath(source)
    problem = built_in_set(name) if isinstance(source, str) else None
    with about(name):
        if problem is None:
            problem = replace(from_bytes(read_bytes(name), sheet, columns, encoding), source=name)
            check_fixed_edges(problem)
        else:
            refuse_options("a built-in set", sheet=sheet, columns=columns)
    return with_route(problem.in_unit(unit) if unit else problem, start=start, end=end, open=open)


def built_in_set(name: str) -> Problem | None:
    if name == STANDARD_INPUT or not re.fullmatch(r"[^./\\\0]+", name):
        return None
    if os.path.exists(name) and not os.path.isdir(name):  # noqa: PTH110, PTH112 - these never raise
        return None
    from cities.sets import built_in

    problem = built_in(name)
    if problem is None and not os.path.isdir(name):  # noqa: PTH112
        raise InputError(f"{printable(name)}: no such file or set; {SETS}")
    return problem


def refuse_options(kind: str, **options: object) -> None:
    for option, value in options.items():
        if value is not None:
            raise InputError(f"--{option} does not apply to {kind}")


def kind_of(text: str) -> str:
    opening = text[:OPENING_CHARACTERS]
    found = (kind for kind, sign in SIGNS.items() if re.search(sign, opening, re.I | re.M))
    return next(found, "a table")


def from_bytes(
    data: bytes, sheet: str | int | None, columns: str | None, encoding: str | None
) -> Problem:
    if data.startswith(ZIP):
        from cities.formats.archive import Archive

        archive = Archive(data)
        if archive.is_workbook:
            from cities.formats import workbook

            workbook.check_extent(archive)
            return workbook.read(data, sheet, columns)
        data = archive.document()
    elif data.startswith(OLD_EXCEL):
        from cities.formats import workbook

        return workbook.read(data, sheet, columns)
    refuse_options("a file that is not a workbook", sheet=sheet)
    text = decoded(data, encoding)
    del data
    return from_text(text, columns)


def from_text(text: str, columns: str | None) -> Problem:
    kind = kind_of(text)
    if kind == "a table":
        from cities.formats import delimited, tables

        return tables.read(delimited.read(text), columns)
    if kind == "JSON":
        from cities.formats import geojson, records, tables

        document = records.parsed(text)
        if not geojson.is_geojson(document):
            return tables.read(records.as_table(document), columns)
        refuse_options("GeoJSON", columns=columns)
        return geojson.read(document, text)
    refuse_options(kind, columns=columns)
    if kind == "TSPLIB":
        from cities.formats import tsplib

        return tsplib.read(text)
    from cities.formats import gpx, kml

    if not (root := re.search(r"<(?:\w+:)?(gpx|kml|Placemark)\b", text)):
        raise InputError("this XML or HTML is neither GPX nor KML")
    return gpx.read(text) if root[1] == "gpx" else kml.read(text)


def load_tour(path: str | PathLike[str], problem: Problem) -> tuple[Problem, Tour]:
    """A checked tour from an itinerary, a TSPLIB tour or our JSON.

    The problem comes back as an open path if the tour was saved as one.
    """
    from cities.formats import delimited, itinerary, records, tour

    with about(os.fspath(path)):
        text = decoded(read_bytes(os.fspath(path)), None)
        match kind_of(text):
            case "TSPLIB":
                order, closed = tour.read(text, problem)
            case "JSON":
                order, closed = records.read_tour(records.parsed(text), problem)
            case _:
                order, closed = itinerary.read(delimited.read(text), problem)
        if not closed:
            problem = replace(problem, route=replace(problem.route, closed=False))
        if fault := route_fault(problem, order):
            raise InputError(printable(fault))
    return problem, order
