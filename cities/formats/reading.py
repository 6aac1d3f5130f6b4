"""From a source to a problem."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from cities.formats import tsplib
from cities.problem import Problem


def load(source: str | PathLike[str]) -> Problem:
    from cities.sets import built_in

    return built_in(str(source)) or replace(
        tsplib.read(Path(source).read_text()), source=str(source)
    )
