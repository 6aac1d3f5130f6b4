"""Compiling every kernel ahead of need, by using each on a small problem."""

import os
import platform
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import numba

import cities
from solvers.api import solve
from solvers.bound import lower_bound
from solvers.kernels.cache import PACKAGES, cache_root, digest
from solvers.registry import BEST_METHOD, METHOD_NAMES


def warm_up(first: str = METHOD_NAMES[0]) -> Iterator[str]:
    """Compile the methods in the order that they are likely to be wanted, naming each first."""
    problem = cities.load("random:30")
    tasks: dict[str, Callable[[], object]] = {first: partial(solve, problem, first)}
    tasks["the lower bound"] = partial(lower_bound, problem)
    tasks |= {name: partial(solve, problem, name) for name in (BEST_METHOD, *METHOD_NAMES)}
    tasks["matrices"] = partial(solve, cities.load("usa13"), bound=True)
    for name, task in tasks.items():
        yield name
        task()
    with suppress(OSError):
        _stamp().touch()


def can_keep_kernels() -> bool:
    with suppress(OSError):
        cache_root().mkdir(mode=0o700, parents=True, exist_ok=True)
    return cache_root().is_dir() and os.access(cache_root(), os.W_OK)


def needs_warming() -> bool:
    return can_keep_kernels() and not _stamp().exists()


def _stamp() -> Path:
    """A file whose name changes with anything that would make numba compile again."""
    sources = sorted(
        path for part in ("cities", "solvers") for path in (PACKAGES / part).rglob("*.py")
    )
    facts = [sys.version, platform.node(), numba.__version__]
    facts += [f"{path} {path.stat().st_mtime_ns}" for path in sources]
    return cache_root() / f"warm-{digest(repr(facts))}"
