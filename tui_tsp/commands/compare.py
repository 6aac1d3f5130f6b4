"""`tsp-tui compare`."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

import click

import solvers
from solvers import Job, Result
from solvers.result import percent_above
from tui_tsp import phrases
from tui_tsp.commands import options
from tui_tsp.commands.progress import ProgressLine
from tui_tsp.source import Source

HEADER = ("method", "best", "mean", "worst", "gap", "optimal", "repaired", "time")


@click.command()
@options.source()
@options.several_methods
@click.option(
    "--runs",
    default=5,
    type=click.IntRange(1, 10**6),
    help="Seeds for each method.",
    show_default=True,
)
@options.seed_and_settings
@options.limits
@click.option("--jobs", "at_once", default=1, type=click.IntRange(1, 256), help="Runs at a time.")
@options.as_json
def compare(
    source: Source,
    names: Sequence[str],
    runs: int,
    seed: int,
    parameters: dict[str, str],
    time_limit: float | None,
    target: float | None,
    polish: bool,
    at_once: int,
    as_json: bool,
) -> None:
    """Tabulate methods over consecutive seeds. With no -m, all that take the problem."""
    problem = source.load()
    able = [method.name for method in solvers.all_methods() if not method.objection(problem)]
    jobs = [
        replace(job, seed=seed + offset, time_limit=time_limit, target=target)
        for job in options.jobs_for(problem, list(dict.fromkeys(names or able)), seed, parameters)
        for offset in range(runs)
    ]
    results = list(run_all(jobs, polish, at_once))
    if as_json:
        click.echo(json.dumps([result.as_json() for result in results]))
    else:
        click.echo("\n".join(table([results[at : at + runs] for at in range(0, len(jobs), runs)])))


def run_all(jobs: Sequence[Job], polish: bool, at_once: int) -> Iterator[Result]:
    from solvers.stopwatch import on_compiling
    from tui_tsp.commands.parallel import map_in_processes

    work = partial(run_one, polish=polish)
    with ProgressLine() as line, on_compiling(line.compiling):
        results = map_in_processes(work, jobs, at_once) if at_once > 1 else map(work, jobs)
        for finished, job in enumerate(jobs):
            line.show(f"{job.method}, seed {job.seed}", finished / len(jobs))
            yield replace(next(results), problem=job.problem)


def run_one(job: Job, polish: bool) -> Result:
    result = solvers.solve(
        job.problem,
        job.method,
        job.seed,
        parameters=job.parameters,
        time_limit=job.time_limit,
        target=job.target,
        polish=polish,
    )
    return replace(result, trace=())


def table(groups: Sequence[Sequence[Result]]) -> Iterator[str]:
    first = groups[0][0]
    best = first.optimum or min(result.length for group in groups for result in group)
    rows = [HEADER, *(row(group, best) for group in groups)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
    kind = "the optimum" if first.optimum else "the best tour found here"
    yield ""
    yield f"{phrases.count(len(groups[0]), 'run', 'runs')} each, from seed {first.seed}."
    yield f"The gap is the mean's, above {kind}: {phrases.length(best, first.problem.unit)}."


def row(results: Sequence[Result], best: float) -> tuple[str, ...]:
    lengths = [result.length for result in results]
    known = results[0].optimum is not None
    return (
        results[0].method,
        *map(phrases.number, (min(lengths), fmean(lengths), max(lengths))),
        phrases.percent(percent_above(fmean(lengths), best)),
        f"{fmean(result.gap == 0 for result in results):.0%}" if known else "-",
        f"{fmean(result.repaired for result in results):.0%}",
        phrases.duration(fmean(result.seconds for result in results)),
    )
