"""From names to places, or to a message that says what stands in the way."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cities import atlas
from cities.arrays import Points
from cities.distance import on_unit_sphere
from cities.errors import InputError
from cities.gazetteer.company import Company
from cities.gazetteer.index import Matches, index
from cities.gazetteer.qualifiers import Area, Reading, areas, readings
from cities.projection import km_between
from cities.text import abridged

LONGEST_NAME = 120
MOST_LISTED = 3
CLEAR_LEAD = 3.0  # times as likely as the next town
LEAD_BY_ANOTHER_NAME = 10.0  # over a town whose own name it is: some other names are mistakes
LEAD_WITH_A_PART_SKIPPED = 30.0  # the part that was not understood may have pointed to the other
SAME_PLACE_KM = 20.0  # the two Kansas Cities are no dilemma
FAMOUS = 40_000.0  # the renown of a city of about 150,000, which may turn up in any list
# A stray is this far from the list, and this many of its widths.
STRAY_KM, STRAY_RATIO = 1500.0, 4.0
# Somewhere there is a village called each of these. It can be had by adding its state.
AIRPORT_CODE = re.compile("[A-Z]{3}")
EVERYDAY_WORDS = b"airport beach camp center centre church city college harbor home hospital \
hotel house lake market museum name office park place port school shop start station store total \
town university village work".split()
STREET = re.compile(
    r"\d.*[^\W\d]{2}.*\W[^\W\d]{2}|[^\W\d]{2}.*\W\d.*,|\d{4}"
    r"|\b(street|road|rd|avenue|ave|boulevard|blvd|lane|drive|rue|calle)\b|stra(ss|ß)e\b",
    re.IGNORECASE,
)


class Place(NamedTuple):
    name: str
    label: str  # says which city it is: "Portland, ME, United States"
    lat: float
    lon: float
    population: int


class UnknownPlace(InputError):  # noqa: N818
    """A name that does not lead to one city. `index` is its position in the list."""

    def __init__(self, message: str, index: int = 0) -> None:
        super().__init__(message)
        self.index = index


class Stop(NamedTuple):
    text: str
    index_in_list: int
    reading: Reading
    matches: Matches


def locate(names: Sequence[str]) -> list[Place]:
    """The city that each name means. Raises UnknownPlace rather than make a doubtful guess."""
    stops: dict[str, Stop] = {}
    for position, text in enumerate(names):
        if text not in stops:
            stops[text] = stop = Stop(text, position, *search(text))
            if not stop.matches:
                raise UnknownPlace(why_unknown(text), position)
    if not stops:
        return []
    distinct = list(stops.values())
    company = Company.of([stop.matches for stop in distinct])
    rows = [settle(stop, number, company) for number, stop in enumerate(distinct)]
    refuse_strays(distinct, rows)
    places = {stop.text: place(row) for stop, row in zip(distinct, rows, strict=True)}
    return [places[text] for text in names]


def candidates(text: str, near: Points | None = None) -> list[Place]:
    """Every city of this name, likeliest first given the latitudes and longitudes in `near`."""
    return likeliest(search(text)[1], near)


def suggestions(text: str, near: Points | None = None) -> list[Place]:
    """A few cities that a misspelt or unfinished name may mean, likeliest first."""
    text = text[:LONGEST_NAME]
    bare = next(readings(re.split("[,(]", text)[0]))
    for reading in (*reversed(list(readings(text))), bare):
        if reading.name:
            exact = reading.narrow(index().find(reading.name))
            if matches := exact or reading.narrow(index().resembling(reading.name)):
                return likeliest(matches, near, MOST_LISTED)
    return []


def search(text: str) -> tuple[Reading, Matches]:
    """The first reading of the text that fits any town."""
    for reading in readings(text) if len(text) <= LONGEST_NAME else ():
        matches = reading.narrow(index().find(reading.name))
        if not reading.qualifiers:
            famous = {row: weight for row, weight in matches.items() if weight >= FAMOUS}
            if area := area_named(reading.name):
                # "Texas" is not the village in Australia, but "Washington" is a city.
                return reading, area.narrow(matches, is_code=False) | famous
            if AIRPORT_CODE.fullmatch(text.strip()):
                matches = famous
            elif reading.name in EVERYDAY_WORDS:
                matches = {}
        if matches:
            return reading, matches
    return Reading(b""), {}


def area_named(key: bytes) -> Area | None:
    """Codes do not count: many are also the names of towns."""
    return areas().get(key.replace(b" ", b"")) if len(key) > 3 else None


def likeliest(matches: Matches, near: Points | None, most: int | None = None) -> list[Place]:
    if not matches:
        return []
    chances = Company.at(np.empty((0, 2)) if near is None else near).chances(matches)
    rows = np.array(list(matches))[np.argsort(-chances, kind="stable")]
    return [place(row) for row in rows[:most].tolist()]


def settle(stop: Stop, number: int, company: Company) -> int:
    """The row of the one town that is clearly the likeliest."""
    if len(stop.matches) == 1:
        return next(iter(stop.matches))
    chances = company.chances(stop.matches, number)
    order = np.argsort(-chances, kind="stable")
    rows, chances = np.array(list(stop.matches))[order], chances[order]
    lead = LEAD_WITH_A_PART_SKIPPED if stop.reading.skipped else CLEAR_LEAD
    own_name = np.array([index().names[row] == stop.reading.name for row in rows])
    leads = np.where(own_name & ~own_name[0], max(lead, LEAD_BY_ANOTHER_NAME), lead)
    points = on_unit_sphere(atlas.towns().lat_lon[rows[chances * leads > chances[0]]])
    if km_between(points[:1], points).max() <= SAME_PLACE_KM:
        return int(rows[0])
    places = [place(row) for row in rows[:MOST_LISTED].tolist()]
    if places[0].label == places[1].label:
        advice = f"there is more than one {places[0].label}, so it needs coordinates"
    else:
        unlisted = len(rows) - len(places)
        advice = f"write {either(places)}" + f" ({unlisted} more not shown)" * bool(unlisted)
    message = f"{abridged(stop.text)} could be several cities: {advice}"
    raise UnknownPlace(message, stop.index_in_list)


def refuse_strays(stops: list[Stop], rows: list[int]) -> None:
    """A village that is missing from the data must not turn into its namesake overseas."""
    if len(stops) < 3:
        return
    towns = atlas.towns()
    points = on_unit_sphere(towns.lat_lon[rows])
    middle = np.median(points, axis=0, keepdims=True)
    km = km_between(points[[km_between(middle, points).argmin()]], points)[0]
    far = km > max(STRAY_KM, STRAY_RATIO * np.median(km))
    home_countries = set(towns.country[rows][~far].tolist())
    for number in np.flatnonzero(far):
        stop, row = stops[number], rows[number]
        vouched_for = stop.reading.qualifiers or towns.country[row] in home_countries
        if not vouched_for and stop.matches[row] < FAMOUS:
            raise UnknownPlace(
                f"{abridged(stop.text)} is not a known city near the others: give its coordinates,"
                f" or write {either([place(row)])} if that is meant",
                stop.index_in_list,
            )


def place(row: int) -> Place:
    towns = atlas.towns()
    name, country = towns.names[row], towns.country[row]
    parts = [name, atlas.country_names()[country]]
    if towns.province[row] >= 0:
        province = atlas.provinces()[towns.province[row]]
        if province.code or has_rival_at_home(row):
            parts.insert(1, province.code or province.names[0])
    lat, lon = towns.lat_lon[row].tolist()
    return Place(name, ", ".join(parts), lat, lon, int(towns.population[row]))


def has_rival_at_home(row: int) -> bool:
    country, namesakes = atlas.towns().country, index().find(index().names[row])
    least = namesakes.pop(row) / LEAD_WITH_A_PART_SKIPPED
    return any(country[other] == country[row] and w > least for other, w in namesakes.items())


def why_unknown(text: str) -> str:
    if not abridged(text):
        return "the city's name is missing"
    if area_named(search(text)[0].name):
        return f"{abridged(text)} is a country or a state: name a city in it"
    if STREET.search(text[:LONGEST_NAME]):
        return f"{abridged(text)} is not a known city; a street address needs coordinates"
    hint = f" (did you mean {either(alike)}?)" if (alike := suggestions(text)) else ""
    return f"{abridged(text)} is not a known city{hint}"


def either(places: Sequence[Place]) -> str:
    return " or ".join(dict.fromkeys(f'"{place.label}"' for place in places))
