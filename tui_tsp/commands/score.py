"""`tsp-tui score`."""

import json

import click

import cities
from solvers.optimum import known_optimum
from solvers.result import whole_if_exact
from tui_tsp import phrases
from tui_tsp.commands import options
from tui_tsp.source import Source


@click.command()
@options.source()
@click.argument("tourfile")
@options.as_json
def score(source: Source, tourfile: str, as_json: bool) -> None:
    """Check a saved tour (.tour, .csv or .json) and print its length."""
    asked = source.load()
    problem, tour = cities.load_tour(tourfile, asked)
    # A file says that it holds a path, but not whether its ends were chosen, and that matters here.
    optimum = known_optimum(problem) if problem.route == asked.route else None
    length = problem.length(tour)
    if as_json:
        facts = {
            "source": problem.source,
            "cities": len(problem),
            "length": whole_if_exact(length),
            "unit": problem.unit,
            "optimum": whole_if_exact(optimum),
            "closed": problem.route.closed,
        }
        click.echo(json.dumps(facts))
    else:
        exact = f"{length:.12g} {problem.unit or ''}".strip()
        click.echo(
            ", ".join(filter(None, [f"Length: {exact}", phrases.quality(length, optimum, None)]))
        )
