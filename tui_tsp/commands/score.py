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
    problem, tour = cities.load_tour(tourfile, source.load())
    length, optimum = problem.length(tour), known_optimum(problem)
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
