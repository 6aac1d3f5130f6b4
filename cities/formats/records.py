"""JSON: our results, and plain lists of places."""

import json
import math
from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np

from cities.arrays import Tour
from cities.checks import MOST_CITIES, check_count, locating
from cities.errors import InputError
from cities.formats.belonging import ANOTHER_PROBLEM, SAME_VALUE, check_names, in_saved_unit
from cities.formats.stops import Stops
from cities.formats.table import MOST_CELLS, MOST_COLUMNS, Table, as_cell
from cities.problem import Problem
from cities.route import checked_tour

MOST_CONTAINERS = 6 * MOST_CITIES  # a feature has four, and a line through them all one more


def parsed(text: str) -> Any:
    if text.count("{") + text.count("[") > MOST_CONTAINERS or text.count(",") > MOST_CELLS:
        raise InputError(f"this JSON is larger than the limit of {MOST_CITIES:,} cities needs")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        cause = error.msg.lower().removesuffix(" at").removesuffix(" starting")
        raise InputError(f"line {error.lineno}: the JSON is faulty or cut off ({cause})") from None
    except (RecursionError, ValueError):
        raise InputError("the JSON is nested too deeply, or has a huge number") from None


def as_text(value: object) -> str:
    if isinstance(value, dict | list | bool):
        return json.dumps(value, ensure_ascii=False)
    return as_cell(value)


def flattened(entry: dict[str, Any]) -> dict[str, str]:
    """An object within it gives a column for each key, such as "location lat"."""
    cells: dict[str, str] = {}
    for key, value in entry.items():
        if isinstance(value, dict):
            cells |= {f"{key} {inner}": as_text(part) for inner, part in value.items()}
        else:
            cells[key] = as_text(value)
    return cells


def as_table(document: Any) -> Table:
    """A list of objects, of rows or of names, perhaps as the one list in an object."""
    if isinstance(document, dict):
        if "tour" in document:
            raise InputError("this is a saved route; open its problem, or an itinerary (.csv)")
        lists = [value for value in document.values() if isinstance(value, list)]
        if len(lists) != 1:
            raise InputError("this JSON is neither GeoJSON nor a list of places")
        document = lists[0]
    check_count(len(document))
    if all(isinstance(item, dict) for item in document):
        items = list(map(flattened, document))
        keys = list(dict.fromkeys(chain(*items)))[: MOST_COLUMNS + 1]
        rows = ([item.get(key, "") for key in keys] for item in items)
        table = Table.of(chain([(1, keys)], enumerate(rows, 1)), row_word="item")
    else:
        rows = (list(map(as_text, item if isinstance(item, list) else [item])) for item in document)
        table = Table.of(enumerate(rows, 1), row_word="item")
    return table


def write(stops: Stops, details: Mapping[str, Any]) -> str:
    problem, tour = stops.problem, stops.tour
    length = problem.length(tour)
    basics = {
        "source": problem.source,
        "cities": len(problem),
        "length": int(length) if length.is_integer() else length,
        "unit": problem.unit,
        "tour": tour.tolist(),
        "names": stops.names[: len(tour)],
        "closed": problem.route.closed,
    }
    return json.dumps({**basics, **details}, ensure_ascii=False) + "\n"


def read_tour(document: Any, problem: Problem) -> tuple[Tour, bool]:
    saved = document if isinstance(document, dict) else {"tour": document}
    order, names, closed = saved.get("tour"), saved.get("names"), saved.get("closed", True)
    if not isinstance(order, list) or any(
        type(city) is not int or abs(city) > 1e18 for city in order
    ):
        raise InputError('the JSON needs a "tour": a list of the cities\' positions, from 0')
    if not isinstance(closed, bool):
        raise InputError('"closed" must be true or false')
    if saved.get("cities", len(problem)) != len(problem):
        raise InputError(f"the problem has {len(problem)} cities and the tour has another number")
    with locating(lambda stop: f"stop {stop + 1}"):
        tour = checked_tour(problem, order)
        if isinstance(names, list):
            check_names(problem, tour, list(map(as_text, names)))
    # With the same source, another length only means that the tour has been edited.
    length = saved.get("length")
    if saved.get("source", problem.source) != problem.source and isinstance(length, int | float):
        legs = in_saved_unit(problem, saved.get("unit")).distances(tour, np.roll(tour, -1))
        actual = legs.sum() if closed else legs[:-1].sum()
        if not (abs(length) < 1e300 and math.isclose(length, actual, rel_tol=SAME_VALUE)):
            raise InputError(f"the tour has another source and length; {ANOTHER_PROBLEM}")
    return tour, closed
