import csv
import errno
import json
import os
import sys
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cities
from tests.cities.formats.samples import INPUTS, READABLE

SCORED = [".csv", ".tour", ".json"]
AWKWARD = [
    "=1+1",
    "'=x",
    "-5",
    "@a",
    "+ b",
    'a "b" , c',
    "a\nb",
    "[/north]",
    "東京",
    "a;b;c",
    "lat",
    "<&>",
]
WORDS = st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=8).map(lambda s: f"a{s}z")
TEXTS = st.sampled_from(AWKWARD) | WORDS
STOPS = st.lists(
    st.tuples(st.floats(-90, 90), st.floats(-180, 180), TEXTS, TEXTS), min_size=1, max_size=6
)
TRIANGLE = cities.from_points([(0, 0), (3, 0), (3, 4)], ["A", "B", "C"])


def places(stops):
    lat, lon, names, notes = zip(*stops, strict=True)
    return cities.from_places(np.column_stack([lat, lon]), names, {"note": notes})


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


@given(STOPS, st.sampled_from([".csv", ".geojson", ".gpx"]), st.booleans())
def test_a_saved_route_loads_as_its_cities_in_order(tmp_path, stops, extension, is_open):
    problem = cities.with_route(places(stops), open=is_open)
    cities.save(path := tmp_path / f"route{extension}", problem, np.arange(len(stops))[::-1])
    loaded = cities.load(path)
    assert loaded.names == problem.names[::-1]
    assert loaded.lat_lon == pytest.approx(problem.lat_lon[::-1], rel=0, abs=1e-19)
    if extension != ".gpx":
        assert loaded.columns["note"] == problem.columns["note"][::-1]


@given(STOPS, st.sampled_from(SCORED), st.booleans(), st.randoms())
def test_a_saved_route_scores_the_same(tmp_path, stops, extension, is_open, chance):
    problem, tour = places(stops), chance.sample(range(len(stops)), len(stops))
    cities.save(path := tmp_path / f"r{extension}", cities.with_route(problem, open=is_open), tour)
    scored, found = cities.load_tour(path, problem)
    assert (found.tolist(), scored.route.closed) == (tour, not is_open)


@given(STOPS)
def test_saved_cities_load_the_same(tmp_path, stops):
    cities.save_cities(path := tmp_path / "cities.csv", problem := places(stops))
    loaded = cities.load(path)
    assert (loaded.names, loaded.columns) == (problem.names, problem.columns)
    assert np.array_equal(loaded.lat_lon, problem.lat_lon)


@pytest.mark.parametrize("source", ["usa13", "random:5", "de:5", str(INPUTS / "one_way.atsp")])
def test_saved_sets_load_the_same(tmp_path, source):
    cities.save_cities(path := tmp_path / "cities.csv", problem := cities.load(source))
    loaded = cities.load(path)
    assert (loaded.names, loaded.unit) == (problem.names, problem.unit)
    assert np.array_equal(loaded.distance_matrix(), problem.distance_matrix())


@pytest.mark.parametrize("extension", SCORED)
@pytest.mark.parametrize("name", sorted(set(READABLE) - {"fixed_edges.tsp"}))
def test_every_sample_can_be_scored(tmp_path, name, extension):
    problem = cities.load(INPUTS / name)
    tour = np.random.default_rng(1).permutation(len(problem))
    cities.save(path := tmp_path / f"route{extension}", problem, tour)
    assert np.array_equal(cities.load_tour(path, problem)[1], tour)


@pytest.mark.parametrize("extension", SCORED)
@pytest.mark.parametrize("source", ["usa13", "usa:13"])
def test_a_route_saved_in_another_unit(tmp_path, source, extension):
    cities.save(path := tmp_path / f"route{extension}", cities.load(source, unit="km"), range(13))
    assert len(cities.load_tour(path, cities.load(source, unit="mi"))[1]) == 13


@pytest.mark.parametrize("extension", SCORED)
@pytest.mark.parametrize(
    "sources", [("random:6", "circle:6"), (INPUTS / "one_way.atsp", INPUTS / "loose_header.tsp")]
)
def test_a_route_for_another_problem_is_refused(tmp_path, sources, extension):
    ours, other = map(cities.load, sources)
    cities.save(path := tmp_path / f"route{extension}", ours, range(6))
    with pytest.raises(cities.InputError, match="another problem"):
        cities.load_tour(path, other)


def test_the_itinerary(tmp_path):
    problem = replace(TRIANGLE, names=["=A1", "B", "Ç"], columns={"Order": ["-1", "@x", "7"]})
    cities.save(path := tmp_path / "route.csv", problem, [0, 2, 1])
    assert path.read_bytes().startswith(b"\xef\xbb\xbforder,")
    assert rows_of(path) == [
        ["order", "name", "x", "y", "leg", "total", "city_number", "Order_2"],
        ["1", "'=A1", "0", "0", "0", "0", "1", "-1"],
        ["2", "Ç", "3", "4", "5", "5", "3", "7"],
        ["3", "B", "3", "0", "4", "9", "2", "'@x"],
        ["4", "'=A1", "0", "0", "3", "12", "1", "-1"],
    ]


