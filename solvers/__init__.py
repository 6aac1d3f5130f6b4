"""Methods for the travelling salesman problem. Importing this package does not import numba."""

from solvers.api import solve
from solvers.job import Job
from solvers.registry import all_methods, describe
from solvers.result import Result

__all__ = ["Job", "Result", "all_methods", "describe", "solve"]
