import csv
from pathlib import Path

INPUTS = Path(__file__).parents[1] / "inputs"
with (INPUTS / "expected.tsv").open(encoding="utf-8") as stream:
    EXPECTED = list(csv.DictReader(stream, delimiter="\t"))
READABLE = [row["file"] for row in EXPECTED if row["status"] == "ok"]
