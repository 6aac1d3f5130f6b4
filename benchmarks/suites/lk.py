"""Chained Lin-Kernighan beside fast-tsp and LKH, and on its own from 50 to a million cities."""

import json
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean, geometric_mean, median

import numpy as np

import cities
import solvers
from benchmarks import rivals
from benchmarks.harness import UNSEEN, Bench, Figure, mean_gap, reference, runs, unseen
from cities import Problem
from cities.distance import Rule
from solvers.bound import lower_bound
from solvers.optimum import known_optimum
from solvers.result import percent_above

# The constants were chosen on these and pla85900, and the default work on SMALL and ONE_WAY.
TUNED_ON = ("pr1002", "u1432", "fl1577", "pr2392", "fnl4461")
NOT_TUNED_ON = ("dsj1000", "d1291", "rl1889", "fl3795", "usa13509")
SMALL = ("att48", "eil51", "berlin52", "brazil58", "st70", "gr96", "kroA100", "rd100")
ONE_WAY = ("br17", "ftv33", "ft53", "kro124p", "ftv170")
MEDIUM = 2500  # cities; up to here there is time to repeat fast-tsp's runs

ALONE = """
import json, re, sys, cities, solvers
result = solvers.solve(cities.load(sys.argv[1]), **json.loads(sys.argv[2]))
peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
print(json.dumps([result.seconds, result.length, int(peak) * 1024 / 1e6]))
"""


def measure(bench: Bench) -> Iterator[Figure]:
    problems = [*bench.public(*TUNED_ON, *NOT_TUNED_ON), unseen(2000, 2)[1], _holed_grid()]
    problems = sorted([*problems, cities.load("world:1500"), unseen(7000)[0]], key=len)
    if find_spec("fast_tsp") and find_spec("LKHpy"):
        yield from _time_to_half_a_percent(problems)
        yield from _gap_after_a_second([each for each in problems if len(each) <= MEDIUM])
    yield from _large(bench)
    yield from _small(bench)
    yield from _one_way(bench)
    yield from _defaults_and_limits()
    yield from _awkward()
    yield from _baseline()


def _name(problem: Problem) -> str:
    return Path(problem.source).stem


def _gap(problem: Problem, length: float) -> float:
    return percent_above(length, reference(problem))


def _holed_grid() -> Problem:
    """Like a circuit board: a lattice with a third of its points missing, and many ties."""
    lattice = np.indices((52, 52)).reshape(2, -1).T * 100.0
    return Problem(
        "grid1800", Rule.EUC_2D, xy=np.random.default_rng(UNSEEN).permutation(lattice)[:1800]
    )


