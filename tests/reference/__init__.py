"""Answers from independent solvers, described in docs/mathematics.md."""

import csv
from pathlib import Path


def rows(name):
    with (Path(__file__).parent / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))
