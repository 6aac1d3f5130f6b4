"""From a file or a pipe to bytes, and from bytes to text."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from cities.errors import InputError
from cities.text import printable, quoted

STANDARD_INPUT = "-"
MOST_BYTES = 500_000_000
PIECE_BYTES = 1 << 20
GZIP = b"\x1f\x8b"
# An escape code in a name would make a short file look binary.
WITHOUT_CONTROLS = bytes.maketrans(b"\a\b\x1a\x1b", b"    ")
CODE_FENCE = re.compile(r"```\w*(\n.*)```\s*", re.DOTALL)  # as pasted from a chat or a README
NOT_TEXT = "this is not text, a workbook or a KMZ; if it is text, give its --encoding"

# Kept because a program may point its standard input at the keyboard once it has been read.
redirected_files: list[os.stat_result] = []


@contextmanager
def about(source: str) -> Iterator[None]:
    """Name the file in whatever goes wrong with it."""
    name = "standard input" if source == STANDARD_INPUT else printable(source)
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except OSError as error:
        raise InputError(f"{name}: {(error.strerror or str(error)).lower()}") from None


def path_of(source: str) -> Path:
    if "\0" in source or not source:
        raise InputError("this is not a file's name")
    return Path(os.path.expanduser(source))  # noqa: PTH111 - Path's own raises on "~$book.xlsx"


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"this is over the limit of {MOST_BYTES // 10**6} MB, unpacked")


def pieces(stream: IO[bytes] | gzip.GzipFile) -> Iterator[bytes]:
    size = 0
    while piece := stream.read(PIECE_BYTES):
        check_size(size := size + len(piece))
        yield piece


def read_bytes(source: str) -> bytes:
    """The content, unpacked if it is gzipped."""
    if source == STANDARD_INPUT:
        if sys.stdin is None or sys.stdin.isatty():
            raise InputError("nothing is piped in")
        data = b"".join(pieces(sys.stdin.buffer))
        if isinstance(getattr(sys.stdin.buffer, "raw", None), io.FileIO):
            redirected_files.append(os.fstat(sys.stdin.fileno()))
    else:
        with path_of(source).open("rb") as stream:
            check_size(os.fstat(stream.fileno()).st_size)
            data = b"".join(pieces(stream))
    return gunzipped(data) if data.startswith(GZIP) else data


def gunzipped(data: bytes) -> bytes:
    try:
        for _ in pieces(gzip.GzipFile(fileobj=io.BytesIO(data))):
            pass  # measured first, so that a bomb is never held in memory
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read()
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError("this gzip file is damaged or cut off") from None


def likely_encoding(data: bytes) -> str | None:
    import chardet

    return chardet.detect(
        data.translate(WITHOUT_CONTROLS),
        max_bytes=len(data) + 1,  # the first accent may be far in
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["big5hkscs"],  # short German lists are often taken for it
        prefer_superset=True,
    )["encoding"]


def decoded(data: bytes, encoding: str | None) -> str:
    """Text whose lines end with a line feed alone."""
    if not (encoding := encoding or likely_encoding(data)):
        raise InputError(NOT_TEXT)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InputError(f"line {line}: this is not {encoding}; give the --encoding") from None
    except (LookupError, ValueError):
        raise InputError(f"{quoted(encoding)} is not an encoding such as utf-8 or cp1252") from None
    if "\0" in text:
        raise InputError(NOT_TEXT)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.lstrip("\ufeff").removesuffix("\x1a")  # DOS ended its files with Ctrl+Z
    if fenced := CODE_FENCE.fullmatch(text):
        text = fenced[1]
    if not re.search(r"\S", text):
        raise InputError("this is empty")
    return text