def _time_to_half_a_percent(problems: list[Problem]) -> Iterator[Figure]:
    ratios = []
    for problem in problems:
        target, most = 1.005 * reference(problem), min(len(problem) / 1000, 8)
        ours = median(
            solvers.solve(problem, seed=seed, target=target, time_limit=most).seconds
            for seed in range(1, 6)
        )
        repeats = 3 if len(problem) <= MEDIUM else 1
        ladders = sorted(rivals.fast_tsp_until(problem, target, most) for _ in range(repeats))
        theirs, lkh = ladders[repeats // 2], rivals.lkh(problem)
        ratios.append(theirs.seconds / ours)
        note = f"lk {ours:.3f} s; fast-tsp {'over ' * (theirs.length > target)}"
        note += f"{theirs.seconds:.3f} s; LKH "
        note += f"{_gap(problem, lkh.length):.2f}% in {lkh.seconds:.2f} s" if lkh else "aborted"
        what = f"lk, sooner to 0.5% than fast-tsp, {_name(problem)}"
        yield Figure(what, ratios[-1], "x", at_least=2, note=note)
    yield Figure("lk, sooner to 0.5%, geometric mean", geometric_mean(ratios), "x", at_least=8)


def _gap_after_a_second(problems: list[Problem]) -> Iterator[Figure]:
    gaps = {}
    for problem in problems:
        ours = fmean(solvers.solve(problem, seed=seed, time_limit=1).length for seed in (1, 2))
        theirs = fmean(rivals.fast_tsp(problem, 1).length for _ in range(2))
        gaps[_name(problem)] = _gap(problem, ours), _gap(problem, theirs)
    gaps["mean"] = np.mean(list(gaps.values()), axis=0)
    for name, pair in gaps.items():
        ours, theirs = np.round(pair, 2) + 0.0
        note = "the target is fast-tsp's gap; 2 runs each"
        yield Figure(f"lk, gap after 1 s, {name}", ours, "%", theirs, note=note)


def _alone(source: str, **options: object) -> list[float]:
    """Seconds, length and peak megabytes, from a process of its own."""
    command = [sys.executable, "-c", ALONE, source, json.dumps(options)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def _large(bench: Bench) -> Iterator[Figure]:
    solvers.solve(cities.load("random:200"))  # so that no process measured has to compile
    for problem in bench.public("pla85900"):
        path, optimum = bench.instances / "pla85900.tsp", known_optimum(problem)
        for limit, target in ((2, 1), (5, 0.5)):
            _, length, megabytes = _alone(str(path), time_limit=limit)
            yield Figure(
                f"lk, pla85900, gap in {limit} s", percent_above(length, optimum), "%", target
            )
        yield Figure("lk, pla85900, memory", megabytes, "MB", 300)
    seconds, _, megabytes = _alone("random:1000000", parameters={"kicks": 0})
    yield Figure("lk, random:1000000, to a local optimum", seconds, "s", 60)
    yield Figure("lk, random:1000000, memory", megabytes, "MB", 1500)


def _small(bench: Bench) -> Iterator[Figure]:
    problems = [*bench.public(*SMALL), *unseen(100, 6), cities.load("fr:100")]
    results = runs("lk", problems, seeds=14)
    optimal = [_gap(each.problem, each.length) < 1e-9 for each in results]
    note = f"{len(results)} runs; against the best found where no optimum is published"
    yield Figure("lk, up to 100 cities, optimal", 100 * fmean(optimal), "%", at_least=99, note=note)
    slowest = max(median(r.seconds for r in results if r.problem is each) for each in problems)
    yield Figure("lk, up to 100 cities, the slowest problem", slowest, "s", 0.1)


def _one_way(bench: Bench) -> Iterator[Figure]:
    if results := runs("lk", bench.public(*ONE_WAY), seeds=5):
        worst = max(_gap(each.problem, each.length) for each in results)
        yield Figure("lk, asymmetric, worst gap", worst, "%", 1, note=f"{len(results)} runs")
        yield Figure("lk, asymmetric, slowest run", max(each.seconds for each in results), "s", 2)
    for size in (200, 2000):
        detours = np.random.default_rng([UNSEEN, size]).uniform(1, 1.1, (size, size))
        roads = Problem("roads", Rule.MATRIX, matrix=unseen(size)[0].distance_matrix() * detours)
        result = solvers.solve(roads)
        gap, note = percent_above(result.length, lower_bound(roads)), f"in {result.seconds:.2f} s"
        yield Figure(f"lk, one-way roads, {size:,} cities, above the bound", gap, "%", note=note)


def _defaults_and_limits() -> Iterator[Figure]:
    for source, most in (("usa:50", 0.1), ("random:10000", 5)):
        yield Figure(
            f"lk, defaults, {source}", solvers.solve(cities.load(source)).seconds, "s", most
        )
    misses = [
        abs(solvers.solve(unseen(size)[0], time_limit=limit).seconds / limit - 1)
        for size, limit in ((50, 0.1), (2000, 0.1), (20_000, 0.5), (200_000, 1))
    ]
    yield Figure("lk, worst miss of a time limit", 100 * max(misses), "%", 10, note="0.1 to 1 s")


def _awkward() -> Iterator[Figure]:
    size, rng = 50_000, np.random.default_rng(UNSEEN)
    points, heaps = rng.random((size, 2)), rng.choice(rng.random((100, 2)), size)
    layouts = {
        "uniform": points,
        "one spot": points * 0,
        "100 heaps": heaps,
        "100 tight clusters": heaps + 1e-7 * points,
        "a line": points[:, [0, 0]],
        "a grid": np.indices((250, 200)).reshape(2, -1).T * 1.0,
    }
    seconds = {
        name: solvers.solve(
            Problem(name, Rule.EUCLIDEAN, xy=xy), parameters={"kicks": 2000}
        ).seconds
        for name, xy in layouts.items()
    }
    slowest = max(seconds, key=seconds.get)
    what = "lk, 50,000 awkward cities, time against uniform ones"
    yield Figure(what, seconds[slowest] / seconds["uniform"], "x", note=f"the slowest is {slowest}")


def _baseline() -> Iterator[Figure]:
    results = runs("two-opt", unseen(1000, 2))
    note = f"in {median(each.seconds for each in results):.2f} s"
    yield Figure("two-opt, gap, 1,000 cities", mean_gap(results), "%", note=note)
    yield Figure("two-opt, 10,000 cities", runs("two-opt", unseen(10_000), seeds=1)[0].seconds, "s")
