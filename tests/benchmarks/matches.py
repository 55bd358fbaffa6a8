"""Finding the cube mistakes in a match, beside GNU Backgammon's 2-ply cube-only analysis of it.

Both are timed as whole commands, start-up and child processes included. GNU Backgammon always checks both
players, so the trainer's figure is that of the slower player, and the sum for the two is shown too.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from datetime import date
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks._gnubg import GNUBG, judge
from trainer.backgammon.formats.match_files import read_match
from trainer.backgammon.match_play.cube_pr import SCALE, CubePR
from trainer.drills.solvers import Solvers
from trainer.learning.verdict import Verdict
from trainer.practice.own_games.imported_matches import matches_of
from trainer.practice.own_games.match_mistakes import Judged, cube_pr

REAL_FILES = Path(__file__).parents[3] / "shared" / "data" / "match-files"
TARGET = 1.0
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


def unscreened(match, player, analyse):
    """Every decision of the player's, judged by the analyses that `analyse` gives for a list of positions."""
    turns = [turn for kept in matches_of(match, player, "", date.min) for turn in kept.turns if turn.choice]
    analyses = analyse([turn.position for turn in turns])
    return [Judged(turn, turn.choice, analysis) for turn, analysis in zip(turns, analyses, strict=True)]


def main() -> None:
    if GNUBG is None or not REAL_FILES.is_dir():
        print("Skipped: this needs GNU Backgammon and the real match files.")
        return
    solvers = Solvers(use_engine=True)
    judges = {"An unscreened pass": lambda positions: map(solvers.cube, positions), "GNU Backgammon": judge}
    caught, ratings = defaultdict(list), defaultdict(CubePR)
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
            line = json.loads(runs[-1].output)
            found = {(mistake["game"], mistake["move"], mistake["direction"]) for mistake in line["mistakes"]}
            ratings["The import"] += CubePR(line["counted"], (line["cube_pr"] or 0) * line["counted"] / SCALE)
            for source, analyse in judges.items():
                decisions = unscreened(match, player, analyse)
                ratings[source] += cube_pr(decisions)
                for each in decisions:
                    caught[source, each.verdict].append(
                        (each.turn.game, each.turn.move, each.direction) in found
                    )
        ours = max(runs)
        ratios.append(ours.seconds / theirs.seconds)
        both = sum(run.seconds for run in runs) / theirs.seconds
        pairs = theirs[:2], ours[:2], (ratios[-1], ours.cpu_seconds / theirs.cpu_seconds)
        print(f"{name:<30}" + "".join(f"{wall:7.2f} ({cpu:4.2f})" for wall, cpu in pairs) + f"{both:14.2f}")
    print(f"Worst ratio {max(ratios):.2f} (target: at most {TARGET:g})")
    for source in judges:
        for verdict, target in ((Verdict.BLUNDER, " (target: all)"), (Verdict.ERROR, "")):
            found = caught[source, verdict]
            print(f"{source}: the import found {sum(found)} of its {len(found)} {verdict}s{target}")
    for source, rating in ratings.items():
        print(f"{source}: cube PR {rating} over {rating.counted} decisions")
