"""A result as it is printed to the shell."""

from collections.abc import Iterator

import numpy as np

from cities.distance import SPHERICAL
from cities.text import printable
from solvers import Result
from tui_tsp import phrases

MOST_ROWS = 60  # on a terminal; a longer route shows only its two ends
ROWS_AT_EACH_END = 12
WIDEST_NAME = 48


def itinerary(result: Result, abridge: bool) -> Iterator[str]:
    """A row for each stop, with its leg and the running total."""
    problem = result.problem
    stops = result.tour + result.tour[:1] * problem.route.closed
    legs = np.concatenate([[0.0], problem.legs(result.tour)])
    totals = np.cumsum(legs)
    shown: list[int] | range = range(len(stops))
    if abridge and len(stops) > MOST_ROWS:
        shown = [*range(ROWS_AT_EACH_END), *range(len(stops) - ROWS_AT_EACH_END, len(stops))]
    names = [stop_name(result, stops[row]) for row in shown]
    width = min(max(4, *map(cell_width, names)), WIDEST_NAME)
    mean_leg = totals[-1] / len(stops)
    whole = mean_leg == 0 or bool((legs == np.round(legs)).all())
    decimals = 0 if whole else max(1, 2 - int(np.floor(np.log10(mean_leg))))
    digits, places = len(f"{totals[-1]:,.{decimals}f}") + 2, len(str(len(stops)))
    yield f"{'':{places}}  {'stop':{width}} {'leg':>{digits}} {'total':>{digits}}"
    for previous, row, name in zip([-1, *shown], shown, names, strict=False):
        if row > previous + 1:
            yield f"{'':{places}}  ... {row - previous - 1:,} more; -o FILE saves them all"
        order = row + 1 if row < len(result.tour) else ""
        figures = f"{legs[row]:{digits},.{decimals}f} {totals[row]:{digits},.{decimals}f}"
        padding = " " * (width - cell_width(name))
        yield f"{order:>{places}}  {name}{padding} {figures if row else ''}".rstrip()


def stop_name(result: Result, city: int) -> str:
    """A city that was looked up by name shows which one was taken."""
    matched = result.problem.columns.get("matched")
    return printable(matched[city] if matched and matched[city] else result.problem.name(city))


def cell_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def summary(result: Result) -> Iterator[str]:
    problem = result.problem
    verdict = phrases.quality(result.length, result.optimum, result.lower_bound)
    yield f"Length: {phrases.length(result.length, problem.unit)}" + f", {verdict}" * bool(verdict)
    if len(result.phases) > 1:
        yield f"After each phase: {phrases.phases(result)}"
    if result.repaired:
        yield "The method did not end with a valid tour, so this one was repaired."
    size = phrases.count(len(problem), "city", "cities")
    how = f"{result.method}, seed {result.seed}, {phrases.duration(result.seconds)}"
    source = "standard input" if problem.source == "-" else printable(problem.source)
    yield f"{source}, {size}, {how}"
    if problem.matrix is None:
        kind = "straight lines over the globe" if problem.rule in SPHERICAL else "straight lines"
        yield f"Distances are {kind}, not roads."


def report(result: Result, abridge: bool) -> str:
    return "\n".join([*itinerary(result, abridge), "", *summary(result)])
