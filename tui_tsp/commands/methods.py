"""`tsp-tui methods` and `tsp-tui compile`."""

from collections.abc import Iterator
from textwrap import indent

import click

import solvers
from cities import InputError
from solvers.method import Method
from tui_tsp.commands.progress import ProgressLine


@click.command()
@click.argument("name", required=False)
def methods(name: str | None) -> None:
    """List the methods, or explain one with its parameters."""
    if name:
        click.echo("\n\n".join(explain(solvers.describe(name))))
        return
    page = click.HelpFormatter(max_width=110)
    page.write_dl([(method.name, method.summary) for method in solvers.all_methods()])
    click.echo(page.getvalue(), nl=False)


def explain(method: Method) -> Iterator[str]:
    yield f"{method.name}: {method.title}"
    yield click.wrap_text(method.explanation, preserve_paragraphs=True)
    yield indent(method.rule, "    ")
    yield click.wrap_text(method.citation)
    shapes = "".join(f"; {shape.value}" for shape in sorted(method.shapes, key=str))
    yield click.wrap_text(f"Takes up to {method.most_cities:,} cities{shapes}.")
    if method.parameters:
        page = click.HelpFormatter()
        with page.section("Parameters, for --set NAME=VALUE"):
            page.write_dl(
                [
                    (f"{name}={each.show(each.default)}", f"{each.meaning} ({each.allowed})")
                    for name, each in method.parameters.items()
                ]
            )
        yield page.getvalue().rstrip()


@click.command("compile")
def compile_all() -> None:
    """Compile every method now, rather than on first use."""
    from solvers.warm_up import can_keep_kernels

    if not can_keep_kernels():
        raise InputError("the cache folder cannot be written; name another in TSP_TUI_CACHE")
    compile_if_cold()
    click.echo("Every method is compiled.")


def compile_if_cold() -> None:
    from solvers.warm_up import needs_warming, warm_up

    if needs_warming():
        with ProgressLine() as line:
            for name in warm_up():
                line.say(f"compiling {name} (first use only)...")
