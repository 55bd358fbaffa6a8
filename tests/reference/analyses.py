"""The backgammon reference files as analyses, and the starter bank as problems."""

from functools import cache

from tests.reference import rows
from trainer.backgammon.analysis import Chances, CubeAnalysis, Method
from trainer.backgammon.formats.ids import parse_position
from trainer.drills.catalogue import drill_for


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


@cache
def banked(key):
    drill = drill_for(key)
    return [drill.read(entry) for entry in drill.bank]
