"""Zip files: KMZ, workbooks, or one file packed for the post."""

import io
import lzma
import zlib
from collections.abc import Iterator
from zipfile import BadZipFile, ZipFile

from cities.errors import InputError
from cities.formats.source import check_size, pieces

DAMAGE = (BadZipFile, EOFError, ValueError, RuntimeError, OSError, zlib.error, lzma.LZMAError)
DAMAGED = "this zip file or workbook is damaged, cut off or locked with a password"
WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}


class Archive:
    def __init__(self, data: bytes) -> None:
        try:
            self.zip = ZipFile(io.BytesIO(data))
        except DAMAGE:
            raise InputError(DAMAGED) from None
        check_size(sum(member.file_size for member in self.zip.infolist()))
        self.names = [
            name
            for name in self.zip.namelist()
            if not name.endswith("/") and "__MACOSX" not in name
        ]

    @property
    def is_workbook(self) -> bool:
        return not WORKBOOK_PARTS.isdisjoint(self.names)

    def pieces(self, name: str) -> Iterator[bytes]:
        """A member that is longer than it claims to be counts as damaged."""
        try:
            with self.zip.open(name) as stream:
                yield from pieces(stream)
        except DAMAGE:
            raise InputError(DAMAGED) from None

    def document(self) -> bytes:
        maps = [name for name in self.names if name.lower().endswith(".kml")]
        names = ["doc.kml"] if "doc.kml" in maps else maps or self.names
        if len(names) != 1:
            raise InputError(f"this zip holds {len(names)} files; unpack it and open one")
        return b"".join(self.pieces(names[0]))
