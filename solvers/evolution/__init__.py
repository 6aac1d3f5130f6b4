"""Evolution, for tours and for any function of a few bounded variables."""

from solvers.evolution.goal import Constraint, Solution
from solvers.evolution.variables import optimise

__all__ = ["Constraint", "Solution", "optimise"]
