"""The table of reference positions as text, which the catalogue lists without reading a board."""

import csv
from functools import cache

from trainer.folders import resource

FILE = resource("bank", "reference.tsv")


@cache
def reference_rows() -> tuple[dict[str, str], ...]:
    with FILE.open(encoding="utf-8", newline="") as file:
        return tuple(csv.DictReader(file, delimiter="\t"))
