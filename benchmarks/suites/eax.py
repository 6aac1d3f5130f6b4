"""Edge assembly crossover: how often it finds the optimum, and how soon."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

import solvers
from benchmarks.harness import UNSEEN, Bench, Figure, mean_gap, runs, unseen
from cities import Problem

RUNS = 10
SECONDS = {"pcb442": None, "rat783": None, "pr1002": 3}
# The defaults were chosen on pr1002, att532 and gr666, with the first few seeds.
OTHERS = ("lin318", "uy734", "d1291", "pr2392", "fnl4461")


def measure(bench: Bench) -> Iterator[Figure]:
    for problem in bench.public(*SECONDS):
        name = _name(problem)
        results = [solvers.solve(problem, "eax", UNSEEN + run) for run in range(RUNS)]
        optimal = sum(result.gap == 0 for result in results)
        yield Figure(f"eax, optimal runs, {name}", optimal, f"of {RUNS}", at_least=9)
        seconds = median(result.seconds for result in results)
        yield Figure(f"eax, time, {name}", seconds, "s", SECONDS[name])
    for problem in bench.public(*OTHERS):
        result = solvers.solve(problem, "eax")
        note = f"one run, {result.seconds:.1f} s"
        yield Figure(f"eax, gap, {_name(problem)}", mean_gap([result]), "%", note=note)
    results = runs("eax", unseen(1000, 2), seeds=1)
    note = f"below 0 is shorter; {median(result.seconds for result in results):.1f} s"
    yield Figure("eax, against lk, 1,000 generated cities", mean_gap(results), "%", note=note)


def _name(problem: Problem) -> str:
    return Path(problem.source).stem
