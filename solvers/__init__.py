"""Methods for the travelling salesman problem. Importing this package does not import numba."""

from solvers.api import solve
from solvers.job import Job
from solvers.registry import describe, methods
from solvers.result import Result

__all__ = ["Job", "Result", "describe", "methods", "solve"]
