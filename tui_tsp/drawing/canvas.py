"""A grid of character cells. A cell has one ink, so a later layer replaces an earlier one."""

from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray
from rich.cells import cell_len, set_cell_size

from cities.arrays import Flags
from cities.text import printable
from tui_tsp.drawing.glyphs import Table
from tui_tsp.drawing.inks import Ink

SPACE = ord(" ")
TAIL = 0  # the second cell of a wide character


class Runs(NamedTuple):
    texts: list[str]
    styles: list[int]  # ink + 256 * paper
    firsts: list[int]  # each row's first run, and one past the last


class Canvas:
    def __init__(self, columns: int, rows: int, paper: Ink = Ink.NONE) -> None:
        self.columns, self.rows = columns, rows
        self.glyphs = np.full((rows, columns), SPACE, np.uint32)
        self.inks = np.zeros((rows, columns), np.uint8)
        self.papers = np.full((rows, columns), paper, np.uint8)

    def copy(self) -> "Canvas":
        twin = Canvas(self.columns, self.rows)
        twin.glyphs[:], twin.inks[:], twin.papers[:] = self.glyphs, self.inks, self.papers
        return twin

    def blank_dots(self) -> Flags:
        return np.zeros((4 * self.rows, 2 * self.columns), np.bool_)

    def stamp(self, dots: Flags, ink: Ink, table: Table) -> None:
        self.stamp_patterns(patterns_of(dots), ink, table)

    def stamp_patterns(self, patterns: NDArray[np.uint8], ink: Ink, table: Table) -> None:
        touched = patterns != 0
        self.glyphs[touched], self.inks[touched] = table[patterns[touched]], ink

    def paste(self, top: "Canvas", column: int = 0, row: int = 0) -> None:
        """Lay another canvas over this one. Where it has no ink, this one shows through."""
        window, inked = np.s_[row : row + top.rows, column : column + top.columns], top.inks != 0
        np.copyto(self.glyphs[window], top.glyphs, where=inked)
        np.copyto(self.inks[window], top.inks, where=inked)

    def write(self, column: int, row: int, text: str, ink: Ink, paper: Ink | None = None) -> int:
        """Put down as much of some text as fits, and return the column after it."""
        cells = cells_of(text)
        if not (0 <= row < self.rows and 0 <= column < self.columns and cells):
            return column + len(cells)
        line, stop = self.glyphs[row], min(column + len(cells), self.columns)
        # Half of a wide character would push the rest of the row out of line.
        if line[column] == TAIL:
            line[column - 1] = SPACE
        if stop < self.columns and line[stop] == TAIL:
            line[stop] = SPACE
        line[column:stop], self.inks[row, column:stop] = cells[: stop - column], ink
        if cells[stop - column : stop - column + 1] == (TAIL,):
            line[stop - 1] = SPACE
        if paper is not None:
            self.papers[row, column:stop] = paper
        return column + len(cells)

    def write_right(self, stop: int, row: int, text: str, ink: Ink) -> int:
        """Write text that ends before a column, and return where it starts."""
        start = max(stop - width_of(text), 0)
        self.write(start, row, text, ink)
        return start

    def rows_unlike(self, other: "Canvas") -> list[int]:
        if self.glyphs.shape != other.glyphs.shape:
            return list(range(self.rows))
        unlike = (self.glyphs != other.glyphs) | (self.inks != other.inks)
        return list(np.flatnonzero((unlike | (self.papers != other.papers)).any(axis=1)).tolist())

    def runs(self, rows: list[int]) -> Runs:
        """These rows as stretches of one style. Spaces join the stretch before them."""
        glyphs, inks, papers = (
            layer[rows].ravel() for layer in (self.glyphs, self.inks, self.papers)
        )
        inked = np.flatnonzero(glyphs != SPACE)
        breaks = np.ones(len(glyphs), np.bool_)
        breaks[1:] = papers[1:] != papers[:-1]
        breaks[:: self.columns] = True
        breaks[inked[1:][inks[inked[1:]] != inks[inked[:-1]]]] = breaks[inked[:1]] = True
        starts = np.flatnonzero(breaks)
        in_hand = np.concatenate([inks[:1], inks[inked]])[np.searchsorted(inked, starts, "right")]
        text, cuts = glyphs.tobytes().decode("utf-32-le"), starts.tolist()
        texts = [text[start:stop] for start, stop in zip(cuts, [*cuts[1:], None], strict=True)]
        return Runs(
            [each.replace("\0", "") for each in texts] if "\0" in text else texts,
            (papers[starts].astype(np.int32) * 256 + in_hand.astype(np.int32)).tolist(),
            np.searchsorted(starts, np.arange(len(rows) + 1) * self.columns).tolist(),
        )

    def __str__(self) -> str:
        return "\n".join("".join(map(chr, row[row != TAIL])) for row in self.glyphs)


def patterns_of(dots: Flags) -> NDArray[np.uint8]:
    """Each cell's eight dots as the bits of a braille character."""
    pairs = dots.view("<u2")  # a row's left dot is bit 0, and its right one bit 8
    upper, lowest = pairs[::4] | pairs[1::4] << 1 | pairs[2::4] << 2, pairs[3::4]
    patterns: NDArray[np.uint8] = (upper | upper >> 5 | lowest << 6 | lowest >> 1).astype(np.uint8)
    return patterns


@lru_cache(maxsize=1024)
def cells_of(text: str) -> tuple[int, ...]:
    """A code for each cell. Accents are joined to their letters; other marks have no cell."""
    if text.isascii() and text.isprintable():
        return tuple(text.encode())
    widths = ((each, cell_len(each)) for each in normalize("NFC", printable(text)))
    return tuple(code for each, width in widths for code in (ord(each), TAIL)[:width])


def width_of(text: str) -> int:
    return len(cells_of(text))


def shortened(text: str, width: int) -> str:
    return (
        text if width_of(text) <= width else set_cell_size(text, max(width - 1, 0)).rstrip() + "…"
    )
