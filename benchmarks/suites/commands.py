"""Whole commands, start-up included, beside the same work through the Python API."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial

import cities
import solvers
from benchmarks.harness import Bench, Figure, seconds
from solvers.registry import METHOD_NAMES
from tests.terminal import TSP_TUI

COMMANDS = {
    "methods": None,
    "solve usa:50": 0.8,
    "solve world:500 -o route.csv": None,
    "score world:500 route.csv": None,
    "solve world:5000 -o route.svg": None,
    "compare usa:30 --runs 1": None,
}


def measure(bench: Bench) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:

        def run(*words: str, **env: str) -> None:
            subprocess.run(words, cwd=folder, env=os.environ | env, check=True, capture_output=True)

        for command, most in COMMANDS.items():
            work = partial(run, TSP_TUI, *command.split())
            yield Figure(f"`tsp-tui {command}`", seconds(work), "s", most)
        script = "import cities, solvers; solvers.solve(cities.load('usa:50'))"
        yield Figure(
            "a Python script that solves usa:50",
            seconds(partial(run, sys.executable, "-c", script)),
            "s",
        )
        for command in ("solve usa:50", "compile"):
            work = partial(run, TSP_TUI, *command.split(), TSP_TUI_CACHE=f"{folder}/{command}")
            yield Figure(f"`tsp-tui {command}`, first use", seconds(work, repeats=1), "s")
        for name in METHOD_NAMES:
            inside = seconds(partial(solvers.solve, cities.load("de:100"), name))
            whole = seconds(partial(run, TSP_TUI, "solve", "de:100", "-m", name))
            yield Figure(
                f"`solve de:100 -m {name}`", whole, "s", note=f"{inside:.2f} s from Python"
            )
