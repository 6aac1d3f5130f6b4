"""The elastic net: how short its tours are, and how soon."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median

from benchmarks.harness import Bench, Figure, mean_gap, runs, unseen

# The constants were chosen on other public instances than these. bays29 and gr120 are road
# distances, of which the net sees only a sketch map.
BANDS = {
    "up to 200": (4.5, (60, 120, 200), ("bays29", "att48", "eil51", "gr96", "gr120", "qa194")),
    "201 to 1,000": (7, (300, 600, 1000), ("tsp225", "fl417", "att532", "gr666", "dsj1000")),
}
SECONDS = {"pr1002": 0.3, "usa13509": None}


def measure(bench: Bench) -> Iterator[Figure]:
    for band, (target, sizes, names) in BANDS.items():
        problems = [*bench.public(*names), *(each for size in sizes for each in unseen(size, 4))]
        gaps = {Path(each.source).stem: mean_gap(runs("elastic", [each], 2)) for each in problems}
        worst = max(gaps, key=gaps.__getitem__)
        note = f"{len(gaps)} problems; the worst is {worst}, {gaps[worst]:.1f}%"
        yield Figure(f"elastic, gap, {band} cities", fmean(gaps.values()), "%", target, note=note)
    for problem in bench.public(*SECONDS):
        results = runs("elastic", [problem], seeds=3 if len(problem) < 10_000 else 1)
        name = Path(problem.source).stem
        seconds, note = median(each.seconds for each in results), f"gap {mean_gap(results):.1f}%"
        yield Figure(f"elastic, time, {name}", seconds, "s", SECONDS[name], note=note)
    results = runs("elastic", unseen(30, 4), seeds=1, variant="paper")
    yield Figure("elastic, variant=paper, gap, 30 cities", mean_gap(results), "%")
