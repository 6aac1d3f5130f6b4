"""The points of a map file, gathered into a problem."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from cities.checks import check_count, locating
from cities.construct import from_places
from cities.errors import InputError
from cities.formats.numerals import Notation
from cities.formats.table import MOST_CELLS
from cities.problem import Problem


class Feature(NamedTuple):
    at: int  # its line, or its place in a list
    name: str
    lat: str
    lon: str
    data: dict[str, str]


def gathered(features: Iterable[Feature], place_of: Callable[[int], str], absent: str) -> Problem:
    """`absent` is what to say if there are none."""
    found = []
    for feature in features:
        found.append(feature)
        check_count(len(found))
    if not found:
        raise InputError(absent)
    places, names, lats, lons, data = zip(*found, strict=True)
    titles = dict.fromkeys(title for entry in data for title in entry)
    if len(titles) * len(found) > MOST_CELLS:
        raise InputError(f"the points have more than {MOST_CELLS // 10**6} million values in all")
    columns = {title: [entry.get(title, "") for entry in data] for title in titles}
    with locating(lambda index: place_of(places[index])):
        axes = Notation().numbers(lats, "latitude"), Notation().numbers(lons, "longitude")
        return from_places(np.column_stack(axes), [name.strip() for name in names], columns)
