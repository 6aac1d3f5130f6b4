"""The state, province or country after a name: "Portland ME", "Lyon, France"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from cities import atlas
from cities.gazetteer.index import Matches
from cities.gazetteer.spelling import plain, plain_lines

# Besides each country's main name and codes. A territory also answers to its state's name.
COUNTRY_NAMES = {
    "AE": "UAE",
    "AT": "Österreich",
    "BA": "Bosnia",
    "BE": "België,Belgique",
    "BR": "Brasil",
    "CD": "DRC,DR Congo,Congo",
    "CG": "Congo",
    "CH": "Schweiz,Suisse,Svizzera",
    "CI": "Côte d'Ivoire",
    "CN": "PRC,中国",
    "CV": "Cape Verde",
    "CZ": "Czech Republic,Česko",
    "DE": "Deutschland",
    "DK": "Danmark",
    "ES": "España",
    "FI": "Suomi",
    "GB": "UK,Great Britain,Britain",
    "GR": "Ελλάδα",
    "HK": "China",
    "HR": "Hrvatska",
    "HU": "Magyarország",
    "IE": "Éire,Republic of Ireland",
    "IT": "Italia",
    "JP": "日本",
    "KR": "Korea,Republic of Korea",
    "MK": "Macedonia",
    "MM": "Burma",
    "MO": "Macau,China",
    "NL": "The Netherlands,Holland,Nederland",
    "NO": "Norge",
    "PL": "Polska",
    "PR": "US,USA,United States",
    "PS": "Palestine",
    "RU": "Russian Federation,Россия",
    "SE": "Sverige",
    "SZ": "Swaziland",
    "TL": "East Timor",
    "TR": "Türkiye",
    "UA": "Україна",
    "US": "United States of America,America",
    "VA": "Vatican City,Holy See",
}
MOST_WORDS = 6  # in the longest qualifier
MOST_QUALIFIERS = 3
SECOND_MEANING = 0.02  # after a town, CA and IN are US states far more often than countries


class Area(NamedTuple):
    """What a qualifier may mean: "Georgia" is a country and a state."""

    countries: set[int]
    provinces: set[int]

    def narrow(self, matches: Matches, is_code: bool) -> Matches:
        towns = atlas.towns()
        inside = {row: w for row, w in matches.items() if towns.province[row] in self.provinces}
        trust = SECOND_MEANING if inside and is_code else 1.0
        abroad = {
            row: w * trust for row, w in matches.items() if towns.country[row] in self.countries
        }
        return abroad | inside


class Reading(NamedTuple):
    """One way to take a line apart. Everything is in plain spelling."""

    name: bytes
    qualifiers: tuple[bytes, ...] = ()
    skipped: bool = False  # whether it passes over a part that is not known, such as a county

    def narrow(self, matches: Matches) -> Matches:
        for qualifier in self.qualifiers:
            matches = areas()[qualifier].narrow(matches, is_code=len(qualifier) == 2)
        return matches


@cache
def areas() -> dict[bytes, Area]:
    """By name or code, without spaces, so that "D.C." is "DC"."""
    found: dict[bytes, Area] = defaultdict(lambda: Area(set(), set()))

    def named(*names: str) -> list[Area]:
        return [found[key.replace(b" ", b"")] for key in plain_lines("\n".join(names)) if key]

    for number, country in enumerate(atlas.countries().values()):
        others = COUNTRY_NAMES.get(country.code, "").split(",")
        for area in named(country.code, country.long_code, country.name, *others):
            area.countries.add(number)
    for number, province in enumerate(atlas.provinces()):
        for area in named(province.code, *province.names):
            area.provinces.add(number)
    return dict(found)


def is_area(text: str) -> bool:
    return plain(text).replace(b" ", b"") in areas()


def readings(text: str) -> Iterator[Reading]:
    """Likeliest first: the whole line as a name, then more and more of it as qualifiers."""
    yield from peeled(Reading(plain(text)))
    parts = [key for part in re.split("[,()]", text) if (key := plain(part))]
    if len(parts) > 2:
        qualifiers = [part.replace(b" ", b"") for part in parts[1:]]
        if qualifiers[-1] in areas():
            yield Reading(parts[0], tuple(q for q in qualifiers if q in areas()), skipped=True)


def peeled(reading: Reading) -> Iterator[Reading]:
    yield reading
    words = reading.name.split()
    if len(reading.qualifiers) < MOST_QUALIFIERS:
        for cut in range(max(1, len(words) - MOST_WORDS), len(words)):
            if (qualifier := b"".join(words[cut:])) in areas():
                yield from peeled(Reading(b" ".join(words[:cut]), (qualifier, *reading.qualifiers)))
