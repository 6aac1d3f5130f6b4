"""Towns from GeoNames, put in the order in which they join a built-in set."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cities.arrays import Flags, Points
from cities.atlas import TOWN_STEPS, pack, provinces
from cities.build.choices import DISTRICTS, FIRST_CITIES, USUAL_NAMES
from cities.distance import EARTH_RADIUS_KM, on_unit_sphere
from cities.projection import km_between

CITY_SUFFIX = {"JP": "-shi$", "KP": "-si$", "KR": "-si$"}
HAMLET, NOTED = 1000, 10  # outside the US, a place of fewer people needs this many names
LARGE = 100_000  # populations above this keep three figures, and others two
BUILT_UP_KM = 0.013  # times the root of the population: 39 km for New York, 4 km for 100,000 people
SUBURB_WEIGHT = 1e-3  # so that suburbs and boroughs follow the towns that stand alone
SIZE_POWER = 0.7  # lower, and sights outrank cities; higher, and suburbs outrank capitals
MOST_SPREAD = 2000  # the towns after these follow by population
OVERSEAS_KM = 700.0  # keeps Borneo with Malaysia, and parts Alaska, Madeira and the Canaries


@dataclass(frozen=True)
class Town:
    name: str
    country: str
    province: str
    lat: float
    lon: float
    population: int
    other_names: list[str]

    @property
    def fame(self) -> int:
        return len(self.other_names)


def read_towns(path: Path) -> list[Town]:
    towns = []
    for row in json.loads(path.read_bytes()).values():
        country, name = row["countrycode"], " ".join(row["name"].split())
        usual = USUAL_NAMES.get((country, name), re.sub(CITY_SUFFIX.get(country, "$"), "", name))
        others = sorted({name, *row["alternatenames"]} - {usual, ""})
        position = row["latitude"], row["longitude"]
        town = Town(usual, country, row["admin1code"], *position, row["population"], others)
        noted = town.population >= HAMLET or town.fame >= NOTED or country == "US"
        if noted and not (town.population > LARGE and name in DISTRICTS.get(country, ())):
            towns.append(town)
    return sorted(towns, key=lambda town: (-town.population, town.name, town.lat))


def positions(towns: Sequence[Town]) -> Points:
    return np.array([(town.lat, town.lon) for town in towns])


def spread_out(towns: Sequence[Town], region: str) -> list[Town]:
    """Each next town is the best by its renown times its distance from those before it."""
    points = on_unit_sphere(positions(towns))
    population = np.array([town.population + 1 for town in towns])
    renown = population**SIZE_POWER * [town.fame + 5 for town in towns]
    firsts = [
        max((row for row, town in enumerate(towns) if town.name == name), key=population.item)
        for name in FIRST_CITIES.get(region, "").split(",")
        if name
    ]
    room = np.full(len(towns), np.pi * EARTH_RADIUS_KM)
    order = []
    for turn in range(min(len(towns), MOST_SPREAD)):
        chosen = firsts[turn] if turn < len(firsts) else int(np.argmax(renown * room))
        order.append(chosen)
        km = km_between(points[chosen], points)
        beyond = km - BUILT_UP_KM * np.sqrt(population[chosen])
        np.minimum(room, np.maximum(beyond, SUBURB_WEIGHT * km), out=room)
        room[chosen] = -1
    rest = (row for row in np.argsort(-population, kind="stable") if room[row] >= 0)
    return [towns[row] for row in (*order, *rest)]


def joined_to_first(lat_lon: Points) -> Flags:
    """Which places can be reached from the first with no hop as long as OVERSEAS_KM."""
    cells, cell_of = np.unique(np.round(lat_lon * 2) / 2, axis=0, return_inverse=True)
    points = on_unit_sphere(cells)
    reached = np.arange(len(cells)) == cell_of[0]
    frontier = [cell_of[0]]
    while frontier:
        found = np.flatnonzero(
            (km_between(points[frontier.pop()], points) < OVERSEAS_KM) & ~reached
        )
        reached[found] = True
        frontier.extend(found)
    joined: Flags = reached[cell_of]
    return joined


def packed_towns(towns: Sequence[Town]) -> bytes:
    """A member that `atlas.towns` reads. Figures are rounded, to compress better."""
    numbers = {(row.country, row.source_code): n for n, row in enumerate(provinces(), 1)}
    return pack(
        [
            *np.round(positions(towns).T * TOWN_STEPS),
            [int(float(f"{town.population:.{2 + (town.population > LARGE)}g}")) for town in towns],
            [town.fame // 10 * 10 for town in towns],
            [numbers.get((town.country, town.province), 0) for town in towns],
        ],
        "\n".join(town.name for town in towns),
    )
