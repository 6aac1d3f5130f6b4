"""The commands that open the app: the dashboard, `race` and `demo`."""

from collections.abc import Sequence
from typing import Any

import click

from cities import InputError
from solvers import Job, describe
from solvers.registry import BEST_METHOD, METHOD_NAMES
from tui_tsp.commands import options
from tui_tsp.commands.methods import compile_if_cold
from tui_tsp.playback.speed import Speed
from tui_tsp.source import Source

DEFAULT_SOURCE = "usa:50"
DEFAULT_METHOD = METHOD_NAMES[0]

look = options.together(
    click.option(
        "--speed",
        default="1",
        metavar="SPEED",
        callback=lambda _, __, text: Speed.parse(text),
        help="Such as 0.5, 2 or max; 5/s is five steps a second.",
    ),
    click.option(
        "--fps",
        type=click.FloatRange(1, 120),
        default=30,
        help="Frames a second, at most.",
        show_default=True,
        metavar="N",
    ),
    click.option(
        "--glyphs",
        type=click.Choice(["braille", "block", "ascii"]),
        help="For fonts without braille.",
    ),
    click.option(
        "--theme", type=click.Choice(["dark", "light"]), default="dark", help="Dark by default."
    ),
)
playback = options.together(
    click.option("--paused", is_flag=True, help="Wait for the space bar."),
    click.option("--quit-when-done", is_flag=True, help="Leave once the run has ended."),
)


@click.command(short_help="Open the dashboard (the default command).")
@options.source(DEFAULT_SOURCE)
@click.option(
    "-m", "--method", metavar="NAME", help=f"{', '.join(METHOD_NAMES)}. The first is the default."
)
@options.seed_and_settings
@playback
@look
def watch(
    source: Source, method: str | None, seed: int, parameters: dict[str, str], **view: Any
) -> None:
    """Watch a method solve SOURCE, usa:50 by default."""
    from tui_tsp.launch import launch

    def jobs() -> list[Job]:
        problem = source.load()
        fitting = BEST_METHOD if describe(DEFAULT_METHOD).objection(problem) else DEFAULT_METHOD
        return [Job(problem, method or fitting, seed, parameters)]

    launch(source, jobs, **view)


@click.command()
@options.source(DEFAULT_SOURCE)
@options.several_methods
@options.seed_and_settings
@playback
@look
def race(
    source: Source, names: Sequence[str], seed: int, parameters: dict[str, str], **view: Any
) -> None:
    """Race two to four methods side by side."""
    from tui_tsp.launch import launch

    names = names or (*METHOD_NAMES[:2], "genetic", BEST_METHOD)
    if not 2 <= len(set(names)) == len(names) <= 4:
        raise InputError("a race takes two to four different methods, as in -m ring -m lk")
    launch(source, lambda: options.jobs_for(source.load(), names, seed, parameters), **view)


@click.command()
@look
def demo(**view: Any) -> None:
    """Play a captioned show of about a minute, and leave."""
    from tui_tsp.demo import ACTS, Show
    from tui_tsp.launch import launch

    source, method = Source(ACTS[0].source), ACTS[0].methods[0]

    def jobs() -> list[Job]:
        compile_if_cold()
        return [Job(source.load(), method)]

    show = Show()
    launch(source, jobs, script=show.play, farewell=show.credits, **view)
