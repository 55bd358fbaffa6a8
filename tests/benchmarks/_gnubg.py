"""GNU Backgammon as an independent judge of cube decisions."""

import os
import re
import shutil
import subprocess
import tempfile

from trainer.backgammon.analysis import Chances, CubeAnalysis, Method
from trainer.backgammon.formats.ids import to_gnubg_id

GNUBG = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
SETTINGS = """set display off
set threads 1
set output mwc off
set output digits 5
set beavers 0
set evaluation cubedecision type evaluation
set evaluation cubedecision evaluation plies {plies}
"""
_CHANCES = re.compile(r"([\d.]+) ([\d.]+) ([\d.]+) - [\d.]+ ([\d.]+) ([\d.]+)")
_NO_DOUBLE = re.compile(r"\d\. No (?:re)?double +([-+][\d.]+)")
_DOUBLE_TAKE = re.compile(r"\d\. (?:Red|D)ouble, take +([-+][\d.]+)")


def judge(positions, plies=2):
    """One analysis for each position, all of which must hold a cube decision."""
    script = SETTINGS.format(plies=plies) + "".join(
        f"set gnubgid {to_gnubg_id(each)}\nhint\n" for each in positions
    )
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "HOME": home, "LANGUAGE": "C"}
        done = subprocess.run(
            [GNUBG, "-t", "-q", "-r"],
            input=script,
            env=environment,
            capture_output=True,
            text=True,
            check=True,
        )
    reports = done.stdout.split("Cube analysis")[1:]
    return [
        CubeAnalysis(
            position,
            Chances(*map(float, _CHANCES.search(report).groups())),
            float(_NO_DOUBLE.search(report)[1]),
            float(_DOUBLE_TAKE.search(report)[1]),
            Method.ENGINE,
            f"GNU Backgammon {plies}-ply",
        )
        for position, report in zip(positions, reports, strict=True)
    ]
