"""The built-in sets of cities."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from cities import atlas, generated
from cities.arrays import Ints, Points
from cities.atlas import Country, Towns
from cities.checks import MOST_CITIES
from cities.distance import Rule
from cities.errors import InputError
from cities.problem import Problem
from cities.region import WORLD

PATTERN_SEED = 1985  # a set is the same whatever seed its solver has
USUAL_COUNTRY_SIZE = 50
OTHER_NAMES = {"usa": "US", "uk": "GB"}

STATE_CAPITALS = (
    "Montgomery AL,Phoenix AZ,Little Rock AR,Sacramento CA,Denver CO,Hartford CT,Dover DE,"
    "Tallahassee FL,Atlanta GA,Boise ID,Springfield IL,Indianapolis IN,Des Moines IA,Topeka KS,"
    "Frankfort KY,Baton Rouge LA,Augusta ME,Annapolis MD,Boston MA,Lansing MI,Saint Paul MN,"
    "Jackson MS,Jefferson City MO,Helena MT,Lincoln NE,Carson City NV,Concord NH,Trenton NJ,"
    "Santa Fe NM,Albany NY,Raleigh NC,Bismarck ND,Columbus OH,Oklahoma City OK,Salem OR,"
    "Harrisburg PA,Providence RI,Columbia SC,Pierre SD,Nashville TN,Austin TX,Salt Lake City UT,"
    "Montpelier VT,Richmond VA,Olympia WA,Charleston WV,Madison WI,Cheyenne WY"
)
USA13_STATES = "NY CA IL MN CO TX WA MA CA MO TX AZ UT"
HOPFIELD_X = (0.4, 0.2439, 0.1707, 0.2293, 0.5171, 0.8732, 0.6878, 0.8488, 0.6683, 0.6195)
HOPFIELD_Y = (0.4439, 0.1463, 0.2293, 0.761, 0.9414, 0.6536, 0.5219, 0.3609, 0.2536, 0.2634)


class CitySet(NamedTuple):
    """An entry for a chooser. `name:N` is its source, or `name` alone for the usual size."""

    name: str
    description: str
    smallest: int
    largest: int
    usual: int
    make: Callable[[int], Problem]

    @property
    def fixed(self) -> bool:
        return self.smallest == self.largest


def catalogue() -> list[CitySet]:
    """Every set but those of `country_sets`."""
    usa, world = atlas.countries()["US"], len(atlas.world_cities())
    patterns = {
        "random": ("Points scattered evenly over a square", generated.scattered),
        "clusters": ("Points in clusters", generated.clustered),
        "circle": ("Points on a circle, where the best tour is plain to see", generated.circle),
        "grid": ("Points on a square grid, where many tours tie", generated.grid),
    }
    return [
        country_set(usa)._replace(name="usa", description="Cities of the lower 48 states"),
        CitySet("world", "Cities of the world", 1, world, 100, world_cities),
        CitySet("capitals", "The capitals of the lower 48 states", 48, 48, 48, capitals),
        CitySet("usa13", "13 US cities, with a table of miles between them", 13, 13, 13, usa13),
        CitySet("hopfield10", "The ten cities of Hopfield and Tank, 1985", 10, 10, 10, hopfield10),
        *(
            CitySet(name, description, 1, MOST_CITIES, 100, partial(pattern, arrange))
            for name, (description, arrange) in patterns.items()
        ),
    ]


def country_sets() -> list[CitySet]:
    """A set for each country, named by its code and described by its name, in order of name."""
    return sorted(map(country_set, atlas.countries().values()), key=lambda entry: entry.description)


def country_set(country: Country) -> CitySet:
    usual = min(USUAL_COUNTRY_SIZE, country.cities)
    make = partial(country_cities, country.code)
    return CitySet(country.code.lower(), country.name, 1, country.cities, usual, make)


def built_in(source: str) -> Problem | None:
    """The set that `source` names, such as "usa:50", or None if it names none."""
    match = re.fullmatch(r"([a-z][a-z0-9]+)(?::([^/\\]*))?", source.strip().lower())
    if match is None:
        return None
    name, size = match.groups()
    if country := atlas.countries().get(OTHER_NAMES.get(name, name.upper())):
        entry: CitySet | None = country_set(country)._replace(name=name)
    else:
        entry = next((entry for entry in catalogue() if entry.name == name), None)
    if entry is None:
        if len(name) == 2 and size and size.isdecimal():
            raise InputError(f"{name} is not a country's code; those are such as de, fr, jp and uk")
        return None
    count = entry.usual if size is None else checked_size(entry, size)
    label = name if entry.fixed else f"{name}:{count}"
    return replace(entry.make(count), source=label)


def checked_size(entry: CitySet, text: str) -> int:
    digits = re.sub("[,_]", "", text.strip())
    if re.fullmatch("[0-9]{1,9}", digits) and entry.smallest <= int(digits) <= entry.largest:
        return int(digits)
    if entry.fixed:
        raise InputError(f"{entry.name} has a fixed size, {entry.usual}: write just {entry.name}")
    raise InputError(
        f"{entry.name} takes from {entry.smallest} to {entry.largest:,} cities,"
        f" as in {entry.name}:{entry.usual}, not {text[:20]!r}"
    )


def on_map(towns: Towns, rows: Ints, region: str) -> Problem:
    if region == WORLD:
        names = atlas.country_names()
        columns = {"country": [names[number] for number in towns.country[rows].tolist()]}
    else:
        names = [province.code or province.names[0] for province in atlas.provinces()] + [""]
        provinces = [names[number] for number in towns.province[rows].tolist()]
        columns = {"state" if region == "US" else "region": provinces} if any(provinces) else {}
    return Problem(
        region,
        Rule.GREAT_CIRCLE_KM,
        lat_lon=towns.lat_lon[rows],
        names=[towns.names[row] for row in rows.tolist()],
        unit="km",
        region=region,
        importance=towns.population[rows].astype(float),
        columns=columns,
    )


def country_cities(code: str, count: int) -> Problem:
    return on_map(atlas.towns(code), np.arange(count, dtype=np.int32), code)


def world_cities(count: int) -> Problem:
    return on_map(atlas.towns(), atlas.world_cities()[:count], WORLD)


def us_cities(names_and_states: Iterable[Iterable[str]]) -> Problem:
    towns = atlas.towns("US")
    states = {row.code: n for n, row in enumerate(atlas.provinces()) if row.country == "US"}
    rows = []
    for name, state in names_and_states:
        in_state = np.flatnonzero(towns.province == states[state]).tolist()
        rows.append(next(row for row in in_state if towns.names[row] == name))
    return on_map(towns, np.array(rows), "US")


def capitals(_: int) -> Problem:
    return us_cities(capital.rsplit(" ", 1) for capital in STATE_CAPITALS.split(","))


def usa13(_: int) -> Problem:
    table = np.loadtxt(atlas.DATA / "usa13.csv", str, delimiter=",", encoding="utf-8")
    places = us_cities(zip(table[0, 1:], USA13_STATES.split(), strict=True))
    return replace(places, rule=Rule.MATRIX, matrix=table[1:, 1:].astype(float), unit="mi")


def hopfield10(_: int) -> Problem:
    xy = np.column_stack([HOPFIELD_X, HOPFIELD_Y])
    return Problem("hopfield10", Rule.EUCLIDEAN, xy=xy, names=list("ABCDEFGHIJ"))


def pattern(arrange: Callable[[int, "np.random.Generator"], Points], count: int) -> Problem:
    chance = np.random.default_rng([PATTERN_SEED, count])
    return Problem("pattern", Rule.EUCLIDEAN, xy=arrange(count, chance))
