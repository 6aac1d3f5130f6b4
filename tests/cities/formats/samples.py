import csv
import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl

INPUTS = Path(__file__).parents[1] / "inputs"
with (INPUTS / "expected.tsv").open(encoding="utf-8") as stream:
    EXPECTED = list(csv.DictReader(stream, delimiter="\t"))
READABLE = [row["file"] for row in EXPECTED if row["status"] == "ok"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def zipped(members):
    with ZipFile(stream := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()
