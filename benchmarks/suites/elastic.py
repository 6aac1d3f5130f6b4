"""The elastic net: how short its tours are, and how soon."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.harness import Bench, Figure, mean_gap, runs, unseen

# The constants were chosen on other public instances than these.
BANDS = {
    "up to 200": (4.5, (60, 120, 200), ("att48", "eil51", "gr96", "gr120", "qa194")),
    "201 to 1,000": (7, (300, 600, 1000), ("tsp225", "fl417", "att532", "gr666", "dsj1000")),
}
SECONDS = {"pr1002": 0.3, "usa13509": None}


def measure(bench: Bench) -> Iterator[Figure]:
    for band, (target, sizes, names) in BANDS.items():
        problems = [*bench.public(*names), *(each for size in sizes for each in unseen(size, 2))]
        gap, note = mean_gap(runs("elastic", problems)), f"{len(problems)} problems"
        yield Figure(f"elastic, gap, {band} cities", gap, "%", target, note=note)
    for problem in bench.public(*SECONDS):
        results, name = runs("elastic", [problem]), Path(problem.source).stem
        seconds, note = median(each.seconds for each in results), f"gap {mean_gap(results):.1f}%"
        yield Figure(f"elastic, time, {name}", seconds, "s", SECONDS[name], note=note)
    (result,) = runs("elastic", unseen(10_000), seeds=1)
    yield Figure("elastic, time, 10,000 generated cities", result.seconds, "s")
    results = runs("elastic", unseen(30, 4), seeds=1, variant="paper")
    yield Figure("elastic, variant=paper, gap, 30 cities", mean_gap(results), "%")
