"""Sends only the cells that changed.

Textual rewrites each changed row from the widget's left edge, with full colour codes on each piece.
A moving curve touches many rows and few cells, so this cuts the bytes about tenfold.
"""

import re

import numpy as np
from rich.cells import cell_len

from cities.arrays import Ints

CODE = re.compile(r"\x1b\[([\d;]*)([Hm])")
SGR_PART = re.compile(r"[34]8;2;\d+;\d+;\d+|[34]8;5;\d+|\d+")
# Latin, Greek, Cyrillic, punctuation, arrows, lines, blocks, shapes and braille fill one cell each.
UNCERTAIN_WIDTH = re.compile(
    r"[^ -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u2010-\u2027\u2190-\u21ff\u2500-\u25fc\u2800-\u28ff]"
)
UNKNOWN = -1
SPACE = ord(" ")
MOST_PENS = 20_000

Pen = tuple[str, str, str]  # the codes for attributes, foreground and background


class Differ:
    """Keeps a copy of the screen, as a glyph and a pen for each cell."""

    def __init__(self, columns: int, rows: int) -> None:
        self._columns, self._rows = columns, rows
        self._cells = np.full(columns * rows, UNKNOWN, np.int64)
        self._pens: list[Pen] = []
        self._numbers: dict[str, int] = {}
        self._blank_pens: list[int] = []  # by pen: one that draws a space the same way
        self._switches: dict[tuple[int, int], str] = {}
        self._pen_number("")

    @property
    def worn(self) -> bool:
        return len(self._pens) > MOST_PENS

    def shorten(self, update: str) -> str | None:
        """The same update in fewer bytes, or None if it is more than moves, colours and text."""
        texts, starts, pens = [], [], []
        verbatim, doubtful = (
            [],
            bool(UNCERTAIN_WIDTH.search(CODE.sub("", update).replace("\n", ""))),
        )
        parts = CODE.split(update)
        column = row = 0
        move = code = ""
        for argument, kind, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            if kind == "H":
                move, (line, _, cell) = argument, argument.partition(";")
                row, column = int(line) - 1, int(cell) - 1
            else:
                code = argument
            if not (text := text.rstrip("\n")):
                continue
            width = cell_len(text) if doubtful else len(text)
            if "\x1b" in text or row >= self._rows or column + width > self._columns:
                return None
            start = row * self._columns + column
            if doubtful and UNCERTAIN_WIDTH.search(text):
                verbatim.append(f"\x1b[{row + 1};{column + 1}H\x1b[{code}m{text}\x1b[m")
                self._cells[start : start + width] = UNKNOWN
            else:
                texts.append(text)
                starts.append(start)
                pens.append(self._numbers.get(code) or self._pen_number(code))
            column += width
        changes = (self._changes(texts, starts, pens) if texts else "") + "".join(verbatim)
        return changes and f"{changes}\x1b[{move}H"

    def _pen_number(self, code: str) -> int:
        if code in ("", "0") and self._pens:
            return 0
        if code not in self._numbers:
            parts = SGR_PART.findall(code)
            ink = "".join(part for part in parts if part[0] in "39" and len(part) > 1)
            paper = "".join(part for part in parts if part[0] in "41" and len(part) > 1)
            attributes = ";".join(part for part in parts if part not in (ink, paper))
            number = self._numbers[code] = len(self._pens)
            self._pens.append((attributes, ink, paper))
            self._blank_pens.append(number)
            if attributes in ("", "1", "2"):  # bold and dim leave no mark on a space
                self._blank_pens[number] = self._pen_number(paper)
        return self._numbers[code]

    def _changes(self, texts: list[str], starts: list[int], pens: list[int]) -> str:
        text, widths = "".join(texts), np.fromiter(map(len, texts), np.int64)
        glyphs = np.frombuffer(text.encode("utf-32-le"), np.int32)
        places = np.arange(len(text)) + np.repeat(starts - np.cumsum(widths) + widths, widths)
        blank_pens = np.repeat([self._blank_pens[pen] for pen in pens], widths)
        cell_pens = np.where(glyphs == SPACE, blank_pens, np.repeat(pens, widths))
        cells = cell_pens.astype(np.int64) << 32 | glyphs
        changed = np.flatnonzero(self._cells[places] != cells)
        self._cells[places] = cells
        if not len(changed):
            return ""
        # A space can be written with the pen in hand if that has the same background.
        lead = np.where(glyphs[changed] != SPACE, np.arange(len(changed)), 0)
        in_hand = changed[np.maximum.accumulate(lead)]
        same_paper = blank_pens[in_hand] == blank_pens[changed]
        pens_used = np.where(same_paper, cell_pens[in_hand], cell_pens[changed])
        return self._write(
            glyphs[changed].tobytes().decode("utf-32-le"), places[changed], pens_used
        )

    def _write(self, text: str, places: Ints, pens: Ints) -> str:
        breaks = (np.diff(places) != 1) | (np.diff(pens) != 0) | (places[1:] % self._columns == 0)
        firsts = [0, *(np.flatnonzero(breaks) + 1).tolist()]
        runs = zip(
            firsts,
            [*firsts[1:], len(text)],
            places[firsts].tolist(),
            pens[firsts].tolist(),
            strict=True,
        )
        output, at_row, at_column, held = [], -1, -1, 0
        for first, stop, place, pen in runs:
            row, column = divmod(place, self._columns)
            if row != at_row or column < at_column:
                output.append(f"\x1b[{row + 1};{column + 1}H")
            elif column > at_column:
                output.append(f"\x1b[{column - at_column}C")
            if pen != held:
                output.append(self._switches.get((held, pen)) or self._switch(held, pen))
            output.append(text[first:stop])
            at_row, at_column, held = row, column + stop - first, pen
        return "".join(output) + "\x1b[m"

    def _switch(self, old: int, new: int) -> str:
        before, after = self._pens[old], self._pens[new]
        if before[0] in ("", after[0]):
            resets = ("", "39", "49")
            codes = [
                b or reset for a, b, reset in zip(before, after, resets, strict=True) if a != b
            ]
        else:
            codes = ["0", *filter(None, after)]
        switch = self._switches[old, new] = f"\x1b[{';'.join(codes)}m" if codes else ""
        return switch
