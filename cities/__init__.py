"""Travelling salesman problems: what they are, where they come from and how they are saved."""

from cities.construct import from_matrix, from_places, from_points
from cities.ends import with_route
from cities.errors import InputError
from cities.formats.destination import check_writable, write_text
from cities.formats.reading import load, load_tour
from cities.formats.writing import OUTPUT_FORMATS, check_destination, save, save_cities
from cities.problem import Problem, Route

__all__ = [
    "OUTPUT_FORMATS",
    "InputError",
    "Problem",
    "Route",
    "check_destination",
    "check_writable",
    "from_matrix",
    "from_places",
    "from_points",
    "load",
    "load_tour",
    "save",
    "save_cities",
    "with_route",
    "write_text",
]
