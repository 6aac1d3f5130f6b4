"""KML, from Google Earth and Google My Maps. Longitude comes first."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from cities.errors import InputError
from cities.formats.features import Feature, gathered
from cities.formats.markup import elements, texts
from cities.problem import Problem
from cities.text import quoted

SHAPES = {"LineString", "LinearRing", "Polygon", "Track", "MultiTrack", "Model"}
POSITION = re.compile(r"([^\s,]+)\s*,\s*([^\s,]+)(?:\s*,\s*[^\s,]*)?")


def read(text: str) -> Problem:
    absent = "there are no placemarks with a point; lines and links to other maps are not stops"
    return gathered(placemarks(text), "line {}".format, absent)


def placemarks(text: str) -> Iterator[Feature]:
    for line, placemark in elements(text, ["Placemark"]):
        data = texts(placemark, "name", "description", "address")
        name = data.pop("name", "")
        points = list(placemark.iter("Point"))
        if not points and not any(part.tag in SHAPES for part in placemark.iter()):
            raise InputError(f"line {line}: the placemark {quoted(name)} has no coordinates")
        data |= extended_data(placemark)
        for point in points:
            written = point.findtext("coordinates", "").strip()
            if not (position := POSITION.fullmatch(written)):
                raise InputError(f"line {line}: expected longitude,latitude, not {quoted(written)}")
            yield Feature(line, name, position[2], position[1], data)


def extended_data(placemark: Element) -> dict[str, str]:
    return {
        entry.get("name", "data"): entry.findtext("value", entry.text or "").strip()
        for tag in ("Data", "SimpleData")
        for entry in placemark.iter(tag)
    }
