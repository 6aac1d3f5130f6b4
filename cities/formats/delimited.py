"""Tables as text: CSV, TSV and columns set apart by spaces."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, pairwise
from statistics import fmean

from cities.checks import MOST_CITIES
from cities.errors import InputError
from cities.formats.headers import coordinate_header, name_header
from cities.formats.numerals import halves, is_coordinate, is_number
from cities.formats.table import HEAD_ROWS, Row, Table

SPACES, GAPS = " ", "  "  # one space ends a cell, or it takes two
DELIMITERS = ("\t", ";", "|", ",", GAPS, SPACES)  # the rarer within a cell, the earlier
DECLARED_DELIMITER = re.compile(r'"?sep=([^\n"])"?[,;\t]*\n', re.I)
MOST_LINES = 5 * MOST_CITIES  # leaves room for empty rows and notes of several lines
LONGEST_LINE = 1_000_000
SAMPLE_CHARACTERS = 20_000
WORD = r"""(?![-+−(]?[.,]?\d|[-–"])\S+"""
QUOTED, ANGLE = r'"[^"]*"', r"\S+(?: [NSEW](?!\S))?"
CELLS_BY_SPACES = re.compile(rf"{QUOTED}|\([^()]{{1,99}}\)|{WORD}(?: {WORD})*|{ANGLE}")
CELLS_BY_GAPS = re.compile(rf"{QUOTED}|\S+(?: \S+)*")
HEADER_WORDS = re.compile(rf"{QUOTED}|\S+(?: \(\S+\))?")
ONLY_NUMBERS = re.compile(r"[-+\d.,e\s]*")
# As in "Rome: 41.9, 12.5".
TYPED_POSITION = re.compile(r"(\w[^\t]{0,99}?):? (-?\d+\.\d+), ?(-?\d+\.\d+)\s*")
PADDING_AFTER_QUOTE = r'(?<=[^"\s{0}]") +(?=[{0}\n])'

# A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
GUARDED = re.compile(r"'+[=+\-@\t\r]")


def read(text: str) -> Table:
    if text.count("\n") > MOST_LINES:
        raise InputError(f"there are more lines than the limit of {MOST_CITIES:,} cities needs")
    if declared := DECLARED_DELIMITER.match(text):
        delimiter, text = declared[1], text[declared.end() - 1 :]
    else:
        delimiter = max(DELIMITERS, key=partial(merit, opening(text)))
    return Table.of(rows(text, delimiter), delimiter)


def merit(text: str, delimiter: str) -> tuple[float, ...]:
    """How much sense the first rows make when split here: as numbers, as names, or none."""
    by_spaces = delimiter in (SPACES, GAPS)
    first_rows: list[Row] = []
    if delimiter in text or delimiter == SPACES:
        with suppress(InputError):  # reported when the table is read
            for line, cells in rows(text, delimiter):
                first_rows.append((line, cells[:HEAD_ROWS]))
    table = Table.of(first_rows, delimiter)
    if not (sample := table.sample()):
        return (0,)
    header = coordinate_header(table)
    if header is not None and len(sample[header]) > 1:
        body = sample[header + 1 :] or sample
        fitting = fmean(2 <= len(cells) <= len(sample[header]) for cells in body)
        return (2, numeric_share(body) > 0, not by_spaces, fitting)
    numeric = [cells for cells in sample if sum(map(coordinates_in, cells)) > 1]
    if by_spaces:  # a street address has two numbers too, but at its two ends
        numeric = [cells for cells in numeric if has_neighbouring_numbers(cells)]
    if 3 * len(numeric) >= len(sample):  # a triangle starts with short rows, perhaps under a title
        share = numeric_share(numeric)
        return (2, True, share == 1 or not by_spaces, share)
    if by_spaces:
        return (-1,)
    header = name_header(table)
    split = fmean(len(cells) > 1 for cells in sample)
    return (1, header is not None and len(sample[header]) > 1, split > 0.5, delimiter == ",")


def opening(text: str) -> str:
    """Enough whole lines to judge by, even those of a wide matrix."""
    end = 0
    for line in range(HEAD_ROWS):
        end = text.find("\n", end) + 1 or len(text)
        if end > SAMPLE_CHARACTERS and line > 3:
            break
    return text[: min(end, 4 * LONGEST_LINE)]


def coordinates_in(cell: str) -> int:
    return 1 if is_coordinate(cell) else 2 * bool(halves(cell))


def has_neighbouring_numbers(cells: list[str]) -> bool:
    return any(sum(pair) > 1 for pair in pairwise([0, *map(coordinates_in, cells)]))


def numeric_share(sample: list[list[str]]) -> float:
    """A cell with two numbers counts half, as it may be the mark of a wrong split."""
    return fmean((0, 1, 0.5)[coordinates_in(cell)] for cell in chain(*sample) if cell)


def lines(text: str) -> Iterator[str]:
    """A piece at a time, as a StringIO takes four bytes a character."""

    def pieces() -> Iterator[io.StringIO]:
        start = 0
        while start < len(text):
            stop = start + LONGEST_LINE
            end = len(text) if stop >= len(text) else text.rfind("\n", start, stop) + 1
            if not end:
                line = text.count("\n", 0, start) + 1
                raise InputError(f"line {line}: this is over {LONGEST_LINE:,} characters long")
            yield io.StringIO(text[start:end])
            start = end

    return chain.from_iterable(pieces())


def rows(text: str, delimiter: str) -> Iterator[Row]:
    if delimiter in (SPACES, GAPS):
        yield from enumerate((spaced_cells(line, delimiter) for line in lines(text)), 1)
        return
    if '" ' in text:
        text = re.sub(PADDING_AFTER_QUOTE.format(re.escape(delimiter)), "", text)
    # Strict, or else a stray quote would swallow the stops after it.
    reader = csv.reader(lines(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"line {line}: a double quote is not closed at the end of its cell, or the cell is huge"
        ) from None


def spaced_cells(line: str, delimiter: str) -> list[str]:
    """The words of a name stay together."""
    if ONLY_NUMBERS.fullmatch(line):
        return line.split()
    if delimiter == GAPS:
        pattern = CELLS_BY_GAPS
    else:
        pattern = CELLS_BY_SPACES if re.search(r"(?<!\w)\d", line) else HEADER_WORDS
    if typed := TYPED_POSITION.fullmatch(line):
        return list(typed.groups())
    cells = pattern.findall(line.removeprefix("# "))
    return [cell[1:-1] if cell[0] == cell[-1] == '"' else cell for cell in cells]


def guarded(cells: Iterable[str]) -> Iterator[str]:
    """Text that a spreadsheet will not take for a formula."""
    return (f"'{cell}" if FORMULA.match(cell) and not is_plain(cell) else cell for cell in cells)


def is_plain(cell: str) -> bool:
    return cell[0] in "+-" and is_number(cell)


def unguarded(cells: list[str]) -> list[str]:
    if "'" not in "".join(cells):
        return cells
    return [cell[1:] if GUARDED.match(cell) else cell for cell in cells]


def csv_text(header: Sequence[str], body: Iterable[Iterable[object]]) -> str:
    """With the byte order mark that tells Excel that it is UTF-8."""
    stream = io.StringIO()
    stream.write("\ufeff")
    csv.writer(stream).writerows(chain([guarded(header)], body))
    return stream.getvalue().replace("\0", "")  # which would mark the file as binary
