"""The list of methods. A solver, and numba with it, is imported only when it is run."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from cities import InputError
from solvers.method import Method

if TYPE_CHECKING:
    from solvers.solver import Solver

METHOD_NAMES = (
    "ring",
    "elastic",
    "hopfield",
    "chaotic",
    "boltzmann",
    "genetic",
    "backprop",
    "two-opt",
    "lk",
    "eax",
)
BEST_METHOD = "lk"  # takes every problem: the default, and the polisher


def describe(name: str) -> Method:
    method: Method = _module(name, "description").METHOD
    return method


def all_methods() -> list[Method]:
    return [describe(name) for name in METHOD_NAMES]


def solver_class(name: str) -> "type[Solver[Any]]":
    solver: type[Solver[Any]] = _module(name, "solver").SOLVER
    return solver


def _module(name: str, part: str) -> ModuleType:
    if name not in METHOD_NAMES:
        raise InputError(f"there is no method {name!r}; choose from {', '.join(METHOD_NAMES)}")
    return import_module(f"solvers.methods.{name.replace('-', '_')}.{part}")
