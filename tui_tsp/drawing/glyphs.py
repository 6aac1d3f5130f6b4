"""The characters that stand for a cell's 2 x 4 dots, in fonts with and without braille."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Table: TypeAlias = NDArray[np.uint32]  # a character for each of the 256 patterns
Dots: TypeAlias = list[tuple[int, int]]

BRAILLE = 0x2800
BITS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))  # column and row of each


@dataclass(frozen=True, eq=False)
class Glyphs:
    line: Table
    faint: Table  # for the map, which must not look like the route
    cities: str  # the marker for a few, and for many
    shades: str | None  # for a heat map, where half blocks in colour will not do
    bar: tuple[str, ...]  # the timeline's played, unplayed and knob
    sparse: bool = False  # faint lines keep one dot to a cell
    borders: bool = False  # whether they can be drawn fainter than the coast


def table(choose: Callable[[Dots], str]) -> Table:
    patterns = ([dot for bit, dot in enumerate(BITS) if bits >> bit & 1] for bits in range(256))
    return np.array([ord(choose(dots)) if dots else ord(" ") for dots in patterns], np.uint32)


def half_block(dots: Dots) -> str:
    """Only the blocks that the Linux console's fonts have."""
    columns, halves = {column for column, _ in dots}, {row // 2 for _, row in dots}
    if len(halves) == 1:
        return "▀▄"[halves.pop()]
    return "▌▐"[columns.pop()] if len(columns) == 1 else "█"


def stroke(dots: Dots) -> str:
    """The ASCII character that leans as the dots do."""
    (_, top), (_, bottom) = min(dots, key=lambda dot: dot[1]), max(dots, key=lambda dot: dot[1])
    sides = [[row for column, row in dots if column == side] for side in (0, 1)]
    if len(dots) > 5:
        return "#"
    if bottom - top < 2:
        return "'" if bottom == 0 else "_" if top == 3 else "-"
    if not all(sides):
        return "|"
    return "/" if sum(sides[0]) / len(sides[0]) > sum(sides[1]) / len(sides[1]) else "\\"


def glyphs_named(name: str, coloured: bool = True) -> Glyphs:
    if name == "ascii":
        return Glyphs(table(stroke), table(lambda _: "."), "Oo", " .:+*#@", tuple("=-O"))
    shades = None if coloured else " ·░░▒▓█"
    if name == "block":
        return Glyphs(table(half_block), table(lambda _: "·"), "Oo", shades, tuple("═─■"))
    braille = np.arange(BRAILLE, BRAILLE + 256, dtype=np.uint32)
    return Glyphs(
        braille, braille, "●•", shades, tuple("━─●"), sparse=not coloured, borders=coloured
    )
