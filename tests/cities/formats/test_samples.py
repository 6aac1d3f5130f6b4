"""The files in tests/cities/inputs: as they are, packed, piped and damaged."""

import gzip
import io
import os
import subprocess
import sys
import threading
from functools import cache
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cities
from tests.cities.formats.samples import EXPECTED, INPUTS, READABLE, workbook, zipped
from tests.problems import brute_force


def held_karp(problem):
    legs = problem.distance_matrix().tolist()

    @cache
    def home_from(city, left):
        onward = (legs[city][stop] + home_from(stop, left - {stop}) for stop in left)
        return min(onward, default=legs[city][0])

    return home_from(0, frozenset(range(1, len(problem))))


def content(name):
    data = (INPUTS / name).read_bytes()
    return gzip.decompress(data) if name.endswith(".gz") else data


def same(one, other):
    return one.names == other.names and (one.distance_matrix() == other.distance_matrix()).all()


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_sample_gives_its_expected_result(row):
    path = INPUTS / row["file"]
    if row["status"] == "error":
        with pytest.raises(cities.InputError) as caught:
            cities.load(path)
        assert str(caught.value).startswith(f"{path}: line ")
        assert row["message_names"] in str(caught.value)
        return
    problem = cities.load(path)
    assert (len(problem), problem.source) == (int(row["cities"]), str(path))
    optimum = brute_force(problem) if len(problem) <= 7 else held_karp(problem)
    assert optimum == pytest.approx(float(row["optimal_length"]), abs=1e-6, rel=0)


@pytest.mark.parametrize("name", READABLE)
def test_gzipped_on_standard_input(name, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(content(name)))))
    assert same(cities.load("-"), cities.load(INPUTS / name))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("name", ["usa13.csv", "waypoints.gpx", "points.geojson", "one_way.atsp"])
def test_saved_again_by_windows(name, encoding, read):
    text = content(name).decode().replace("\n", "\r\n")
    assert same(read(text.encode(encoding)), cities.load(INPUTS / name))


def test_named_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[content("usa13.csv")], daemon=True).start()
    assert len(cities.load(pipe)) == 13


def test_a_plain_file_imports_nothing_heavy():
    script = "import cities, sys; cities.load(sys.argv[1]); print(*sys.modules)"
    command = [sys.executable, "-c", script, INPUTS / "duplicates.csv"]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not {"numba", "python_calamine", "defusedxml"} & set(modules)


SCRAPS = [
    *(bytes([byte]) for byte in b"\0\n\t \"',-.:;<>[]{}09e\xff\x1b"),
    *b"nan inf 1e999 1e308 -1 null 99999999999999999999 EOF &a; lat x \xc2\xb2".split(),
]
EDITS = st.tuples(
    st.floats(0, 1), st.sampled_from([0, 1, 1, 3, 20, 9999]), st.sampled_from([b"", *SCRAPS])
)


def mutated(data, edits):
    for where, removed, added in edits:
        at = int(where * len(data))
        data = data[:at] + added + data[at + removed :]
    return data


@pytest.mark.filterwarnings("error")
@settings(max_examples=300)
@given(st.sampled_from(READABLE), st.lists(EDITS, min_size=1, max_size=4))
def test_a_damaged_file_is_read_or_refused(read, name, edits):
    try:
        problem = read(mutated(content(name), edits))
    except cities.InputError as error:
        assert str(error).isprintable() and len(str(error)) < 500
    else:
        assert 0 <= problem.length(np.arange(len(problem))) < np.inf


@given(
    st.sampled_from(["xl/workbook.xml", "xl/worksheets/sheet2.xml"]), st.lists(EDITS, max_size=3)
)
def test_a_damaged_workbook_is_read_or_refused(read, part, edits):
    with ZipFile(io.BytesIO(workbook(Trip=[["x", "y"], [1, 2], [3, 4]]))) as book:
        members = {name: book.read(name) for name in book.namelist()}
    try:
        assert len(read(zipped(members | {part: mutated(members[part], edits)}))) <= 2
    except cities.InputError as error:
        assert str(error).isprintable()


@pytest.mark.filterwarnings("error")
@settings(max_examples=100)
@given(st.sampled_from([".csv", ".tour", ".json"]), st.lists(EDITS, min_size=1, max_size=3))
def test_a_damaged_tour_is_read_or_refused(tmp_path, extension, edits):
    problem, path = cities.load(INPUTS / "named_matrix.csv"), tmp_path / f"route{extension}"
    cities.save(path, problem, [0, 2, 4, 1, 3, 5])
    path.write_bytes(mutated(path.read_bytes(), edits))
    try:
        assert sorted(cities.load_tour(path, problem)[1]) == list(range(6))
    except cities.InputError as error:
        assert str(error).isprintable()
