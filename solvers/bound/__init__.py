"""Proof that no route is shorter than some length: the bound of Held and Karp."""

from solvers.bound.held_karp import lower_bound, lower_bounds

__all__ = ["lower_bound", "lower_bounds"]
