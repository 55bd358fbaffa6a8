"""Finding the cube mistakes in a match, beside GNU Backgammon's 2-ply cube-only analysis of it.

Both are timed as whole commands, start-up and child processes included. GNU Backgammon always checks both
players, so the trainer's figure is that of the slower player, and the sum for the two is shown too.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from trainer.backgammon.formats.match_files import read_match
from trainer.drills.solvers import Solvers
from trainer.learning.verdict import Verdict
from trainer.practice.own_games.match_mistakes import mistake_in, turns_of

REAL_FILES = Path(__file__).parents[3] / "shared" / "data" / "match-files"
GNUBG = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
TARGET = 2.0
REPEATS = 3
MATCHES = (
    "gnubg_7pt.mat",
    "opengammon_style_5pt.mat",
    "studio_5pt.txt",
    "xg_export_bom_crlf_7pt.txt",
    "hedgehog_illegal_play_9pt.mat",
    "choue_7pt.txt",
    "foxamon_3pt.mat",
    "galaxy_full_left_cell_3pt.txt",
    "galaxy_resign_5pt.txt",
)
ANALYSIS = """set analysis moves off
set analysis luck off
set analysis cube on
set analysis cubedecision type evaluation
set analysis cubedecision evaluation plies 2
import mat "{path}"
analyse match
show statistics match
"""


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    output: str


def timed(command, script=""):
    """The best of a few runs, each in an empty home."""

    def once():
        with tempfile.TemporaryDirectory() as home:
            environment = {**os.environ, "TRAINER_HOME": home, "HOME": home, "LANGUAGE": "C"}
            # An installed program has its byte code; the first run writes it.
            environment.pop("PYTHONDONTWRITEBYTECODE", None)
            environment["PYTHONPYCACHEPREFIX"] = str(Path(tempfile.gettempdir(), "trainer-byte-code"))
            began, cpu_before = time.perf_counter(), sum(os.times()[2:4])
            done = subprocess.run(
                command, input=script.encode(), env=environment, capture_output=True, check=True
            )
            output = done.stdout.decode(errors="replace")
            return Run(time.perf_counter() - began, sum(os.times()[2:4]) - cpu_before, output)

    return min(once() for _ in range(REPEATS))


def unscreened(match, player, solvers):
    found = (mistake_in(turn, solvers.cube(turn.position)) for turn in turns_of(match, player))
    return [mistake for mistake in found if mistake]


def main() -> None:
    if GNUBG is None or not REAL_FILES.is_dir():
        print("Skipped: this needs GNU Backgammon and the real match files.")
        return
    solvers = Solvers(use_engine=True)
    caught = {Verdict.BLUNDER: [], Verdict.ERROR: []}
    print(f"{'Seconds (CPU seconds)':<31}{'gnubg':>13}{'trainer':>14}{'ratio':>14}{'both players':>14}")
    ratios = []
    for name in MATCHES:
        path = REAL_FILES / name
        match = read_match(path)
        theirs = timed([GNUBG, "--tty", "--quiet", "--no-rc"], ANALYSIS.format(path=path))
        assert "Cube statistics" in theirs.output.replace("Statistics", "statistics")
        runs = []
        for player in match.players:
            runs.append(
                timed([sys.executable, "-m", "trainer", "import", path, "--player", player, "--json"])
            )
            listed = json.loads(runs[-1].output)["mistakes"]
            found = {(mistake["game"], mistake["move"], mistake["direction"]) for mistake in listed}
            for mistake in unscreened(match, player, solvers):
                caught[mistake.verdict].append(
                    (mistake.turn.game, mistake.turn.move, mistake.direction) in found
                )
        ours = max(runs)
        ratios.append(ours.seconds / theirs.seconds)
        both = sum(run.seconds for run in runs) / theirs.seconds
        pairs = theirs[:2], ours[:2], (ratios[-1], ours.cpu_seconds / theirs.cpu_seconds)
        print(f"{name:<30}" + "".join(f"{wall:7.2f} ({cpu:4.2f})" for wall, cpu in pairs) + f"{both:14.2f}")
    print(f"Worst ratio {max(ratios):.2f} (target: at most {TARGET:g})")
    for verdict, target in ((Verdict.BLUNDER, " (target: all)"), (Verdict.ERROR, "")):
        found = caught[verdict]
        print(f"Found {sum(found)} of the {len(found)} {verdict}s of an unscreened pass{target}")
