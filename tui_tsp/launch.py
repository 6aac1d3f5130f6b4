"""From the command line into the app, and back to the shell."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING

import click

from solvers import Job, Result
from tui_tsp import phrases
from tui_tsp.host.process import SolverProcess
from tui_tsp.itinerary import report
from tui_tsp.playback.speed import USUAL, Speed
from tui_tsp.source import Source
from tui_tsp.terminal import abilities

if TYPE_CHECKING:
    from tui_tsp.app import Script


def parting_report(results: Sequence[Result]) -> str:
    """The best route and, after a race, every method's length."""
    if not results:
        return "No tour had been found yet."
    ranking = sorted(results, key=lambda result: result.length)
    lines = [report(ranking[0], abridge=sys.stdout.isatty())]
    if len(ranking) > 1:
        lines += ["", *map(phrases.result_line, ranking)]
    return "\n".join(lines)


def launch(
    source: Source,
    read_jobs: Callable[[], list[Job]],
    *,
    fps: float,
    glyphs: str | None,
    theme: str,
    paused: bool = False,
    speed: Speed = USUAL,
    quit_when_done: bool = False,
    script: "Script | None" = None,
    farewell: Callable[[Sequence[Result]], str] = parting_report,
) -> None:
    """One job opens the dashboard, and several a race."""
    abilities.require_terminal()
    jobs = read_jobs()
    abilities.take_keyboard()
    # The solver process starts before Textual is imported, so that the two load side by side.
    with closing(SolverProcess(jobs[0].method)) as host, screen_as_stdout():
        os.environ.setdefault("TEXTUAL_FPS", "240")  # its own pacing would only delay ours
        from tui_tsp.app import TspApp
        from tui_tsp.screens.dashboard import Dashboard
        from tui_tsp.workspace import Workspace

        first, names = jobs[0], [job.method for job in jobs]
        parameters = {job.method: dict(job.parameters) for job in jobs}
        workspace = Workspace(
            host, source, first.problem, first.seed, parameters, speed, fps, quit_when_done
        )
        playing = not (paused or script or len(jobs) > 1)
        if len(jobs) > 1:
            script = partial(Dashboard.race, names=names, playing=not paused)
        app = TspApp(
            workspace, first.method, playing, glyphs or abilities.default_glyphs(), theme, script
        )
        results = app.run()
    if results is not None:
        text = farewell(results)
        click.echo(text if abilities.speaks_utf8() else text.translate(abilities.AsciiStandIns()))
    sys.exit(app.return_code or 0)


@contextmanager
def screen_as_stdout() -> Iterator[None]:
    """Textual draws on stderr but measures stdout, which may be a file that awaits the route."""
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        os.dup2(stdout, 1)
        os.close(stdout)
