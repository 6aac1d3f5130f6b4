"""The networks with a unit for each city and position: how valid, how short, and how soon."""

from collections.abc import Iterator
from statistics import fmean, median

import cities
import solvers
from benchmarks.harness import Bench, Figure, mean_gap, runs, unseen

# The constants were chosen on other problems than these.
NEAR_30 = ("bayg29", "bays29")
NEAR_100 = ("rd100", "gr96")
NEAR_1000 = ("dsj1000",)
HOPFIELD10_OPTIMUM = 2.690671
USA13_OPTIMUM = 7293


def measure(bench: Bench) -> Iterator[Figure]:
    yield from _grid(bench, "hopfield", gaps=(3, 12), seconds_at_100=None)
    yield from _grid(bench, "chaotic", gaps=(2, 7), seconds_at_100=1)
    yield from _as_published()
    yield from _boltzmann(bench)


def _grid(
    bench: Bench, method: str, gaps: tuple[float, float], seconds_at_100: float | None
) -> Iterator[Figure]:
    tiny = runs(method, unseen(10, 20), seeds=1)
    small = runs(method, [*unseen(30, 28), *bench.public(*NEAR_30)], seeds=2)
    large = runs(method, [*unseen(100, 8), *bench.public(*NEAR_100)], seeds=2)
    largest = runs(method, unseen(200), seeds=1)
    every = tiny + small + large + largest
    valid = 100 * fmean(not result.repaired for result in every)
    yield Figure(f"{method}, valid unrepaired", valid, "%", at_least=99, note=_count(every))
    yield _gap(tiny, 10)
    yield _gap(small, 30, gaps[0])
    yield _gap(large, 100, gaps[1])
    yield _time(large, 100, seconds_at_100)
    yield _gap(largest, 200)
    yield _time(largest, 200)


def _as_published() -> Iterator[Figure]:
    ten = [cities.load("hopfield10")]
    results = runs("hopfield", ten, seeds=100, variant="paper")
    valid = 100 * fmean(not result.repaired for result in results)
    yield Figure("hopfield, paper, valid on hopfield10", valid, "%", note=_count(results))
    results = runs("chaotic", ten, seeds=1000, variant="paper", beta=0.01)
    optimal, what = _share_at(HOPFIELD10_OPTIMUM, results), "chaotic, paper, optimal on hopfield10"
    yield Figure(what, optimal, "%", at_least=99, note=f"beta 0.01, {_count(results)}")


def _boltzmann(bench: Bench) -> Iterator[Figure]:
    results = runs("boltzmann", [cities.load("usa13")], seeds=100)
    optimal = _share_at(USA13_OPTIMUM, results)
    yield Figure("boltzmann, optimal on usa13", optimal, "%", at_least=100, note=_count(results))
    yield _gap(runs("boltzmann", [*unseen(100, 8), *bench.public(*NEAR_100)], seeds=2), 100, 0.3)
    results = runs("boltzmann", [*unseen(1000, 2), *bench.public(*NEAR_1000)], seeds=2)
    yield _gap(results, 1000, 1)
    yield _time(results, 1000, 1.5)
    for problem in bench.public("usa13509"):
        results = runs("boltzmann", [problem], seeds=1)
        yield _gap(results, len(problem))
        yield _time(results, len(problem))


def _share_at(optimum: float, results: list[solvers.Result]) -> float:
    """The percentage of runs that found it with no repair."""
    return 100 * fmean(not each.repaired and round(each.length, 6) <= optimum for each in results)


def _gap(results: list[solvers.Result], size: int, target: float | None = None) -> Figure:
    what = f"{results[0].method}, gap, {size:,} cities"
    return Figure(what, mean_gap(results), "%", target, note=_count(results))


def _time(results: list[solvers.Result], size: int, target: float | None = None) -> Figure:
    what = f"{results[0].method}, time, {size:,} cities"
    return Figure(what, median(each.seconds for each in results), "s", target)


def _count(results: list[solvers.Result]) -> str:
    return f"{len(results):,} runs" if len(results) > 1 else "one run"
