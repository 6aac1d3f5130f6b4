"""The command group, whose default command is the dashboard."""

import sys
from typing import Any

import click

from cities import InputError
from cities.text import printable
from tui_tsp.commands.compare import compare
from tui_tsp.commands.methods import compile_all, methods
from tui_tsp.commands.score import score
from tui_tsp.commands.solve import solve
from tui_tsp.commands.watch import demo, race, watch


class Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or args[0] not in (*self.commands, "--help", "-h", "--version"):
            args = [str(watch.name), *args]
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        watch.format_options(ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        """Bad input ends in a line or two on stderr, never in a traceback or a page of usage."""
        for stream in (sys.stdout, sys.stderr):
            stream.reconfigure(errors="replace")  # type: ignore[union-attr]
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            raise click.UsageError(error.format_message()) from None
        except (InputError, OSError) as error:
            if isinstance(error, BrokenPipeError):
                raise  # click leaves quietly
            raise click.ClickException("\n".join(map(printable, str(error).split("\n")))) from None


@click.group(
    cls=Commands,
    commands=[watch, race, demo, solve, compare, score, methods, compile_all],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    subcommand_metavar="[SOURCE] | COMMAND ...",
)
@click.version_option(package_name="tsp-tui")
def tsp_tui() -> None:
    """Watch neural networks and evolution solve the travelling salesman problem.

    With no command, open the dashboard on SOURCE: a file, - for standard input, or a built-in set:
    usa:N (the default is usa:50), world:N, a country such as de:N, capitals, usa13, hopfield10,
    random:N, clusters:N, circle:N or grid:N.
    """
