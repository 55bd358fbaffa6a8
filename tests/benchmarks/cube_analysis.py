"""`trainer cube` on the reference positions, and the time of an analysis beside GNU Backgammon."""

import csv
import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from tests.benchmarks._gnubg import GNUBG, judge
from tests.reference.analyses import analyses
from trainer.backgammon.analysis import Action, Chances, CubeAnalysis, Method
from trainer.backgammon.formats.ids import parse_position, to_xgid
from trainer.backgammon.position import Position, Score
from trainer.drills.cube.answers import CUBE_ACTIONS, LEAST_MARGIN, Answer, margin_of
from trainer.drills.cube.grading import CLOSE_WITH_ENGINE, loss_of
from trainer.drills.solvers import Solvers

REAL_ERRORS = Path(__file__).parents[3] / "shared" / "data" / "backgammon" / "real-errors.tsv"
MAP = [Score(away, opponent_away) for away in range(2, 8) for opponent_away in range(2, 8)]


def mean_loss(reference, bottom_on_roll):
    ids = "\n".join(to_xgid(replace(row.position, bottom_on_roll=bottom_on_roll)) for row in reference)
    command = [sys.executable, "-m", "trainer", "cube", "--file", "-", "--json"]
    lines = subprocess.run(command, input=ids, capture_output=True, text=True, check=True).stdout.splitlines()
    actions = [Action(json.loads(line)["action"]) for line in lines]
    answers = [Answer(action, action.doubles, action.passes) for action in actions]
    return sum(loss_of(answer, row).total for answer, row in zip(answers, reference, strict=True)) / len(
        reference
    )


def real_errors(solvers):
    """Decisions that people got wrong, judged by GNU Backgammon at 4-ply."""
    losses, clear = [], []
    with REAL_ERRORS.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            ours = solvers.cube(parse_position(row["xgid"]))
            if ours.position.has_decision:
                equities = float(row["gnubg4_no_double"]), float(row["gnubg4_double_take"])
                theirs = CubeAnalysis(ours.position, Chances(0), *equities, Method.ENGINE, "")
                losses.append(loss_of(CUBE_ACTIONS.right(ours), theirs).total)
                if margin_of(CUBE_ACTIONS, ours) >= LEAST_MARGIN:
                    # The file has three decimals, and 0.653 - 0.613 is not over 0.04.
                    clear.append(round(losses[-1], 3) > CLOSE_WITH_ENGINE)
    print(
        f"Real errors: mean loss {sum(losses) / len(losses):.4f} over {len(losses)};"
        f" {sum(clear)} of {len(clear)} clear keys ({sum(clear) / len(clear):.2%})"
        " lose over 0.04 (at most 0.3%)"
    )


def cpu_seconds(work):
    """Child processes included."""
    before = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - before


def compare(name, groups, analyse, target):
    """Each group is the positions of one board, none of which the engine has seen."""
    ours = cpu_seconds(lambda: list(map(analyse, groups))) / len(groups)
    line = f"{name}: {1000 * ours:.0f} ms CPU"
    if GNUBG:
        positions = [position for group in groups for position in group]
        theirs = (cpu_seconds(lambda: judge(positions)) - cpu_seconds(lambda: judge([]))) / len(groups)
        line += (
            f"; GNU Backgammon at 2-ply {1000 * theirs:.0f} ms; ratio {ours / theirs:.2f} (at most {target})"
        )
    print(line)


def times(solvers, reference):
    sample = [[row.position] for row in reference[::2]]
    compare(
        "One analysis with its market losers",
        sample,
        lambda group: (solvers.cube(*group), solvers.market(*group)),
        3,
    )
    maps = [[Position(row.position.board, score) for score in MAP] for row in reference[1::10]]
    compare("The 36-score map", maps, solvers.cubes, 0.25)


def main() -> None:
    solvers = Solvers(use_engine=True)
    if why := solvers.engine_problem():
        print(f"Skipped: {why}")
        return
    reference = analyses("contact.tsv")
    times(solvers, reference)
    for seat in ("bottom", "top"):
        loss = mean_loss(reference, bottom_on_roll=seat == "bottom")
        print(
            f"Mean loss over {len(reference)} decisions, {seat} player on roll: {loss:.4f} (at most 0.0015)"
        )
    if REAL_ERRORS.exists():
        real_errors(solvers)
