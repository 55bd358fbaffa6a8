"""The backgammon reference files as analyses."""

from functools import cache

from tests.reference import rows
from trainer.backgammon.analysis import Chances, CubeAnalysis, Method
from trainer.backgammon.formats.ids import parse_position


@cache
def analyses(name):
    return [
        CubeAnalysis(
            parse_position(row["xgid"]),
            Chances(*(float(row[column]) for column in ("win", "wg", "wbg", "lg", "lbg"))),
            float(row["nd"]),
            float(row["dt"]) if row["dt"] else None,
            Method.EXACT if name == "bearoff.tsv" else Method.ENGINE,
            name,
        )
        for row in rows(name)
    ]
