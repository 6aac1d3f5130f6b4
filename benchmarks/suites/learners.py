"""The genetic algorithm, beside DEAP, and the network that learns edges."""

import random
import time
from collections.abc import Iterator
from importlib.util import find_spec
from statistics import fmean, median

import solvers
from benchmarks.harness import Bench, Figure, mean_gap, runs, unseen
from cities import Problem
from solvers.method import Value
from solvers.run import Run

# The constants were chosen on other public instances than these.
NEAR_100 = ("gr96", "rd100", "gr120")
UP_TO_1000 = ("rd100", "gr120", "si175", "qa194", "kroA200", "tsp225", "fl417", "att532")
UP_TO_1000 += ("ali535", "gr666", "uy734", "dsj1000")

POPULATION = 100
CROSSOVER, MUTATION = 0.7, 0.3  # the usual chances in textbooks
LIKE_DEAP = {
    "population": POPULATION,
    "crossover": "two-point",
    "crossover_probability": CROSSOVER,
    "mutation_probability": MUTATION,
}
DEAP_GENERATIONS = 300


def measure(bench: Bench) -> Iterator[Figure]:
    yield from _genetic(bench)
    yield from _beside_deap()
    yield from _backprop(bench)


def _genetic(bench: Bench) -> Iterator[Figure]:
    problems = [*bench.public(*NEAR_100), *unseen(100, 6)]
    results, note = runs("genetic", problems), f"{len(problems)} problems"
    yield Figure("genetic, gap, 100 cities", mean_gap(results), "%", 3, note=note)
    yield Figure("genetic, time, 100 cities", fmean(each.seconds for each in results), "s", 2)
    (large,) = runs("genetic", unseen(1000), seeds=1)
    yield Figure("genetic, time, 1,000 cities", large.seconds, "s", note=_gap_note([large]))


def _beside_deap() -> Iterator[Figure]:
    """Both sides get one population size, order crossover, and the same chances."""
    (problem,) = unseen(100)
    usual = median(_our_rate(problem, seed, {}) for seed in (1, 2, 3))
    note = "defaults; most mutants are judged by the legs that change"
    yield Figure("genetic, evaluations a second, 100 cities", usual, note=note)
    ours = median(_our_rate(problem, seed, LIKE_DEAP) for seed in range(1, 16))
    note = f"population {POPULATION}, order crossover {CROSSOVER}, mutation {MUTATION}"
    yield Figure("genetic, evaluations a second, set like DEAP", ours, note=note)
    if find_spec("deap") is None:
        return
    theirs = median(_deap_rate(problem, seed) for seed in (1, 2, 3))
    yield Figure("DEAP, evaluations a second, 100 cities", theirs, note="eaSimple, likewise")
    yield Figure("genetic, evaluations a second beside DEAP", ours / theirs, "x", at_least=50)


def _our_rate(problem: Problem, seed: int, parameters: dict[str, Value]) -> float:
    run = Run(solvers.Job(problem, "genetic", seed, parameters))
    started = time.process_time()
    run.advance()
    return run.solver.evolution.evaluations / (time.process_time() - started)


def _deap_rate(problem: Problem, seed: int) -> float:
    """DEAP at its quickest: lists, a table of distances, and a shallow copy for its deep one."""
    from deap import algorithms, base, tools

    class Fitness(base.Fitness):
        weights = (-1.0,)

    class Member(list):
        def __init__(self, cities: list[int], values: tuple[float, ...] = ()) -> None:
            super().__init__(cities)
            self.fitness = Fitness(values)

    def length(tour: Member) -> tuple[float]:
        return (sum([table[a][b] for a, b in zip(tour, tour[1:] + tour[:1], strict=True)]),)

    table, size = problem.distance_matrix().tolist(), len(problem)
    toolbox = base.Toolbox()
    toolbox.register("clone", lambda member: Member(member, member.fitness.values))
    toolbox.register("evaluate", length)
    toolbox.register("mate", tools.cxOrdered)
    toolbox.register("mutate", tools.mutInversion)
    toolbox.register("select", tools.selTournament, tournsize=2)
    random.seed(seed)
    members = [Member(random.sample(range(size), size)) for _ in range(POPULATION)]
    started = time.process_time()
    _, log = algorithms.eaSimple(
        members, toolbox, CROSSOVER, MUTATION, DEAP_GENERATIONS, verbose=False
    )
    return sum(log.select("nevals")) / (time.process_time() - started)


def _backprop(bench: Bench) -> Iterator[Figure]:
    generated = [each for size in (100, 200, 500, 1000) for each in unseen(size, 4)]
    problems = [*bench.public(*UP_TO_1000), *generated]
    # A seed for each problem, so that the mean is over as many networks as there are runs.
    results = [solvers.solve(each, "backprop", seed) for seed, each in enumerate(problems, 1)]
    gap, unaided = mean_gap(results), mean_gap(runs("backprop", problems, seeds=1, network=False))
    yield Figure("backprop, gap, 100 to 1,000 cities", gap, "%", 7, note=f"{len(results)} problems")
    note = f"{unaided:.1f}% with network=0"
    yield Figure("backprop, gain from the network", unaided - gap, "points", None, 1.5, note)
    times = [each.seconds for each in results if len(each.problem) == 1000]
    yield Figure("backprop, time with training, 1,000 cities", median(times), "s", 3)
    (large,) = runs("backprop", unseen(10_000), seeds=1)
    yield Figure("backprop, time, 10,000 cities", large.seconds, "s", note=_gap_note([large]))


def _gap_note(results: list[solvers.Result]) -> str:
    return f"gap {mean_gap(results):.1f}%"
