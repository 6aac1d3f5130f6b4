"""The length of the best possible route, where that is published or quick to find."""

import csv
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from cities import Problem
from cities.distance import Rule
from solvers.exact import MOST_CITIES, shortest_length

TABLE = Path(__file__).with_name("optima.tsv")
TSPLIB_RULES = frozenset({Rule.EUC_2D, Rule.CEIL_2D, Rule.ATT, Rule.GEO, Rule.MATRIX})


class Published(NamedTuple):
    name: str
    optimum: float
    length_in_file_order: float
    checksum: str  # empty if not known


_answers: WeakKeyDictionary[Problem, float | None] = WeakKeyDictionary()


def known_optimum(problem: Problem) -> float | None:
    """Every run of a problem asks, so the answer is kept for as long as the problem lives."""
    if problem not in _answers:
        find = shortest_length if len(problem) <= MOST_CITIES else published_optimum
        _answers[problem] = find(problem)
    return _answers[problem]


def published_optimum(problem: Problem) -> float | None:
    """Instances are recognised by their distances, because files get renamed and edited."""
    if not problem.route.closed or len(problem.fixed_edges) or problem.rule not in TSPLIB_RULES:
        return None
    matches = (entry for entry in _table().get(len(problem), []) if _is(problem, entry))
    return next((entry.optimum for entry in matches), None)


def _is(problem: Problem, entry: Published) -> bool:
    if problem.length(np.arange(len(problem))) != entry.length_in_file_order:
        return False
    if entry.checksum:
        return checksum(problem) == entry.checksum
    # That one length depends on every coordinate, but on very little of a matrix.
    return problem.matrix is None or entry.name in problem.source


def checksum(problem: Problem) -> str:
    """Of a whole matrix, or of enough legs from each city to pin it to its place."""
    legs, everyone = problem.matrix, np.arange(len(problem))
    if legs is None:
        others = [np.roll(everyone, len(problem) // parts) for parts in (3, 7)]
        legs = problem.distances(everyone, others)
    return f"{zlib.crc32(legs.astype('<f8').tobytes()):08x}"


@cache
def _table() -> dict[int, list[Published]]:
    """By the number of cities."""
    table: dict[int, list[Published]] = {}
    lines = (line for line in TABLE.read_text("utf-8").splitlines() if not line.startswith("#"))
    for row in csv.DictReader(lines, delimiter="\t", restval=""):
        lengths = float(row["optimum"]), float(row["length_in_file_order"])
        entry = Published(row["name"], *lengths, row["checksum"])
        table.setdefault(int(row["cities"]), []).append(entry)
    return table
