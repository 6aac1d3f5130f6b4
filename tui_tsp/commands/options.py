"""Options that several commands share."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeAlias

import click

from cities import InputError, Problem
from solvers import Job, describe
from solvers.registry import METHOD_NAMES
from tui_tsp.source import Source

Command: TypeAlias = Callable[..., None]
Decorator: TypeAlias = Callable[[Command], Command]


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def source(default: str | None = None) -> Decorator:
    """The SOURCE argument and the options for reading it, handed on as one `Source`."""

    def gather(command: Command) -> Command:
        @wraps(command)
        def gathered(source: str, **options: Any) -> None:
            reading = {name: options.pop(name) for name in Source.option_names()}
            command(Source(source, **reading), **options)

        return gathered

    optional: dict[str, Any] = {"default": default} if default else {}
    return together(
        click.argument("source", **optional),
        click.option("--unit", type=click.Choice(["km", "mi"]), help="For places on the globe."),
        click.option("--start", metavar="NAME", help="Begin at this city (a name or a number)."),
        click.option("--end", metavar="NAME", help="Finish at this city instead of returning."),
        click.option("--open", is_flag=True, help="A path, with no way home."),
        click.option("--columns", metavar="LIST", help="A table's columns, such as name,lat,lon."),
        click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
        click.option("--encoding", metavar="NAME", help="The text's encoding, if misjudged."),
        gather,
    )


def method(default: str) -> Decorator:
    summary = f"One of {', '.join(METHOD_NAMES)}."
    return click.option(
        "-m", "--method", default=default, show_default=True, metavar="NAME", help=summary
    )


def _split_settings(_: click.Context, __: click.Parameter, pairs: Sequence[str]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise InputError(f"--set takes NAME=VALUE, not {pair!r}")
    return {name.strip(): value for name, _, value in (pair.partition("=") for pair in pairs)}


several_methods = click.option(
    "-m", "--method", "names", multiple=True, metavar="NAME", help="A method; repeat for each."
)
seed_and_settings = together(
    click.option("--seed", default=1, show_default=True, help="The same seed gives the same run."),
    click.option(
        "--set",
        "parameters",
        multiple=True,
        metavar="NAME=VALUE",
        callback=_split_settings,
        help="Set a parameter; `tsp-tui methods NAME` lists them.",
    ),
)
limits = together(
    click.option("--time-limit", type=float, metavar="SECONDS", help="Of solver time."),
    click.option("--target", type=float, metavar="LENGTH", help="Stop at a tour this short."),
    click.option("--polish", is_flag=True, help="Hand the method's tour on to lk."),
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")


def jobs_for(
    problem: Problem, names: Sequence[str], seed: int, parameters: dict[str, str]
) -> list[Job]:
    """A job for each method. A setting goes to all that have it, or as METHOD.NAME to one."""
    jobs, used = [], set()
    for name in names:
        keys = {key: each for each in describe(name).parameters for key in (each, f"{name}.{each}")}
        own = [key for key in keys if key in parameters]
        jobs.append(Job(problem, name, seed, {keys[key]: parameters[key] for key in own}))
        used.update(own)
    for key in parameters.keys() - used:
        raise InputError(f"none of {', '.join(names)} has a parameter {key!r}")
    return jobs
