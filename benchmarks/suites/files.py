"""Reading and writing every format."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import cities
from benchmarks.harness import UNSEEN, Bench, Figure, seconds

ROWS = 100_000
MATRIX_CITIES = 1000
SHEET_ROWS = 20_000
# In a process of its own, so that the imports and the peak of memory are those of one load.
FRESH_LOAD = """
import re, sys, time, cities
started = time.perf_counter()
cities.load(sys.argv[1])
print(time.perf_counter() - started)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def fresh_load(path: Path) -> tuple[float, float]:
    """Seconds, and the most megabytes that the process held."""
    command = [sys.executable, "-c", FRESH_LOAD, str(path)]
    time, kilobytes = subprocess.run(command, capture_output=True, check=True).stdout.split()
    return float(time), int(kilobytes) * 1024 / 1e6


def places(count: int) -> cities.Problem:
    lat_lon = np.random.default_rng(UNSEEN).uniform((25, -125), (49, -67), (count, 2)).round(6)
    return cities.from_places(lat_lon, [f"Stop {city}" for city in range(count)])


def rows(problem: cities.Problem) -> Iterator[tuple[str, float, float]]:
    assert problem.lat_lon is not None
    return zip(problem.names, *problem.lat_lon.T.tolist(), strict=True)


def targets(bench: Bench, folder: Path) -> Iterator[Figure]:
    for path in bench.instances.glob("pla85900.tsp") if bench.instances else ():
        yield Figure("read pla85900", fresh_load(path)[0], "s", at_most=0.2)
    cities.save_cities(path := folder / "million.csv", places(1_000_000))
    time, megabytes = fresh_load(path)
    yield Figure("read a million-row CSV", time, "s", at_most=3)
    yield Figure("read a million-row CSV, peak memory", megabytes, "MB", at_most=600)
    for encoding in ("ascii", "utf-8", "cp1252"):
        text = "name;lat;lon\n" + "Mühlwiese;48,412;9,137\nGroße Eiche;48,905;10,264\n" * 25
        (path := folder / "small.csv").write_bytes(text.encode(encoding, "ignore"))
        yield Figure(f"a small {encoding} CSV adds to start-up", fresh_load(path)[0], "s", 0.15)


def routes(folder: Path) -> Iterator[Figure]:
    problem, tour = places(ROWS), np.arange(ROWS)
    for extension in cities.OUTPUT_FORMATS:
        path = folder / f"route{extension}"
        work: dict[str, Callable[[], object]] = {"write": partial(cities.save, path, problem, tour)}
        if extension in (".csv", ".geojson", ".gpx"):
            work["read"] = partial(cities.load, path)
        if extension in (".csv", ".tour", ".json"):
            work["score"] = partial(cities.load_tour, path, problem)
        for verb, task in work.items():
            yield Figure(f"{verb} {extension}, {ROWS:,} stops", seconds(task, 1), "s")


def other_inputs(folder: Path) -> Iterator[tuple[str, Path]]:
    import openpyxl

    placemark = (
        "<Placemark><name>{0}</name><Point><coordinates>{2},{1}</coordinates></Point></Placemark>"
    )
    marks = "\n".join(placemark.format(*row) for row in rows(places(ROWS)))
    (path := folder / "places.kml").write_text(f"<kml>{marks}</kml>")
    yield f"KML, {ROWS:,} stops", path

    sheet = (book := openpyxl.Workbook(write_only=True)).create_sheet()
    for row in [("name", "lat", "lon"), *rows(places(SHEET_ROWS))]:
        sheet.append(row)
    book.save(path := folder / "places.xlsx")
    yield f"xlsx, {SHEET_ROWS:,} stops", path

    matrix = np.random.default_rng(UNSEEN).integers(1, 10_000, (MATRIX_CITIES, MATRIX_CITIES))
    cities.save_cities(path := folder / "matrix.csv", cities.from_matrix(matrix))
    yield f"a CSV matrix of {MATRIX_CITIES:,} cities", path
    header = f"DIMENSION: {MATRIX_CITIES}\nEDGE_WEIGHT_TYPE: EXPLICIT\n"
    header += "EDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION"
    np.savetxt(path := folder / "matrix.atsp", matrix, "%d", header=header, comments="")
    yield f"a TSPLIB matrix of {MATRIX_CITIES:,} cities", path

    usa = cities.load("usa:50")
    names = map(", ".join, zip(usa.names, usa.columns["state"], strict=True))
    (path := folder / "names.txt").write_text("\n".join(names), encoding="utf-8")
    yield "a list of 50 city names", path


def measure(bench: Bench) -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        yield from targets(bench, Path(name))
        yield from routes(Path(name))
        for what, path in other_inputs(Path(name)):
            yield Figure(f"read {what}", fresh_load(path)[0], "s")
