"""Spreadsheets: xlsx, ods and their elders."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from cities.errors import InputError
from cities.formats import tables
from cities.formats.archive import Archive
from cities.formats.table import MOST_CELLS, Table, as_cell
from cities.problem import Problem
from cities.text import abridged, folded, quoted

FILLED_CELL = re.compile(rb""" r=["']([A-Z]{1,7})([0-9]{1,12})[^<>]{0,200}[^/<>]>""")
OPEN_TAG = re.compile(rb"<table:(?:covered-)?(table(?:-row|-cell)?)(?![-\w])[^<>]*")
REPEATS = re.compile(rb"""-repeated=["']([0-9]{1,12})""")
SHEETS_LISTED = 8


def check_extent(archive: Archive) -> None:
    """A sheet is read as one block, so a stray cell in a far corner would exhaust the memory."""
    for name in archive.names:
        content = b"".join(archive.pieces(name))
        rows, columns = open_extent(content) if name == "content.xml" else excel_extent(content)
        if rows * columns > MOST_CELLS:
            raise InputError(
                f"a sheet reaches row {rows} and column {columns}, which is past the limit of"
                f" {MOST_CELLS // 10**6} million cells"
            )


def excel_extent(sheet: bytes) -> tuple[int, int]:
    """Sheets are often formatted far beyond their last value, so empty cells do not count."""
    rows, letters = 0, {b""}
    for cell in FILLED_CELL.finditer(sheet):
        letters.add(cell[1])
        rows = max(rows, int(cell[2]))
    last = max(letters, key=lambda column: (len(column), column))
    return rows, sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(last[::-1]))


def open_extent(content: bytes) -> tuple[int, int]:
    """In OpenDocument, one row or cell can stand for millions."""
    rows = columns = row = column = 0
    for tag in OPEN_TAG.finditer(content):
        repeats = int(found[1]) if (found := REPEATS.search(tag[0])) else 1
        if tag[1] == b"table":
            row = 0
        elif tag[1] == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"value" in tag[0]:
                rows, columns = max(rows, row), max(columns, column)
    return rows, columns


@contextmanager
def reporting_damage() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in the Rust reader is no Exception, and has no class that can be imported.
        if isinstance(error, CalamineError | OSError) or type(error).__name__ == "PanicException":
            raise InputError(f"this workbook cannot be read ({abridged(str(error))})") from None
        raise


def read(data: bytes, sheet: str | int | None, columns: str | None) -> Problem:
    """The sheet asked for, or else the first visible one with anything on it."""
    with reporting_damage():
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
        names = [entry.name for entry in sheets]
        visible = [entry.name for entry in sheets if entry.visible == SheetVisibleEnum.Visible]
        for name in visible if sheet is None else [sheet_called(str(sheet), names)]:
            cells = book.get_sheet_by_name(name, load_merged_cells=False)
            if cells.start is not None:
                break
        else:
            raise InputError("the sheet is empty")
        rows = cells.to_python(skip_empty_area=False)
    try:
        texts = (list(map(as_cell, row)) for row in rows)
        return tables.read(Table.of(enumerate(texts, 1), row_word="row"), columns)
    except InputError as error:
        others = [other for other in visible if other != name] if sheet is None else []
        hint = f" (--sheet chooses another: {listed(others)})" if others else ""
        raise InputError(f"sheet {quoted(name)}: {error}{hint}") from None


def sheet_called(wanted: str, names: list[str]) -> str:
    by_key = {str(number): name for number, name in enumerate(names, 1)}
    by_key |= {folded(name): name for name in names} | {name: name for name in names}
    if name := by_key.get(wanted) or by_key.get(folded(wanted)):
        return name
    raise InputError(f"there is no sheet {quoted(wanted)}, only {listed(names)}")


def listed(names: list[str]) -> str:
    return ", ".join(map(quoted, names[:SHEETS_LISTED])) + ", …" * (len(names) > SHEETS_LISTED)
