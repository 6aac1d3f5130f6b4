"""The outline that TSPLIB's problems and tours share: `KEY : value` lines, then sections."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from cities.arrays import Floats, Points
from cities.errors import InputError
from cities.text import abridged, quoted

WORDY_LINE = re.compile(r"\n[^\S\n]*([A-Za-z_]\w*|#)[^\S\n]*(:?)(.*)")
FILLED_LINE = re.compile(r"^[^\S\n]*\S.*", re.MULTILINE)
PIECE = re.compile(r".{1,1000000}\S*", re.DOTALL)  # keeps the working memory small
MOST_WORDY_LINES = 10_000


@dataclass(frozen=True)
class Section:
    name: str
    text: str
    first_line: int

    def line_at(self, offset: int) -> str:
        breaks = self.text.count("\n", 0, offset)
        return f"line {self.first_line + breaks}"

    def line_of_row(self, row: int) -> str:
        return self.line_at(next(islice(FILLED_LINE.finditer(self.text), row, None)).start())

    def line_of_number(self, index: int) -> str:
        return self.line_at(next(islice(re.finditer(r"\S+", self.text), index, None)).start())

    def numbers(self, most: int) -> Floats:
        """One stream, whatever its lines. Stops soon after the most that can be of use."""
        pieces, count = [np.empty(0)], 0
        for piece in PIECE.finditer(self.text):
            try:
                pieces.append(np.array(piece[0].split(), float))
            except ValueError:
                self.check_numbers(*piece.span())
                raise
            if (count := count + len(pieces[-1])) > most:
                break
        return np.concatenate(pieces)

    def check_numbers(self, start: int, end: int) -> None:
        for word in re.compile(r"\S+").finditer(self.text, start, end):
            try:
                float(word[0])
            except ValueError:
                place = self.line_at(word.start())
                raise InputError(f"{place}: {quoted(word[0])} is not a number") from None

    def nodes(self, most: int) -> Points:
        """Rows of a node's number and its two coordinates."""
        for line in islice(FILLED_LINE.finditer(self.text), most + 1):
            if len(line[0].split(None, 3)) != 3:
                raise InputError(
                    f"{self.line_at(line.start())}: expected a node's number and two coordinates,"
                    f" not {quoted(line[0])}"
                )
        numbers = self.numbers(3 * most)
        return numbers[: len(numbers) // 3 * 3].reshape(-1, 3)


@dataclass
class Outline:
    values: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    sections: dict[str, Section] = field(default_factory=dict)

    def word(self, key: str) -> str:
        """The value without any remark after it, or "" if there is none."""
        return "".join(self.values.get(key, "").upper().split(None, 1)[:1])

    def fault(self, key: str, cause: str) -> InputError:
        return InputError(f"line {self.lines[key]}: {cause}")

    def unsupported(self, key: str, choices: str) -> InputError:
        if not self.word(key):
            return InputError(f"{key} is missing; it may be {choices}")
        return self.fault(key, f"{key} {abridged(self.word(key))} is not supported; use {choices}")

    def section(self, name: str) -> Section:
        if name not in self.sections:
            raise InputError(f"there is no {name}; is the file cut off?")
        return self.sections[name]

    def dimension(self) -> int | None:
        if "DIMENSION" not in self.values:
            return None
        if not re.fullmatch("[0-9]{1,18}", word := self.word("DIMENSION")):
            raise self.fault("DIMENSION", f"DIMENSION must be a whole number, not {quoted(word)}")
        return int(word)


def entries(text: str) -> Iterator[tuple[re.Match[str], int, str]]:
    """Each line that starts with a word, its number, and the text from there to the next one."""
    text = "\n" + text
    matches = list(islice(WORDY_LINE.finditer(text), MOST_WORDY_LINES))
    starts = [match.start() for match in matches] + [len(text)]
    line = text.count("\n", 0, starts[0]) + 1
    for match, end in zip(matches, starts[1:], strict=True):
        yield match, line, text[match.start(3) : end]
        line += text.count("\n", match.start(), end)


def outline(text: str) -> Outline:
    found = Outline()
    for match, line, body in entries(text):
        key, value = match[1].upper(), match[3].strip()
        if key == "EOF":
            break
        if key in found.lines and (key in found.sections or found.values[key] != value):
            raise InputError(f"line {line}: {abridged(key)} appears twice")
        if key.endswith("_SECTION"):
            found.sections[key], found.lines[key] = Section(key, body, line), line
            continue
        if key in ("COMMENT", "#"):
            found.comments.append(value)
        elif match[2] or (match[1].isupper() and not found.sections):
            found.values[key], found.lines[key] = value, line
        else:
            raise InputError(f"line {line}: {quoted(match[0])} is neither a keyword nor numbers")
        if found.sections and body[len(match[3]) :].strip():
            raise InputError(f"line {line}: {quoted(match[0])} interrupts a section")
    return found
