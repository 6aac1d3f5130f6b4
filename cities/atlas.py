"""The towns, countries and outlines in cities/data, which `python -m cities.build` makes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

import numpy as np

from cities.arrays import Floats, Ints, Points
from cities.projection import Box

DATA = Path(__file__).with_name("data")
TOWN_STEPS = 1000  # to a degree: a town is placed to about 100 m
OUTLINE_STEPS = 250  # to a degree: about the sources' own precision
DETAIL_STEPS = 4  # to a doubling of a vertex's detail
SEA = -1


class Country(NamedTuple):
    code: str
    name: str
    long_code: str  # of three letters
    towns: int
    cities: int  # its first towns, which are on or near the mainland and make up its set
    box: Box  # around the mainland


class Province(NamedTuple):
    country: str
    source_code: str  # as GeoNames has it
    code: str  # as people write it; may be empty
    names: list[str]


@dataclass(frozen=True)
class Towns:
    """Columns with a row for each town."""

    lat_lon: Points
    population: Ints
    fame: Ints  # how many names it has in the world's languages, roughly
    province: Ints  # a position in `provinces()`, or -1
    country: Ints  # a position in `countries()`
    text: bytes  # the names, a line each

    @cached_property
    def names(self) -> list[str]:
        return self.text.decode().split("\n")


class Outlines(NamedTuple):
    """Arcs, each with the same two neighbours all along it, laid end to end."""

    lat_lon: Points
    detail: Floats  # how far, in degrees, the line would move without this vertex
    arc: Ints  # which arc each vertex is on
    sides: Ints  # each arc's two countries or states; the second may be SEA


def pack(columns: Sequence[Sequence[int] | np.ndarray], text: str = "") -> bytes:
    """Columns of integers, then text. Like bytes are stored together, which compresses better."""
    table = np.array(columns, "<i4")
    planes = table.view(np.uint8).reshape(*table.shape, 4).transpose(0, 2, 1)
    return np.array(table.shape, "<i4").tobytes() + planes.tobytes() + text.encode()


@cache
def archive(name: str) -> ZipFile:
    return ZipFile(BytesIO((DATA / f"{name}.zip").read_bytes()))


def unpack(name: str, member: str) -> tuple[Ints, bytes]:
    packed = archive(name).read(member)
    columns, rows = np.frombuffer(packed, "<i4", 2).tolist()
    planes = np.frombuffer(packed, np.uint8, 4 * columns * rows, 8).reshape(columns, 4, rows)
    table = np.stack([planes[:, byte] for byte in range(4)], axis=-1).view("<i4")[..., 0]
    return table, packed[8 + planes.size :]


@cache
def countries() -> dict[str, Country]:
    """By two-letter code, in the order that numbers them."""
    rows = json.loads(archive("towns").read("countries"))
    return {row[0]: Country._make([*row[:-1], Box(*row[-1])]) for row in rows}


@cache
def country_names() -> list[str]:
    return [country.name for country in countries().values()]


@cache
def provinces() -> list[Province]:
    lines = (DATA / "provinces.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines[1:])
    return [
        Province(country, source, code, names.split("|")) for country, source, code, names in rows
    ]


@cache
def towns(*codes: str) -> Towns:
    """The towns of these countries, or of all. Each country's are in the order of its set."""
    numbers = {code: number for number, code in enumerate(countries())}
    codes = codes or tuple(numbers)
    tables, texts = zip(*(unpack("towns", code) for code in codes), strict=True)
    lat, lon, population, fame, province = np.concatenate(tables, axis=1)
    country = np.repeat([numbers[code] for code in codes], [table.shape[1] for table in tables])
    lat_lon = np.column_stack([lat, lon]) / TOWN_STEPS
    return Towns(lat_lon, population, fame, province - 1, country, b"\n".join(texts))


def world_cities() -> Ints:
    """The rows of `towns()` that make up the world's set, in order."""
    rows: Ints = unpack("towns", "world")[0][0]
    return rows


@cache
def outlines(name: str) -> Outlines:
    """The "states" of the US, or the world's "countries", numbered as in `countries()`."""
    (lengths, *sides), _ = unpack("outlines", f"{name}.arcs")
    (*steps, detail), _ = unpack("outlines", f"{name}.vertices")
    # A step's sign is in its lowest bit, which leaves the high bytes empty.
    lat_lon = np.column_stack([np.cumsum((step >> 1) ^ -(step & 1)) for step in steps])
    return Outlines(
        lat_lon / OUTLINE_STEPS,
        np.exp2(detail / DETAIL_STEPS) / OUTLINE_STEPS,
        np.repeat(np.arange(len(lengths), dtype=np.int32), lengths),
        np.column_stack(sides),
    )