def test_an_itinerary_rearranged_in_a_german_spreadsheet(tmp_path):
    problem = cities.load(INPUTS / "semicolon_decimal_comma.csv")
    cities.save(path := tmp_path / "route.csv", problem, range(6))
    rows = rows_of(path)
    rows[2], rows[3] = rows[3], rows[2]
    path.write_text("\n".join(";".join(row).replace(".", ",") for row in rows), "cp1252")
    assert cities.load_tour(path, problem)[1].tolist() == [0, 2, 1, 3, 4, 5]


def test_an_itinerary_with_a_title_and_its_columns_moved(tmp_path):
    cities.save(path := tmp_path / "route.csv", TRIANGLE, [0, 2, 1])
    rows = (",".join(["NOTE", *reversed(row)]).upper() for row in rows_of(path))
    path.write_text("Monday\n\n" + "\n".join(rows))
    assert cities.load_tour(path, TRIANGLE)[1].tolist() == [0, 2, 1]
    again = cities.load(path)
    assert (again.xy.tolist(), list(again.columns)) == ([[0, 0], [3, 4], [3, 0]], ["NOTE"])


def test_geojson_is_cut_at_the_date_line(tmp_path):
    problem = cities.with_route(cities.from_places([(0, 170), (10, -170)]), open=True)
    cities.save(path := tmp_path / "route.geojson", problem, [0, 1])
    line = json.loads(path.read_text())["features"][-1]["geometry"]
    assert line["coordinates"] == [[[170, 0], [180, 5]], [[-180, 5], [-170, 10]]]


@pytest.mark.parametrize("extension", [".gpx", ".svg"])
def test_xml_is_well_formed_whatever_the_names(tmp_path, extension):
    problem = cities.from_places([(0, 0), (1, 1)], ["<b>&\x1b", "\ud800"])
    cities.save(path := tmp_path / f"route{extension}", problem, [0, 1])
    assert "<b>&" in "".join(ElementTree.parse(path).getroot().itertext())


def test_json_holds_the_details(tmp_path):
    cities.save(path := tmp_path / "route.JSON", TRIANGLE, [0, 2, 1], {"seed": 7})
    saved = json.loads(path.read_text())
    assert (saved["seed"], saved["length"], saved["names"]) == (7, 12, ["A", "C", "B"])


@pytest.mark.parametrize(
    ("text", "tour"),
    [
        ("TOUR_SECTION\n1 3 2", [0, 2, 1]),
        ("TOUR_SECTION\n2 0 1 2 -1 -1", [2, 0, 1]),
        ("[1, 0, 2]", [1, 0, 2]),
    ],
)
def test_tours_from_other_programs(file, text, tour):
    assert cities.load_tour(file(text), TRIANGLE)[1].tolist() == tour


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("TOUR_SECTION\n1\n2\n2\n-1", "line 4: B is visited twice"),
        ("TOUR_SECTION\n1\n2\n-1", "the tour has 2 of the 3 cities; C is missing"),
        ("TOUR_SECTION\n1\n2\n4\n-1", "line 4: there is no city 4; they are numbered 1 to 3"),
        ("DIMENSION: 4\nTOUR_SECTION\n1 2 3 4", "the tour has 4 cities but the problem has 3"),
        ('{"tour": [0, 1, 2.5]}', 'needs a "tour"'),
        ('{"tour": [0, 1, 2], "names": ["A", "C", "B"]}', 'stop 2: "C" stands for B'),
        ('{"tour": [1, 0, 2]}', "the route does not start at A"),
        ("name,x,y\nA,0,0", "this is not a saved route"),
    ],
)
def test_faulty_tours(file, text, message):
    with pytest.raises(cities.InputError) as caught:
        cities.load_tour(file(text), cities.with_route(TRIANGLE, start="A", open=True))
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("route.doc", "must end in one of .csv"),
        ("route.gpx", "needs latitudes and longitudes"),
        ("absent/route.csv", "its folder does not exist"),
        ("folder.csv", "this is a folder"),
        ("input.csv", "this is the input"),
        ("soft.csv", "this is the input"),
        ("hard.csv", "this is the input"),
        ("a" * 300 + ".csv", "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_destinations(tmp_path, file, name, message):
    source = file("x,y\n1,2", "input.csv")
    (tmp_path / "folder.csv").mkdir()
    (tmp_path / "soft.csv").symlink_to(source)
    (tmp_path / "hard.csv").hardlink_to(source)
    with pytest.raises(cities.InputError, match=message):
        cities.check_destination(tmp_path / name, cities.load(source))


def test_redirected_input_is_not_written_over(file, monkeypatch):
    with (source := file("x,y\n1,2", "input.csv")).open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        problem = cities.load("-")
    with pytest.raises(cities.InputError, match="this is the input"):
        cities.save(source, problem, [0])


def test_a_full_disk_loses_nothing(tmp_path, file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(cities.InputError, match="no space left"):
        cities.write_text(path := file("old"), "new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_permissions_and_links_are_kept(tmp_path, file):
    usual = file("old")
    cities.write_text(fresh := tmp_path / "fresh", "new")
    assert fresh.stat().st_mode == usual.stat().st_mode
    usual.chmod(0o640)
    (link := tmp_path / "link").symlink_to(usual)
    cities.write_text(link, "new")
    assert (link.is_symlink(), usual.read_text(), usual.stat().st_mode & 0o777) == (
        True,
        "new",
        0o640,
    )
