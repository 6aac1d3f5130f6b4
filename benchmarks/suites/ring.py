"""The self-organising ring: how short its tours are, and how soon."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.harness import Bench, Figure, mean_gap, runs, unseen

# The constants were chosen on other public instances than these.
BANDS = {
    "up to 200": (1.2, (60, 120, 200), ("att48", "eil51", "gr96", "gr120", "qa194")),
    "201 to 1,000": (2.7, (300, 600, 1000), ("tsp225", "fl417", "att532", "dsj1000")),
    "1,001 to 15,000": (4.8, (2000, 5000), ("u1432", "pr2392", "fnl4461", "usa13509")),
}


def measure(bench: Bench) -> Iterator[Figure]:
    for band, (target, sizes, names) in BANDS.items():
        problems = [*bench.public(*names), *(each for size in sizes for each in unseen(size, 2))]
        results = runs("ring", problems, seeds=2 if sizes[0] > 1000 else 5)
        note = f"{len(problems)} problems"
        yield Figure(f"ring, gap, {band} cities", mean_gap(results), "%", target, note=note)
    targets = {734: 0.25, 13509: 4, 85900: None}
    for problem in bench.public("uy734", "usa13509", "pla85900"):
        results = runs("ring", [problem], seeds=3 if len(problem) < 20_000 else 1)
        seconds, note = median(each.seconds for each in results), f"gap {mean_gap(results):.1f}%"
        name = Path(problem.source).stem
        yield Figure(f"ring, time, {name}", seconds, "s", targets[len(problem)], note=note)
