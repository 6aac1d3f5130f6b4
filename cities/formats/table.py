"""Rows of cells, from a text file or a sheet. The first few show what the table holds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import NamedTuple, TypeAlias

from cities.checks import MOST_MATRIX_CITIES, check_count
from cities.errors import InputError

HEAD_ROWS = 60
MOST_COLUMNS = MOST_MATRIX_CITIES + 10
MOST_CELLS = MOST_COLUMNS**2
BATCH_ROWS = 200  # so few that the rows are gone before the garbage collector looks at them

Row: TypeAlias = tuple[int, list[str]]  # its line, and its cells


class Columns(NamedTuple):
    lines: list[int]
    cells: list[list[str]]


@dataclass
class Table:
    head: list[Row]  # with no padding round a cell, and no empty cells at the end
    rest: Iterator[Row]
    delimiter: str = ""  # a sheet has none
    row_word: str = "line"

    @classmethod
    def of(cls, rows: Iterable[Row], delimiter: str = "", row_word: str = "line") -> "Table":
        rest = (row for row in rows if "".join(row[1]).strip())
        table = cls([], rest, delimiter, row_word)
        for line, cells in islice(rest, HEAD_ROWS):
            cells = trimmed([cell.strip() for cell in cells])
            if len(cells) > MOST_COLUMNS:
                limit = f"the limit is a matrix of {MOST_MATRIX_CITIES:,} cities"
                raise table.fault(line, f"there are {len(cells):,} columns, and {limit}")
            if not is_rule(cells):
                table.head.append((line, cells))
        return table

    def place(self, line: int) -> str:
        return f"{self.row_word} {line}"

    def fault(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.place(line)}: {cause}")

    def sample(self, start: int = 0) -> list[list[str]]:
        return [cells for _, cells in self.head[start:]]

    def rows(self, start: int) -> Iterator[Row]:
        """From this row of the head to the end of the table. It can be read only once."""
        return chain(self.head[start:], self.rest)

    def columns(self, start: int, width: int) -> Columns:
        """Short rows are filled with empty cells. A long one has slipped, and is refused."""
        found = Columns([], [[] for _ in range(width)])
        rows = self.rows(start)
        while batch := list(islice(rows, BATCH_ROWS)):
            lines, cells = zip(*batch, strict=True)
            if max(map(len, cells)) > width:
                self.check_widths(batch, width)
            found.lines.extend(lines)
            check_count(len(found.lines) - 1 or 1)  # an itinerary has a row for the way home
            if len(found.lines) * width > MOST_CELLS:
                raise InputError(f"there are more than {MOST_CELLS // 10**6} million cells")
            parts = zip_longest(*cells, fillvalue="")
            for column in found.cells:
                column.extend(map(str.strip, next(parts, [""] * len(batch))))
        check_count(min(len(found.lines), 1))
        return found

    def check_widths(self, rows: list[Row], width: int) -> None:
        for line, cells in rows:
            if "".join(cells[width:]).strip():
                raise self.fault(
                    line,
                    f"there are {len(trimmed(cells))} cells under {width} columns; a name or"
                    " number with a separator in it needs double quotes round it",
                )
            del cells[width:]


def trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def first_filled(cells: list[str]) -> int:
    return next((at for at, cell in enumerate(cells) if cell), 0)


def is_rule(cells: list[str]) -> bool:
    """A line drawn under a header, as in Markdown."""
    text = "".join(cells)
    return ("---" in text or "===" in text) and not text.strip("-=+:| ")


def cell_at(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def as_cell(value: object) -> str:
    """A workbook's or JSON's value as a person would have typed it."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else str(value)


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if another column has it already."""
    folded = {other.casefold() for other in taken}
    names = chain([name], (f"{name}_{number}" for number in range(2, len(folded) + 3)))
    return next(name for name in names if name.casefold() not in folded)
