"""Numbers and angles as people write them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from cities.arrays import Floats
from cities.checks import EntryError
from cities.text import quoted

MISSING = {"", "-", "--", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none"}
CROSSES = {"x", "X", "×", "*"}  # down the diagonal of a table of distances
LONGEST_NUMERAL = 120
BATCH_CELLS = 10_000  # one odd cell slows only its own batch
LOOKALIKES = str.maketrans("．，－−–‐‑\xa0\u202f\u2009’′‘´″”“º˚", ".,-----   ''''\"\"\"°°")
NUMERAL = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?")
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,. '])(?:\d\d\1)*\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d*)?")
TWO_WAYS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")  # 1,234 may be a thousand or about one
# A mark is the decimal one if what follows is no group of thousands, or if it comes after four
# digits, a lone zero or a group of thousands.
SURELY_DECIMAL = {
    mark: re.compile(
        rf"[{mark}](?:(?!\d{{3}}(?!\d)|\d\d,\d)\d|(?<=\d{{4}}.)|(?<![\d{other} ']\d.)(?<=0.)"
        rf"|(?<=[{other} ']\d{{3}}.))"
    )
    for mark, other in (".,", ",.")
}
TWICE_GROUPED = re.compile(r"([.,])\d{3}\1")
PART = r"(\d+(?:[.,]\d+)?)"
BETWEEN = r"(?:[ :]|(?<![\d ]))"
ANGLE = re.compile(
    rf"([NSEW]?) ?([-+]?) ?{PART}(?: ?(?:°|DEG|D))?"
    rf"(?:{BETWEEN}{PART}(?: ?')?(?:{BETWEEN}{PART}(?: ?(?:\"|''))?)?)? ?([NSEW]?)"
)
# Neither "N7" nor "12 30" is marked as an angle clearly enough to go by.
MARKED_ANGLE = re.compile(r"[°º˚]|[.,]\d.*[NSEW]$|^[NSEW].*[.,]\d")
HEMISPHERES = {"latitude": ("N", "S"), "longitude": ("E", "W")}
WELL_KNOWN_POINT = re.compile(r"(?:SRID=4326;)?POINT ?Z? ?\( ?(\S+) ([^ )]+)(?: [^ )]+)? ?\)", re.I)
PLAIN_PAIR = re.compile(r"(-?\d+\.\d+), ?(-?\d+\.\d+)")
PAIR_BREAKS = list(
    map(re.compile, (" ?[;/] ?", ", ", " ?,", "(?<=[NS]) ", " (?=[EW] ?[0-9])", " "))
)


def tidied(cell: str) -> str:
    """Without typographic signs, or the marks that make a spreadsheet keep a number as text."""
    cell = " ".join(cell[: LONGEST_NUMERAL + 1].translate(LOOKALIKES).split())
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell.removeprefix("'")


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def is_number(cell: str) -> bool:
    if len(cell) <= LONGEST_NUMERAL and NUMERAL.fullmatch(cell):
        return True
    cell = tidied(cell)
    return bool(NUMERAL.fullmatch(cell) or GROUPED.fullmatch(cell))


def angle_parts(cell: str) -> tuple[str, str, list[str]] | None:
    """The hemisphere, the sign, and the degrees with any minutes and seconds."""
    match = ANGLE.fullmatch(tidied(cell).upper())
    if match is None or (match[1] and match[6]):
        return None
    parts = [part.replace(",", ".") for part in match.group(3, 4, 5) if part]
    return None if "." in "".join(parts[:-1]) else (match[1] or match[6], match[2], parts)


def hemisphere(cell: str) -> str:
    """N, S, E or W, if the cell is an angle that has one."""
    parts = angle_parts(cell)
    return parts[0] if parts else ""


def is_coordinate(cell: str) -> bool:
    if is_number(cell):
        return True
    return len(cell) <= LONGEST_NUMERAL and bool(MARKED_ANGLE.search(cell) and angle_parts(cell))


def halves(cell: str) -> tuple[str, str] | None:
    """The two coordinates that share a cell, in the order written."""
    if plain := PLAIN_PAIR.fullmatch(cell):
        return plain[1], plain[2]
    cell = tidied(cell)
    if point := WELL_KNOWN_POINT.fullmatch(cell):
        return point[1], point[2]
    cell = cell.removeprefix("(").removesuffix(")").strip()
    for between in PAIR_BREAKS:
        parts = between.split(cell)
        if len(parts) == 2 and all(map(is_coordinate, parts)):
            return parts[0], parts[1]
    return None


def angle(cell: str, axis: str) -> float:
    """Decimal degrees from such as 48,85 or 48.85° N or 48°51'24"N."""
    with suppress(ValueError):
        return float(tidied(cell).replace(",", "."))
    found = angle_parts(cell)
    if found is None or any(float(part) >= 60 for part in found[2][1:]):
        raise EntryError(unreadable(cell, axis))
    side, sign, parts = found
    if side and (side not in HEMISPHERES[axis] or (sign == "-" and side in "NE")):
        raise EntryError(f"{quoted(cell)} cannot be a {axis}; are the columns swapped?")
    degrees = sum(float(part) / 60.0**place for place, part in enumerate(parts))
    return -degrees if sign == "-" or side in ("S", "W") else degrees


