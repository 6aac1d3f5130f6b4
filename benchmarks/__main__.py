"""Run suites and print their figures as Markdown tables."""

import pkgutil
from importlib import import_module
from pathlib import Path

import click

from benchmarks.harness import Bench, Figure

SUITES = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent / "suites")])]


def row(figure: Figure) -> str:
    target, missed = "", False
    if figure.at_most is not None:
        target, missed = f"≤ {figure.at_most:g}", not figure.value <= figure.at_most
    if figure.at_least is not None:
        target, missed = f"≥ {figure.at_least:g}", not figure.value >= figure.at_least
    number = f"{figure.value:,.0f}" if abs(figure.value) >= 1000 else f"{figure.value:.3g}"
    measured = f"{number} {figure.unit}".strip()
    return f"| {figure.what} | {measured} | {target}{' (missed)' * missed} | {figure.note} |"


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice(SUITES))
@click.option(
    "--instances",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of TSPLIB files. Without it, only generated problems are measured.",
)
def main(suites: tuple[str, ...], instances: Path | None) -> None:
    """Measure the named SUITES, or all of them."""
    for name in suites or SUITES:
        click.echo(f"\n## {name}\n\n| what | measured | target | note |\n|---|---|---|---|")
        for figure in import_module(f"benchmarks.suites.{name}").measure(Bench(instances)):
            click.echo(row(figure))


if __name__ == "__main__":
    main()
