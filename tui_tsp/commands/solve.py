"""`tsp-tui solve`."""

import csv
import io
import json
import signal
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import cities
import solvers
from cities import InputError
from solvers.registry import BEST_METHOD
from tui_tsp.commands import options
from tui_tsp.commands.progress import ProgressLine
from tui_tsp.itinerary import report, summary
from tui_tsp.source import Source

if TYPE_CHECKING:
    from solvers.run import Run

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@options.source()
@options.method(BEST_METHOD)
@options.seed_and_settings
@options.limits
@click.option("--bound", is_flag=True, help="Prove how far from the best possible it can be.")
@click.option(
    "-o", "--output", type=FILE, help="Save as .csv, .tour, .json, .geojson, .gpx or .svg."
)
@click.option("--trace", type=FILE, help="Save the charts' series as CSV.")
@options.as_json
def solve(
    source: Source, output: Path | None, trace: Path | None, as_json: bool, **run: Any
) -> None:
    """Print a route and its length. Ctrl+C gives the best so far."""
    problem = source.load()
    solvers.Job(problem, run["method"], run["seed"], run["parameters"])  # fail before numba loads
    if output:
        cities.check_destination(output, problem)
    if trace:
        cities.check_writable(trace, problem)
        if output and output.resolve() == trace.resolve():
            raise InputError(f"{trace} cannot hold both the route and the trace")
    result = solve_in_view(problem, run)
    try:
        if output:
            cities.save(output, problem, result.tour, result.as_json())
        if trace:
            cities.write_text(trace, as_csv(result.trace))
    except InputError:
        output = None  # the route is still worth having
        raise
    finally:
        if as_json:
            click.echo(json.dumps(result.as_json()))
        elif output:
            click.echo("\n".join([*summary(result), f"Saved {click.format_filename(output)}"]))
        else:
            click.echo(report(result, abridge=sys.stdout.isatty()))


def solve_in_view(problem: cities.Problem, run: dict[str, Any]) -> solvers.Result:
    """Solve behind a progress bar. The first Ctrl+C ends the search, and a second the program."""
    from solvers.stopwatch import on_compiling

    stopping = False

    def stop(*_: object) -> None:
        nonlocal stopping
        stopping = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def watcher(run: "Run") -> bool:
        line.show(f"{run.job.method}: {run.solver.phase}", run.progress)
        return not stopping

    previous = signal.signal(signal.SIGINT, stop)
    try:
        with ProgressLine() as line, on_compiling(line.compiling):
            result = solvers.solve(problem, watcher=watcher, **run)
    finally:
        signal.signal(signal.SIGINT, previous)
    if stopping:
        click.echo("Stopped early: this is the best tour so far.", err=True)
    return result


def as_csv(rows: Sequence[Mapping[str, float]]) -> str:
    text = io.StringIO()
    columns = {"step": 0, "progress": 0} | {name: 0 for row in rows for name in row}
    writer = csv.DictWriter(text, list(columns), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
