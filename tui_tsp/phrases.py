"""Numbers and results in words, the same on the screen and in the shell."""

import math
import shlex

from solvers import Job, Result, describe
from solvers.result import percent_above


def number(value: float, figures: int = 5) -> str:
    """At least this many significant figures, with no exponent unless it is tiny or vast."""
    if not 1e-4 <= abs(value) < 1e15:
        return f"{value:.{figures - 1}g}"
    if float(value).is_integer():
        return f"{value:,.0f}"
    return f"{value:,.{max(0, figures - 1 - math.floor(math.log10(abs(value))))}f}"


def short_number(value: float) -> str:
    """For the side of a chart."""
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if 0.9995 * size <= abs(value) < 999.5 * size:
            return f"{value / size:.3g}{suffix}"
    if value == 0 or 0.001 <= abs(value) < 1000:
        return f"{value:.3g}" if abs(value) >= 1 else f"{round(value, 3):.2g}"
    return f"{value:.0e}".replace("e-0", "e-").replace("e+", "e")


def brief_count(value: int) -> str:
    return f"{value:,}" if value < 100_000 else short_number(value)


def length(value: float, unit: str | None) -> str:
    return f"{number(value)} {unit}" if unit else number(value)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if 1e-6 < seconds < 0.9995 else f"{seconds:,.2f} s"


def percent(value: float) -> str:
    return f"{value:.2f}%" if value < 9.995 else f"{value:,.0f}%"


def progress(share: float) -> str:
    """Rounded down, so that 100% means the end."""
    return f"{int(100 * share)}%"


def count(how_many: int, one: str, several: str) -> str:
    return f"{how_many:,} {one if how_many == 1 else several}"


def quality(value: float, optimum: float | None, bound: float | None) -> str:
    """How far a length is from the best possible, as far as that is known."""
    if optimum:
        gap = percent_above(value, optimum)
        return f"{percent(max(gap, 0.01))} above the optimum" if gap > 0 else "optimal"
    if bound:
        gap = percent_above(value, bound)
        proven = math.ceil(100 * gap) / 100 if gap < 9.99 else math.ceil(gap)  # never round down
        return f"at most {percent(proven)} above the best possible" if gap > 0 else "optimal"
    return ""


def phases(result: Result) -> str:
    """The length after each phase."""
    lengths = ", ".join(f"{phase} {number(value)}" for phase, value in result.phases.items())
    return f"{lengths} {result.problem.unit or ''}".strip()


def command_line(job: Job, reading: tuple[str, ...] = ()) -> str:
    """The command that repeats a run. `reading` holds the options that the source was read with."""
    words = ["tsp-tui", job.problem.source, *reading, "-m", job.method, "--seed", str(job.seed)]
    for name, parameter in describe(job.method).parameters.items():
        value = parameter.parse(job.parameters.get(name, parameter.default))
        if value != parameter.default:
            words += ["--set", f"{name}={parameter.show(value)}"]
    return shlex.join(words)


def result_line(result: Result) -> str:
    return f"{result.method:10} {length(result.length, result.problem.unit):>12}"
