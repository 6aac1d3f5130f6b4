"""The whole build, on tiny stand-ins for its sources."""

import json
import sys

import numpy as np
import pytest

from cities import atlas
from cities.build.__main__ import main
from cities.build.outlines import Arc, vertex_detail

TOWNS = [
    ("UA", "Kyiv", 50.4, 30.5, 3_000_000, ["Kiev", "Київ", "IEV", "ji fu"]),
    ("UA", "Obolon", 50.5, 30.5, 300_000, []),
    ("UA", "Lviv", 49.8, 24.0, 200_000, []),
    ("UA", "Faraway", 10.0, 30.0, 900_000, []),
    ("UA", "Hamlet", 50.0, 28.0, 50, []),
    ("RU", "Kursk", 51.7, 36.2, 400_000, ["Lviv"]),
]
# Two boxes that share a side, as steps of a tenth of a degree.
ARCS = [
    [[340, 480], [0, 50]],
    [[340, 530], [-110, 0], [0, -50], [110, 0]],
    [[340, 480], [60, 0], [0, 50], [-60, 0]],
]


def topology(layer, ids):
    shapes = [
        {"id": number, "arcs": [rings], "properties": {"name": ""}}
        for number, rings in zip(ids, ([0, 1], [2, ~0]), strict=True)
    ]
    transform = {"scale": [0.1, 0.1], "translate": [0, 0]}
    return {"transform": transform, "arcs": ARCS, "objects": {layer: {"geometries": shapes}}}


@pytest.fixture
def built(tmp_path, monkeypatch):
    fields = ["countrycode", "name", "latitude", "longitude", "population", "alternatenames"]
    sources = {
        "cities1000": {t[1]: dict(zip(fields, t, strict=True), admin1code="") for t in TOWNS},
        "countries": {
            code: {"iso": code, "iso3": code, "name": code, "isonumeric": number}
            for code, number in (("UA", 804), ("RU", 643))
        },
        "countries-10m": topology("countries", ["804", "643"]),
        "states-10m": topology("states", ["01", "02"]),
    }
    for name, content in sources.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(content))
    options = [f"--{name}={tmp_path}" for name in ("geonames", "us-atlas", "world-atlas", "output")]
    monkeypatch.setattr(sys, "argv", ["build", *options])
    monkeypatch.setattr("cities.build.towns.FIRST_CITIES", {})
    main()
    monkeypatch.setattr(atlas, "DATA", tmp_path)
    for name in ("archive", "countries", "towns", "outlines"):
        monkeypatch.setattr(atlas, name, getattr(atlas, name).__wrapped__)


def test_towns_come_back_spread_out_with_overseas_ones_last(built):
    towns = atlas.towns("UA")
    assert towns.names == ["Kyiv", "Lviv", "Obolon", "Faraway"]
    assert towns.lat_lon[1].tolist() == [49.8, 24.0]
    assert atlas.countries()["UA"].cities == 3


def test_aliases_leave_out_codes_and_other_towns_names(built):
    assert atlas.unpack("aliases", "aliases")[1].decode().split("\n") == ["kiev", "киів"]


def test_outlines_know_their_two_sides(built):
    outlines = atlas.outlines("countries")
    assert outlines.sides.tolist() == [[0, 1], [1, atlas.SEA], [0, atlas.SEA]]
    assert outlines.lat_lon[outlines.arc == 1].tolist() == [[53, 34], [53, 23], [48, 23], [48, 34]]


def test_detail_is_the_distance_from_the_simpler_line():
    line = np.array([(0, 0), (0.5, 2), (1, 4), (0.25, 6), (-1, 8), (-0.75, 12)])
    detail = vertex_detail(Arc(line, (0, atlas.SEA)))
    assert detail[1] == 0
    assert detail[2] == pytest.approx(1.25, abs=0.01)
