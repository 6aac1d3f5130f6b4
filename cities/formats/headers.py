"""What a column's header says that it holds."""

import re
from functools import lru_cache

from cities.formats.numerals import is_number
from cities.formats.table import Table
from cities.text import folded

CITY = "city cities cityname town towns capital ort stadt ville ciudad citta cidade"
PLACE = "place places placename stop site location station destination"
WORDS = {
    "lat": "lat latitude latitudes lattitude latitud latitudine breite breitengrad breedtegraad"
    " szerokosc широта 纬度 緯度",
    "lon": "lon lng long longitude longitudes longtitude longitud longitudine lange laenge"
    " langengrad laengengrad lengtegraad dlugosc долгота 经度 経度 經度",
    "x": "x xcoord xpos easting eastings",
    "y": "y ycoord ypos northing northings",
    # In order of preference.
    "name": "name names title label nom nombre nome naam navn namn nazwa название 名称 名前"
    f" {PLACE} {CITY} address",
    "city": CITY,
    "place": PLACE,
    "street": "address street streetaddress addressline adresse strasse direccion",
    "from": "from origin source",
    "to": "to destination target",
    "hemisphere": "ns ew hemisphere",
    "id": "id number no nr node index",
    "state": "state province prov region st bundesland",
    "country": "country nation land pays pais iso",
    "pair": "coordinates coordinate coords coord latlon latlng latlong lonlat lnglat longlat gps"
    " position location point geo geolocation geometry geom wkt koordinaten coordonnees xy",
}
ROLES = {role: words.split() for role, words in WORDS.items()}
AXES = (("lat", "lon"), ("x", "y"))
ACCEPTED = "lat and lon (or latitude, longitude, lng, long), or x and y"
LIST_HEADERS = set(ROLES["name"]) - {"nome"}  # which is in Alaska
LONGEST_HEADER = 60
TITLE_ROWS = 6


@lru_cache(maxsize=1000)
def words(header: str) -> tuple[str, ...]:
    if len(header) > LONGEST_HEADER:
        return ()
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])", " ", header)
    return tuple(re.findall(r"[^\W\d_]+", folded(spaced)))


def key_of(header: str) -> str:
    return "".join(words(header))


def is_called(role: str, header: str) -> bool:
    return key_of(header) in ROLES[role]


def columns_for(role: str, header: list[str]) -> list[int]:
    """The columns called just that, or else those with such a word in their header; best first."""
    known = ROLES[role]
    exact = [column for column, cell in enumerate(header) if is_called(role, cell)]
    if exact:
        return sorted(exact, key=lambda column: known.index(key_of(header[column])))
    ranks = {
        column: sorted(map(known.index, said))
        for column, cell in enumerate(header)
        if (said := set(words(cell)).intersection(known))
    }
    return sorted(ranks, key=ranks.__getitem__)


def axes_in(header: list[str]) -> tuple[str, str] | None:
    return next((axes for axes in AXES if all(columns_for(axis, header) for axis in axes)), None)


def coordinate_header(table: Table) -> int | None:
    """The row that names two axes. A title may do so too, but a header is fuller."""
    rows = table.sample()
    found = [row for row, cells in enumerate(rows) if axes_in(cells)]
    found = [row for row in found if not all(map(is_number, rows[row][1:])) or len(rows[row]) == 1]
    return max(
        found,
        key=lambda row: (not any(map(is_number, rows[row])), sum(map(bool, rows[row]))),
        default=None,
    )


def name_header(table: Table) -> int | None:
    """The row that heads a list of names, if one does."""
    for row, cells in enumerate(table.sample()[:TITLE_ROWS]):
        if any(key_of(cell) in LIST_HEADERS for cell in cells):
            return row
    return None
