"""Built-in sets, maps, names and pictures."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from statistics import median

import numpy as np

from benchmarks.harness import UNSEEN, Bench, Figure, seconds, unseen
from cities import InputError, atlas, load
from cities.basemap import basemap
from cities.gazetteer import candidates, locate
from cities.labels import place_labels
from cities.picture import svg
from cities.scaling import inferred_plane

MAP = "from cities import basemap, sets; basemap.basemap(sets.built_in('{}'))"
LOOKUP = "from cities.gazetteer import locate; locate(['Perth', 'Oban', 'Ayr', 'Wick', 'Elgin'])"
TRIPS, STOPS, TRIP_KM = 300, 8, 400


def cold_ms(statement: str, imported: str = "numpy") -> float:
    """In a new process that has imported one package."""
    clock = "time.perf_counter()"
    script = f"import time, {imported}; started = {clock}; {statement}; print({clock} - started)"
    runs = (subprocess.check_output([sys.executable, "-c", script]) for _ in range(5))
    return 1000 * median(map(float, runs))


def trips() -> Iterator[Figure]:
    """Bare names of towns around a random one, each town as likely as the root of its size."""
    towns, rng = atlas.towns(), np.random.default_rng(UNSEEN)
    rows = np.flatnonzero(towns.population >= 15_000)
    weights = np.sqrt(towns.population[rows])
    right = wrong = asked = 0
    for centre in rng.choice(rows, TRIPS, p=weights / weights.sum()):
        offsets = (towns.lat_lon[rows] - towns.lat_lon[centre]) * 111
        near = weights * (np.abs(offsets).max(axis=1) < TRIP_KM)
        stops = rng.choice(rows, min(STOPS, np.count_nonzero(near)), False, near / near.sum())
        try:
            found = [
                (place.lat, place.lon) for place in locate([towns.names[row] for row in stops])
            ]
        except InputError:
            asked += 1
            continue
        misses = int((np.abs(found - towns.lat_lon[stops]).max(axis=1) > 0.25).sum())
        right, wrong = right + len(stops) - misses, wrong + misses
    note = f"{TRIPS} random regional trips of {STOPS} towns"
    yield Figure(
        "bare names taken for the wrong town", 100 * wrong / (right + wrong), "%", note=note
    )
    yield Figure("lists that ask for a state or country", 100 * asked / TRIPS, "%", note=note)


def refuse(names: list[str]) -> None:
    with suppress(InputError):
        locate(names)


def measure(bench: Bench) -> Iterator[Figure]:
    size = sum(path.stat().st_size for path in atlas.DATA.iterdir())
    yield Figure("built-in data", size / 1e6, "MB")
    yield Figure("usa:50 and its map, with imports", cold_ms(MAP.format("usa:50")), "ms")
    after_import = cold_ms(MAP.format("usa:50"), imported="cities")
    yield Figure("usa:50 and its map, after `import cities`", after_import, "ms")
    for source in ("de:50", "world:100"):
        yield Figure(f"{source} and its map, with imports", cold_ms(MAP.format(source)), "ms")

    yield Figure("5 names, with imports", cold_ms(LOOKUP), "ms")
    usa = load("usa:10000")
    names = [
        f"{name}, {state}" for name, state in zip(usa.names, usa.columns["state"], strict=True)
    ]
    names = [name for name in names if len(candidates(name)) == 1]
    yield Figure(f"{len(names):,} names with states", seconds(partial(locate, names)), "s")
    junk = [f"item {number}" for number in range(100_000)]
    yield Figure("refusing 100,000 lines of junk", seconds(partial(refuse, junk)), "s")
    yield from trips()

    rng = np.random.default_rng(UNSEEN)
    anchors, clear = rng.integers(0, (150, 45), (300, 2), np.int32), np.zeros((45, 150), bool)
    labelling = partial(place_labels, anchors, [9] * 300, clear, 60, rng.random(clear.shape) < 0.1)
    yield Figure("60 labels from 300 candidates", 1000 * seconds(labelling, 9), "ms")

    xy = unseen(5000)[0].xy @ (1, 1j)
    matrix = np.abs(xy[:, None] - xy)
    yield Figure("drawing a 5,000 x 5,000 matrix", seconds(partial(inferred_plane, matrix)), "s")
    world = load("world:30000")
    yield Figure("map behind world:30000", 1000 * seconds(partial(basemap, world)), "ms")
    picture = partial(svg, unseen(100_000)[0], np.arange(100_000, dtype=np.int32))
    yield Figure(
        "SVG of 100,000 cities", seconds(picture), "s", note=f"{len(picture()) / 1e6:.1f} MB"
    )
