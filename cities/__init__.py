"""Travelling salesman problems: what they are, where they come from and how they are saved."""

from cities.errors import InputError
from cities.formats.reading import load
from cities.problem import Problem, Route

__all__ = ["InputError", "Problem", "Route", "load"]