def unreadable(cell: str, what: str, expected: str = "a number") -> str:
    if not cell.strip():
        return f"{what} is missing"
    return f"{what} is {quoted(cell)}, which is not {expected}"


@dataclass(frozen=True)
class Notation:
    """What the mark in 1,234 or 1.234 means in one table. A mark in neither set is in doubt."""

    decimal: str = "."
    thousands: str = ""

    @classmethod
    def of(cls, cells: Sequence[str], delimiter: str) -> "Notation":
        """Settled by the cells that can be read in only one way."""
        text = "\n".join(cells)
        if "," not in text and delimiter != ";":
            return cls()
        sure = "".join(mark for mark in ".," if mark in text and SURELY_DECIMAL[mark].search(text))
        if not sure and (grouped := TWICE_GROUPED.search(text)):
            sure = ".,".replace(grouped[1], "")
        if sure == ".":
            return cls(".", ",")
        if sure == ",":
            return cls(",", ".") if delimiter else cls(".,")  # a sheet's true numbers have points
        if sure:
            return cls("")
        # 713 beside 2,451 suggests thousands, except where the comma is the usual decimal mark.
        hundreds = re.search(r"^-?\d\d\d$", text, re.M)
        if delimiter == ";":
            return cls("" if hundreds or ("." in text and "," in text) else ".,")
        return cls(".", "," if hundreds else "")

    def number(self, cell: str, what: str) -> float:
        if what in HEMISPHERES:
            return angle(cell, what)
        text = tidied(cell)
        if grouped := GROUPED.fullmatch(text):
            mark = grouped[1]
            if not TWO_WAYS.fullmatch(text) or mark in self.thousands:
                text = text.replace(mark, "")
            elif mark not in self.decimal:
                whole, part = text.split(mark)
                raise EntryError(
                    f"{what} is {quoted(cell)}, which can be read in two ways;"
                    f" write {whole}{part} or {whole}{mark}{part}0"
                )
        try:
            return float(text.replace(",", "."))
        except ValueError:
            raise EntryError(unreadable(cell, what)) from None

    def numbers(self, cells: Sequence[str], what: str, missing: float | None = None) -> Floats:
        """A column or row at once. A cell with nothing in it is a fault, or else `missing`."""
        values = np.empty(len(cells))
        for start in range(0, len(cells), BATCH_CELLS):
            batch = cells[start : start + BATCH_CELLS]
            if (plain := self.plain_numbers(batch, what)) is not None:
                values[start : start + len(batch)] = plain
                continue
            for index, cell in enumerate(batch, start):
                try:
                    absent = missing is not None and (is_missing(cell) or cell.strip() in CROSSES)
                    values[index] = missing if absent else self.number(cell, what)
                except EntryError as error:
                    raise EntryError(str(error), index) from None
        return values

    def plain_numbers(self, cells: Sequence[str], what: str) -> Floats | None:
        """The quick way, for cells that have only digits and a decimal mark."""
        text = "\0".join(cells)
        if what in HEMISPHERES or all(mark in self.decimal for mark in ".," if mark in text):
            plain = text.replace(",", ".").split("\0") if "," in text else cells
            with suppress(ValueError):
                return np.array(plain, float).reshape(len(cells))
        return None
